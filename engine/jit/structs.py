"""Records for compiled code, declared as classes so that mypy checks their fields.

A value is a NumPy record of the class's `dtype`, never an instance of the class. Compiled code accesses a
field as `record.name`, and Python as `record["name"]`.
"""

import ctypes
from math import prod
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Protocol,
    Self,
    SupportsIndex,
    TypeVar,
    cast,
    overload,
)

import numpy as np

CACHE_LINE_BYTES = 64

Item = TypeVar("Item")
UInt8 = Annotated[int, np.uint8]
UInt16 = Annotated[int, np.uint16]
UInt32 = Annotated[int, np.uint32]
UInt64 = Annotated[Any, np.uint64]  # In Numba, arithmetic with a signed integer gives a float.
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
Float64 = Annotated[float, np.float64]


class Array(Protocol[Item]):
    """The static type of a NumPy array. Declare a field as `Annotated[Array[int], np.int8, *shape]`."""

    size: int

    @overload
    def __getitem__(self, index: SupportsIndex | tuple[SupportsIndex, ...]) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __setitem__(self, index: SupportsIndex | tuple[SupportsIndex, ...] | slice, item: Item) -> None: ...
    def __len__(self) -> int: ...


def _build_dtype_field(name: str, annotation: Any) -> tuple[str, Any, tuple[int, ...]]:
    """Return NumPy's (name, element type, shape) for a field that is declared as `name: annotation`."""
    element_type, *shape = getattr(annotation, "__metadata__", (annotation,))
    return name, element_type.dtype if issubclass(element_type, Struct) else element_type, tuple(shape)


class Struct:
    """The base of record declarations. A subclass's annotations become its `dtype`, aligned as in C."""

    dtype: ClassVar[np.dtype]

    def __init_subclass__(cls) -> None:
        fields = [_build_dtype_field(name, annotation) for name, annotation in cls.__annotations__.items()]
        cls.dtype = np.dtype(fields, align=True)

    @classmethod
    def zeros(cls, size: int) -> Array[Self]:
        """Return an array of `size` zeroed records, as `np.zeros` does."""
        return cast("Array[Self]", np.zeros(size, cls.dtype))

    @classmethod
    def empty(cls, size: int) -> Array[Self]:
        """Return an array of `size` uninitialized records, as `np.empty` does."""
        return cast("Array[Self]", np.empty(size, cls.dtype))

    @classmethod
    def create_record(cls) -> Self:
        """Return one zeroed record."""
        return cls.from_buffer(bytearray(cls.dtype.itemsize))

    @classmethod
    def from_buffer(cls, buffer: Any, offset: int = 0) -> Self:
        """Return the record at byte `offset` of `buffer`, with which it shares its memory."""
        return np.ndarray(1, cls.dtype, buffer, offset)[0]  # type: ignore[no-any-return]

    if TYPE_CHECKING:  # The methods of NumPy's records.

        def __getitem__(self, field: str) -> Any: ...
        def __setitem__(self, field: str, value: Any) -> None: ...
        def copy(self) -> Self: ...
        def tobytes(self) -> bytes: ...


def allocate_aligned(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Return an uninitialized array of `shape` and `dtype` that starts on a cache line."""
    byte_count = prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(byte_count + CACHE_LINE_BYTES, np.uint8)
    offset = -ctypes.addressof(ctypes.c_char.from_buffer(memory.data)) % CACHE_LINE_BYTES
    return np.ndarray(shape, dtype, memory, offset)
