"""Fits one Elo scale to the deals of many pairings: a Bradley-Terry model with cluster-robust intervals.

Ratings are in logits here. All games on one deal form a cluster, since they share its cards. An interval is
a profile likelihood interval whose threshold is scaled by the design effect: the ratio of the cluster-robust
(sandwich) variance to the variance that independent games would have.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

ELO_PER_LOGIT = 400 / math.log(10)
# The deviation of a normal prior, which keeps the rating of a player who won or lost every game finite.
PRIOR_DEVIATION_ELO = 1500.0
_PRIOR_PRECISION = (ELO_PER_LOGIT / PRIOR_DEVIATION_ELO) ** 2
_GAMES_PER_DEAL = 2
# The design effect is shrunk toward 1 with the weight of this many deals, since few deals cannot estimate it.
_PRIOR_DEAL_COUNT = 4
_UPPER_QUANTILE = 0.975  # Of a 95% interval.


class Observation(NamedTuple):
    """Both games of one deal between the players with the indices `first` and `second`."""

    first: int
    second: int
    deal: int
    result: float  # The first player's mean, from 0 to 1.
    luck: float = 0.0  # The chance correction of `result`.


class Rating(NamedTuple):
    """A player's Elo rating, with its 95% interval."""

    elo: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """The ratings of all players, by index."""

    ratings: dict[int, Rating]  # Without the players that no chain of pairings connects to `reference`.
    reference: list[int]  # The players whose mean rating is 0.
    # The players whose distance from `reference` the games bound on one side at most, as after a sweep.
    unbounded: list[int]


class _Model:
    """The posterior of the ratings, for the `results` of `observations`."""

    def __init__(self, player_count: int, observations: Sequence[Observation], results: np.ndarray) -> None:
        pairs, self._pairing_indices = np.unique(
            [row[:2] for row in observations], axis=0, return_inverse=True
        )
        self._deal_indices = np.unique([row.deal for row in observations], return_inverse=True)[1]
        self._results = results
        # Shape (pairings, players): its product with the ratings is each pairing's logit.
        self._design = np.eye(player_count)[pairs[:, 0]] - np.eye(player_count)[pairs[:, 1]]
        self._game_counts = _GAMES_PER_DEAL * np.bincount(self._pairing_indices)
        self._win_counts = _GAMES_PER_DEAL * np.bincount(self._pairing_indices, results)
        self.ratings: np.ndarray = optimize.minimize(
            self._compute_loss,
            np.zeros(player_count),
            jac=self._compute_gradient,
            hess=self._compute_hessian,
            method="trust-exact",
            options={"gtol": 1e-7},
        ).x
        self._covariance = np.linalg.inv(self._compute_hessian(self.ratings))
        # By observation.
        self.expected_results: np.ndarray = special.expit(self._design @ self.ratings)[self._pairing_indices]

    def _compute_loss(self, ratings: np.ndarray) -> float:
        """Return the negative log posterior of `ratings`, up to a constant."""
        logits = self._design @ ratings
        loss = self._game_counts @ np.logaddexp(0, logits) - self._win_counts @ logits
        return float(loss + _PRIOR_PRECISION * ratings @ ratings / 2)

    def _compute_gradient(self, ratings: np.ndarray) -> np.ndarray:
        """Return the gradient of the loss at `ratings`."""
        errors = self._game_counts * special.expit(self._design @ ratings) - self._win_counts
        return np.asarray(errors @ self._design + _PRIOR_PRECISION * ratings)

    def _compute_hessian(self, ratings: np.ndarray) -> np.ndarray:
        """Return the Hessian of the loss at `ratings`."""
        probabilities = special.expit(self._design @ ratings)
        weights = self._game_counts * probabilities * (1 - probabilities)
        return np.asarray(self._design.T * weights @ self._design + _PRIOR_PRECISION * np.eye(ratings.size))

    def _compute_threshold(self, contrast: np.ndarray) -> float:
        """Return the rise of the loss at the ends of the interval of `contrast @ ratings`."""
        # By observation: how far one more win would move the contrast, and the variance of one game.
        influences = (self._design @ self._covariance @ contrast)[self._pairing_indices]
        variances = self.expected_results * (1 - self.expected_results)
        residuals = _GAMES_PER_DEAL * (self._results - self.expected_results)
        robust_variance = np.sum(np.bincount(self._deal_indices, influences * residuals) ** 2)
        model_variances = np.bincount(self._deal_indices, _GAMES_PER_DEAL * influences**2 * variances)
        # Satterthwaite's degrees of freedom of `robust_variance`. One-sided games add their fourth cumulant:
        # a few rare upsets say little about a variance.
        cumulant = _GAMES_PER_DEAL * np.sum(influences**4 * variances * np.maximum(0, 1 - 6 * variances))
        model_variance = model_variances.sum()
        effective_count = model_variance**2 / (np.sum(model_variances**2) + cumulant / 2)
        weight = max(0.0, effective_count - 1) + _PRIOR_DEAL_COUNT  # The fit takes one degree of freedom.
        design_effect = (effective_count * robust_variance / model_variance + _PRIOR_DEAL_COUNT) / weight
        return float(design_effect * special.stdtrit(weight + _PRIOR_DEAL_COUNT, _UPPER_QUANTILE) ** 2 / 2)

    def _find_maximum(self, contrast: np.ndarray, threshold: float) -> float:
        """Return the maximum of `contrast @ ratings` where the loss is within `threshold` of its minimum."""
        # In these coordinates the feasible region is close to the unit ball, whatever the number of games.
        basis = np.linalg.cholesky(2 * threshold * self._covariance)
        direction = contrast @ basis / np.linalg.norm(contrast @ basis)
        max_loss = self._compute_loss(self.ratings) + threshold
        constraint = {
            "type": "ineq",
            "fun": lambda point: (max_loss - self._compute_loss(self.ratings + basis @ point)) / threshold,
            "jac": lambda point: -self._compute_gradient(self.ratings + basis @ point) @ basis / threshold,
        }
        solution = optimize.minimize(
            lambda point: -direction @ point,
            direction,
            jac=lambda _: -direction,
            method="SLSQP",
            constraints=constraint,
            options={"maxiter": 500},
        )
        return float(contrast @ (self.ratings + basis @ solution.x))

    def estimate_contrast(self, contrast: np.ndarray) -> Rating:
        """Return `contrast @ ratings` in Elo, with its interval."""
        if not contrast.any():
            return Rating(0.0, (0.0, 0.0))
        threshold = self._compute_threshold(contrast)
        low, high = -self._find_maximum(-contrast, threshold), self._find_maximum(contrast, threshold)
        return Rating(
            ELO_PER_LOGIT * float(contrast @ self.ratings), (ELO_PER_LOGIT * low, ELO_PER_LOGIT * high)
        )


