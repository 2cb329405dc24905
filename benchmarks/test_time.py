"""Measures the gain from longer searches by decision, since whole games would take days: `make scaling`."""

from itertools import pairwise

import numpy as np
import pytest
from close_decisions import compute_margin, load_decisions, measure_errors

from funjai.engine import Game
from funjai.lab.arena.player_spec import parse_player
from funjai.search import Budget, suggest, warm_up

pytestmark = pytest.mark.scaling
LONG_SIMULATIONS, GAME_COUNT = 120_000, 16


def test_ten_times_the_simulations_reduce_the_error_on_close_moves():
    players = {count: parse_player(f"master:simulations={count}") for count in (300, 3000, 30_000)}
    errors = {count: measure_errors(player, load_decisions())[0] for count, player in players.items()}
    for fewer, more in pairwise(errors):
        gains = errors[fewer] - errors[more]
        print(
            f"{fewer} to {more}: squared error {errors[fewer].mean():.2f} to {errors[more].mean():.2f}, "
            f"less by {gains.mean():.2f} ± {compute_margin(gains):.2f}"
        )
        assert gains.mean() > compute_margin(gains)


def compare_with_long_search(view, seed):
    """Return the default search's move for `view`, and four measurements against a long search.

    They are the win probability lost, the error of the win probability, and both searches' times in ms.
    """
    default, long = (
        suggest(view, Budget(seed=seed)),
        suggest(view, Budget(simulations=LONG_SIMULATIONS, seed=seed + 1)),
    )
    probability_lost, moves = 0.0, [long.move, default.move]
    if default.move != long.move:  # A third search avoids the selection bias of the other two.
        candidates = suggest(
            view, Budget(simulations=LONG_SIMULATIONS, seed=seed + 2), moves=moves
        ).candidates
        probability_lost = np.subtract(
            *(
                candidate.win_probability
                for move in moves
                for candidate in candidates
                if candidate.move == move
            )
        )
    probability_error = abs(default.candidates[0].win_probability - long.candidates[0].win_probability)
    return default.move, (
        probability_lost,
        probability_error,
        default.stats.elapsed_ms,
        long.stats.elapsed_ms,
    )


def test_the_default_search_loses_little_to_a_long_one_in_under_a_quarter_of_its_time():
    warm_up()
    rows = []
    for deal in range(GAME_COUNT):
        game = Game.deal(deal)
        while not game.over:
            move, measurements = compare_with_long_search(game.view(game.turn), 3 * len(rows))
            rows.append(measurements)
            game.play(move)
    probability_lost, probability_error, default_ms, long_ms = np.array(rows).T
    loss_per_game = probability_lost * len(rows) / GAME_COUNT / 2
    print(
        f"of {len(rows)} decisions, {np.count_nonzero(probability_lost)} differ; "
        f"{loss_per_game.mean():.2%} ± {compute_margin(loss_per_game):.2%} lost a game; "
        f"the chance is off by {probability_error.mean():.2%}; "
        f"{default_ms.mean():.0f} ms against {long_ms.mean():.0f}; median {np.median(default_ms):.0f}"
    )
    assert default_ms.mean() < long_ms.mean() / 4
    assert loss_per_game.mean() < 0.01
