"""Runs a Python script in a fork of a process that has already imported the third-party dependencies.

Those imports are most of the CPU time of a short `funjai` command. The fork still imports Funjai itself, and
has its own pipes, environment, working directory and exit code. This file is also the server's main module.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module

_PRELOADED_MODULES = """
    babel.numbers filelock fluent.runtime google.protobuf.json_format grpc importlib.metadata numba psutil
    rich.console rich.progress rich.table typer typer._adapters wcwidth
""".split()  # noqa: SIM905
# Prefixes of the environment variables that the interpreter or a preloaded module reads at startup.
_STARTUP_VARIABLE_PREFIXES = "PYTHON", "LANG", "LC_", "NUMBA_", "GRPC_"
_MAX_MESSAGE_BYTES = 2**17
_request_lock = threading.Lock()


@cache
def _connect_to_server(startup_variables):
    """Return the socket of a server that runs until this process exits. `startup_variables` is its key."""
    client_socket, server_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with server_socket:
        server = subprocess.Popen(
            [sys.executable, "-P", __file__, str(server_socket.fileno())],
            stdin=subprocess.PIPE,  # Python configures its streams at startup, by the type of their files.
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[server_socket.fileno()],
        )
    atexit.register(lambda: (server.kill(), server.communicate()))
    return client_socket


def _read_to_end(descriptor):
    """Return the UTF-8 text from the pipe `descriptor`, and close it."""
    with os.fdopen(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


def run_forked(command, stdin_text, timeout_seconds):
    """Run `command`, a script's path and its arguments, and return the CompletedProcess. Linux only.

    After `timeout_seconds`, SIGALRM kills the process.
    """
    variables = frozenset(
        item for item in os.environ.items() if item[0].startswith(_STARTUP_VARIABLE_PREFIXES)
    )
    request = json.dumps([command, dict(os.environ), os.getcwd(), timeout_seconds]).encode()  # noqa: PTH109
    with _request_lock, ThreadPoolExecutor(2) as readers:
        connection = _connect_to_server(variables)
        (child_stdin, stdin), (stdout, child_stdout), (stderr, child_stderr) = (os.pipe() for _ in range(3))
        child_descriptors = child_stdin, child_stdout, child_stderr
        socket.send_fds(connection, [request], child_descriptors)
        for descriptor in child_descriptors:
            os.close(descriptor)
        outputs = readers.map(_read_to_end, (stdout, stderr))
        with suppress(BrokenPipeError), os.fdopen(stdin, "w", encoding="utf-8") as pipe:
            pipe.write(stdin_text)
        return subprocess.CompletedProcess(command, int(connection.recv(_MAX_MESSAGE_BYTES)), *outputs)


def _fork_on_request(connection):
    """Fork for each request on `connection`, and reply with the child's exit code.

    Only the children return, each with its request and the descriptors of its standard streams.
    """
    while True:
        request, descriptors, *_ = socket.recv_fds(connection, _MAX_MESSAGE_BYTES, 3)
        if not request:
            sys.exit()
        if (child_pid := os.fork()) == 0:
            return json.loads(request), descriptors
        for descriptor in descriptors:
            os.close(descriptor)
        connection.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1]))


def _run_server():
    """Import `_PRELOADED_MODULES`, and then run each requested script in a child process."""
    for name in _PRELOADED_MODULES:
        with suppress(ImportError):
            import_module(name)
    gc.freeze()  # A collection in a child would copy the pages of all these objects.
    with socket.socket(fileno=int(sys.argv[1])) as connection:
        (command, environment, working_directory, timeout_seconds), descriptors = _fork_on_request(connection)
    for stream_number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, stream_number)
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(working_directory)
    signal.alarm(timeout_seconds)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _run_server()
