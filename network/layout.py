"""Assigns feature indices. A *group* has a name and a shape, and one feature for each element."""

from math import prod
from typing import TypeAlias

from funjai.engine.jit import inline

Group: TypeAlias = tuple[int, int, int, int, int]  # Its first feature, then its shape padded with ones.
Groups: TypeAlias = dict[str, tuple[int, ...]]  # Shapes by group name.


class Layout:
    """A sequence of groups. Feature 0 is in no group: it pads a list, and its weights are 0."""

    def __init__(self) -> None:
        self.groups: Groups = {}

    @property
    def size(self) -> int:
        """The count of features, including feature 0."""
        return 1 + sum(map(prod, self.groups.values()))

    def add_group(self, name: str, *shape: int) -> Group:
        """Append the group `name` of `shape`, which has up to four axes, and return it."""
        first_feature = self.size
        size_0, size_1, size_2, size_3 = (*shape, 1, 1, 1)[:4]
        self.groups[name] = shape
        return first_feature, size_0, size_1, size_2, size_3


@inline
def get_feature_index(
    group: Group, index_0: int, index_1: int = 0, index_2: int = 0, index_3: int = 0
) -> int:
    """Return the feature of `group` at one index for each axis. An index past its axis is clamped."""
    first_feature, size_0, size_1, size_2, size_3 = group
    row = min(index_0, size_0 - 1) * size_1 + min(index_1, size_1 - 1)
    return first_feature + (row * size_2 + min(index_2, size_2 - 1)) * size_3 + min(index_3, size_3 - 1)
