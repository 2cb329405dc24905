"""The time that a player needs for a mean depth, from its series at doubling times."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from funjai.lab.bench.run import Series
from funjai.lab.bench.statistics import interpolate_time

_MIN_USED_TIME_FRACTION = 0.25  # A player that uses less of its budget would not use a larger one.

# `exceeded`: at the shortest time already. `capped`: the player stops before its time is spent.
Status = Literal["reached", "exceeded", "unreported", "capped", "unreached"]


class TimeToDepth(NamedTuple):
    """The outcome for a depth target. If it is `reached`, there is a time for each repeat."""

    status: Status
    times_ms: Sequence[float] = ()


def list_doubling_times(max_time_ms: int) -> list[int]:
    """Return the powers of two below `max_time_ms`, then `max_time_ms`."""
    return [*(2**exponent for exponent in range((max_time_ms - 1).bit_length())), max_time_ms]


def compute_time_to_depth(target_depth: float, all_series: Sequence[Series]) -> TimeToDepth:
    """Return when `all_series`, of one thread count and in ascending time, first reach `target_depth`."""
    depths = [series.get_samples("mean_depth") for series in all_series]
    times_ms = [series.get_samples("ms") for series in all_series]
    if not (all(depths) and all(times_ms)):
        return TimeToDepth("unreported")
    # Each repeat is one curve. An interrupted run has fewer repeats of its last series.
    curves = list(zip(zip(*depths, strict=False), zip(*times_ms, strict=False), strict=False))
    if any(max(curve_depths) < target_depth for curve_depths, _ in curves):
        is_capped = fmean(times_ms[-1]) < _MIN_USED_TIME_FRACTION * (all_series[-1].budget.time_ms or 0)
        return TimeToDepth("capped" if is_capped else "unreached")
    if fmean(depths[0]) >= target_depth:
        return TimeToDepth("exceeded")
    crossing_times = []
    for curve_depths, curve_times in curves:
        end = 1 + next(index for index, depth in enumerate(curve_depths) if depth >= target_depth)
        crossing_times.append(interpolate_time(target_depth, curve_depths[:end][-2:], curve_times[:end][-2:]))
    return TimeToDepth("reached", crossing_times)
