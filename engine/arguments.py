"""Validation of the library's arguments."""

from contextlib import suppress
from operator import index
from typing import Any

import numpy as np

from funjai.engine.errors import FungiError


def build_type_error(name: str, expected: str, value: object) -> FungiError:
    """Return the error for the argument `name`, whose `value` is not of the type that `expected` names."""
    return FungiError("WRONG_TYPE", name, expected=expected, given=type(value).__name__)


def check_type(name: str, value: object, expected: type) -> None:
    """Raise WRONG_TYPE unless the argument `name` is an instance of the exported class `expected`."""
    if not isinstance(value, expected):
        # The package name distinguishes the engine's `View` from the proto's.
        raise build_type_error(name, f"{expected.__module__.rpartition('.')[0]}.{expected.__name__}", value)


def convert_int(name: str, value: Any) -> int:
    """Convert a Python or NumPy integer to `int`, which cannot overflow. A bool raises WRONG_TYPE."""
    if type(value) is int:
        return value
    if not isinstance(value, bool | np.bool_):
        with suppress(TypeError):
            return index(value)
    raise build_type_error(name, "int", value)
