"""`funjai bench PLAYER...`: its figures, saved runs, comparisons and exit status."""

import json
import math
import re
from dataclasses import dataclass, field
from statistics import fmean

import pytest
from matches import parse_summary, write_file
from servers import TEST_DATA_DIRECTORY
from typer.testing import CliRunner

from funjai.cli.main import app
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import Decision, WorkerPlayer
from funjai.lab.bench.plot import draw_run
from funjai.lab.bench.run import load_run
from funjai.lab.bench.suite import load_suite
from funjai.search import Budget

SUITE_PATH = TEST_DATA_DIRECTORY / "formats/bench-suite-1.jsonl"
RUN_FIXTURE_PATH = TEST_DATA_DIRECTORY / "formats/bench-run-1.json"
POSITIONS = load_suite(SUITE_PATH).positions
POSITION_BY_VIEW = {position.view: position for position in POSITIONS}


@dataclass
class ScriptedPlayer(WorkerPlayer):
    """Reports a search of `rate` simulations per ms and thread, whose depth is their binary logarithm."""

    rate: int = 64
    max_ms: float = math.inf
    plays_best_move: bool = True
    failure: BaseException | None = None  # Raised after `move_count` moves.
    move_count: int = 0
    requests: list = field(default_factory=list)
    budget: Budget = field(default_factory=Budget)

    def decide_move(self, view, seed, history=()):
        if self.failure and len(self.requests) == self.move_count:
            raise self.failure
        self.requests.append((self.rate, view, seed))
        ms = min(self.budget.time_ms, self.max_ms)
        simulations = round(self.rate * ms * self.budget.threads)
        move = (min if self.plays_best_move else max)(
            view.legal_moves, key=POSITION_BY_VIEW[view].compute_loss
        )
        return Decision(move, ms / 1000, simulations, math.log2(simulations))


@pytest.fixture
def players(monkeypatch):
    """Return a dictionary of players by spec, which the benchmark takes besides the arena's."""
    player_by_spec = {"base": ScriptedPlayer(), "slow": ScriptedPlayer(rate=32)}
    monkeypatch.setattr(
        "funjai.lab.bench.runner.parse_player", lambda spec: player_by_spec.get(spec) or parse_player(spec)
    )
    return player_by_spec


def invoke_bench(*arguments):
    """Return the result of `funjai bench` in this process. It measures on the fixture's four positions."""
    options = [] if "--report" in arguments else ["--positions", SUITE_PATH, "--repeats", 2]
    return CliRunner().invoke(app, ["bench", *map(str, [*options, *arguments])])


def run_bench(*arguments, expected_exit_code=0):
    """Return the JSON output of `invoke_bench`, which must exit with `expected_exit_code`."""
    result = invoke_bench(*arguments, "--json")
    assert result.exit_code == expected_exit_code, result.exception
    return parse_summary(result.stdout)


def list_regressions(summary):
    """Return the names of the figures that `summary` marks as regressions."""
    return [figure["figure"] for figure in summary["comparisons"][0]["figures"] if figure["regression"]]


def test_every_kind_of_player_is_measured_and_a_crash_stops_only_its_bot(server, tmp_path):
    source = """
        import os
        calls = []
        def choose(view, legal_moves, context, depth=0.0):
            calls.append(view)
            if len(calls) > 5:  # The warm-up and one repeat.
                os._exit(7)
            context.report(simulations=context.simulations, mean_depth=depth)
            return str(legal_moves[0])
    """
    specs = [
        "master:simulations=200",
        f"{server.address}?simulations=200",
        write_file(tmp_path / "bot.py", source) + ":simulations=50,depth=2.5",
        "random",
    ]
    summary = run_bench(*specs, "--save", tmp_path / "run.json", expected_exit_code=1)
    local, remote, bot, uniform = summary["players"]
    assert [player["player"] for player in summary["players"]] == specs
    assert local["simulations_per_s"] > 0 and local["mean_depth"] > 1 and local["loss"] < uniform["loss"]
    assert (remote["mean_depth"], remote["loss"]) == (pytest.approx(local["mean_depth"]), local["loss"])
    assert (bot["simulations"], bot["mean_depth"], bot["mean_depth_interval"]) == (50, 2.5, None)
    assert bot["error"] == "its process exited with code 7 (position 1 of bench-suite-1.jsonl)"
    assert uniform["simulations_per_s"] is uniform["mean_depth"] is None
    assert [path.name for path in tmp_path.glob("*.json")] == ["run.partial.json"]


