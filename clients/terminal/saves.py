"""Stores unfinished games in the user's data directory."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from funjai.clients.terminal.storage import (
    generate_file_stem,
    list_recent_files,
    read_versioned_json,
    write_versioned_json,
)
from funjai.system.files import get_data_directory, remove_stale_temp_files

SAVE_VERSION = 1
_COMMON_FIELDS = {"version", "server", "helped", "steps"}


class SavedGame:
    """An unfinished game, with one step per undo point. A file lock restricts it to one process.

    `kind` names the directory. `server` is the address of the game's server, or None
    for a private one. `name` is the file's stem, by default a new one.
    """

    def __init__(self, kind: str, server: str | None = None, name: str = "") -> None:
        self.name = name or generate_file_stem()
        self._kind, self.server, self.steps = kind, server, list[str]()
        self.is_persisted = False  # Whether the file has the latest step.
        self.assisted = False  # Whether a question, the tutor or `undo` was used.
        self.extra_fields: dict[str, Any] = {}  # The JSON fields that only this `kind` has.

    @property
    def path(self) -> Path:
        """The path of the save's file. Raises OSError if there is no data directory."""
        return get_data_directory() / self._kind / f"{self.name}.json"

    @cached_property
    def _lock(self) -> BaseFileLock:
        """The non-blocking lock on the save's file."""
        return FileLock(self.path.with_suffix(".lock"), blocking=False)

    @staticmethod
    def has_save_directory(kind: str) -> bool:
        """Return whether the directory for saves of `kind` exists, as it does after the first game."""
        with suppress(OSError):
            return (get_data_directory() / kind).exists()
        return False

    @classmethod
    def iterate_unfinished(cls, kind: str) -> Iterator["SavedGame"]:
        """Yield the saves of `kind` that no other process has locked, newest first, locked and unread."""
        try:
            remove_stale_temp_files(get_data_directory())
            paths = list_recent_files(get_data_directory() / kind)
        except OSError:
            return
        for path in paths:
            save = cls(kind, name=path.stem)
            try:
                save._lock.acquire()
            except Timeout:
                continue
            except OSError:
                pass  # The directory is not writable, so no process can modify the save.
            if path.exists():
                yield save

    def read(self) -> None:
        """Load the save's file. Raise ValueError if it is damaged or has an unknown version."""
        match content := read_versioned_json(self.path, SAVE_VERSION):
            case {"server": str() | None as server, "steps": [_, *_] as steps} if all(
                isinstance(step, str) and step.isascii() for step in steps
            ):
                self.server, self.steps, self.is_persisted = server, steps, True
                self.assisted = content.get("helped") is True
                self.extra_fields = {key: content[key] for key in content.keys() - _COMMON_FIELDS}
            case _:
                raise ValueError("it is not a saved game")

    def write(self) -> None:
        """Lock the save and write its file atomically, or raise OSError."""
        self.is_persisted = False
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        content = {"server": self.server, "helped": self.assisted, "steps": self.steps}
        write_versioned_json(self.path, SAVE_VERSION, content | self.extra_fields)
        self.is_persisted = True

    def is_in_use(self) -> bool:
        """Return whether another process holds this save's lock."""
        if not self.path.exists():
            return False
        try:
            with self._lock:
                return False
        except Timeout:
            return True

    def release_lock(self) -> None:
        """Release the save's lock if this process holds it."""
        with suppress(OSError):
            self._lock.release()

    def delete(self) -> None:
        """Clear the steps, and delete the save's file and its lock file."""
        self.steps = []
        self.path.unlink(missing_ok=True)
        self.release_lock()
        Path(self._lock.lock_file).unlink(missing_ok=True)
