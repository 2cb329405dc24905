"""Runs the searches of one call under its permit, its deadline and the server's time limit."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Self

from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, Search, SearchConfig
from funjai.search.search import CpuAllocator
from funjai.server.call_context import CallContext, ThreadRequired
from funjai.server.errors import ServerError
from funjai.server.limits import LONG_SEARCH_SECONDS
from funjai.server.scheduler import QUANTUM_SECONDS, Permit, Scheduler

_POLL_INTERVAL_SECONDS = 0.02  # A queued search checks for cancellation at this interval.
_NOMINAL_SIMULATIONS_PER_SECOND = 200_000  # A constant, so that load does not change which searches are long.
_EARLY_STOP_FRACTION = 0.25  # The typical fraction of `max_simulations` that runs before an early stop.
_USABLE_TIME_FRACTION = 0.7  # `fit_budget` allocates this much of the remaining time, as throughput varies.
_LOAD_WAIT_FRACTION = 0.1  # A call that was queued for more of its time than this reports CUT_LOAD.
_LOADED_REVIEW_SECONDS = 12  # Under load, a default budget is reduced to end within this wall time.
_MIN_RUN_SECONDS = 0.002
_MAX_UNSCHEDULED_SIMULATIONS = 256  # Enough for every level but `master`.
_ERROR_REASONS_BY_STOP_REASON = {pb.CUT_SHUTDOWN: "STOPPING", pb.CUT_CAP: "OVER_CAP"}


class SearchSession(CpuAllocator):
    """A context manager that holds a call's permit. Enter it on the thread that searches.

    The call runs up to `search_count` searches of the size of `config`. With `require_full_budget`, a
    truncated search raises ServerError even if it has reached its minimum simulation count, and the time
    limit excludes queueing, so that load delays the result but does not change it.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        call: CallContext,
        config: SearchConfig,
        search_count: int = 1,
        require_full_budget: bool = False,
    ) -> None:
        self._scheduler, self._call, self._config = scheduler, call, config
        self._search_count = max(1, search_count)
        self._require_full_budget = require_full_budget
        self._start_time = scheduler.clock()
        self._queued_seconds = 0.0
        self._time_limit_seconds = scheduler.limits.max_time_ms / 1000
        self._time_limit_deadline = math.inf  # Set when the first core is acquired.
        self._core_grants: SimpleQueue[None] = SimpleQueue()
        self._search: Search | None = None  # The one that is running.
        self._permit = self._create_permit(search_count)
        self.stop_reason = pb.CUT_UNSPECIFIED  # Why a search was truncated, if one was.

    def _create_permit(self, search_count: int) -> Permit:
        """Return a permit with the estimated core time of `search_count` searches."""
        config = self._config
        throughput = config.bot.throughput.simulations_per_second

        def estimate_seconds(simulation_count: float, simulations_per_second: float) -> float:
            """Return the total core time if every search runs `simulation_count` simulations."""
            seconds_per_search = min(config.max_seconds, simulation_count / simulations_per_second)
            return min(search_count * seconds_per_search, self._time_limit_seconds)

        expected_count = config.max_simulations * (_EARLY_STOP_FRACTION if config.allow_early_stop else 1)
        min_count = expected_count if self._require_full_budget else config.min_simulations
        self._is_long = (
            estimate_seconds(expected_count, _NOMINAL_SIMULATIONS_PER_SECOND) > LONG_SEARCH_SECONDS
        )
        return Permit(
            client=self._call.client,
            min_seconds=estimate_seconds(min_count, throughput),
            requested_seconds=estimate_seconds(expected_count, throughput),
            on_core_granted=partial(self._core_grants.put, None),
        )

    def fit_budget(self, budget: Budget) -> Budget:
        """Return the per-search `budget`, reduced if necessary so that all searches end before the deadline.

        Call it before entering the session. Raise ServerError if `min_simulations` does not fit.
        """
        scheduler, config = self._scheduler, self._config
        throughput = config.bot.throughput.simulations_per_second
        core_fraction = min(1, scheduler.limits.cores / (scheduler.total_permit_count + 1))
        core_seconds, stop_reason = min(
            (
                core_fraction * (self._call.deadline - self._start_time),
                pb.CUT_LOAD if core_fraction < 1 else pb.CUT_DEADLINE,
            ),
            (self._time_limit_seconds, pb.CUT_CAP),
        )
        seconds_per_search = _USABLE_TIME_FRACTION * core_seconds / self._search_count
        if core_fraction < 1 and not budget.has_limit:
            fair_seconds = _USABLE_TIME_FRACTION * core_fraction * _LOADED_REVIEW_SECONDS / self._search_count
            fair_seconds = max(fair_seconds, config.min_simulations / throughput)
            seconds_per_search, stop_reason = min(
                (seconds_per_search, stop_reason), (fair_seconds, pb.CUT_LOAD)
            )
        if min(config.max_seconds, config.max_simulations / throughput) <= seconds_per_search:
            return budget
        self.stop_reason = stop_reason
        simulation_count = round(seconds_per_search * throughput)
        if simulation_count < config.min_simulations:
            raise self._build_timeout_error()
        self._permit.min_seconds = self._permit.requested_seconds = seconds_per_search * self._search_count
        return replace(budget, time_ms=None, simulations=simulation_count)

    def __enter__(self) -> Self:
        if not self._call.is_on_event_loop:
            self._scheduler.admit_permit(self._permit, self._call.deadline - self._start_time)
        return self

    def __exit__(self, *_: object) -> None:
        if not self._call.is_on_event_loop:
            self._scheduler.release_permit(self._permit)

    def _get_earliest_deadline(self) -> tuple[float, pb.Cut.ValueType]:
        """Return the clock value at which searching must stop, and the stop reason that applies then."""
        return min(
            (self._call.deadline, pb.CUT_DEADLINE),
            (self._time_limit_deadline, pb.CUT_CAP),
            (self._scheduler.shutdown_deadline, pb.CUT_SHUTDOWN),
        )

    def _is_overloaded(self, now: float) -> bool:
        """Return whether the call has spent a significant part of its time until `now` in the queue."""
        return self._queued_seconds > _LOAD_WAIT_FRACTION * (now - self._start_time)

    def _has_had_fair_share(self, now: float) -> bool:
        """Return whether a long search under load is sound, and would have ended by `now` without load."""
        return (
            self._is_long
            and not self._require_full_budget
            and now - self._start_time >= self._permit.requested_seconds
            and self._is_overloaded(now)
            and self._search is not None
            and self._search.simulations >= self._search.config.min_simulations
        )

    def acquire_core(self) -> float:
        """Block until the permit holds a core, and return the seconds until the earliest deadline.

        Return 0 and set `stop_reason` if the search must stop. Raise ServerError on cancellation.
        """
        clock = self._scheduler.clock
        while True:
            if self._call.is_cancelled:
                raise ServerError("CANCELLED")
            now = clock()
            deadline, stop_reason = self._get_earliest_deadline()
            if now >= deadline:
                if self._is_overloaded(now) and stop_reason != pb.CUT_SHUTDOWN:
                    stop_reason = pb.CUT_LOAD
                self.stop_reason = stop_reason
                return 0
            if self._has_had_fair_share(now):
                self.stop_reason = pb.CUT_LOAD
                return 0
            if self._scheduler.request_core(self._permit):
                self._time_limit_deadline = min(self._time_limit_deadline, now + self._time_limit_seconds)
                return min(deadline, self._time_limit_deadline) - now
            with suppress(Empty):
                self._core_grants.get(timeout=min(_POLL_INTERVAL_SECONDS, deadline - now))
            queued_seconds = clock() - now
            self._queued_seconds += queued_seconds
            if self._require_full_budget:
                self._time_limit_deadline += queued_seconds

    @contextmanager
    def try_acquire_extra_core(self) -> Iterator[bool]:
        """Yield whether an idle core was acquired. It is held until the block ends."""
        start_time = self._scheduler.clock()
        is_acquired = self._scheduler.try_acquire_extra_core(self._permit)
        try:
            yield is_acquired
        finally:
            if is_acquired:
                self._scheduler.release_extra_core(self._permit, self._scheduler.clock() - start_time)

    def run_search(
        self,
        config: SearchConfig,
        interval_seconds: float = math.inf,
        on_progress: Callable[[Search], object] = lambda _: None,
    ) -> Search:
        """Return the finished search of `config`, or raise ServerError if it was stopped too early.

        `on_progress` is called every `interval_seconds` of wall time, once the result is sound.
        """
        if self._call.is_on_event_loop:
            return self._run_unscheduled_search(config)
        if not self.acquire_core():
            raise self._build_timeout_error()
        self._search = search = Search(config, self)
        clock = self._scheduler.clock
        update_time = self._start_time + interval_seconds
        try:
            while not search.is_done:
                remaining_seconds = update_time - clock()
                if remaining_seconds <= 0 and search.simulations >= config.min_simulations:
                    on_progress(search)
                    update_time, remaining_seconds = clock() + interval_seconds, interval_seconds
                # The search does not count the time in the queue, so a stream checks after each quantum.
                is_streaming = interval_seconds < math.inf
                search.run(
                    min(QUANTUM_SECONDS, max(remaining_seconds, _MIN_RUN_SECONDS))
                    if is_streaming
                    else math.inf
                )
        finally:
            self._search = None  # It refers to this session, and a cycle would keep its tree in memory.
            self._call.simulation_count += search.simulations
        if not search.has_min_simulations or (self._require_full_budget and search.is_truncated):
            raise self._build_timeout_error()
        return search

    def _run_unscheduled_search(self, config: SearchConfig) -> Search:
        """Return the finished search of `config` if it is too small to queue, or raise ThreadRequired."""
        if config.max_simulations > _MAX_UNSCHEDULED_SIMULATIONS or config.max_seconds < math.inf:
            raise ThreadRequired
        search = Search(config)
        search.run()
        self._call.simulation_count += search.simulations
        return search

    def _build_timeout_error(self) -> ServerError:
        """Return the error for a search that `stop_reason` ended before it had an acceptable result."""
        return ServerError(_ERROR_REASONS_BY_STOP_REASON.get(self.stop_reason, "NO_TIME"))
