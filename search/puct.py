"""ISMCTS with an evaluator: its policy gives PUCT's priors, and its value replaces the rollout."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np

from funjai.engine.determinization import determinize
from funjai.engine.jit import as_int, bypass_dispatch, disable_unroll, inline, prefetch, select_branchless
from funjai.engine.jit.structs import Array, allocate_aligned
from funjai.engine.moves import MAX_LEGAL_MOVES
from funjai.engine.rng import random_uint32, shuffle_next_pair
from funjai.engine.rules import apply_move, compute_final_result
from funjai.engine.state import State, get_opponent, get_player
from funjai.network.outputs import get_policy_indices
from funjai.search import node_keys
from funjai.search.algorithm import Edge, SearchAlgorithm, SearchKernels
from funjai.search.belief import build_belief_writer
from funjai.search.control_variate import (
    HandControlVariate,
    get_cache_entry,
    record_sample,
    reset_control_variate,
)
from funjai.search.evaluator import BOTH_HANDS_OBSERVER, POLICY_SIZE, Evaluator, EvaluatorFunctions
from funjai.search.node_keys import NO_OUTCOME, get_hand_key, get_move_key, get_outcome_key
from funjai.search.nodes import (
    ROOT,
    Nodes,
    add_child,
    find_child,
    get_node,
)
from funjai.search.params import ParamsRecord, SearchParams, create_params_record
from funjai.search.root import (
    RootSchedule,
    compute_batch_size,
    compute_uniform_weight,
    is_split_by_hand,
    reset_root_schedule,
)
from funjai.search.tree import Tree, build_simulation_loop, init_tree
from funjai.search.utility import compute_utility

_NO_UTILITY: Any = np.float32(-1e30)
# A node stores each logit as a byte: logit * _LOGIT_SCALE + _LOGIT_OFFSET.
_LOGIT_SCALE, _LOGIT_OFFSET, _MAX_BYTE = 8, 128, 255
_LOGIT_BY_SUM = (np.arange(4 * _LOGIT_OFFSET) - 2 * _LOGIT_OFFSET) / _LOGIT_SCALE
# The unnormalized prior, by the sum of two stored logits. It is the same on every processor: no float64
# value is near enough to a float32 rounding boundary for the implementation of `exp` to matter.
_PRIOR_BY_SUM = np.exp(_LOGIT_BY_SUM).astype(np.float32)


class PuctContext(NamedTuple):
    """One thread's state besides the tree."""

    model: object  # From `Evaluator.create_model`.
    logits: np.ndarray  # uint8, with a row of POLICY_SIZE for each `Node.expansion_index`.
    params: ParamsRecord
    control_variate: HandControlVariate
    root: RootSchedule


@inline
def _select_move(
    tree: Tree,
    nodes: Nodes,
    context: PuctContext,
    parent: int,
    state: State,
    moves: Array[int],
    move_count: int,
) -> tuple[int, int]:
    """Return the move code that PUCT selects from `moves[:move_count]` at `parent`, and its child node.

    The exploration term uses a move's availability count instead of its parent's visits.
    """
    parent_node, params, root = get_node(nodes, parent), context.params, context.root
    logits = context.logits[parent_node.expansion_index]
    batch_size, uniform_weight = 1, np.float32(0)
    if parent == ROOT:
        if root.repeat_count:
            root.repeat_count -= 1
            return root.move, root.child
        batch_size = compute_batch_size(tree)
        uniform_weight = compute_uniform_weight(tree, root, params)

    # Step 1. Find each move's prior and child, and the unvisited move with the highest prior.
    prior_sum, best_unvisited = np.float32(0), 0
    for index in range(move_count):
        disable_unroll()
        move = as_int(moves[index])
        card_index, modifier_index = get_policy_indices(state, move)
        logit = as_int(logits[np.uint8(card_index)]) + as_int(logits[np.uint8(modifier_index)])
        tree.children[index] = child = find_child(nodes, parent_node, get_move_key(params, state, move))
        prefetch(nodes.records, child)
        params.priors[index] = _PRIOR_BY_SUM[logit]
        prior_sum += _PRIOR_BY_SUM[logit]
        rank = (logit + 1) * MAX_LEGAL_MOVES + index
        best_unvisited = max(best_unvisited, select_branchless(child == ROOT, rank, 0))

    # Step 2. Score the visited moves. An unvisited one reads the root's record, which never scores best.
    prior_scale = params.exploration / prior_sum
    best_index, best_score = 0, _NO_UTILITY
    utility_sum, visits = np.float32(0), 0
    for index in range(move_count):
        disable_unroll()
        node = get_node(nodes, tree.children[index])
        node.availability += batch_size
        node_visits = np.float32(node.visits)
        utility_sum += node.utility * node_visits
        visits += node.visits
        weight = (prior_scale * params.priors[index] + uniform_weight) / (np.float32(1) + node_visits)
        score = node.utility + weight * math.sqrt(np.float32(node.availability))
        best_index = index if score > best_score else best_index
        best_score = max(score, best_score)

    # Step 3. Compare the best of them with the unvisited move. The root visits every move first.
    unvisited_index = np.uint8(best_unvisited % MAX_LEGAL_MOVES)
    unvisited_prior = params.priors[unvisited_index]
    first_play_utility = utility_sum / np.float32(max(1, visits)) - params.fpu_reduction
    unvisited_score = first_play_utility + prior_scale * unvisited_prior * math.sqrt(np.float32(visits + 1))
    if (best_unvisited > 0) & ((unvisited_score > best_score) | (parent == ROOT)):
        move = as_int(moves[unvisited_index])
        child = add_child(nodes, parent, get_move_key(params, state, move))
        get_node(nodes, child).availability = visits + 1
        return move, child
    move, child = as_int(moves[best_index]), as_int(tree.children[best_index])
    if parent == ROOT:
        root.move, root.child, root.repeat_count = move, child, batch_size - 1
    return move, child


