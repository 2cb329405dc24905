"""The service over gRPC, with the standard health check and reflection, on the running event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from grpc_health.v1 import health_pb2
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_reflection.v1alpha import reflection, reflection_pb2

from funjai.server.dispatcher import SERVICE, Dispatcher, get_message_classes
from funjai.server.grpc_calls import CallMonitor, CallState, GrpcCall
from funjai.server.grpc_connections import ConnectionTable
from funjai.server.limits import (
    CLIENT_TIMEOUT_SECONDS,
    GRPC_IDLE_TIMEOUT_SECONDS,
    MAX_MESSAGE_BYTES,
    MAX_OPEN_CALLS,
)
from funjai.server.settings import Settings

_HEALTH_SERVICE: Any = health_pb2.DESCRIPTOR.services_by_name["Health"]
_REFLECTION_SERVICE: Any = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
# Its messages are those of v1alpha, which is all that grpcio-reflection has.
_REFLECTION_V1_NAME = "grpc.reflection.v1.ServerReflection"
_HEALTH_NAMES = ("", SERVICE.full_name)  # The empty name stands for the whole server.
_OPTIONS = (
    # Up to this size the dispatcher rejects a request, with the reason TOO_LARGE.
    ("grpc.max_receive_message_length", 16 * MAX_MESSAGE_BYTES),
    ("grpc.http2.bdp_probe", 0),  # Keeps the data that is buffered for an unread stream at 64 KiB.
    # Calls that the event loop has not accepted yet. gRPC cancels those over this count.
    ("grpc.server.max_pending_requests", 2 * MAX_OPEN_CALLS),
    ("grpc.server.max_pending_requests_hard_limit", 2 * MAX_OPEN_CALLS),
    ("grpc.server_handshake_timeout_ms", 1000 * CLIENT_TIMEOUT_SECONDS),
    ("grpc.max_connection_idle_ms", 1000 * GRPC_IDLE_TIMEOUT_SECONDS),
    ("grpc.keepalive_time_ms", 20_000),  # Detects clients that vanished without closing.
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.min_ping_interval_without_data_ms", 1000),  # Clients ping to detect a frozen replica.
)


def _is_server_error(record: logging.LogRecord) -> bool:
    """Return False for gRPC's tracebacks about a disconnect during a send or about non-UTF-8 metadata."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, grpc.aio.InternalError | UnicodeDecodeError)


class GrpcServer:
    """The gRPC transport. Create it on the event loop: it binds at once, and serves after `start`."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings, max_connections: int) -> None:
        settings.create_listener(settings.port).close()  # gRPC does not report why it cannot bind.
        logging.getLogger("grpc._cython.cygrpc").addFilter(_is_server_error)
        self._dispatcher, connections = dispatcher, ConnectionTable(max_connections)
        self._monitor = CallMonitor(dispatcher, connections)
        self._server = grpc.aio.server(
            options=(
                *_OPTIONS,
                ("grpc.max_allowed_incoming_connections", max_connections),
                ("grpc.so_reuseport", int(settings.shares_ports)),  # By default, two servers share a port.
            )
        )
        self._health_status: Any = HealthCheckResponse.NOT_SERVING
        self._health_changed = asyncio.Event()
        services = SERVICE, _HEALTH_SERVICE, _REFLECTION_SERVICE
        self._reflection: Any = reflection.aio.ReflectionServicer([service.full_name for service in services])
        self._add_service(SERVICE, self._handle_service_call)
        self._add_service(_HEALTH_SERVICE, self._handle_health_call)
        for name in (_REFLECTION_SERVICE.full_name, _REFLECTION_V1_NAME):
            self._add_service(_REFLECTION_SERVICE, self._handle_reflection_call, name)
        address = settings.format_address(settings.port)
        if settings.tls_cert and settings.tls_key:
            key_pair = settings.tls_key.read_bytes(), settings.tls_cert.read_bytes()
            self.port = self._server.add_secure_port(address, grpc.ssl_server_credentials([key_pair]))
        else:
            self.port = self._server.add_insecure_port(address)
        connections.port = self.port

    def _add_service(
        self,
        service: ServiceDescriptor,
        handler: Callable[[MethodDescriptor, GrpcCall], Awaitable[Any]],
        name: str = "",
    ) -> None:
        """Route every method of `service` to `handler`, under `name` if that is given.

        Each is registered as client-streaming, which is the same on the wire. gRPC then starts `handler` when
        the headers arrive, so that it authenticates before the request is read, and the read can time out.
        """
        method_handlers = {}
        for method in service.methods:
            create_handler: Any = (
                grpc.stream_stream_rpc_method_handler
                if method.server_streaming
                else grpc.stream_unary_rpc_method_handler
            )
            method_handlers[method.name] = create_handler(
                self._monitor.wrap_handler(method.name, partial(handler, method)),
                response_serializer=get_message_classes(method)[1].SerializeToString,
            )
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(name or service.full_name, method_handlers)]
        )

    async def _handle_service_call(self, method: MethodDescriptor, grpc_call: GrpcCall) -> Any:
        """Authenticate, read and dispatch a call of `method`. Return the response of a unary one."""
        dispatcher, context = self._dispatcher, grpc_call.context
        metadata = context.invocation_metadata()
        forwarded_for = ",".join(value for name, value in metadata if name == "x-forwarded-for")
        grpc_call.service_call = call = dispatcher.open_call(
            "grpc", method.name, dict(metadata), context.time_remaining(), grpc_call.peer[0], forwarded_for
        )
        request = dispatcher.parse_request(
            get_message_classes(method)[0], await grpc_call.read_request(), call
        )
        if not method.server_streaming:
            return await dispatcher.handle_request(request, call)
        async with aclosing(dispatcher.stream_responses(request, call)) as responses:
            async for response in responses:
                await grpc_call.write_response(response)

    async def _handle_health_call(self, method: MethodDescriptor, call: GrpcCall) -> Any:
        """Implement Check and Watch. In grpc_health's servicer, one unread Watch blocks all the others."""
        is_known = HealthCheckRequest.FromString(await call.read_request()).service in _HEALTH_NAMES
        if not method.server_streaming:
            if not is_known:
                await call.context.abort(grpc.StatusCode.NOT_FOUND)
            return HealthCheckResponse(status=self._health_status)
        sent_status = None
        while True:
            status = self._health_status if is_known else HealthCheckResponse.SERVICE_UNKNOWN
            if status == sent_status:
                call.set_state(CallState.WATCHING)
                await self._health_changed.wait()
            else:
                await call.write_response(HealthCheckResponse(status=status))
                sent_status = status

    async def _handle_reflection_call(self, method: MethodDescriptor, call: GrpcCall) -> None:
        """Respond to every request of the reflection stream `call`."""
        requests = call.read_requests(get_message_classes(method)[0])
        async for response in self._reflection.ServerReflectionInfo(requests, call.context):
            await call.write_response(response)

    def set_health(self, is_serving: bool) -> None:
        """Set the health status to SERVING or NOT_SERVING, and notify the Watch streams."""
        self._health_status = HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING
        self._health_changed.set()  # Wakes the current waiters only.
        self._health_changed.clear()

    async def start(self) -> None:
        """Start accepting calls and enforcing their timeouts."""
        await self._server.start()
        self._sweep_task = asyncio.create_task(self._monitor.sweep_forever())

    async def stop(self, grace_seconds: float) -> None:
        """Refuse new calls, and cancel those that are still open after `grace_seconds`."""
        self.set_health(is_serving=False)
        await self._server.stop(grace_seconds)
        self._sweep_task.cancel()
