"""Rollouts after a move, along a PUCT tree and then by the evaluator's policy."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, cast

import numpy as np

from funjai.engine import Move
from funjai.engine.cards import FIRST_NIGHT_CARD, MIN_DISH_SIZE, MUSHROOM_KIND_COUNT, PAN
from funjai.engine.determinization import determinize
from funjai.engine.jit import as_int, inline
from funjai.engine.moves import (
    CODE_BY_MOVE,
    FIRST_PORTION_CODE,
    MAX_DECISIONS,
    POINTS_BY_CODE,
    SHAPE_COUNT,
    TAKE_DECAY_CODE,
)
from funjai.engine.rng import Rng, create_rng
from funjai.engine.rules import generate_legal_moves, get_slot_cost
from funjai.engine.state import State, count_mushrooms, get_card_at, get_free_capacity, get_kind_bits
from funjai.network.outputs import get_policy_indices
from funjai.search.evaluator import Evaluator, EvaluatorFunctions
from funjai.search.nodes import ROOT, Nodes, get_node
from funjai.search.puct import PuctContext, find_move_child, follow_move
from funjai.search.tree import Tree
from funjai.search.worker import Worker

ME, OPPONENT = range(2)
SHORT_HORIZON_TURNS = 5  # The move and two turns of each player. Later takes are not recorded.
WHOLE_GAME_TURNS = MAX_DECISIONS
COUNTED_COPIES = 3
_MIN_TREE_VISITS = 3

# A flag is 0 or 1, so that its mean is a frequency.
_ROLLOUT = np.dtype(
    [
        # By player, forest card and copy: a flag, if that many copies were taken within the short horizon.
        ("takes", np.int8, (2, FIRST_NIGHT_CARD, COUNTED_COPIES)),
        # By forest card: a flag, if ME paid sticks for it after the first move, within the short horizon.
        ("buys", np.int8, (FIRST_NIGHT_CARD,)),
        # By player and mushroom kind: the points cooked in the whole rollout, with seasoning.
        ("dish_points", np.int8, (2, MUSHROOM_KIND_COUNT)),
        # By player and mushroom kind: a flag, if the game ended with enough of them for a dish in the hand.
        ("is_uncooked", np.int8, (2, MUSHROOM_KIND_COUNT)),
        # By player: a flag, if the game ended with no pan on the table or in the hand.
        ("lacks_pan", np.int8, (2,)),
        # By player: a flag, if a decay pile was taken after the first move, within the short horizon.
        ("takes_pile", np.int8, (2,)),
        # By player: the size of the first such pile.
        ("pile_size", np.int8, (2,)),
        # By player: a flag, if a turn within the short horizon began with a full hand.
        ("has_full_hand", np.int8, (2,)),
        # A flag, if the game ended with a turn of ME.
        ("has_last_turn", np.int8),
    ]
)
_MEANS = np.dtype([(name, np.float64, _ROLLOUT[name].shape) for name in _ROLLOUT.names or ()])
# The opponent's first move: its code, or NO_REPLY, and the forest card that it took.
_REPLY = np.dtype([("move", np.int16), ("card", np.int16)])
NO_REPLY = -1


class Rollouts:
    """The rollouts of one move. `records` has the dtype _ROLLOUT, and `replies` the dtype _REPLY."""

    def __init__(self, records: np.ndarray, replies: np.ndarray, is_complete: bool) -> None:
        self.records, self.replies = records, replies
        self.is_complete = is_complete  # Whether each rollout reached the end of the game.

    def __len__(self) -> int:
        return len(self.records)

    @cached_property
    def means(self) -> np.void:
        """The mean of each field of `records`."""
        sums = self.records.view(np.int8).reshape(len(self), -1).sum(0, np.float64)
        return cast(np.void, (sums / len(self)).view(_MEANS)[0])


@inline
def _select_tree_move(
    tree: Tree, nodes: Nodes, context: PuctContext, node: int, move_count: int
) -> tuple[int, int]:
    """Return the index in `tree.moves` of the most often selected move at `node`, and its child or ROOT."""
    best_index, best_child, best_rate = 0, 0, 0.0
    if node != ROOT:
        for index in range(move_count):
            child = find_move_child(tree, nodes, context, node, as_int(tree.moves[index]))
            if child and get_node(nodes, child).visits >= _MIN_TREE_VISITS:
                rate = get_node(nodes, child).visits / get_node(nodes, child).availability
                if rate > best_rate:
                    best_index, best_child, best_rate = index, child, rate
    return best_index, best_child


@inline
def _record_take(rollout: Any, seat: int, card: int) -> None:
    """Set the flag of the next copy of `card` that `seat` takes in the record `rollout`."""
    for copy_index in range(COUNTED_COPIES):
        if not rollout.takes[seat, card, copy_index]:
            rollout.takes[seat, card, copy_index] = 1
            break


@inline
def _record_move(rollout: Any, state: State, move: int, turn_count: int) -> None:
    """Add `move`, about to be played in `state` after `turn_count` turns, to the record `rollout`."""
    seat = state.turn & 1
    if move >= FIRST_PORTION_CODE:
        rollout.dish_points[seat, (move - FIRST_PORTION_CODE) // SHAPE_COUNT] += POINTS_BY_CODE[move]
    if turn_count >= SHORT_HORIZON_TURNS:
        return
    if turn_count and get_free_capacity(state.players[seat]) == 0:
        rollout.has_full_hand[seat] = 1
    if move < TAKE_DECAY_CODE:
        _record_take(rollout, seat, get_card_at(state.forest, move))
        if turn_count and seat == ME and get_slot_cost(move):
            rollout.buys[get_card_at(state.forest, move)] = 1
    elif move == TAKE_DECAY_CODE:
        for index in range(state.decay_size):
            _record_take(rollout, seat, get_card_at(state.decay, index))
        if turn_count and not rollout.takes_pile[seat]:
            rollout.takes_pile[seat], rollout.pile_size[seat] = 1, state.decay_size


@inline
def _record_ending(rollout: Any, state: State, last_seat: int) -> None:
    """Add the final `state`, which a move of `last_seat` reached, to the record `rollout`."""
    rollout.has_last_turn = last_seat == ME
    for seat in range(2):
        player = state.players[seat]
        rollout.lacks_pan[seat] = not (player.empty_pans or get_kind_bits(player.hand, PAN))
        for kind in range(MUSHROOM_KIND_COUNT):
            rollout.is_uncooked[seat, kind] = (
                count_mushrooms(get_kind_bits(player.hand, kind)) >= MIN_DISH_SIZE
            )


@cache
def _build_rollout_kernel(
    functions: EvaluatorFunctions,
) -> Callable[[Tree, Nodes, PuctContext, int, int, Rng, np.ndarray, np.ndarray], None]:
    """Return the kernel `fill_rollouts` for an evaluator's `functions`."""
    evaluate_position, get_policy_logit = functions.evaluate_position, functions.get_policy_logit

    @inline
    def select_policy_move(tree: Tree, context: PuctContext, move_count: int) -> int:
        """Return the index in `tree.moves` of the highest logit, from the mover's information set."""
        evaluate_position(context.model, tree.state, as_int(tree.state.turn))
        best_index, best_logit = 0, -1e9
        for index in range(move_count):
            card_index, modifier_index = get_policy_indices(tree.state, as_int(tree.moves[index]))
            card_logit = get_policy_logit(context.model, card_index)
            logit = card_logit + get_policy_logit(context.model, modifier_index)
            if logit > best_logit:
                best_index, best_logit = index, logit
        return best_index

    def fill_rollouts(
        tree: Tree,
        nodes: Nodes,
        context: PuctContext,
        first_move: int,
        max_turns: int,
        rng: Rng,
        rollouts: np.ndarray,
        replies: np.ndarray,
    ) -> None:
        """Record one rollout that starts with the move code `first_move` in each of `rollouts`."""
        state = tree.state
        for rollout_index in range(rollouts.size):
            rollout, reply = rollouts[rollout_index], replies[rollout_index]
            reply.move = NO_REPLY
            determinize(tree.determinizer, state, rng)
            move, turn_count = first_move, as_int(0)
            node = as_int(find_move_child(tree, nodes, context, as_int(ROOT), first_move))
            while True:
                seat = state.turn
                _record_move(rollout, state, move, turn_count)
                if seat == OPPONENT and reply.move == NO_REPLY:
                    reply.move = move
                    reply.card = get_card_at(state.forest, move) if move < TAKE_DECAY_CODE else 0
                node = follow_move(tree, nodes, context, node, move)
                turn_count += state.turn != seat
                if not state.forest_size:
                    _record_ending(rollout, state, seat)
                if not state.forest_size or turn_count >= max_turns:
                    break
                move_count = generate_legal_moves(state, tree.moves)
                move_index, node = _select_tree_move(tree, nodes, context, node, move_count)
                if move_count > 1 and node == ROOT:
                    move_index = select_policy_move(tree, context, move_count)
                move = as_int(tree.moves[move_index])

    return functions.compile_kernel(fill_rollouts)


def run_rollouts(
    worker: Worker, evaluator: Evaluator[object], move: Move, rollout_count: int, max_turns: int
) -> Rollouts:
    """Roll out `move` for `max_turns` from the root of `worker`, a PUCT search with `evaluator`.

    The rollouts of all moves at one index have the same determinization.
    """
    records, replies = np.zeros(rollout_count, _ROLLOUT), np.zeros(rollout_count, _REPLY)
    fill_rollouts, context = _build_rollout_kernel(evaluator.functions), cast(PuctContext, worker.context)
    rng = create_rng(int(worker.tree["seed"]))
    fill_rollouts(worker.tree, worker.nodes, context, CODE_BY_MOVE[move], max_turns, rng, records, replies)
    return Rollouts(records, replies, is_complete=max_turns == WHOLE_GAME_TURNS)
