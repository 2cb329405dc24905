"""Support for compiled code: decorators around Numba, LLVM intrinsics, records and the disk cache."""

from funjai.engine.jit.decorators import bypass_dispatch, inline, kernel, notify_on_compilation
from funjai.engine.jit.intrinsics import (
    COPY_WIDTH,
    MATCH_WIDTH,
    as_int,
    build_record_cast,
    copy_record,
    copy_widened,
    count_bits,
    disable_unroll,
    find_lowest_bit,
    find_uint16,
    hide_from_optimizer,
    intrinsic,
    prefetch,
    select_branchless,
)

__all__ = [
    "COPY_WIDTH",
    "MATCH_WIDTH",
    "as_int",
    "build_record_cast",
    "bypass_dispatch",
    "copy_record",
    "copy_widened",
    "count_bits",
    "disable_unroll",
    "find_lowest_bit",
    "find_uint16",
    "hide_from_optimizer",
    "inline",
    "intrinsic",
    "kernel",
    "notify_on_compilation",
    "prefetch",
    "select_branchless",
]
