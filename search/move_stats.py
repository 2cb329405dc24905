"""The statistics of one root move."""

import math
from dataclasses import dataclass

from funjai.search.utility import compute_lcb, compute_utility_scale, compute_win_probability


@dataclass
class RootMoveStats:
    """Weighted sums of a move's results, for the searching player."""

    weight: float = 0.0  # Visits in a tree, or the belief weight of the solved determinizations.
    utility_sum: float = 0.0
    lead_sum: float = 0.0

    def add_results(self, weight: float, utility_sum: float, lead_sum: float) -> None:
        """Add results of total `weight`, whose sums are already weighted."""
        self.weight += weight
        self.utility_sum += utility_sum
        self.lead_sum += lead_sum

    @property
    def utility(self) -> float:
        """The weighted mean utility."""
        return self.utility_sum / self.weight

    @property
    def lead(self) -> float:
        """The weighted mean final lead, in points."""
        return self.lead_sum / self.weight

    @property
    def win_probability(self) -> float:
        """The uncalibrated mean. The control variate can move it slightly outside 0 to 1."""
        return compute_win_probability(self.utility, self.lead)

    @property
    def utility_scale(self) -> float:
        """The typical spread of the moves' utilities at `win_probability`."""
        return compute_utility_scale(self.win_probability)

    @property
    def lcb(self) -> float:
        """The lower confidence bound on the mean utility."""
        return compute_lcb(self.utility_sum, self.weight) if self.weight else -math.inf
