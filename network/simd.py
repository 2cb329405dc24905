"""`Int16x64`: a vector of WIDTH int16 values that compiled code keeps in registers.

Numba vectorizes loops over arrays through memory; as a value, a running sum never leaves the registers.
Every operation is exact, so its result is the same on all processors. LLVM maps them to SSE2, AVX2 or NEON.
"""

import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, models, register_model, type_callable

from funjai.engine.jit import inline, intrinsic
from funjai.engine.jit.intrinsics import emit_shuffle, emit_splat
from funjai.engine.jit.structs import CACHE_LINE_BYTES, allocate_aligned

WIDTH = 64
PRODUCT_SHIFT = 15  # `add_scaled_products` drops this many bits of each product.
# By operation: its instructions, best first, as (architecture, CPU feature, int16 lanes, LLVM intrinsic).
# LLVM does not derive them from the portable forms. A feature of None is one that every such processor has.
_INSTRUCTIONS = {
    "rounded_product": [
        ("x86_64", "avx2", 16, "llvm.x86.avx2.pmul.hr.sw"),
        ("x86_64", "ssse3", 8, "llvm.x86.ssse3.pmul.hr.sw.128"),
        ("aarch64", None, 8, "llvm.aarch64.neon.sqrdmulh.v8i16"),
        ("arm64", None, 8, "llvm.aarch64.neon.sqrdmulh.v8i16"),
    ],
    "pair_products": [
        ("x86_64", "avx2", 16, "llvm.x86.avx2.pmadd.wd"),
        ("x86_64", None, 8, "llvm.x86.sse2.pmadd.wd"),
    ],
}
_INT16, _INT32 = ir.IntType(16), ir.IntType(32)
_INT16_VECTOR, _INT32_VECTOR = ir.VectorType(_INT16, WIDTH), ir.VectorType(_INT32, WIDTH)


class Int16x64(types.Type):
    """Numba's type for a vector of WIDTH int16 values. `+` saturates."""

    def __init__(self) -> None:
        super().__init__("Int16x64")


_VECTOR_TYPE = Int16x64()
register_model(Int16x64)(lambda manager, vector: models.PrimitiveModel(manager, vector, _INT16_VECTOR))


def allocate_rows(row_count: int) -> np.ndarray:
    """Return int16 zeros of shape (row_count, WIDTH) that start on a cache line."""
    rows = allocate_aligned((row_count, WIDTH), np.int16)
    rows.fill(0)
    return rows


def _emit_row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit the address of row `arguments[1]` of the array `arguments[0]`."""
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, arguments[1], builder.extract_value(rows.shape, 0))
    return builder.gep(builder.bitcast(rows.data, _INT16_VECTOR.as_pointer()), [arguments[1]])


def _emit_call(builder: Any, name: str, result_type: Any, *arguments: Any) -> Any:
    """Emit a call to the LLVM intrinsic `name`."""
    function_type = ir.FunctionType(result_type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), arguments)


def _emit_instruction(
    context: Any, builder: Any, operation: str, result_type: Any, first: Any, second: Any
) -> Any:
    """Emit `operation` on two vectors, register by register. Return None if the target lacks it.

    `result_type` is the LLVM type of one lane of the result.
    """
    triple, _, features = context.codegen().magic_tuple()
    for architecture, feature, lane_count, name in _INSTRUCTIONS[operation]:
        if triple.startswith(architecture) and (not feature or f"+{feature}" in features.split(",")):
            part_type = ir.VectorType(result_type, lane_count * _INT16.width // result_type.width)
            parts = []
            for start in range(0, WIDTH, lane_count):
                lanes = range(start, start + lane_count)
                operands = (emit_shuffle(builder, vector, vector, lanes) for vector in (first, second))
                parts.append(_emit_call(builder, name, part_type, *operands))
            while len(parts) > 1:
                lanes = range(2 * parts[0].type.count)
                parts = [
                    emit_shuffle(builder, low, high, lanes)
                    for low, high in zip(parts[::2], parts[1::2], strict=True)
                ]
            return parts[0]
    return None


def _emit_wide_products(builder: Any, first: Any, second: Any) -> Any:
    """Emit the int32 products of the lanes of two vectors."""
    return builder.mul(builder.sext(first, _INT32_VECTOR), builder.sext(second, _INT32_VECTOR))


for _operator in (operator.add, operator.iadd):
    type_callable(_operator)(lambda _: lambda left, right: _VECTOR_TYPE if left == _VECTOR_TYPE else None)
    lower_builtin(_operator, Int16x64, Int16x64)(
        lambda _, builder, __, arguments: _emit_call(
            builder, f"llvm.sadd.sat.v{WIDTH}i16", _INT16_VECTOR, *arguments
        )
    )


@intrinsic
def create_zero_vector(typing_context: Any) -> Any:
    """Return an `Int16x64` of zeros."""
    return _VECTOR_TYPE(), lambda *_: _INT16_VECTOR(None)


@intrinsic
def load_row(typing_context: Any, rows: Any, row: Any) -> Any:
    """Return `rows[row]` as a vector. `rows` must come from `allocate_rows`."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _emit_row_pointer(context, builder, signature, arguments)
        return builder.load(pointer, align=CACHE_LINE_BYTES)

    return _VECTOR_TYPE(rows, numba.int64), generate_code


