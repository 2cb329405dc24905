"""A training directory: one process owns it, and it changes by atomic commits.

A commit writes its files to a staging directory, moves the checkpoint out of it, and then moves the
others. The checkpoint's manifest has their SHA-256, so the next owner can tell the run's files from any
others and finish a commit that was killed. Staged files that the manifest lacks are discarded.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from funjai.lab.training.checkpoint import Checkpoint, Manifest, encode_checkpoint, read_checkpoint
from funjai.system.files import write_atomically

BEST_NAME, CHECKPOINT_NAME = "best.npz", "checkpoint.npz"
LOCK_NAME, STAGING_NAME = "train.lock", ".funjai-staging"
_NUMBERED_NAME = re.compile(r"positions-(?P<index>\d+)\.bin|generation-(?P<count>\d+)\.npz")


def get_positions_name(generation_index: int) -> str:
    """Return the file name for the positions of the generation `generation_index`, counted from 0."""
    return f"positions-{generation_index}.bin"


def get_candidate_name(generation_count: int) -> str:
    """Return the file name for the weights that reach the gate after `generation_count` generations."""
    return f"generation-{generation_count}.npz"


def _is_future_name(name: str, generation_count: int) -> bool:
    """Return whether `name` is that of a numbered file that comes after `generation_count` generations."""
    if not (match := _NUMBERED_NAME.fullmatch(name)):
        return False
    return (int(match["count"]) if match["count"] else int(match["index"]) + 1) > generation_count


def _hash_file(path: Path) -> str | None:
    """Return the SHA-256 of the file at `path`, or None if there is none."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class RunDirectory:
    """Holds the lock of the directory `path` until `close`, or until the process ends."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path, self._staging, self._manifest = path, path / STAGING_NAME, Manifest({}, {})
        self._lock = FileLock(path / LOCK_NAME, blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise ValueError(f"another training run is using {path}") from None

    def close(self) -> None:
        """Release the directory's lock."""
        self._lock.release()

    def describe_restart(self) -> str:
        """Return the next step for a user whose run cannot continue."""
        best = self.path / BEST_NAME
        option = f"; --start {best} continues from those weights" if best.is_file() else ""
        return f"Start a new run in another directory{option}"

    def build_resume_error(self, name: str, cause: object) -> ValueError:
        """Return the error for the file `name`, from which the run cannot resume because of `cause`."""
        return ValueError(f"cannot resume from {self.path / name}: {cause}. {self.describe_restart()}")

    def load_checkpoint(self) -> Checkpoint | None:
        """Return the checkpoint, or None for a new run, after validating all files. Nothing is written."""
        checkpoint = None
        if os.path.lexists(self.path / CHECKPOINT_NAME):
            try:
                checkpoint, self._manifest = read_checkpoint(self.path / CHECKPOINT_NAME)
            except ValueError as error:
                raise self.build_resume_error(CHECKPOINT_NAME, error) from None
        generation_count = checkpoint.metadata.generation if checkpoint else 0
        future_names = [
            path.name for path in self.path.iterdir() if _is_future_name(path.name, generation_count)
        ]
        for name in (BEST_NAME, *sorted(future_names)):
            self._check_owned(name)
        for name, digest in self._manifest.current.items():
            if self._is_staged(name):
                self._check_owned(name)
            elif name.startswith("positions-") and (actual_digest := _hash_file(self.path / name)) != digest:
                cause = "it is truncated or corrupted" if actual_digest else "it is missing"
                raise self.build_resume_error(name, cause)
        return checkpoint

    def recover_commit(self, checkpoint: Checkpoint | None) -> None:
        """Finish or discard an interrupted commit, and restore a best.npz that was moved away."""
        if checkpoint:
            self._stage_best_weights(checkpoint.best_content)
        self._publish_staged_files()

    def commit_checkpoint(
        self, checkpoint: Checkpoint, files: Mapping[str, bytes], expired_names: Collection[str]
    ) -> None:
        """Atomically store `checkpoint` and its best.npz, add `files` by name, and delete `expired_names`."""
        for name in (BEST_NAME, *files):
            self._check_owned(name)
        previous = self._manifest.current
        contents = {**files, BEST_NAME: checkpoint.best_content} if checkpoint.best_content else files
        manifest = Manifest(
            {name: digest for name, digest in previous.items() if name not in expired_names}
            | {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()},
            {name: previous[name] for name in (BEST_NAME, *expired_names) if name in previous},
        )
        for name, content in files.items():
            self._stage_file(name, content)
        self._stage_best_weights(checkpoint.best_content)
        self._stage_file(CHECKPOINT_NAME, encode_checkpoint(checkpoint, manifest))
        self._publish_file(CHECKPOINT_NAME)  # the commit point
        self._manifest = manifest
        self._publish_staged_files()

    def _is_staged(self, name: str) -> bool:
        """Return whether the committed content of `name` is still in the staging directory."""
        return (
            name in self._manifest.current
            and _hash_file(self._staging / name) == self._manifest.current[name]
        )

    def _check_owned(self, name: str) -> None:
        """Raise ValueError if a file `name` exists whose content this run did not write there."""
        if not os.path.lexists(path := self.path / name):
            return
        digest, manifest = _hash_file(path), self._manifest
        if digest and (
            digest == manifest.current.get(name)
            or (digest == manifest.superseded.get(name) and self._is_staged(name))
        ):
            return
        if manifest.current:
            raise ValueError(
                f"{path} is not what this run wrote, and training would overwrite it. "
                "Move it out of the directory, and the same command resumes the run"
            )
        raise ValueError(
            f"training would overwrite {path}, and there is no {self.path / CHECKPOINT_NAME} to resume from. "
            f"{self.describe_restart()}"
        )

    def _stage_file(self, name: str, content: bytes) -> None:
        """Write `content` to the file `name` in the staging directory."""
        try:
            with write_atomically(self._staging / name) as file:
                file.write(content)
        except OSError as error:  # a failed write, as on a full disk, has no file name
            raise OSError(error.errno, error.strerror, str(self.path / name)) from None

    def _stage_best_weights(self, content: bytes) -> None:
        """Stage `content` as best.npz, unless it is empty or that file already holds it."""
        if content and _hash_file(self.path / BEST_NAME) != hashlib.sha256(content).hexdigest():
            self._stage_file(BEST_NAME, content)

    def _publish_file(self, name: str) -> None:
        """Move the staged file `name` into the run's directory, with the mode of the file it replaces."""
        with suppress(FileNotFoundError):
            shutil.copymode(self.path / name, self._staging / name)
        (self._staging / name).replace(self.path / name)

    def _publish_staged_files(self) -> None:
        """Make the directory match the manifest, and delete the staging directory."""
        for name in filter(self._is_staged, self._manifest.current):
            self._check_owned(name)
            self._publish_file(name)
        for name, digest in self._manifest.superseded.items():
            if name not in self._manifest.current and _hash_file(self.path / name) == digest:
                (self.path / name).unlink()
        with suppress(FileNotFoundError):
            shutil.rmtree(self._staging)
