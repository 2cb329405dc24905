"""All profiles in one SQLite file. A row holds one of the page's items as opaque text."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

SCHEMA_VERSION = 1
_LOCK_TIMEOUT_SECONDS = 20  # Another `funjai web` process may use the same file.
_SCHEMA = (
    "CREATE TABLE items (profile TEXT NOT NULL, key TEXT NOT NULL, sequence INTEGER NOT NULL,"
    " byte_count INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (profile, key))",
    "CREATE INDEX items_by_sequence ON items (profile, sequence, byte_count)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class Row(NamedTuple):
    """One stored item of a profile."""

    key: str
    sequence: int  # Increases with every write to the profile.
    text: str


class Profile:
    """One profile's rows, within an open transaction."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection, self._name = connection, name

    def list_keys(self) -> set[str]:
        """Return the keys of all rows of the profile."""
        rows = self._connection.execute("SELECT key FROM items WHERE profile = ?", [self._name])
        return {key for (key,) in rows}

    def write_rows(self, texts_by_key: Mapping[str, str], cursor: int) -> None:
        """Write each text, unless its row has changed since `cursor`, the writer's last sequence."""
        (last_sequence,) = self._connection.execute(
            "SELECT coalesce(max(sequence), 0) FROM items WHERE profile = ?", [self._name]
        ).fetchone()
        self._connection.executemany(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?) ON CONFLICT (profile, key) DO UPDATE"
            " SET sequence = excluded.sequence, byte_count = excluded.byte_count, text = excluded.text"
            " WHERE items.sequence <= ?",
            [
                (self._name, key, sequence, len((key + text).encode()), text, cursor)
                for sequence, (key, text) in enumerate(texts_by_key.items(), max(last_sequence, cursor) + 1)
            ],
        )

    def read_rows(self, cursor: int, batch_bytes: int) -> tuple[list[Row], bool]:
        """Return about `batch_bytes` of the rows after the sequence `cursor`, and whether more follow."""
        rows: list[Row] = []
        total_bytes = 0
        query = "SELECT key, sequence, text, byte_count FROM items WHERE profile = ? AND sequence > ?"
        with closing(self._connection.execute(f"{query} ORDER BY sequence", [self._name, cursor])) as results:
            for key, sequence, text, byte_count in results:
                if total_bytes >= batch_bytes:
                    return rows, True
                rows.append(Row(key, sequence, text))
                total_bytes += byte_count
        return rows, False

    def count_bytes(self) -> int:
        """Return the total size of the profile's keys and texts, in UTF-8 bytes."""
        query = "SELECT total(byte_count) FROM items WHERE profile = ?"
        return int(self._connection.execute(query, [self._name]).fetchone()[0])

    def count_file_bytes(self) -> int:
        """Return the size of the whole database, with all profiles."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self._connection.execute(query).fetchone()[0])


@contextmanager
def open_profile(path: Path, name: str) -> Iterator[Profile]:
    """Open the profile `name` in the file `path` for one transaction, which an exception rolls back.

    Raise OSError or sqlite3.Error if the file cannot be used. It is then left as it is.
    """
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, _LOCK_TIMEOUT_SECONDS, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == 0:
            for statement in _SCHEMA:
                connection.execute(statement)
        elif version != SCHEMA_VERSION:
            raise sqlite3.DatabaseError(
                f"format version {version} is unknown; this release reads {SCHEMA_VERSION}"
            )
        yield Profile(connection, name)
        connection.execute("COMMIT")
