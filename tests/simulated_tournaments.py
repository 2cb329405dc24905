"""Tournaments between players of known ratings, whose games on one deal are correlated."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import special

from funjai.lab.arena.statistics import compute_expected_result
from funjai.lab.tournament.ratings import Observation, fit_scale


@dataclass(frozen=True)
class Scenario:
    """A game's latent normal variable has unit variance, so each player's mean result follows `elos`."""

    elos: tuple[float, ...]
    deal_count: int
    seat_variance: float = 0.0  # The part that favours one seat of a deal, whoever sits there.
    style_variance: float = 0.0  # The part that favours one player on a deal, in both seats and all pairings.
    luck_variance: float = 0.0  # The part of each game that the chance correction measures.
    is_gauntlet: bool = False
    anchor: int | None = None
    last_player_deal_count: int | None = None  # For a player who was added later.


def simulate_observations(scenario, rng):
    """Return the observations of one tournament."""
    player_count, deal_count = len(scenario.elos), scenario.deal_count
    seat_effects = np.sqrt(scenario.seat_variance) * rng.normal(size=(deal_count, 1)) * [1, -1]
    style_effects = np.sqrt(scenario.style_variance / 2) * rng.normal(size=(player_count, deal_count, 1))
    noise_variance = 1 - scenario.seat_variance - scenario.style_variance - scenario.luck_variance
    observations = []
    for first, second in combinations(range(player_count), 2):
        if scenario.is_gauntlet and first:
            continue
        luck, noise = np.sqrt([[[scenario.luck_variance]], [[noise_variance]]]) * rng.normal(
            size=(2, deal_count, 2)
        )
        latent = seat_effects + style_effects[first] - style_effects[second] + luck + noise
        threshold = -special.ndtri(compute_expected_result(scenario.elos[first] - scenario.elos[second]))
        results = (latent > threshold).mean(axis=1)
        # As in the arena, the correction is what the luck would be worth between equal players.
        corrections = (special.ndtr(luck / np.sqrt(1 - scenario.luck_variance)) - 0.5).mean(axis=1)
        count = scenario.last_player_deal_count if second == player_count - 1 else None
        observations += [
            Observation(first, second, deal, results[deal], corrections[deal])
            for deal in range(count or deal_count)
        ]
    return observations


def measure_intervals(scenario, tournament_count, seed=0):
    """Return the fraction of the intervals that contain the true rating, and their median width."""
    rng, elos, hits, widths = np.random.default_rng(seed), np.array(scenario.elos), [], []
    for _ in range(tournament_count):
        observations = simulate_observations(scenario, rng)
        scale = fit_scale(len(elos), observations, scenario.anchor, remove_luck=scenario.luck_variance > 0)
        for index, (elo, (low, high)) in scale.ratings.items():
            if index != scenario.anchor:
                assert low < elo < high
                hits.append(low <= elos[index] - elos[scale.reference].mean() <= high)
                widths.append(high - low)
    return np.mean(hits), np.median(widths)
