"""Funjai's per-user directories, and atomic file writes."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs
import psutil

_TEMP_FILE_PREFIX = ".draft-"  # Followed by the writer's process id, a hyphen and a random suffix.


def _get_user_directory(get_platform_path: Callable[..., Path]) -> Path:
    """Return Funjai's directory from the platformdirs function `get_platform_path`, or raise OSError."""
    with suppress(RuntimeError):
        directory = get_platform_path("funjai", appauthor=False)
        if directory.is_absolute():
            return directory
    raise OSError("this user has no home directory")


def get_data_directory() -> Path:
    """Return the user's data directory, without creating it. Raises OSError if the user has no home."""
    return _get_user_directory(platformdirs.user_data_path)


def get_cache_directory() -> Path:
    """Return the user's cache directory, without creating it. Raises OSError if the user has no home."""
    return _get_user_directory(platformdirs.user_cache_path)


@contextmanager
def write_atomically(path: Path, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yield a temporary file that atomically replaces `path`, or its symlink target, if the block succeeds.

    An existing file keeps its owner and mode, and a new file has mode 0o600. If `overwrite` is false and
    `path` exists, the written data is discarded.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    descriptor, temp_name = tempfile.mkstemp(dir=path.parent, prefix=f"{_TEMP_FILE_PREFIX}{os.getpid()}-")
    temp_path = Path(temp_name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if not overwrite:
            with suppress(FileExistsError):
                os.link(temp_path, path)  # Unlike a rename, this never replaces a concurrently created file.
            return
        with suppress(FileNotFoundError):
            target_stat, temp_stat = path.stat(), temp_path.stat()
            if (target_stat.st_uid, target_stat.st_gid) != (temp_stat.st_uid, temp_stat.st_gid):
                os.chown(temp_path, target_stat.st_uid, target_stat.st_gid)
            temp_path.chmod(target_stat.st_mode)
        temp_path.replace(path)
    finally:
        temp_path.unlink(missing_ok=True)


def remove_stale_temp_files(directory: Path) -> None:
    """Delete, recursively in `directory`, the temporary files of atomic writes whose process has exited."""
    for temp_path in directory.rglob(f"{_TEMP_FILE_PREFIX}*"):
        writer_pid = temp_path.name.removeprefix(_TEMP_FILE_PREFIX).rpartition("-")[0]
        if not (writer_pid.isdecimal() and psutil.pid_exists(int(writer_pid))):
            with suppress(OSError):
                temp_path.unlink()
