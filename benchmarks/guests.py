"""Simulates a room of guests behind deploy/Caddyfile, and kills one worker halfway. It needs Caddy and Linux.

python benchmarks/guests.py --guests 200 --seconds 120
"""

import json
import os
import random
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPException, HTTPSConnection
from ipaddress import ip_address
from pathlib import Path

import numpy as np
import psutil
import typer
from google.protobuf import json_format

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from faulty_clients import wait_until
from raw_grpc import frame_message
from servers import run_server

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb
from funjai.search.config import MIN_SIMULATIONS
from funjai.server.guest_token import read_guest_token, write_guest_token
from funjai.wire import decode

SECONDS_PER_MOVE, HINT_FRACTION, HINT_MS = 5, 0.1, 2500
MAX_ATTEMPTS, RETRY_SECONDS, RETRIED_STATUSES = 10, 0.5, (429, 502, 503)
FIRST_GUEST_ADDRESS = ip_address("127.0.1.1")  # Linux routes all of 127.0.0.0/8 to loopback.


class RetryableError(Exception):
    """A call was refused, or lost with its worker."""


@contextmanager
def run_proxy(server, directory):
    """Run the Caddyfile for `server` as localhost. Yield its port, and the path of its root certificate."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    site = (Path(__file__).parents[1] / "deploy/Caddyfile").read_text()
    site = site.replace("fungi.example {", f"localhost:{port} {{\nbind 127.0.0.1")
    site = site.replace("127.0.0.1:50051", server.address).replace("127.0.0.1:8080", server.addresses["HTTP"])
    (directory / "Caddyfile").write_text(
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n" + site
    )
    env = os.environ | {"XDG_DATA_HOME": str(directory), "XDG_CONFIG_HOME": str(directory)}
    with subprocess.Popen(["caddy", "run"], cwd=directory, env=env, stderr=subprocess.DEVNULL) as proxy:
        try:
            wait_until(lambda: any(directory.glob("caddy/certificates/*/localhost/*.crt")))
            time.sleep(1)
            yield port, directory / "caddy/pki/authorities/local/root.crt"
        finally:
            proxy.kill()


class Guest:
    """One player, with an address and a connection of its own, who sends what the page sends."""

    def __init__(self, index, port, tls_context, token):
        source_address = str(FIRST_GUEST_ADDRESS + index), 0
        self._connection = HTTPSConnection(
            "localhost", port, timeout=60, source_address=source_address, context=tls_context
        )
        self._token, self._rng = token, random.Random(index)
        self.latencies, self.counts = defaultdict(list), Counter()

    def _iterate_responses(self, method_name, request):
        """Send `request` once, and yield the JSON of each response."""
        body, is_stream = json_format.MessageToJson(request).encode(), method_name == "Analyze"
        content_type = "application/connect+json" if is_stream else "application/json"
        headers = {"Content-Type": content_type, "Authorization": f"Bearer {self._token}"}
        self._connection.request(
            "POST", f"/funjai.v1.Funjai/{method_name}", frame_message(body) if is_stream else body, headers
        )
        response = self._connection.getresponse()
        if response.status in RETRIED_STATUSES:
            raise RetryableError(response.status)
        assert response.status == 200, response.read()
        if not is_stream:
            content = response.read()
            assert content, response.getheaders()
            yield json.loads(content)
            return
        while len(prefix := response.read(5)) == 5:
            message = json.loads(response.read(int.from_bytes(prefix[1:])))
            if prefix[0]:  # The end of the stream.
                response.read()
                if "error" in message:
                    raise RetryableError(message["error"]["code"])
                return
            yield message
        raise RetryableError("truncated")

    def call_method(self, method_name, request):
        """Return all responses to `request`. Record the time until the first, with that of any retries."""
        start_time, first_time = time.perf_counter(), None
        for _ in range(MAX_ATTEMPTS):
            try:
                messages = []
                for message in self._iterate_responses(method_name, request):
                    first_time = first_time or time.perf_counter()
                    messages.append(message)
            except (RetryableError, HTTPException, OSError) as error:
                self.counts[f"{method_name} retried after {error!r}"] += 1
                self._connection.close()
                time.sleep(RETRY_SECONDS)
            else:
                self.latencies[method_name].append(first_time - start_time)
                return [
                    json_format.ParseDict(message, getattr(pb, f"{method_name}Response")())
                    for message in messages
                ]
        raise AssertionError(f"{method_name} failed {MAX_ATTEMPTS} times")

    def request_hint(self, reply):
        """Stream a hint for the game in `reply`, and check that every result is sound."""
        request = pb.AnalyzeRequest(game=reply.game, budget=pb.Budget(time_ms=HINT_MS))
        for hint in self.call_method("Analyze", request):
            assert hint.move in reply.legal_moves
            assert hint.stats.simulations >= MIN_SIMULATIONS or hint.stats.solved
        assert hint.final
        self.counts["hints shortened" if hint.stats.cut else "hints in full"] += 1

    def play_games(self, reply, end_time):
        """Continue the game in `reply`, and then new ones, until `end_time`."""
        with closing(self._connection):
            while True:
                time.sleep(self._rng.uniform(0, 2 * SECONDS_PER_MOVE))
                if time.monotonic() > end_time:
                    break
                if not reply.legal_moves:
                    (review,) = self.call_method("ReviewGame", pb.ReviewGameRequest(game=reply.game))
                    assert decode.game(review.record).over
                    assert len(review.decisions) == len(reply.record.moves)
                    self.counts["games finished"] += 1
                    (reply,) = self.call_method("NewGame", pb.NewGameRequest())
                    continue
                if len(reply.legal_moves) > 1 and self._rng.random() < HINT_FRACTION:
                    self.request_hint(reply)
                move = self._rng.choice(reply.legal_moves)
                (reply,) = self.call_method("PlayTurn", pb.PlayTurnRequest(game=reply.game, move=move))
                assert reply.events[0].move == move
            (stored,) = self.call_method("GetGame", pb.GetGameRequest(game=reply.game))
            assert stored.view == reply.view


def start_game(client, seed):
    """Return a game after a random number of moves, so that the guests do not all finish together."""
    rng, reply = random.Random(seed), client.new_game()
    for _ in range(rng.randrange(27)):
        if reply.legal_moves:
            reply = client.play_turn(reply.game, rng.choice(reply.legal_moves))
    return reply


def main(guests: int = 200, seconds: int = 120):
    """Print the latency percentiles and the retries. A lost game or an unsound answer is an error."""
    with tempfile.TemporaryDirectory() as directory:
        write_guest_token(token_path := Path(directory, "keys.guest"), overwrite=False)
        token = read_guest_token(token_path)
        options = (
            "--http-port",
            0,
            "--key-file",
            Path(directory, "keys"),
            "--guests",
            "--trusted-proxy",
            "127.0.0.1",
            "--searches-per-client",
            4,
        )
        with (
            run_server(*options, token=token) as server,
            run_proxy(server, Path(directory)) as (port, root_path),
        ):
            with Client(f"localhost:{port}", token=token, ca_file=root_path) as client:
                replies = [start_game(client, seed) for seed in range(guests)]
                assert len(list(client.analyze(client.new_game().game, pb.Budget(time_ms=1000)))) > 2
            tls_context, end_time = ssl.create_default_context(cafile=root_path), time.monotonic() + seconds
            all_guests = [Guest(index, port, tls_context, token) for index in range(guests)]
            with ThreadPoolExecutor(guests) as executor:
                results = executor.map(
                    lambda guest, reply: guest.play_games(reply, end_time), all_guests, replies
                )
                time.sleep(seconds / 2)
                psutil.Process(server.process.pid).children()[0].kill()
                list(results)
            assert "is replaced" in server.log and "Traceback" not in server.log
    for name in sorted({name for guest in all_guests for name in guest.latencies}):
        latencies_ms = 1000 * np.concatenate([guest.latencies[name] for guest in all_guests])
        percentiles = np.percentile(latencies_ms, [50, 95, 99, 100]).round().astype(int)
        print(f"{name}: {len(latencies_ms)} calls; ms at 50, 95, 99 and 100%:", *percentiles)
    for name, count in sorted(sum((guest.counts for guest in all_guests), Counter()).items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    typer.run(main)
