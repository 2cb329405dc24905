"""The interface of an arena player, and the players that run in a worker's process."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple, Protocol, Self

from funjai.engine import Game, Move, View
from funjai.lab.arena.evaluator_file import compute_code_digest
from funjai.lab.arena.identity import Component, compute_digest
from funjai.lab.workers import Workers
from funjai.search import (
    STRONGEST,
    Bot,
    Budget,
    Search,
    SearchConfig,
    warm_up,
)
from funjai.search.algorithm import SearchKernels

_warmed_up_kernels: set[SearchKernels] = set()  # In this process.
# A move is an overrun if it exceeds its time budget by more than this fraction plus these seconds.
_OVERRUN_FRACTION, _OVERRUN_SECONDS = 0.1, 0.001
_GRACE_SECONDS = 2.0  # The minimum by which a default timeout exceeds the time budget.

# The moves of a game so far: whether the player to move made each, and its action.
History = Sequence[tuple[bool, int]]


def extend_timeout(seconds: float, budget: Budget) -> float:
    """Return the timeout `seconds`, or a longer one if the time of `budget` needs it."""
    return max(seconds, budget.time_ms / 1000 + _GRACE_SECONDS) if budget.time_ms else seconds


class Decision(NamedTuple):
    """A player's move, or its text, with its time and the search statistics that the player reported."""

    move: Move | str
    seconds: float  # that the player took, without start-up or compilation
    simulations: int | None = None
    mean_depth: float | None = None
    max_depth: int | None = None

    def exceeds_budget(self, budget: Budget) -> bool:
        """Return whether this decision took more time, beyond a tolerance, or simulations than `budget`."""
        if budget.simulations and (self.simulations or 0) > budget.simulations:
            return True
        if budget.time_ms is None:
            return False
        return self.seconds > (1 + _OVERRUN_FRACTION) * budget.time_ms / 1000 + _OVERRUN_SECONDS


class Session(Protocol):
    """A player that is ready for moves in this worker, for the two games of one deal."""

    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Return the move for `view`, or raise Forfeit. With no own move in `history`, a new game starts."""

    def list_components(self) -> Collection[Component]:
        """Return the code, weights and settings that have played so far."""


class Player(ABC):
    """A description of a player, which is pickled and sent to the workers."""

    budget: Budget  # For each move, without a seed.

    def with_budget(self, budget: Budget) -> Self:
        """Return this player with `budget` instead of its own. The two share a Python bot's processes."""
        return replace(self, budget=budget)  # type: ignore[type-var]  # Every subclass is a dataclass.

    @abstractmethod
    def open_session(self) -> AbstractContextManager[Session]:
        """Return a context manager that yields a session in this worker."""

    @abstractmethod
    def check_playable(self) -> Collection[Component]:
        """Return the components known before any move. Raise ValueError if the player cannot play at all."""

    def read_component(self, name: str) -> str | None:
        """Return the present value of a saved component that `check_playable` did not list, if it has one."""
        return None

    def release_resources(self, workers: Workers | None = None) -> None:  # noqa: B027
        """Stop what the sessions left running on `workers`, or else in this process."""


class WorkerPlayer(Player):
    """A player that runs in the worker's process and also acts as the session."""

    def prepare_process(self) -> None:
        """Compile and load in this process whatever should not count toward a move's time."""

    @abstractmethod
    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Return the move for `view`, using `seed` for any randomness, or raise Forfeit."""

    def list_components(self) -> Collection[Component]:
        """Return the player's settings, weights and code, as (name, digest) pairs."""
        return ()

    def check_playable(self) -> Collection[Component]:
        """Compile the player, and return its components."""
        self.prepare_process()  # compiles once, before any worker has to
        return self.list_components()

    def open_session(self) -> AbstractContextManager[Session]:
        """Prepare this process, and return a context manager that yields the player itself."""
        self.prepare_process()
        return nullcontext(self)


@dataclass
class RandomPlayer(WorkerPlayer):
    """Plays a uniformly random legal move."""

    budget: Budget = field(default_factory=Budget)

    def prepare_process(self) -> None:
        """Choose one move, which loads the engine's kernels."""
        self.decide_move(Game.deal(0).view(0), 0)

    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Return a legal move of `view`, chosen uniformly with `seed`."""
        start_time = perf_counter()
        return Decision(random.Random(seed).choice(view.legal_moves), perf_counter() - start_time)


@dataclass
class BotPlayer(WorkerPlayer):
    """Plays the move that a search by `bot` selects within `budget`."""

    bot: Bot
    budget: Budget

    def prepare_process(self) -> None:
        """Compile the bot's search and load its evaluator, once per process."""
        algorithm, evaluator = self.bot.algorithm, self.bot.evaluator
        kernels = algorithm.get_kernels(evaluator)
        if kernels not in _warmed_up_kernels:
            warm_up(replace(STRONGEST, algorithm=algorithm, evaluator=evaluator))
            _warmed_up_kernels.add(kernels)
        algorithm.create_context(evaluator, 1)  # Packs a network's weights, once.

    def list_components(self) -> Collection[Component]:
        """Return the digests of the settings, and of the weights and evaluator code that the bot uses."""
        bot = self.bot
        settings = bot.name, bot.simulations, bot.get_temperature(), bot.endgames, bot.algorithm, self.budget
        components: list[Component] = [("settings", compute_digest(repr(settings).encode()))]
        if bot.algorithm.uses_evaluator:
            components.append(("weights", compute_digest(bot.evaluator.get_parameter_digest().encode())))
            if code_digest := compute_code_digest(bot.evaluator):
                components.append(("evaluator", code_digest))
        return components

    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Search `view` with `seed`, and return the move that the bot selects."""
        start_time = perf_counter()
        search = Search(SearchConfig.resolve(view, replace(self.budget, seed=seed), self.bot))
        search.run()
        move, seconds = search.select_move(), perf_counter() - start_time
        stats = search.stats
        return Decision(move, seconds, stats.simulations, stats.mean_depth, stats.max_depth)
