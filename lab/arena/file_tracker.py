"""Finds the files that a bot depends on, by observing its process: modules, data files and programs."""

import os
import shlex
import shutil
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from funjai.lab.arena.identity import (
    FILE_PREFIX,
    MISSING_FILE,
    Component,
    compute_digest,
    compute_file_digest,
)
from funjai.system.files import get_cache_directory

_MAX_REPORTED_OUTPUT_FILES = 100  # keeps the identity small for a bot that writes a new file on every move
_SYSTEM_DIRECTORIES = (
    "/bin", "/dev", "/etc", "/lib", "/proc", "/sbin", "/sys", "/usr/bin", "/usr/lib", "/usr/sbin",
    "/usr/share", os.environ.get("SYSTEMROOT", "/Windows"),
)  # fmt: skip


def _normalize_path(path: Any) -> Path:
    """Make `path` absolute without resolving links, so that a retargeted link counts as a change."""
    return Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100


def resolve_file_component(name: str, root_directory: Path) -> Path:
    """Return the path of the component `name`, as a FileTracker of `root_directory` reported it."""
    return _normalize_path(root_directory / name.removeprefix(FILE_PREFIX))


def _is_import_system(file_name: str) -> bool:
    """Return whether `file_name`, a code object's file, belongs to Python's import machinery."""
    return file_name.startswith("<frozen ") or Path(file_name).parent.name == "importlib"


def _list_ignored_directories() -> list[Path]:
    """Return the directories of Python, installed libraries, Funjai and the operating system."""
    directories: list[Any] = [sysconfig.get_path("stdlib"), Path(sys.base_prefix, "DLLs")]
    directories += [path for path in site.getsitepackages() if path != sys.prefix]
    directories += [site.getusersitepackages(), *_SYSTEM_DIRECTORIES]
    directories += [path.parent for path in Path(__file__).parents[2].glob("*/__init__.py")]
    with suppress(OSError):
        directories.append(get_cache_directory())
    return [_normalize_path(directory) for directory in directories]


class FileTracker:
    """Passes a component to `report` for each file that this process reads or writes after `install`.

    Files are named relative to `root_directory`. Those under `bot_paths` count even in an ignored directory.
    """

    def __init__(
        self, root_directory: Path, bot_paths: Sequence[Path], report: Callable[[Component], None]
    ) -> None:
        self._root_directory, self._bot_paths, self._report = root_directory, set(bot_paths), report
        self._ignored_paths = {*_list_ignored_directories(), Path(sys.executable)}
        self._read_versions: dict[Path, tuple[int, ...]] = {}  # as of the last digest
        self._written_paths: set[Path] = set()

    def install(self) -> None:
        """Start tracking, for the rest of this process's life."""
        get_cached_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            """Return the code of the module `name`. A tracked file is reported and compiled from source."""
            # A .pyc file passes as current after an edit that keeps the size within the same second.
            if not self._is_tracked(path := _normalize_path(loader.path)):
                return get_cached_code(loader, name)
            source = loader.get_data(loader.path)
            self._report((self._get_component_name(path), compute_digest(source)))
            return loader.source_to_code(source, loader.path)

        SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]
        sys.meta_path.append(self)
        sys.addaudithook(self._handle_audit_event)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """As the last import finder, record where a module that the bot's code failed to import would be."""
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        importer = next((file for file in files if not _is_import_system(file)), __file__)
        if self._is_tracked(_normalize_path(importer)):
            for directory in path or [str(self._root_directory)]:
                for suffix in (".py", "/__init__.py"):
                    self._record_access(
                        Path(directory, name.rpartition(".")[2] + suffix), can_be_missing=True
                    )

    def _handle_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Record the file that the audit `event` with `arguments` accesses, if any."""
        if event == "open":
            path, _, flags = arguments
            self._record_access(path, is_write=bool(flags & (os.O_WRONLY | os.O_RDWR)), can_be_missing=True)
        elif event == "os.rename":
            self._record_access(arguments[1], is_write=True)
        elif event == "import":  # has a file name only for an extension module
            self._record_access(arguments[1])
        elif event == "ctypes.dlopen":
            self._record_access(arguments[0])
        elif event == "subprocess.Popen":
            self._record_command(arguments[1])

    def _record_command(self, command: Any) -> None:
        """Record the program and the Python scripts in `command`, which is one string on Windows."""
        with suppress(ValueError, TypeError):
            tokens = shlex.split(command, posix=False) if isinstance(command, str) else command
            program, *parameters = (os.fsdecode(token).strip('"') for token in tokens)
            for path in (shutil.which(program), *(token for token in parameters if token.endswith(".py"))):
                self._record_access(path)

    def _is_tracked(self, path: Path) -> bool:
        """Return whether `path` is the bot's, or is outside all ignored directories."""
        ancestors = {path, *path.parents}
        return "__pycache__" not in path.parts and bool(
            ancestors & self._bot_paths or not ancestors & self._ignored_paths
        )

    def _get_component_name(self, path: Path) -> str:
        """Return the component name of the file at `path`, relative to the root directory."""
        with suppress(ValueError):  # on another Windows drive
            path = Path(os.path.relpath(path, self._root_directory))
        return FILE_PREFIX + path.as_posix()

    def _record_access(self, file: Any, is_write: bool = False, can_be_missing: bool = False) -> None:
        """Report a read or a write of `file` if it is a tracked path.

        With `can_be_missing`, a read of a file that does not exist is reported too.
        """
        if not isinstance(file, str | bytes | os.PathLike):
            return
        with suppress(OSError, ValueError):  # the bot's own call then fails in the same way
            if (path := _normalize_path(file)) in self._written_paths or not self._is_tracked(path):
                return
            if is_write:
                self._written_paths.add(path)
                if path in self._read_versions or len(self._written_paths) <= _MAX_REPORTED_OUTPUT_FILES:
                    self._report((self._get_component_name(path), None))
            elif path.is_file():
                status = path.stat()
                version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
                if self._read_versions.get(path) != version:
                    self._read_versions[path] = version  # first, since hashing raises an "open" event too
                    self._report((self._get_component_name(path), compute_file_digest(path)))
            elif can_be_missing and not path.exists():  # creating it would change the bot's play
                self._report((self._get_component_name(path), MISSING_FILE))
