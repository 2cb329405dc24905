"""Stores the player's mistakes, in one file for each reviewed game."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf import json_format

from funjai.clients.terminal.graded_game import GradedGame, Record, get_move_indexes, get_player_seat
from funjai.clients.terminal.storage import read_versioned_json, write_versioned_json
from funjai.proto import funjai_pb2 as pb
from funjai.system.files import get_data_directory

MISTAKES_VERSION = 1
_ID_LENGTH = 20  # In hexadecimal digits.


class Mistake(NamedTuple):
    """A move of the player that was graded an inaccuracy or worse."""

    position_id: str  # A digest of the deal and of the earlier moves.
    move_number: int
    decision: pb.Decision  # Without localized texts. It has a view and solutions only if it is a puzzle.


def _compute_position_id(record: Record, move_count: int) -> str:
    """Return a digest of the decks or the initial view of `record`, and of its first `move_count` moves."""
    prefix: Record
    if isinstance(record, pb.TableRecord):
        prefix = pb.TableRecord(view=record.view, first=record.first, entries=record.entries[:move_count])
    else:
        prefix = pb.GameRecord(
            deck=record.deck, night_deck=record.night_deck, moves=record.moves[:move_count]
        )
    return hashlib.sha256(prefix.SerializeToString(deterministic=True)).hexdigest()[:_ID_LENGTH]


def _get_directory() -> Path:
    """Return the directory of the files of mistakes."""
    return get_data_directory() / "mistakes"


def get_mistakes_path(record: Record) -> Path:
    """Return the path of the mistakes of `record`. Every copy of a game has the same one."""
    move_indexes = get_move_indexes(record)
    game_id = _compute_position_id(record, move_indexes.stop)
    return _get_directory() / f"{game_id}-{get_player_seat(record) or 0}-{move_indexes.start}.json"


def _encode_mistake(record: Record, decision: pb.Decision) -> dict[str, Any]:
    """Return the JSON object of `decision`, which grades a move of `record`."""
    stored_decision = pb.Decision(
        played=pb.Candidate(text=decision.played.text),
        grade=decision.grade,
        chance_lost=decision.chance_lost,
        points_lost=decision.points_lost,
        idea=decision.idea,
    )
    if decision.is_puzzle:
        stored_decision.MergeFrom(
            pb.Decision(is_puzzle=True, view=decision.view, solutions=decision.solutions)
        )
        stored_decision.view.ClearField("counts")
    return {
        "position": _compute_position_id(record, decision.move_index),
        "moveNumber": decision.move_index + 1,
        "decision": json_format.MessageToDict(stored_decision),
    }


def store_mistakes(review: GradedGame) -> int:
    """Store the mistakes of the record's player, without inherited moves, or raise OSError.

    They replace those of an earlier review of the game. Return how many are puzzles.
    """
    record = review.record
    decisions = [
        decision
        for decision in review.list_decisions(get_player_seat(record))
        if decision.grade >= pb.GRADE_INACCURACY
    ]
    mistakes = [_encode_mistake(record, decision) for decision in decisions]
    write_versioned_json(get_mistakes_path(record), MISTAKES_VERSION, {"mistakes": mistakes})
    return sum(decision.is_puzzle for decision in decisions)


def _decode_mistake(entry: Any) -> Mistake:
    """Return the mistake in the JSON value `entry`, or raise ValueError."""
    match entry:
        case {"position": str(position_id), "moveNumber": int(move_number), "decision": dict(fields)}:
            try:
                decision = json_format.ParseDict(fields, pb.Decision(), ignore_unknown_fields=True)
            except (json_format.ParseError, TypeError, OverflowError) as error:
                raise ValueError(str(error).splitlines()[0]) from None
            has_valid_cost = 0 <= decision.chance_lost <= 1 and 0 <= decision.points_lost < math.inf
            if has_valid_cost and (decision.solutions or not decision.is_puzzle):
                return Mistake(position_id, move_number, decision)
    raise ValueError("an entry of 'mistakes' is invalid")


def read_mistakes(report_damage: Callable[[Path, Exception], None]) -> tuple[list[Mistake], int]:
    """Return the stored mistakes, the costliest first, and the number of reviewed games.

    A move that two games share, as a record and its continuation do, is returned once. `report_damage` gets
    each unreadable file, which is skipped, and the error.
    """
    mistake_by_key: dict[tuple[str, str], Mistake] = {}
    game_count = 0
    for path in sorted(_get_directory().glob("*.json")):
        try:
            entries = read_versioned_json(path, MISTAKES_VERSION).get("mistakes")
            if not isinstance(entries, list):
                raise ValueError("'mistakes' is not a list")
            mistakes = list(map(_decode_mistake, entries))
        except (ValueError, OSError) as error:
            report_damage(path, error)
            continue
        game_count += 1
        mistake_by_key |= {
            (mistake.position_id, mistake.decision.played.text): mistake for mistake in mistakes
        }
    return sorted(
        mistake_by_key.values(), key=lambda item: (-item.decision.chance_lost, -item.decision.points_lost)
    ), game_count
