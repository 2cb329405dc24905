"""A search request resolved against the bot's and the server's limits."""

import math
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from funjai.engine import GameOver, Move, View
from funjai.engine.arguments import build_type_error, check_type
from funjai.engine.legality import build_illegal_move_error
from funjai.engine.move_forms import MoveLike, convert_move
from funjai.search.budget import Budget
from funjai.search.levels import STRONGEST, Bot

MIN_SIMULATIONS = 500  # For a valid full-strength result: see docs/bot.md.
MAX_SIMULATIONS = 1_000_000_000  # Visit counts have 32 bits.
# Each thread grows a separate tree. One tree is stronger than several with the same total simulations,
# unless each is so large that more depth gains nothing.
_MIN_SIMULATIONS_PER_THREAD = 50_000


@dataclass(frozen=True)
class SearchLimits:
    """A server's maxima for one search."""

    max_simulations: int = MAX_SIMULATIONS
    max_threads: int = 2**32


NO_LIMITS = SearchLimits()


@dataclass(frozen=True)
class SearchConfig:
    """The position, the root moves, the bot and the limits of one search."""

    view: View
    moves: tuple[Move, ...]
    bot: Bot
    seed: int
    max_simulations: int
    max_seconds: float  # Excludes waiting for a core.
    thread_count: int
    allow_early_stop: bool  # True if the budget set no limit.

    @classmethod
    def resolve(
        cls,
        view: View,
        budget: Budget,
        bot: Bot = STRONGEST,
        moves: Iterable[MoveLike] = (),
        limits: SearchLimits = NO_LIMITS,
    ) -> Self:
        """Resolve `budget` for a search of the legal moves of `view`, or only of `moves`."""
        check_type("view", view, View)
        check_type("budget", budget, Budget)
        check_type("bot", bot, Bot)
        root_moves = _resolve_root_moves(view, moves)
        bot_simulations = bot.get_max_simulations(view.deck_size)
        requested_simulations = budget.simulations or (MAX_SIMULATIONS if budget.time_ms else bot_simulations)
        simulation_limit = bot_simulations if bot.is_capped else min(limits.max_simulations, MAX_SIMULATIONS)
        max_simulations = min(requested_simulations, simulation_limit)
        if len(view.legal_moves) == 1:
            max_simulations = 1  # Enough to evaluate the position.
        if bot.endgames and not view.deck_size:
            thread_count = 1  # The solver is single-threaded.
        else:
            useful_thread_count = max(1, max_simulations // _MIN_SIMULATIONS_PER_THREAD)
            thread_count = min(budget.threads, limits.max_threads, useful_thread_count)
        return cls(
            view=view,
            moves=root_moves,
            bot=bot,
            seed=secrets.randbits(32) if budget.seed is None else budget.seed,
            max_simulations=max_simulations,
            max_seconds=(budget.time_ms or math.inf) / 1000,
            thread_count=thread_count,
            allow_early_stop=bot.algorithm.uses_evaluator and not (bot.is_capped or budget.has_limit),
        )

    @property
    def min_simulations(self) -> int:
        """The simulations that a truncated search needs for a valid result. A capped level needs all."""
        return self.max_simulations if self.bot.is_capped else min(self.max_simulations, MIN_SIMULATIONS)

    def is_budget_spent(self, simulations: int, seconds: float) -> bool:
        """Return whether `simulations` or `seconds` of search has reached its limit."""
        return simulations >= self.max_simulations or seconds >= self.max_seconds


def _resolve_root_moves(view: View, moves: Iterable[MoveLike]) -> tuple[Move, ...]:
    """Return `moves` as distinct legal `Move` values, or all of `view.legal_moves` if it is empty."""
    if view.over:
        raise GameOver
    if isinstance(moves, str) or not np.iterable(moves):
        raise build_type_error("moves", "list[Move | str | int]", moves)
    converted_moves = (convert_move(f"moves[{index}]", move, view) for index, move in enumerate(moves))
    legal_moves, requested_moves = view.legal_moves, tuple(dict.fromkeys(converted_moves))
    for move in requested_moves:
        if move not in legal_moves:
            raise build_illegal_move_error(view, view.me, move)
    return requested_moves or legal_moves
