"""Deadlines, cancellation, overload and malformed requests. `make stress` has the long forms."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection

import pytest
from embedded_server import run_embedded_server
from faulty_clients import (
    ALL_PORT_OPTIONS,
    ENDLESS_BUDGET,
    NO_SEARCH_LIMIT_OPTIONS,
    open_unread_analysis,
    wait_until,
    wait_until_idle,
)
from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckResponse
from positions import build_position
from servers import capture_service_error, get_health_status, run_server
from stress import fuzz_server, get_metric, overload_server

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb
from funjai.search.config import MIN_SIMULATIONS
from funjai.server.call_context import compute_search_deadline
from funjai.server.limits import Limits
from funjai.server.scheduler import Scheduler
from funjai.wire import encode

VIEW = encode.view(build_position("morel", "2 morel"))


@pytest.fixture(scope="module")
def uncapped_server():
    """Yield a two-core server whose searches end only by their budget or by cancellation."""
    with run_server(*ALL_PORT_OPTIONS, *NO_SEARCH_LIMIT_OPTIONS, "--cores", 2) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.mark.parametrize(("timeout", "expected"), [(0.2, 10.15), (2, 11.9), (None, float("inf"))])
def test_a_search_ends_early_enough_to_send_its_response(timeout, expected):
    assert compute_search_deadline(10, timeout) == pytest.approx(expected)


@pytest.mark.parametrize("port_name", ["gRPC", "HTTP"])
def test_a_deadline_is_met_with_the_best_move_so_far(port_name, monkeypatch):
    """The scheduler's clock gains `step_seconds` at each reading, so the deadline passes after a fixed
    number of search slices. Each slice runs at least 8 simulations, and reads the clock once.
    """
    timeout_seconds, step_seconds, readings = 36_000, 36_000 / (MIN_SIMULATIONS / 4), itertools.count()

    def read_clock():
        """Return the monotonic time plus `step_seconds` for every earlier call."""
        return time.monotonic() + step_seconds * next(readings)

    monkeypatch.setattr("funjai.server.lifecycle.Scheduler", partial(Scheduler, clock=read_clock))
    with run_embedded_server(limits=Limits(1, 10**9, 10**9)) as server:
        server.warm_up(lambda: None)
        if port_name == "gRPC":
            with Client(server.addresses["gRPC"], timeout=timeout_seconds) as client:
                stats = client.suggest_move(VIEW, ENDLESS_BUDGET).stats
        else:
            body = pb.SuggestMoveRequest(view=VIEW, budget=ENDLESS_BUDGET).SerializeToString()
            headers = {"Content-Type": "application/proto", "Connect-Timeout-Ms": 1000 * timeout_seconds}
            with closing(HTTPConnection(server.addresses["HTTP"])) as connection:
                connection.request("POST", "/funjai.v1.Funjai/SuggestMove", body, headers)
                stats = pb.SuggestMoveResponse.FromString(connection.getresponse().read()).stats
    assert stats.cut == pb.CUT_DEADLINE
    assert stats.simulations >= MIN_SIMULATIONS
    assert step_seconds * next(readings) == pytest.approx(timeout_seconds, rel=0.2)


def test_analyze_simulation_counts_increase_strictly_under_core_contention(uncapped_server):
    server = uncapped_server
    with ExitStack() as stack:
        for _ in range(3):
            next(competing_stream := server.client.analyze(VIEW, ENDLESS_BUDGET))
            stack.callback(competing_stream.close)
        replies = server.client.analyze(VIEW, pb.Budget(time_ms=150), interval_ms=10)
        counts = [reply.stats.simulations for reply in replies]
    assert counts == sorted(set(counts))
    wait_until_idle(server)


def test_a_cancelled_or_abandoned_call_frees_its_core(uncapped_server):
    server = uncapped_server
    stream = server.client.analyze(VIEW, ENDLESS_BUDGET, interval_ms=10)
    next(stream)
    assert get_metric(server, "funjai_searches") == 1
    stream.close()
    wait_until_idle(server)
    with Client(server.address) as disconnecting_client:
        next(stream := disconnecting_client.analyze(VIEW, ENDLESS_BUDGET, interval_ms=10))
    wait_until_idle(server)


@pytest.mark.parametrize("port_name", ["gRPC", "HTTP"])
def test_a_disconnect_ends_an_unread_analysis(uncapped_server, port_name):
    line = f"{port_name.lower()} Analyze code=CANCELLED"
    expected_count = uncapped_server.log.count(line) + 6
    for _ in range(6):
        with open_unread_analysis(uncapped_server, port_name):
            assert get_metric(uncapped_server, "funjai_searches") == 1
        wait_until_idle(uncapped_server)
    wait_until(lambda: uncapped_server.log.count(line) >= expected_count)


def test_long_analyses_do_not_starve_short_searches_or_other_calls(uncapped_server):
    server, client = uncapped_server, uncapped_server.client
    with ExitStack() as stack:
        for _ in range(6):
            next(stream := client.analyze(VIEW, pb.Budget(time_ms=10**9, threads=2), interval_ms=10))
            stack.callback(stream.close)
        assert client.suggest_move(VIEW, pb.Budget(simulations=2000)).stats.simulations == 2000
        assert client.list_moves(VIEW).legal_moves
        assert get_health_status(server.address) == HealthCheckResponse.SERVING
    wait_until_idle(server)


def test_many_long_hints_at_once_are_all_answered_and_say_that_they_are_shortened(uncapped_server):
    with ThreadPoolExecutor(16) as executor:
        hints = list(
            executor.map(uncapped_server.client.suggest_move, [VIEW] * 16, [pb.Budget(time_ms=1100)] * 16)
        )
    for stats in (hint.stats for hint in hints):
        assert stats.simulations >= MIN_SIMULATIONS
        assert stats.cut == pb.CUT_LOAD or stats.elapsed_ms > 1000
    assert any(hint.stats.cut for hint in hints)


def test_under_overload_every_call_gets_the_correct_response_or_resource_exhausted(server):
    outcomes = overload_server(server, client_count=80, calls_per_client=3)
    assert set(outcomes) - {"RESOURCE_EXHAUSTED"} == {"right"}
    assert outcomes.total() == 240
    wait_until_idle(server)


def test_the_server_limits_clamp_an_oversized_budget():
    with run_server("--max-simulations", 700, env={"FUNJAI_CORES": "1"}) as server:
        oversized_budget = pb.Budget(time_ms=2**32 - 1, simulations=2**32 - 1, threads=256)
        assert server.client.suggest_move(VIEW, oversized_budget).stats.simulations == 700
        assert server.client.get_info().limits.max_threads == 1


def test_a_search_over_the_concurrency_limit_is_rejected():
    with run_server(*NO_SEARCH_LIMIT_OPTIONS, "--cores", 1, "--searches-per-core", 1) as server:
        next(stream := server.client.analyze(VIEW, ENDLESS_BUDGET))
        error = capture_service_error(server.client.suggest_move, VIEW)
        stream.close()
    assert (error.code, error.reason) == (StatusCode.RESOURCE_EXHAUSTED, "BUSY")


def test_a_message_over_the_size_limit_is_rejected_and_logged(server):
    assert capture_service_error(server.client.get_game, "x" * 70_000).code == StatusCode.RESOURCE_EXHAUSTED
    assert "grpc GetGame code=RESOURCE_EXHAUSTED reason=TOO_LARGE" in server.log


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_requests_cause_no_internal_error(server, seed):
    assert set(fuzz_server(server, 800, seed)) - {"FAILED_PRECONDITION"} == {"OK", "INVALID_ARGUMENT"}


def test_metrics_count_calls_and_simulations(server):
    names = "funjai_simulations_total", 'funjai_calls_total{code="OK",method="SuggestMove"}'
    server.client.suggest_move(VIEW, pb.Budget(simulations=1))
    initial_counts = [get_metric(server, name) for name in names]
    server.client.suggest_move(VIEW, pb.Budget(simulations=123))
    assert [get_metric(server, name) - count for name, count in zip(names, initial_counts, strict=True)] == [
        123,
        1,
    ]
    assert get_metric(server, "funjai_core_seconds_total") > 0
    assert get_metric(server, 'funjai_call_seconds_bucket{le="35.0",method="SuggestMove"}') > 1
