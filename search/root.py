"""How PUCT treats the root as a search grows: its batches, its uniform exploration and the late game.

In the *late game*, the best reply depends on the exact hand, and values swing with each move. So every root
move gets one subtree for each sampled hand of the opponent, and the root's visits are spread more evenly.
"""

from typing import Any

import numpy as np

from funjai.engine.jit import inline
from funjai.engine.jit.structs import Int64, Struct
from funjai.engine.state import State
from funjai.search.nodes import FIRST_ROOT_CHILD
from funjai.search.params import ParamsRecord
from funjai.search.tree import Tree

_FULL_EXPLORATION_SIMULATIONS = 1500  # A smaller search must rely more on its priors.
_SIMULATIONS_PER_REPEAT, _MAX_BATCH_SIZE = 256, 16
LATE_GAME_MIN_SIMULATIONS = 256  # A smaller search would have no depth left in any subtree.
_LATE_GAME_EXPLORATION_FACTOR = 6
_NEVER = 2**62


class RootSchedule(Struct):
    """The current batch, which is consecutive simulations of one root move, and the late game's start."""

    move: Int64
    child: Int64
    repeat_count: Int64  # The simulations that are left in the batch.
    late_game_start: Int64  # The simulation count from which the search is one of the late game.


@inline
def reset_root_schedule(root: RootSchedule, params: ParamsRecord, state: State) -> None:
    """Prepare `root` for a new search of `state`."""
    root.repeat_count = 0
    root.late_game_start = LATE_GAME_MIN_SIMULATIONS if state.deck_size <= params.late_deck_size else _NEVER


@inline
def compute_batch_size(tree: Tree) -> int:
    """Return the simulations for one selection at the root, which changes slowly in a large search."""
    return min(_MAX_BATCH_SIZE, 1 + tree.simulations // _SIMULATIONS_PER_REPEAT)


@inline
def compute_uniform_weight(tree: Tree, root: RootSchedule, params: ParamsRecord) -> Any:
    """Return the float32 exploration weight that each root move has in addition to its prior's."""
    scale = min(1.0, tree.simulations / _FULL_EXPLORATION_SIMULATIONS)
    if tree.simulations >= root.late_game_start:
        scale *= _LATE_GAME_EXPLORATION_FACTOR
    return np.float32(params.root_exploration * scale / tree.root_move_count)


@inline
def is_split_by_hand(tree: Tree, root: RootSchedule, node: int) -> bool:
    """Return whether `node` is a root move that has a child for each sampled hand of the opponent."""
    return tree.simulations >= root.late_game_start and 0 <= node - FIRST_ROOT_CHILD < tree.root_move_count