@intrinsic
def store_row(typing_context: Any, rows: Any, row: Any, vector: Any) -> Any:
    """Write `vector` to `rows[row]`. `rows` must come from `allocate_rows`."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _emit_row_pointer(context, builder, signature, arguments)
        builder.store(arguments[2], pointer, align=CACHE_LINE_BYTES)
        return context.get_dummy_value()

    return numba.void(rows, numba.int64, _VECTOR_TYPE), generate_code


@intrinsic
def apply_relu(typing_context: Any, vector: Any) -> Any:
    """Return `vector` with its negative lanes set to 0."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _emit_call(builder, f"llvm.smax.v{WIDTH}i16", _INT16_VECTOR, arguments[0], _INT16_VECTOR(None))

    return _VECTOR_TYPE(_VECTOR_TYPE), generate_code


@intrinsic
def get_positive_mask(typing_context: Any, vector: Any) -> Any:
    """Return an integer with a set bit for each positive lane of `vector`."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(builder.icmp_signed(">", arguments[0], _INT16_VECTOR(None)), ir.IntType(WIDTH))

    return numba.int64(_VECTOR_TYPE), generate_code


@intrinsic
def add_scaled_products(typing_context: Any, sums: Any, vector: Any, factor: Any) -> Any:
    """Return `sums + round(vector * factor / 2**PRODUCT_SHIFT)` for an int16 `factor` >= 0. The sum wraps."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = arguments[1], emit_splat(builder, arguments[2], WIDTH)
        products = _emit_instruction(context, builder, "rounded_product", _INT16, *operands)
        if products is None:
            half = _INT32_VECTOR([1 << (PRODUCT_SHIFT - 1)] * WIDTH)
            wide_products = builder.add(_emit_wide_products(builder, *operands), half)
            products = builder.trunc(
                builder.ashr(wide_products, _INT32_VECTOR([PRODUCT_SHIFT] * WIDTH)), _INT16_VECTOR
            )
        return builder.add(arguments[0], products)

    return _VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE, numba.int16), generate_code


@intrinsic
def shift_left(typing_context: Any, vector: Any, bit_count: Any) -> Any:
    """Return `vector << bit_count`, with lanes clamped first so that they do not overflow."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, bit_count = arguments
        limit = builder.ashr(_INT16(np.iinfo(np.int16).max), bit_count)
        for name, bound in (("smin", limit), ("smax", builder.neg(limit))):
            vector = _emit_call(
                builder, f"llvm.{name}.v{WIDTH}i16", _INT16_VECTOR, vector, emit_splat(builder, bound, WIDTH)
            )
        return builder.shl(vector, emit_splat(builder, bit_count, WIDTH))

    return _VECTOR_TYPE(_VECTOR_TYPE, numba.int16), generate_code


@intrinsic
def compute_dot_product(typing_context: Any, first: Any, second: Any) -> Any:
    """Return the int32 sum of the products of the lanes of two vectors."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        terms = _emit_instruction(context, builder, "pair_products", _INT32, *arguments)
        if terms is None:
            terms = _emit_wide_products(builder, *arguments)
        return _emit_call(builder, f"llvm.vector.reduce.add.v{terms.type.count}i32", _INT32, terms)

    return numba.int32(_VECTOR_TYPE, _VECTOR_TYPE), generate_code


@inline
def add_to_row(rows: Any, row: int, vector: Any) -> None:
    """Add `vector` to `rows[row]`."""
    store_row(rows, row, load_row(rows, row) + vector)
