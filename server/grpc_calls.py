"""Open gRPC calls, and the timeouts and limits on those that wait for their client."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NoReturn

import grpc
from google.protobuf.message import DecodeError
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from funjai.server.call_context import CallContext
from funjai.server.dispatcher import Dispatcher, DropReason
from funjai.server.errors import PERMANENT_REASONS, RpcError
from funjai.server.grpc_connections import ConnectionTable, parse_peer
from funjai.server.limits import (
    CLIENT_TIMEOUT_SECONDS,
    GRPC_IDLE_TIMEOUT_SECONDS,
    MAX_OPEN_CALLS,
    MAX_READING_GRPC_CALLS,
)

# Idle time is counted in sweeps, so a stall of the event loop is not charged to clients.
_SWEEP_INTERVAL_SECONDS = 0.25
_MIN_EVICTION_IDLE_SECONDS = 0.5  # The calls of a burst are not evicted while their messages are in transit.
_NO_RETRY_TRAILER = ("grpc-retry-pushback-ms", "-1")  # A negative pushback overrides a client's retry policy.
_DROP_MESSAGES = {
    DropReason.CLIENT_TIMEOUT: "no complete request message arrived before the server's timeout",
    DropReason.EVICTED: "the server has too many idle calls, and evicted this one",
}


class CallState(Enum):
    """What an open gRPC call currently waits for."""

    READING = auto()  # Waits for a request message.
    WRITING = auto()  # Waits for the client to read a response.
    WATCHING = auto()  # Waits for a change of health status, with no timeout.
    RUNNING = auto()


class GrpcCall:
    """The I/O of one gRPC call. It records what the call waits for, and for how long."""

    def __init__(self, method_name: str, context: Any, dispatcher: Dispatcher) -> None:
        self.method_name, self.context, self._dispatcher = method_name, context, dispatcher
        self.peer = parse_peer(context.peer())
        self.service_call: CallContext | None = None  # Stays None for health checks and reflection.
        self.drop_reason: DropReason | None = None
        self._task: Any = asyncio.current_task()
        self._start_time = time.perf_counter()
        self.set_state(CallState.RUNNING)

    def set_state(self, state: CallState, timeout_seconds: float = CLIENT_TIMEOUT_SECONDS) -> None:
        """Enter `state` and reset the idle time, which may then reach `timeout_seconds`."""
        self.state, self.timeout_seconds, self.idle_seconds = state, timeout_seconds, 0.0

    @property
    def is_busy(self) -> bool:
        """Whether the server still works on the request."""
        return self.service_call is not None and self.service_call.is_pending

    async def read_request(self) -> bytes:
        """Return the encoded request of a method that takes exactly one."""
        self.set_state(CallState.READING)
        data: bytes = await self.context.read()
        if data is grpc.aio.EOF:  # type: ignore[comparison-overlap]
            # gRPC reports cancellation, and a message over its own size limit, in the same way.
            await self.abort(grpc.StatusCode.CANCELLED, "NO_REQUEST", "the call has no complete request")
        self.set_state(CallState.RUNNING)
        return data

    async def read_requests(self, request_class: Any) -> AsyncIterator[Any]:
        """Yield each `request_class` message of an interactive stream."""
        while True:
            self.set_state(CallState.READING, GRPC_IDLE_TIMEOUT_SECONDS)
            if (data := await self.context.read()) is grpc.aio.EOF:
                return
            yield request_class.FromString(data)

    async def write_response(self, response: Any) -> None:
        """Send the stream message `response`. Raise CancelledError if the client has disconnected."""
        self.set_state(CallState.WRITING)
        try:
            await self.context.write(response)
        except grpc.aio.InternalError:  # The client has disconnected or cancelled.
            raise asyncio.CancelledError from None
        self.drop_reason = None  # The client has resumed reading before its connection was closed.
        self.set_state(CallState.RUNNING)

    async def abort(self, code: grpc.StatusCode, reason: str, message: str) -> NoReturn:
        """Log the call with `code` and `reason`, and end it with `code` and `message`."""
        if self.drop_reason is None:
            self._log_outcome(code, reason)
        self.set_state(CallState.WRITING)
        await self.context.abort(code, message)
        raise AssertionError("context.abort always raises")

    async def run_handler(self, handler: Callable[["GrpcCall"], Awaitable[Any]]) -> Any:
        """Return the result of `handler`, or end the call with the status for its error."""
        try:
            return await handler(self)
        except RpcError as rpc_error:
            status = Status(code=rpc_error.code.value[0], message=str(rpc_error))
            status.details.add().Pack(rpc_error.info)
            trailers = rpc_status.to_status(status).trailing_metadata
            if rpc_error.reason in PERMANENT_REASONS:
                trailers = (*trailers, _NO_RETRY_TRAILER)
            self.set_state(CallState.WRITING)
            await self.context.abort(rpc_error.code, status.message, trailers)
        except DecodeError:
            await self.abort(grpc.StatusCode.INVALID_ARGUMENT, "UNREADABLE", "the request is not valid")
        except asyncio.CancelledError:
            if self.drop_reason and self.state is not CallState.WRITING:
                await self.abort(
                    self.drop_reason.value, self.drop_reason.name, _DROP_MESSAGES[self.drop_reason]
                )
            if self.service_call and self.state is CallState.READING:
                self._log_outcome(grpc.StatusCode.CANCELLED, "NO_REQUEST")
            raise
        finally:
            self.set_state(CallState.WRITING)  # gRPC now sends the unary response and the status.

    def drop(self, reason: DropReason) -> None:
        """Log the call once, and end it unless a write blocks it: only closing its connection ends that."""
        if self.drop_reason is None:
            self.drop_reason = reason
            self._log_outcome(reason.value, reason.name)
            if self.state is not CallState.WRITING:
                self._task.cancel()

    def _log_outcome(self, code: grpc.StatusCode, reason: str) -> None:
        """Write the call's access log line with the status `code` and `reason`."""
        self._dispatcher.log_call("grpc", self.method_name, code.name, reason, self._start_time)