@inline
def _visit_child(nodes: Nodes, parent: int, key: int) -> int:
    """Count a visit to the child of `parent` with `key`, which is added if it is new. Return its index."""
    child = find_child(nodes, get_node(nodes, parent), key)
    if not child:
        child = add_child(nodes, parent, key)
    get_node(nodes, child).visits += 1
    return child


@inline
def _apply_and_observe(tree: Tree, context: PuctContext, move: int) -> int:
    """Play `move` in `tree.state`, and return the key of its outcome, or NO_OUTCOME."""
    previous_hand = get_player(tree.state, tree.observer).hand
    apply_move(tree.state, move)
    return get_outcome_key(context.params, tree.state, previous_hand, tree.observer)


@inline
def _apply_move(tree: Tree, nodes: Nodes, context: PuctContext, node: int, move: int) -> int:
    """Play `move`, and return `node` or its descendant for the sampled hand and the move's outcome."""
    if is_split_by_hand(tree, context.root, node):
        node = _visit_child(nodes, node, get_hand_key(tree.state, tree.observer))
    prefetch(context.logits, get_node(nodes, node).expansion_index)
    # A move turns up at most two cards, and a simulation reaches few, so the deck is shuffled on the way.
    tree.unshuffled_count = shuffle_next_pair(tree.rng, tree.state.deck[:], tree.unshuffled_count)
    key = _apply_and_observe(tree, context, move)
    return node if key == NO_OUTCOME else _visit_child(nodes, node, key)


@inline
def find_move_child(tree: Tree, nodes: Nodes, context: PuctContext, parent: int, move: int) -> int:
    """Return the child of `parent` for `move` in `tree.state`, or ROOT."""
    return find_child(nodes, get_node(nodes, parent), get_move_key(context.params, tree.state, move))


@inline
def follow_move(tree: Tree, nodes: Nodes, context: PuctContext, node: int, move: int) -> int:
    """Play `move`, whose node is `node`, without changing the tree. Return the next node or ROOT."""
    if is_split_by_hand(tree, context.root, node):
        node = find_child(nodes, get_node(nodes, node), get_hand_key(tree.state, tree.observer)) or node
    key = _apply_and_observe(tree, context, move)
    if node == ROOT or key == NO_OUTCOME:
        return node
    return find_child(nodes, get_node(nodes, node), key)


@inline
def _quantize_logit(scaled_logit: Any) -> Any:
    """Round a float32 logit, already multiplied by _LOGIT_SCALE, to its byte."""
    rounded = scaled_logit + np.float32(_LOGIT_OFFSET + 0.5)
    return np.int32(min(np.float32(_MAX_BYTE), max(np.float32(0), rounded)))


class PuctKernels(NamedTuple):
    """The functions of `SearchKernels`, in the form that other compiled code can call."""

    init_root: Callable[[Tree, Nodes, PuctContext, State, int], None]
    run_simulations: Callable[[Tree, Nodes, PuctContext, int], None]


