"""Admission control and core scheduling, on a fake clock."""

import math
import weakref
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from positions import build_position

from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Budget, SearchConfig
from funjai.search.config import MIN_SIMULATIONS
from funjai.server.call_context import CallContext
from funjai.server.errors import ServerError
from funjai.server.limits import Limits
from funjai.server.scheduler import PREEMPTED_DELAY_SECONDS, QUANTUM_SECONDS, Permit, Scheduler
from funjai.server.search_session import SearchSession
from funjai.server.worker_table import WorkerTable

VIEW = build_position("morel", "2 morel")
LIMITS = Limits(cores=2, max_time_ms=2000, searches_per_core=3)
MIN_SLICE_SIMULATIONS = 8


class FakeClock:
    """A clock that returns `now`, in seconds, which only the test changes."""

    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def scheduler():
    """Return a scheduler with one core, four permits and a fake clock."""
    return Scheduler(Limits(cores=1, searches_per_core=4), FakeClock())


def admit_permit(scheduler, client="", remaining_seconds=math.inf, on_core_granted=lambda: None):
    """Return a new permit that `scheduler` has admitted. It needs 10 ms on a core, and requests 1 s."""
    permit = Permit(client, min_seconds=0.01, requested_seconds=1.0, on_core_granted=on_core_granted)
    scheduler.admit_permit(permit, remaining_seconds)
    return permit


def capture_error_reason(function, *arguments, **options):
    """Call `function`, which must raise ServerError, and return the reason of that error."""
    with pytest.raises(ServerError) as caught:
        function(*arguments, **options)
    return caught.value.reason


def assert_all_released(scheduler):
    """Assert that `scheduler` has no permit, and that all its cores are idle."""
    assert scheduler.permits == set()
    assert scheduler.idle_core_count == scheduler.limits.cores


def test_a_core_is_reassigned_in_fifo_order_after_a_quantum(scheduler):
    granted_indices = []
    first, second, third = (
        admit_permit(scheduler, on_core_granted=lambda index=index: granted_indices.append(index))
        for index in range(3)
    )
    assert list(map(scheduler.request_core, (first, second, third))) == [True, False, False]
    scheduler.clock.now = QUANTUM_SECONDS / 2
    assert scheduler.request_core(first)
    scheduler.clock.now = QUANTUM_SECONDS
    assert list(map(scheduler.request_core, (first, second, third))) == [False, True, False]
    scheduler.release_permit(second)
    assert granted_indices == [1, 2]
    assert (scheduler.queue, scheduler.table.core_nanoseconds[0]) == ([first], 1e9 * QUANTUM_SECONDS)


def create_two_workers(**limit_fields):
    """Return the schedulers of two workers of one server, which has two cores and a fake clock."""
    limits, clock, table = Limits(cores=2, **limit_fields), FakeClock(), WorkerTable(2)
    return [Scheduler(limits, clock, table, index) for index in range(2)]


def test_the_limits_of_the_server_and_of_a_client_cover_all_workers():
    first, second = create_two_workers(searches_per_core=2, searches_per_client=2)
    admit_permit(first, "a"), admit_permit(second, "a")
    assert capture_error_reason(admit_permit, first, "a") == "CLIENT_BUSY"
    admit_permit(first, "b"), admit_permit(second, "c")
    assert capture_error_reason(admit_permit, first, "d") == "BUSY"
    first.table.clear_worker(1)
    assert admit_permit(first, "a")


def test_a_worker_borrows_an_idle_core_and_returns_it_at_the_next_slice():
    first, second = create_two_workers()
    permits = [admit_permit(first) for _ in range(3)]
    assert list(map(first.request_core, permits)) == [True, True, False]
    other_permit = admit_permit(second)
    assert second.request_core(other_permit)
    assert list(map(first.request_core, permits)) == [False, True, False]
    second.release_permit(other_permit)
    first.request_core(permits[0])
    assert sum(permit.core_acquired_time is not None for permit in permits) == 2


