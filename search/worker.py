"""One thread's tree, and reading results out of it."""

import time
from copy import copy
from typing import Annotated, Any, NamedTuple

import numpy as np

from funjai.engine import Card, Move, View
from funjai.engine.cards import FOREST_SLOT_COUNT
from funjai.engine.determinization import WEIGHT_ONE, add_unknown_discards
from funjai.engine.jit import as_int, bypass_dispatch, kernel
from funjai.engine.jit.structs import Array, Float64, Int64, Struct
from funjai.engine.moves import CODE_BY_MOVE, Action
from funjai.search.algorithm import SearchAlgorithm
from funjai.search.config import SearchConfig
from funjai.search.move_stats import RootMoveStats
from funjai.search.nodes import (
    FIRST_ROOT_CHILD,
    NODE_BYTES,
    ROOT,
    Nodes,
    get_key,
    get_node,
)
from funjai.search.puct import Puct
from funjai.search.tree import NODES_PER_EXPANSION, Tree, create_tree, get_root_sums

# A search continues in a full tree, without adding nodes.
MAX_EXPANSIONS, MAX_HELPER_EXPANSIONS = 1_600_000, 230_000
_MAX_EXPANSIONS_PER_SECOND = 4_000_000  # An upper bound for any core.
_MAX_LINE_LENGTH = 48
_MIN_CONTINUATION_VISITS = 4  # For each node of a reported continuation.
_UNREACHABLE_VISITS = 2**31  # Above any int32 visit count, so that no line is read.
# A tree's seed has the visit count in its low bits, then the search's seed, then the thread index.
_SEED_SHIFT, _THREAD_INDEX_SHIFT = 24, 56
_MAX_INT64 = 2**63 - 1


class _Branch(Struct):
    """A root move's node, with the most visited line below it."""

    key: Int64
    visits: Int64
    utility: Float64
    lead: Float64
    length: Int64
    line: Annotated[Array[int], np.int32, _MAX_LINE_LENGTH]  # 2 * key + seat, for each node.


class Step(NamedTuple):
    """A move of a likely continuation."""

    mine: bool
    move: Move
    card: Card | None  # The card taken from the forest.


def _decode_continuation(
    algorithm: SearchAlgorithm[object], view: View, first_move: Move, line: list[int]
) -> tuple[Step, ...]:
    """Return the steps of `line`, a `_Branch.line`, while they take only cards that `view` shows."""
    steps, previous_seat, has_drawn = list[Step](), 0, False
    visible_count = len(view.forest) - (first_move.action is Action.TAKE)
    for entry in line:
        key, seat = divmod(entry, 2)
        move, card, is_night_draw = algorithm.decode_key(key)
        has_drawn |= is_night_draw
        if move is None:
            continue
        if has_drawn and not seat:
            break  # The player's later moves depend on a night card that is not known yet.
        if seat != previous_seat:
            visible_count -= 1  # A card decayed.
        previous_seat = seat
        if move.slot > visible_count or visible_count < 0:
            break
        steps.append(Step(not seat, move, card))
        if move.action is Action.TAKE:
            visible_count -= 1
    return tuple(steps)


@bypass_dispatch
@kernel
def _read_branches(tree: Tree, nodes: Nodes, branches: Any, min_visits: int) -> int:
    """Write a `_Branch` for each root move to `branches`, and return their count.

    A branch's line ends before the first node with fewer than `min_visits`.
    """
    for index in range(nodes.records[ROOT].child_count):
        branch, node = branches[index], get_node(nodes, FIRST_ROOT_CHILD + index)
        branch.key, branch.visits, branch.length = get_key(nodes, FIRST_ROOT_CHILD + index), node.visits, 0
        branch.utility, branch.lead = get_root_sums(tree, FIRST_ROOT_CHILD + index)
        while node.child_count and branch.length < _MAX_LINE_LENGTH:
            best_child = first_child = as_int(node.first_child)
            for child in range(first_child, first_child + node.child_count):
                if get_node(nodes, child).visits >= get_node(nodes, best_child).visits:
                    best_child = child
            node = get_node(nodes, best_child)
            if node.visits < min_visits:
                break
            branch.line[branch.length] = 2 * get_key(nodes, best_child) + node.seat
            branch.length += 1
    return nodes.records[ROOT].child_count


def get_max_tree_bytes(thread_count: int) -> int:
    """Return the maximum size in bytes of the trees of a search with `thread_count` threads."""
    expansion_count = MAX_EXPANSIONS + (thread_count - 1) * MAX_HELPER_EXPANSIONS
    return expansion_count * (Puct.expansion_bytes + NODES_PER_EXPANSION * NODE_BYTES)


