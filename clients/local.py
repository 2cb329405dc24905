"""Starts a private server as a child process of one client."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO


class PrivateAddress(str):
    """A `host:port` string with the server's bearer `token`, which `Client` sends automatically."""

    token: str


class PrivateServer:
    """A running `funjai.server.subprocess_server` process."""

    def __init__(self, address: PrivateAddress, request_pipe: IO[str], reply_pipe: IO[str]) -> None:
        self.address = address
        self._request_pipe = request_pipe
        self._reply_pipe = reply_pipe

    def store_key(self) -> None:
        """Ensure that the key file has the key that encrypts this server's game tokens, or raise OSError."""
        os.write(
            self._request_pipe.fileno(), b"k"
        )  # Unbuffered, so that closing a broken pipe does not raise.
        if not (reply := self._reply_pipe.readline()):
            raise OSError("the local server has ended")
        if cause := json.loads(reply):
            raise OSError(cause)


@contextmanager
def local_server(on_compiling: Callable[[], object] = lambda: None) -> Iterator[PrivateAddress]:
    """Yield the address of a loopback server that stops when the block or this process exits.

    `on_compiling` is called if the server must compile the search first.
    """
    with start_private_server(on_compiling) as server:
        yield server.address


@contextmanager
def start_private_server(on_compiling: Callable[[], object]) -> Iterator[PrivateServer]:
    """Yield a server that runs until the block exits. Call `on_compiling` if it must compile the search."""
    with subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", "funjai.server.subprocess_server"],
        stdin=subprocess.PIPE,  # The server exits when this pipe closes.
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        assert process.stdin and process.stdout
        try:
            while (line := process.stdout.readline().strip()) == "compiling":
                on_compiling()
            status, _, details = line.partition(" ")
            if status != "ready":
                raise OSError(f"the local server did not start: {details or 'it ended early'}")
            host_and_port, bearer_token = details.split()[:2]
            address = PrivateAddress(host_and_port)
            address.token = bearer_token
            yield PrivateServer(address, process.stdin, process.stdout)
        finally:
            process.kill()