def run_quanta(scheduler, permits, quantum_count):
    """Let `permits` compete for one core for `quantum_count` quanta."""
    for _ in range(quantum_count):
        for permit in permits:
            scheduler.request_core(permit)
        scheduler.clock.now += 1.01 * QUANTUM_SECONDS


def test_clients_get_equal_time_however_many_searches_each_has(scheduler):
    *greedy_permits, modest_permit = permits = [admit_permit(scheduler, client) for client in "aaab"]
    run_quanta(scheduler, permits, 120)
    assert modest_permit.used_seconds == pytest.approx(60 * QUANTUM_SECONDS, rel=0.1)
    assert [permit.used_seconds for permit in greedy_permits] == pytest.approx(
        [20 * QUANTUM_SECONDS] * 3, rel=0.1
    )


def test_new_searches_go_first_but_do_not_starve_a_preempted_one(scheduler):
    long_permit, short_permit = admit_permit(scheduler), admit_permit(scheduler)
    run_quanta(scheduler, [long_permit, short_permit], 2)
    preemption_time = long_permit.queued_time
    while not scheduler.request_core(long_permit):
        scheduler.request_core(next_permit := admit_permit(scheduler))
        scheduler.release_permit(short_permit)
        short_permit, grant_time = next_permit, scheduler.clock.now
        scheduler.clock.now += 0.01
    assert grant_time - preemption_time == pytest.approx(PREEMPTED_DELAY_SECONDS, abs=0.011)


@pytest.mark.parametrize(
    ("time_ms", "simulation_count", "is_shortened"),
    [(2000, MIN_SIMULATIONS, True), (2000, MIN_SIMULATIONS - 1, False), (1000, MIN_SIMULATIONS, False)],
)
def test_a_long_search_under_load_ends_on_time_once_it_is_sound(
    scheduler, time_ms, simulation_count, is_shortened
):
    config = SearchConfig.resolve(VIEW, Budget(time_ms=time_ms))
    with SearchSession(scheduler, CallContext("test", "SuggestMove", {}, math.inf), config) as session:
        session._search = SimpleNamespace(config=config, simulations=simulation_count)
        session._queued_seconds, scheduler.clock.now = 1.5, 1.99
        assert session.acquire_core()
        scheduler.clock.now = 2
        assert (not session.acquire_core(), session.stop_reason == pb.CUT_LOAD) == (
            is_shortened,
            is_shortened,
        )


def test_a_call_is_rejected_if_its_estimated_wait_exceeds_its_deadline(scheduler):
    admit_permit(scheduler, remaining_seconds=0.001)  # With an idle core, the deadline is not checked.
    admit_permit(scheduler)
    assert capture_error_reason(admit_permit, scheduler, remaining_seconds=2 * QUANTUM_SECONDS) == "NO_TIME"
    assert admit_permit(scheduler, remaining_seconds=3 * QUANTUM_SECONDS)


def test_an_extra_core_is_acquired_only_while_it_is_idle():
    scheduler = Scheduler(LIMITS, FakeClock())
    parallel_permit, other_permit = admit_permit(scheduler), admit_permit(scheduler)
    assert scheduler.request_core(parallel_permit)
    assert scheduler.try_acquire_extra_core(parallel_permit)
    assert not scheduler.request_core(other_permit)
    scheduler.release_extra_core(parallel_permit, held_seconds=0)
    assert scheduler.request_core(other_permit)
    assert not scheduler.try_acquire_extra_core(parallel_permit)
    scheduler.release_permit(other_permit)
    assert scheduler.try_acquire_extra_core(parallel_permit)


def run_truncated_search(
    config, simulation_count, require_full_budget=False, call_deadline=math.inf, shutdown_deadline=math.inf
):
    """Return the search of `config` and its stop reason. The clock jumps 10 s after `simulation_count`."""
    scheduler = Scheduler(LIMITS, FakeClock())
    scheduler.shutdown_deadline = shutdown_deadline

    class TruncatingSession(SearchSession):
        """A session that runs minimal slices, and advances the clock after a fixed number of them."""

        acquire_count = 0

        def acquire_core(self):
            """Acquire a core for a minimal slice, or return 0 after the clock has jumped."""
            self.acquire_count += 1
            if self.acquire_count > 1 + simulation_count // MIN_SLICE_SIMULATIONS:
                scheduler.clock.now = 10.0
            return min(super().acquire_core(), 1e-9)

    call = CallContext("test", "SuggestMove", {}, call_deadline)
    try:
        with TruncatingSession(scheduler, call, config, require_full_budget=require_full_budget) as session:
            return session.run_search(config), session.stop_reason
    finally:
        assert_all_released(scheduler)


