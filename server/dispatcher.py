"""Processes the calls of both transports: authentication, the thread pool, metrics and the access log.

A transport calls `open_call` when the headers arrive, reads the request on the event loop, and then calls
`handle_request` or `stream_responses`. Only a complete, authenticated request therefore gets a thread.
"""

import asyncio
import logging
import sys
import time
from collections.abc import AsyncGenerator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Any

from google.protobuf import message_factory
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError
from grpc import StatusCode

from funjai.engine import FungiError
from funjai.proto import funjai_pb2 as pb
from funjai.server.auth import is_authenticated
from funjai.server.call_context import CallContext, ThreadRequired, compute_search_deadline
from funjai.server.client_identity import identify_client
from funjai.server.errors import RpcError, ServerError
from funjai.server.limits import MAX_MESSAGE_BYTES, MAX_OPEN_CALLS
from funjai.server.metrics import Metrics
from funjai.server.service import Service
from funjai.server.settings import Settings

SERVICE = pb.DESCRIPTOR.services_by_name["Funjai"]
# These usually take less time than a switch to a thread and back adds, so they start on the event loop.
_SHORT_METHOD_NAMES = {"GetInfo", "NewGame", "PlayTurn", "GetGame"}
logger = logging.getLogger("funjai")


class DropReason(Enum):
    """Why a transport ended a call that was waiting for its client. The value is the call's status code."""

    CLIENT_TIMEOUT = StatusCode.DEADLINE_EXCEEDED
    EVICTED = StatusCode.RESOURCE_EXHAUSTED


@cache
def get_message_classes(method: MethodDescriptor) -> tuple[Any, Any]:
    """Return the request class and the response class of `method`."""
    request_class, response_class = map(
        message_factory.GetMessageClass, (method.input_type, method.output_type)
    )
    return request_class, response_class


class Dispatcher:
    """Runs the handlers of `service`. Use it on the event loop only. It raises only logged `RpcError`s."""

    def __init__(self, service: Service, metrics: Metrics, settings: Settings) -> None:
        self._service, self._settings, self.metrics = service, settings, metrics
        self._thread_pool = ThreadPoolExecutor(settings.limits.thread_pool_size)
        self._pending_count = 0  # Requests that run, or wait for `ready_event` or for a thread.
        self.ready_event = asyncio.Event()  # Set when the search is compiled, or at shutdown.
        self.is_serving = False  # The health status.

    def open_call(
        self,
        transport_name: str,
        method_name: str,
        headers: Mapping[str, Any],
        timeout_seconds: float | None,
        peer_host: str,
        forwarded_for: str,
    ) -> CallContext:
        """Authenticate `headers`, and return the context of a call that has `timeout_seconds` left.

        `forwarded_for` has the values of all its X-Forwarded-For headers, joined by commas.
        """
        deadline = compute_search_deadline(time.monotonic(), timeout_seconds)
        client = identify_client(peer_host, forwarded_for, self._settings.trusted_proxies)
        call = CallContext(transport_name, method_name, headers, deadline, client)
        if not is_authenticated(headers, self._settings):
            raise self._log_failure(call, ServerError("UNAUTHENTICATED", "authorization"))
        return call

    def parse_request(self, request_class: Any, data: bytes, call: CallContext) -> Any:
        """Return the `request_class` message that `data` encodes."""
        if len(data) > MAX_MESSAGE_BYTES:
            raise self._log_failure(call, ServerError("TOO_LARGE", limit=MAX_MESSAGE_BYTES))
        try:
            return request_class.FromString(data)
        except DecodeError:
            error = ServerError("UNREADABLE", message=request_class.DESCRIPTOR.name)
            raise self._log_failure(call, error) from None

    async def handle_request(self, request: Any, call: CallContext) -> Any:
        """Return the response to `request`, or a stream's last one. Cancellation stops the call's search."""
        if self._pending_count >= MAX_OPEN_CALLS:
            raise self._log_failure(call, ServerError("BUSY"))
        future = None
        self._pending_count += 1
        call.is_pending = True
        try:
            await self.ready_event.wait()
            if call.method_name in _SHORT_METHOD_NAMES:
                call.is_on_event_loop = True
                with suppress(ThreadRequired):
                    return self._run_handler(request, call)
                call.is_on_event_loop, call.simulation_count = False, 0
            future = self._thread_pool.submit(self._run_handler, request, call)
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            call.is_cancelled = True
            if future is None or future.cancel():  # Otherwise `_run_handler` has started, and logs it.
                self._log_failure(call, ServerError("CANCELLED"))
            raise
        finally:
            self._pending_count -= 1
            call.is_pending = False

    async def stream_responses(self, request: Any, call: CallContext) -> AsyncGenerator[Any, None]:
        """Yield the responses to `request`. A slow consumer skips intermediate ones, never the last."""
        loop, responses = asyncio.get_running_loop(), asyncio.Queue[Any]()

        def offer_response(response: Any) -> bool:
            """Queue `response` from a pool thread. Return False if the previous one is still unread."""
            if is_accepted := responses.empty():
                loop.call_soon_threadsafe(responses.put_nowait, response)
            return is_accepted

        call.send_update = offer_response
        task = loop.create_task(self.handle_request(request, call))
        task.add_done_callback(lambda _: responses.put_nowait(None))
        try:
            while (response := await responses.get()) is not None:
                yield response
            yield task.result()
        finally:
            task.cancel()

    def _run_handler(self, request: Any, call: CallContext) -> Any:
        """Run the handler of `call` on this thread, and log the outcome."""
        try:
            response = getattr(self._service, call.method_name)(request, call)
        except FungiError as error:
            raise self._log_failure(call, error) from None
        except ThreadRequired:
            raise
        except Exception:
            logger.exception("%s failed", call.method_name)
            raise self._log_failure(call, ServerError("FAULT")) from None
        self._log_outcome(call, "OK", "-")
        return response

    def _log_failure(self, call: CallContext, error: FungiError) -> RpcError:
        """Log that `call` ended with `error`, and return the status for its client."""
        rpc_error = RpcError(error, call.translator)
        self._log_outcome(call, rpc_error.code.name, rpc_error.reason)
        return rpc_error

    def _log_outcome(self, call: CallContext, code: str, reason: str) -> None:
        """Log `call` with the status `code` and `reason`, or as CANCELLED if its client cancelled it."""
        code = "CANCELLED" if call.is_cancelled else code
        self.log_call(
            call.transport_name, call.method_name, code, reason, call.start_time, call.simulation_count
        )

    def log_call(
        self,
        transport_name: str,
        method_name: str,
        code: str,
        reason: str,
        start_time: float,
        simulation_count: int = 0,
    ) -> None:
        """Count and log a call that began at `start_time`, by `time.perf_counter`. This is thread-safe.

        The line holds no part of the request, and so no token or key.
        """
        elapsed_seconds = time.perf_counter() - start_time
        self.metrics.record_call(method_name, code, elapsed_seconds, simulation_count)
        if logger.isEnabledFor(logging.INFO):
            timestamp = datetime.now().isoformat(" ", "milliseconds").replace(".", ",")
            usage = f"ms={1000 * elapsed_seconds:.1f} simulations={simulation_count}"
            with suppress(OSError):  # Not `logger.info`, which would add 10% to a short hint.
                sys.stderr.write(
                    f"{timestamp} {transport_name} {method_name} code={code} reason={reason} {usage}\n"
                )
