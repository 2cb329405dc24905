"""The standard suite, files of views, and `funjai bench-suite`."""

import json
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict
from matches import open_thread_worker
from positions import play_random_game
from servers import TEST_DATA_DIRECTORY
from typer.testing import CliRunner

from funjai.cli.main import app
from funjai.engine import Game, parse_move
from funjai.lab.bench.suite import load_suite
from funjai.wire import encode

SUITE_FIXTURE_PATH = TEST_DATA_DIRECTORY / "formats/bench-suite-1.jsonl"
VIEWS = [Game.deal(seed).view(0) for seed in (1, 2)]
VIEW_OBJECTS = [MessageToDict(encode.view(view)) for view in VIEWS]
VIEW_LINES = [json.dumps(view) for view in VIEW_OBJECTS]


def test_the_standard_suite_is_pinned():
    suite = load_suite()
    assert suite.count_positions() == {"opening": 40, "middle": 40, "late": 40, "ending": 40}
    # Saved runs hold this digest. Other positions or values need a file with the next number.
    assert (suite.name, suite.compute_digest()) == ("standard-1", "32432e4ccd4100d9")


def test_a_version_1_suite_gives_each_move_its_loss():
    position = load_suite(SUITE_FIXTURE_PATH).positions[0]
    losses = [position.compute_loss(parse_move(text, position.view)) for text in ("take 4", "take 7")]
    assert losses == [0, pytest.approx(6.6825)]


@pytest.mark.parametrize(
    "data",
    [
        "\r\n\r\n".join(VIEW_LINES).encode("utf-8-sig"),
        json.dumps(VIEW_OBJECTS, indent=2).encode("utf-16"),
        "\n".join(json.dumps({"view": view}, indent=1) for view in VIEW_OBJECTS).encode(),
    ],
    ids=["lines with a BOM and CRLF", "an array in UTF-16", "indented objects"],
)
def test_a_file_of_views_has_any_layout(tmp_path, data):
    (path := tmp_path / "views.json").write_bytes(data)
    assert [position.view for position in load_suite(path).positions] == VIEWS


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "has no positions"),
        (f"{VIEW_LINES[0]}\n{{", "is not JSON: .* line 2"),
        ("[" * 100_000, "is not JSON"),
        (f"{VIEW_LINES[0]}\n7", "position 2: it is not a JSON object"),
        ('{"forest": ["CARD_TRUFFLE"]}', "position 1: .*CARD_TRUFFLE"),
        (json.dumps(MessageToDict(encode.view(play_random_game(1).view(0)))), "its game is over"),
        (json.dumps({"view": VIEW_OBJECTS[0], "values": {"take 1": [0.5]}}), "the legal moves differ"),
        (json.dumps({"view": VIEW_OBJECTS[0], "values": {"take 1": [2]}}), "from 0 to 1"),
        (SUITE_FIXTURE_PATH.read_text() + VIEW_LINES[0], "for all of its positions or for none"),
        ('{"format": "funjai-bench-suite", "version": 2}', "has version 2"),
    ],
    ids=lambda text: text[:20],
)
def test_an_invalid_file_of_views_is_rejected_with_the_cause(tmp_path, text, expected_message):
    (path := tmp_path / "views.json").write_text(text)
    with pytest.raises(ValueError, match=expected_message):
        load_suite(path)


def run_bench_suite(monkeypatch, *arguments):
    """Run `funjai bench-suite` in this process, with short reference searches on a worker thread."""
    monkeypatch.setattr("funjai.lab.workers.open_worker_pool", lambda cluster, jobs: open_thread_worker())
    command = ["bench-suite", *map(str, arguments), "--reference", "master:simulations=200"]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0


def test_a_suite_is_sampled_and_rated_reproducibly(tmp_path, monkeypatch):
    run_bench_suite(monkeypatch, first_path := tmp_path / "first.jsonl", "--count", 1)
    assert load_suite(first_path).count_positions() == {"opening": 1, "middle": 1, "late": 1, "ending": 1}
    run_bench_suite(monkeypatch, second_path := tmp_path / "second.jsonl", "--positions", first_path)
    assert second_path.read_bytes() == first_path.read_bytes()


def test_rating_a_view_finds_its_best_move_and_never_replaces_the_views(tmp_path, monkeypatch):
    (views_path := tmp_path / "view.json").write_bytes(
        data := (Path(__file__).parents[2] / "examples/view.json").read_bytes()
    )
    run_bench_suite(monkeypatch, tmp_path / "suite.jsonl", "--positions", views_path)
    (position,) = load_suite(tmp_path / "suite.jsonl").positions
    assert [str(move) for move in position.values if position.compute_loss(move) == 0] == ["take 3"]
    with pytest.raises(ValueError, match="only such a file is replaced"):
        run_bench_suite(monkeypatch, views_path, "--positions", views_path)
    assert views_path.read_bytes() == data
