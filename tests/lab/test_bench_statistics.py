"""The benchmark's intervals, and the error rates of its regression check."""

import numpy as np
import pytest
from scipy import stats

from funjai.lab.bench.comparison import (
    FALSE_ALARM_RATE,
    Comparison,
    Contrast,
    Tolerances,
    contrast_ratio,
    find_regressions,
)
from funjai.lab.bench.statistics import MeanEstimate, estimate_loss

BUDGET_COUNT, REPEAT_COUNT, POSITION_COUNT = 3, 5, 120


@pytest.mark.parametrize("is_paired", [False, True])
def test_a_difference_has_the_interval_of_scipys_t_test(is_paired):
    samples, baseline = [3.1, 2.2, 5.9, 4.0], [1.0, 1.4, 1.1, 1.9]
    expected = (
        stats.ttest_rel(samples, baseline)
        if is_paired
        else stats.ttest_ind(samples, baseline, equal_var=False)
    )
    interval = MeanEstimate.from_difference(samples, baseline, is_paired).compute_interval()
    assert interval == pytest.approx(tuple(expected.confidence_interval()))


def test_one_sample_has_no_interval():
    assert MeanEstimate.from_difference([1.0], [2.0, 3.0], False).compute_interval() is None


def test_a_few_positions_without_a_mistake_do_not_prove_a_low_loss():
    assert (
        estimate_loss([0.0] * 12).compute_interval()[1]
        > 0.5
        > estimate_loss([0.0] * 120).compute_interval()[1]
    )


def simulate_check(rng, speed_ratio, tolerances, is_paired):
    """Return whether a simulated check of a player with `speed_ratio` and equal decisions finds a regression.

    Each sample has 3% of noise, with heavy tails. Interleaved repeats also share a load that varies by 30%.
    """
    contrasts = []
    for _ in range(BUDGET_COUNT):
        load = rng.normal(0, 0.3, REPEAT_COUNT) if is_paired else 0
        for figure, ratio in (("simulations_per_s", speed_ratio), ("mean_depth", 1), ("ms", 1 / speed_ratio)):
            samples, baseline = np.exp(load + rng.laplace(0, 0.03 / 2**0.5, (2, REPEAT_COUNT)))
            contrasts.append(contrast_ratio(figure, "", ratio * samples, baseline, is_paired))
        # A quarter of the positions have a second move, which is chosen in a third of the repeats.
        gaps = rng.exponential(2, POSITION_COUNT) * (rng.random(POSITION_COUNT) < 0.25)
        losses = gaps * rng.binomial(REPEAT_COUNT, 1 / 3, (2, POSITION_COUNT)) / REPEAT_COUNT
        contrasts.append(Contrast("loss", "", estimate_loss(np.subtract(*losses).tolist())))
    return any(find_regressions([Comparison("new", "old", contrasts)], tolerances)[0])


def measure_alarm_rate(trial_count, *arguments):
    """Return the fraction of `trial_count` simulated checks with `arguments` that find a regression."""
    rng = np.random.default_rng(0)
    return sum(simulate_check(rng, *arguments) for _ in range(trial_count)) / trial_count


@pytest.mark.parametrize("is_paired", [False, True])
def test_the_check_keeps_its_false_alarm_rate_and_finds_a_slowdown(is_paired):
    assert 0 < measure_alarm_rate(400, 1, Tolerances(0, 0), is_paired) <= FALSE_ALARM_RATE
    assert measure_alarm_rate(40, 0.85, Tolerances(5, 0.1), is_paired) >= 0.9
    assert measure_alarm_rate(40, 0.85, Tolerances(25, 0.1), is_paired) == 0
    assert measure_alarm_rate(40, 1.5, Tolerances(5, 0.1), is_paired) == 0
