"""Reads the files that hold a game, a table, an analysis or a position."""

import io
import json
from contextlib import suppress
from typing import Any, BinaryIO

from funjai.clients.files import MAX_FILE_BYTES, read_message
from funjai.clients.terminal.graded_game import Record
from funjai.clients.terminal.saves import SAVE_VERSION
from funjai.clients.terminal.table_records import TABLE_RECORD_VERSION, convert_steps
from funjai.proto import funjai_pb2 as pb

ANALYSIS_VERSION = 1
GameFile = Record | pb.AnalysisRecord | pb.View


def _check_version(version: object, expected_version: int) -> None:
    """Raise ValueError unless `version` is `expected_version`."""
    if version != expected_version:
        raise ValueError(f"format version {version} is unknown" if version else "it has no format version")


def _convert_save(content: dict[str, Any]) -> pb.TableRecord:
    """Return the record of the table whose save is the JSON object `content`, or raise ValueError."""
    _check_version(content.get("version"), SAVE_VERSION)
    steps = content["steps"]
    if not (isinstance(steps, list) and steps and all(isinstance(step, str) for step in steps)):
        raise ValueError("it is not a saved game")
    if not steps[0].startswith("{"):
        raise ValueError("it is the save of an unfinished game, which only 'funjai play' opens")
    return convert_steps(steps, content.get("helped") is True)


def read_game_file(file: BinaryIO) -> GameFile:
    """Return the message in `file`, whose fields tell its type. A table's save gives a TableRecord.

    The errors are those of `read_message`.
    """
    data = file.read(MAX_FILE_BYTES + 1)
    content: Any = None
    with suppress(ValueError, RecursionError):  # `read_message` reports the cause.
        content = json.loads(data)
    match content:
        case {"steps": _}:
            return _convert_save(content)
        case {"view": _} | {"entries": _}:
            _check_version(content.get("version"), TABLE_RECORD_VERSION)
            return read_message(io.BytesIO(data), pb.TableRecord())
        case {"start": {"twoPlayers": _} | {"two_players": _}} | {"nodes": _}:
            _check_version(content.get("version"), ANALYSIS_VERSION)
            if "start" not in content:
                raise ValueError("the analysis has no 'start'")
            return read_message(io.BytesIO(data), pb.AnalysisRecord())
        case {"forest": _} | {"me": _}:
            return read_message(io.BytesIO(data), pb.View())
    return read_message(io.BytesIO(data), pb.GameRecord())


def read_record(file: BinaryIO) -> Record:
    """Return the record of a game or of a table in `file`. The errors are those of `read_message`."""
    if not isinstance(content := read_game_file(file), Record):
        raise ValueError("it is not the record of a game, but 'funjai analyze' opens it")
    return content
