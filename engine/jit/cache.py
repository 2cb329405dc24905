"""The disk cache of compiled kernels. If an entry is missing or corrupt, the kernel is recompiled.

Numba's cache does not detect an edit to a callee in another file, and fails on a corrupt file or a full disk.
It also has no size limit, whereas this one evicts the least recently used entries.
"""

import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from funjai.system.files import get_cache_directory, write_atomically

_CORE_PACKAGES = ("engine", "network", "search", "coach")
_MAX_CACHE_BYTES = 64 * 2**20  # For all versions together. The kernels of one take 1 to 4 MiB.
_DIGEST_LENGTH = 16


def _compute_source_digest(*packages: str) -> str:
    """Hash the compiler's versions and options, and every Python file of `packages`."""
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    # NUMBA_BOUNDSCHECK=0 gives the same code as the unset variable, whose value is None.
    options = bool(numba.config.BOUNDSCHECK), numba.config.OPT
    digest = hashlib.sha256(repr((versions, options)).encode())
    for package in packages:
        for source_path in sorted((Path(__file__).parents[2] / package).rglob("*.py")):
            digest.update(source_path.read_bytes())
    return digest.hexdigest()[:_DIGEST_LENGTH]


# Computed at import, so that a running process never stores its code under the digest of an upgrade.
_CORE_DIGEST = _compute_source_digest(*_CORE_PACKAGES)
_LAB_DIGEST = _compute_source_digest("lab")
_get_cache_root = cache(get_cache_directory)


def _prune_cache(root: Path, max_bytes: int) -> None:
    """Delete the least recently used files of all versions under `root`, until at most `max_bytes` remain.

    This needs no lock. A process reads an entry whole and treats a missing one as a cache miss, and the
    temporary file of a write in progress is among the newest.
    """
    directories = [path for path in root.glob("[0-9a-f]" * _DIGEST_LENGTH) if not path.is_symlink()]
    files = []
    for directory in directories:
        with suppress(OSError):  # Another process may delete the directory or a file during the scan.
            for path in directory.iterdir():
                with suppress(OSError):
                    file_stat = path.lstat()
                    files.append((file_stat.st_mtime, file_stat.st_size, path))
    total_bytes = 0
    for _, byte_count, path in sorted(files, reverse=True):
        total_bytes += byte_count
        if total_bytes > max_bytes:
            with suppress(OSError):
                path.unlink()
                path.parent.rmdir()  # Fails unless that was the directory's last file.


class DiskCache(caching.NullCache):  # type: ignore[misc]
    """Caches one kernel, in a file for each signature and processor. zlib's checksum detects corruption."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        if function.__module__.startswith("funjai.lab."):  # No core kernel calls into `lab`.
            self._name += f"@{_LAB_DIGEST}"

    def _get_entry_path(self, signature: Any, context: Any) -> Path:
        """Return the path of the entry for `signature` and the target processor of `context`."""
        key = repr((self._name, signature, context.codegen().magic_tuple()))
        return _get_cache_root() / _CORE_DIGEST / hashlib.sha256(key.encode()).hexdigest()[:24]

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the cached compile result for `signature`, or None if it cannot be read."""
        rtsys.initialize(context)  # Sufficient for loaded code; `context.refresh` doubles the startup time.
        try:
            entry_path = self._get_entry_path(signature, context)
            reduced_result = pickle.loads(zlib.decompress(entry_path.read_bytes()))
        except (OSError, zlib.error):
            return None
        with suppress(OSError):  # The cache may be read-only.
            os.utime(entry_path)  # `_prune_cache` takes the modification time as the time of last use.
        return compiler.CompileResult._rebuild(context, *reduced_result)

    def save_overload(self, signature: Any, result: Any) -> None:
        """Store the compile result `result` for `signature`, and prune the cache. Ignore I/O errors."""
        if not result.library.has_dynamic_globals:
            with suppress(OSError):
                with write_atomically(self._get_entry_path(signature, result.target_context)) as file:
                    file.write(zlib.compress(serialize.dumps(result._reduce()), 1))
                _prune_cache(_get_cache_root(), _MAX_CACHE_BYTES)
