"""The network's weights: named tensors, and the file that holds them with their layout and calibration."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import cache
from math import prod
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from funjai.network.calibration import DEFAULT_CALIBRATION, Calibration
from funjai.network.features import KIND, TABLE
from funjai.network.layout import Groups
from funjai.network.outputs import HEADS, OUTPUT_COUNT
from funjai.network.simd import WIDTH
from funjai.network.version_1 import migrate_version_1

FORMAT_VERSION = 3
SHIPPED_WEIGHTS_PATH = Path(__file__).with_name("weights.npz")
LAYOUTS = {"table": TABLE, "kind": KIND}
HEAD_WIDTH = WIDTH  # Heads read only a token's first block: priors need less precision than the value.
MAX_WIDTH, MAX_RESIDUAL_LAYERS = 4096, 64


@dataclass(frozen=True)
class Shape:
    """The widths and the depth of a network."""

    kind_width: int
    table_width: int
    hidden_width: int
    residual_layers: int

    def __post_init__(self) -> None:
        *widths, (name, depth) = asdict(self).items()
        if not 0 <= depth <= MAX_RESIDUAL_LAYERS:
            raise ValueError(
                f"{name.replace('_', ' ')} must be between 0 and {MAX_RESIDUAL_LAYERS}, not {depth}"
            )
        for name, width in widths:
            if width not in range(WIDTH, MAX_WIDTH + 1, WIDTH):
                label = name.replace("_", " ")
                raise ValueError(f"{label} must be a multiple of {WIDTH} up to {MAX_WIDTH}, not {width}")

    @property
    def layers(self) -> dict[str, tuple[int, int]]:
        """The dense layers in order, with their input and output sizes."""
        hidden = self.hidden_width
        return {
            "hidden": (self.kind_width + self.table_width, hidden),
            **{f"residual_{layer}": (hidden, hidden) for layer in range(self.residual_layers)},
            "output": (hidden, OUTPUT_COUNT),
        }

    @property
    def tensors(self) -> dict[str, tuple[int, ...]]:
        """The shape of every tensor, by name."""
        return {
            "table.embedding": (TABLE.size, self.kind_width + self.table_width),
            "kind.embedding": (KIND.size, self.kind_width),
            "kind.heads": (HEADS, HEAD_WIDTH),
            **{f"{name}.weight": size for name, size in self.layers.items()},
            **{f"{name}.bias": size[1:] for name, size in self.layers.items()},
        }


@dataclass(frozen=True)
class Weights:
    """A network's tensors, and the constants fitted to them. Equality ignores the calibration."""

    shape: Shape
    # float32, with embedding rows in the order of LAYOUTS.
    tensors: dict[str, np.ndarray] = field(repr=False, compare=False)
    calibration: Calibration = field(default=DEFAULT_CALIBRATION, compare=False)
    digest: str = field(init=False)  # Of the tensors only, so that a refit does not change it.

    def __post_init__(self) -> None:
        digest = hashlib.sha256()
        for name in self.shape.tensors:
            digest.update(self.tensors[name].tobytes())
        object.__setattr__(self, "digest", digest.hexdigest())


def _reorder_embedding(embedding: np.ndarray, stored: Groups, current: Groups) -> np.ndarray:
    """Reorder the rows of `embedding` from the `stored` to the `current` groups. New groups get zeros."""
    sizes = [1, *map(prod, stored.values())]
    _, *parts, extra_rows = np.split(embedding, np.cumsum(sizes))
    for name, shape in stored.items():
        if tuple(shape) != current.get(name):
            raise ValueError(f"it was trained on other features: '{name}' of shape {tuple(shape)}")
    if len(extra_rows):
        raise ValueError("an embedding has more rows than features")
    rows_by_group = dict(zip(stored, parts, strict=True))
    zero_row = np.zeros((1, embedding.shape[1]), np.float32)
    groups = [rows_by_group.get(name, zero_row.repeat(prod(shape), 0)) for name, shape in current.items()]
    return np.concatenate([zero_row, *groups])


def _parse_weights(file: Any) -> Weights:
    """Build weights from the arrays of a `file` of any known format version."""
    version = int(file["version"])
    if version == 1:
        header, stored = migrate_version_1(file["weights"])
    elif version in (2, FORMAT_VERSION):
        header, stored = json.loads(str(file["header"])), file
    else:
        raise ValueError(f"its format version {version} is unknown")
    shape = Shape(**header["shape"])
    tensors = {name: stored[name].astype(np.float32) for name in shape.tensors}
    for part, layout in LAYOUTS.items():
        name = f"{part}.embedding"
        tensors[name] = _reorder_embedding(tensors[name], header["features"][part], layout.groups)
    for name, size in shape.tensors.items():
        if tensors[name].shape != size or not np.isfinite(tensors[name]).all():
            raise ValueError(f"{name} is not {size} finite numbers")
    calibration = Calibration(**header["calibration"]) if version == FORMAT_VERSION else DEFAULT_CALIBRATION
    return Weights(shape, tensors, calibration)


def read_arrays(path: Path | BinaryIO) -> dict[str, np.ndarray]:
    """Read every array of the `.npz` file at `path`. Raise ValueError if it is damaged or of another type."""
    try:
        with np.load(path) as archive:
            # NumPy skips the CRC of a member whose damaged header declares too few elements.
            if archive.zip.testzip() is None:
                return dict(archive)
    except Exception as error:  # zipfile, zlib and NumPy raise a dozen types for damaged content.
        if isinstance(error, OSError) and error.filename:  # The file could not be opened.
            raise
    raise ValueError("it is damaged, or not an .npz archive")


def load_weights(path: Path | BinaryIO) -> Weights:
    """Read the weights file at `path`. Raise ValueError, with the cause, if it cannot be used."""
    try:
        return _parse_weights(read_arrays(path))
    except ValueError as error:
        cause = f": {error}"
    except (KeyError, TypeError, AttributeError):
        cause = ""
    raise ValueError(f"{path} is not a file of Funjai weights that this version can use{cause}")


def find_non_finite_tensor(weights: Weights) -> str | None:
    """Return the name of a tensor that holds a NaN or an infinity once stored as float16, if any does."""
    with np.errstate(over="ignore"):
        for name, tensor in weights.tensors.items():
            if not np.isfinite(tensor.astype(np.float16)).all():
                return name
    return None


def save_weights(file: BinaryIO, weights: Weights) -> None:
    """Write `weights` to `file` as float16. Raise ValueError for weights that could not be loaded again."""
    if tensor_name := find_non_finite_tensor(weights):
        raise ValueError(f"the tensor {tensor_name} is not finite as float16")
    features = {part: layout.groups for part, layout in LAYOUTS.items()}
    header = json.dumps(
        {"shape": asdict(weights.shape), "features": features, "calibration": asdict(weights.calibration)}
    )
    tensors: dict[str, Any] = {name: tensor.astype(np.float16) for name, tensor in weights.tensors.items()}
    np.savez_compressed(file, version=FORMAT_VERSION, header=header, **tensors)


@cache
def load_shipped_weights() -> Weights:
    """Return the weights in the package, which are read once."""
    return load_weights(SHIPPED_WEIGHTS_PATH)
