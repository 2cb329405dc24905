"""Idle and stalled clients cannot hold a search, a thread or a connection. `make stress` runs longer."""

import queue
import resource
import signal
import socket
import ssl
import threading
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse, HTTPSConnection

import grpc
import psutil
import pytest
from embedded_server import run_embedded_server
from faulty_clients import (
    ALL_PORT_OPTIONS,
    BEARER_TOKEN,
    CHECK_PATH,
    NO_SEARCH_LIMIT_OPTIONS,
    PARTIAL_MESSAGE,
    REFLECTION_PATH,
    SAMPLE_VIEW,
    SERVICE_PATH,
    TIMEOUT_SECONDS,
    WATCH_PATH,
    assert_new_clients_are_served,
    count_failed_calls,
    create_auth_headers,
    format_http_head,
    open_channel,
    open_idle_grpc_connections,
    open_reading_grpc_connection,
    open_socket,
    raise_descriptor_limit,
    read_until_closed,
    run_mixed_load,
    start_incomplete_grpc_calls,
    start_incomplete_http_calls,
    wait_until,
)
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub
from raw_grpc import RawGrpcConnection, frame_message
from servers import run_server
from starlette.requests import Request
from starlette.responses import Response
from stress import get_metric

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb
from funjai.proto.funjai_pb2_grpc import FunjaiStub
from funjai.server.limits import CLIENT_TIMEOUT_SECONDS, MAX_OPEN_CALLS, MAX_READING_GRPC_CALLS

MAX_CONNECTIONS = 128  # Of each port, under `limit_descriptors`.
EMPTY_MESSAGE = frame_message(b"")


def limit_descriptors():
    """Set this process's descriptor limit so that a server allows `MAX_CONNECTIONS` per port."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (3 * MAX_CONNECTIONS, 3 * MAX_CONNECTIONS))


@pytest.fixture
def exit_stack():
    """Yield an ExitStack for the test's connections, with the descriptor limit raised for them."""
    raise_descriptor_limit(2048)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def limited_server():
    """Yield a server with one core, a bearer token and `MAX_CONNECTIONS` per port."""
    options = *ALL_PORT_OPTIONS, "--cores", 1, "--token", BEARER_TOKEN
    with run_server(*options, preexec_fn=limit_descriptors, token=BEARER_TOKEN) as server:
        yield server
        assert "Traceback" not in server.log


def test_incomplete_and_unread_calls_time_out_and_are_logged_while_interactive_streams_stay_open(
    limited_server, exit_stack
):
    server, reflection_requests = limited_server, queue.SimpleQueue()
    channel = exit_stack.enter_context(open_channel(server))
    watch = HealthStub(channel).Watch(HealthCheckRequest())
    assert next(watch).status == HealthCheckResponse.SERVING
    reflection = ServerReflectionStub(channel).ServerReflectionInfo(iter(reflection_requests.get, None))

    incomplete = open_reading_grpc_connection(server, exit_stack)
    expected_grpc = start_incomplete_grpc_calls(incomplete)
    expected_http = start_incomplete_http_calls(server, exit_stack)
    analysis = pb.AnalyzeRequest(view=SAMPLE_VIEW, budget=pb.Budget(simulations=20_000), interval_ms=10)
    unread_bodies = {
        SERVICE_PATH + "GetInfo": EMPTY_MESSAGE,
        SERVICE_PATH + "Analyze": frame_message(analysis.SerializeToString()),
        CHECK_PATH: EMPTY_MESSAGE,
        WATCH_PATH: EMPTY_MESSAGE,
        REFLECTION_PATH: frame_message(ServerReflectionRequest(list_services="").SerializeToString()),
    }
    sockets = [exit_stack.enter_context(open_socket(server, port_name)) for port_name in server.addresses]
    for path, body in unread_bodies.items():
        sockets.append(exit_stack.enter_context(open_socket(server, "gRPC")))
        RawGrpcConnection(sockets[-1], window_bytes=0).start_call(
            path, body, create_auth_headers(BEARER_TOKEN)
        )
        expected_grpc[path.rpartition("/")[2], False] += 1
    headers = {"Content-Type": "application/json"} | create_auth_headers(BEARER_TOKEN)
    unread_http = exit_stack.enter_context(open_socket(server, "HTTP"))
    unread_http.sendall(100 * (format_http_head(SERVICE_PATH + "GetInfo", 2, headers) + b"{}"))
    expected_http["GetInfo", False] += 1

    assert_new_clients_are_served(server)
    wait_until(lambda: count_failed_calls(server, "grpc") >= expected_grpc)
    wait_until(lambda: count_failed_calls(server, "http") >= expected_http)
    for connection in (*sockets, unread_http):
        read_until_closed(connection)
    assert count_failed_calls(server, "grpc") == expected_grpc
    assert count_failed_calls(server, "http") == expected_http
    dropped_count = expected_grpc["Analyze", False] + expected_http["Analyze", False]
    assert (
        get_metric(server, 'funjai_calls_total{code="DEADLINE_EXCEEDED",method="Analyze"}') == dropped_count
    )
    assert get_metric(server, 'funjai_dropped_connections_total{port="grpc"}') >= len(unread_bodies)

    reflection_requests.put(ServerReflectionRequest(list_services=""))
    assert len(next(reflection).list_services_response.service) == 3
    reflection_requests.put(None)
    server.process.terminate()
    assert next(watch).status == HealthCheckResponse.NOT_SERVING
    assert server.process.wait(TIMEOUT_SECONDS) == 0


