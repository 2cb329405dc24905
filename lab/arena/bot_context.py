"""The `context` argument of a Python bot: its budget, its state in this game, and its search statistics."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from numbers import Real
from time import perf_counter
from typing import Any, NamedTuple

from funjai.engine import Move

_MAX_STATISTIC = 1e15  # Sums of reported values stay finite.


class PlayedMove(NamedTuple):
    """An earlier move of the game. Every move is public."""

    mine: bool
    move: Move


@dataclass
class BotContext:
    """The context of one move. Its clock starts when it is created."""

    time_ms: int | None = None
    simulations: int | None = None
    threads: int = 1
    seed: int = 0
    state: dict[Any, Any] = field(default_factory=dict)  # The same object for all moves of one game.
    history: Sequence[PlayedMove] = ()
    clock: Callable[[], float] = field(default=perf_counter, repr=False)  # In seconds.
    statistics: dict[str, float] = field(default_factory=dict, init=False)  # What `report` has received.

    def __post_init__(self) -> None:
        self._start_time = self.clock()

    @property
    def elapsed_ms(self) -> float:
        """The time that this move has taken so far."""
        return 1000 * (self.clock() - self._start_time)

    @property
    def remaining_ms(self) -> float:
        """The rest of the time budget: negative once it is exceeded, and infinite without one."""
        return (self.time_ms or math.inf) - self.elapsed_ms

    def iterate_simulations(self, default_count: int = 1000) -> Iterator[int]:
        """Yield 0, 1, 2 and so on while the budget allows another simulation, and report their count.

        It yields at least once, and `default_count` times if the budget has no limit.
        """
        max_count = self.simulations or (math.inf if self.time_ms else default_count)
        start_ms = self.elapsed_ms
        for index in count():
            self.statistics["simulations"] = index + 1
            yield index
            mean_ms = (self.elapsed_ms - start_ms) / (index + 1)
            if index + 1 >= max_count or self.remaining_ms < mean_ms:
                return

    def report(
        self, simulations: int | None = None, mean_depth: float | None = None, max_depth: int | None = None
    ) -> None:
        """Record the statistics of this move's search. Depths are in moves from the root."""
        values = {"simulations": simulations, "mean_depth": mean_depth, "max_depth": max_depth}
        for name, value in values.items():
            if value is None:
                continue
            if not (isinstance(value, Real) and 0 <= float(value) <= _MAX_STATISTIC):
                raise ValueError(f"{name} must be a number from 0 to {_MAX_STATISTIC:g}, not {value!r}")
            self.statistics[name] = float(value) if name == "mean_depth" else int(value)
