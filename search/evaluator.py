"""The interface through which the search, the coach and self-play evaluate positions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar, cast

from funjai.engine.jit import kernel
from funjai.engine.state import State
from funjai.network.calibration import DEFAULT_CALIBRATION, Calibration
from funjai.network.features import BOTH_HANDS_OBSERVER
from funjai.network.outputs import OUTPUT_COUNT

__all__ = ["BOTH_HANDS_OBSERVER", "POLICY_SIZE", "Evaluator", "EvaluatorFunctions"]

POLICY_SIZE = OUTPUT_COUNT  # The logits that a node stores. No move refers to those from POLICY_OUTPUTS on.

# Covariant, so that code for any evaluator takes an `Evaluator[object]` and treats its model as opaque.
Model = TypeVar("Model", covariant=True)
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


@dataclass(frozen=True)
class EvaluatorFunctions:
    """The three compiled functions of an `Evaluator`. Evaluators with equal functions share kernels."""

    evaluate_position: Callable[[object, State, int], tuple[float, float]]
    get_policy_logit: Callable[[object, int], float]
    get_belief_logit: Callable[[object, int], float]

    def compile_kernel(self, function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        """Return `function`, a closure over these functions, as a kernel.

        It is cached on disk only for functions of this package: the cache would miss an edit to any other.
        """
        names = [f"{member.__module__}.{member.__qualname__}" for member in vars(self).values()]
        # Numba's symbols and the cache's keys derive from this name.
        function.__qualname__ = re.sub(r"\W", "_", "_".join([function.__qualname__, *names]))
        return kernel(function, all(name.startswith("funjai.") for name in names))


class Evaluator(ABC, Generic[Model]):
    """Gives the value, the policy and the belief of a position. See docs/extending.md.

    An instance is immutable and picklable. The three static methods run in compiled code, so each is
    decorated with `funjai.engine.jit.inline` and allocates nothing. They keep all data in a *model*.
    """

    @abstractmethod
    def create_model(self) -> Model:
        """Return parameters and scratch memory for one thread: an array, a record or a tuple of them."""

    @abstractmethod
    def get_parameter_digest(self) -> str:
        """Return a short string that identifies what affects play and is not source code, such as weights."""

    @property
    def calibration(self) -> Calibration:
        """The constants that are fitted to this evaluator."""
        return DEFAULT_CALIBRATION

    @staticmethod
    @abstractmethod
    def evaluate_position(model: Model, state: State, observer: int, /) -> tuple[float, float]:  # type: ignore[misc]
        """Return the win probability (0 to 1) and the expected final lead (points) of the player to move.

        `state` is an unfinished determinization, and must not be modified. `observer` is the seat whose
        information may be used, or BOTH_HANDS_OBSERVER. No observer knows the order of the decks.
        """

    @staticmethod
    @abstractmethod
    def get_policy_logit(model: Model, index: int, /) -> float:  # type: ignore[misc]
        """Return element `index` of the last evaluated position's policy, of shape (POLICY_SIZE,).

        A move's logit is the sum of two elements: see `network.outputs.get_policy_indices`.
        """

    @staticmethod
    @abstractmethod
    def get_belief_logit(model: Model, card: int, /) -> float:  # type: ignore[misc]
        """Return the log weight with which the last observer's opponent holds an unseen copy of `card`.

        `card` is a `Card` that a hand can hold. Equal logits give uniform determinizations.
        """

    @property
    def functions(self) -> EvaluatorFunctions:
        """The static methods, from which kernels are built."""
        evaluator = cast("Evaluator[object]", self)
        return EvaluatorFunctions(
            evaluator.evaluate_position, evaluator.get_policy_logit, evaluator.get_belief_logit
        )
