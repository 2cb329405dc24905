"""Saved results belong to the code, weights and settings that played."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import grpc
import pytest
from matches import (
    get_arena_error,
    open_thread_worker,
    parse_summary,
    run_arena,
    run_arena_process,
    write_file,
)
from servers import TEST_DATA_DIRECTORY, run_funjai

from funjai.engine.jit import cache
from funjai.lab.arena import identity
from funjai.lab.arena.match import Match, play_match
from funjai.lab.arena.results import RESULTS_VERSION, open_results, read_results
from funjai.network.weights import SHIPPED_WEIGHTS_PATH, Weights, load_shipped_weights, save_weights
from funjai.proto import funjai_pb2 as pb
from funjai.proto import funjai_pb2_grpc

SOURCE_ROOT = Path(__file__).parents[2]
BOT_FILES = {
    "bot.py": """
        import subprocess
        from pathlib import Path
        import strategy

        def choose(view, moves):
            from helpers import lazy
            try:
                import optional
            except ImportError:
                pass
            subprocess.run(Path(__file__).with_name("engine.sh"), check=True)
            return moves[int(Path(__file__).with_name("index.txt").read_text())]
    """,
    "strategy.py": "VERSION = 1",
    "helpers/lazy.py": "VERSION = 1",
    "index.txt": "0",
    "engine.sh": "#!/bin/sh",
    "unused.py": "",
}


@pytest.fixture(autouse=True)
def _work_in_tmp_path(tmp_path, monkeypatch):
    """Make `tmp_path` the working directory."""
    monkeypatch.chdir(tmp_path)


def play_saved_match(first, deal_count=1):
    """Play or resume `first` against random moves in the directory `results`."""
    with (
        open_results(Path("results"), Match.from_player_specs(first, "random")) as saved,
        open_thread_worker() as workers,
    ):
        return list(saved.resume_match(deal_count, workers))


def read_directory(directory):
    """Return the content of the files in `directory` by name, without lock files."""
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.suffix != ".lock"}


@pytest.fixture(scope="module")
def saved_project(tmp_path_factory):
    """A directory with a bot, and with one deal of it saved in `results`."""
    directory = tmp_path_factory.mktemp("project")
    for name, text in BOT_FILES.items():
        write_file(directory / "bot" / name, text)
    (directory / "bot/engine.sh").chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(directory)
        (deal,) = play_saved_match("bot/bot.py")
    assert [game.forfeit for game in deal.games] == [None, None]
    return directory


@pytest.mark.parametrize(
    "name", ["bot.py", "strategy.py", "helpers/lazy.py", "index.txt", "engine.sh", "optional.py"]
)
def test_an_edit_to_a_file_that_played_is_refused_by_name(saved_project, tmp_path, name):
    shutil.copytree(saved_project, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "bot" / name).open("a") as file:
        file.write("\n")
    with pytest.raises(ValueError, match=f"resumed: file {name} of bot/bot.py changed"):
        play_saved_match("bot/bot.py")
    assert read_directory(tmp_path / "results") == read_directory(saved_project / "results")


def test_a_moved_project_with_an_edit_to_an_unused_file_resumes(saved_project, tmp_path):
    shutil.copytree(saved_project, tmp_path, dirs_exist_ok=True)
    write_file(tmp_path / "bot/unused.py", "VERSION = 2")
    resumed = run_arena("bot/bot.py", "random", "--deals", 2, "--save", "results")
    assert (resumed["games"], resumed["notice"]) == (4, None)
    (tmp_path / "bot/helpers/lazy.py").unlink()
    assert "file helpers/lazy.py of" in get_arena_error("bot/bot.py", "random", "--save", "results")
    assert run_arena("--report", "results")["digests"] == resumed["digests"]


def test_a_file_that_the_bot_writes_does_not_prevent_resuming(tmp_path):
    write_file(tmp_path / "count.txt", "0")
    write_file(
        tmp_path / "bot.py",
        """
        from pathlib import Path
        def choose(view, moves):
            Path("count.txt").write_text(str(int(Path("count.txt").read_text()) + 1))
            return moves[0]
        """,
    )
    play_saved_match("bot.py")
    games = [game for deal in play_saved_match("bot.py", 2) for game in deal.games]
    assert sum(game.moves[0] for game in games) == int((tmp_path / "count.txt").read_text())


def test_an_edit_that_bytecode_caching_would_miss_is_played(tmp_path):
    write_file(tmp_path / "bot.py", "from strategy import choose")
    for version in (1, 2):
        path = write_file(tmp_path / "strategy.py", f"def choose(view, moves): raise KeyError({version})")
        os.utime(path, (1e9, 1e9))
        assert f"KeyError({version})" in run_arena("bot.py", "random", "--deals", 1)["forfeits"][0]


def test_an_edit_during_a_match_stops_it_before_the_new_code_counts(tmp_path):
    """The bot exits on each move, so that each game loads it again."""
    source = "import os\ndef choose(view, moves): os._exit({})"
    write_file(tmp_path / "bot.py", source.format(1))
    match = Match.from_player_specs("bot.py", "random")
    with open_results(tmp_path / "results", match) as saved, open_thread_worker() as workers:
        next(results := saved.resume_match(100, workers))
        Path(write_file(tmp_path / "edited.py", source.format(2))).replace("bot.py")
        with pytest.raises(ValueError, match=r"file bot\.py of bot\.py changed during it"):
            list(results)
    causes = {game.forfeit for games in read_results(tmp_path / "results").deals.values() for game in games}
    assert causes == {"bot.py: its process exited with code 1"}


def test_replaced_weights_are_refused(tmp_path):
    shutil.copy(SHIPPED_WEIGHTS_PATH, "net.npz")
    arguments = "master:simulations=5,weights=net.npz", "random", "--deals", 1, "--save", "results"
    run_arena_process(*arguments)
    shipped = load_shipped_weights()
    with (tmp_path / "net.npz").open("wb") as file:
        save_weights(
            file, Weights(shipped.shape, {name: tensor / 2 for name, tensor in shipped.tensors.items()})
        )
    assert f"weights of {arguments[0]} changed" in get_arena_error(*arguments)


@pytest.mark.parametrize(
    "name", ["shipped weights", "file engine/rules.py", "file search/levels.py", "file lab/arena/players.py"]
)
def test_changed_funjai_code_is_refused_on_resuming_and_on_a_worker(monkeypatch, name):
    play_saved_match("random")
    match, components = Match.from_player_specs("random", "random"), dict(identity.FUNJAI_COMPONENTS)
    components[name] = components[name][::-1] + "0"
    monkeypatch.setattr("funjai.lab.arena.match.FUNJAI_COMPONENTS", tuple(components.items()))
    with pytest.raises(ValueError, match=f"resumed: {name} of Funjai changed"):
        play_saved_match("random")
    with open_thread_worker() as workers, pytest.raises(ValueError, match=f"stopped: {name} of Funjai"):
        next(play_match(match, 1, workers))


def test_a_server_is_identified_by_its_version():
    class Servicer(funjai_pb2_grpc.FunjaiServicer):
        """A server that reports `version` and plays the first legal move."""

        version = "1"

        def GetInfo(self, request, context):
            return pb.GetInfoResponse(version=self.version)

        def SuggestMove(self, request, context):
            return pb.SuggestMoveResponse(move=request.moves[0])

    server = grpc.server(ThreadPoolExecutor(2))
    funjai_pb2_grpc.add_FunjaiServicer_to_server(servicer := Servicer(), server)
    player = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}?timeout=200"
    server.start()
    try:
        play_saved_match(player)
        notice = run_arena(player, "random", "--deals", 2, "--save", "results")["notice"]
        assert "only by its address and its reported version" in notice
        match, servicer.version = Match.from_player_specs(player, "random"), "2"
        with pytest.raises(ValueError, match="resumed: server version of"):
            play_saved_match(player)
        with (
            open_thread_worker() as workers,
            closing(play_match(match, 1, workers)) as results,
            pytest.raises(ValueError, match="stopped: server version of"),
        ):
            next(results)
    finally:
        server.stop(0)


def test_version_1_results_open_with_a_notice_and_are_never_extended(tmp_path):
    shutil.copy(fixture := TEST_DATA_DIRECTORY / "formats/results-1.jsonl", "results.jsonl")
    command = "random", "random", "--save", "."
    summary = run_arena(*command, "--deals", 2)
    assert (summary["games"], summary["wins"], summary["digests"]) == (4, 2, None)
    assert "earlier release" in summary["notice"]
    assert run_arena("--report", ".") == summary
    assert "earlier release" in run_funjai("arena", *command, "--deals", 2).stdout
    longer = run_funjai("arena", *command, "--deals", 3, "--json")
    assert (longer.returncode, parse_summary(longer.stdout)) == (1, summary | {"interrupted": True})
    assert "no deal can be added" in longer.stderr
    assert read_directory(tmp_path) == {"results.jsonl": fixture.read_bytes()}


def test_version_2_results_open_without_their_players():
    shutil.copy(TEST_DATA_DIRECTORY / "formats/results-2.jsonl", "results.jsonl")
    summary = run_arena("--report", ".")
    assert (summary["players"], summary["games"]) == (["bot.py", "beginner"], 4)
    assert summary["digests"] == ["7fc030afc30cdd3a", "5fb7daa0b98749c9"]
    assert "earlier release" in summary["notice"]
    assert summary["simulations_per_move"] == summary["overruns"] == [None, None]
    assert "file strategy.py" in read_results(Path()).match.identity.components[0]


def test_version_3_results_open_with_their_search_statistics():
    shutil.copy(TEST_DATA_DIRECTORY / "formats/results-3.jsonl", "results.jsonl")
    summary = run_arena("--report", ".")
    assert (summary["players"], summary["games"]) == (["bot.py:simulations=5,c=2", "random"], 4)
    assert (summary["simulations_per_move"], summary["mean_depth"]) == ([6, None], [2, None])
    assert summary["overruns"] == [summary["moves"][0], 0]
    assert "not checked" in summary["notice"]


def test_the_deal_of_a_truncated_last_line_is_played_again(tmp_path):
    play_saved_match("random", 2)
    path = tmp_path / "results/results.jsonl"
    path.write_bytes(path.read_bytes()[:-20])
    assert len(play_saved_match("random", 3)) == 3
    assert sorted(json.loads(line)["deal"] for line in path.read_text().splitlines()[1:]) == [0, 1, 2]


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ('"version": 1', f'"version": {RESULTS_VERSION + 1}', "has format version"),
        ('"version": 1', '"version": 2', "not a file of arena results"),
        ('"result": 1.0', '"result": 7', "not a file of arena results"),
        ("[3, 0]", "[NaN, 0]", "not a file of arena results"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_kept(tmp_path, old, new, expected_message):
    text = (TEST_DATA_DIRECTORY / "formats/results-1.jsonl").read_text().replace(old, new)
    write_file(tmp_path / "results/results.jsonl", text)
    with pytest.raises(ValueError, match=expected_message):
        play_saved_match("random")
    assert (tmp_path / "results/results.jsonl").read_text() == text


@pytest.mark.parametrize("pattern", identity._PLAYING_CODE_PATTERNS)
def test_every_playing_code_pattern_matches_a_hashed_file(pattern):
    names = {f"file {path.relative_to(SOURCE_ROOT).as_posix()}" for path in SOURCE_ROOT.glob(pattern)}
    assert names and names <= dict(identity.FUNJAI_COMPONENTS).keys()


def test_the_shipped_weights_are_hashed():
    digest = dict(identity.FUNJAI_COMPONENTS)["shipped weights"]
    assert digest == identity.compute_file_digest(SHIPPED_WEIGHTS_PATH) != identity.MISSING_FILE


def test_the_kernel_cache_hashes_exactly_the_packages_with_compiled_code():
    jit_decorator = re.compile(r"^\s*@(kernel|inline)\b", re.MULTILINE)
    packages = {
        marker.parent.name
        for marker in SOURCE_ROOT.glob("*/__init__.py")
        if any(jit_decorator.search(path.read_text("utf-8")) for path in marker.parent.rglob("*.py"))
    }
    assert packages == {*cache._CORE_PACKAGES, "lab"}
    assert all(cache._compute_source_digest(name) != cache._compute_source_digest() for name in packages)
