"""The /profile route and the owner's bearer token."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from embedded_server import run_embedded_server
from servers import ALLOWED_ORIGIN
from starlette.requests import Request
from starlette.responses import Response

from funjai.server.auth import get_bearer_token
from funjai.server.settings import Settings


async def echo_body(scope, receive, send):
    """Respond, as an ASGI application, with the body of the request."""
    await Response(await Request(scope, receive).body())(scope, receive, send)


def post_profile(server, headers, body=b"history"):
    """Post `body` to /profile, assert that no CORS header is returned, and return the status and body."""
    with closing(HTTPConnection(server.addresses["HTTP"], timeout=60)) as connection:
        connection.request("POST", "/profile", body, headers)
        response = connection.getresponse()
        assert "Access-Control-Allow-Origin" not in response.headers
        return response.status, response.read()


@pytest.mark.parametrize(
    ("value", "expected"), [("Bearer a", "a"), ("bearer  a ", "a"), ("Bearer", None), ("Basic a", None)]
)
def test_the_bearer_token_is_extracted(value, expected):
    assert get_bearer_token({"authorization": value}) == expected


def test_the_profile_app_gets_only_authenticated_same_origin_requests():
    with run_embedded_server(
        token="guest", owner_token="owner", profile_app=echo_body, origins=(ALLOWED_ORIGIN,)
    ) as server:
        for token in ("guest", "owner"):
            assert post_profile(server, {"Authorization": f"Bearer {token}"}) == (200, b"history")
        assert post_profile(server, {})[0] == 401
        assert post_profile(server, {"Authorization": "Bearer wrong"})[0] == 401
        assert post_profile(server, {"Authorization": "Bearer owner", "Origin": ALLOWED_ORIGIN})[0] == 403


def test_without_a_profile_app_the_response_is_empty_and_not_logged(capsys, caplog):
    caplog.set_level("INFO", "funjai")
    with run_embedded_server() as server:
        assert post_profile(server, {}) == (204, b"")
        assert post_profile(server, {"Origin": "https://other.example"})[0] == 403
    (log_line,) = capsys.readouterr().err.splitlines()
    assert "reason=HTTP_403" in log_line


def test_tokens_are_not_in_the_repr_of_settings():
    assert "s3cret" not in repr(Settings(token="s3cret", owner_token="s3cret2"))
