"""Sample records and backups in the JSON formats that the page imports."""

import json

from positions import parse_card_ids
from servers import TEST_DATA_DIRECTORY

from funjai.engine.cards import FIRST_NIGHT_CARD
from funjai.engine.view import list_missing_cards

COURSE_BACKUP_PATH = TEST_DATA_DIRECTORY / "formats/browser-2-course.json"
TABLE_BACKUP_PATH = TEST_DATA_DIRECTORY / "formats/browser-2-tables.json"
GAMES = [json.loads(line) for line in (TEST_DATA_DIRECTORY / "games.jsonl").read_text("utf-8").splitlines()]


def build_finished_record(game_index=0):
    """Return the record of the complete game at `game_index` in games.jsonl."""
    game = GAMES[game_index]
    moves = [step["move"] for step in game["steps"]]
    return {"version": 1, "deck": game["deck"], "nightDeck": game["nightDeck"], "moves": moves}


def build_dealt_record(forest, hand):
    """Return a record without moves that deals `forest` and `hand`, with the user to move."""
    top_cards = parse_card_ids(f"{forest} {hand}")
    other_cards = list_missing_cards(top_cards + parse_card_ids("2 pan"))  # Each player starts with a pan.
    names = [f"CARD_{card.name}" for card in (*top_cards, *other_cards)]
    day_card_count = len(top_cards) + sum(card < FIRST_NIGHT_CARD for card in other_cards)
    return {
        "version": 1,
        "deck": names[:day_card_count],
        "nightDeck": names[day_card_count:],
        "playerSeat": 0,
        "level": 1,
    }


def build_three_morels_record():
    """Return a deal with three morels in hand, in which selling two is a clear mistake."""
    return build_dealt_record("honey_fungus 2 tree_ear 2 pan 2 butter fly_agaric", "3 morel")


def build_free_moon_record():
    """Return a deal in which taking the moon in slot 1 is clearly best, and selling two morels a mistake."""
    return build_dealt_record("moon 2 tree_ear 2 pan 2 butter fly_agaric", "3 morel")


def build_discarding_record():
    """Return a game in which the user has taken a fly agaric, and must discard one card."""
    record = build_dealt_record("2 pan 2 butter 2 cider 2 shiitake", "3 morel")
    record["deck"].remove("CARD_FLY_AGARIC")
    record["deck"].insert(14, "CARD_FLY_AGARIC")  # Revealed first; in slot 1 after four moves.
    return record | {"moves": [{"take": {"slot": 1}}] * 5}


def build_resigned_record(move_count):
    """Return the first `move_count` moves of the first sample game, after which the user resigns."""
    record = build_finished_record()
    return record | {"moves": record["moves"][:move_count], "playerSeat": 0, "level": 2, "resignedSeat": 0}


def load_sample_backup():
    """Return a version 1 backup: an unfinished game, a finished one with puzzles, and a table."""
    return json.loads((TEST_DATA_DIRECTORY / "formats/browser-1.json").read_text("utf-8"))
