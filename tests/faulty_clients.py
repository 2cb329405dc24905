"""Clients of a test's own server that stall, disconnect or stay idle, and loads that mix them with work."""

import json
import random
import resource
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import product

import grpc
from google.protobuf.json_format import MessageToDict
from grpc_health.v1 import health_pb2, health_pb2_grpc
from positions import build_position, play_random_game
from raw_grpc import RawGrpcConnection, frame_message
from stress import get_metric

from funjai.clients import Client, ServiceError
from funjai.proto import funjai_pb2 as pb
from funjai.proto.funjai_pb2_grpc import FunjaiStub
from funjai.search.config import MIN_SIMULATIONS
from funjai.wire import encode

SAMPLE_VIEW = encode.view(build_position("morel", "2 morel, 3 shiitake, pan", sticks=6))
RECORD = encode.record(play_random_game(1).record)
TIMEOUT_SECONDS = 120  # It only ends a test that would hang.
BEARER_TOKEN = "s3cret"
ALL_PORT_OPTIONS = "--http-port", 0, "--metrics-port", 0
# With these options and this budget, a search ends only by cancellation, so a leaked one is never freed.
NO_SEARCH_LIMIT_OPTIONS = "--max-time-ms", 10**9, "--max-simulations", 10**9
ENDLESS_BUDGET = pb.Budget(time_ms=10**9)
SERVICE_PATH = "/funjai.v1.Funjai/"
CHECK_PATH, WATCH_PATH = "/grpc.health.v1.Health/Check", "/grpc.health.v1.Health/Watch"
REFLECTION_PATH = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
PARTIAL_MESSAGE = frame_message(bytes(1000))[:10]
# The channel shares no connection with the test's other channels.
_CHANNEL_OPTIONS = ("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)


def wait_until(condition):
    """Poll `condition` until it returns a true value. Fail after `TIMEOUT_SECONDS`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def wait_until_idle(server):
    """Block until `server` has no running or queued search."""
    wait_until(lambda: not get_metric(server, "funjai_searches"))


def raise_descriptor_limit(count):
    """Raise this process's soft limit on file descriptors to at least `count`."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, count), hard_limit))


def open_channel(server, *options):
    """Return a gRPC channel to `server` on a new connection, with the additional channel `options`."""
    return grpc.insecure_channel(server.addresses["gRPC"], (*_CHANNEL_OPTIONS, *options))


def open_socket(server, port_name):
    """Return a TCP socket connected to the port `port_name` of `server`: "gRPC", "HTTP" or "metrics".

    Its receive buffer is small, so an unread response soon blocks the server's writes.
    """
    host, port = server.addresses[port_name].split(":")
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(TIMEOUT_SECONDS)
    connection.connect((host, int(port)))
    return connection


def read_until_closed(connection):
    """Return what the server sends before it closes `connection`. Raise TimeoutError if it stays open."""
    received = b""
    try:
        while chunk := connection.recv(1 << 16):
            received += chunk
    except ConnectionResetError:
        pass
    return received


def open_reading_grpc_connection(server, stack):
    """Return a raw connection that reads and discards whatever the server sends. `stack` closes it."""
    host, port = server.addresses["gRPC"].split(":")
    connection = RawGrpcConnection(stack.enter_context(socket.create_connection((host, int(port)))))

    def discard_input():
        """Read from the socket until it is closed."""
        with suppress(OSError):
            read_until_closed(connection.connection)

    def shutdown_socket():
        """Shut the socket down, which ends `discard_input`."""
        with suppress(OSError):
            connection.connection.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=discard_input, daemon=True).start()
    stack.callback(shutdown_socket)
    return connection


def format_http_head(path, content_length, headers):
    """Return the request line and the headers of an HTTP/1.1 POST to `path`, as bytes."""
    fields = {"Host": "127.0.0.1", "Content-Length": content_length} | headers
    lines = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def create_auth_headers(token):
    """Return the authorization header for the bearer `token`, or no header if it is None."""
    return {"authorization": f"Bearer {token}"} if token else {}


