"""Serves an ASGI application over HTTP/1.1 on the running event loop, and closes idle connections."""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import h11
import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from funjai.server.dispatcher import DropReason
from funjai.server.limits import CLIENT_TIMEOUT_SECONDS, MIN_UPLOAD_BYTES_PER_SECOND

_POLL_INTERVAL_SECONDS = 1.0
_ACCEPT_BATCH_SIZE = 16  # Connections that are accepted in one iteration of the event loop.
_ACCEPT_RETRY_SECONDS = 1.0
_MIN_LISTEN_BACKLOG = 128
_WRITE_CHUNK_BYTES = 32 * 1024

logger = logging.getLogger("funjai")


class ConnectionObserver:
    """Receives the failures that do not reach the ASGI application. This base class ignores them."""

    def report_invalid_request(self) -> None:
        """Handle the receipt of bytes that are not an HTTP request."""

    def report_dropped_connection(self) -> None:
        """Handle the closing of a connection that waited for its client."""

    def report_dropped_request(self, scope: Scope | None, reason: DropReason, start_time: float) -> None:
        """Handle a dropped connection's unfinished request. `scope` is None if its headers were partial."""


class _Connection(H11Protocol):
    """An HTTP connection with timeouts before, during and after a request. Uvicorn has only an idle one.

    The client must make progress before `client_deadline`, by `time.perf_counter`. Uploaded bytes postpone it
    in proportion to their count, and each chunk of a response that the client reads resets it.
    """

    def __init__(self, server: "HttpServer", connection_socket: socket.socket) -> None:
        super().__init__(server.uvicorn.config, server.uvicorn.server_state, {})
        self._owner, self._socket = server, connection_socket
        self._request_start_time = time.perf_counter()
        self._reset_deadline()
        self._poll_timer = self.loop.call_later(_POLL_INTERVAL_SECONDS, self._check_timeout)

    def _reset_deadline(self) -> None:
        """Set `client_deadline` to `CLIENT_TIMEOUT_SECONDS` from now."""
        self.client_deadline = time.perf_counter() + CLIENT_TIMEOUT_SECONDS

    @property
    def _has_open_request(self) -> bool:
        """Whether a request's headers have arrived and its response is incomplete."""
        return self.cycle is not None and not self.cycle.response_complete

    @property
    def is_busy(self) -> bool:
        """Whether the client waits for the server, and not the reverse."""
        if not self._has_open_request or self.flow.write_paused:
            return False
        return not self.cycle.more_body or self.flow.read_paused

    def _check_timeout(self) -> None:
        """Drop the connection if `client_deadline` has passed, or else schedule the next check."""
        if self.is_busy:
            self._reset_deadline()
        if time.perf_counter() > self.client_deadline:
            self.drop(DropReason.CLIENT_TIMEOUT)
        else:
            self._poll_timer = self.loop.call_later(_POLL_INTERVAL_SECONDS, self._check_timeout)

    def drop(self, reason: DropReason) -> None:
        """Close the connection at once, and report it."""
        observer = self._owner.observer
        self.unregister()
        observer.report_dropped_connection()
        if self.transport is None:  # The TLS handshake is not complete.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            return
        if self._has_open_request or self.transport.get_write_buffer_size():
            observer.report_dropped_request(self.scope, reason, self._request_start_time)  # type: ignore[arg-type]
        elif self.conn.their_state is h11.IDLE and self.conn.trailing_data[0]:
            observer.report_dropped_request(None, reason, self._request_start_time)
        self.transport.abort()

    def unregister(self) -> None:
        """Stop the timeout checks, and remove the connection from the server's set."""
        self._poll_timer.cancel()
        self._owner.connections.discard(self)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Limit the write buffer of `transport` to one chunk."""
        transport.set_write_buffer_limits(_WRITE_CHUNK_BYTES)
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        """Unregister the connection."""
        self.unregister()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Extend `client_deadline` in proportion to the length of `data`, and parse it."""
        now = time.perf_counter()
        if self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]:
            self._request_start_time = now
        if self.conn.our_state is not h11.DONE:  # A rejected request's body extends no deadline.
            extension_seconds = len(data) / MIN_UPLOAD_BYTES_PER_SECOND
            self.client_deadline = min(self.client_deadline + extension_seconds, now + CLIENT_TIMEOUT_SECONDS)
        super().data_received(data)

    def resume_writing(self) -> None:
        """Reset `client_deadline`, since the client has read a chunk."""
        self._reset_deadline()
        super().resume_writing()

    def on_response_complete(self) -> None:
        """Reset `client_deadline` for the next request."""
        self._reset_deadline()
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        """Report the malformed request, and respond with 400 unless a response has already started."""
        if self._has_open_request:
            self.cycle.disconnected = True  # The application logs the request, and must not respond.
        else:
            self._owner.observer.report_invalid_request()
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().send_400_response(msg)
        else:
            self.transport.close()


