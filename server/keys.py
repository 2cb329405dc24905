"""The key file, which holds the Fernet keys that encrypt game tokens. The first is the primary key."""

import errno
import os
from pathlib import Path

from cryptography.fernet import Fernet, MultiFernet
from filelock import FileLock

from funjai.system.files import get_data_directory, write_atomically

_HEADER = "# Funjai keys, format 1. The first seals new tokens, and all open them. Keep this file secret."
_LOCK_TIMEOUT_SECONDS = 10


def get_default_key_path() -> Path:
    """Return the path of the key file in the data directory."""
    return get_data_directory() / "keys"


def generate_key() -> str:
    """Return a new random Fernet key in URL-safe base64."""
    return Fernet.generate_key().decode()


def _write_keys(path: Path, keys: list[str], overwrite: bool) -> None:
    """Write `keys` to `path` atomically. Unless `overwrite`, an existing file is left unchanged."""
    try:
        with write_atomically(path, overwrite) as file:
            file.write("\n".join([_HEADER, *keys, ""]).encode())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the temporary file's path.


def read_keys(path: Path) -> list[str]:
    """Return the keys in the file `path`, which is created if missing. Raise ValueError if it is invalid."""
    if not path.exists():
        _write_keys(path, [generate_key()], overwrite=False)
    lines = map(str.strip, path.read_text("utf-8-sig", "replace").splitlines())
    keys = [line for line in lines if line and not line.startswith("#")]
    try:
        MultiFernet([Fernet(key) for key in keys])
    except ValueError:
        raise ValueError(f"{path} is not a key file: each line must be 32 bytes in URL-safe base64") from None
    return keys


def add_key(path: Path, is_primary: bool, key: str | None = None) -> int:
    """Add `key` (default: a new one) to the existing file `path`, and return the number of keys in it.

    The key goes first if `is_primary`, and otherwise last.
    """
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, "There is no such key file", str(path))
    # The lock serializes concurrent updates. Its mode lets the owner use a lock file that root created.
    with FileLock(f"{path.resolve()}.lock", _LOCK_TIMEOUT_SECONDS, mode=0o666):
        keys = read_keys(path)
        keys.insert(0 if is_primary else len(keys), key or generate_key())
        _write_keys(path, keys, overwrite=True)
    return len(keys)


class DefaultKeys:
    """The keys of the default key file, or one key in memory while that file cannot be created."""

    def __init__(self) -> None:
        path, self._was_stored = None, True
        try:
            self.keys = read_keys(path := get_default_key_path())
        except OSError:
            if path and os.path.exists(path):  # noqa: PTH110  # Path.exists can raise PermissionError.
                raise
            self.keys, self._was_stored = [generate_key()], False

    def store_primary_key(self) -> None:
        """Ensure that the default key file has `keys[0]`, or raise OSError or ValueError with the cause."""
        path, primary_key = get_default_key_path(), self.keys[0]
        if not path.exists():
            _write_keys(path, self.keys, overwrite=False)
        if primary_key not in read_keys(path):
            if self._was_stored:  # Deleting its line retires a key, which must not be undone.
                raise ValueError(f"the sealing key was removed from {path}")
            add_key(path, is_primary=False, key=primary_key)
        self._was_stored = True
