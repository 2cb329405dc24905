"""A control variate for the opponent's sampled hand.

It is the root's value with that hand, minus its mean over all samples so far. It averages 0, so subtracting
it from each result adds no bias, and root moves that were visited with different hands compare fairly.
"""

from typing import Annotated

from funjai.engine.jit import inline
from funjai.engine.jit.structs import Array, Float64, Int64, Struct
from funjai.engine.state import hash_hand

_CACHE_BITS = 10  # Three unknown day cards make at most 364 distinct hands.
_CACHE_SIZE = 1 << _CACHE_BITS
_NO_HAND = -1


class _RootValue(Struct):
    """The evaluator's value of the root, given one hand of the opponent."""

    hand: Int64  # The opponent's packed hand.
    utility: Float64
    lead: Float64


class HandControlVariate(Struct):
    """The control variate of the current determinization, with running sums and a cache of root values."""

    utility: Float64
    lead: Float64
    sample_count: Int64
    utility_sum: Float64
    lead_sum: Float64
    cache: Annotated[Array[_RootValue], _RootValue, _CACHE_SIZE]


@inline
def reset_control_variate(variate: HandControlVariate) -> None:
    """Clear the sums and the cache, for a new root."""
    variate.utility = variate.lead = variate.sample_count = variate.utility_sum = variate.lead_sum = 0
    for index in range(_CACHE_SIZE):
        variate.cache[index].hand = _NO_HAND


@inline
def get_cache_entry(variate: HandControlVariate, hand: int) -> _RootValue:
    """Return the entry that `hand` hashes to, which may hold the value of another hand."""
    return variate.cache[hash_hand(hand, _CACHE_BITS)]


@inline
def record_sample(variate: HandControlVariate, value: _RootValue) -> None:
    """Add `value` to the sums, and set the control variate to its deviation from their mean."""
    variate.sample_count += 1
    variate.utility_sum += value.utility
    variate.lead_sum += value.lead
    variate.utility = value.utility - variate.utility_sum / variate.sample_count
    variate.lead = value.lead - variate.lead_sum / variate.sample_count
