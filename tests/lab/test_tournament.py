"""`funjai tournament`: its schedule, its directory and its reports."""

import json
import shutil
import signal
from itertools import islice
from pathlib import Path

import pytest
from matches import (
    TIMEOUT_SECONDS,
    invoke_command,
    parse_summary,
    run_arena,
    start_endless_match,
    wait_until,
    write_file,
)
from servers import TEST_DATA_DIRECTORY

from funjai.lab.tournament.schedule import iterate_deals

PLAYERS = "random", "textbook:simulations=20", "beginner"
FIXTURE_DIRECTORY = TEST_DATA_DIRECTORY / "formats/tournament-1"


@pytest.fixture(autouse=True)
def _work_in_tmp_path(tmp_path, monkeypatch):
    """Make `tmp_path` the working directory."""
    monkeypatch.chdir(tmp_path)


def run_tournament(*arguments):
    """Return the JSON summary of `funjai tournament`, without the move times, which vary between runs."""
    summary = parse_summary(invoke_command("tournament", *arguments, "--json").stdout)
    return summary | {"ratings": [rating | {"ms_per_move": None} for rating in summary["ratings"]]}


def read_saved_files():
    """Return the content of the files under the directory `results`, by path."""
    return {path: path.read_bytes() for path in Path("results").rglob("*.json*")}


@pytest.fixture(scope="module")
def round_robin():
    """The summary of three deals between each two of PLAYERS."""
    return run_tournament(*PLAYERS, "--deals", 3)


def test_the_ratings_are_best_first_and_have_search_statistics(round_robin):
    ratings = round_robin["ratings"]
    assert [rating["player"] for rating in ratings] == list(PLAYERS[::-1])
    assert all(low < rating["elo"] < high for rating in ratings for low, high in [rating["elo_interval"]])
    assert [rating["games"] for rating in ratings] == [12] * 3
    assert 15 < ratings[1]["simulations_per_move"] <= 20 and ratings[1]["mean_depth"] > 1
    assert ratings[2]["simulations_per_move"] is None


def test_a_pairing_is_the_arenas_match(round_robin):
    pairing = round_robin["pairings"][-1]
    assert pairing.items() <= run_arena(*pairing["players"], "--deals", 3).items()


def test_a_player_added_by_a_gauntlet_completes_the_round_robin(round_robin):
    run_tournament(*PLAYERS[1:], "--deals", 3, "--save", "results")
    earlier_files = read_saved_files()
    assert run_tournament(*PLAYERS, "--gauntlet", "--deals", 3, "--save", "results") == round_robin
    assert earlier_files.items() < read_saved_files().items()
    report = run_tournament("--report", "results", "--luck", 0)
    for rating in report["ratings"]:
        assert rating.pop("without_luck")["elo"] != rating["elo"]
    assert report["ratings"] == round_robin["ratings"]


def test_a_gauntlet_plays_only_the_first_players_games():
    summary = run_tournament(*PLAYERS, "--gauntlet", "--deals", 1, "--anchor", "beginner")
    assert [PLAYERS[0] in pairing["players"] for pairing in summary["pairings"]] == [True, True]
    assert {rating["player"]: rating["elo"] for rating in summary["ratings"]}["beginner"] == 0


def test_an_interrupted_tournament_reports_and_resumes_in_any_order(round_robin):
    with start_endless_match(*PLAYERS, "--save", "results", "--jobs", 1, subcommand="tournament") as process:
        wait_until(lambda: any(Path("results").glob("*/deal-1-*")))
        with pytest.raises(ValueError, match="another match is writing"):
            run_tournament(*PLAYERS, "--save", "results")
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert (json.loads(output)["interrupted"], process.returncode, errors) == (True, 130, "")
    assert run_tournament(*PLAYERS[::-1], "--deals", 3, "--save", "results") == round_robin


def test_a_failing_bot_loses_and_its_next_version_is_refused_against_any_opponent(tmp_path):
    write_file(tmp_path / "bot.py", "def choose(view, moves): 1 / 0")
    summary = run_tournament("bot.py", "random", "--deals", 1, "--save", "results")
    assert [(rating["result"], rating["forfeits"]) for rating in summary["ratings"]] == [(1, 0), (0, 2)]
    saved_files = read_saved_files()
    write_file(tmp_path / "bot.py", "def choose(view, moves): return moves[0]")
    with pytest.raises(ValueError, match=r"resumed: file bot\.py of bot\.py changed"):
        run_tournament("bot.py", "beginner", "--save", "results")
    assert read_saved_files() == saved_files


def test_the_pairings_take_turns_and_skip_finished_deals():
    schedule = list(iterate_deals([(), {0, 5}], 50))
    assert schedule[:3] == [(0, 0), (0, 1), (1, 1)]
    assert sorted(schedule) == [
        (index, deal) for index in (0, 1) for deal in range(50) if not index or deal not in (0, 5)
    ]
    assert {index for index, _ in islice(iterate_deals([()] * 9, 10**7), 9)} == set(range(9))


def test_a_version_1_directory_opens_and_names_stay_text():
    """The fixture has two groups of players that never met."""
    summary = run_tournament("--report", FIXTURE_DIRECTORY)
    assert [rating["elo"] is None for rating in summary["ratings"]] == [False] * 3 + [True] * 2
    assert (summary["games"], summary["seed"]) == (8, 7)
    text = invoke_command("tournament", "--report", FIXTURE_DIRECTORY, "--plot", "chart.svg").stdout
    assert "Not rated" in text and r"bot.py:tag=[b]$\x$" in text
    assert r"bot.py:tag=[b]$\x$" in Path("chart.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (("random", "random"), "random is given 2 times"),
        (("random", "casual:time=x"), "player casual:time=x: time must be"),
        (("random", "casual", "--anchor", "expert"), "--anchor must be one of the players"),
        (("random", "casual", "--plot", "chart.txt"), "must end in"),
        (("random", "casual", "--save", "results"), "with --seed 7"),
        (("random", "casual", "--save", "results", "--seed", 7), "of Funjai"),
        (("random", "--report", "results"), "takes no players"),
        (("--report", "."), "holds no tournament"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(monkeypatch, arguments, expected_message):
    shutil.copytree(FIXTURE_DIRECTORY, "results")
    monkeypatch.setattr("funjai.lab.tournament.runner.FUNJAI_COMPONENTS", [("shipped weights", "other")])
    saved_files = read_saved_files()
    with pytest.raises(ValueError, match=expected_message):
        run_tournament(*arguments)
    assert read_saved_files() == saved_files


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ('{"version": 2}', "has format version 2"),
        ("[", "not a tournament's file"),
        ('{"version": 1, "seed": 8}', "not a pairing of"),
    ],
)
def test_a_damaged_or_newer_directory_is_refused(text, expected_message):
    shutil.copytree(FIXTURE_DIRECTORY, "results")
    Path("results/tournament.json").write_text(text)
    with pytest.raises(ValueError, match=expected_message):
        run_tournament("--report", "results")
