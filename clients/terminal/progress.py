"""Stores which exercises and puzzles the player has solved."""

from pathlib import Path

from filelock import FileLock

from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.storage import read_versioned_json, write_versioned_json
from funjai.system.files import get_data_directory

PROGRESS_VERSION = 1
_KINDS = ("exercises", "puzzles")
_LOCK_TIMEOUT_SECONDS = 10


def _get_progress_path() -> Path:
    """Return the path of progress.json in the data directory."""
    return get_data_directory() / "progress.json"


def _read_progress() -> dict[str, list[str]]:
    """Return the solved ids of each of _KINDS. Raise ValueError if the file is damaged, or OSError."""
    path = _get_progress_path()
    content = read_versioned_json(path, PROGRESS_VERSION) if path.exists() else {}
    ids_by_kind = {kind: content.get(kind, []) for kind in _KINDS}
    for kind, ids in ids_by_kind.items():
        if not (isinstance(ids, list) and all(isinstance(item, str) for item in ids)):
            raise ValueError(f"'{kind}' is not a list of ids")
    return ids_by_kind


def store_solved_id(kind: str, solved_id: str) -> list[str]:
    """Add `solved_id` to the stored ids of `kind`, and return them all. Raise ValueError or OSError.

    The file is read again under a lock, so the additions of other processes are kept.
    """
    path = _get_progress_path()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_TIMEOUT_SECONDS):
        ids_by_kind = _read_progress()
        ids_by_kind[kind] = sorted({*ids_by_kind[kind], solved_id})
        write_versioned_json(path, PROGRESS_VERSION, ids_by_kind)
    return ids_by_kind[kind]


class Progress:
    """The `solved_ids` of `kind`, "exercises" or "puzzles". A storage error is printed on `screen`."""

    def __init__(self, screen: Screen, kind: str) -> None:
        self._screen, self._kind = screen, kind
        self.solved_ids: set[str] = set()
        try:
            self.solved_ids.update(_read_progress()[kind])
        except ValueError as error:
            screen.print_damaged_file(_get_progress_path(), error)
        except OSError as error:
            screen.print_error(screen.translator.translate("progress_unreadable", cause=error))

    def mark_solved(self, solved_id: str) -> None:
        """Add `solved_id` to `solved_ids`, and store it. A damaged file is left unchanged."""
        self.solved_ids.add(solved_id)
        try:
            self.solved_ids.update(store_solved_id(self._kind, solved_id))
        except (ValueError, OSError) as error:
            self._screen.print_error(self._screen.translator.translate("progress_not_saved", cause=error))
