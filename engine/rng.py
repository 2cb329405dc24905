"""The SplitMix64 random number generator, for compiled code. Its state is always an argument."""

from typing import Any

import numpy as np

from funjai.engine.jit import as_int, inline
from funjai.engine.jit.structs import Struct, UInt64


class Rng(Struct):
    """The state of one generator. Any value is a valid seed."""

    state: UInt64


# SplitMix64's published constants.
_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_FIRST_SHIFT, _FIRST_MULTIPLIER = np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)
_SECOND_SHIFT, _SECOND_MULTIPLIER = np.uint64(27), np.uint64(0x94D049BB133111EB)
_LCG_MULTIPLIER = np.uint64(6364136223846793005)  # Knuth's, for MMIX.

_OUTPUT_BITS = 32
_OUTPUT_MASK = (1 << _OUTPUT_BITS) - 1


def create_rng(seed: int) -> Rng:
    """Return a generator seeded with `seed` modulo 2**64."""
    rng = Rng.create_record()
    rng["state"] = seed % 2**64
    return rng


@inline
def random_uint32(rng: Rng) -> Any:
    """Return a uniform integer in [0, 2**32), as an int64."""
    rng.state += _INCREMENT
    bits = (rng.state ^ (rng.state >> _FIRST_SHIFT)) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> _SECOND_SHIFT)) * _SECOND_MULTIPLIER
    return as_int(bits >> np.uint64(_OUTPUT_BITS))


@inline
def seed_lcg(rng: Rng) -> Any:
    """Return a random state for `advance_lcg`."""
    return np.uint64(random_uint32(rng) << _OUTPUT_BITS | random_uint32(rng))


@inline
def advance_lcg(lcg_state: Any) -> tuple[Any, int]:
    """Return the next state of a linear congruential generator, and a uniform integer in [0, 2**32).

    It takes a quarter of the instructions of `random_uint32`, and is good enough for one rollout.
    """
    next_state = lcg_state * _LCG_MULTIPLIER + _INCREMENT
    return next_state, as_int(next_state >> np.uint64(_OUTPUT_BITS))


@inline
def scale_random_bits(random_bits: int, bound: int) -> int:
    """Map `random_bits` in [0, 2**32) to [0, `bound`), or to 0 if `bound` is 0. `bound` is below 2**31."""
    return (random_bits * bound) >> _OUTPUT_BITS


@inline
def random_int_below(rng: Rng, bound: int) -> Any:
    """Return a uniform integer in [0, `bound`), or 0 if `bound` is 0. `bound` must be below 2**31."""
    return scale_random_bits(random_uint32(rng), bound)


@inline
def random_float(rng: Rng) -> Any:
    """Return a uniform float in [0, 1)."""
    return random_uint32(rng) / (1 << _OUTPUT_BITS)


@inline
def shuffle_prefix(rng: Rng, items: Any, item_count: int) -> None:
    """Shuffle `items[:item_count]` in place (Fisher-Yates)."""
    product = 0
    for index in range(1, item_count):
        # Each random number serves two swaps: the second uses the low bits that the first left in `product`.
        bits = random_uint32(rng) if index & 1 else product & _OUTPUT_MASK
        product = bits * (index + 1)
        swap_index = np.uint64(product >> _OUTPUT_BITS)
        items[index], items[swap_index] = items[swap_index], items[index]


@inline
def shuffle_next_pair(rng: Rng, items: Any, unshuffled_count: int) -> int:
    """Do two steps of a shuffle from the end: move two random ones of `items[:unshuffled_count]` to its end.

    Return the count of items that are still to be shuffled.
    """
    if unshuffled_count < 2:
        return unshuffled_count
    bits = random_uint32(rng)
    for bound in (unshuffled_count, unshuffled_count - 1):
        product = bits * bound
        index, swap_index = np.uint64(bound - 1), np.uint64(product >> _OUTPUT_BITS)
        items[index], items[swap_index] = items[swap_index], items[index]
        bits = product & _OUTPUT_MASK
    return unshuffled_count - 2
