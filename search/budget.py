"""The caller's limits on a search."""

from dataclasses import dataclass

from funjai.engine.view import check_range

MAX_THREADS = 256
_UINT32_MAX = 2**32 - 1


@dataclass(frozen=True)
class Budget:
    """The first limit reached ends the search. With neither limit, `Bot.simulations` applies.

    With `seed`, `simulations` and one thread, and no time limit reached, the result is deterministic.
    """

    time_ms: int | None = None
    simulations: int | None = None
    threads: int = 1
    seed: int | None = None

    def __post_init__(self) -> None:
        for attribute, name, minimum, maximum in (
            ("time_ms", "timeMs", 1, _UINT32_MAX),
            ("simulations", "simulations", 1, _UINT32_MAX),
            ("threads", "threads", 1, MAX_THREADS),
            ("seed", "seed", 0, _UINT32_MAX),
        ):
            if (value := getattr(self, attribute)) is not None or attribute == "threads":
                object.__setattr__(self, attribute, check_range(f"budget.{name}", value, maximum, minimum))

    @property
    def has_limit(self) -> bool:
        """Whether `time_ms` or `simulations` is set."""
        return bool(self.time_ms or self.simulations)
