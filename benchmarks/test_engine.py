"""The engine, determinization and the search, without the service."""

import pytest
from positions import play_random_game

from funjai.engine import Game
from funjai.engine.determinization import Determinizer, determinize, init_determinizer
from funjai.engine.jit import kernel
from funjai.engine.rng import create_rng
from funjai.engine.state import State
from funjai.lab.bench.measurements import play_random_games
from funjai.lab.bench.positions import MAX_DECK_SIZE_BY_STAGE, build_stage_positions
from funjai.search import STRONGEST, TEXTBOOK, Budget, suggest, warm_up


@kernel
def _sample_determinizations(determinizer, state, determinization, rng, count):
    """Sample `count` determinizations of `state` into the buffer `determinization`."""
    init_determinizer(determinizer, state)
    for _ in range(count):
        determinize(determinizer, determinization, rng)


def test_time_for_1000_random_games(benchmark):
    arguments = State.create_record(), create_rng(1), 1000
    play_random_games(*arguments)
    assert benchmark(play_random_games, *arguments)[0] > 50_000


def test_time_to_replay_a_game_through_the_python_api(benchmark):
    assert benchmark(Game.replay, play_random_game(1).record).over


@pytest.mark.parametrize("stage", MAX_DECK_SIZE_BY_STAGE)
def test_time_for_1000_determinizations(benchmark, stage):
    (view,), determinization = build_stage_positions(stage, 1), State.create_record()
    arguments = Determinizer.create_record(), view.build_state(), determinization, create_rng(1), 1000
    _sample_determinizations(*arguments)
    benchmark(_sample_determinizations, *arguments)
    assert determinization["deck_size"] == view.deck_size


@pytest.mark.parametrize("stage", MAX_DECK_SIZE_BY_STAGE)
@pytest.mark.parametrize("bot", [STRONGEST, TEXTBOOK], ids=lambda bot: bot.name)
def test_time_for_10_000_simulations(benchmark, bot, stage):
    warm_up(bot)
    analysis = benchmark(suggest, build_stage_positions(stage, 1)[0], Budget(simulations=10_000, seed=1), bot)
    assert analysis.stats.simulations == 10_000
