"""The results of a search: its ranked moves, and the move to play."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from funjai.engine import Move
from funjai.search.config import SearchConfig
from funjai.search.levels import Bot
from funjai.search.move_stats import RootMoveStats
from funjai.search.tiebreak import IMPLAUSIBLE, get_tiebreak_rank
from funjai.search.utility import compute_utility
from funjai.search.worker import Step

_EQUAL_POINTS = 0.03  # The tree cannot resolve a smaller difference.
_WIN_PROBABILITY_PER_POINT = 0.035  # In an even game.
_PROBABILITY_DIGITS = 6
_UTILITY_DIGITS = 9  # Solved moves whose utilities differ only by rounding error are tied.


@dataclass(frozen=True)
class Candidate:
    """A root move with its estimates, for the searching player."""

    move: Move
    visits: int  # In a solved ending: the count of solved determinizations.
    win_probability: float  # A draw counts as 0.5.
    lead: float  # Expected at the end of the game, in points.
    continuation: tuple[Step, ...]


@dataclass(frozen=True)
class Stats:
    """The size and duration of a search."""

    simulations: int
    positions: int
    elapsed_ms: float
    mean_depth: float
    max_depth: int
    memory: int  # In bytes, of the tree.
    solved: bool  # The candidates come from the endgame solver, not from the tree.


@dataclass(frozen=True)
class Analysis:
    """The result of a search."""

    move: Move  # The first candidate's, unless the bot has a temperature.
    candidates: tuple[Candidate, ...]  # Best first.
    stats: Stats


def rank_moves(
    config: SearchConfig,
    tree_stats: Mapping[Move, RootMoveStats],
    solver_stats: Mapping[Move, RootMoveStats] | None,
) -> list[Move]:
    """Return the searched moves, best first, by their `solver_stats` or else their `tree_stats`."""
    if not config.bot.algorithm.uses_evaluator:
        return sorted(tree_stats, key=lambda move: -tree_stats[move].weight)
    moves = sorted(tree_stats, key=lambda move: -tree_stats[move].lcb)
    if solver_stats:

        def get_sort_key(move: Move) -> tuple[float, int]:
            """Return a key that orders `move` by descending solved utility, then by tie-break rank."""
            return -round(solver_stats[move].utility, _UTILITY_DIGITS), get_tiebreak_rank(config.view, move)

        moves += [move for move in solver_stats if move not in tree_stats]
        return sorted(moves, key=get_sort_key)
    best_stats = tree_stats[moves[0]]
    utility_per_point = compute_utility(_WIN_PROBABILITY_PER_POINT * best_stats.utility_scale, 1)
    min_equal_lcb = best_stats.lcb - _EQUAL_POINTS * utility_per_point
    equal_moves = takewhile(lambda move: tree_stats[move].lcb >= min_equal_lcb, moves)
    preferred_move = next(
        (move for move in equal_moves if get_tiebreak_rank(config.view, move) != IMPLAUSIBLE), moves[0]
    )
    return [preferred_move, *(move for move in moves if move is not preferred_move)]


def estimate_win_probability(bot: Bot, stats: RootMoveStats, is_solved: bool) -> float:
    """Return the win probability to report for `stats`. Only an evaluator's estimate is calibrated."""
    uses_evaluator = bot.algorithm.uses_evaluator
    mean = stats.win_probability if uses_evaluator else stats.utility
    probability = min(1.0, max(0.0, round(mean, _PROBABILITY_DIGITS)))
    if is_solved or not uses_evaluator:
        return probability
    return round(bot.evaluator.calibration.calibrate_win_probability(probability), _PROBABILITY_DIGITS)


def choose_move(
    config: SearchConfig, moves: Sequence[Move], move_stats: Mapping[Move, RootMoveStats]
) -> Move:
    """Return the first of the ranked `moves`, or sample a plausible one at the bot's temperature."""
    if not config.bot.get_temperature():
        return moves[0]
    leads, rng = [move_stats[move].lead for move in moves], random.Random(config.seed)
    while index := config.bot.sample_move_index(leads, config.view.deck_size, rng):
        if get_tiebreak_rank(config.view, moves[index]) != IMPLAUSIBLE:
            break
    return moves[index]
