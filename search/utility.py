"""The utility that the search maximizes, and statistics of it."""

import math

from funjai.engine.jit import inline

POINT_UTILITY = 0.002  # Per point of lead, so that a decided game is still played for points.
_LCB_MARGIN = 0.04  # In utility, at one visit.
_DECIDED_GAME_SCALE, _VARIANCE_SCALE = 0.15, 3.4


@inline
def compute_utility(win_probability: float, lead: float) -> float:
    """Return the utility of a `win_probability` and a final `lead` in points, or of differences in both."""
    return win_probability + POINT_UTILITY * lead


@inline
def compute_win_probability(utility: float, lead: float) -> float:
    """Invert `compute_utility`."""
    return compute_utility(utility, -lead)


@inline
def compute_lcb(utility_sum: float, visits: float) -> float:
    """Return the lower confidence bound on the mean utility, by which root moves are ranked."""
    return utility_sum / visits - _LCB_MARGIN / math.sqrt(visits)


@inline
def compute_utility_scale(win_probability: float) -> float:
    """Return the typical spread of the moves' utilities: 1 in an even game, and less in a decided one."""
    return _DECIDED_GAME_SCALE + _VARIANCE_SCALE * max(0.0, win_probability * (1 - win_probability))
