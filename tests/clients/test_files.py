"""`funjai hint` and `funjai review`, and the files that they read."""

import json
from pathlib import Path

import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import build_record, find_last_decision

VIEW_PATH = Path(__file__).parents[2] / "examples/view.json"
RECORD_PATH = TEST_DATA_DIRECTORY / "formats/record-1.json"


@pytest.fixture
def run_hint(server):
    """Return a function that runs a seeded `funjai hint` on a path, and returns the CompletedProcess."""
    options = "--server", server.address, "--simulations", 2000, "--seed", 1
    return lambda path, *extra_options, stdin_text="": run_funjai(
        "hint", path, *options, *extra_options, stdin_text=stdin_text
    )


def test_hint_ranks_the_moves(run_hint):
    output = run_hint(VIEW_PATH).stdout
    reply = json.loads(run_hint("-", "--json", stdin_text=VIEW_PATH.read_text()).stdout)
    offsets = [
        output.index(f"[{candidate['typed']}]")
        for candidate in reply["candidates"]
        if not candidate["sameAs"]
    ]
    assert offsets == sorted(offsets)
    assert (reply["move"], reply["stats"]["simulations"]) == (reply["candidates"][0]["move"], 2000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_with_a_bom_crlf_and_lower_case_enums_is_read(run_hint, tmp_path, encoding):
    (path := tmp_path / "내 판.json").write_text(
        VIEW_PATH.read_text().replace("CARD_M", "card_m"), encoding, newline="\r\n"
    )
    assert run_hint(path).stdout.splitlines()[:-1] == run_hint(VIEW_PATH).stdout.splitlines()[:-1] != []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "Expecting value"),
        ('{"forrest": []}', 'no field named "forrest"'),
        ("[" * 100_000, "recursion"),
        (" " * 2_000_000, "larger than 1 MiB"),
        ("{}", "view.me: It is required"),
        ('{"forest": [], "forest": []}', "duplicate key 'forest'"),
        ('{"forest": ["card_mushroom"]}', "Invalid enum value card_mushroom"),
        ("5", "not iterable"),
    ],
    ids=range(9),
)
def test_an_invalid_file_gives_a_one_line_error(run_hint, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "view.json").write_text(content)
    result = run_hint(tmp_path / "view.json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_review_shows_a_chart_and_the_costliest_moves(server, tmp_path):
    options = "--server", server.address, "--simulations", 500
    output = run_funjai("review", RECORD_PATH, *options, "--seat", 1).stdout
    assert " 50% |" in output
    assert output.endswith("Final score: 30 to 38.\n")
    assert json.loads(run_funjai("review", RECORD_PATH, *options, "--json").stdout)["scores"] == [38, 30]
    decision = find_last_decision()
    record = build_record(decision.play_move(decision.losing_move), 0)
    output = run_funjai("review", "-", *options, stdin_text=json_format.MessageToJson(record)).stdout
    assert 1 <= output.count("Better: ") <= 3
