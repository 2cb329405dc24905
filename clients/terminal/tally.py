"""Finished games: their records, and the tally of results by level."""

import errno
import json
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from funjai.clients.terminal.storage import list_recent_files, write_message
from funjai.clients.terminal.table_records import get_finished_tables_directory
from funjai.proto import funjai_pb2 as pb
from funjai.system.files import get_data_directory

TALLY_VERSION = 1


class Tally(NamedTuple):
    """The content of tally.jsonl."""

    # The key is (assisted, level, outcome).
    game_counts: Counter[tuple[bool, pb.Level.ValueType, pb.Outcome.ValueType]]
    unreadable_line_count: int  # These lines stay in the file.
    assisted_game_names: set[str]


def get_tally_path() -> Path:
    """Return the path of tally.jsonl in the data directory."""
    return get_data_directory() / "tally.jsonl"


def _append_tally_line(entry: dict[str, object]) -> None:
    """Append `entry` to the tally and flush it to disk, or raise OSError and leave no partial line."""
    # A single write cannot interleave with another process's. The newline terminates a truncated line.
    line = b"\n" + json.dumps(entry).encode()
    with get_tally_path().open("ab", buffering=0) as file:
        if (byte_count := file.write(line)) < len(line):
            file.truncate(file.tell() - byte_count)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(get_tally_path()))
        os.fsync(file.fileno())


def store_record(name: str, record: pb.GameRecord) -> Path:
    """Write `record` under `name` among the finished games and return its path, or raise OSError."""
    write_message(path := get_data_directory() / "records" / f"{name}.json", record)
    return path


def store_finished_game(name: str, record: pb.GameRecord, outcome: pb.Outcome.ValueType) -> Path:
    """Write `record`, count its `outcome` in the tally, and return the record's path. Idempotent by `name`.

    A replay counts as assisted, because its player has seen the cards to come.
    """
    path = store_record(name, record)
    assisted = record.player_seat in record.assisted_seats or record.HasField("inherited_move_count")
    entry = {"version": TALLY_VERSION, "game": name, "level": pb.Level.Name(record.level)}
    _append_tally_line(entry | {"outcome": pb.Outcome.Name(outcome), "helped": assisted})
    return path


def list_record_paths() -> list[Path]:
    """Return the paths of the stored records of games and tables, the most recently written first."""
    return list_recent_files(get_data_directory() / "records", get_finished_tables_directory())


def read_tally() -> Tally:
    """Return the counts in tally.jsonl, which may be missing. The last line for a game's name counts."""
    path = get_tally_path()
    lines = path.read_bytes().splitlines() if path.exists() else []
    result_by_name = {}
    unreadable_line_count = 0
    for line in filter(bytes.strip, lines):
        try:
            entry = json.loads(line)
            level = pb.Level.Value(entry["level"])
            outcome = pb.Outcome.Value(entry["outcome"])
            if not (level and outcome):
                raise ValueError("the level or the outcome is unspecified")
            result_by_name[entry["game"]] = entry.get("helped") is True, level, outcome
        except (ValueError, KeyError, TypeError, RecursionError):
            unreadable_line_count += 1
    assisted_game_names = {name for name, (assisted, _, _) in result_by_name.items() if assisted}
    return Tally(Counter(result_by_name.values()), unreadable_line_count, assisted_game_names)
