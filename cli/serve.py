"""`funjai serve` and `funjai rotate-key`."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from funjai.system.console import replace_control_characters
from funjai.wire import server_defaults

if TYPE_CHECKING:
    from funjai.server.lifecycle import Server
    from funjai.server.supervisor import Supervisor

_SIGNAL_POLL_INTERVAL_SECONDS = 0.2


def _build_option(
    name: str, description: str, environment_variable: str | None = None, **option_kwargs: Any
) -> Any:
    """Return the option `--name`, also read from `environment_variable`, by default FUNJAI_<NAME>."""
    environment_variable = environment_variable or f"FUNJAI_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=environment_variable, help=description, **option_kwargs)


def build_port_option(name: str, description: str, environment_variable: str | None = None) -> Any:
    """Return an option like `_build_option` does, whose value is a TCP port number."""

    def parse_port(text: str) -> int:
        """Return the port number in `text`, or raise BadParameter."""
        if str(text).strip().isdecimal() and int(text) < 2**16:
            return int(text)
        message = f"'{text}' is not a port from 0 to 65535."
        if "://" in text:
            message += (
                f" Kubernetes sets such a variable for each Service: pass --{name}, "
                "or set enableServiceLinks: false in the pod's spec."
            )
        raise typer.BadParameter(message)

    return _build_option(name, description, environment_variable, parser=parse_port, metavar="PORT")


KeyFile = Annotated[
    Path | None,
    _build_option("key-file", "The file of keys that encrypt game tokens. [default: in the data directory]"),
]


def load_game_token_keys(path: Path | None) -> list[str]:
    """Return the keys in the file `path`, by default in the data directory. A missing file is created.

    If there is neither a `path` nor a data directory, print a warning and return one temporary key.
    """
    from funjai.server.keys import generate_key, get_default_key_path, read_keys

    try:
        path = path or get_default_key_path()
    except OSError as error:
        print(f"Games last only until this server stops, as {error}: set --key-file.", file=sys.stderr)
        return [generate_key()]
    is_new_file, keys = not path.exists(), read_keys(path)
    if is_new_file:
        print(
            replace_control_characters(f"Made a new key in {path}. It opens no game from before."),
            file=sys.stderr,
        )
    return keys


def report_compilation() -> None:
    """Tell the user that the search is being compiled."""
    print("Compiling the search; this happens once.", file=sys.stderr, flush=True)


class ServerRunner:
    """Handles SIGINT and SIGTERM for a server. Create it before the slow imports, to handle them early."""

    def __init__(self) -> None:
        self._stop_requested = threading.Event()
        self._compiled = threading.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, self._handle_signal)

    def _handle_signal(self, *_: object) -> None:
        """Request a graceful stop, or exit immediately if the server is not ready."""
        if not self._compiled.is_set():
            os._exit(0)  # There are no calls to drain, and a compilation cannot be interrupted.
        self._stop_requested.set()

    def run_until_signal(
        self, server: "Server | Supervisor", supervise: Callable[[], object] = lambda: None
    ) -> None:
        """Warm up `server`, call `supervise` regularly until SIGINT or SIGTERM, and then drain it."""
        server.warm_up(report_compilation)
        self._compiled.set()
        # A signal that is delivered to another thread does not interrupt the wait, so it needs a timeout.
        while not self._stop_requested.wait(_SIGNAL_POLL_INTERVAL_SECONDS):
            supervise()
        server.drain()


def _resolve_worker_count(requested_count: int | None, core_count: int) -> int:
    """Return the number of worker processes. Raise ValueError if `requested_count` cannot be had."""
    if sys.platform != "linux":  # Only Linux spreads a port's connections over processes.
        if (requested_count or 1) > 1:
            raise ValueError("--workers above 1 needs Linux: run replicas on several ports instead")
        return 1
    if (requested_count or 1) > core_count:
        raise ValueError(f"--workers must be at most --cores, which is {core_count}, not {requested_count}")
    return requested_count or core_count


def _print_addresses(addresses: dict[str, str]) -> None:
    """Print a line for each of `addresses`, which are by protocol name."""
    for name, address in addresses.items():
        print(f"{name} listening on {address}", flush=True)


def serve(
    host: Annotated[
        str, _build_option("host", "The address to listen on; 0.0.0.0 for all.")
    ] = server_defaults.HOST,
    port: Annotated[
        int, build_port_option("port", "The gRPC port; 0 selects a free one.")
    ] = server_defaults.GRPC_PORT,
    http_port: Annotated[
        int | None, build_port_option("http-port", "The port for the page, Connect and gRPC-Web.")
    ] = None,
    metrics_port: Annotated[
        int | None, build_port_option("metrics-port", "The port for Prometheus metrics.")
    ] = None,
    origins: Annotated[
        list[str] | None, _build_option("allow-origin", "An origin that CORS allows; repeatable.")
    ] = None,
    key_file: KeyFile = None,
    token: Annotated[str | None, _build_option("token", "A bearer token that callers must send.")] = None,
    guests: Annotated[
        bool, _build_option("guests", "Require a bearer token, and accept that of `funjai guest-link`.")
    ] = False,
    trusted_proxies: Annotated[
        list[str] | None,
        _build_option(
            "trusted-proxy", "An address or network whose X-Forwarded-For is believed; repeatable."
        ),
    ] = None,
    allow_anyone: Annotated[
        bool, _build_option("allow-anyone", "Serve the network without a bearer token.")
    ] = False,
    tls_cert: Annotated[
        Path | None, _build_option("tls-cert", "A PEM certificate chain, for both ports.")
    ] = None,
    tls_key: Annotated[Path | None, _build_option("tls-key", "Its PEM private key.")] = None,
    cores: Annotated[
        int | None,
        _build_option("cores", "The number of searches that run in parallel. [default: all]", min=1, max=256),
    ] = None,
    workers: Annotated[
        int | None,
        _build_option(
            "workers", "The number of processes, at most --cores. [default: --cores on Linux, else 1]", min=1
        ),
    ] = None,
    searches_per_client: Annotated[
        int | None,
        _build_option(
            "searches-per-client", "The limit on one address's searches. [default: 16 per core]", min=1
        ),
    ] = None,
    searches_per_core: Annotated[
        int,
        _build_option(
            "searches-per-core", "The limit on running and queued searches per core.", min=1, max=64
        ),
    ] = server_defaults.SEARCHES_PER_CORE,
    max_time_ms: Annotated[
        int, _build_option("max-time-ms", "The maximum search time per call.", min=1, max=10**9)
    ] = server_defaults.MAX_TIME_MS,
    max_simulations: Annotated[
        int, _build_option("max-simulations", "The maximum simulations per search.", min=1, max=10**9)
    ] = server_defaults.MAX_SIMULATIONS,
) -> None:
    """Run the service."""
    runner = ServerRunner()

    from funjai.server.client_identity import parse_trusted_proxies
    from funjai.server.guest_token import get_guest_token_path, read_guest_token, write_guest_token
    from funjai.server.keys import get_default_key_path
    from funjai.server.lifecycle import Server
    from funjai.server.limits import Limits
    from funjai.server.settings import Settings
    from funjai.system.cores import count_usable_cores

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("funjai").setLevel(logging.INFO)
    allowed_origins = tuple(
        origin.strip().rstrip("/").lower()
        for option_value in origins or ()
        for origin in option_value.split(",")
    )
    limits = Limits(
        cores or count_usable_cores(), max_time_ms, max_simulations, searches_per_core, searches_per_client
    )
    worker_count = _resolve_worker_count(workers, limits.cores)
    if token is None:
        token = os.environ.get("FUNJAI_TOKEN")  # Typer treats an empty variable as unset.
    settings = Settings(
        host,
        port,
        http_port,
        metrics_port,
        allowed_origins,
        token,
        tls_cert,
        tls_key,
        limits,
        allow_anyone,
        trusted_proxies=parse_trusted_proxies(trusted_proxies or ()),
        guest_token_path=get_guest_token_path(key_file or get_default_key_path()) if guests else None,
    )
    keys = load_game_token_keys(key_file)
    if settings.guest_token_path:
        write_guest_token(settings.guest_token_path, overwrite=False)
        read_guest_token(settings.guest_token_path)
    if worker_count == 1:
        server = Server(settings, keys)
        _print_addresses(server.addresses)
        runner.run_until_signal(server)
    else:
        from funjai.server.supervisor import Supervisor

        supervisor = Supervisor(settings, keys, worker_count, report_compilation)
        _print_addresses(supervisor.addresses)
        runner.run_until_signal(supervisor, supervisor.supervise)


def compile_search() -> None:
    """Fill the compile cache, so that the next start is quick."""
    from funjai.server.lifecycle import warm_up_search

    warm_up_search(report_compilation)


def rotate_key(
    key_file: KeyFile = None,
    last: Annotated[
        bool, typer.Option("--last", help="Add it as the last key, which decrypts but does not encrypt.")
    ] = False,
) -> None:
    """Add a key that encrypts game tokens. The old keys still decrypt theirs."""
    from funjai.server.keys import add_key, get_default_key_path

    path = key_file or get_default_key_path()
    print(
        replace_control_characters(
            f"{path} now holds {add_key(path, is_primary=not last)} keys. Restart the server to use them."
        )
    )
