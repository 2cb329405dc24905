"""Calls an evaluator, by default the shipped network, from Python and without a search."""

import threading
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from funjai.engine import ACTIONS, OBSERVATION_PARTS, OBSERVATION_SIZE, Batch, Game, GameOver, View
from funjai.engine.actions import ACTION_BY_CODE
from funjai.engine.arguments import build_type_error, check_type
from funjai.engine.cards import BASKET, CARDS, FIRST_NIGHT_CARD, NIGHT_KIND_COUNT
from funjai.engine.jit import as_int, inline
from funjai.engine.jit.structs import Array, Struct
from funjai.engine.moves import MAX_LEGAL_MOVES
from funjai.engine.observation import write_observation
from funjai.engine.rules import generate_legal_moves
from funjai.engine.state import State
from funjai.network.exponential import compute_exp
from funjai.network.outputs import get_policy_indices
from funjai.search.evaluator import BOTH_HANDS_OBSERVER, Evaluator, EvaluatorFunctions
from funjai.search.network_evaluator import SHIPPED_EVALUATOR

_UNSEEN_OFFSET, _UNKNOWN_OFFSET = OBSERVATION_PARTS["unseen"].start, OBSERVATION_PARTS["unknown"].start
_MIN_LOGIT = -30.0  # Relative to the largest. Every legal move keeps a positive probability.
_thread_cache = threading.local()  # Each thread's last evaluator, with its model and scratch memory.


class Evaluation(NamedTuple):
    """An evaluator's outputs for the player to move. For a batch, each is an array with a first axis more."""

    win_probability: Any  # A float from 0 to 1, not calibrated. A draw counts as 0.5.
    lead: Any  # A float: the expected final lead, in points.
    policy: np.ndarray  # float32 (len(ACTIONS),): each action's probability, which is 0 if it is illegal.
    belief: np.ndarray  # float32 (len(Card),): the expected copies of each among the opponent's hidden cards.


class _Scratch(Struct):
    """Working memory for one position, since compiled code cannot allocate."""

    moves: Annotated[Array[int], np.uint16, MAX_LEGAL_MOVES]
    logits: Annotated[Array[float], np.float64, MAX_LEGAL_MOVES]
    counts: Annotated[Array[int], np.uint8, MAX_LEGAL_MOVES]
    observation: Annotated[Array[int], np.uint8, OBSERVATION_SIZE]


@inline
def _apply_softmax(scratch: _Scratch, size: int) -> None:
    """Replace `scratch.logits[:size]` with probabilities that are proportional to count * exp(logit)."""
    logits, max_logit, total = scratch.logits, -np.inf, 0.0
    for index in range(size):
        max_logit = max(max_logit, logits[index])
    for index in range(size):
        logits[index] = scratch.counts[index] * compute_exp(max(_MIN_LOGIT, logits[index] - max_logit))
        total += logits[index]
    for index in range(size):
        logits[index] = logits[index] / total if total else 0.0