def _find_component(labels: np.ndarray, candidates: Sequence[int]) -> list[int]:
    """Return the players with the label that most of `candidates` have, or in a tie the earliest one."""
    sizes = np.bincount(labels)
    largest = max(candidates, key=lambda index: sizes[labels[index]])
    return [int(index) for index in np.flatnonzero(labels == labels[largest])]


def fit_scale(
    player_count: int,
    observations: Sequence[Observation],
    anchor: int | None = None,
    remove_luck: bool = False,
) -> Scale:
    """Fit the ratings to `observations`, which must not be empty. The player `anchor` is rated 0.

    Without an anchor, 0 is the mean of the largest group of players whose differences the games bound.
    """
    observations = sorted(observations)  # The same sums in any order of completion.
    has_scored = np.zeros((player_count, player_count), bool)  # Whether the row has, against the column.
    for first, second, _, result, _ in observations:
        has_scored[first, second] |= result > 0
        has_scored[second, first] |= result < 1
    weak_labels, strong_labels = (
        sparse.csgraph.connected_components(has_scored, connection=kind)[1] for kind in ("weak", "strong")
    )
    rated = _find_component(weak_labels, range(player_count) if anchor is None else [anchor])
    bounded = _find_component(strong_labels, rated if anchor is None else [anchor])
    if anchor is not None:
        reference = [anchor]
    elif len(bounded) > 1:
        reference = bounded
    else:
        reference, bounded = rated, []

    results = np.array([row.result for row in observations])
    model = _Model(player_count, observations, results)
    if remove_luck:
        # The baseline assumes equal players. Between unequal ones the cards decide less, so the correction
        # is scaled down, or it would add variance. It has zero mean at any scale.
        weights = 4 * model.expected_results * (1 - model.expected_results)
        model = _Model(player_count, observations, results - weights * [row.luck for row in observations])
    unit_vectors = np.eye(player_count)
    origin = unit_vectors[reference].mean(axis=0)
    ratings = {index: model.estimate_contrast(unit_vectors[index] - origin) for index in rated}
    return Scale(ratings, reference, [index for index in rated if index not in bounded])
