"""The checkpoint of a training run, and its `.npz` format."""

import io
import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from funjai.network.weights import read_arrays

CHECKPOINT_VERSION = 4
_PLAYING_PREFIX = "playing."


@dataclass(frozen=True)
class Metadata:
    """The JSON part of a checkpoint."""

    options: dict[str, Any]  # by flag of `funjai train`; the value of --start is the weights' digest
    generation: int  # the number of completed generations
    best_digests: list[str]  # `Weights.digest` of each version of best.npz so far


@dataclass(frozen=True)
class Manifest:
    """The SHA-256 of the run's other files, by file name."""

    current: dict[str, str]
    superseded: dict[str, str]  # the files that this checkpoint's commit replaces or deletes


@dataclass(frozen=True)
class Checkpoint:
    """All that a run needs to resume exactly, apart from its positions."""

    metadata: Metadata
    learner_arrays: list[np.ndarray]
    playing_tensors: dict[str, np.ndarray]  # the weights for the next generation's self-play
    best_content: bytes  # of best.npz; empty until a run from random weights reaches its first gate


def encode_checkpoint(checkpoint: Checkpoint, manifest: Manifest) -> bytes:
    """Return the content of the checkpoint file."""
    header = {"version": CHECKPOINT_VERSION, **vars(checkpoint.metadata), **vars(manifest)}
    arrays: dict[str, Any] = {
        "identity": json.dumps(header),
        "best": np.frombuffer(checkpoint.best_content, np.uint8),
        **{_PLAYING_PREFIX + name: tensor for name, tensor in checkpoint.playing_tensors.items()},
    }
    np.savez(content := io.BytesIO(), *checkpoint.learner_arrays, **arrays)
    return content.getvalue()


def read_checkpoint(path: Path) -> tuple[Checkpoint, Manifest]:
    """Read the file at `path`. A ValueError gives the cause, for a caller that names the file."""
    arrays = read_arrays(path)
    try:
        header = json.loads(str(arrays["identity"]))
        if (version := header["version"]) != CHECKPOINT_VERSION:
            raise ValueError(f"only the release of Funjai that wrote it resumes format version {version}")
        metadata = Metadata(*(header[field.name] for field in fields(Metadata)))
        manifest = Manifest(header["current"], header["superseded"])
        best_content = arrays["best"].tobytes()
    except (KeyError, TypeError, json.JSONDecodeError):
        raise ValueError("it is not a training checkpoint") from None
    learner_arrays = [array for name, array in arrays.items() if name.startswith("arr_")]
    playing_tensors = {
        name.removeprefix(_PLAYING_PREFIX): array
        for name, array in arrays.items()
        if name.startswith(_PLAYING_PREFIX)
    }
    return Checkpoint(metadata, learner_arrays, playing_tensors, best_content), manifest
