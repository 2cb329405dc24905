"""A worker's handle on the process of a Python bot: starting it, its timeouts, and reuse between deals.

`subprocess` starts it, since a Dask worker is daemonic and so may not use `multiprocessing`.
"""

import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from funjai.lab.arena.bot_host import Message
from funjai.lab.arena.identity import Component

_START_TIMEOUT_SECONDS = 300.0  # for Python and Funjai's engine, before any of the bot's code runs
_COMPILATION_TIMEOUT_SECONDS = 300.0  # added at most to a load or a move in which Numba compiles
_IDLE_TIMEOUT_SECONDS = 10.0  # between deals: ends the process on a cluster whose arena was killed
_STOP_TIMEOUT_SECONDS = 5.0
_POLL_INTERVAL_SECONDS = 0.05
_SUSPENSION_SECONDS = 1.0  # a longer gap between polls means that this process was suspended
_MAX_MESSAGE_BYTES = 2**16
_FINAL_KEYS = frozenset(("root_directory", "loaded", "seconds", "error"))


class Forfeit(Exception):
    """A player gave no legal move in time. The message is the cause."""


class BotTimeout(Forfeit):
    """A player exceeded its timeout."""


@dataclass(frozen=True)
class BotSpec:
    """The location, the timeouts and the parameters of a Python bot."""

    label: str  # prefixes the bot's output
    source: str  # a module's name, or a file's absolute path
    function: str
    timeout: float  # seconds for a move
    load_timeout: float  # seconds for importing `source`
    parameters: Mapping[str, str] = field(default_factory=dict)  # the function's own, as typed


def _describe_exit(exit_code: int) -> str:
    """Return the forfeit cause for `exit_code`, which is negative for a signal."""
    with suppress(ValueError):
        return f"its process was killed by {signal.Signals(-exit_code).name}"
    return f"its process exited with code {exit_code}"


class _Connection:
    """One supervised process. A watchdog thread stops it at the deadline, which ends a blocked read."""

    def __init__(self, label: str, components: set[Component]) -> None:
        """Start the process. The components that it reports are added to `components`."""
        self._supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "funjai.lab.arena.supervisor", str(os.getpid()), label],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Either option keeps Ctrl-C away from the bot, which would otherwise forfeit.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._supervisor.stdin and self._supervisor.stdout
        self._requests, self._messages = self._supervisor.stdin, self._supervisor.stdout
        self._components = components
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self._deadline, self._has_expired = math.inf, False
        threading.Thread(target=self._enforce_deadline, daemon=True).start()

    def _enforce_deadline(self) -> None:
        """Poll until the process is stopped, and stop it once the deadline has passed."""
        previous_time = monotonic()
        while not self._stopped.wait(_POLL_INTERVAL_SECONDS):
            with self._lock:
                if (now := monotonic()) - previous_time > _SUSPENSION_SECONDS:
                    self._deadline += now - previous_time - _SUSPENSION_SECONDS / 2
                if now > self._deadline:
                    self._has_expired = True
                    self.stop_process()
            previous_time = now

    def set_deadline(self, deadline: float) -> bool:
        """Stop the process at `deadline`, a `monotonic` time. Return False if it is already stopped."""
        with self._lock:
            self._deadline = deadline
            return not self._stopped.is_set()

    def stop_process(self) -> None:
        """Stop the bot and its descendants, and wait for them."""
        with self._lock:
            if self._stopped.is_set():
                return
            self._stopped.set()
            self._supervisor.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._supervisor.wait(_STOP_TIMEOUT_SECONDS)
            if sys.platform != "win32":
                with suppress(OSError):  # needed only if the supervisor itself was killed
                    os.killpg(self._supervisor.pid, signal.SIGKILL)
            self._supervisor.wait()
            for pipe in (self._requests, self._messages):
                with suppress(OSError):
                    pipe.close()

    def _receive_reply(self, timeout: float) -> Message:
        """Handle notifications until another message arrives. The `timeout` pauses while Numba compiles."""
        remaining_seconds, last_deadline = timeout, self._deadline + _COMPILATION_TIMEOUT_SECONDS
        while line := self._messages.readline(_MAX_MESSAGE_BYTES):
            message: Message = dict(json.loads(line))
            if "component" in message:
                name, value = message["component"]
                self._components.add((name, value))
            elif "is_compiling" not in message:
                return message
            elif message["is_compiling"]:
                remaining_seconds = self._deadline - monotonic()
                self.set_deadline(last_deadline)
            else:
                self.set_deadline(min(last_deadline, monotonic() + remaining_seconds))
        return {}

    def exchange_messages(self, request: Message | None, timeout: float) -> Message:
        """Send `request`, if any, and return the reply. Raise Forfeit without one in `timeout` seconds."""
        self.set_deadline(monotonic() + timeout)
        reply: Message = {}
        with suppress(OSError, ValueError, TypeError):  # a closed pipe, or bytes that are no message
            if request is not None:
                self._requests.write(pickle.dumps(request))
                self._requests.flush()
        with suppress(OSError, ValueError, TypeError):
            reply = self._receive_reply(timeout)
        self.set_deadline(math.inf)
        if self._has_expired or reply.get("seconds", 0) > timeout:
            raise BotTimeout(f"time-out after {timeout:g} s")
        if _FINAL_KEYS.isdisjoint(reply):
            self.stop_process()
            raise Forfeit(
                _describe_exit(reply["exit_code"]) if "exit_code" in reply else "its process broke the pipe"
            )
        return reply


