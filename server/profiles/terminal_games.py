"""Converts the terminal's finished games to the page's items (clients/web/src/storage/format.ts)."""

import base64
import hashlib
import json
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from funjai.clients.files import read_message
from funjai.clients.terminal.game_files import read_record
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.tally import read_tally
from funjai.engine import FungiError
from funjai.proto import funjai_pb2 as pb
from funjai.server.handlers.tracking import replay_table
from funjai.system.files import get_data_directory
from funjai.wire import decode, encode

ITEM_FORMAT_VERSION = 2
_UNREADABLE_FILE_ERRORS = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    RecursionError,
    FungiError,
    json_format.ParseError,
)


def _pack_message(message: Message) -> str:
    """Return the binary encoding of `message` in base64."""
    return base64.b64encode(message.SerializeToString()).decode()


def _get_item_id(path: Path) -> str:
    """Return the id of the item for the file `path`, derived from its name."""
    return f"terminal-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}"


def _list_new_files(directory_name: str, kind: str, stored_keys: Container[str]) -> list[Path]:
    """Return the files whose item is not among `stored_keys`, oldest first. Names start with the date."""
    paths = sorted((get_data_directory() / directory_name).glob("*.json"))
    return [path for path in paths if f"{kind}/{_get_item_id(path)}" not in stored_keys]


def _encode_item(kind: str, path: Path, data: dict[str, Any]) -> tuple[str, str]:
    """Return the key and the text of the item that holds `data` for the file `path`."""
    item_id, time_ms = _get_item_id(path), max(0, path.stat().st_mtime_ns // 1_000_000)
    version = {"clock": {"terminal": 1}, "progress": 1, "data": {"time": time_ms, **data}}
    item = {"formatVersion": ITEM_FORMAT_VERSION, "kind": kind, "id": item_id, "versions": [version]}
    return f"{kind}/{item_id}", json.dumps(item, separators=(",", ":"))


def _get_result(view: pb.View) -> dict[str, Any]:
    """Return the `outcome` and `scores` fields of an item for the final `view`."""
    return {"outcome": view.outcome, "scores": [view.me.score, view.opponent.score]}


def _count_common_moves(first: pb.GameRecord, second: pb.GameRecord) -> int:
    """Return the length of the common prefix of the moves of `first` and `second`."""
    move_pairs = zip(first.moves, second.moves, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], move_pairs)))


def _mark_legacy_record_assisted(record: pb.GameRecord, earlier_records: list[pb.GameRecord]) -> None:
    """Mark `record`, which predates the `ending` field, as assisted, and as a replay if it is one.

    The tally stored replays as assisted too. A replay has the deck of one of `earlier_records`.
    """
    record.assisted_seats.append(record.player_seat)
    common_move_counts = [
        _count_common_moves(record, earlier) for earlier in earlier_records if earlier.deck == record.deck
    ]
    if common_move_counts:
        record.inherited_move_count = max(common_move_counts)


def _convert_record(record: pb.GameRecord) -> dict[str, Any]:
    """Return the data of a history item. Only a finished game that a person played has a `result`."""
    game = decode.game(record)
    record.ending = decode.get_ending(record, game)
    data: dict[str, Any] = {"record": _pack_message(record)}
    if record.ending and (record.two_players or (record.level and record.HasField("player_seat"))):
        # A game between two people has no `player_seat`, so its result is that of seat 0.
        view = encode.view(game.view(record.player_seat))
        if record.HasField("resigned_seat"):
            view.outcome = pb.OUTCOME_LOSS if record.resigned_seat == record.player_seat else pb.OUTCOME_WIN
        data["result"] = {"level": record.level, **_get_result(view)}
    return data


def _convert_table(path: Path) -> dict[str, Any]:
    """Return the data of a table item for the finished table in the file `path`."""
    with path.open("rb") as file:
        record = read_record(file)
    if not isinstance(record, pb.TableRecord):
        raise ValueError(f"{path} is not the record of a table")
    request = pb.ReplayTableRequest(view=record.view, first=record.first, entries=record.entries)
    initial_view, _, events = replay_table(request)
    return {
        "setUp": {"view": _pack_message(record.view)},
        "first": record.first,
        "started": True,
        "assisted": record.assisted,
        "entries": [_pack_message(entry) for entry in record.entries],
        "result": _get_result(encode.view(events[-1].after if events else initial_view)),
    }


def convert_terminal_games(stored_keys: Container[str]) -> Iterator[tuple[str, str]]:
    """Yield the key and text of each finished game or table whose key is not among `stored_keys`.

    A file that cannot be read is skipped; `funjai review FILE` reports its error.
    """
    record_paths = _list_new_files("records", "history", stored_keys)
    try:
        assisted_names = read_tally().assisted_game_names if record_paths else set()
    except OSError:  # Without the tally, an assisted legacy game would count as unassisted.
        record_paths, assisted_names = [], set()
    earlier_records: list[pb.GameRecord] = []
    for path in record_paths:
        with suppress(*_UNREADABLE_FILE_ERRORS), path.open("rb") as file:
            record = read_message(file, pb.GameRecord())
            if not record.ending and path.stem in assisted_names:
                _mark_legacy_record_assisted(record, earlier_records)
            earlier_records.append(record)
            yield _encode_item("history", path, _convert_record(record))
    for path in _list_new_files("finished-tables", "tables", stored_keys):
        with suppress(*_UNREADABLE_FILE_ERRORS):
            if SavedGame("table", name=path.stem).is_in_use():
                continue  # The player can still correct the table.
            yield _encode_item("tables", path, _convert_table(path))
