"""`funjai arena` with built-in bots, servers, saved results and a cluster."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import psutil
import pytest
from google.protobuf.json_format import Parse
from matches import (
    TIMEOUT_SECONDS,
    run_arena,
    run_arena_process,
    start_cluster,
    start_endless_match,
    wait_for_results,
)
from servers import TEST_DATA_DIRECTORY, run_funjai

from funjai.proto import funjai_pb2 as pb
from funjai.proto import funjai_pb2_grpc
from funjai.wire import decode

DEAL_COUNT = 30
PLAYERS = "master:simulations=50", "textbook:simulations=50"


def remove_timings(summary):
    """Return `summary` without its move times, which vary between runs."""
    return summary | {"ms_per_move": None}


@pytest.fixture(scope="module")
def local_summary():
    """The summary of a match between PLAYERS on local workers, without timings."""
    return remove_timings(run_arena_process(*PLAYERS, "--deals", DEAL_COUNT, jobs=2))


def test_the_shipped_bot_beats_the_uct_baseline(local_summary):
    """It wins over 99% of these games, and the bound allows it to lose 3 of the 60."""
    assert (
        local_summary["games"]
        == local_summary["wins"] + local_summary["draws"] + local_summary["losses"]
        == 2 * DEAL_COUNT
    )
    assert 0.85 < local_summary["result_interval"][0] < local_summary["result"]


def test_variance_reduction_narrows_the_interval():
    """The margin shrinks to about 0.87 of the plain one, with a standard error of 0.02 over these deals."""
    summary = run_arena("master:simulations=30", "master:simulations=10", "--deals", 1200, "--luck", 0)
    adjusted, (low, high) = summary["without_luck"], summary["result_interval"]
    assert low < adjusted["result"] < high
    assert adjusted["result_margin"] < 0.95 * (high - low) / 2
    assert adjusted["lead"] > adjusted["lead_margin"]


def test_variance_reduction_changes_no_game():
    plain, adjusted_summary = (
        remove_timings(run_arena(*PLAYERS, "--deals", 2, *options)) for options in ((), ("--luck", 20))
    )
    assert adjusted_summary.pop("without_luck")
    assert adjusted_summary == plain


def test_the_sequential_test_stops_early():
    for players, verdict in ((PLAYERS, "high"), (PLAYERS[::-1], "low")):
        summary = run_arena_process(*players, "--deals", 10_000, "--sprt", 0, 50)
        assert summary["sprt"]["verdict"] == verdict
        assert summary["games"] < 100


@contextmanager
def start_saved_match(directory, *options):
    """Yield the process of a match that has saved some deals, and runs until it is stopped."""
    with start_endless_match(*PLAYERS, "--save", directory, *options) as process:
        wait_for_results(directory, 5)
        yield process


def test_an_interrupted_match_keeps_its_results_and_resumes(tmp_path, local_summary):
    with start_saved_match(tmp_path) as process:
        assert "another match is writing" in run_funjai("arena", *PLAYERS, "--save", tmp_path).stderr
        process.send_signal(signal.SIGINT)
        assert (json.load(process.stdout)["interrupted"], process.wait()) == (True, 130)
    assert remove_timings(run_arena(*PLAYERS, "--deals", DEAL_COUNT, "--save", tmp_path)) == local_summary
    first_deal = json.loads((tmp_path / "results.jsonl").read_text().splitlines()[1])
    record = Parse((tmp_path / f"deal-{first_deal['deal']}-seat-1.json").read_text(), pb.GameRecord())
    assert list(decode.game(record).scores) == first_deal["games"][1]["points"][::-1]
    assert tuple(record.names) == PLAYERS[::-1]
    assert "holds another match" in run_funjai("arena", "random", "random", "--save", tmp_path).stderr


def test_a_killed_worker_gives_partial_results_and_an_error(tmp_path):
    with start_saved_match(tmp_path) as process:
        next(
            child for child in psutil.Process(process.pid).children() if "spawn_main" in str(child.cmdline())
        ).kill()
        output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert (json.loads(output)["interrupted"], process.returncode, "Traceback" in errors) == (True, 1, False)
    assert "funjai: a worker was lost" in errors


def test_variance_reduction_applies_to_deals_saved_without_it(tmp_path):
    run_arena(*PLAYERS, "--deals", 3, "--save", tmp_path)
    resumed, fresh = (
        run_arena(*PLAYERS, "--deals", 4, "--luck", 0, *options) for options in (("--save", tmp_path), ())
    )
    assert resumed["without_luck"] == fresh["without_luck"]


def test_a_module_or_file_bot_plays_and_its_exception_forfeits(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "def first(view, moves): return moves[0]\ndef broken(view, moves): 1 / 0"
    )
    monkeypatch.chdir(tmp_path)
    summary = run_arena_process("mine:first", "mine.py:broken", "--deals", 1)
    assert summary["forfeits"] == ["mine.py:broken: ZeroDivisionError('division by zero') at mine.py:2"] * 2
    assert "has no function choose" in run_funjai("arena", "mine.py", "random").stderr


def test_the_example_search_beats_random_moves():
    """It leads by about 14 points, with a standard error of 2.7 over three deals."""
    summary = run_arena(TEST_DATA_DIRECTORY.parents[1] / "examples/ismcts.py", "random", "--deals", 3)
    assert summary["points"][0] - summary["points"][1] > 3
    assert summary["wins"] >= 4 and summary["forfeits"] == []


@pytest.mark.parametrize(("setting", "player"), [("simulations=50", PLAYERS[0]), ("level=Casual", "casual")])
def test_a_remote_player_scores_the_same_as_the_local_bot(server, setting, player):
    remote_spec = f"{server.address}?{setting}&timeout={TIMEOUT_SECONDS}"
    remote = run_arena_process(remote_spec, PLAYERS[1], "--deals", 2)
    local = run_arena(player, PLAYERS[1], "--deals", 2)
    assert (remote["points"], remote["forfeits"]) == (local["points"], [])


@pytest.mark.parametrize(
    ("is_slow", "cause"), [(False, "illegal move 'take 8'"), (True, "time-out after 0.5 s")]
)
def test_a_servers_illegal_move_or_timeout_forfeits(is_slow, cause):
    released = threading.Event()

    class FaultyServicer(funjai_pb2_grpc.FunjaiServicer):
        def SuggestMove(self, request, context):
            """Return an illegal move, after blocking until the end of the test if `is_slow`."""
            assert len(request.moves) > 1  # the legal ones
            if is_slow:
                released.wait(TIMEOUT_SECONDS)
            return pb.SuggestMoveResponse(move={"take": {"slot": 8}})

    server = grpc.server(ThreadPoolExecutor(4))
    funjai_pb2_grpc.add_FunjaiServicer_to_server(FaultyServicer(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        summary = run_arena(
            f"grpc://127.0.0.1:{port}?timeout={0.5 if is_slow else TIMEOUT_SECONDS}", "random", "--deals", 1
        )
    finally:
        released.set()
        server.stop(0)
    assert summary["losses"] == 2
    assert [cause in forfeit for forfeit in summary["forfeits"]] == [True, True]


def test_a_cluster_match_survives_a_killed_worker_and_stops_with_its_scheduler(tmp_path, local_summary):
    with (
        start_cluster(tmp_path, [tmp_path] * 2) as (address, scheduler, (killed_worker, _)),
        start_saved_match(tmp_path, "--cluster", address) as process,
    ):
        killed_worker.kill()
        wait_for_results(tmp_path, 10 + DEAL_COUNT)
        scheduler.kill()
        output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert (json.loads(output)["interrupted"], process.returncode, "Traceback" in errors) == (
        True,
        1,
        False,
    ), errors
    assert remove_timings(run_arena(*PLAYERS, "--deals", DEAL_COUNT, "--save", tmp_path)) == local_summary


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("wizard", "is no player"),
        ("master:time=soon", "time must be a whole number"),
        ("random:x=1", "not a setting"),
        ("bot.py:timeout=0", "timeout must be more than 0"),
    ],
)
def test_an_invalid_player_spec_gives_a_one_line_error(player, message):
    completed = run_funjai("arena", player, "random")
    assert (completed.returncode, completed.stderr.count("\n")) == (1, 1)
    assert message in completed.stderr
