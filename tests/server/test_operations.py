"""Starting, stopping, keys, TLS, the bearer token, metrics and replicas."""

import shutil
import signal
import ssl
import stat
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from faulty_clients import ENDLESS_BUDGET, NO_SEARCH_LIMIT_OPTIONS, TIMEOUT_SECONDS, wait_until
from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from servers import (
    TEST_DATA_DIRECTORY,
    capture_service_error,
    get_health_status,
    open_grpc_channel,
    run_funjai,
    run_server,
)

from funjai.clients import Client, local_server
from funjai.proto import funjai_pb2 as pb
from funjai.server.keys import read_keys


def test_the_server_listens_on_loopback_with_health_and_reflection(server):
    assert all(address.startswith("127.0.0.1:") for address in server.addresses.values())
    assert get_health_status(server.address) == HealthCheckResponse.SERVING
    with open_grpc_channel(server.address) as connection:
        database = ProtoReflectionDescriptorDatabase(connection)
        assert "funjai.v1.Funjai" in database.get_services()
        assert database.FindFileContainingSymbol("funjai.v1.View").package == "funjai.v1"


@pytest.mark.parametrize("option", ["--port", "--http-port", "--metrics-port"])
def test_a_port_in_use_exits_with_a_one_line_error(server, option):
    result = run_funjai("serve", "--port", 0, option, server.address.rpartition(":")[2])
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"funjai: cannot listen on {server.address}: Address already in use\n"


def test_a_game_token_stays_valid_after_a_restart_and_a_key_rotation(data_directory, client):
    with run_server() as first:
        game = first.client.new_game()
    assert stat.S_IMODE((data_directory / "keys").stat().st_mode) == 0o600
    assert capture_service_error(client.get_game, game.game).reason == "BAD_TOKEN"
    old_keys = read_keys(data_directory / "keys")
    assert run_funjai("rotate-key").returncode == 0
    assert read_keys(data_directory / "keys")[1:] == old_keys
    with run_server() as second:
        assert second.client.get_game(game.game).view == game.view
        reencrypted_game = second.client.play_turn(game.game, game.legal_moves[0])
    (data_directory / "keys").write_text("\ufeff" + read_keys(data_directory / "keys")[0] + " \r\n")
    with run_server() as third:
        assert third.client.get_game(reencrypted_game.game).view == reencrypted_game.view
        assert capture_service_error(third.client.get_game, game.game).reason == "BAD_TOKEN"


def test_concurrent_key_file_creation_yields_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len({keys[0] for keys in pool.map(read_keys, [tmp_path / "keys"] * 8)}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["keys"]


def test_a_corrupt_key_file_is_reported_and_not_modified(tmp_path):
    (path := tmp_path / "keys").write_text("mushroom")
    for command in ("serve", "rotate-key"):
        assert run_funjai(command, "--key-file", path).stderr.startswith(f"funjai: {path} is not a key file")
    assert path.read_text() == "mushroom"


def test_the_stored_key_file_decrypts_every_token_version(tmp_path):
    with run_server("--key-file", shutil.copy(TEST_DATA_DIRECTORY / "formats/keys-1", tmp_path)) as server:
        for version in (1, 2):
            token = (TEST_DATA_DIRECTORY / f"formats/token-{version}.txt").read_text().strip()
            view = server.client.get_game(token).view
            assert (view.deck_size, view.me.hand_size, view.forest[0]) == (67, 4, pb.CARD_BASKET)
            assert len({str(server.client.play_turn(token, "1").events) for _ in range(8)}) == 1
        record = server.client.resign(
            (TEST_DATA_DIRECTORY / "formats/token-3.txt").read_text().strip()
        ).record
        assert (record.inherited_move_count, record.names[0]) == (30, "버섯 친구")


def test_a_subprocess_server_authenticates_only_its_parent():
    with (
        local_server() as address,
        Client(address) as parent_client,
        Client(str(address)) as unauthenticated_client,
    ):
        assert parent_client.new_game().game
        assert capture_service_error(unauthenticated_client.new_game).code == StatusCode.UNAUTHENTICATED


def test_tls_and_the_bearer_token_are_enforced_on_both_ports(certificate, data_directory):
    cert, key = certificate
    env = {"FUNJAI_TOKEN": "s3cret", "FUNJAI_TLS_CERT": str(cert), "FUNJAI_TLS_KEY": str(key)}
    with run_server("--http-port", 0, env=env, token="s3cret", ca_file=cert) as server:
        game = server.client.new_game().game
        server.client.get_game(game)
        for token in (None, "s3cre"):
            with Client(server.address, token=token, ca_file=cert) as unauthenticated_client:
                assert (
                    capture_service_error(unauthenticated_client.get_info).code == StatusCode.UNAUTHENTICATED
                )
        with Client(server.address, token="s3cret") as plaintext_client:
            assert capture_service_error(plaintext_client.get_info).code == StatusCode.UNAVAILABLE

        def get_https_status(token):
            """Call GetInfo over HTTPS with the bearer `token`, and return the HTTP status."""
            url = f"https://{server.addresses['HTTP']}/funjai.v1.Funjai/GetInfo"
            headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
            context = ssl.create_default_context(cafile=cert)
            with urllib.request.urlopen(
                urllib.request.Request(url, b"{}", headers), context=context
            ) as reply:
                return reply.status

        assert get_https_status("s3cret") == 200
        with pytest.raises(urllib.error.HTTPError, match="401"):
            get_https_status("wrong")
        play_result = run_funjai(
            "play", "--server", server.address, "--ca-file", cert, "--token", "s3cret", stdin_text="go"
        )
        assert (play_result.returncode, play_result.stderr) == (0, "")
        assert server.log.count("grpc GetGame code=OK") == 1
        for secret in ("s3cret", game[-20:], *read_keys(data_directory / "keys")):
            assert secret not in server.log


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_drains_running_calls_and_exits_cleanly(stop_signal):
    with run_server("--http-port", 0, *NO_SEARCH_LIMIT_OPTIONS) as server:
        stream = server.client.analyze(server.client.new_game().game, ENDLESS_BUDGET)
        next(stream)
        server.process.send_signal(stop_signal)
        *_, last = stream
        assert (last.final, last.stats.cut) == (True, pb.CUT_SHUTDOWN)
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        assert "Traceback" not in server.log


def test_a_game_continues_when_one_of_two_replicas_is_killed():
    with (
        run_server() as first,
        run_server() as second,
        Client(f"ipv4:{first.address},{second.address}") as client,
    ):
        reply = client.new_game()
        wait_until(lambda: client.get_game(reply.game) and "GetGame" in first.log and "GetGame" in second.log)
        for _ in range(8):
            reply = client.play_turn(reply.game, reply.legal_moves[0])
        assert "PlayTurn" in first.log
        assert "PlayTurn" in second.log
        first.process.kill()
        while reply.legal_moves:
            reply = client.play_turn(reply.game, reply.legal_moves[0])
        assert reply.view.outcome
