"""Worker processes, the HTTP health check, guest links and the limit for each client."""

import json
import shutil
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import grpc
import psutil
import pytest
from embedded_server import run_embedded_server
from faulty_clients import (
    ALL_PORT_OPTIONS,
    ENDLESS_BUDGET,
    NO_SEARCH_LIMIT_OPTIONS,
    wait_until,
    wait_until_idle,
)
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse
from positions import build_position
from servers import TEST_DATA_DIRECTORY, capture_service_error, open_grpc_channel, run_funjai, run_server
from stress import get_metric

from funjai.clients import Client
from funjai.lab.arena.supervisor import is_process_running
from funjai.proto import funjai_pb2 as pb
from funjai.server.client_identity import identify_client, parse_trusted_proxies
from funjai.server.settings import Settings
from funjai.wire import encode

VIEW = encode.view(build_position("morel", "2 morel"))
HINT_BODY = pb.SuggestMoveRequest(view=VIEW, budget=pb.Budget(simulations=500)).SerializeToString()
ENDLESS_BODY = pb.AnalyzeRequest(view=VIEW, budget=ENDLESS_BUDGET, interval_ms=50).SerializeToString()
CONNECTION_COUNT = 30  # All go to one of two workers with a probability of 2e-9.


@pytest.fixture(scope="module")
def hosted_server():
    """Yield a server of two workers that trusts loopback as a proxy, with three searches for each client."""
    options = "--cores", 2, "--trusted-proxy", "127.0.0.0/8", "--searches-per-client", 3
    with run_server(*ALL_PORT_OPTIONS, *NO_SEARCH_LIMIT_OPTIONS, *options) as server:
        yield server
        assert "Traceback" not in server.log


def send_http_request(address, path, body=None, headers=None):
    """Send a GET, or a POST of the binary `body`, on a new connection. Return the status and the body."""
    with closing(HTTPConnection(address, timeout=60)) as connection:
        headers = {"Content-Type": "application/proto"} | (headers or {})
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def request_hint(server, forwarded_for):
    """Request a short hint over HTTP as the client `forwarded_for`. Return the status and the body."""
    path = "/funjai.v1.Funjai/SuggestMove"
    return send_http_request(server.addresses["HTTP"], path, HINT_BODY, {"X-Forwarded-For": forwarded_for})


def start_endless_search(server, stack, forwarded_for):
    """Start a search on a new gRPC connection as the client `forwarded_for`. It lasts until `stack` exits."""
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    channel = stack.enter_context(grpc.insecure_channel(server.address, options))
    stream = channel.unary_stream("/funjai.v1.Funjai/Analyze")(
        ENDLESS_BODY, metadata=[("x-forwarded-for", forwarded_for)]
    )
    stack.callback(stream.cancel)
    next(stream)


def count_listeners(process):
    """Return the number of sockets on which `process` listens."""
    return sum(connection.status == "LISTEN" for connection in process.net_connections())


def test_both_workers_serve_a_port_and_the_metrics_are_their_sum(hosted_server):
    metric_name = 'funjai_calls_total{code="OK",method="SuggestMove"}'
    assert request_hint(hosted_server, "192.0.2.1")[0] == 200
    initial_count, address = get_metric(hosted_server, metric_name), hosted_server.addresses["HTTP"]
    with ExitStack() as stack:
        client_ports = set()
        for _ in range(CONNECTION_COUNT):
            connection = stack.enter_context(closing(HTTPConnection(address)))
            connection.request(
                "POST", "/funjai.v1.Funjai/SuggestMove", HINT_BODY, {"Content-Type": "application/proto"}
            )
            assert connection.getresponse().read()
            client_ports.add(connection.sock.getsockname()[1])
        workers = psutil.Process(hosted_server.process.pid).children()
        peer_ports = [
            {peer.raddr.port for peer in worker.net_connections() if peer.raddr} for worker in workers
        ]
        assert [bool(ports & client_ports) for ports in peer_ports] == [True, True]
    assert get_metric(hosted_server, metric_name) == initial_count + CONNECTION_COUNT
    assert get_metric(hosted_server, "process_resident_memory_bytes") > max(
        worker.memory_info().rss for worker in workers
    )


def test_a_client_has_one_limit_over_all_workers_and_ports_and_does_not_block_others(hosted_server):
    with ExitStack() as stack:
        for _ in range(3):
            start_endless_search(hosted_server, stack, "192.0.2.1")
        for forwarded_for in ("192.0.2.1", "198.51.100.7, 192.0.2.1", "::ffff:192.0.2.1, 127.0.0.5") * 3:
            status, body = request_hint(hosted_server, forwarded_for)
            assert (status, json.loads(body)["details"][0]["debug"]["reason"]) == (429, "CLIENT_BUSY")
        assert request_hint(hosted_server, "192.0.2.1, 192.0.2.2")[0] == 200
    wait_until_idle(hosted_server)
    assert request_hint(hosted_server, "192.0.2.1")[0] == 200


