"""Chance-node corrections, as in MIVAT: the "luck" of a game, whose removal reduces a result's variance.

A drawn card's correction is a baseline's value after the draw, minus its mean over all the cards that could
have been drawn. That averages zero for any players and any baseline, so subtracting it adds no bias.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from funjai.engine import Game, Record
from funjai.engine.jit import as_int, copy_record, inline
from funjai.engine.jit.structs import Array
from funjai.engine.moves import CODE_BY_MOVE
from funjai.engine.rules import apply_move, compute_final_result
from funjai.engine.state import State
from funjai.search.evaluator import BOTH_HANDS_OBSERVER, Evaluator, EvaluatorFunctions
from funjai.search.workspace import (
    SearchWorkspace,
    build_search_runner,
    compute_move_means,
    create_workspace,
    find_best_child,
)

Value: TypeAlias = tuple[float, float]  # Seat 0's win probability and final lead, or differences in them.


class Baseline(NamedTuple):
    """The memory of the value function that corrections are measured with."""

    workspace: SearchWorkspace
    state: State  # The position that was last evaluated.
    simulation_count: int  # For each position. With 0, the evaluator's value is used without a search.


def create_baseline(evaluator: Evaluator[object], simulation_count: int) -> Baseline:
    """Return a baseline that searches each position with `evaluator` for `simulation_count` simulations."""
    return Baseline(create_workspace(evaluator, simulation_count), State.create_record(), simulation_count)


class CorrectionFunctions(NamedTuple):
    """Compiled functions of (baseline, state, move code or codes, seed)."""

    compute_move_correction: Callable[[Baseline, State, int, int], Value]
    compute_sequence_correction: Callable[[Baseline, State, Array[int], int], Value]


@inline
def _count_copies_if_first(cards: Array[int], index: int, end: int) -> int:
    """Count the copies of `cards[index]` in `cards[:end]`, or return 0 if one precedes `index`."""
    copy_count = 0
    for other_index in range(end):
        if cards[other_index] == cards[index]:
            if other_index < index:
                return 0
            copy_count += 1
    return copy_count


@cache
def build_correction_functions(functions: EvaluatorFunctions) -> CorrectionFunctions:
    """Return the correction functions for an evaluator's `functions`."""
    evaluate_position, run_search = functions.evaluate_position, build_search_runner(functions)

    @functions.compile_kernel
    def evaluate_after_move(baseline: Baseline, state: State, move: int, seed: int) -> Value:
        """Return the value after `move`, with both hands known."""
        next_state, workspace = baseline.state, baseline.workspace
        copy_record(next_state, state)
        apply_move(next_state, move)
        if not next_state.forest_size:
            return compute_final_result(next_state, 0)
        if baseline.simulation_count:
            for seat in range(2):
                next_state.players[seat].known_hand = next_state.players[seat].hand
            run_search(workspace, next_state, baseline.simulation_count, seed)
            probability, lead = compute_move_means(workspace, find_best_child(workspace))
        else:
            probability, lead = evaluate_position(
                workspace.context.model, next_state, as_int(BOTH_HANDS_OBSERVER)
            )
        return (1 - probability, -lead) if next_state.turn else (probability, lead)

    @inline
    def compute_move_correction(baseline: Baseline, state: State, move: int, seed: int) -> Value:
        """Return the correction for the cards that `move` draws. `state` is unchanged on return."""
        probability, lead = evaluate_after_move(baseline, state, move, seed)
        probability_correction = lead_correction = 0.0
        for cards, card_count, remaining_count in (
            (state.deck[:], state.deck_size, baseline.state.deck_size),
            (state.night_deck[:], state.night_deck_size, baseline.state.night_deck_size),
        ):
            for drawn_index in range(remaining_count, card_count):
                for other_index in range(remaining_count):
                    copy_count = _count_copies_if_first(cards, other_index, remaining_count)
                    weight = copy_count / (remaining_count + 1)
                    if weight and cards[other_index] != cards[drawn_index]:
                        cards[drawn_index], cards[other_index] = cards[other_index], cards[drawn_index]
                        other_probability, other_lead = evaluate_after_move(baseline, state, move, seed)
                        cards[drawn_index], cards[other_index] = cards[other_index], cards[drawn_index]
                        probability_correction += weight * (probability - other_probability)
                        lead_correction += weight * (lead - other_lead)
        return probability_correction, lead_correction

    @functions.compile_kernel
    def compute_sequence_correction(baseline: Baseline, state: State, moves: Array[int], seed: int) -> Value:
        """Play `moves` on `state`, and return the sum of their corrections."""
        probability_sum = lead_sum = 0.0
        for ply in range(moves.size):
            ply_seed = (seed + ply) << 24  # Shared by a draw's alternatives, so that search noise cancels.
            probability, lead = compute_move_correction(baseline, state, as_int(moves[ply]), ply_seed)
            probability_sum, lead_sum = probability_sum + probability, lead_sum + lead
            apply_move(state, as_int(moves[ply]))
        return probability_sum, lead_sum

    return CorrectionFunctions(compute_move_correction, compute_sequence_correction)


def compute_game_correction(
    record: Record, evaluator: Evaluator[object], simulation_count: int, seed: int
) -> Value:
    """Return what the draws after the deal added to seat 0's win probability and lead in `record`.

    The baseline is a search of `simulation_count` simulations with `evaluator`.
    """
    moves = cast("Array[int]", np.array([CODE_BY_MOVE[move] for move in record.moves], np.uint16))
    baseline, state = create_baseline(evaluator, simulation_count), Game(record.deck, record.night_deck).state
    return build_correction_functions(evaluator.functions).compute_sequence_correction(
        baseline, state, moves, seed
    )
