"""Textbook ISMCTS (Cowling, Powley and Whitehouse, 2012): UCB over all moves, and rollouts."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from funjai.engine.determinization import determinize
from funjai.engine.jit import as_int, bypass_dispatch, inline, kernel
from funjai.engine.jit.structs import Array, Float64, Struct
from funjai.engine.moves import MOVE_BY_CODE, POINTS_BY_CODE, TAKE_DECAY_CODE
from funjai.engine.rng import random_int_below
from funjai.engine.rules import apply_move, compute_final_result, generate_legal_moves, run_random_rollout
from funjai.engine.state import State
from funjai.search.algorithm import Edge, SearchAlgorithm, SearchKernels
from funjai.search.evaluator import Evaluator
from funjai.search.nodes import (
    Node,
    Nodes,
    add_child,
    find_child,
    get_node,
)
from funjai.search.tree import Tree, build_simulation_loop, init_tree

EXPLORATION, MAX_EXPLORATION = 0.7, 1000.0
# By count, the two factors of UCB's exploration term. At the default exploration they are the same on every
# processor, because no float64 value is near a float32 rounding boundary.
_COUNTS = np.arange(1 << 15).clip(1)
_FACTOR_BY_VISITS = (1 / np.sqrt(_COUNTS)).astype(np.float32)


class UctContext(Struct):
    """The exploration constant, and its factor of the exploration term. Threads share it, and only read it."""

    exploration: Float64
    factor_by_availability: Annotated[Array[float], np.float32, _COUNTS.size]


@lru_cache(maxsize=64)
def _create_context(exploration: float) -> UctContext:
    """Return the cached context for the constant `exploration`."""
    context = UctContext.create_record()
    context["exploration"] = exploration
    context["factor_by_availability"] = exploration * np.sqrt(np.log(_COUNTS))
    return context


@inline
def _compute_exploration_term(context: UctContext, node: Node) -> Any:
    """Return exploration * sqrt(log(availability) / visits) of `node`, as a float32."""
    if node.availability < _FACTOR_BY_VISITS.size:  # The visits are at most the availability.
        factor = context.factor_by_availability[np.uint32(node.availability)]
        return factor * _FACTOR_BY_VISITS[np.uint32(node.visits)]
    return np.float32(context.exploration * math.sqrt(math.log(node.availability) / node.visits))


@inline
def _select_move(
    tree: Tree, nodes: Nodes, context: Any, parent: int, state: State, moves: Array[int], move_count: int
) -> tuple[int, int]:
    """Return a move code from `moves[:move_count]` at `parent`, and its child node.

    The move is a random unvisited one, if any, and otherwise maximizes UCB with availability counts.
    """
    parent_node = get_node(nodes, parent)
    unvisited_count, best_child, best_move, best_bound = 0, 0, 0, np.float32(-1)
    for index in range(move_count):
        move = as_int(moves[index])
        child = find_child(nodes, parent_node, move)
        if not child:
            tree.children[np.uint64(unvisited_count)] = move
            unvisited_count += 1
            continue
        node = get_node(nodes, child)
        node.availability += 1
        bound = node.utility + _compute_exploration_term(context, node)
        best_child, best_move = (child, move) if bound > best_bound else (best_child, best_move)
        best_bound = max(bound, best_bound)
    if unvisited_count:
        best_move = as_int(tree.children[random_int_below(tree.rng, unvisited_count)])
        best_child = add_child(nodes, parent, best_move)
    return best_move, best_child


@inline
def _sample_state(tree: Tree, nodes: Nodes, _: object, node: int) -> None:
    """Write a uniform determinization to `tree.state`."""
    determinize(tree.determinizer, tree.state, tree.rng)


@inline
def _apply_move(tree: Tree, nodes: Nodes, _: object, node: int, move: int) -> int:
    """Play the move code `move` in `tree.state`, and return `node`: UCT has no outcome nodes."""
    apply_move(tree.state, move)
    return node


@inline
def _run_random_rollout(tree: Tree, nodes: Nodes, _: object, node: int) -> tuple[float, float]:
    """Play `tree.state` to its end at random, and return seat 0's outcome value and final lead."""
    tree.positions += run_random_rollout(tree.state, tree.rng)
    return compute_final_result(tree.state, 0)


@inline
def _run_greedy_rollout(tree: Tree, nodes: Nodes, _: object, node: int) -> tuple[float, float]:
    """As `_run_random_rollout`, but cook the best dish if there is one, and otherwise prefer taking cards."""
    state, moves = tree.state, tree.moves
    while state.forest_size:
        move_count = generate_legal_moves(state, moves)
        best_dish = best_points = take_count = 0
        for index in range(move_count):
            move = as_int(moves[index])
            take_count += move <= TAKE_DECAY_CODE  # These come first.
            if POINTS_BY_CODE[move] > best_points:
                best_dish, best_points = move, as_int(POINTS_BY_CODE[move])
        candidate_count = take_count if take_count else move_count
        apply_move(
            state, best_dish if best_points else as_int(moves[random_int_below(tree.rng, candidate_count)])
        )
        tree.positions += 1
    return compute_final_result(state, 0)


@kernel
def _init_root(tree: Tree, nodes: Nodes, _: object, state: State, seed: int) -> None:
    """Reset the tree to a root at `state`, and seed its RNG with `seed`."""
    init_tree(tree, nodes, state, seed)


_call_init_root = bypass_dispatch(_init_root)
_KERNELS_BY_ROLLOUT = {
    name: SearchKernels(
        _call_init_root,
        bypass_dispatch(
            kernel(
                build_simulation_loop(f"uct_{name}", _select_move, _sample_state, _apply_move, run_rollout)
            )
        ),
    )
    for name, run_rollout in (("random", _run_random_rollout), ("greedy", _run_greedy_rollout))
}


@dataclass(frozen=True)
class Uct(SearchAlgorithm[UctContext]):
    """The textbook baseline. A node's key is its move code."""

    exploration: float = EXPLORATION  # For results from 0 to 1.
    rollout: str = "random"  # The rollout policy: "random" or "greedy".

    uses_evaluator = False
    expansion_bytes = 0

    def __post_init__(self) -> None:
        if not 0 <= self.exploration <= MAX_EXPLORATION:
            raise ValueError(f"exploration must be from 0 to {MAX_EXPLORATION:g}, not {self.exploration}")
        if self.rollout not in _KERNELS_BY_ROLLOUT:
            raise ValueError(f"rollout must be {' or '.join(_KERNELS_BY_ROLLOUT)}, not '{self.rollout}'")

    def create_context(self, evaluator: Evaluator[object], max_expansion_count: int) -> UctContext:
        """Return the shared table of the exploration term."""
        return _create_context(self.exploration)

    def get_kernels(self, evaluator: Evaluator[object]) -> SearchKernels:
        """Return the kernels of the rollout policy, which do not use `evaluator`."""
        return _KERNELS_BY_ROLLOUT[self.rollout]

    def decode_key(self, key: int) -> Edge:
        """Return the move whose code is `key`."""
        return Edge(MOVE_BY_CODE[key])
