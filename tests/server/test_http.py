"""The HTTP transport: Connect, gRPC-Web, CORS and the page's static files."""

import json
import urllib.error
import urllib.request
from contextlib import closing
from http.client import HTTPConnection

import pytest
from faulty_clients import open_socket, read_until_closed, wait_until
from google.protobuf.json_format import MessageToDict
from positions import build_position
from raw_grpc import frame_message
from servers import ALLOWED_ORIGIN

from funjai.proto import funjai_pb2 as pb
from funjai.server.json_codec import JsonCodec
from funjai.wire import encode

VIEW = encode.view(build_position("morel", "2 morel"))
BUDGET = pb.Budget(simulations=500, seed=1)
REQUEST = pb.SuggestMoveRequest(view=VIEW, budget=BUDGET)


def send_request(server, rpc_name, body, headers=None, http_method="POST"):
    """Send `body`, as bytes or JSON, to the RPC `rpc_name`. Return the status, headers and body."""
    request = urllib.request.Request(
        f"http://{server.addresses['HTTP']}/funjai.v1.Funjai/{rpc_name}",
        body if isinstance(body, bytes) else json.dumps(body).encode(),
        {"Content-Type": "application/json"} | (headers or {}),
        method=http_method,
    )
    try:
        reply = urllib.request.urlopen(request, timeout=60)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.headers, reply.read()


def split_frames(body):
    """Yield the payload of every length-prefixed frame in the stream `body`."""
    while body:
        end = 5 + int.from_bytes(body[1:5])
        yield body[5:end]
        body = body[end:]


def test_connect_json_returns_the_same_candidates_as_grpc(server):
    status, headers, body = send_request(server, "SuggestMove", MessageToDict(REQUEST))
    assert (status, headers["Content-Length"]) == (200, str(len(body)))
    assert (
        json.loads(body)["candidates"]
        == MessageToDict(server.client.suggest_move(VIEW, BUDGET))["candidates"]
    )


def test_grpc_web_returns_the_same_candidates_as_grpc(server):
    headers = {"Content-Type": "application/grpc-web+proto"}
    message, trailer = split_frames(
        send_request(server, "SuggestMove", frame_message(REQUEST.SerializeToString()), headers)[2]
    )
    expected = server.client.suggest_move(VIEW, BUDGET).candidates
    assert pb.SuggestMoveResponse.FromString(message).candidates == expected
    assert b"grpc-status: 0" in trailer


def test_analyze_streams_updates_and_a_final_response_over_connect(server):
    request = MessageToDict(pb.AnalyzeRequest(view=VIEW, budget={"simulations": 100_000}, interval_ms=10))
    headers = {"Content-Type": "application/connect+json"}
    body = send_request(server, "Analyze", frame_message(json.dumps(request).encode()), headers)[2]
    first, *_, last, end = map(json.loads, split_frames(body))
    assert (first.get("final"), last["final"], end) == (None, True, {})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"budgte": {}}, "budgte"),
        ({"view": {"forest": ["CARD_TRUFFLE"]}}, "CARD_TRUFFLE"),
        ({"game": "x"}, "game: the token is damaged"),
        (b"{", "JSON"),
        (b"\xff\xfe", "utf-8"),
    ],
)
def test_an_invalid_request_gets_400_with_its_cause(server, body, cause):
    status, _, reply = send_request(server, "SuggestMove", body)
    assert (status, json.loads(reply)["code"]) == (400, "invalid_argument")
    assert cause in json.loads(reply)["message"]


