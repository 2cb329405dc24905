"""Schedules one worker's searches on the server's cores: admission control, then time slices.

A worker always has one core, and borrows those on which the other workers do not search.
No method blocks. `SearchSession` does the waiting, and is the only owner of a `Permit`.
"""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from funjai.server.errors import ServerError
from funjai.server.limits import LONG_SEARCH_SECONDS, Limits
from funjai.server.worker_table import WorkerTable

QUANTUM_SECONDS = 0.025  # A search yields its core after this time, so a short one is never preempted.
_FIRST_LONG_QUANTUM_SECONDS = 0.005  # Enough for a first result, which each of a burst then gets sooner.
PREEMPTED_DELAY_SECONDS = 0.2  # New searches go before one that has had a quantum, for up to this time.


@dataclass(eq=False)
class Permit:
    """The scheduling state of one call's searches. Durations are time on a core."""

    client: str
    min_seconds: float  # The estimate for the smallest acceptable result.
    requested_seconds: float  # The estimate for the whole budget.
    on_core_granted: Callable[[], object]  # Called under the scheduler's lock when it leaves the queue.
    used_seconds: float = 0.0
    queued_time: float = 0.0  # When it last entered the queue.
    core_acquired_time: float | None = None  # None while it holds no core.
    extra_core_count: int = 0  # Additional cores, which it holds for one search slice.

    @property
    def quantum_seconds(self) -> float:
        """The time after which it yields its core to a queued permit."""
        is_starting = not self.used_seconds and self.requested_seconds > LONG_SEARCH_SECONDS
        return _FIRST_LONG_QUANTUM_SECONDS if is_starting else QUANTUM_SECONDS

    @property
    def delay_seconds(self) -> float:
        """How much later it is served than a new permit that has waited as long."""
        return PREEMPTED_DELAY_SECONDS if self.used_seconds else 0


