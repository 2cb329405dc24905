"""A real server on loopback inside the test's process, for settings and states that no flag can reach."""

from contextlib import contextmanager

from funjai.server.keys import generate_key
from funjai.server.lifecycle import Server
from funjai.server.settings import Settings


@contextmanager
def run_embedded_server(**settings):
    """Yield a listening server with the `Settings` fields `settings`. Calls block until its `warm_up`."""
    server = Server(Settings(http_port=0, **settings), [generate_key()])
    try:
        yield server
    finally:
        server.drain()
