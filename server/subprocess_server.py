"""The server that a client starts as a child process. It exits when the client closes its stdin.

It prints `compiling` if the search is not cached, then `ready ADDRESS TOKEN` or `failed CAUSE`. Only the
parent process receives the bearer token. Every byte on stdin then requests that the primary key be stored.
The response is one line of JSON: null if the key file has that key, or else the error message.
"""

import json
import os
import secrets
import signal
import threading

from funjai.system.memory import raise_gc_threshold


def _run_server(store_requests: threading.Semaphore) -> None:
    """Start a server, print its status, and store the primary key whenever `store_requests` is released."""
    from funjai.server.keys import DefaultKeys
    from funjai.server.lifecycle import Server  # Slow, so it follows the start of the stdin reader.
    from funjai.server.settings import Settings

    token = secrets.token_urlsafe()
    try:
        default_keys = DefaultKeys()
        server = Server(Settings(token=token), default_keys.keys)
        server.warm_up(lambda: print("compiling", flush=True))
    except (OSError, ValueError) as error:
        print("failed", error, flush=True)
        return
    print("ready", server.addresses["gRPC"], token, flush=True)
    while store_requests.acquire():
        cause = None
        try:
            default_keys.store_primary_key()
        except (OSError, ValueError) as error:
            cause = str(error)
        print(json.dumps(cause), flush=True)


def _read_requests(pipe: int, store_requests: threading.Semaphore) -> None:
    """Release `store_requests` once per byte from the descriptor `pipe`, and exit the process at EOF."""
    while os.read(pipe, 1):
        store_requests.release()
    os._exit(0)  # A search or a compilation may be running, and there is no state to save.


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
    # On Windows, loading a DLL hangs while a thread reads stdin, so the pipe gets another descriptor.
    parent_pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests = threading.Semaphore(0)
    threading.Thread(target=_read_requests, args=[parent_pipe, requests], daemon=True).start()
    raise_gc_threshold()
    _run_server(requests)
