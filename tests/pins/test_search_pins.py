"""Pins the bench signatures and whole replies, so that any change of behavior fails a test.

Searches give the same bits on every processor: `make test-generic` runs this file for a second target too.
The C library selects the `pow` of the calibration by processor, so floats in replies have a tolerance.
After an intended change, run this file with UPDATE_PINS=1 and review the diff of tests/data/pins.
"""

import json
import os

import pytest
from google.protobuf.json_format import MessageToDict
from positions import build_endgame, build_player, build_position
from servers import TEST_DATA_DIRECTORY

from funjai.clients import Client
from funjai.engine import Game
from funjai.lab.bench.measurements import compute_signature
from funjai.proto import funjai_pb2 as pb
from funjai.search import STRONGEST, TEXTBOOK
from funjai.wire import encode

BUDGET = pb.Budget(simulations=2000, seed=7)
HINT_VIEWS = {
    "denial": build_position(
        "2 tree_ear, morel", "3 shiitake", sticks=1, opponent=build_player("2 morel", unknown_day=1)
    ),
    "discard": build_position(hand="2 morel, tree_ear, 2 shiitake", poison_turns=2),
    "ending": build_endgame("moon pan butter", "3 morel", opponent=build_player(unknown_night=1)),
}
REVIEWED_MOVE_COUNT = 4
FLOAT_TOLERANCE = 1e-9  # Relative and absolute. One changed simulation moves an estimate by far more.


def parse_approximate_float(text):
    """Return an object that equals any number within FLOAT_TOLERANCE of the JSON float `text`."""
    return pytest.approx(float(text), rel=FLOAT_TOLERANCE, abs=FLOAT_TOLERANCE)


def assert_matches_pin(name, actual):
    """Compare `actual` with the JSON file `name` in tests/data/pins. All but floats must match exactly."""
    path = TEST_DATA_DIRECTORY / "pins" / f"{name}.json"
    if os.environ.get("UPDATE_PINS"):
        path.write_text(json.dumps(actual, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    assert actual == json.loads(path.read_text(encoding="utf-8"), parse_float=parse_approximate_float)


def test_the_bench_signatures_are_pinned():
    signatures = {"shipped": compute_signature(STRONGEST), "textbook": compute_signature(TEXTBOOK)}
    assert_matches_pin("signatures", signatures)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_hints_and_a_review_are_pinned(server, language):
    game = Game.deal(3)
    for _ in range(REVIEWED_MOVE_COUNT):
        game.play(game.legal_moves[0])
    record = encode.record(game.record)
    record.ending, record.resigned_seat = pb.ENDING_RESIGNED, game.turn
    replies = {}
    with Client(server.address, language=language, timeout=200) as client:
        for name, view in HINT_VIEWS.items():
            reply = client.suggest_move(encode.view(view), BUDGET)
            reply.stats.ClearField("elapsed_ms")
            replies[name] = MessageToDict(reply)
        replies["review"] = MessageToDict(client.review_game(record, BUDGET))
    assert_matches_pin(f"replies-{language}", replies)
