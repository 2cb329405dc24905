"""Reads weights of format version 1: one array of rows, for one fixed shape and set of features."""

from math import prod
from typing import Any

import numpy as np

_WIDTH = 64
_SHAPE = {"kind_width": 128, "table_width": 64, "hidden_width": 64, "residual_layers": 1}
_FOREST_GROUP_NAME = "affordable, slot, card"
_GLOBAL_GROUPS = {
    "sticks": (2, 16),
    "poisoned, room": (2, 2, 14),
    "stage, baskets": (2, 6, 6),
    "table pans, hand pans": (2, 4, 4),
    "butter, cider": (2, 4, 4),
    "unknown day, unknown night": (2, 8, 4),
    "cards left": (79,),
    "tie-break, lead": (2, 33),
    _FOREST_GROUP_NAME: (2, 8, 16),  # The 16th card value encoded a hidden card.
    "pile size, card": (4, 15),
    "pile size, fits each hand": (5, 2, 2),
    "unseen butter, cider": (4, 4),
    "unseen pans": (14,),
    "unseen baskets, fly agarics": (6, 6),
    "unseen moons": (9,),
}
_KIND_GROUPS = {
    "kind, night card, day cards": (2, 9, 2, 8),
    "kind, unseen night card, unseen day cards": (9, 2, 8),
    "phase, each side's mushrooms, unseen day cards": (4, 6, 6, 6),
    "each side affords, slot": (2, 2, 8),
    "pile fits, pile size": (2, 4),
}


def migrate_version_1(rows: np.ndarray) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Return the version 2 header and tensors for the version 1 array `rows`."""
    values, offset = rows.ravel(), 0

    def read_tensor(*shape: int) -> np.ndarray:
        """Return the next values of `rows` as a tensor of `shape`."""
        nonlocal offset
        offset += prod(shape)
        return values[offset - prod(shape) : offset].reshape(shape)

    tensors, features = {}, {}
    for part, layout, width in (("table", _GLOBAL_GROUPS, 3 * _WIDTH), ("kind", _KIND_GROUPS, 2 * _WIDTH)):
        groups = {name: read_tensor(*shape, width) for name, shape in layout.items()}
        if _FOREST_GROUP_NAME in groups:
            groups[_FOREST_GROUP_NAME] = groups[_FOREST_GROUP_NAME][:, :, :-1]
        features[part] = {name: group.shape[:-1] for name, group in groups.items()}
        flat_groups = [group.reshape(-1, width) for group in groups.values()]
        tensors[f"{part}.embedding"] = np.concatenate([np.zeros((1, width)), *flat_groups])
    tensors["kind.heads"] = read_tensor(5, _WIDTH)
    for name, input_size in (("hidden", 3 * _WIDTH), ("residual_0", _WIDTH), ("output", _WIDTH)):
        tensors[f"{name}.weight"], tensors[f"{name}.bias"] = (
            read_tensor(input_size, _WIDTH),
            read_tensor(_WIDTH),
        )
    if offset != values.size:
        raise ValueError("it has more rows than version 1")
    return {"shape": _SHAPE, "features": features}, tensors
