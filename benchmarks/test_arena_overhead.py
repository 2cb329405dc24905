"""The arena's cost for each move: referee, transport and bookkeeping, with players that do no work.

`python benchmarks/test_arena_overhead.py [FUNJAI...]` measures whole commands, so it can compare releases.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

TRIVIAL_BOT = "def choose(view, legal_moves):\n    return legal_moves[0]\n"
SHORT_DEAL_COUNT, LONG_DEAL_COUNT, ROUND_COUNT = 10, 1010, 3


@pytest.mark.parametrize("player", ["random", "trivial.py"])
def test_time_to_play_one_deal(benchmark, player, tmp_path, monkeypatch):
    from matches import open_thread_worker

    from funjai.lab.arena.match import Match, play_match
    from funjai.lab.workers import Workers

    monkeypatch.chdir(tmp_path)
    Path("trivial.py").write_text(TRIVIAL_BOT)
    match = Match.from_player_specs(player, player)
    with open_thread_worker() as workers:
        list(play_match(match, 1, without_cleanup := Workers(workers.executor, 1)))  # starts the processes
        (deal,) = benchmark(lambda: list(play_match(match, 1, without_cleanup)))
        list(play_match(match, 0, workers))
    benchmark.extra_info["moves"] = sum(sum(game.moves) for game in deal.games)
    assert [game.forfeit for game in deal.games] == [None, None]


def measure_match(command, player, deal_count, directory):
    """Return the wall seconds of a match of `player` against itself, and its processes' CPU seconds."""
    arguments = [command, "arena", player, player, "--deals", str(deal_count), "--jobs", "1"]
    start_time, cpu_seconds_by_pid = time.perf_counter(), {}
    with psutil.Popen(arguments, cwd=directory, stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            try:
                for process in (arena, *arena.children(recursive=True)):
                    cpu_seconds_by_pid[process.pid] = sum(process.cpu_times()[:2])
            except psutil.Error:
                pass  # it exited since it was listed
            time.sleep(0.05)
    assert arena.returncode == 0
    return time.perf_counter() - start_time, sum(cpu_seconds_by_pid.values())


def count_moves_per_deal(command, player, directory):
    """Return the mean moves per deal of `player` against itself, using the executable `command`."""
    results_directory = tempfile.mkdtemp(dir=directory)
    arguments = [command, "arena", player, player, "--deals", "200", "--save", results_directory]
    subprocess.run(arguments, cwd=directory, stdout=subprocess.DEVNULL, check=True)
    deals = map(json.loads, Path(results_directory, "results.jsonl").read_text().splitlines()[1:])
    return statistics.fmean(sum(sum(game["moves"]) for game in deal["games"]) for deal in deals)


def print_overheads(commands):
    """Print the wall and CPU time per move for the executables `commands`, which alternate between rounds.

    A short match's time is subtracted from a long one's, which cancels the startup time.
    """
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "trivial.py").write_text(TRIVIAL_BOT)
        for player in ("trivial.py", "random"):
            move_counts = {command: count_moves_per_deal(command, player, directory) for command in commands}
            samples = {command: [] for command in commands}
            for command in commands * ROUND_COUNT:
                short, long = (
                    measure_match(command, player, count, directory)
                    for count in (SHORT_DEAL_COUNT, LONG_DEAL_COUNT)
                )
                scale = 1e6 / (move_counts[command] * (LONG_DEAL_COUNT - SHORT_DEAL_COUNT))
                samples[command].append(((long[0] - short[0]) * scale, (long[1] - short[1]) * scale, *short))
            for command, rows in samples.items():
                wall, cpu, start_wall, start_cpu = map(statistics.median, zip(*rows, strict=True))
                print(
                    f"{command}, {player}: {wall:.0f} us wall and {cpu:.0f} us CPU a move; "
                    f"{start_wall:.1f} s wall and {start_cpu:.1f} s CPU for {SHORT_DEAL_COUNT} deals",
                    flush=True,
                )


if __name__ == "__main__":
    paths = sys.argv[1:] or [Path(sys.executable).with_name("funjai")]
    print_overheads([Path(path).absolute() for path in paths])
