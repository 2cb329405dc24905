"""The parameters of PUCT."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from funjai.engine.jit.structs import Array, Float32, Struct, UInt8
from funjai.engine.moves import MAX_LEGAL_MOVES


class SearchParams(NamedTuple):
    """PUCT's constants, and a switch for each feature so that the arena can measure its effect."""

    exploration: float = 0.15  # Divided among a node's moves by their priors.
    root_exploration: float = 1.0  # Divided evenly, since root moves compare best at similar visit counts.
    fpu_reduction: float = 0.02  # First-play urgency: an unvisited move's utility below its siblings' mean.
    policy_logit_scale: float = 0.8
    belief_logit_scale: float = 1.0
    late_deck_size: float = 16  # The late game has at most this many cards in the deck. See root.py.
    split_on_held_count: bool = True  # A take's node depends on how many such cards the mover holds.
    hand_control_variate: bool = True  # See control_variate.py.
    shared_determinizations: bool = True  # The nth visits of all root moves use the same determinization.
    split_on_observation: bool = True  # Nodes depend on the card taken and on the searcher's night cards.


class ParamsRecord(Struct):
    """`SearchParams` for compiled code, with a scratch array so that one pointer reaches both."""

    exploration: Float32
    root_exploration: Float32
    fpu_reduction: Float32
    policy_logit_scale: Float32
    belief_logit_scale: Float32
    late_deck_size: Float32
    split_on_held_count: UInt8
    hand_control_variate: UInt8
    shared_determinizations: UInt8
    split_on_observation: UInt8
    # Unnormalized, for the moves of the node at which PUCT is selecting.
    priors: Annotated[Array[float], np.float32, MAX_LEGAL_MOVES]


@lru_cache(maxsize=16)
def _pack_params(params: SearchParams) -> ParamsRecord:
    """Return a cached record of `params`, which callers must not modify."""
    record = ParamsRecord.create_record()
    for name, value in params._asdict().items():
        record[name] = value
    return record


def create_params_record(params: SearchParams) -> ParamsRecord:
    """Return a new record of `params`, for one thread."""
    return ParamsRecord.from_buffer(bytearray(_pack_params(params).tobytes()))
