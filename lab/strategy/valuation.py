"""Two estimates of a position's final lead: the evaluator's value, and a game played to its end."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from funjai.coach.variance_reduction import Baseline, Value, build_correction_functions, create_baseline
from funjai.engine import Move, View
from funjai.engine.cards import NIGHT_CARDS
from funjai.engine.determinization import sample_determinization
from funjai.engine.jit import as_int
from funjai.engine.moves import CODE_BY_MOVE, MAX_DECISIONS, MOVE_BY_CODE
from funjai.engine.rules import apply_move, compute_final_result
from funjai.engine.state import State, pack_hand
from funjai.search import Evaluator
from funjai.search.evaluator import EvaluatorFunctions
from funjai.search.workspace import (
    SearchWorkspace,
    build_search_runner,
    create_workspace,
    find_best_child,
    get_node_move,
)

PLAYOUT_SIMULATIONS = 80  # For each move of both players.
_NO_MOVE = -1


class Playout(NamedTuple):
    """A finished game. `result` and `lead` are those of seat 0, with the luck of the draws subtracted."""

    result: float
    lead: float
    moves: list[Move]


class _Kernels(NamedTuple):
    evaluate_lead: Callable[[object, State], float]
    play_game: Callable[[SearchWorkspace, Baseline, State, int, int, np.ndarray], tuple[Value, int]]


@cache
def _build_kernels(functions: EvaluatorFunctions) -> _Kernels:
    """Return the kernels, compiled for an evaluator's `functions`."""
    evaluate_position, run_search = functions.evaluate_position, build_search_runner(functions)
    compute_move_correction = build_correction_functions(functions).compute_move_correction

    def evaluate_lead(model: object, state: State) -> float:
        """Return the expected final lead of the player to move, from that player's information."""
        return evaluate_position(model, state, as_int(state.turn))[1]

    def play_game(
        workspace: SearchWorkspace,
        baseline: Baseline,
        state: State,
        first_move: int,
        seed: int,
        move_codes: np.ndarray,
    ) -> tuple[Value, int]:
        """Play `state` to its end, writing `move_codes`. Return seat 0's corrected value, and their count."""
        move_count, result_correction, lead_correction = 0, 0.0, 0.0
        while state.forest_size:
            move = first_move
            if move_count or move == _NO_MOVE:
                run_search(workspace, state, as_int(PLAYOUT_SIMULATIONS), (seed + move_count) << 24)
                move = as_int(get_node_move(workspace.nodes, find_best_child(workspace)))
            result_luck, lead_luck = compute_move_correction(baseline, state, move, 0)
            result_correction += result_luck
            lead_correction += lead_luck
            apply_move(state, move)
            move_codes[move_count] = move
            move_count += 1
        result, lead = compute_final_result(state, 0)
        return (result - result_correction, lead - lead_correction), move_count

    return _Kernels(functions.compile_kernel(evaluate_lead), functions.compile_kernel(play_game))


class Valuator:
    """Evaluates positions and plays them out with one evaluator. It is for one thread."""

    def __init__(self, evaluator: Evaluator[object]) -> None:
        self._kernels = _build_kernels(evaluator.functions)
        self._workspace = create_workspace(evaluator, PLAYOUT_SIMULATIONS)
        self._baseline = create_baseline(evaluator, 0)

    def evaluate_lead(self, view: View) -> float:
        """Return the evaluator's final lead for `view.me`, who is to move."""
        return self._kernels.evaluate_lead(self._workspace.context.model, view.canonical_state)

    def play_state(self, state: State, seed: int, first_move: Move | None = None) -> Playout:
        """Play `state` to its end in place. After `first_move`, each player searches its own view."""
        move_codes = np.empty(MAX_DECISIONS, np.uint16)
        first_code = _NO_MOVE if first_move is None else CODE_BY_MOVE[first_move]
        (result, lead), move_count = self._kernels.play_game(
            self._workspace, self._baseline, state, first_code, seed, move_codes
        )
        return Playout(result, lead, [MOVE_BY_CODE[code] for code in move_codes[:move_count].tolist()])

    def play_view(self, view: View, seed: int, first_move: Move | None = None) -> float:
        """Return the final lead of `view.me` in a playout. Equal unseen cards and `seed` give equal decks."""
        state = sample_determinization(view.canonical_state, seed)
        state["players"][0]["known_hand"] -= pack_hand(card for card in view.me.hand if card in NIGHT_CARDS)
        return self.play_state(state, seed, first_move).lead
