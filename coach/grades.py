"""The grades, and the losses that define them."""

from enum import IntEnum
from typing import NamedTuple

from funjai.search.utility import compute_utility


class Grade(IntEnum):
    """The quality of a move, from best to worst."""

    BEST = 1
    GOOD = 2
    INACCURACY = 3
    MISTAKE = 4
    BLUNDER = 5


_MIN_PROBABILITY_LOSS = {Grade.BLUNDER: 0.12, Grade.MISTAKE: 0.06, Grade.INACCURACY: 0.025}
_INACCURATE_POINTS = 2.0  # Points are graded too, so that a decided game still gets feedback.
_NEGLIGIBLE_PROBABILITY, _NEGLIGIBLE_POINTS = 0.003, 0.1


class Loss(NamedTuple):
    """An estimate of what one move loses against another, with its standard errors."""

    probability: float  # In win probability.
    points: float
    probability_error: float = 0.0
    points_error: float = 0.0

    @property
    def utility(self) -> float:
        """The loss in the search's utility."""
        return compute_utility(self.probability, self.points)

    def compute_grade(self, error_count: float = 0.0) -> Grade:
        """Return the grade of this loss plus `error_count` standard errors."""
        probability = self.probability + error_count * self.probability_error
        points = self.points + error_count * self.points_error
        for grade, min_loss in _MIN_PROBABILITY_LOSS.items():
            if probability >= min_loss:
                return grade
        if points >= _INACCURATE_POINTS:
            return Grade.INACCURACY
        return (
            Grade.GOOD if probability > _NEGLIGIBLE_PROBABILITY or points > _NEGLIGIBLE_POINTS else Grade.BEST
        )
