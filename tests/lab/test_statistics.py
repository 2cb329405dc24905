"""The arena's statistics stay within their range, and no interval has zero width."""

import json
import random
import re

import pytest
from rich.console import Console

from funjai.lab.arena.match import DealResult, GameResult, Match
from funjai.lab.arena.statistics import Estimate, compute_elo
from funjai.lab.arena.summary import format_summary, summarize_match


def test_the_interval_and_elo_match_known_values():
    assert Estimate.from_results([0, 1] * 200).interval == pytest.approx((0.451, 0.549), abs=0.001)
    assert Estimate.from_leads([-10, 10] * 200).margin == pytest.approx(0.98, abs=0.01)
    assert compute_elo(0.75) == pytest.approx(190.85, abs=0.01)


def test_an_estimate_does_not_depend_on_the_order_of_the_deals():
    rng = random.Random(0)
    values = [rng.random() for _ in range(1000)]
    for estimate in (Estimate.from_results, Estimate.from_leads):
        assert estimate(values) == estimate(sorted(values)) == estimate(values[::-1])


@pytest.mark.parametrize("deal_count", [1, 2, 5, 30])
def test_the_lead_interval_covers_the_true_lead(deal_count):
    """9 points is the deviation of a one-sided match. The threshold is 6 standard errors below 95%."""
    rng = random.Random(0)
    estimates = [Estimate.from_leads([rng.gauss(0, 9) for _ in range(deal_count)]) for _ in range(4000)]
    assert sum(abs(estimate.mean) <= estimate.margin for estimate in estimates) / 4000 > 0.929


@pytest.mark.parametrize("deal_count", [1, 2, 50, 5000])
@pytest.mark.parametrize(("result", "correction"), [(1, 0), (1, -0.3), (0, 0), (0, 0.3), (0.5, 0), (1, 1.7)])
def test_identical_deals_give_bounded_statistics_and_nonempty_intervals(deal_count, result, correction):
    games = [
        GameResult(seat, result, (40, 2), (0, 0), (0, 0), None, None, (correction, 1), 0) for seat in (0, 1)
    ]
    deals = [DealResult(index, games) for index in range(deal_count)]
    summary = summarize_match(Match(("a", "b"), (), baseline_simulations=0), deals, (0, 10))
    json.dumps(summary, allow_nan=False)
    adjusted, (low_elo, high_elo) = summary["without_luck"], summary["elo_interval"]
    for figures in (summary, adjusted):
        low, high = figures["result_interval"]
        assert 0 <= low <= figures["result"] <= high <= 1 and low < high
    assert low_elo <= summary["elo"] <= high_elo and low_elo < high_elo
    assert 0 < adjusted["result_margin"] <= 1 and adjusted["lead_margin"] > 0

    console = Console(width=200)
    with console.capture() as capture:
        console.print(format_summary(summary | {"interrupted": False, "notice": None}))
    text = capture.get()
    assert all(0 <= float(percent) <= 100 for percent in re.findall(r"(-?[\d.]+)%", text))
    intervals = re.findall(r"([-+\d.]+)%? to ([-+\d.]+)", text)
    assert len(intervals) == 3 and all(float(low) < float(high) for low, high in intervals)
    assert float(re.search(r"± ([\d.]+)", text)[1]) > 0