def test_excess_idle_streams_hold_no_thread_and_are_evicted_only_from_their_connection(
    limited_server, exit_stack
):
    server, process = limited_server, psutil.Process(limited_server.process.pid)
    watch = HealthStub(exit_stack.enter_context(open_channel(server))).Watch(HealthCheckRequest())
    next(watch)
    thread_count, call_count = process.num_threads(), MAX_OPEN_CALLS + 100
    for path, body, surviving_count in (
        (REFLECTION_PATH, b"", MAX_READING_GRPC_CALLS),
        (WATCH_PATH, EMPTY_MESSAGE, MAX_OPEN_CALLS - 1),
        (SERVICE_PATH + "SuggestMove", PARTIAL_MESSAGE, MAX_READING_GRPC_CALLS),
    ):
        with open_channel(server) as channel:
            streams = []
            if path == WATCH_PATH:
                streams = [HealthStub(channel).Watch(HealthCheckRequest()) for _ in range(call_count)]
                assert all(next(stream).status == HealthCheckResponse.SERVING for stream in streams)
            else:
                connection = open_reading_grpc_connection(server, exit_stack)
                for _ in range(call_count):
                    connection.start_call(path, body, create_auth_headers(BEARER_TOKEN))
            assert_new_clients_are_served(server)
            key, min_count = (path.rpartition("/")[2], False), call_count - surviving_count
            wait_until(lambda key=key, count=min_count: count_failed_calls(server, "grpc")[key] >= count)
            assert process.num_threads() < thread_count + 32  # gRPC's own pool may grow a little.
            if streams:
                wait_until(lambda streams=streams: any(stream.done() for stream in streams))
                codes = {stream.code() for stream in streams if stream.done()}
                assert codes == {grpc.StatusCode.RESOURCE_EXHAUSTED}
    assert watch.is_active()


def test_idle_connections_over_the_limit_leave_every_port_open(limited_server, exit_stack):
    server = limited_server
    open_idle_grpc_connections(server, exit_stack, 2 * MAX_CONNECTIONS)
    for _ in range(12):
        start_incomplete_http_calls(server, exit_stack)
    sockets = [exit_stack.enter_context(open_socket(server, name)) for name in ("HTTP", "metrics") * 150]
    assert_new_clients_are_served(server)
    assert get_metric(server, 'funjai_dropped_connections_total{port="grpc"}') >= MAX_CONNECTIONS // 4
    assert get_metric(server, 'funjai_dropped_connections_total{port="http"}') >= MAX_CONNECTIONS
    assert {read_until_closed(connection) for connection in sockets} == {b""}


def test_unfinished_tls_handshakes_count_toward_the_connection_limit(certificate, exit_stack):
    cert, key = certificate
    options = *ALL_PORT_OPTIONS, "--tls-cert", cert, "--tls-key", key, "--workers", 1
    server = exit_stack.enter_context(run_server(*options, preexec_fn=limit_descriptors, ca_file=cert))
    for _ in range(4 * MAX_CONNECTIONS):
        exit_stack.enter_context(open_socket(server, "HTTP"))
    context = ssl.create_default_context(cafile=cert)
    with closing(HTTPSConnection(server.addresses["HTTP"], context=context)) as connection:
        connection.request("GET", "/")
        assert connection.getresponse().status == 200
    assert get_metric(server, 'funjai_dropped_connections_total{port="http"}') >= 3 * MAX_CONNECTIONS
    assert "Cannot accept" not in server.log


