"""The figures of a run with their intervals, as `funjai bench PLAYER... --json` prints and saves them."""

from collections.abc import Sequence
from typing import Any, get_args

from funjai.lab.bench.comparison import Comparison, Tolerances, contrast_ratio, find_regressions
from funjai.lab.bench.depth_target import compute_time_to_depth
from funjai.lab.bench.run import ALL_STAGES, Figure, PlayerRun, Run, Series
from funjai.lab.bench.statistics import MeanEstimate, estimate_loss


def _summarize_samples(name: str, samples: Sequence[float]) -> dict[str, Any]:
    """Return the mean of the non-negative `samples` as `name`, and its 95% interval. Either may be None."""
    estimate = (estimate_loss if name == "loss" else MeanEstimate.from_samples)(samples) if samples else None
    interval = estimate and estimate.compute_interval()
    return {
        name: estimate and estimate.mean,
        f"{name}_interval": interval and [max(0.0, interval[0]), interval[1]],
    }


def _summarize_stage(series: Series | None, stage: str) -> dict[str, Any]:
    """Return all figures of `series` at `stage`. Without a series, they are None."""
    figures: dict[str, Any] = {}
    for figure in get_args(Figure):
        figures |= _summarize_samples(figure, series.get_samples(figure, stage) if series else ())
    return figures | _summarize_samples("loss", series.get_losses(stage) if series else ())


def _summarize_series(series: Series, player: PlayerRun) -> dict[str, Any]:
    """Return the figures of `series`, also by stage, and its speedup over the fewest threads of `player`."""
    base_series = next(other for other in player.series if other.budget.time_ms == series.budget.time_ms)
    rates, base_rates = (each.get_samples("simulations_per_s") for each in (series, base_series))
    speedup = None
    if base_series is not series and rates and base_rates:
        speedup = contrast_ratio("simulations_per_s", str(series.budget), rates, base_rates, True).summarize()
    return {
        **_summarize_stage(series, ALL_STAGES),
        "speedup": speedup and speedup["ratio"],
        "speedup_interval": speedup and speedup["interval"],
        "stages": {stage: _summarize_stage(series, stage) for stage in series.samples if stage != ALL_STAGES},
        **series.model_dump(),
    }


def summarize_player(player: PlayerRun, target_depth: float | None) -> dict[str, Any]:
    """Return all figures of `player`. The top-level ones are for its longest time on its fewest threads."""
    groups = player.group_series()
    main_series = groups[min(groups)][-1] if groups else None
    times_to_depth = []
    for thread_count, all_series in groups.items():
        if target_depth:
            status, times_ms = compute_time_to_depth(target_depth, all_series)
            times_to_depth.append(
                {"threads": thread_count, "status": status, **_summarize_samples("ms", times_ms)}
            )
    return {
        **player.model_dump(exclude={"series"}),
        "budget": main_series and main_series.budget.model_dump(),
        **_summarize_stage(main_series, ALL_STAGES),
        "time_to_depth": times_to_depth,
        "series": [_summarize_series(series, player) for series in player.series],
    }


def summarize_run(
    run: Run, baseline: Run | None, comparisons: Sequence[Comparison], tolerances: Tolerances
) -> dict[str, Any]:
    """Return `run` with its figures and `comparisons`. `load_run` reads the result, and ignores those."""
    regressions = find_regressions(comparisons, tolerances)
    return {
        **run.model_dump(mode="json", exclude={"players"}),
        "players": [summarize_player(player, run.target_depth) for player in run.players],
        "baseline": baseline
        and baseline.model_dump(mode="json", include={"funjai_version", "date", "hardware"}),
        "tolerances": tolerances._asdict(),
        "comparisons": [
            {
                "player": comparison.player,
                "baseline": comparison.baseline,
                "figures": [
                    contrast.summarize() | {"regression": is_regression}
                    for contrast, is_regression in zip(comparison.contrasts, flags, strict=True)
                ],
            }
            for comparison, flags in zip(comparisons, regressions, strict=True)
        ],
        "regression": any(map(any, regressions)),
    }
