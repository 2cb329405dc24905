"""The constants that are fitted to one evaluator. A weights file stores them beside its tensors."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

_MIN_CURVE_PARAMETER = 0.01  # Its reciprocal is the maximum.
_TEMPERATURE_LEVELS = ("beginner", "casual", "skilled", "expert")
_ALL_LEVELS = (*_TEMPERATURE_LEVELS, "master")


@dataclass(frozen=True)
class Calibration:
    """The win probability curve, the levels' temperatures and the review's scale."""

    # The calibrated odds of a win are win_odds_scale * (the search's odds) ** win_odds_exponent.
    win_odds_exponent: float
    win_odds_scale: float
    level_temperatures: Mapping[str, float]  # By level name: the softmax temperature, in points.
    level_points_lost: Mapping[str, float]  # By level name: the mean loss per decision that a review finds.
    is_fitted: bool  # False if the values were fitted to another evaluator.

    def __post_init__(self) -> None:
        """Raise ValueError if a level is missing or a number is out of range."""
        numbers = {"win_odds_exponent": self.win_odds_exponent, "win_odds_scale": self.win_odds_scale}
        for name, values, levels in (
            ("level_temperatures", self.level_temperatures, _TEMPERATURE_LEVELS),
            ("level_points_lost", self.level_points_lost, _ALL_LEVELS),
        ):
            if set(values) != set(levels):
                raise ValueError(f"{name} must have exactly the keys {', '.join(levels)}")
            numbers |= {f"{name}.{level}": value for level, value in values.items()}
        for name, value in numbers.items():
            if not 0 <= value < math.inf:
                raise ValueError(f"{name} must be finite and not negative, not {value}")
        for name in ("win_odds_exponent", "win_odds_scale"):
            if not _MIN_CURVE_PARAMETER <= numbers[name] <= 1 / _MIN_CURVE_PARAMETER:
                limits = f"{_MIN_CURVE_PARAMETER} and {1 / _MIN_CURVE_PARAMETER:g}"
                raise ValueError(f"{name} must be between {limits}, not {numbers[name]}")

    def calibrate_win_probability(self, search_probability: float) -> float:
        """Return the calibrated win probability for `search_probability`, a mean in the search tree."""
        win_weight = self.win_odds_scale * math.pow(search_probability, self.win_odds_exponent)
        return win_weight / (win_weight + math.pow(1 - search_probability, self.win_odds_exponent))

    def remove_win_curve(self) -> "Calibration":
        """Return a copy that reports the search's win probabilities unchanged."""
        return replace(self, win_odds_exponent=1.0, win_odds_scale=1.0)


# For an evaluator that does not define a calibration, and for weights of format versions 1 and 2.
DEFAULT_CALIBRATION = Calibration(
    win_odds_exponent=1.27,
    win_odds_scale=0.84,
    level_temperatures=dict(zip(_TEMPERATURE_LEVELS, (3.6, 1.8, 0.9, 0.45), strict=True)),
    level_points_lost=dict(zip(_ALL_LEVELS, (1.11, 0.81, 0.42, 0.22, 0.026), strict=True)),
    is_fitted=False,
)
