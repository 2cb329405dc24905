"""Builds a suite: samples positions from the bot's games, and rates each of their moves by long searches."""

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from funjai.coach.equivalence import get_representative
from funjai.engine import Game, View
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import BotPlayer
from funjai.lab.bench.suite import MIN_DECK_SIZE_BY_STAGE, Position, get_stage
from funjai.lab.workers import Workers
from funjai.search import BOTS, Budget, suggest

REFERENCE_SEEDS = range(4)
_VALUE_DIGITS = 4
_SCREENING_SIMULATIONS = 2000
_MIN_UNDECIDED_PROBABILITY = 0.15


def _is_undecided(view: View) -> bool:
    """Return whether the game at `view` is open, or in a solved ending, whether the move decides it."""
    if len({get_representative(view, move) for move in view.legal_moves}) < 2:
        return False
    best, *_, worst = suggest(view, Budget(simulations=_SCREENING_SIMULATIONS, seed=0)).candidates
    if not view.deck_size:
        return best.win_probability - worst.win_probability > _MIN_UNDECIDED_PROBABILITY
    return _MIN_UNDECIDED_PROBABILITY < best.win_probability < 1 - _MIN_UNDECIDED_PROBABILITY


def _sample_view(stage: str, seed: int) -> View | None:
    """Return a random view at `stage` of an `expert` game with the deal `seed`, or None if it is decided."""
    game, views = Game.deal(seed), []
    while not game.over:
        if get_stage(view := game.view(game.turn)) == stage:
            views.append(view)
        game.play(suggest(view, Budget(seed=seed), BOTS["expert"]).move)
    view = random.Random(seed).choice(views)
    return view if _is_undecided(view) else None


def sample_views(count_per_stage: int) -> list[View]:
    """Return `count_per_stage` undecided views of each stage. Each is from another deal."""
    views = list[View]()
    for stage_index, stage in enumerate(MIN_DECK_SIZE_BY_STAGE):
        seeds = itertools.count(stage_index, len(MIN_DECK_SIZE_BY_STAGE))
        views += itertools.islice(filter(None, map(partial(_sample_view, stage), seeds)), count_per_stage)
    return views


def parse_reference_player(spec: str) -> BotPlayer:
    """Return the built-in bot that `spec` describes, compiled. Raise ValueError for any other player."""
    if not isinstance(player := parse_player(spec), BotPlayer):
        raise ValueError(f"--reference must be a level or textbook, whose moves have values, not '{spec}'")
    player.check_playable()
    return player


def _rate_moves(player: BotPlayer, view: View) -> Position:
    """Search each move of `view` alone, once for each seed. The moves share their determinizations."""
    player.prepare_process()
    representatives = {move: get_representative(view, move) for move in view.legal_moves}
    values = {
        move: [
            round(analysis.candidates[0].win_probability, _VALUE_DIGITS)
            for seed in REFERENCE_SEEDS
            for analysis in [suggest(view, replace(player.budget, seed=seed), player.bot, [move])]
        ]
        for move in set(representatives.values())
    }
    return Position(view, {move: values[representative] for move, representative in representatives.items()})


def rate_views(
    views: Sequence[View], player: BotPlayer, pool: Workers, report_position: Callable[[], object]
) -> list[Position]:
    """Return `views`, in order, with the values that `player` gives to their moves."""
    position_by_view = {}
    for position in pool.map_unordered(partial(_rate_moves, player), views):
        position_by_view[position.view] = position
        report_position()
    return [position_by_view[view] for view in views]
