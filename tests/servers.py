"""Real servers for tests, each a `funjai serve` process on loopback."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import grpc
import pytest
from fork_server import run_forked
from grpc_health.v1 import health_pb2, health_pb2_grpc

from funjai.clients import Client, ServiceError

FUNJAI_EXECUTABLE = str(Path(sys.executable).with_name("funjai"))
TEST_DATA_DIRECTORY = Path(__file__).with_name("data")
ALLOWED_ORIGIN = "https://fungi.example"
_COMMAND_TIMEOUT_SECONDS = 240


def run_funjai(*arguments, stdin_text="", env=None):
    """Run `funjai` with `arguments` and the extra variables `env`, and return the CompletedProcess.

    With `env` it starts a new interpreter. Otherwise it uses `run_forked`, which is faster.
    """
    command = [FUNJAI_EXECUTABLE, *map(str, arguments)]
    if env is None and sys.platform == "linux":
        return run_forked(command, stdin_text, _COMMAND_TIMEOUT_SECONDS)
    return subprocess.run(
        command,
        input=stdin_text,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        timeout=_COMMAND_TIMEOUT_SECONDS,
    )


def set_data_directory(directory, patch):
    """Set the environment through the MonkeyPatch `patch`, so that data is stored under `directory`."""
    patch.setenv("XDG_DATA_HOME", str(directory))
    patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(directory))  # platformdirs reads this on Windows.


def open_grpc_channel(address):
    """Return an insecure gRPC channel to `address` that ignores HTTP proxies."""
    return grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])


def get_health_status(address):
    """Return the serving status that the gRPC health service at `address` reports."""
    with open_grpc_channel(address) as channel:
        return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), 60).status


@dataclass
class RunningServer:
    """A `funjai serve` process, with its `host:port` addresses by protocol name and a connected client."""

    process: subprocess.Popen
    addresses: dict
    log_file: Path
    client: Client

    @property
    def address(self):
        """The gRPC address."""
        return self.addresses["gRPC"]

    @property
    def log(self):
        """The text that the server has written to stderr."""
        return self.log_file.read_text()


@contextmanager
def run_server(*options, env=None, preexec_fn=None, executable=FUNJAI_EXECUTABLE, **client_options):
    """Run `funjai serve` with `options`, yield a RunningServer once it is ready, and then kill it.

    The gRPC port is a free one unless `options` names another. `env` has extra environment variables, and
    `client_options` are passed to Client.
    """
    port_count = 1 + len([flag for flag in ("--http-port", "--metrics-port") if flag in options])
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [executable, "serve", "--port", "0", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            preexec_fn=preexec_fn,
            env=os.environ | (env or {}),
        ) as process,
    ):
        try:
            lines = [process.stdout.readline().split() for _ in range(port_count)]
            assert all(lines), Path(log.name).read_text()
            addresses = {words[0]: words[-1] for words in lines}
            with Client(addresses["gRPC"], timeout=200, **client_options) as client:
                client.get_info()  # Blocks until the search is compiled.
                yield RunningServer(process, addresses, Path(log.name), client)
        finally:
            process.kill()


def capture_service_error(call, *arguments, **options):
    """Return the ServiceError that `call(*arguments, **options)` must raise."""
    with pytest.raises(ServiceError) as exception_info:
        call(*arguments, **options)
    return exception_info.value