def test_oversized_and_malformed_requests_are_rejected_and_logged(server):
    assert (
        json.loads(send_request(server, "GetGame", {"game": "x" * 70_000})[2])["code"] == "resource_exhausted"
    )
    assert send_request(server, "OpenView", b"{")[0] == 400
    with open_socket(server, "HTTP") as connection:
        connection.sendall(b"mushroom\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 400"
    lines = "GetGame code=RESOURCE_EXHAUSTED", "OpenView code=INVALID_ARGUMENT", "- code=INVALID_ARGUMENT"
    wait_until(lambda: all(f"http {line}" in server.log for line in lines))


@pytest.mark.parametrize(
    ("name", "content_type", "supported_type"),
    [
        ("Analyze", "application/json", "connect+json"),
        ("GetInfo", "application/grpc-web-text", "grpc-web+proto"),
    ],
)
def test_an_unsupported_content_type_gets_415_with_the_supported_types(
    server, name, content_type, supported_type
):
    status, headers, body = send_request(server, name, {}, {"Content-Type": content_type})
    assert (
        status,
        content_type in headers["Accept-Post"],
        supported_type in json.loads(body)["message"],
    ) == (
        415,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("name", "expected_status"),
    [
        ("User-Agent", 200),
        ("Accept-Language", 200),
        ("Accept-Encoding", 200),
        ("Authorization", 200),
        ("Host", 200),
        ("Origin", 403),
        ("Content-Type", 415),
        ("Content-Encoding", 501),
        ("Connect-Timeout-Ms", 400),
    ],
)
def test_a_latin_1_byte_in_a_header_is_no_server_error(server, name, expected_status):
    assert send_request(server, "GetInfo", {}, {name: "caf\xe9\xb2"})[0] == expected_status


@pytest.mark.parametrize("path", ["/funjai.v1.Funjai/GetInfo", "/profile"])
def test_a_malformed_chunk_closes_the_connection_with_no_traceback(server, path):
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    with open_socket(server, "HTTP") as connection:
        connection.sendall(f"{head}Transfer-Encoding: chunked\r\n\r\n".encode())
        if path == "/profile":  # The response precedes the request body.
            assert connection.recv(12) == b"HTTP/1.1 204"
        connection.sendall(b"mushroom\r\n")
        assert read_until_closed(connection).startswith(b"HTTP/1.1 400") == (path != "/profile")
    assert "Traceback" not in server.log


def test_only_listed_origins_may_call(server):
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    for method, headers in (("OPTIONS", preflight), ("POST", {})):
        status, response_headers, _ = send_request(
            server, "GetInfo", {}, headers | {"Origin": ALLOWED_ORIGIN}, method
        )
        assert (status, response_headers["Access-Control-Allow-Origin"]) == (200, ALLOWED_ORIGIN)
        assert (
            send_request(server, "GetInfo", {}, headers | {"Origin": "https://other.example"}, method)[0]
            == 403
        )


def get_page(server, headers):
    """Return the status and the headers of the response to `GET /` with the request `headers`."""
    with closing(HTTPConnection(server.addresses["HTTP"], timeout=60)) as connection:
        connection.request("GET", "/", headers=headers)
        response = connection.getresponse()
        response.read()
        return response.status, response.headers


@pytest.mark.parametrize(
    ("accept_encoding", "expected_encoding"),
    [
        ("gzip, deflate, br", "gzip"),
        ("GZIP;q=0.5", "gzip"),
        ("*", "gzip"),
        ("gzip;q=0", None),
        ("gzip; q=0.0, *", None),
        ("identity", None),
        ("", None),
        (',;q=,"caf\xe9', None),
    ],
)
def test_the_page_is_gzipped_only_if_accept_encoding_allows_it(server, accept_encoding, expected_encoding):
    status, headers = get_page(server, {"Accept-Encoding": accept_encoding})
    assert (status, headers["Content-Encoding"]) == (200, expected_encoding)


def test_if_none_match_uses_weak_comparison(server):
    etag = get_page(server, {})[1]["ETag"]
    for value in (etag, etag.removeprefix("W/"), f'"other", {etag}', "*"):
        assert get_page(server, {"If-None-Match": value})[0] == 304
    assert get_page(server, {"If-None-Match": '"other"'})[0] == 200


def test_a_preflight_from_a_public_page_to_a_private_address_is_allowed_for_a_listed_origin(server):
    headers = {
        "Origin": ALLOWED_ORIGIN,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Private-Network": "true",
    }
    status, response_headers, _ = send_request(server, "GetInfo", b"", headers, "OPTIONS")
    assert (status, response_headers["Access-Control-Allow-Private-Network"]) == (200, "true")


def test_the_json_of_a_response_is_that_of_the_reference_encoder(client):
    reply = client.new_game(seed=1, player_name='"버섯" \\ 😀')
    messages = [client.get_info(), reply, client.suggest_move(reply.game, BUDGET)]
    while reply.legal_moves:
        messages.append(reply := client.play_turn(reply.game, reply.legal_moves[-1]))
    for message in (*messages, client.review_game(reply.record, pb.Budget(simulations=20))):
        assert json.loads(JsonCodec().encode(message)) == MessageToDict(message)