@cache
def _build_kernel(functions: EvaluatorFunctions) -> Callable[[object, _Scratch, Any, bool, Evaluation], None]:
    """Return the kernel `evaluate_states` for an evaluator's `functions`."""
    evaluate_position = functions.evaluate_position
    get_policy_logit, get_belief_logit = functions.get_policy_logit, functions.get_belief_logit

    def evaluate_states(
        model: object, scratch: _Scratch, states: Any, both_hands: bool, out: Evaluation
    ) -> None:
        """Fill the zeroed arrays of `out` for the unfinished `states`."""
        for row in range(states.size):
            state = states[row]
            seat = as_int(state.turn)
            out.win_probability[row], out.lead[row] = evaluate_position(model, state, seat)

            # Step 1. The belief: each hidden day card, and each night card, is a weighted draw from the unseen.
            for index in range(OBSERVATION_SIZE):
                scratch.observation[index] = 0
            write_observation(state, seat, scratch.observation)
            for group in range(2):
                first_card, card_count = (FIRST_NIGHT_CARD, NIGHT_KIND_COUNT) if group else (0, BASKET)
                for index in range(card_count):
                    scratch.logits[index] = get_belief_logit(model, first_card + index)
                    scratch.counts[index] = scratch.observation[_UNSEEN_OFFSET + first_card + index]
                _apply_softmax(scratch, card_count)
                hidden_count = scratch.observation[_UNKNOWN_OFFSET + group]
                for index in range(card_count):
                    out.belief[row, first_card + index] = hidden_count * scratch.logits[index]

            # Step 2. The value and the policy, which may also depend on the opponent's hand.
            if both_hands:
                out.win_probability[row], out.lead[row] = evaluate_position(model, state, BOTH_HANDS_OBSERVER)
            move_count = generate_legal_moves(state, scratch.moves)
            for index in range(move_count):
                card_index, modifier_index = get_policy_indices(state, as_int(scratch.moves[index]))
                logit = get_policy_logit(model, card_index) + get_policy_logit(model, modifier_index)
                scratch.logits[index], scratch.counts[index] = logit, 1
            _apply_softmax(scratch, move_count)
            for index in range(move_count):
                out.policy[row, ACTION_BY_CODE[scratch.moves[index]]] = scratch.logits[index]

    return functions.compile_kernel(evaluate_states)


def _get_state(name: str, position: View | Game, both_hands: bool) -> State:
    """Return the state of the argument `name`. Raise a FungiError unless it has a player to move."""
    if not isinstance(position, Game if both_hands else View | Game):
        raise build_type_error(name, "Game" if both_hands else "View | Game", position)
    if position.over:
        raise GameOver
    if isinstance(position, Game):
        return position.state
    assert position.legal_moves  # The property raises if the opponent owes discards.
    return position.canonical_state


def _evaluate_states(states: np.ndarray, both_hands: bool, evaluator: Evaluator[object]) -> Evaluation:
    """Return the arrays of `evaluator`'s outputs for `states`."""
    if getattr(_thread_cache, "evaluator", None) is not evaluator:
        check_type("evaluator", evaluator, Evaluator)
        _thread_cache.arguments = evaluator.create_model(), _Scratch.create_record()
        _thread_cache.kernel, _thread_cache.evaluator = _build_kernel(evaluator.functions), evaluator
    size = len(states)
    policy, belief = np.zeros((size, len(ACTIONS)), np.float32), np.zeros((size, len(CARDS)), np.float32)
    evaluation = Evaluation(np.zeros(size), np.zeros(size), policy, belief)
    _thread_cache.kernel(*_thread_cache.arguments, states, bool(both_hands), evaluation)
    return evaluation


def _stack_states(states: Iterable[State]) -> np.ndarray:
    """Return an array of copies of `states`. Joining bytes is faster than assigning records."""
    return np.frombuffer(bytearray().join([state.tobytes() for state in states]), State.dtype)


def evaluate(
    position: View | Game, *, both_hands: bool = False, evaluator: Evaluator[object] = SHIPPED_EVALUATOR
) -> Evaluation:
    """Evaluate a view for its observer, or a game for the player to move, from what that player knows.

    With `both_hands`, a game's value and policy also use the other hand, as at the leaves of Funjai's search.
    """
    states = _stack_states([_get_state("position", position, both_hands)])
    win_probabilities, leads, policies, beliefs = _evaluate_states(states, both_hands, evaluator)
    return Evaluation(win_probabilities.item(), leads.item(), policies[0], beliefs[0])


def evaluate_batch(
    positions: Iterable[View | Game] | Batch,
    *,
    both_hands: bool = False,
    evaluator: Evaluator[object] = SHIPPED_EVALUATOR,
) -> Evaluation:
    """Evaluate each of `positions`, or each game of a `Batch`, as `evaluate` does, in one compiled call."""
    if isinstance(positions, Batch):
        return _evaluate_states(positions.states, both_hands, evaluator)
    if not np.iterable(positions):
        raise build_type_error("positions", "list[View | Game] | Batch", positions)
    states = (_get_state(f"positions[{index}]", item, both_hands) for index, item in enumerate(positions))
    return _evaluate_states(_stack_states(states), both_hands, evaluator)
