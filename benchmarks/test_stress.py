"""Long load tests of the service: `make stress`. Every test prints its results."""

import time
from collections import Counter
from contextlib import ExitStack
from statistics import median

import psutil
import pytest
from faulty_clients import (
    ALL_PORT_OPTIONS,
    BEARER_TOKEN,
    ENDLESS_BUDGET,
    NO_SEARCH_LIMIT_OPTIONS,
    REFLECTION_PATH,
    SAMPLE_VIEW,
    assert_new_clients_are_served,
    count_failed_calls,
    open_idle_grpc_connections,
    open_reading_grpc_connection,
    open_unread_analysis,
    raise_descriptor_limit,
    run_mixed_load,
    start_incomplete_grpc_calls,
    start_incomplete_http_calls,
    wait_until,
    wait_until_idle,
)
from servers import run_server
from stress import fuzz_server, overload_server

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb
from funjai.server.limits import MAX_OPEN_CALLS

pytestmark = pytest.mark.stress


@pytest.fixture
def server(tmp_path, request):
    """A server with HTTP and metrics ports, which checks array bounds in the fuzzing test."""
    env = {"NUMBA_BOUNDSCHECK": "1"} if "malformed" in request.node.name else {}
    with run_server(
        "--http-port", 0, "--metrics-port", 0, "--key-file", tmp_path / "keys", env=env
    ) as running:
        yield running
        assert "Traceback" not in running.log


def test_waves_of_200_clients_get_correct_responses_or_resource_exhausted(server):
    supervisor = psutil.Process(server.process.pid)
    for wave in range(8):
        outcomes = overload_server(server, client_count=200, calls_per_client=20)
        megabytes = max(process.memory_info().rss for process in (supervisor, *supervisor.children())) / 1e6
        print(f"wave {wave + 1}: {dict(outcomes)}, {megabytes:.0f} MB")
        assert set(outcomes) == {"right", "RESOURCE_EXHAUSTED"}


def test_normal_and_faulty_clients_run_concurrently(tmp_path):
    raise_descriptor_limit(4096)
    with run_server(*ALL_PORT_OPTIONS, *NO_SEARCH_LIMIT_OPTIONS, "--key-file", tmp_path / "keys") as running:
        outcomes = run_mixed_load(running, client_count=30, round_count=40)
    print(dict(outcomes))
    assert {"get_hint", "start_game", "review_game", "drop_stream", "stall_stream"} <= set(outcomes)
    assert {"open_idle_socket", "start_incomplete_calls", "NO_TIME"} <= set(outcomes)


def test_idle_and_incomplete_calls_neither_block_clients_nor_leak_memory(tmp_path):
    """Each wave exceeds every limit on calls and connections, and stays open until the server drops it."""
    raise_descriptor_limit(5 * MAX_OPEN_CALLS)
    options = *ALL_PORT_OPTIONS, "--cores", 1, "--token", BEARER_TOKEN, "--key-file", tmp_path / "keys"
    with run_server(*options, token=BEARER_TOKEN) as server:
        process, megabytes = psutil.Process(server.process.pid), []
        for wave in range(4):
            with ExitStack() as stack:
                open_idle_grpc_connections(server, stack, MAX_OPEN_CALLS + 200)
                assert_new_clients_are_served(server)
            with ExitStack() as stack:
                expected_counts = {port: count_failed_calls(server, port) for port in ("grpc", "http")}
                connection, seconds = open_reading_grpc_connection(server, stack), []
                for _ in range(20):
                    for _ in range(150):
                        connection.start_call(REFLECTION_PATH)
                    for _ in range(10):
                        expected_counts["grpc"] += start_incomplete_grpc_calls(connection)
                        expected_counts["http"] += start_incomplete_http_calls(server, stack)
                    start_time = time.perf_counter()
                    assert_new_clients_are_served(server)
                    seconds.append(time.perf_counter() - start_time)
                megabytes.append(process.memory_info().rss / 1e6)
                print(
                    f"wave {wave + 1}: {megabytes[-1]:.0f} MB, {process.num_threads()} threads, "
                    f"new clients served in {median(seconds):.2f} s (median), {max(seconds):.2f} s at most"
                )
                for port, counts in expected_counts.items():
                    wait_until(lambda port=port, counts=counts: count_failed_calls(server, port) >= counts)
        assert "Traceback" not in server.log
    assert max(megabytes) < 1.5 * megabytes[0]


def test_a_response_arrives_before_a_real_deadline(server):
    with Client(server.address, timeout=1) as client:
        assert {client.suggest_move(SAMPLE_VIEW, ENDLESS_BUDGET).stats.cut for _ in range(10)} == {
            pb.CUT_DEADLINE
        }


@pytest.mark.parametrize("port", ["gRPC", "HTTP"])
def test_a_dropped_stream_releases_its_permit_within_50_ms(server, port):
    delays_ms = []
    for _ in range(40):
        with open_unread_analysis(server, port):
            time.sleep(0.02)
            start_time = time.perf_counter()
        wait_until_idle(server)
        delays_ms.append(1000 * (time.perf_counter() - start_time))
    print(f"freed after: median {median(delays_ms):.1f} ms, at most {max(delays_ms):.1f} ms")
    assert max(delays_ms) < 50


def test_100_000_malformed_requests_cause_no_internal_error(server):
    codes = sum((fuzz_server(server, 4000, seed) for seed in range(100, 125)), Counter())
    print(dict(codes))
    assert set(codes) == {"OK", "INVALID_ARGUMENT", "FAILED_PRECONDITION"}
