"""Which refused calls the Python client retries."""

import pytest
from embedded_server import run_embedded_server
from grpc import StatusCode
from servers import capture_service_error

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb
from funjai.server.dispatcher import Dispatcher
from funjai.server.errors import ServerError
from funjai.server.limits import MAX_MESSAGE_BYTES
from funjai.server.service import Service


@pytest.fixture(scope="module")
def embedded_client():
    """Yield a Client of a server in this process, which does not load the search."""
    with run_embedded_server() as server, Client(server.addresses["gRPC"]) as client:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("funjai.server.lifecycle.warm_up", lambda: None)
            server.warm_up(lambda: None)
        yield client


@pytest.fixture
def attempts(monkeypatch):
    """Return a list that receives the method name of each call that reaches an embedded server."""
    method_names, open_call = [], Dispatcher.open_call

    def record_call(dispatcher, transport_name, method_name, *arguments):
        method_names.append(method_name)
        return open_call(dispatcher, transport_name, method_name, *arguments)

    monkeypatch.setattr(Dispatcher, "open_call", record_call)
    return method_names


@pytest.mark.parametrize("method_name", ["SuggestMove", "Analyze"])
def test_a_call_over_the_time_cap_is_sent_once(embedded_client, attempts, monkeypatch, method_name):
    def refuse_call(*_):
        raise ServerError("OVER_CAP")

    monkeypatch.setattr(Service, method_name, refuse_call)
    if method_name == "Analyze":
        error = capture_service_error(list, embedded_client.analyze("token"))
    else:
        error = capture_service_error(embedded_client.suggest_move, "token")
    assert (error.code, error.reason, attempts) == (StatusCode.RESOURCE_EXHAUSTED, "OVER_CAP", [method_name])


@pytest.mark.parametrize("size_factor", [1, 20])  # gRPC itself rejects the larger request.
def test_an_oversized_request_is_sent_once(embedded_client, attempts, size_factor):
    error = capture_service_error(embedded_client.get_game, "x" * size_factor * MAX_MESSAGE_BYTES)
    assert error.code == StatusCode.RESOURCE_EXHAUSTED
    assert attempts == ["GetGame"]


@pytest.mark.parametrize("reason", ["BUSY", "CLIENT_BUSY", "NO_TIME", "STOPPING"])
def test_a_transient_refusal_is_retried(embedded_client, attempts, monkeypatch, reason):
    def refuse_first_call(*_):
        if len(attempts) == 1:
            raise ServerError(reason, limit=1)
        return pb.GetInfoResponse(version="second attempt")

    monkeypatch.setattr(Service, "GetInfo", refuse_first_call)
    assert embedded_client.get_info().version == "second attempt"
