"""The library's speed against OpenSpiel's, on one core and in one run: `make peers`."""

import random
import time
from statistics import median

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

from funjai.adapters.openspiel import build_state
from funjai.engine import Batch, Game
from funjai.search import Budget, suggest, warm_up

pytestmark = pytest.mark.peers
HEARTS = pyspiel.load_game("hearts", {"pass_cards": False})
GAME_COUNT, ROUND_COUNT, COPY_COUNT, BATCH_SIZE = 1000, 9, 50_000, 1024
DEAL_COUNT, PEER_SIMULATIONS = 10, 200


def deal_hearts():
    """Return a state of Hearts after a random deal."""
    state = HEARTS.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def measure_rate(run_operations, *arguments):
    """Time `run_operations(*arguments)`, which returns a count, and return that count per second."""
    start_time = time.perf_counter()
    return run_operations(*arguments) / (time.perf_counter() - start_time)


def measure_hearts_moves():
    """Return the moves per second of random games of Hearts."""

    def play_games(states):
        """Finish all `states` with random moves, and return the move count."""
        for state in states:
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
        return 52 * len(states)

    return measure_rate(play_games, [deal_hearts() for _ in range(GAME_COUNT)])


def measure_funjai_moves():
    """Return the moves per second of random games through `Game`."""

    def play_games(games):
        """Finish all `games` with random moves, and return the move count."""
        move_count = 0
        for game in games:
            while not game.over:
                game.apply(random.choice(game.legal_actions))
                move_count += 1
        return move_count

    return measure_rate(play_games, [Game.deal(seed) for seed in range(GAME_COUNT)])


def make_copies(copy):
    """Call `copy` COPY_COUNT times, and return that count."""
    for _ in range(COPY_COUNT):
        copy()
    return COPY_COUNT


def measure_hearts_copies():
    """Return the copies per second of a mid-game state of Hearts."""
    state = deal_hearts()
    for _ in range(26):
        state.apply_action(random.choice(state.legal_actions()))
    return measure_rate(make_copies, state.clone)


def measure_funjai_copies():
    """Return the copies per second of a mid-game `Game`."""
    game = Game.deal(1)
    for _ in range(26):
        game.apply(random.choice(game.legal_actions))
    return measure_rate(make_copies, game.copy)


def measure_funjai_batched_moves():
    """Return the moves per second of random play through `Batch`."""

    def run_steps(batch):
        """Step `batch` 300 times with random actions, and return the move count."""
        return sum(len(batch.step(batch.random_actions()).masks) for _ in range(300))

    return measure_rate(run_steps, Batch(BATCH_SIZE, seed=1))


@pytest.mark.parametrize(
    ("measure_funjai", "measure_hearts", "target"),
    [
        (measure_funjai_moves, measure_hearts_moves, 1),
        (measure_funjai_copies, measure_hearts_copies, 2),
        (measure_funjai_batched_moves, measure_hearts_moves, 5),
    ],
)
def test_speed_relative_to_cpp_hearts_reaches_its_target(measure_funjai, measure_hearts, target):
    rates = [
        (measure_funjai(), measure_hearts()) for _ in range(ROUND_COUNT)
    ]  # Alternating cancels speed drift.
    ratio = median(funjai_rate / hearts_rate for funjai_rate, hearts_rate in rates)
    funjai_rate, hearts_rate = np.median(rates, 0)
    label = measure_funjai.__name__.replace("measure_funjai", "our")
    print(f"{label}: {funjai_rate:,.0f} a second, against {hearts_rate:,.0f}: {ratio:.2f}×")
    assert ratio >= target


def test_a_3_ms_search_beats_openspiels_ismcts():
    warm_up()
    rng = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    peer = ismcts.ISMCTSBot(pyspiel.load_game("funjai"), evaluator, 1.4, PEER_SIMULATIONS, random_state=rng)
    results, leads, seconds = [], [], []
    for game_index in range(2 * DEAL_COUNT):
        game, seat = Game.deal(game_index // 2), game_index % 2
        while not game.over:
            if game.turn == seat or len(game.legal_actions) == 1:
                game.play(suggest(game.view(game.turn), Budget(time_ms=3)).move)
                continue
            state, start_time = build_state(game), time.perf_counter()
            game.apply(peer.step(state))
            seconds.append(time.perf_counter() - start_time)
        results.append(game.view(seat).result)
        leads.append(game.scores[seat] - game.scores[1 - seat])
    print(
        f"{sum(results)} of {len(results)} at 3 ms a move, by {np.mean(leads):.0f} points; OpenSpiel took "
        f"{1000 * np.mean(seconds):.0f} ms, at {PEER_SIMULATIONS / np.mean(seconds):.0f} simulations a second"
    )
    assert np.mean(results) > 0.5
