"""The search tree and the ISMCTS loop. The algorithm supplies selection and leaf evaluation.

A node stands for the moves made since the root, in any determinization.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numpy as np

from funjai.engine.determinization import Determinizer, init_determinizer
from funjai.engine.jit import as_int, disable_unroll, inline
from funjai.engine.jit.structs import Array, Int64, Struct, UInt64
from funjai.engine.moves import MAX_DECISIONS, MAX_LEGAL_MOVES
from funjai.engine.rng import Rng
from funjai.engine.rules import generate_legal_moves
from funjai.engine.state import State
from funjai.search.nodes import (
    FIRST_ROOT_CHILD,
    OVERFLOW_NODE,
    ROOT,
    Nodes,
    create_nodes,
    get_node,
    prefetch_children,
    reset_nodes,
)

NODES_PER_EXPANSION = 2  # An upper bound on the mean in a large tree, with the unused nodes of blocks.
_MAX_NODES_PER_SIMULATION = 6  # The same for a small tree: a move and its outcome, each in a new block.


class Tree(Struct):
    """The state of one thread's search, apart from its nodes."""

    determinizer: Determinizer
    state: State  # The determinization of the current simulation.
    unshuffled_count: Int64  # The cards at the bottom of its deck that the algorithm has yet to shuffle.
    rng: Rng
    seed: UInt64
    observer: Int64  # The searching player's seat.
    expansion_count: Int64
    max_expansion_count: Int64  # Set by the tree's owner. Further leaves are evaluated, but not expanded.
    simulations: Int64
    positions: Int64  # The count of moves played, in the tree and in rollouts.
    depth_sum: Int64
    max_depth: Int64
    root_move_count: Int64
    root_moves: Annotated[Array[int], np.uint16, MAX_LEGAL_MOVES]
    moves: Annotated[Array[int], np.uint16, MAX_LEGAL_MOVES]
    children: Annotated[Array[int], np.uint32, MAX_LEGAL_MOVES]  # For each of `moves`, or ROOT.
    path: Annotated[Array[int], np.uint32, MAX_DECISIONS]
    # For each child of the root: the sums over its visits. A float32 mean would stall in a long search.
    root_utility_sums: Annotated[Array[float], np.float64, MAX_LEGAL_MOVES]
    root_lead_sums: Annotated[Array[float], np.float64, MAX_LEGAL_MOVES]


Context = TypeVar("Context")


def create_tree(simulation_count: int, max_expansion_count: int = 2**31) -> tuple[Tree, Nodes]:
    """Return the memory for `simulation_count` simulations, or for `max_expansion_count` if that is less."""
    tree = Tree.create_record()
    tree["max_expansion_count"] = min(simulation_count + MAX_LEGAL_MOVES, max_expansion_count)
    node_count = min(_MAX_NODES_PER_SIMULATION * simulation_count, NODES_PER_EXPANSION * max_expansion_count)
    return tree, create_nodes(FIRST_ROOT_CHILD + _MAX_NODES_PER_SIMULATION * MAX_LEGAL_MOVES + node_count)


@inline
def init_tree(tree: Tree, nodes: Nodes, state: State, seed: int) -> None:
    """Reset `tree` to a single root at the mover's information set in `state`, and seed its RNG."""
    init_determinizer(tree.determinizer, state)
    tree.seed = tree.rng.state = seed
    tree.observer = state.turn
    tree.simulations = tree.positions = tree.depth_sum = tree.max_depth = 0
    tree.root_move_count = generate_legal_moves(state, tree.root_moves)
    for index in range(tree.root_move_count):
        tree.root_utility_sums[index] = tree.root_lead_sums[index] = 0
    reset_nodes(nodes, tree.root_move_count)
    nodes.records[ROOT].expansion_index = tree.expansion_count = 1


@inline
def get_root_sums(tree: Tree, root_child: int) -> tuple[float, float]:
    """Return the sums of the utility and of the final lead over the visits to the node `root_child`."""
    index = np.uint32(root_child - FIRST_ROOT_CHILD)
    return tree.root_utility_sums[index], tree.root_lead_sums[index]