def test_figures_are_by_time_and_thread_count(players):
    players["worst"] = ScriptedPlayer(plays_best_move=False)
    base, worst = run_bench("base", "worst", "--time", "8,2", "--threads", "1,4")["players"]
    assert [(series["mean_depth"], series["speedup"]) for series in base["series"]] == [
        (7, None),
        (9, None),
        (9, pytest.approx(4)),
        (11, pytest.approx(4)),
    ]
    assert (base["simulations_per_s"], base["mean_depth"], base["loss"]) == (pytest.approx(64_000), 9, 0)
    max_losses = [max(map(position.compute_loss, position.values)) for position in POSITIONS]
    assert worst["loss"] == pytest.approx(fmean(max_losses))
    assert worst["series"][0]["stages"]["late"]["loss"] == pytest.approx(max_losses[2])


def test_players_alternate_in_both_orders_with_shared_seeds(players):
    players["slow"].requests = requests = players["base"].requests
    run_bench("base", "slow", "--time", 1)
    pairs = list(zip(requests[2::2], requests[3::2], strict=True))  # After the warm-up.
    assert all(first[1:] == second[1:] for first, second in pairs)
    assert {(first[0], second[0]) for first, second in pairs} == {(64, 32), (32, 64)}
    assert len({first[2] for first, _ in pairs}) == 2 * len(POSITIONS)


def test_a_depth_target_is_interpolated_or_explained(players):
    players |= {
        "fast": ScriptedPlayer(rate=1024),
        "capped": ScriptedPlayer(max_ms=1),
        "shallow": ScriptedPlayer(rate=2),
    }
    summary = run_bench(*players, "random", "--depth", 8.5, "--max-time", 100)
    outcomes = [
        (result["status"], result["ms"], player["budget"]["time_ms"])
        for player in summary["players"]
        for result in player["time_to_depth"]
    ]
    assert outcomes == [
        ("reached", pytest.approx(2**2.5), 8),
        ("reached", pytest.approx(2**3.5), 16),
        ("exceeded", None, 1),
        ("capped", None, 8),
        ("unreached", None, 100),
        ("unreported", None, 1),
    ]
    contrast = summary["comparisons"][0]["figures"][0]
    assert (contrast["figure"], contrast["ratio"]) == ("ms_to_depth", pytest.approx(2))


def test_a_check_exits_with_3_only_for_a_regression_beyond_the_tolerance(players):
    summary = run_bench("base", "slow", "--time", 8, "--check", expected_exit_code=3)
    assert list_regressions(summary) == ["simulations_per_s", "mean_depth"]
    assert summary["comparisons"][0]["figures"][0]["interval"] == pytest.approx([0.5, 0.5])
    assert not run_bench("slow", "base", "--check")["regression"]
    assert not run_bench("base", "slow", "--check", "--tolerance", 51)["regression"]


def test_a_faster_search_with_worse_moves_is_a_regression(players, tmp_path):
    players["careless"] = ScriptedPlayer(rate=128, plays_best_move=False)
    # Four positions are too few for a significant difference, so each is repeated.
    header, *lines = SUITE_PATH.read_text().splitlines()
    (path := tmp_path / "suite.jsonl").write_text("\n".join([header, *lines * 4]))
    options = "--time", 8, "--check", "--positions", path
    assert list_regressions(run_bench("base", "careless", *options, expected_exit_code=3)) == ["loss"]


