"""A Python bot's parameters, budget, state and statistics."""

import functools
import math

import pytest
from matches import run_arena, write_file

from funjai.lab.arena.bot_arguments import BoundFunction
from funjai.lab.arena.bot_context import BotContext
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import Decision
from funjai.lab.arena.search_totals import SearchTotals
from funjai.search import Budget


def test_a_bot_gets_its_settings_and_a_fresh_state_each_game_and_its_overruns_count(tmp_path):
    source = """
        def choose(view, moves, context, C=1.0):
            assert (context.simulations, context.time_ms, C) == (5, None, 2.5)
            own_moves = context.state.setdefault("moves", [])
            assert own_moves == [played.move for played in context.history if played.mine]
            context.report(simulations=5 if own_moves else 6, mean_depth=C)
            own_moves.append(moves[-1])
            return moves[-1]
    """
    summary = run_arena(
        write_file(tmp_path / "bot.py", source) + ":simulations=5,C=2.5", "random", "--deals", 2
    )
    assert (summary["forfeits"], summary["overruns"], summary["mean_depth"]) == ([], [4, 0], [2.5, None])
    assert summary["simulations_per_move"] == [pytest.approx(5 + 4 / summary["moves"][0]), None]


def choose(view, moves, count=1, rate=0.5, label="", flag=False, other=None, *, time=7):
    """Return the parameters."""
    return count, rate, label, flag, other, time


def test_settings_are_converted_by_their_defaults():
    settings = {"count": "3", "rate": "1", "label": "007", "flag": "True", "other": "a:b"}
    values = BoundFunction(choose, settings).call(None, None, BotContext(time_ms=10))
    assert repr(values) == "(3, 1.0, '007', True, 'a:b', 10)"
    assert BoundFunction(choose, {"other": "1e3"}).call(None, None, BotContext())[-2:] == (1000, 7)


def test_a_decorated_function_is_called_by_its_effective_signature():
    supplying = functools.wraps(lambda view, moves, model: None)(lambda view, moves: "called")
    assert BoundFunction(supplying, {}).call(None, None, BotContext()) == "called"
    forwarding = functools.wraps(choose)(lambda *arguments, **options: choose(*arguments, **options))
    assert BoundFunction(forwarding, {}).call(None, None, BotContext(time_ms=3))[-1] == 3


@pytest.mark.parametrize(
    ("function", "settings", "expected_message"),
    [
        (choose, {"rte": "1"}, "'rte' is not a setting. It takes count, rate"),
        (choose, {"rate": "fast"}, "needs a number for rate"),
        (choose, {"flag": "maybe"}, "needs true or false for flag"),
        (lambda view, moves, ctx: None, {}, "needs the setting ctx=VALUE.* named context"),
    ],
)
def test_settings_that_do_not_fit_the_function_are_refused(function, settings, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        BoundFunction(function, settings)


@pytest.mark.parametrize(
    ("budget", "expected_count"),
    [
        ({}, 9),
        ({"simulations": 4}, 4),
        ({"time_ms": 100}, 33),
        ({"time_ms": 100, "simulations": 5}, 5),
        ({"time_ms": 1}, 1),
    ],
)
def test_the_simulation_loop_ends_within_the_budget(budget, expected_count):
    """Each simulation takes 3 ms of a simulated clock."""
    indices = []
    context = BotContext(**budget, clock=lambda: 0.003 * len(indices))
    for index in context.iterate_simulations(default_count=9):
        indices.append(index)
    assert indices == list(range(expected_count))
    assert context.statistics == {"simulations": expected_count}


@pytest.mark.parametrize("value", [-1, math.nan, math.inf, 10**400, "3"], ids=lambda value: f"{value!s:.5}")
def test_an_invalid_statistic_is_refused(value):
    with pytest.raises(ValueError, match="mean_depth must be a number"):
        BotContext().report(mean_depth=value)


def test_a_move_overruns_only_beyond_the_tolerance():
    decisions = [Decision("pass", ms / 1000) for ms in (5, 11.9, 12.1, 30)]
    totals = SearchTotals.from_decisions(decisions, Budget(time_ms=10))
    assert (totals.overruns, totals.max_overrun_ms) == (2, pytest.approx(20))
    assert SearchTotals.from_decisions(decisions, Budget()).overruns == 0


def test_a_long_budget_extends_the_default_timeout_and_a_value_may_end_like_a_port():
    player = parse_player("bot.py:time=20000,url=host:80")
    assert (player.spec.timeout, player.spec.parameters) == (22, {"url": "host:80"})
    assert parse_player("bot.py").with_budget(Budget(time_ms=30_000)).spec.timeout == 32
