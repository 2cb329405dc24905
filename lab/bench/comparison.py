"""Compares players of one run or of two, and tests the differences for regressions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import sub
from typing import Any, NamedTuple

from funjai.lab.bench.depth_target import compute_time_to_depth
from funjai.lab.bench.run import Figure, PlayerRun, Run, Series, SuiteDescription
from funjai.lab.bench.statistics import MeanEstimate, estimate_loss

FALSE_ALARM_RATE = 0.05  # For all the figures of a check together, by Bonferroni's correction.
_RATIO_FIGURES: tuple[Figure, ...] = ("simulations_per_s", "mean_depth", "ms")
_FIGURES_TO_MINIMIZE = frozenset(("ms", "ms_to_depth", "loss"))


class Tolerances(NamedTuple):
    """How much worse a figure may be: a ratio by `percent`, and the loss by `loss` percentage points."""

    percent: float
    loss: float


@dataclass(frozen=True)
class Contrast:
    """One figure against the baseline's. `estimate` is of the difference in loss, or else of a log ratio."""

    figure: str
    condition: str  # The budget, or the target depth.
    estimate: MeanEstimate

    def is_regression(self, tolerances: Tolerances, tail_probability: float) -> bool:
        """Return whether a one-sided test at `tail_probability` shows a change beyond `tolerances`."""
        if not (interval := self.estimate.compute_interval(tail_probability)):
            return False
        min_deterioration = interval[0] if self.figure in _FIGURES_TO_MINIMIZE else -interval[1]
        tolerance = tolerances.loss if self.figure == "loss" else -math.log1p(-tolerances.percent / 100)
        return min_deterioration > tolerance

    def summarize(self) -> dict[str, Any]:
        """Return the `ratio`, or the loss's `difference`, with its 95% `interval`."""
        name, transform = ("difference", float) if self.figure == "loss" else ("ratio", _exponentiate)
        interval = self.estimate.compute_interval()
        return {
            "figure": self.figure,
            "condition": self.condition,
            name: transform(self.estimate.mean),
            "interval": interval and [transform(bound) for bound in interval],
        }


def _exponentiate(log_ratio: float) -> float:
    """Return the ratio for `log_ratio`, limited so that the bound of two distant samples cannot overflow."""
    return math.exp(min(log_ratio, 700))


class Comparison(NamedTuple):
    """The contrasts of `player` with `baseline`, which are none if they have no measured budget in common."""

    player: str
    baseline: str
    contrasts: Sequence[Contrast]


def contrast_ratio(
    figure: str, condition: str, samples: Sequence[float], baseline: Sequence[float], is_paired: bool
) -> Contrast:
    """Return the contrast of the positive `samples` with `baseline`, as the ratio of geometric means."""
    logs, baseline_logs = ([math.log(value) for value in values] for values in (samples, baseline))
    return Contrast(figure, condition, MeanEstimate.from_difference(logs, baseline_logs, is_paired))


def _match_series(
    player: PlayerRun, baseline: PlayerRun, has_depth_target: bool
) -> list[tuple[Series, Series]]:
    """Return the series with equal budgets, or each side's only one. A depth target keeps the longest."""
    if len(player.series) == len(baseline.series) == 1:
        return [(player.series[0], baseline.series[0])]
    pairs = [(own, other) for own in player.series for other in baseline.series if own.budget == other.budget]
    return list({pair[0].budget.threads: pair for pair in pairs}.values()) if has_depth_target else pairs


def _iterate_contrasts(
    player: PlayerRun, baseline: PlayerRun, target_depth: float | None, is_interleaved: bool
) -> Iterator[Contrast]:
    """Yield a contrast for each figure that both have. Repeats are paired if `is_interleaved`."""
    baseline_groups = baseline.group_series()
    for thread_count, all_series in player.group_series().items():
        if target_depth and thread_count in baseline_groups:
            times_ms = compute_time_to_depth(target_depth, all_series).times_ms
            baseline_times_ms = compute_time_to_depth(target_depth, baseline_groups[thread_count]).times_ms
            if times_ms and baseline_times_ms:
                condition = f"depth {target_depth:g}" + (
                    f", {thread_count} threads" if thread_count > 1 else ""
                )
                yield contrast_ratio("ms_to_depth", condition, times_ms, baseline_times_ms, is_interleaved)
    for own, other in _match_series(player, baseline, bool(target_depth)):
        condition = str(own.budget) if own.budget == other.budget else f"{own.budget} against {other.budget}"
        for figure in _RATIO_FIGURES:
            if (samples := own.get_samples(figure)) and (baseline_samples := other.get_samples(figure)):
                yield contrast_ratio(figure, condition, samples, baseline_samples, is_interleaved)
        if (losses := own.get_losses()) and (baseline_losses := other.get_losses()):
            yield Contrast("loss", condition, estimate_loss(list(map(sub, losses, baseline_losses))))


def check_same_suite(suite: SuiteDescription, baseline: Run) -> None:
    """Raise ValueError unless `baseline` was measured on the positions and reference values of `suite`."""
    if suite.digest != baseline.suite.digest:
        raise ValueError(
            f"--baseline has other positions or reference values: {baseline.suite}, against {suite} here"
        )


def compare_players(run: Run, baseline: Run | None) -> list[Comparison]:
    """Compare each player of `run` with the player of `baseline` that has its spec, or else its first.

    Without a `baseline`, compare the other players of `run` with its first.
    """
    if baseline:
        check_same_suite(run.suite, baseline)
        player_by_spec = {player.player: player for player in baseline.players}
        pairs = [(player, player_by_spec.get(player.player, baseline.players[0])) for player in run.players]
    else:
        pairs = [(player, run.players[0]) for player in run.players[1:]]
    return [
        Comparison(
            player.player,
            other.player,
            list(_iterate_contrasts(player, other, run.target_depth, not baseline)),
        )
        for player, other in pairs
    ]


def find_regressions(comparisons: Sequence[Comparison], tolerances: Tolerances) -> list[list[bool]]:
    """Return for each contrast of `comparisons` whether it is a regression, at FALSE_ALARM_RATE for all."""
    test_count = sum(len(comparison.contrasts) for comparison in comparisons)
    return [
        [
            contrast.is_regression(tolerances, FALSE_ALARM_RATE / test_count)
            for contrast in comparison.contrasts
        ]
        for comparison in comparisons
    ]


def check_testable(comparisons: Sequence[Comparison]) -> None:
    """Raise ValueError if a check of `comparisons` would pass for lack of samples."""
    for player, baseline, contrasts in comparisons:
        if not contrasts:
            raise ValueError(
                f"--check: {player} and its baseline {baseline} have no measured budget in common"
            )
        if not all(
            contrast.estimate.degrees_of_freedom for contrast in contrasts if contrast.figure != "loss"
        ):
            raise ValueError(f"--check needs at least 2 repeats of {player} and of its baseline {baseline}")