@inline
def _back_up(tree: Tree, nodes: Nodes, depth: int, utility: float, lead: float) -> None:
    """Add seat 0's `utility` and `lead` to the `depth` nodes of `tree.path`, for each node's mover."""
    root_child = get_node(nodes, tree.path[0])
    index = np.uint32(tree.path[0] - FIRST_ROOT_CHILD)
    tree.root_utility_sums[index] += 1 - utility if root_child.seat else utility
    tree.root_lead_sums[index] += -lead if root_child.seat else lead
    root_child.visits += 1
    root_child.utility = tree.root_utility_sums[index] / root_child.visits
    utility_by_seat: tuple[Any, Any] = np.float32(utility), np.float32(1 - utility)
    for ply in range(1, depth):
        disable_unroll()
        node = get_node(nodes, tree.path[ply])
        node.visits += 1
        mover_utility = utility_by_seat[1] if node.seat else utility_by_seat[0]
        node.utility += (mover_utility - node.utility) / np.float32(node.visits)


def build_simulation_loop(
    name: str,
    select_move: Callable[[Tree, Nodes, Context, int, State, Array[int], int], tuple[int, int]],
    sample_state: Callable[[Tree, Nodes, Context, int], None],
    apply_move: Callable[[Tree, Nodes, Context, int, int], int],
    evaluate_leaf: Callable[[Tree, Nodes, Context, int], tuple[float, float]],
) -> Callable[[Tree, Nodes, Context, int], None]:
    """Return `run_simulations`, from four `inline` functions that take (tree, nodes, context, node) first.

    - `select_move(..., state, moves, move_count)` returns one of the legal `moves`, and its child.
    - `sample_state` writes a determinization to `tree.state`. Its node is that of the selected root move.
    - `apply_move(..., move)` plays the move, and returns the node itself or a child for the outcome.
    - `evaluate_leaf` returns the utility and the final lead of `tree.state` for seat 0.

    `name` must be unique to the algorithm.
    """

    def run_simulations(tree: Tree, nodes: Nodes, context: Context, simulation_count: int) -> None:
        """Add `simulation_count` simulations to the tree in `tree` and `nodes`."""
        state = tree.state
        for _ in range(simulation_count):
            # Step 1. Start at the root, whose legal moves are the same in every determinization.
            node, depth = as_int(ROOT), 0
            get_node(nodes, node).availability = 0  # Unvisited moves may count here, which must not overflow.
            node_state, moves, move_count = (
                tree.determinizer.public_state,
                tree.root_moves,
                tree.root_move_count,
            )
            while True:
                # Step 2. Select a move, and add its node if it is new.
                move, node = select_move(tree, nodes, context, node, node_state, moves, move_count)

                # Step 3. Determinize after the root move, so that the sample can depend on its visits.
                if not depth:
                    sample_state(tree, nodes, context, node)

                # Step 4. Play the move. Descend until the game ends or the node is not expanded.
                tree.path[depth] = node
                depth += 1
                get_node(nodes, node).seat = state.turn
                prefetch_children(nodes, get_node(nodes, node))
                node = apply_move(tree, nodes, context, node, move)
                if not (state.forest_size and get_node(nodes, node).expansion_index):
                    break
                node_state, moves, move_count = state, tree.moves, generate_legal_moves(state, tree.moves)

            # Step 5. Expand and evaluate the leaf.
            if (
                state.forest_size
                and node != OVERFLOW_NODE
                and tree.expansion_count < tree.max_expansion_count
            ):
                tree.expansion_count += 1
                get_node(nodes, node).expansion_index = tree.expansion_count
            utility, lead = evaluate_leaf(tree, nodes, context, node)

            # Step 6. Back up the result for each node's mover. Discards give one seat consecutive moves.
            _back_up(tree, nodes, depth, utility, lead)

            # Step 7. Update the statistics.
            tree.simulations += 1
            tree.positions += depth
            tree.depth_sum += depth
            tree.max_depth = max(tree.max_depth, depth)

    run_simulations.__qualname__ = f"run_{name}_simulations"  # Numba's symbols and the cache use this name.
    return run_simulations