@pytest.mark.parametrize(
    ("deadlines", "expected_stop_reason", "expected_error"),
    [
        ({"call_deadline": 1}, pb.CUT_DEADLINE, "NO_TIME"),
        ({"shutdown_deadline": 1}, pb.CUT_SHUTDOWN, "STOPPING"),
        ({}, pb.CUT_CAP, "OVER_CAP"),
    ],
)
def test_a_truncated_search_reports_its_stop_reason_or_fails_below_min_simulations(
    deadlines, expected_stop_reason, expected_error
):
    config = SearchConfig.resolve(VIEW, Budget(simulations=10**5))
    above_min, below_min = MIN_SIMULATIONS + MIN_SLICE_SIMULATIONS, MIN_SIMULATIONS - MIN_SLICE_SIMULATIONS
    search, stop_reason = run_truncated_search(config, above_min, **deadlines)
    assert (search.is_truncated, stop_reason) == (True, expected_stop_reason)
    assert MIN_SIMULATIONS <= search.simulations < 2 * MIN_SIMULATIONS
    assert capture_error_reason(run_truncated_search, config, below_min, **deadlines) == expected_error
    error = capture_error_reason(
        run_truncated_search, config, above_min, require_full_budget=True, **deadlines
    )
    assert error == expected_error


def test_a_level_budget_and_a_small_budget_complete_or_fail():
    for config in (
        SearchConfig.resolve(VIEW, Budget(), LEVELS[3]),
        SearchConfig.resolve(VIEW, Budget(simulations=100)),
    ):
        below_max = config.max_simulations - MIN_SLICE_SIMULATIONS
        above_max = config.max_simulations + MIN_SLICE_SIMULATIONS
        assert capture_error_reason(run_truncated_search, config, below_max, call_deadline=1) == "NO_TIME"
        search, stop_reason = run_truncated_search(config, above_max, call_deadline=1)
        assert (search.simulations, stop_reason) == (config.max_simulations, pb.CUT_UNSPECIFIED)


def test_a_finished_search_is_freed_without_the_garbage_collector():
    search, _ = run_truncated_search(SearchConfig.resolve(VIEW, Budget(simulations=16)), 100)
    reference = weakref.ref(search)
    del search
    assert reference() is None


class WouldBlockError(Exception):
    """Raised where a real call would block until it is granted a core."""


class SimulatedCall:
    """An admitted call that has no thread. The test advances it with `poll_core`."""

    def __init__(self, scheduler, timeout_seconds, is_long):
        self.exit_stack, self.extra_core_contexts = ExitStack(), []
        self.context = CallContext("test", "SuggestMove", {}, scheduler.clock() + timeout_seconds)
        config = SearchConfig.resolve(VIEW, Budget(time_ms=5000 if is_long else 10))
        self.session = SearchSession(scheduler, self.context, config)
        self.session._core_grants = SimpleNamespace(get=self.raise_would_block, put=None)
        self.exit_stack.enter_context(self.session)

    def raise_would_block(self, timeout):
        """Replace the blocking `SimpleQueue.get`."""
        raise WouldBlockError

    def poll_core(self):
        """Request a core without blocking. Return False if the call has timed out or is cancelled."""
        try:
            return bool(self.session.acquire_core())
        except WouldBlockError:
            return True
        except ServerError:
            return False

    def release_extra_cores(self, max_count=math.inf):
        """Exit up to `max_count` of the call's `try_acquire_extra_core` blocks, the newest first."""
        for _ in range(min(max_count, len(self.extra_core_contexts))):
            self.extra_core_contexts.pop().__exit__(None, None, None)


