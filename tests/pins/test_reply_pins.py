"""Whole replies and a terminal transcript, compared with stored copies. None depends on a search.

After an intended change of a text, run these tests with UPDATE_PINS=1 and review the diff.
"""

import json
import os
from pathlib import Path

import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import build_table_input

from funjai.clients import Client, ServiceError
from funjai.proto import funjai_pb2 as pb

pytestmark = pytest.mark.parametrize("language", ["en", "ko"])

PIN_DIRECTORY = Path(__file__).with_name("replies")
TABLE_LINE_COUNT = 24
INVALID_MOVES = ["", "take 9", "take 8", "decay", "cook morel", "sell pan", "discard moon", "pass", "xyzzy"]
CARD_TEXTS = ["2 shiitake, night por", "표고 두 장 팬", "b", "xyzzy", "99 morel", "pan 2 moon", "night", "3"]


def assert_matches_pin(file_name, text):
    """Assert that `text` equals the stored file `file_name`, which UPDATE_PINS=1 rewrites first."""
    path = PIN_DIRECTORY / file_name
    if os.environ.get("UPDATE_PINS"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")


def assert_replies_match_pin(file_name, replies):
    """Compare `replies`, which are messages or dictionaries, with a file of one JSON object per line."""
    rows = (reply if isinstance(reply, dict) else json_format.MessageToDict(reply) for reply in replies)
    lines = (json.dumps(row, ensure_ascii=False, sort_keys=True) for row in rows)
    assert_matches_pin(file_name, "\n".join(lines) + "\n")


def capture_error(method, *arguments):
    """Call `method`, which must raise ServiceError, and return that error's fields as a dict."""
    with pytest.raises(ServiceError) as caught:
        method(*arguments)
    error = caught.value
    return {"code": error.code.name, "reason": error.reason, "message": str(error), "facts": error.facts}


@pytest.fixture
def localized_client(server, language):
    """Yield a client that requests `language`."""
    with Client(server.address, language=language) as client:
        yield client


@pytest.fixture
def positions(localized_client):
    """Return the localized positions of the stored record `record-1.json`, as seat 0 observed them."""
    record = json_format.Parse(
        (TEST_DATA_DIRECTORY / "formats/record-1.json").read_text("utf-8"), pb.GameRecord()
    )
    return localized_client.replay_game(record, seat=0).positions


def test_get_info_matches_its_pin(localized_client, language):
    info = localized_client.get_info()
    replies = [*info.cards, *info.levels, *info.lessons, {"language": info.language, **info.terms}]
    assert_replies_match_pin(f"get-info-{language}.jsonl", replies)


def test_replay_game_matches_its_pin(positions, language):
    events = [position.event for position in positions[1:]]
    assert_replies_match_pin(f"replay-game-{language}.jsonl", [positions[0], *events, positions[-1]])


def test_list_moves_matches_its_pin(localized_client, positions, language):
    views = [position.view for position in positions if position.next == pb.SIDE_ME]
    assert_replies_match_pin(f"list-moves-{language}.jsonl", map(localized_client.list_moves, views[::6]))


def test_read_cards_matches_its_pin(localized_client, language):
    assert_replies_match_pin(f"read-cards-{language}.jsonl", map(localized_client.read_cards, CARD_TEXTS))


def test_error_replies_match_their_pin(localized_client, positions, language):
    client = localized_client
    errors = [
        capture_error(client.advance_view, positions[0].view, pb.SIDE_ME, text) for text in INVALID_MOVES
    ]
    errors += [
        capture_error(client.get_game, "damaged"),
        capture_error(client.list_moves, pb.View()),
        capture_error(client.read_cards, "pan " * 5000),
        capture_error(client.replay_game, pb.GameRecord(version=4000)),
        capture_error(client.open_view, [pb.CARD_MOREL] * 8, [pb.CARD_PAN] * 3),
    ]
    assert_replies_match_pin(f"errors-{language}.jsonl", errors)


@pytest.mark.usefixtures("data_directory")
def test_table_transcript_matches_its_pin(server, language):
    lines = [
        *build_table_input(11)[0][:TABLE_LINE_COUNT],
        "help",
        "cards",
        "rules",
        "xyzzy",
        "fix",
        "undo",
        "quit",
    ]
    stdin_text = "".join(f"{line}\n" for line in lines)
    result = run_funjai("table", "--server", server.address, "--lang", language, stdin_text=stdin_text)
    assert (result.returncode, result.stderr) == (0, "")
    assert_matches_pin(f"table-{language}.txt", result.stdout)
