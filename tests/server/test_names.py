"""Players' names and forfeit causes stay text, on one line, and are counted in grapheme clusters."""

import unicodedata

import pytest
from positions import play_random_game
from servers import capture_service_error

from funjai.engine import Game
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS
from funjai.server.bot_game import BotGame
from funjai.wire import encode

BUDGET = pb.Budget(simulations=10, seed=1)
KISS_EMOJI = "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏿"
GRAPHEMES = ["x", unicodedata.normalize("NFD", "한"), KISS_EMOJI, "🇰🇷"]
SANITIZED_NAMES = [
    ("card_shark", "card_shark"),
    ("Ann\r\nFinal score: 99", "Ann Final score: 99"),
    ("Ann\u2028Lee\x85Kim\tPark", "Ann Lee Kim Park"),
    ("\u202eAnn\u2066\x1b[2J\x00", "Ann?[2J?"),
    ("Ann" + "\n" * 5000, "Ann"),
    ("\ufeff\u3000 " + "x" * 60 + " \u200b" * 100, "x" * 60),
]


def build_forfeited_record(names, forfeit_cause):
    """Return a record with `names` and no moves, which seat 0 forfeited for `forfeit_cause`."""
    record = encode.record(play_random_game(1).before(0).record)
    record.names[:] = names
    record.resigned_seat, record.ending, record.forfeit_cause = 0, pb.ENDING_FORFEITED, forfeit_cause
    return record


def get_recorded_name(client, name):
    """Start and resign a game as the player `name`, and return the name in its record."""
    return client.resign(client.new_game(starter=pb.SIDE_ME, player_name=name).game).record.names[0]


@pytest.mark.parametrize(("name", "expected"), SANITIZED_NAMES, ids=range(len(SANITIZED_NAMES)))
def test_a_name_is_sanitized_from_every_source(client, name, expected):
    assert get_recorded_name(client, name) == expected
    record = client.review_game(build_forfeited_record([name, "Bot"], name), BUDGET).record
    assert (record.names, record.forfeit_cause) == ([expected, "Bot"], expected)
    game_from_old_token = BotGame(Game.deal(1), 0, LEVELS[0], 1, name)
    assert game_from_old_token.build_record().names[0] == expected


@pytest.mark.parametrize("grapheme", GRAPHEMES, ids=["ascii", "nfd", "emoji", "flag"])
def test_the_limits_count_grapheme_clusters(client, grapheme):
    assert get_recorded_name(client, grapheme * 60) == grapheme * 60
    assert client.review_game(build_forfeited_record([grapheme * 60] * 2, grapheme * 300), BUDGET).record
    errors = [
        capture_service_error(client.new_game, player_name=grapheme * 61),
        capture_service_error(client.review_game, build_forfeited_record([grapheme * 61, ""], "")),
        capture_service_error(client.review_game, build_forfeited_record([], grapheme * 301)),
    ]
    assert list(map(str, errors)) == [
        "playerName: it has over 60 characters",
        "record.names: it has over 60 characters",
        "record.forfeitCause: it has over 300 characters",
    ]


def test_combining_marks_over_the_byte_limit_are_rejected(client):
    error = capture_service_error(client.new_game, player_name="a" + "\u0301" * 5000)
    assert (error.reason, str(error)) == ("TEXT_TOO_LONG", "playerName: it has over 2400 bytes in UTF-8")
