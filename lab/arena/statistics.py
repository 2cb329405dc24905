"""Match statistics. One observation is a deal played from both seats, since its games are correlated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

_Z_SCORE_95 = 1.96
SPRT_BOUND = math.log(0.95 / 0.05)  # For type I and type II error rates of 5%.
SPRT_MIN_DEAL_COUNT = 16  # With fewer deals the variance estimate is unreliable.
_PRIOR_LEAD_DEVIATION = 15.0  # points; the standard deviation of a deal's lead is below this in practice


def compute_elo(result: float, deal_count: int = 1) -> float:
    """Convert `result`, measured over `deal_count` deals, to an Elo difference that is always finite.

    A result of 1 gives 1200 or, beyond 250 deals, the value for one drawn game. That keeps it inside
    an interval of nonzero width.
    """
    limit = min(0.001, 0.25 / deal_count)
    result = min(1 - limit, max(limit, result))
    return 400 * math.log10(result / (1 - result))


def compute_expected_result(elo_difference: float) -> float:
    """Return the mean result, from 0 to 1, of a player who is stronger by `elo_difference`."""
    return 1 / (1 + math.pow(10, -elo_difference / 400))


@dataclass(frozen=True)
class Estimate:
    """The sample mean and variance of a value over `deal_count` deals."""

    deal_count: int
    mean: float
    variance: float

    @classmethod
    def from_results(cls, results: Sequence[float]) -> "Estimate":
        """Estimate the mean of `results`, which are per deal and from 0 to 1.

        The variance includes one extra win and one extra loss, so that it is never 0.
        """
        mean = fmean(results)  # exact sums make the estimate independent of the order in which deals finish
        squared_error = math.fsum((result - mean) ** 2 for result in (*results, 0, 1))
        return cls(len(results), mean, squared_error / (len(results) + 1))

    @classmethod
    def from_leads(cls, leads: Sequence[float]) -> "Estimate":
        """Estimate the mean of `leads`, in points per deal. Two pseudo-observations keep the variance above
        0.
        """
        mean = fmean(leads)
        squared_error = math.fsum((lead - mean) ** 2 for lead in leads) + 2 * _PRIOR_LEAD_DEVIATION**2
        return cls(len(leads), mean, squared_error / (len(leads) + 1))

    @property
    def bounded_mean(self) -> float:
        """The mean of results, clipped to [0, 1]: variance reduction can move it outside."""
        return min(1.0, max(0.0, self.mean))

    @property
    def margin(self) -> float:
        """The half-width of the mean's 95% confidence interval."""
        return _Z_SCORE_95 * math.sqrt(self.variance / self.deal_count)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of a mean result, clipped to [0, 1]."""
        return max(0.0, self.bounded_mean - self.margin), min(1.0, self.bounded_mean + self.margin)

    def compute_log_likelihood_ratio(self, low_elo: float, high_elo: float) -> float:
        """Return the log likelihood ratio of `high_elo` to `low_elo`, in the normal approximation."""
        low, high = compute_expected_result(low_elo), compute_expected_result(high_elo)
        return self.deal_count * (high - low) * (2 * self.mean - low - high) / (2 * self.variance)

    def get_sprt_verdict(self, low_elo: float, high_elo: float) -> str | None:
        """Return the hypothesis that the SPRT accepts, "high" or "low", or None if it is undecided."""
        ratio = self.compute_log_likelihood_ratio(low_elo, high_elo)
        if self.deal_count < SPRT_MIN_DEAL_COUNT or abs(ratio) < SPRT_BOUND:
            return None
        return "high" if ratio > 0 else "low"
