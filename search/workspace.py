"""Many small PUCT searches from compiled code, as self-play and variance reduction run them."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from funjai.engine.jit import as_int, inline
from funjai.engine.state import State
from funjai.search.evaluator import Evaluator, EvaluatorFunctions
from funjai.search.node_keys import get_move_code
from funjai.search.nodes import (
    FIRST_ROOT_CHILD,
    ROOT,
    Nodes,
    get_key,
    get_node,
)
from funjai.search.puct import Puct, PuctContext, build_puct_kernels
from funjai.search.tree import Tree, create_tree, get_root_sums
from funjai.search.utility import compute_lcb, compute_win_probability


class SearchWorkspace(NamedTuple):
    """The memory for one search at a time."""

    tree: Tree
    nodes: Nodes
    context: PuctContext


def create_workspace(evaluator: Evaluator[object], simulation_count: int) -> SearchWorkspace:
    """Allocate the memory for searches of up to `simulation_count` simulations with `evaluator`."""
    tree, nodes = create_tree(simulation_count)
    return SearchWorkspace(tree, nodes, Puct().create_context(evaluator, int(tree["max_expansion_count"])))


@cache
def build_search_runner(functions: EvaluatorFunctions) -> Callable[[SearchWorkspace, State, int, int], None]:
    """Return the inline function `run_search` for an evaluator's `functions`."""
    init_root, run_simulations = build_puct_kernels(functions)

    @inline
    def run_search(workspace: SearchWorkspace, state: State, simulation_count: int, seed: int) -> None:
        """Search the mover's information set at `state`, with one extra simulation for each legal move."""
        tree, nodes, context = workspace
        init_root(tree, nodes, context, state, seed)
        run_simulations(tree, nodes, context, simulation_count + tree.root_move_count)

    return run_search


@inline
def get_node_move(nodes: Nodes, root_child: int) -> int:
    """Return the move code of the node `root_child`."""
    return get_move_code(get_key(nodes, root_child))


@inline
def compute_move_means(workspace: SearchWorkspace, root_child: int) -> tuple[float, float]:
    """Return the searching player's mean win probability and final lead after the move of `root_child`."""
    utility_sum, lead_sum = get_root_sums(workspace.tree, root_child)
    visits = get_node(workspace.nodes, root_child).visits
    return compute_win_probability(utility_sum / visits, lead_sum / visits), lead_sum / visits


@inline
def find_best_child(workspace: SearchWorkspace) -> int:
    """Return the index of the root's child with the highest lower confidence bound."""
    tree, nodes, _ = workspace
    best_child, best_lcb = as_int(FIRST_ROOT_CHILD), -math.inf
    for child in range(FIRST_ROOT_CHILD, FIRST_ROOT_CHILD + nodes.records[ROOT].child_count):
        lcb = compute_lcb(get_root_sums(tree, child)[0], get_node(nodes, child).visits)
        if lcb > best_lcb:
            best_child, best_lcb = child, lcb
    return best_child