class Worker:
    """One thread's tree for a `SearchConfig`, with the context of the bot's algorithm."""

    def __init__(self, config: SearchConfig, thread_index: int) -> None:
        max_expansions = MAX_HELPER_EXPANSIONS if thread_index else MAX_EXPANSIONS
        max_simulations = min(config.max_simulations, _MAX_EXPANSIONS_PER_SECOND * config.max_seconds)
        bot = config.bot
        self._config = config
        self.throughput = bot.throughput
        self.simulations = 0
        if config.view.deck_size < FOREST_SLOT_COUNT:
            # An ending is much faster, and would bias the shared estimate.
            self.throughput = copy(self.throughput)
        self.tree, self.nodes = create_tree(int(max_simulations), max_expansions)
        self._algorithm = bot.algorithm
        self.context = bot.algorithm.create_context(bot.evaluator, int(self.tree["max_expansion_count"]))
        seed = ((config.seed << _SEED_SHIFT) + (thread_index << _THREAD_INDEX_SHIFT)) & _MAX_INT64
        kernels = bot.algorithm.get_kernels(bot.evaluator)
        self._run_simulations = kernels.run_simulations
        kernels.init_root(self.tree, self.nodes, self.context, config.view.canonical_state, seed)
        if config.view.unknown_discarded:
            add_unknown_discards(
                self.tree["determinizer"], config.view.list_assumed_discards(config.view.canonical_state)
            )
        if config.moves is not config.view.legal_moves:
            self.tree["root_moves"][: len(config.moves)] = [CODE_BY_MOVE[move] for move in config.moves]
            self.tree["root_move_count"] = len(config.moves)

    @property
    def counters(self) -> tuple[int, ...]:
        """The simulation count, position count, depth sum, maximum depth and bytes of nodes in use."""
        tree = self.tree
        context_bytes = int(tree["expansion_count"]) * self._algorithm.expansion_bytes
        depths = int(tree["depth_sum"]), int(tree["max_depth"])
        return (
            self.simulations,
            int(tree["positions"]),
            *depths,
            int(self.nodes.allocator["size"]) * NODE_BYTES + context_bytes,
        )

    @property
    def belief_weights(self) -> list[float]:
        """By card: the relative probability, up to 1, that the opponent holds it."""
        return list((self.tree["determinizer"]["belief_weights"] / WEIGHT_ONE).tolist())

    def run(self, simulation_count: int) -> None:
        """Run `simulation_count` simulations, and update the throughput estimate."""
        start = time.perf_counter()
        self._run_simulations(self.tree, self.nodes, self.context, simulation_count)
        self.throughput.record_sample(simulation_count, time.perf_counter() - start)
        self.simulations += simulation_count

    def _get_branches(self, min_visits: int) -> list[tuple[Any, ...]]:
        """Return the fields of a `_Branch` for each root move. Lines have only nodes with `min_visits`."""
        branches = np.empty(len(self._config.moves), _Branch.dtype)
        return branches[: _read_branches(self.tree, self.nodes, branches, min_visits)].tolist()  # type: ignore[no-any-return]

    def _decode_root_move(self, key: int) -> Move:
        """Return the move that `key`, of a child of the root, encodes."""
        move = self._algorithm.decode_key(key).move
        assert move is not None
        return move

    def read_move_stats(self) -> dict[Move, RootMoveStats]:
        """Return the statistics of each visited root move."""
        return {
            self._decode_root_move(key): RootMoveStats(visits, utility, lead)
            for key, visits, utility, lead, _, _ in self._get_branches(_UNREACHABLE_VISITS)
        }

    def read_continuations(self) -> dict[Move, tuple[Step, ...]]:
        """Return the most visited line after each visited root move."""
        if self.simulations <= _MIN_CONTINUATION_VISITS:
            return {}
        continuations = {}
        for key, *_, length, line in self._get_branches(_MIN_CONTINUATION_VISITS):
            move = self._decode_root_move(key)
            continuations[move] = _decode_continuation(
                self._algorithm, self._config.view, move, line[:length].tolist()
            )
        return continuations

    @property
    def principal_depth(self) -> int:
        """The number of moves on the principal variation."""
        *_, length, line = max(self._get_branches(min_visits=0), key=lambda branch: branch[1])
        edges = [self._algorithm.decode_key(entry // 2) for entry in line[:length].tolist()]
        return 1 + sum(edge.move is not None for edge in edges)