def test_killed_workers_are_replaced_and_their_searches_are_released(hosted_server):
    supervisor, game = psutil.Process(hosted_server.process.pid), hosted_server.client.new_game()
    with ExitStack() as stack:
        for _ in range(3):
            start_endless_search(hosted_server, stack, "192.0.2.1")
        for count, worker in enumerate(supervisor.children(), 1):
            worker.kill()
            wait_until(lambda count=count: hosted_server.log.count("is replaced") == count)
            assert send_http_request(hosted_server.addresses["HTTP"], "/healthz")[0] == 200
            wait_until(lambda: list(map(count_listeners, supervisor.children())) == [3, 3])
            assert hosted_server.client.get_game(game.game).view == game.view
        assert get_metric(hosted_server, "funjai_searches") == 0
        assert request_hint(hosted_server, "192.0.2.1")[0] == 200


def test_the_workers_exit_when_their_supervisor_is_killed():
    with run_server("--cores", 2) as server:
        workers = psutil.Process(server.process.pid).children()
    assert len(workers) == 2
    wait_until(lambda: not any(map(is_process_running, workers)))


def test_more_workers_than_cores_are_refused():
    result = run_funjai("serve", "--port", 0, "--cores", 2, "--workers", 3)
    assert (result.returncode, result.stderr) == (
        1,
        "funjai: --workers must be at most --cores, which is 2, not 3\n",
    )


def test_healthz_needs_no_token_and_fails_until_a_search_can_start():
    with run_embedded_server(token="s3cret") as server:
        address = server.addresses["HTTP"]
        assert send_http_request(address, "/healthz") == (503, b"NOT_SERVING\n")
        server.warm_up(lambda: None)
        assert send_http_request(address, "/healthz", headers={"Host": "probe.example"}) == (
            200,
            b"SERVING\n",
        )


@pytest.mark.parametrize(
    ("peer_host", "forwarded_for", "expected"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7 ,10.0.0.2", "198.51.100.7"),
        ("10.0.0.1", "198.51.100.7, unknown", "10.0.0.1"),
        ("::1", "2001:DB8::0:1", "2001:db8::1"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(peer_host, forwarded_for, expected):
    assert identify_client(peer_host, forwarded_for, parse_trusted_proxies(["10.0.0.0/8, ::1"])) == expected


def test_an_invalid_trusted_proxy_is_named():
    with pytest.raises(ValueError, match=r"--trusted-proxy .* not 'proxy\.example'"):
        parse_trusted_proxies(["proxy.example"])


def test_a_stored_guest_link_works_until_it_is_revoked(tmp_path):
    for name in ("keys-1", "keys-1.guest"):
        shutil.copy(TEST_DATA_DIRECTORY / "formats" / name, tmp_path)
    key_options, old_token = ("--key-file", tmp_path / "keys-1"), "only-for-tests-0123456"

    def print_link(*options):
        """Return the link that `funjai guest-link` prints with `options`."""
        return run_funjai("guest-link", " HTTPS://cafe.example ", *key_options, *options).stdout.split()[-1]

    with run_server("--guests", "--cores", 1, *key_options, token=old_token) as server:
        game = server.client.new_game()
        assert print_link("--qr", tmp_path / "code.PDF") == f"https://cafe.example/#token={old_token}"
        assert (tmp_path / "code.PDF").read_bytes().startswith(b"%PDF")
        new_token = print_link("--revoke").partition("=")[2]
        assert capture_service_error(server.client.get_info).reason == "UNAUTHENTICATED"
        with Client(server.address, token=new_token) as guest, Client(server.address) as stranger:
            assert guest.get_game(game.game).view == game.view
            assert capture_service_error(stranger.get_info).reason == "UNAUTHENTICATED"
            (tmp_path / "keys-1.guest").unlink()
            assert capture_service_error(guest.get_info).reason == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cafe.example"], "the URL must be that of the page"),
        (["https://cafe.example", "--qr", "code.doc"], "--qr must end in"),
        (["https://cafe.example"], "start `funjai serve --guests` first"),
    ],
)
def test_a_guest_link_that_would_not_work_is_an_error(data_directory, arguments, cause):
    result = run_funjai("guest-link", *arguments)
    assert (result.returncode, result.stdout, cause in result.stderr) == (1, "", True)


def test_reflection_answers_under_its_v1_name(hosted_server):
    with open_grpc_channel(hosted_server.address) as channel:
        call = channel.stream_stream("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo")
        (response,) = call(iter([ServerReflectionRequest(list_services="").SerializeToString()]))
    services = ServerReflectionResponse.FromString(response).list_services_response.service
    assert "funjai.v1.Funjai" in [service.name for service in services]


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_the_ipv6_wildcard_accepts_ipv4():
    with (
        Settings("::", token="s3cret").create_listener(0) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
        listener.accept()[0] as peer,
    ):
        assert peer.getpeername()[0] == "::ffff:127.0.0.1"
