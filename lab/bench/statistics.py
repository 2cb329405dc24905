"""Student's t intervals for the benchmark's means, differences and ratios."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple, Self

import numpy as np

TAIL_PROBABILITY_95 = 0.025  # On each side of a 95% confidence interval.
_PRIOR_LOSS_DEVIATION = 3.0  # In percentage points: the size of an ordinary mistake.


class MeanEstimate(NamedTuple):
    """A mean with its standard error. With 0 `degrees_of_freedom`, the error is unknown."""

    mean: float
    standard_error: float
    degrees_of_freedom: float

    @classmethod
    def from_samples(cls, samples: Sequence[float]) -> Self:
        """Estimate the mean of the independent `samples`."""
        count = len(samples)
        return cls(fmean(samples), math.sqrt(variance(samples) / count) if count > 1 else 0, count - 1)

    @classmethod
    def from_difference(cls, samples: Sequence[float], baseline: Sequence[float], is_paired: bool) -> Self:
        """Estimate the mean of `samples` minus that of `baseline`: by pairs, or else by Welch's method."""
        if is_paired:  # A player that failed has fewer samples.
            return cls.from_samples([a - b for a, b in zip(samples, baseline, strict=False)])
        first, second = parts = cls.from_samples(samples), cls.from_samples(baseline)
        error = math.hypot(first.standard_error, second.standard_error)
        degrees_of_freedom = min(part.degrees_of_freedom for part in parts)
        if error and degrees_of_freedom:
            degrees_of_freedom = 1 / sum(
                (part.standard_error / error) ** 4 / part.degrees_of_freedom for part in parts
            )
        return cls(first.mean - second.mean, error, degrees_of_freedom)

    def compute_interval(self, tail_probability: float = TAIL_PROBABILITY_95) -> tuple[float, float] | None:
        """Return the bounds that are each wrong with `tail_probability`, or None for a single sample."""
        from scipy.special import stdtrit  # `funjai bench` without players does not wait for this import.

        if not self.degrees_of_freedom:
            return None
        margin = self.standard_error * float(stdtrit(self.degrees_of_freedom, 1 - tail_probability))
        return self.mean - margin, self.mean + margin


def estimate_loss(losses: Sequence[float]) -> MeanEstimate:
    """Estimate the mean of `losses`, one for each position, or of differences between two players' losses.

    Mistakes are rare, so the variance includes a pseudo-observation of one that the positions missed.
    """
    mean, error, degrees_of_freedom = MeanEstimate.from_samples(losses)
    prior_error = _PRIOR_LOSS_DEVIATION / len(losses)
    return MeanEstimate(mean, math.hypot(error, prior_error), degrees_of_freedom)


def interpolate_time(depth: float, depths: Sequence[float], times_ms: Sequence[float]) -> float:
    """Return when the ascending `depths`, linear in the logarithm of `times_ms`, reach `depth`."""
    return float(np.exp(np.interp(depth, depths, np.log(times_ms))))