class Scheduler:
    """Admits the permits of the worker at `worker_index`, and assigns cores to them. It is thread-safe."""

    def __init__(
        self,
        limits: Limits,
        clock: Callable[[], float] = time.monotonic,
        table: WorkerTable | None = None,
        worker_index: int = 0,
    ) -> None:
        self.limits, self.clock, self._lock = limits, clock, threading.Lock()
        self.table, self._index = table or WorkerTable(), worker_index
        self.permits = set[Permit]()
        self.queue = list[Permit]()  # The permits that wait for a core.
        self._grant_time_by_client: dict[str, float] = {}  # The last one, of each client with a permit.
        self.shutdown_deadline = math.inf  # All searches stop at this `clock` value.

    @property
    def idle_core_count(self) -> int:
        """The cores that this worker may still acquire. It is negative while it holds another worker's."""
        busy_counts = self.table.busy_core_counts
        return max(self.limits.cores - sum(busy_counts), 1 - busy_counts[self._index])

    @property
    def total_permit_count(self) -> int:
        """The permits of all workers."""
        return sum(self.table.permit_counts)

    def admit_permit(self, permit: Permit, remaining_seconds: float) -> None:
        """Register `permit`, whose call has `remaining_seconds` until its deadline, or raise ServerError."""
        client_counts = self.table.get_client_permit_counts(permit.client)
        with self._lock:
            if self.total_permit_count >= self.limits.max_searches:
                raise ServerError("BUSY")
            if sum(client_counts) >= self.limits.max_client_searches:
                raise ServerError("CLIENT_BUSY", limit=self.limits.max_client_searches)
            core_count = self.table.busy_core_counts[self._index] + self.idle_core_count
            if len(self.permits) >= core_count:
                wait_seconds = self._estimate_competing_seconds(permit) / core_count
                if wait_seconds + permit.min_seconds > remaining_seconds:
                    raise ServerError("NO_TIME")
            self.permits.add(permit)
            self.table.permit_counts[self._index] += 1
            client_counts[self._index] += 1

    def _estimate_competing_seconds(self, permit: Permit) -> float:
        """Return the core time that other permits would get before `permit` has had its `min_seconds`."""
        quantum_count = math.ceil(permit.min_seconds / QUANTUM_SECONDS)

        def estimate_seconds(other: Permit) -> float:
            """Return the part of `other`. If it was preempted, it does not delay the first quantum."""
            is_overtaken = other.used_seconds > 0 and other.core_acquired_time is None
            remaining_seconds = max(0, other.requested_seconds - other.used_seconds)
            return min(max(0, quantum_count - is_overtaken) * QUANTUM_SECONDS, remaining_seconds)

        return sum(map(estimate_seconds, self.permits))

    def request_core(self, permit: Permit) -> bool:
        """Return whether `permit` holds a core for its next search slice. If not, it is queued."""
        with self._lock:
            if (acquired_time := permit.core_acquired_time) is not None:
                is_quantum_over = self.clock() - acquired_time >= permit.quantum_seconds
                if self.idle_core_count < 0 or (is_quantum_over and self.queue):
                    self._release_core(permit)
            if permit.core_acquired_time is None and permit not in self.queue:
                permit.queued_time = self.clock()
                self.queue.append(permit)
            self._grant_idle_cores(requester=permit)
            return permit.core_acquired_time is not None

    def try_acquire_extra_core(self, permit: Permit) -> bool:
        """Assign an additional core to `permit` if one is idle, and return whether one was."""
        with self._lock:
            if self.idle_core_count <= 0 or self.queue or permit not in self.permits:
                return False
            self.table.busy_core_counts[self._index] += 1
            permit.extra_core_count += 1
            return True

    def release_extra_core(self, permit: Permit, held_seconds: float) -> None:
        """Release one additional core of `permit`, unless `release_permit` has already done so."""
        with self._lock:
            if permit.extra_core_count:
                permit.extra_core_count -= 1
                self._record_release(1, held_seconds)
                self._grant_idle_cores()

    def release_permit(self, permit: Permit) -> None:
        """Unregister `permit`, whether it is queued or running, and release all its cores."""
        with self._lock:
            if permit in self.permits:
                self.permits.remove(permit)
                self.table.permit_counts[self._index] -= 1
                self.table.get_client_permit_counts(permit.client)[self._index] -= 1
            if all(other.client != permit.client for other in self.permits):
                self._grant_time_by_client.pop(permit.client, None)
            if permit in self.queue:
                self.queue.remove(permit)
            if permit.core_acquired_time is not None:
                self._release_core(permit)
            self._record_release(permit.extra_core_count, held_seconds=0)
            permit.extra_core_count = 0
            self._grant_idle_cores()

    def _release_core(self, permit: Permit) -> None:
        """Release the primary core of `permit`, and add the elapsed time to its `used_seconds`."""
        assert permit.core_acquired_time is not None
        held_seconds = self.clock() - permit.core_acquired_time
        permit.core_acquired_time = None
        permit.used_seconds += held_seconds
        self._record_release(1, held_seconds)

    def _record_release(self, core_count: int, held_seconds: float) -> None:
        """Mark `core_count` cores of this worker as idle, after a total use of `held_seconds`."""
        self.table.busy_core_counts[self._index] -= core_count
        self.table.core_nanoseconds[self._index] += round(held_seconds * 1e9)

    def _select_next_permit(self) -> Permit:
        """Return the queued permit to serve next. Clients take turns, however many permits each has."""
        first_by_client: dict[str, Permit] = {}
        for permit in sorted(self.queue, key=lambda permit: permit.queued_time + permit.delay_seconds):
            first_by_client.setdefault(permit.client, permit)
        grant_times = self._grant_time_by_client
        return min(
            first_by_client.values(),
            key=lambda permit: grant_times.get(permit.client, permit.queued_time) + permit.delay_seconds,
        )

    def _grant_idle_cores(self, requester: Permit | None = None) -> None:
        """Give the idle cores to queued permits, and notify those other than `requester`."""
        while self.queue and self.idle_core_count > 0:
            permit = self._select_next_permit()
            self.queue.remove(permit)
            self.table.busy_core_counts[self._index] += 1
            permit.core_acquired_time = self._grant_time_by_client[permit.client] = self.clock()
            if permit is not requester:
                permit.on_core_granted()
        self.table.queued_counts[self._index] = len(self.queue)
