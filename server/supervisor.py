"""Runs a server as several worker processes that share its ports through SO_REUSEPORT. It needs Linux.

The supervisor starts no thread and no gRPC object, so that it can fork a worker at any time.
"""

import logging
import multiprocessing
import os
import shutil
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from enum import IntEnum
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from funjai.server import http_app  # noqa: F401  # Imported once, so that the workers share its memory.
from funjai.server.lifecycle import SHUTDOWN_SECONDS, Server, warm_up_search
from funjai.server.metrics import enable_multiprocess_metrics
from funjai.server.settings import Settings
from funjai.server.worker_table import WorkerTable

_POLL_INTERVAL_SECONDS = 0.02
_SUPERVISION_INTERVAL_SECONDS = 0.2
_MIN_RESTART_INTERVAL_SECONDS = 1.0
_PORT_FIELDS = {"gRPC": "port", "HTTP": "http_port", "metrics": "metrics_port"}  # Of `Settings`.

logger = logging.getLogger("funjai")


class _Stage(IntEnum):
    """How far a worker has started."""

    FORKED = 0
    LISTENING = 1
    WARM = 2
    RELEASED = 3  # Set by the supervisor, once all are warm.


def _reserve_port(settings: Settings, port: int) -> socket.socket:
    """Return a socket that holds `port` for the workers, and accepts nothing. Raise ValueError if taken."""
    with settings.create_listener(port) as probe:  # Without SO_REUSEPORT, so it joins no other server.
        family, address = probe.family, probe.getsockname()
    reservation = socket.socket(family)
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)  # Ignores connections in TIME_WAIT.
    reservation.bind(address)
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)  # Another server's probe now fails.
    return reservation


class Supervisor:
    """Has the interface of `Server`, for `worker_count` processes. It replaces a worker that exits."""

    def __init__(
        self, settings: Settings, keys: list[str], worker_count: int, on_compiling: Callable[[], object]
    ) -> None:
        self._keys, self._on_compiling, self._cleanup = keys, on_compiling, ExitStack()
        ports = {
            name: self._cleanup.enter_context(_reserve_port(settings, port)).getsockname()[1]
            for name, field_name in _PORT_FIELDS.items()
            if (port := getattr(settings, field_name)) is not None
        }
        self.addresses = {name: settings.format_address(port) for name, port in ports.items()}
        port_fields: dict[str, Any] = {_PORT_FIELDS[name]: port for name, port in ports.items()}
        self._settings = replace(settings, shares_ports=True, **port_fields)
        self._metrics_directory = None
        if "metrics" in ports:
            self._metrics_directory = self._cleanup.enter_context(
                tempfile.TemporaryDirectory(prefix="funjai-")
            )
        self._context, self._table = multiprocessing.get_context("fork"), WorkerTable(worker_count)
        self._stages, self._is_running = self._table.stages, False
        # Only the supervisor keeps the write end, so the workers read end of file once it has exited.
        self._exit_reader, self._exit_writer = os.pipe()
        self._workers = [self._start_worker(index) for index in range(worker_count)]
        self._start_times = [time.monotonic()] * worker_count
        self._wait_for_stage(_Stage.LISTENING)

    def _start_worker(self, worker_index: int) -> BaseProcess:
        """Fork the worker at `worker_index`."""
        process = self._context.Process(target=self._run_worker, args=[worker_index], daemon=True)
        process.start()
        return process

    def _wait_for_stage(self, stage: _Stage) -> None:
        """Block until all workers have reached `stage`. Raise OSError if one exits first."""
        while min(self._stages) < stage:
            if wait([worker.sentinel for worker in self._workers], _POLL_INTERVAL_SECONDS):
                raise OSError("a worker process exited while the server was starting")

    def warm_up(self, _: object) -> None:
        """Block until all workers handle calls."""
        self._wait_for_stage(_Stage.WARM)
        self._is_running = True
        for index in range(len(self._workers)):
            self._stages[index] = _Stage.RELEASED

    def supervise(self) -> None:
        """Replace the workers that have exited. Call it several times a second."""
        for index, worker in enumerate(self._workers):
            if worker.is_alive():
                continue
            self._table.clear_worker(index)
            if time.monotonic() - self._start_times[index] >= _MIN_RESTART_INTERVAL_SECONDS:
                logger.warning("Worker %d exited with status %d, and is replaced", index, worker.exitcode)
                worker.close()
                self._workers[index], self._start_times[index] = self._start_worker(index), time.monotonic()

    def drain(self) -> None:
        """Drain all workers, and block until they have exited."""
        deadline = time.monotonic() + 2 * SHUTDOWN_SECONDS
        for worker in self._workers:
            worker.terminate()
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()
        self._cleanup.close()

    def _exit_with_supervisor(self) -> None:
        """In a worker: exit as soon as the supervisor has, as after a kill."""
        os.read(self._exit_reader, 1)
        if self._metrics_directory:
            shutil.rmtree(self._metrics_directory, ignore_errors=True)
        os._exit(1)

    def _run_worker(self, worker_index: int) -> None:
        """In a worker: serve until SIGTERM, and then drain."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The supervisor handles Ctrl-C.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.close(self._exit_writer)
        threading.Thread(target=self._exit_with_supervisor, daemon=True).start()
        self._table.pids[worker_index] = os.getpid()
        if self._metrics_directory:
            enable_multiprocess_metrics(self._metrics_directory, worker_index)
        if self._is_running:  # A replacement listens only once it is warm, so that no call waits for it.
            warm_up_search(self._on_compiling)
        server = Server(self._settings, self._keys, self._table, worker_index)
        if not self._is_running:
            self._stages[worker_index] = _Stage.LISTENING
            if worker_index:  # The first worker fills the compile cache for all.
                self._sleep_until(lambda: self._stages[0] >= _Stage.WARM)
            warm_up_search(self._on_compiling)
            self._stages[worker_index] = _Stage.WARM
            self._sleep_until(lambda: self._stages[worker_index] == _Stage.RELEASED)
        stop_event = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: stop_event.set())
        server.set_ready()
        # A signal that is delivered to another thread does not interrupt the wait, so it needs a timeout.
        while not stop_event.wait(_SUPERVISION_INTERVAL_SECONDS):
            pass
        server.drain()

    @staticmethod
    def _sleep_until(condition: Callable[[], bool]) -> None:
        """Block until `condition` returns True."""
        while not condition():
            time.sleep(_POLL_INTERVAL_SECONDS)