def _select_evictions(calls: list[GrpcCall], max_count: int) -> list[GrpcCall]:
    """Return the `calls` in excess of `max_count`: the oldest of the connections with the most calls.

    `calls` are in order of arrival.
    """
    if len(calls) <= max_count:
        return []
    counts, ranks = Counter[Any](), {}
    for call in reversed(calls):
        counts[call.peer] += 1
        ranks[call] = counts[call.peer]
    candidates = [call for call in calls if call.idle_seconds >= _MIN_EVICTION_IDLE_SECONDS]
    # A call that is too new to be evicted must not displace another connection's only call.
    if len(candidates) < len(calls):
        candidates = [call for call in candidates if ranks[call] > 1 or len(counts) > max_count]
    return sorted(candidates, key=lambda call: -ranks[call])[: len(calls) - max_count]


class CallMonitor:
    """Tracks the open calls of one gRPC server, and drops those that idle too long or are too many."""

    def __init__(self, dispatcher: Dispatcher, connections: ConnectionTable) -> None:
        self._dispatcher, self._connections = dispatcher, connections
        self._calls: dict[GrpcCall, None] = {}  # In order of arrival.

    def wrap_handler(self, method_name: str, handler: Callable[[GrpcCall], Awaitable[Any]]) -> Any:
        """Return a gRPC method implementation that runs `handler` on a tracked call."""

        async def handle_call(_: object, context: Any) -> Any:
            """Register the call of the gRPC `context`, and return the result of `handler`."""
            call = GrpcCall(method_name, context, self._dispatcher)
            self._calls[call] = None
            self._connections.record_use(call.peer)
            task: Any = asyncio.current_task()  # It ends when the status has been sent.
            task.add_done_callback(lambda _: self._calls.pop(call))
            with suppress(grpc.aio.InternalError):  # The client disconnected before the status was sent.
                return await call.run_handler(handler)
            raise asyncio.CancelledError

        return handle_call

    async def sweep_forever(self) -> None:
        """Run `_sweep` every `_SWEEP_INTERVAL_SECONDS` until the task is cancelled."""
        while True:
            await asyncio.sleep(_SWEEP_INTERVAL_SECONDS)
            self._sweep()

    def _sweep(self) -> None:
        """Update the calls' idle times, and drop the calls and connections that exceed a timeout or limit."""
        busy_peers, calls_by_peer, idle_calls_by_state = set(), defaultdict(list), defaultdict(list)
        expired_calls, evicted_calls = [], []
        for call in self._calls:
            calls_by_peer[call.peer].append(call)
            if call.is_busy:
                busy_peers.add(call.peer)
            elif call.state is not CallState.RUNNING:
                call.idle_seconds += _SWEEP_INTERVAL_SECONDS
                idle_calls_by_state[call.state].append(call)
                if call.state is not CallState.WATCHING and call.idle_seconds > call.timeout_seconds:
                    expired_calls.append(call)
        for state, calls in idle_calls_by_state.items():
            max_count = MAX_READING_GRPC_CALLS if state is CallState.READING else MAX_OPEN_CALLS
            evicted_calls += _select_evictions(calls, max_count)

        # grpc.aio cannot reset one stream, so a blocked write ends only with its connection. After a
        # timeout, that waits until the connection's other requests complete.
        stalled_peers = {call.peer for call in expired_calls if call.state is CallState.WRITING} - busy_peers
        stalled_peers |= {call.peer for call in evicted_calls if call.state is CallState.WRITING}
        closed_peers = self._connections.close_connections(stalled_peers, busy_peers, set(calls_by_peer))

        for call in expired_calls:
            call.drop(DropReason.CLIENT_TIMEOUT)
        for peer in closed_peers:
            self._dispatcher.metrics.record_dropped_connection("grpc")
            evicted_calls += calls_by_peer[peer]
        for call in evicted_calls:
            if not call.is_busy:
                call.drop(DropReason.EVICTED)
