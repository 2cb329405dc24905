"""Detects when more search is unlikely to change the best move or its win probability."""

import math
from collections.abc import Iterable

from funjai.search.move_stats import RootMoveStats

MIN_STOP_SIMULATIONS = 3_000  # Checks are at fixed simulation counts, so that a seeded search repeats.
_CHECK_GROWTH = 1.5
_UTILITY_GAP_MARGIN = 2.0  # The top two moves must differ by more than this / sqrt(simulation count).
_MAX_UTILITY_CHANGE = 0.01  # Of the best move, between two checks.


class EarlyStopping:
    """The convergence state of one search."""

    def __init__(self) -> None:
        self.next_check_simulations = MIN_STOP_SIMULATIONS // 2
        self.has_converged = False
        self._previous_utility = math.inf

    def check_convergence(self, move_stats: Iterable[RootMoveStats]) -> None:
        """Update `has_converged`. Call it at `next_check_simulations`, with one item for each move group."""
        best, *others = sorted(move_stats, key=lambda stats: -stats.lcb)
        gap = best.utility - others[0].utility if others else math.inf
        exceeds_margin = gap > best.utility_scale * _UTILITY_GAP_MARGIN / math.sqrt(
            self.next_check_simulations
        )
        self.has_converged = (
            exceeds_margin and abs(best.utility - self._previous_utility) < _MAX_UTILITY_CHANGE
        )
        self.next_check_simulations = max(
            MIN_STOP_SIMULATIONS, int(_CHECK_GROWTH * self.next_check_simulations)
        )
        self._previous_utility = best.utility
