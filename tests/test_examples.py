"""The doctests in the docs, and the programs in examples/."""

import doctest
import random
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse
from matches import invoke_command, parse_summary
from positions import play_random_game

from funjai.engine import Game
from funjai.lab.arena.bot_context import BotContext
from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, suggest
from funjai.wire import decode

REPOSITORY_ROOT = Path(__file__).parents[1]
EXAMPLES_DIRECTORY = REPOSITORY_ROOT / "examples"


def read_example_view():
    """Return the engine's View of examples/view.json."""
    return decode.view(Parse((EXAMPLES_DIRECTORY / "view.json").read_text(), pb.View()))


def capture_stdout(*command):
    """Run `command`, which must succeed, and return its standard output."""
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=200).stdout


@pytest.mark.parametrize("page", ["library.md", "frontends.md"])
def test_doctests_in_the_docs_pass(page):
    results = doctest.testfile(str(REPOSITORY_ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_the_python_example_plays_to_the_end(server):
    last_line = capture_stdout(sys.executable, EXAMPLES_DIRECTORY / "play.py", server.address).splitlines()[
        -1
    ]
    assert re.fullmatch(r"OUTCOME_(WIN|LOSS|DRAW) \d+ to \d+", last_line)


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_node_example_gets_a_hint(server):
    output = capture_stdout("node", EXAMPLES_DIRECTORY / "hint.mjs", f"http://{server.addresses['HTTP']}")
    # The example has a time budget, so the order of its moves depends on the machine's load.
    moves = re.findall(r"^\d+% ([\w ]+): ", output, re.MULTILINE)
    assert len(set(moves)) == 3 and set(moves) <= set(map(str, read_example_view().legal_moves))
    assert re.match(r"\d+% [\w ]+: \w", output)


def test_the_best_move_of_the_example_view_takes_the_morel():
    assert str(suggest(read_example_view(), Budget(simulations=5000, seed=1)).move) == "take 3"


def find_decisive_position():
    """Return a game whose last move wins in one way only, of at least three, and that move."""
    for seed in range(1000):
        (game := play_random_game(seed)).undo()
        view = game.view(game.turn)
        outcomes = {}
        for move in view.legal_moves:
            (branch := Game.from_view(view, 0)).play(move)
            outcomes[move] = branch.view(0).result
        results = list(outcomes.values())
        if results.count(1) == 1 and results.count(0) == len(results) - 1 >= 2 and results[0] == 0:
            return game, max(outcomes, key=outcomes.get)
    raise AssertionError("no decisive position")


@pytest.mark.parametrize("name", ["flat_monte_carlo", "determinized_uct", "ismcts", "openspiel_ismcts"])
def test_an_example_search_finds_the_winning_move_within_its_budget(monkeypatch, name):
    monkeypatch.syspath_prepend(EXAMPLES_DIRECTORY)
    choose = runpy.run_path(str(EXAMPLES_DIRECTORY / f"{name}.py"))["choose"]
    (game, winning_move), context = find_decisive_position(), BotContext(simulations=200)
    random.seed(0)
    game.play(choose(game.view(game.turn), game.legal_moves, context))
    assert (game.undo(), context.statistics["simulations"]) == (winning_move, 200)


def test_the_tutorial_ends_with_a_rated_bot(tmp_path, monkeypatch):
    """Each Python block becomes mybot.py, and each command runs with one deal."""
    monkeypatch.chdir(tmp_path)
    text = (REPOSITORY_ROOT / "docs/tutorial.md").read_text("utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "python":
            Path("mybot.py").write_text(block, "utf-8")
        else:
            summary = parse_summary(invoke_command(*shlex.split(block)[1:], "--deals", 1, "--json").stdout)
            assert summary["forfeits"] == []
    bots = [rating for rating in summary["ratings"] if rating["player"].startswith("mybot.py")]
    assert sorted((bot["simulations_per_move"], bot["mean_depth"], bot["games"]) for bot in bots) == [
        (10, 1, 8),
        (40, 1, 8),
    ]
    assert all(bot["elo_interval"][0] < bot["elo"] < bot["elo_interval"][1] for bot in bots)
    assert Path("ratings.png").read_bytes().startswith(b"\x89PNG")