class BotProcess:
    """The process of one bot, started on first use and again after a timeout or a crash."""

    def __init__(self, spec: BotSpec) -> None:
        self._spec, self._is_closed = spec, False
        self._connection: _Connection | None = None
        self.components: set[Component] = set()  # of every start so far
        self.root_directory = Path()  # that file components are relative to

    def load_bot(self) -> _Connection:
        """Start a process and import the bot in it.

        Raise Forfeit if the import fails. Raise ValueError or OSError if the fault is not the bot's play:
        the source or a module is missing on this machine, or the process does not start.
        """
        spec = self._spec
        self._connection = connection = _Connection(spec.label, self.components)
        request = {
            "source": spec.source,
            "function": spec.function,
            "parameters": spec.parameters,
            "import_paths": sys.path,
        }
        if self._is_closed:
            connection.stop_process()
        try:
            reply = connection.exchange_messages(request, _START_TIMEOUT_SECONDS)
        except Forfeit as error:
            raise OSError(f"no process could be started for {spec.label}: {error}") from None
        self.root_directory = Path(reply["root_directory"])
        try:
            reply = connection.exchange_messages(None, spec.load_timeout)
        except Forfeit as error:
            raise type(error)(f"cannot be loaded: {error}") from None
        if "error" in reply:
            connection.stop_process()
            if reply["is_missing"]:
                raise ValueError(f"{spec.source} {reply['error']}")
            raise Forfeit(reply["error"])
        return connection

    def request_move(self, request: Message, timeout: float) -> Message:
        """Return the bot's reply to `request`, or raise Forfeit. A start is not charged to `timeout`."""
        if not ((connection := self._connection) and connection.set_deadline(math.inf)):
            connection = self.load_bot()
        reply = connection.exchange_messages(request, timeout)
        if "error" in reply:
            raise Forfeit(reply["error"])
        return reply

    def set_idle_timeout(self, seconds: float) -> None:
        """Stop the process if it gets no request within `seconds`."""
        if self._connection:
            self._connection.set_deadline(monotonic() + seconds)

    def close(self) -> None:
        """Stop the process permanently. Another thread may be waiting for its move."""
        self._is_closed = True
        if self._connection:
            self._connection.stop_process()


# This worker's processes by player id, and those that a deal is using. A Dask worker may run several deals.
_processes = defaultdict[str, list[BotProcess]](list)
_borrowed_processes = set[BotProcess]()
_processes_lock = threading.Lock()


@contextmanager
def borrow_process(player_id: str, spec: BotSpec) -> Iterator[BotProcess]:
    """Yield an idle process of the player `player_id`, or a new one for `spec`."""
    with _processes_lock:
        process = next(
            (candidate for candidate in _processes[player_id] if candidate not in _borrowed_processes), None
        )
        if process is None:
            _processes[player_id].append(process := BotProcess(spec))
        _borrowed_processes.add(process)
    try:
        process.set_idle_timeout(math.inf)
        yield process
    finally:
        process.set_idle_timeout(_IDLE_TIMEOUT_SECONDS)
        with _processes_lock:
            _borrowed_processes.remove(process)


def stop_processes(player_id: str) -> None:
    """Stop this worker's processes of the player `player_id`. A deal that still uses one raises OSError."""
    with _processes_lock:
        processes = list(_processes[player_id])
    for process in processes:
        process.close()