def test_a_slow_http_transfer_survives_only_above_the_minimum_rate(exit_stack):
    download_bytes, step_count = 8 << 20, 4 * (CLIENT_TIMEOUT_SECONDS + 2)

    async def profile_app(scope, receive, send):
        """Echo the request body, or send `download_bytes` zero bytes if it is empty."""
        body = await Request(scope, receive).body()
        await Response(body or bytes(download_bytes))(scope, receive, send)

    server = exit_stack.enter_context(run_embedded_server(grpc_enabled=False, profile_app=profile_app))
    upload, trickle = (exit_stack.enter_context(open_socket(server, "HTTP")) for _ in range(2))
    download = exit_stack.enter_context(socket.create_connection(("127.0.0.1", server.ports["HTTP"])))
    for connection, content_length in ((upload, 4096 * step_count), (trickle, step_count), (download, 0)):
        connection.sendall(format_http_head("/profile", content_length, {"Connection": "close"}))
    response = exit_stack.enter_context(HTTPResponse(download))
    response.begin()
    downloaded = b""
    for step_index in range(step_count):
        time.sleep(0.25)
        upload.sendall(b"x" * 4096)
        downloaded += response.read(128 * 1024)
        with suppress(ConnectionError):
            if step_index > 0:  # One byte of the body is never sent.
                trickle.sendall(b"x")
    assert len(downloaded + response.read()) == download_bytes
    assert read_until_closed(upload).endswith(b"\r\n" + b"x" * 4096 * step_count)
    assert read_until_closed(trickle) == b""


def test_calls_that_wait_for_compilation_hold_no_thread_and_are_bounded():
    with run_embedded_server() as server, open_channel(server) as channel:
        assert HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.NOT_SERVING
        threads = set(threading.enumerate())
        calls = [FunjaiStub(channel).GetInfo.future(pb.GetInfoRequest()) for _ in range(MAX_OPEN_CALLS + 1)]
        wait_until(lambda: any(call.done() for call in calls))
        assert len(set(threading.enumerate()) - threads) <= 1  # The client channel starts one thread.
        server.warm_up(lambda: None)
        codes = [call.code() for call in calls]
    assert codes.count(grpc.StatusCode.OK) == MAX_OPEN_CALLS
    assert codes.count(grpc.StatusCode.RESOURCE_EXHAUSTED) == 1


def test_a_call_that_ends_without_its_request_is_logged(server):
    line = "grpc JoinTable code=CANCELLED reason=NO_REQUEST"
    expected_count = server.log.count(line) + 2
    with open_socket(server, "gRPC") as connection:
        raw_connection = RawGrpcConnection(connection)
        raw_connection.start_call(SERVICE_PATH + "JoinTable", PARTIAL_MESSAGE)
        raw_connection.start_call(SERVICE_PATH + "JoinTable", end_stream=True)
        wait_until(lambda: server.log.count(line) == expected_count - 1)
    wait_until(lambda: server.log.count(line) == expected_count)


def test_a_latin_1_byte_in_grpc_metadata_is_answered_and_not_logged(server):
    line = "grpc ReadCards code=OK"
    expected_count = server.log.count(line) + 1
    with open_socket(server, "gRPC") as connection:
        raw_connection = RawGrpcConnection(connection)
        raw_connection.start_call(SERVICE_PATH + "caf\xe9", EMPTY_MESSAGE)
        raw_connection.start_call(SERVICE_PATH + "ReadCards", EMPTY_MESSAGE, create_auth_headers("caf\xe9"))
        wait_until(lambda: server.log.count(line) == expected_count)
    assert "caf" not in server.log
    assert "Traceback" not in server.log


def test_mixed_load_with_faulty_clients_gets_valid_responses_and_exits_cleanly(exit_stack):
    with run_server(*ALL_PORT_OPTIONS, *NO_SEARCH_LIMIT_OPTIONS, "--cores", 2) as server:
        assert run_mixed_load(server, client_count=8, round_count=8).total() == 64


def test_the_client_fails_over_from_a_suspended_replica(server):
    with (
        run_server("--workers", 1) as frozen,
        Client(f"ipv4:{server.address},{frozen.address}", timeout=200) as client,
    ):
        wait_until(lambda: client.list_moves(SAMPLE_VIEW) and "ListMoves" in frozen.log)
        frozen.process.send_signal(signal.SIGSTOP)
        assert all(client.list_moves(SAMPLE_VIEW).legal_moves for _ in range(10))