class SchedulerStateMachine(RuleBasedStateMachine):
    """Interleaves arrivals, cancellations, failures, delays and shutdown in any order."""

    call_indices = st.integers(0, 99)
    requires_calls = precondition(lambda self: self.calls)

    def __init__(self):
        super().__init__()
        self.scheduler, self.calls = Scheduler(LIMITS, FakeClock()), []

    def get_call(self, index):
        """Return the open call at `index`, modulo their number."""
        return self.calls[index % len(self.calls)]

    def close_call(self, call):
        """Exit the session of `call`, and only then its extra cores, as a late worker thread would."""
        call.exit_stack.close()
        self.calls.remove(call)
        call.release_extra_cores()

    @rule(timeout_seconds=st.sampled_from([0.01, 0.3, math.inf]), is_long=st.booleans())
    def open_call(self, timeout_seconds, is_long):
        """Add a call, unless the scheduler rejects it."""
        with suppress(ServerError):
            self.calls.append(SimulatedCall(self.scheduler, timeout_seconds, is_long))

    @requires_calls
    @rule(index=call_indices)
    def poll_call(self, index):
        """Let the call at `index` request a core, and close it if it must stop."""
        call = self.get_call(index)
        if not call.poll_core():
            self.close_call(call)

    @requires_calls
    @rule(index=call_indices)
    def acquire_extra_core(self, index):
        """Enter a `try_acquire_extra_core` block of the call at `index`."""
        call = self.get_call(index)
        extra_core_context = call.session.try_acquire_extra_core()
        extra_core_context.__enter__()
        call.extra_core_contexts.append(extra_core_context)

    @requires_calls
    @rule(index=call_indices)
    def release_extra_core(self, index):
        """Exit the newest `try_acquire_extra_core` block of the call at `index`, if it has one."""
        self.get_call(index).release_extra_cores(max_count=1)

    @requires_calls
    @rule(index=call_indices)
    def cancel_call(self, index):
        """Mark the call at `index` as cancelled by its client."""
        self.get_call(index).context.is_cancelled = True

    @requires_calls
    @rule(index=call_indices)
    def finish_call(self, index):
        """Close the call at `index`, as its handler does when it returns or raises."""
        self.close_call(self.get_call(index))

    @rule(seconds=st.sampled_from([0.001, QUANTUM_SECONDS, 0.5]))
    def advance_clock(self, seconds):
        """Add `seconds` to the fake clock."""
        self.scheduler.clock.now += seconds

    @rule()
    def start_shutdown(self):
        """Set the shutdown deadline to 1 s from now, unless an earlier one is set."""
        self.scheduler.shutdown_deadline = min(self.scheduler.shutdown_deadline, self.scheduler.clock() + 1)

    @invariant()
    def check_core_and_permit_counts(self):
        """Assert that no core or permit has leaked, and that no core is idle while a permit is queued."""
        scheduler, permits = self.scheduler, self.scheduler.permits
        assert len(permits) == len(self.calls) <= LIMITS.max_searches
        assert (
            scheduler.total_permit_count == sum(scheduler.table.get_client_permit_counts("")) == len(permits)
        )
        running_permits = [permit for permit in permits if permit.core_acquired_time is not None]
        extra_core_count = sum(permit.extra_core_count for permit in permits)
        assert len(running_permits) + extra_core_count + scheduler.idle_core_count == LIMITS.cores
        assert scheduler.idle_core_count >= 0
        assert not (scheduler.idle_core_count and scheduler.queue)
        assert all(permit in permits and permit.core_acquired_time is None for permit in scheduler.queue)

    def teardown(self):
        """Assert that the time limit alone ends every open call."""
        for _ in range(3 * LIMITS.max_searches):
            self.scheduler.clock.now += LIMITS.max_time_ms / 1000
            for call in list(self.calls):
                call.release_extra_cores()
                if not call.poll_core():
                    self.close_call(call)
        assert self.calls == []
        assert_all_released(self.scheduler)


TestSchedulerStateMachine = SchedulerStateMachine.TestCase
TestSchedulerStateMachine.settings = settings(max_examples=100, stateful_step_count=60)