def test_a_saved_run_is_reported_again_and_serves_as_a_baseline(players, tmp_path):
    summary = run_bench("base", "slow", "--save", path := tmp_path / "run.json")
    assert json.loads(path.read_text()) == summary == run_bench("--report", path)
    assert summary["funjai_version"] and summary["hardware"]["processor"] and summary["date"]
    assert run_bench("slow", "--baseline", path, "--check")["comparisons"][0]["baseline"] == "slow"
    players["base"].rate = 16
    result = invoke_bench("base", "--baseline", path, "--check")
    assert result.exit_code == 3
    assert re.search(r"30 ms +Simulations/s +0.25× +0.25× to 0.25× +regression", result.stdout)
    assert "other positions" in str(invoke_bench("base", "--stages", "late", "--baseline", path).exception)
    result = invoke_bench("base", "--time", "1,2", "--baseline", path, "--check")
    assert "no measured budget in common" in str(result.exception)


def test_ctrl_c_keeps_the_complete_repeats_and_the_earlier_file(players, tmp_path):
    (path := tmp_path / "run.json").write_bytes(RUN_FIXTURE_PATH.read_bytes())
    players["base"] = ScriptedPlayer(failure=KeyboardInterrupt(), move_count=7)
    summary = run_bench("base", "--time", 1, "--save", path, expected_exit_code=130)
    assert summary["interrupted"] and summary["players"][0]["series"][0]["move_count"] == len(POSITIONS)
    assert path.read_bytes() == RUN_FIXTURE_PATH.read_bytes()
    result = invoke_bench("--report", tmp_path / "run.partial.json", "--baseline", path, "--check")
    assert "needs complete runs" in str(result.exception)


def test_a_version_1_run_is_tabulated_and_plotted(tmp_path):
    result = invoke_bench("--report", RUN_FIXTURE_PATH, "--plot", tmp_path / "run.png")
    assert result.exit_code == 0 and "textbook against master" in result.stdout
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")
    figure = draw_run(load_run(RUN_FIXTURE_PATH), None)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["master", "textbook", "random"]
    assert [len(axes.lines) for axes in figure.axes] == [2, 2, 3]


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["wizard"], "is no player"),
        (["base", "--time", "10,0"], "--time takes whole numbers"),
        (["base", "--stages", "early"], "--stages takes some of"),
        (["base", "--depth", 5, "--time", 5], "either --time or --depth"),
        (["master:time=5", "--time", 10], "sets its own time"),
        (["--tolerance", 3], "only with --check"),
        (["base", "--check"], "needs a --baseline"),
        (["base", "--save", SUITE_PATH], "replaces only a saved run"),
        (["base", "--save", SUITE_PATH / "run.json"], "no writable directory"),
        (["base", "--baseline", TEST_DATA_DIRECTORY / "formats/record-1.json"], "not a saved bench run"),
        (["base", "--report", RUN_FIXTURE_PATH], "takes no players"),
    ],
)
def test_invalid_arguments_are_rejected_before_any_move(players, arguments, expected_message):
    result = invoke_bench(*arguments)
    assert isinstance(result.exception, ValueError) and expected_message in str(result.exception)
    assert not result.stdout and not players["base"].requests


def test_a_damaged_or_newer_run_is_rejected_with_the_cause(tmp_path):
    run, path = json.loads(RUN_FIXTURE_PATH.read_text()), tmp_path / "run.json"
    run["players"][1]["series"][0]["samples"]["all"]["ms"][0] = -1
    for version, expected_message in (
        (1, r"players\.1\.series\.0\.samples\.all\.ms\.0"),
        (2, "has version 2"),
    ):
        path.write_text(json.dumps(run | {"version": version}))
        with pytest.raises(ValueError, match=expected_message):
            load_run(path)