@cache
def build_puct_kernels(functions: EvaluatorFunctions) -> PuctKernels:
    """Return PUCT's kernels with an evaluator's `functions` inlined. They compile on their first call."""
    evaluate_position, get_policy_logit = functions.evaluate_position, functions.get_policy_logit
    write_belief_weights = build_belief_writer(functions)

    @inline
    def sample_state(tree: Tree, nodes: Nodes, context: PuctContext, node: int) -> None:
        """Write a determinization for the root child `node` to `tree.state`, with its control variate."""
        if context.params.shared_determinizations:  # Common random numbers for the root moves.
            tree.rng.state = tree.seed + np.uint64(get_node(nodes, node).visits)
            tree.rng.state = tree.seed + np.uint64(random_uint32(tree.rng) << 16)
        determinize(tree.determinizer, tree.state, tree.rng, shuffles_deck=False)
        tree.unshuffled_count = tree.state.deck_size
        if context.params.hand_control_variate:
            hand = get_opponent(tree.state, tree.observer).hand
            entry = get_cache_entry(context.control_variate, hand)
            if entry.hand != hand:
                probability, lead = evaluate_position(context.model, tree.state, as_int(BOTH_HANDS_OBSERVER))
                entry.hand, entry.utility, entry.lead = hand, compute_utility(probability, lead), lead
            record_sample(context.control_variate, entry)

    @inline
    def evaluate_leaf(tree: Tree, nodes: Nodes, context: PuctContext, node: int) -> tuple[float, float]:
        """Return seat 0's utility and final lead in `tree.state`, and store the policy of `node`."""
        state = tree.state
        if state.forest_size:
            # A leaf is evaluated with the opponent's sampled hand, so that the opponent's moves that suit
            # that hand score higher.
            observer = tree.observer if node == ROOT else BOTH_HANDS_OBSERVER
            win_probability, lead = evaluate_position(context.model, state, observer)
            scale, logits = (
                np.float32(_LOGIT_SCALE) * context.params.policy_logit_scale,
                context.logits[get_node(nodes, node).expansion_index],
            )
            for index in range(POLICY_SIZE):
                logits[index] = _quantize_logit(get_policy_logit(context.model, index) * scale)
        else:
            win_probability, lead = compute_final_result(state, state.turn)
        sign = 1 if state.turn == tree.observer else -1
        utility = compute_utility(win_probability, lead) - sign * context.control_variate.utility
        lead -= sign * context.control_variate.lead
        return (1 - utility, -lead) if state.turn else (utility, lead)

    def init_root(tree: Tree, nodes: Nodes, context: PuctContext, state: State, seed: int) -> None:
        """Reset the tree to a root at `state`, and store the root's policy and belief."""
        init_tree(tree, nodes, state, seed)
        nodes.records[ROOT].utility = _NO_UTILITY
        reset_root_schedule(context.root, context.params, state)
        reset_control_variate(context.control_variate)
        determinize(tree.determinizer, tree.state, tree.rng, shuffles_deck=False)
        evaluate_leaf(tree, nodes, context, as_int(ROOT))
        write_belief_weights(
            context.model, context.params.belief_logit_scale, tree.determinizer.belief_weights
        )

    run_simulations = build_simulation_loop("puct", _select_move, sample_state, _apply_move, evaluate_leaf)
    return PuctKernels(functions.compile_kernel(init_root), functions.compile_kernel(run_simulations))


@cache
def _build_search_kernels(functions: EvaluatorFunctions) -> SearchKernels:
    """Return PUCT's kernels for an evaluator's `functions`, in the form that Python calls."""
    init_root, run_simulations = cast("tuple[Any, Any]", build_puct_kernels(functions))
    return SearchKernels(bypass_dispatch(init_root), bypass_dispatch(run_simulations))


@dataclass(frozen=True)
class Puct(SearchAlgorithm[PuctContext]):
    """The search of all the levels."""

    params: SearchParams = SearchParams()  # noqa: RUF009

    uses_evaluator = True
    expansion_bytes = POLICY_SIZE

    def create_context(self, evaluator: Evaluator[object], max_expansion_count: int) -> PuctContext:
        """Return one thread's model, parameters and logits for `max_expansion_count` nodes."""
        logits = allocate_aligned((max_expansion_count + 1, POLICY_SIZE), np.uint8)
        return PuctContext(
            evaluator.create_model(),
            logits,
            create_params_record(self.params),
            HandControlVariate.create_record(),
            RootSchedule.create_record(),
        )

    def get_kernels(self, evaluator: Evaluator[object]) -> SearchKernels:
        """Return the cached kernels that have the functions of `evaluator` inlined."""
        return _build_search_kernels(evaluator.functions)

    def decode_key(self, key: int) -> Edge:
        """Return the move or the outcome that `key` encodes."""
        return node_keys.decode_key(key)