@contextmanager
def open_unread_analysis(server, port_name, budget=ENDLESS_BUDGET):
    """Yield an Analyze stream that is read only up to its first response, and then disconnect."""
    request = pb.AnalyzeRequest(view=SAMPLE_VIEW, budget=budget, interval_ms=10)
    if port_name == "gRPC":
        with open_channel(
            server, ("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)
        ) as channel:
            stream = FunjaiStub(channel).Analyze(request)
            try:
                next(stream)
            except grpc.RpcError as error:
                assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
            yield stream
        return
    body = frame_message(json.dumps(MessageToDict(request)).encode())
    head = format_http_head(SERVICE_PATH + "Analyze", len(body), {"Content-Type": "application/connect+json"})
    with open_socket(server, port_name) as connection:
        connection.sendall(head + body)
        assert connection.recv(12) == b"HTTP/1.1 200"
        yield connection


def start_incomplete_grpc_calls(connection):
    """Start calls with a missing or partial request on the raw `connection`.

    Return the expected log line counts, by (method name, is_unauthenticated).
    """
    expected_counts = Counter()
    paths = SERVICE_PATH + "SuggestMove", SERVICE_PATH + "Analyze", CHECK_PATH, WATCH_PATH
    for path, body, token in product(paths, (b"", PARTIAL_MESSAGE), (None, "wrong", BEARER_TOKEN)):
        connection.start_call(path, body, create_auth_headers(token))
        expected_counts[path.rpartition("/")[2], path.startswith(SERVICE_PATH) and token != BEARER_TOKEN] += 1
    return expected_counts


def start_incomplete_http_calls(server, stack):
    """Start HTTP calls with a missing or partial body, on connections that `stack` closes.

    Return the expected log line counts, by (method name, is_unauthenticated).
    """
    expected_counts = Counter()
    kinds = (
        ("SuggestMove", "application/proto"),
        ("SuggestMove", "application/grpc-web+proto"),
        ("Analyze", "application/connect+proto"),
        ("Analyze", "application/grpc-web+proto"),
    )
    for (method, content_type), body, token in product(
        kinds, (b"", PARTIAL_MESSAGE), (None, "wrong", BEARER_TOKEN)
    ):
        headers = {"Content-Type": content_type} | create_auth_headers(token)
        connection = stack.enter_context(open_socket(server, "HTTP"))
        connection.sendall(format_http_head(SERVICE_PATH + method, 1005, headers) + body)
        expected_counts[method, token != BEARER_TOKEN] += 1
    stack.enter_context(open_socket(server, "HTTP")).sendall(b"POST / HTTP/1.1\r\nHost:")
    return expected_counts + Counter({("-", False): 1})


def count_failed_calls(server, port):
    """Count the rejected and dropped calls of the transport `port`, by (method name, is_unauthenticated)."""
    counts = Counter()
    for line in server.log.splitlines():
        match line.split()[2:6]:
            case [logged_port, method, _, reason] if logged_port == port:
                if reason in ("reason=UNAUTHENTICATED", "reason=CLIENT_TIMEOUT", "reason=EVICTED"):
                    counts[method, reason == "reason=UNAUTHENTICATED"] += 1
    return counts


def open_idle_grpc_connections(server, stack, count):
    """Open `count` connections, of which every second holds a Watch stream. `stack` closes them."""

    def try_connect(index):
        """Open a connection, with a Watch stream if `index` is odd, and return whether it was accepted."""
        connection = stack.enter_context(open_socket(server, "gRPC"))
        try:
            raw_connection = RawGrpcConnection(connection)
            if index % 2:
                raw_connection.start_call(WATCH_PATH, frame_message(b""), end_stream=True)
            return bool(connection.recv(1))
        except ConnectionError:  # gRPC is at its limit until the server's next sweep.
            return False

    for index in range(count):
        wait_until(lambda index=index: try_connect(index))


def assert_new_clients_are_served(server):
    """Check the health and get a hint on each port, over new connections."""
    request = pb.SuggestMoveRequest(view=SAMPLE_VIEW, budget=pb.Budget(simulations=10))
    headers = create_auth_headers(BEARER_TOKEN)
    with open_channel(server) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check
        status = check(health_pb2.HealthCheckRequest(), TIMEOUT_SECONDS, wait_for_ready=True).status
        assert status == health_pb2.HealthCheckResponse.SERVING
        assert FunjaiStub(channel).SuggestMove(request, TIMEOUT_SECONDS, [*headers.items()]).candidates
    with closing(HTTPConnection(server.addresses["HTTP"], timeout=TIMEOUT_SECONDS)) as connection:
        headers["Content-Type"] = "application/proto"
        connection.request("POST", SERVICE_PATH + "SuggestMove", request.SerializeToString(), headers)
        assert pb.SuggestMoveResponse.FromString(connection.getresponse().read()).candidates


def run_mixed_load(server, client_count, round_count):
    """Run `round_count` random actions on `client_count` clients, and count the outcomes.

    Assert that every response is valid, and that SIGTERM then stops `server`, which must have been started
    with `NO_SEARCH_LIMIT_OPTIONS`.
    """
    review_budget = pb.Budget(simulations=MIN_SIMULATIONS, seed=1)
    expected_review = server.client.review_game(RECORD, review_budget)
    expected_events = {
        (level, seed): server.client.new_game(level, pb.SIDE_OPPONENT, seed).events
        for level in (pb.LEVEL_CASUAL, pb.LEVEL_MASTER)
        for seed in range(3)
    }

    def request_hint(client, rng, stack):
        """Request a hint, and assert that its search has enough simulations."""
        stats = client.suggest_move(
            SAMPLE_VIEW, rng.choice([None, pb.Budget(simulations=30_000, threads=2)])
        ).stats
        assert stats.simulations >= MIN_SIMULATIONS
        assert stats.cut or stats.simulations > 2 * MIN_SIMULATIONS

    def start_game(client, rng, stack):
        """Start a seeded game, and assert that the bot moves as it does without load."""
        level, seed = rng.choice(list(expected_events))
        assert client.new_game(level, pb.SIDE_OPPONENT, seed).events == expected_events[level, seed]

    def review_game(client, rng, stack):
        """Review `RECORD`, and assert that the result equals the one without load."""
        assert client.review_game(RECORD, review_budget) == expected_review

    def drop_stream(client, rng, stack):
        """Start an Analyze stream, and disconnect after its first response."""
        with open_unread_analysis(server, rng.choice(["gRPC", "HTTP"])):
            pass

    def stall_stream(client, rng, stack):
        """Start an Analyze stream, and leave it unread until `stack` closes it."""
        stack.enter_context(
            open_unread_analysis(server, rng.choice(["gRPC", "HTTP"]), pb.Budget(time_ms=3000))
        )

    def open_idle_socket(client, rng, stack):
        """Connect to a random port, and send nothing until `stack` closes the socket."""
        stack.enter_context(open_socket(server, rng.choice(["gRPC", "HTTP", "metrics"])))

    def start_incomplete_calls(client, rng, stack):
        """Start incomplete calls on both transports, which stay open until `stack` closes them."""
        start_incomplete_grpc_calls(open_reading_grpc_connection(server, stack))
        start_incomplete_http_calls(server, stack)

    weights = {request_hint: 16, start_game: 16, review_game: 2, drop_stream: 6, stall_stream: 2}
    weights |= {open_idle_socket: 6, start_incomplete_calls: 1}

    def run_client(seed):
        """Run one client's actions. Return their outcome counts and an ExitStack of its open connections."""
        rng, outcomes = random.Random(seed), Counter()
        with ExitStack() as stack, Client(server.address) as client:
            for action in rng.choices(list(weights), list(weights.values()), k=round_count):
                client.timeout = rng.choice([0.05, 0.3, TIMEOUT_SECONDS])
                try:
                    action(client, rng, stack)
                    outcomes[action.__name__] += 1
                except ServiceError as error:
                    assert error.code.name in ("RESOURCE_EXHAUSTED", "DEADLINE_EXCEEDED"), error
                    outcomes[error.reason] += 1
            return outcomes, stack.pop_all()

    with ThreadPoolExecutor(client_count) as pool, ExitStack() as open_connections:
        results = list(pool.map(run_client, range(client_count)))
        for _, stack in results:
            open_connections.enter_context(stack)
        wait_until_idle(server)
        for action in weights:  # Without load, every action must succeed.
            action(server.client, random.Random(0), open_connections)
        server.process.terminate()
        assert server.process.wait(TIMEOUT_SECONDS) == 0
    assert "Traceback" not in server.log
    return sum((outcomes for outcomes, _ in results), Counter())
