"""Measures the throughput of `funjai serve` over many different games. It needs wrk.

python benchmarks/throughput.py [OTHER_FUNJAI ...]   also measures other installations, in alternation
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Annotated

import grpc
import psutil
import typer
from google.protobuf.json_format import MessageToJson

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from servers import FUNJAI_EXECUTABLE, run_server

from funjai.proto import funjai_pb2 as pb
from funjai.system.cores import count_usable_cores

GAME_COUNT, CONNECTION_COUNT, PAGE_HINT_COUNT = 100, 16, 30
WRK_SCRIPT = """
local bodies, index = {}, 0
for line in io.lines("%s") do bodies[#bodies + 1] = line end
function request()
  index = index %% #bodies + 1
  return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, bodies[index])
end
"""


def collect_requests(client):
    """Return requests by method name, from GAME_COUNT games of random moves on the server of `client`."""
    rng, requests = random.Random(1), defaultdict(list)
    for seed in range(GAME_COUNT):
        requests["NewGame"].append(pb.NewGameRequest(seed=seed))
        requests["GetInfo"].append(pb.GetInfoRequest())
        reply = client.new_game(seed=seed)
        while reply.legal_moves:
            move = rng.choice(reply.legal_moves)
            requests["PlayTurn"].append(pb.PlayTurnRequest(game=reply.game, move=move))
            requests["GetGame"].append(pb.GetGameRequest(game=reply.game))
            requests["JudgeMove"].append(pb.JudgeMoveRequest(game=reply.game, move=move))
            if len(reply.legal_moves) > 1 and reply.view.deck_size:
                requests["SuggestMove"].append(
                    pb.SuggestMoveRequest(view=reply.view, budget=pb.Budget(time_ms=10))
                )
            reply = client.play_turn(reply.game, move)
        requests["ReplayGame"].append(pb.ReplayGameRequest(record=reply.record))
        requests["ReviewGame"].append(pb.ReviewGameRequest(record=reply.record))
    for method_requests in requests.values():
        rng.shuffle(method_requests)
    return requests


def measure_http_rate(server, method_name, requests, seconds):
    """Return the calls per second that wrk gets for `requests`, as JSON."""
    with tempfile.TemporaryDirectory() as directory:
        bodies_path, script_path = Path(directory, "bodies"), Path(directory, "script.lua")
        bodies_path.write_text("".join(MessageToJson(request, indent=None) + "\n" for request in requests))
        script_path.write_text(WRK_SCRIPT % bodies_path)
        url = f"http://{server.addresses['HTTP']}/funjai.v1.Funjai/{method_name}"
        options = "-t1", f"-c{CONNECTION_COUNT}", f"-d{seconds}", "--timeout=60", "-s", script_path
        output = subprocess.check_output(["wrk", *options, url], text=True)
    error_count = int((re.search(r"Non-2xx or 3xx responses: (\d+)", output) or [0, 0])[1])
    return (int(re.search(r"(\d+) requests in", output)[1]) - error_count) / seconds


def call_over_grpc(server, method_name, requests, seconds, connection_count=CONNECTION_COUNT):
    """Send `requests` for `seconds` on `connection_count` connections. Return the encoded responses."""
    bodies, end_time = [request.SerializeToString() for request in requests], time.perf_counter() + seconds

    def call_until_end(index):
        """Send every `connection_count`th body from `index` on, on a connection of its own."""
        options, responses = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)], []
        with grpc.insecure_channel(server.address, options) as channel:
            send_request = channel.unary_unary(f"/funjai.v1.Funjai/{method_name}")
            while time.perf_counter() < end_time:
                index += connection_count
                try:
                    responses.append(send_request(bodies[index % len(bodies)]))
                except grpc.RpcError as error:
                    if error.code() != grpc.StatusCode.RESOURCE_EXHAUSTED:
                        raise
        return responses

    with ThreadPoolExecutor(connection_count) as executor:
        return [
            response
            for responses in executor.map(call_until_end, range(connection_count))
            for response in responses
        ]


def measure_grpc_rate(server, method_name, requests, seconds):
    """Return the calls per second that Python clients get for `requests`."""
    start_time = time.perf_counter()
    return len(call_over_grpc(server, method_name, requests, seconds)) / (time.perf_counter() - start_time)


def measure_hint_efficiency(server, requests, seconds):
    """Return the simulations at saturation, in percent of those of undisturbed searches on all cores."""

    def collect_stats(connection_count):
        """Return the statistics of the hints on `connection_count` connections, and their total ms."""
        start_time = time.perf_counter()
        responses = call_over_grpc(server, "SuggestMove", requests, seconds, connection_count)
        elapsed_ms = 1000 * (time.perf_counter() - start_time)
        return [pb.SuggestMoveResponse.FromString(response).stats for response in responses], elapsed_ms

    lone_stats, _ = collect_stats(1)
    lone_rate = sum(stats.simulations for stats in lone_stats) / sum(stats.elapsed_ms for stats in lone_stats)
    all_stats, elapsed_ms = collect_stats(CONNECTION_COUNT)
    return (
        100 * sum(stats.simulations for stats in all_stats) / (elapsed_ms * count_usable_cores() * lone_rate)
    )


def measure_page_hints(server, requests):
    """Stream PAGE_HINT_COUNT hints of 2.5 s at once. Return the refusals, and the longest wait in s."""
    start_time = time.perf_counter()

    def stream_hint(request):
        """Return the seconds until the first response, or None if the call is refused."""
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        body = pb.AnalyzeRequest(view=request.view, budget=pb.Budget(time_ms=2500)).SerializeToString()
        with grpc.insecure_channel(server.address, options) as channel:
            try:
                responses = channel.unary_stream("/funjai.v1.Funjai/Analyze")(body)
                return [time.perf_counter() - start_time for _ in responses][0]  # noqa: RUF015
            except grpc.RpcError:
                return None

    with ThreadPoolExecutor(PAGE_HINT_COUNT) as executor:
        delays = list(executor.map(stream_hint, requests[:PAGE_HINT_COUNT]))
    return delays.count(None), max(filter(None, delays))


def measure_megabytes(server):
    """Return the proportional set size of each process of `server`."""
    process = psutil.Process(server.process.pid)
    return [round(member.memory_full_info().pss / 1e6) for member in (process, *process.children())]


def main(
    executables: Annotated[list[str] | None, typer.Argument(help="Other `funjai` executables.")] = None,
    methods: Annotated[str, typer.Option(help="Comma-separated RPC methods, or `all`.")] = "PlayTurn",
    hints: Annotated[bool, typer.Option(help="Also measure hints under load.")] = True,
    rounds: int = 3,
    seconds: int = 4,
):
    """Print the median of each figure, for this installation and then for each of `executables`."""
    figures = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        servers = {
            executable: stack.enter_context(run_server("--http-port", 0, executable=executable))
            for executable in (FUNJAI_EXECUTABLE, *(executables or ()))
        }
        requests_by_server = {
            executable: collect_requests(server.client) for executable, server in servers.items()
        }
        for _ in range(rounds):
            for executable, server in servers.items():
                requests = requests_by_server[executable]
                for name in requests if methods == "all" else methods.split(","):
                    for port_name, measure_rate in (("HTTP", measure_http_rate), ("gRPC", measure_grpc_rate)):
                        rate = measure_rate(server, name, requests[name], seconds)
                        figures[f"{name} per second, {port_name}"][executable].append(rate)
                if hints:
                    efficiency = measure_hint_efficiency(server, requests["SuggestMove"], seconds)
                    refusal_count, delay_seconds = measure_page_hints(server, requests["SuggestMove"])
                    figures["Simulations at saturation, %"][executable].append(efficiency)
                    figures["Page hints refused"][executable].append(refusal_count)
                    figures["Latest first result, s"][executable].append(delay_seconds)
                print(executable, "MB:", *measure_megabytes(server))
    for name, values_by_executable in figures.items():
        print(f"{name}:", *(f"{median(values):.4g}" for values in values_by_executable.values()), sep="\t")


if __name__ == "__main__":
    typer.run(main)
