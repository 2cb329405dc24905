"""The interface through which a `Worker` runs a tree search and reads its tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from funjai.engine import Card, Move
from funjai.engine.state import State
from funjai.search.evaluator import Evaluator
from funjai.search.nodes import (
    Nodes,
)
from funjai.search.throughput import ThroughputEstimator
from funjai.search.tree import Tree

Context = TypeVar("Context", covariant=True)


class Edge(NamedTuple):
    """The move or the outcome that leads from a node's parent to the node."""

    move: Move | None  # None for an outcome of the parent's move.
    card: Card | None = None  # The card that the move takes from the forest, if the node depends on it.
    is_night_draw: bool = False  # The outcome is that the searching player drew certain night cards.


@dataclass(frozen=True)
class SearchKernels:
    """The compiled functions of one algorithm over one class of evaluator."""

    # (tree, nodes, context, state, seed): reset the tree to a root at `state`.
    init_root: Callable[[Tree, Nodes, object, State, int], None]
    # (tree, nodes, context, simulation_count): add that many simulations.
    run_simulations: Callable[[Tree, Nodes, object, int], None]
    throughput: ThroughputEstimator = field(default_factory=ThroughputEstimator)


class SearchAlgorithm(ABC, Generic[Context]):
    """A tree search over `Tree` and `Node`. An instance is immutable and picklable, with a stable `repr`."""

    # If True, a node's utility is `compute_utility` of the evaluator's values, and root moves are ranked by
    # it. If False, it is a plain win rate, and root moves are ranked by visits.
    uses_evaluator: ClassVar[bool]
    expansion_bytes: ClassVar[int]  # The memory that the context needs for each expanded node.

    @abstractmethod
    def create_context(self, evaluator: Evaluator[object], max_expansion_count: int) -> Context:
        """Return one thread's state besides the tree. `max_expansion_count` bounds `Node.expansion_index`."""

    @abstractmethod
    def get_kernels(self, evaluator: Evaluator[object]) -> SearchKernels:
        """Return the kernels for `evaluator`: the same object on each call, so that they compile once."""

    @abstractmethod
    def decode_key(self, key: int) -> Edge:
        """Return the meaning of `Node.key`."""