async def _send_in_chunks(send: Send, message: Message) -> None:
    """Send the body of `message` in chunks, so that flow control shows the progress of a slow reader."""
    body = message.get("body", b"")
    if len(body) <= _WRITE_CHUNK_BYTES:
        return await send(message)
    for offset in range(0, len(body), _WRITE_CHUNK_BYTES):
        await send({**message, "body": body[offset : offset + _WRITE_CHUNK_BYTES], "more_body": True})
    await send({**message, "body": b""})


class HttpServer:
    """The HTTP transport. Create it on the event loop. It accepts connections from `listener` after `start`.

    Over `max_connections`, the idle connection that is closest to its timeout is evicted. This class accepts
    connections itself, because uvicorn does not see one until its TLS handshake is complete.
    """

    def __init__(
        self,
        application: ASGIApp,
        listener: socket.socket,
        max_connections: int,
        observer: ConnectionObserver,
        tls_cert: Path | None = None,
        tls_key: Path | None = None,
    ) -> None:
        async def run_application(scope: Scope, receive: Receive, send: Send) -> None:
            """Run `application` for one ASGI request, and send its response body in chunks."""
            await application(scope, receive, partial(_send_in_chunks, send))

        config = uvicorn.Config(
            run_application,
            http=H11Protocol,
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,  # See client_identity.py.
            ssl_certfile=tls_cert,
            ssl_keyfile=tls_key,
        )
        config.load()
        self.uvicorn, self.observer = uvicorn.Server(config), observer
        self.port: int = listener.getsockname()[1]
        self.connections = set[_Connection]()
        self._listener, self._max_connections = listener, max_connections
        self._handshake_tasks = set[asyncio.Task[Any]]()
        listener.setblocking(False)
        listener.listen(max(max_connections, _MIN_LISTEN_BACKLOG))
        with suppress(AttributeError, OSError):  # Not on Windows. It bounds the kernel's unsent data.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _WRITE_CHUNK_BYTES)

    async def start(self) -> None:
        """Start accepting connections."""
        self._serve_task = asyncio.create_task(self.uvicorn.serve(sockets=[]))
        self._accept_task = asyncio.create_task(self._accept_forever())

    async def _accept_forever(self) -> None:
        """Accept connections in batches until the task is cancelled, and then close the listener."""
        loop = asyncio.get_running_loop()
        with self._listener:
            while True:
                for _ in range(_ACCEPT_BATCH_SIZE):
                    try:
                        self._add_connection((await loop.sock_accept(self._listener))[0])
                    except OSError as error:
                        # Windows reports a client that disconnected early with a `winerror`.
                        if not isinstance(error, ConnectionError) and not getattr(error, "winerror", None):
                            logger.error("Cannot accept a connection on port %d: %s", self.port, error)
                            await asyncio.sleep(_ACCEPT_RETRY_SECONDS)
                await asyncio.sleep(0)

    def _add_connection(self, connection_socket: socket.socket) -> None:
        """Register the accepted `connection_socket`, and evict an idle connection if over the limit."""
        connection = _Connection(self, connection_socket)
        self.connections.add(connection)
        task = asyncio.create_task(self._open_transport(connection, connection_socket))
        self._handshake_tasks.add(task)
        task.add_done_callback(self._handshake_tasks.discard)
        if len(self.connections) > self._max_connections:
            idle_connections = (candidate for candidate in self.connections if not candidate.is_busy)
            min(idle_connections, key=lambda candidate: candidate.client_deadline).drop(DropReason.EVICTED)

    async def _open_transport(self, connection: _Connection, connection_socket: socket.socket) -> None:
        """Attach `connection` to `connection_socket`, after the TLS handshake if TLS is enabled."""
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection, connection_socket, ssl=self.uvicorn.config.ssl
            )
        except OSError:  # The TLS handshake failed.
            connection.unregister()

    async def stop(self, grace_seconds: float) -> None:
        """Refuse new connections, and wait up to `grace_seconds` for the open requests."""
        self._accept_task.cancel()
        self.uvicorn.should_exit = True
        await asyncio.wait([self._serve_task], timeout=grace_seconds)
