"""Reads and writes the terminal's JSON files, each of which has a format version."""

import json
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from funjai.system.files import write_atomically


def read_versioned_json(path: Path, expected_version: int) -> dict[str, Any]:
    """Return the JSON object in `path`. Raise ValueError if it is damaged or lacks `expected_version`."""
    content: Any = None
    with suppress(RecursionError):
        content = json.loads(path.read_bytes())
    match content:
        case {"version": int(version)} if version == expected_version:
            return dict(content)
        case {"version": int(version)}:
            raise ValueError(f"format version {version} is unknown")
    raise ValueError("it has no format version")


def write_versioned_json(path: Path, version: int, content: dict[str, Any]) -> None:
    """Write `content` with the field `version` to `path` atomically, or raise OSError."""
    with write_atomically(path) as file:
        file.write(json.dumps({"version": version, **content}).encode())


def write_message(path: Path, message: Message) -> None:
    """Write `message` as JSON to `path` atomically, or raise OSError."""
    with write_atomically(path) as file:
        file.write(json_format.MessageToJson(message, indent=None).encode())


def generate_file_stem() -> str:
    """Return a unique name for a new file, which starts with the date and time."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"


def list_recent_files(*directories: Path) -> list[Path]:
    """Return the JSON files in `directories`, the most recently written first."""
    paths = (path for directory in directories for path in directory.glob("*.json"))
    return sorted(paths, key=_get_recency_sort_key)


def _get_recency_sort_key(path: Path) -> float:
    """Return a key that sorts the newest `path` first, and an unreadable one last."""
    with suppress(OSError):
        return -path.stat().st_mtime
    return 0
