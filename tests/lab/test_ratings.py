"""The fit of a tournament's Elo scale. benchmarks/test_rating_intervals.py has more scenarios."""

import math

import numpy as np
import pytest
from simulated_tournaments import Scenario, measure_intervals, simulate_observations

from funjai.lab.arena.statistics import Estimate, compute_elo
from funjai.lab.tournament.ratings import Observation, fit_scale


def create_observations(first, second, results):
    """Return a deal between `first` and `second` for each of `results`."""
    return [Observation(first, second, deal, result) for deal, result in enumerate(results)]


@pytest.mark.parametrize("results", [[1, 0.5] * 500, [1, 1, 1, 0] * 250])
def test_two_players_get_the_arenas_elo_and_interval(results):
    """Both have the same mean. The second has three times the variance."""
    elo, interval = fit_scale(2, create_observations(0, 1, results), anchor=1).ratings[0]
    assert elo == pytest.approx(compute_elo(0.75), abs=0.1)
    assert interval == pytest.approx(list(map(compute_elo, Estimate.from_results(results).interval)), abs=1)


def test_differences_add_along_a_chain_and_the_mean_is_zero():
    observations = create_observations(0, 1, [1, 0.5] * 500) + create_observations(1, 2, [1, 0.5] * 500)
    elos = [rating.elo for rating in fit_scale(3, observations).ratings.values()]
    assert elos == pytest.approx([compute_elo(0.75), 0, -compute_elo(0.75)], abs=0.1)


@pytest.mark.parametrize("correlation", [{"seat_variance": 0.7}, {"style_variance": 0.6}])
def test_the_intervals_cover_the_true_ratings_of_paired_games(correlation):
    """The standard error is 0.012. Intervals for independent games would cover over 99% and about 83%."""
    coverage, _ = measure_intervals(Scenario((0, 30, 60, 100), 60, **correlation), 100)
    assert 0.91 <= coverage <= 0.985


def test_removing_luck_narrows_the_intervals():
    observations = simulate_observations(Scenario((0, 30), 500, luck_variance=0.6), np.random.default_rng(0))
    plain, adjusted = (fit_scale(2, observations, 0, flag).ratings[1].interval for flag in (False, True))
    assert np.ptp(adjusted) < 0.85 * np.ptp(plain)


@pytest.mark.parametrize("deal_count", [1, 10, 1000])
def test_a_player_who_wins_every_game_is_flagged_and_leaves_the_others_alone(deal_count):
    close_match = create_observations(1, 2, [1, 0.5, 0.5, 0] * 25)
    scale = fit_scale(3, close_match + create_observations(0, 1, [1] * deal_count))
    assert (scale.reference, scale.unbounded) == ([1, 2], [0])
    elo, (low, high) = scale.ratings[0]
    assert low < elo and elo + 2000 < high < math.inf
    assert (low > 0) == (deal_count > 1)
    assert scale.ratings[1].interval == pytest.approx(fit_scale(3, close_match).ratings[1].interval, abs=1)


def test_players_without_a_path_to_the_reference_are_not_rated():
    pairs = (0, 1), (2, 3), (3, 4)
    observations = [row for pair in pairs for row in create_observations(*pair, [1, 0.5])]
    assert list(fit_scale(6, observations).ratings) == [2, 3, 4]
    assert list(fit_scale(6, observations, anchor=0).ratings) == [0, 1]
    assert fit_scale(6, observations, anchor=5).ratings == {5: (0, (0, 0))}
