"""A running server: its event loop, its ports, its start and its graceful shutdown."""

import asyncio
import gc
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from prometheus_client import make_asgi_app

from funjai.coach.advice import warm_up
from funjai.engine.jit import notify_on_compilation
from funjai.server.dispatcher import Dispatcher
from funjai.server.grpc_server import GrpcServer
from funjai.server.limits import MAX_OPEN_CALLS
from funjai.server.metrics import Metrics
from funjai.server.scheduler import Scheduler
from funjai.server.service import Service
from funjai.server.settings import Settings
from funjai.server.tokens import GameTokenCodec
from funjai.server.worker_table import WorkerTable

if TYPE_CHECKING:
    from funjai.server.http_server import HttpServer

DRAIN_SECONDS = 2.0  # At shutdown, searches are stopped after this time.
SHUTDOWN_SECONDS = DRAIN_SECONDS + 1  # With the time for sending their responses.
_MAX_METRICS_CONNECTIONS = 16


def _reserve_descriptors() -> int:
    """Raise the file descriptor limit, and return a port's connection limit: up to a third of it."""
    if sys.platform == "win32":
        return MAX_OPEN_CALLS
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    requested_limit = 3 * MAX_OPEN_CALLS
    if hard_limit != resource.RLIM_INFINITY:
        requested_limit = min(hard_limit, requested_limit)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, requested_limit), hard_limit))
    return min(MAX_OPEN_CALLS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 3)


def warm_up_search(on_compiling: Callable[[], object]) -> None:
    """Load all the compiled code that a server runs. `on_compiling` is called if it must be compiled."""
    with notify_on_compilation(on_compiling):
        warm_up()
    gc.freeze()  # Numba's many objects would lengthen every full collection.


class Server:
    """Listens once it is created. Calls wait, and health is NOT_SERVING, until `warm_up` returns.

    All ports share one event loop, which has its own thread. The public methods block their caller.
    """

    def __init__(
        self, settings: Settings, keys: list[str], table: WorkerTable | None = None, worker_index: int = 0
    ) -> None:
        self._scheduler = Scheduler(settings.limits, table=table, worker_index=worker_index)
        service = Service(GameTokenCodec(keys), self._scheduler)
        self._dispatcher = Dispatcher(service, Metrics(self._scheduler), settings)
        self._transports: dict[str, GrpcServer | HttpServer] = {}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="event-loop", daemon=True).start()
        self._run_on_loop(self._start_transports(settings))
        self.ports = {name: transport.port for name, transport in self._transports.items()}
        self.addresses = {name: settings.format_address(port) for name, port in self.ports.items()}

    def _run_on_loop(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run `coroutine` on the event loop, and block until it completes."""
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start_transports(self, settings: Settings) -> None:
        """Bind every port before any is served, so that an error leaves nothing running."""
        dispatcher, max_connections = self._dispatcher, _reserve_descriptors()
        with ExitStack() as cleanup:
            http_listener, metrics_listener = (
                None if port is None else cleanup.enter_context(settings.create_listener(port))
                for port in (settings.http_port, settings.metrics_port)
            )
            if settings.grpc_enabled:
                self._transports["gRPC"] = GrpcServer(dispatcher, settings, max_connections)
            cleanup.pop_all()
        if http_listener or metrics_listener:
            from funjai.server import http_app, http_server  # Slow, and unused by subprocess_server.
        if http_listener:
            app = http_app.HttpApp(dispatcher, settings)
            self._transports["HTTP"] = http_server.HttpServer(
                app, http_listener, max_connections, app, settings.tls_cert, settings.tls_key
            )
        if metrics_listener:
            self._transports["metrics"] = http_server.HttpServer(
                make_asgi_app(dispatcher.metrics.registry),
                metrics_listener,
                _MAX_METRICS_CONNECTIONS,
                http_server.ConnectionObserver(),
            )
        for transport in self._transports.values():
            await transport.start()

    def warm_up(self, on_compiling: Callable[[], object]) -> None:
        """Load the search and start handling calls. `on_compiling` is called if it must be compiled."""
        warm_up_search(on_compiling)
        self.set_ready()

    def set_ready(self) -> None:
        """Start handling calls, after `warm_up_search`."""
        self._run_on_loop(self._set_ready())

    async def _set_ready(self) -> None:
        """Unblock the waiting calls, and set the health status to SERVING."""
        self._dispatcher.is_serving = True
        self._dispatcher.ready_event.set()
        if isinstance(grpc_server := self._transports.get("gRPC"), GrpcServer):
            grpc_server.set_health(is_serving=True)

    def drain(self) -> None:
        """Reject new calls, and block until the open ones complete or `DRAIN_SECONDS` truncates them."""
        self._scheduler.shutdown_deadline = time.monotonic() + DRAIN_SECONDS
        self._run_on_loop(self._stop_transports())

    async def _stop_transports(self) -> None:
        """Stop all but the metrics port, which stays open until the process exits."""
        self._dispatcher.is_serving = False
        self._dispatcher.ready_event.set()
        transports = [transport for name, transport in self._transports.items() if name != "metrics"]
        await asyncio.gather(*(transport.stop(SHUTDOWN_SECONDS) for transport in transports))
