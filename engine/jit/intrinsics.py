"""LLVM intrinsics, which only compiled code can call.

A definition takes Numba's typing context and the types of the arguments, and returns a signature and a code
generator. Callers pass only the arguments, which the docstrings describe.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils

from funjai.engine.jit.structs import Struct

StructType = TypeVar("StructType", bound=Struct)

MATCH_WIDTH, COPY_WIDTH = 32, 16  # In array elements.

# Converts to int64 in compiled code, where `int` would keep a narrow or unsigned type.
as_int = cast(Callable[[Any], int], np.int64)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Apply Numba's intrinsic decorator to `definition`, with a result type that mypy accepts."""
    return cast(Callable[..., Any], extending.intrinsic(definition))


def emit_shuffle(builder: Any, first: Any, second: Any, indices: Sequence[int]) -> Any:
    """Emit the vector of the lanes at `indices` of the vector `first` followed by the vector `second`."""
    return builder.shuffle_vector(first, second, ir.VectorType(cgutils.int32_t, len(indices))(list(indices)))


def emit_splat(builder: Any, scalar: Any, lane_count: int) -> Any:
    """Emit a vector with `scalar` in each of `lane_count` lanes."""
    vector = builder.insert_element(ir.VectorType(scalar.type, 1)(None), scalar, cgutils.int32_t(0))
    return emit_shuffle(builder, vector, vector, [0] * lane_count)


def _emit_vector_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, start: Any, lane_count: int
) -> Any:
    """Emit a pointer to `array[start : start + lane_count]` as a vector. `array` must be contiguous."""
    fields = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(
            context, builder, builder.add(start, start.type(lane_count - 1)), fields.nitems
        )
    vector_type = ir.VectorType(context.get_data_type(array_type.dtype), lane_count)
    return builder.bitcast(builder.gep(fields.data, [start]), vector_type.as_pointer())


@intrinsic
def count_bits(typing_context: Any, bits: Any) -> Any:
    """Return the number of set bits in the int64 `bits`."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate_code


@intrinsic
def find_lowest_bit(typing_context: Any, bits: Any) -> Any:
    """Return the index of the lowest set bit in the int64 `bits`, which must not be 0."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.true_bit)

    return numba.int64(numba.int64), generate_code


@intrinsic
def hide_from_optimizer(typing_context: Any, value: Any) -> Any:
    """Return the int64 `value`, hidden from constant propagation: a loop up to it is not fully unrolled."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        identity_type = ir.FunctionType(arguments[0].type, [arguments[0].type])
        return builder.asm(identity_type, "", "=r,0", arguments, side_effect=False)

    return numba.int64(numba.int64), generate_code


@intrinsic
def disable_unroll(typing_context: Any) -> Any:
    """Prevent LLVM from unrolling the enclosing loop, which in a short loop adds mispredicted branches."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty_assembly = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        # "convergent" stops the unrolling. Without "readnone", the loop would reload every value from memory.
        builder.call(empty_assembly, [], attrs=("convergent", "nounwind", "readnone"))
        return context.get_dummy_value()

    return numba.void(), generate_code


@intrinsic
def find_uint16(typing_context: Any, array: Any, start: Any, value: Any) -> Any:
    """Return the first index of `value` in `array[start : start + MATCH_WIDTH]`, or MATCH_WIDTH.

    `array` is contiguous, of dtype uint16, and has all those elements.
    """

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _emit_vector_pointer(context, builder, array, arguments[0], arguments[1], MATCH_WIDTH)
        matches = builder.icmp_unsigned(
            "==", builder.load(pointer, align=2), emit_splat(builder, arguments[2], MATCH_WIDTH)
        )
        index = builder.cttz(builder.bitcast(matches, ir.IntType(MATCH_WIDTH)), cgutils.false_bit)
        return builder.zext(index, ir.IntType(64))

    return numba.int64(array, numba.int64, numba.uint16), generate_code


@intrinsic
def copy_widened(
    typing_context: Any, target: Any, target_start: Any, source: Any, source_start: Any, addend: Any
) -> Any:
    """Copy COPY_WIDTH elements of the uint8 array `source` to the uint16 array `target`, adding `addend`."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source_pointer = _emit_vector_pointer(
            context, builder, source, arguments[2], arguments[3], COPY_WIDTH
        )
        addends = emit_splat(builder, arguments[4], COPY_WIDTH)
        values = builder.add(builder.zext(builder.load(source_pointer, align=1), addends.type), addends)
        builder.store(
            values,
            _emit_vector_pointer(context, builder, target, arguments[0], arguments[1], COPY_WIDTH),
            align=2,
        )
        return context.get_dummy_value()

    return numba.void(target, numba.int64, source, numba.int64, numba.uint16), generate_code


@intrinsic
def _select_branchless(typing_context: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """Return the int64 `if_true` if `condition`, else `if_false`. LLVM would make some of these branches."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = builder.select(*arguments)
        result.set_metadata("unpredictable", builder.module.add_metadata([]))
        return result

    return numba.int64(numba.boolean, numba.int64, numba.int64), generate_code


select_branchless = cast(Callable[[Any, Any, Any], int], _select_branchless)


@intrinsic
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Start to load the start of `array[index]` into the cache. An `index` out of bounds is harmless."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = context.make_array(array)(context, builder, arguments[0])
        is_flat = array.ndim == 1
        stride = arguments[1].type(context.get_abi_sizeof(context.get_data_type(array.dtype)))
        offset = builder.mul(arguments[1], stride if is_flat else builder.extract_value(fields.strides, 0))
        address = builder.gep(builder.bitcast(fields.data, cgutils.voidptr_t), [offset])
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *3 * [cgutils.int32_t]])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading, all_cache_levels, data_cache = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, for_reading, all_cache_levels, data_cache])
        return context.get_dummy_value()

    return numba.void(array, numba.int64), generate_code


@intrinsic
def copy_record(typing_context: Any, target: Any, source: Any) -> Any:
    """Copy the record `source` over the record `target`, which has the same type."""

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        byte_count = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], byte_count, itemsize=1)
        return context.get_dummy_value()

    return numba.void(target, target), generate_code


def build_record_cast(struct_class: type[StructType]) -> Callable[[Any], StructType]:
    """Return an intrinsic that reinterprets a large enough buffer as one record of `struct_class`."""

    def cast_to_record(typing_context: Any, buffer: Any) -> Any:
        """Return the start of the array `buffer` as a record, without a copy."""
        record_type = numba.from_dtype(struct_class.dtype)

        def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            data_pointer = context.make_array(buffer)(context, builder, arguments[0]).data
            return builder.bitcast(data_pointer, context.get_value_type(record_type))

        return record_type(buffer), generate_code

    return intrinsic(cast_to_record)
