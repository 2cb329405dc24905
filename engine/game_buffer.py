"""The mutable part of a game in one record: its state, its legal actions and its history."""

import struct
from typing import Annotated, Any

import numpy as np

from funjai.engine.actions import ACTION_BY_CODE, CODE_BY_ACTION
from funjai.engine.jit import as_int, build_record_cast, bypass_dispatch, copy_record, inline, kernel
from funjai.engine.jit.structs import Array, Struct, UInt8, UInt16
from funjai.engine.moves import MAX_DECISIONS, MAX_LEGAL_MOVES
from funjai.engine.rules import apply_move, deal_from_decks, generate_legal_moves
from funjai.engine.state import State


class GameBuffer(Struct):
    """A game in progress. Each array is valid up to `legal_count` or `history_length`."""

    # The first field, so that reading it needs no offset.
    legal_actions: Annotated[Array[int], np.uint16, MAX_LEGAL_MOVES]
    state: State
    legal_count: UInt16
    history_length: UInt8
    turn: UInt8  # A copy of `state.turn` that Python reads as one byte.
    history_actions: Annotated[Array[int], np.uint16, MAX_DECISIONS]
    history_seats: Annotated[Array[int], np.uint16, MAX_DECISIONS]


ILLEGAL_ACTION = -1
_cast_to_game_buffer = build_record_cast(GameBuffer)

# `UINT16_READERS[count](memory, offset=0)` returns `count` uint16 values from `memory`, as a tuple.
UINT16_READERS = [
    struct.Struct(f"={count}H").unpack_from for count in range(max(MAX_LEGAL_MOVES, MAX_DECISIONS) + 1)
]


def allocate_memory() -> bytearray:
    """Return zeroed memory for one `GameBuffer`. Python copies and reads bytes faster than a record."""
    return bytearray(GameBuffer.dtype.itemsize)


def get_field_offset(field_name: str) -> int:
    """Return the offset in bytes of the field `field_name` in a `GameBuffer`."""
    return int(dict(GameBuffer.dtype.fields or ())[field_name][1])


@inline
def update_legal_actions(game: GameBuffer) -> int:
    """Recompute the legal actions and `turn` of `game` from its state, and return the number of actions."""
    game.turn = game.state.turn
    legal_count = generate_legal_moves(game.state, game.legal_actions) if game.state.forest_size else 0
    game.legal_count = legal_count
    for index in range(legal_count):
        game.legal_actions[index] = ACTION_BY_CODE[game.legal_actions[index]]
    return legal_count


@inline
def is_action_legal(game: GameBuffer, action: int) -> bool:
    """Return whether `action` is one of the legal actions of `game`."""
    is_legal = False
    for index in range(game.legal_count):
        is_legal |= game.legal_actions[index] == action
    return is_legal


@inline
def apply_action(game: GameBuffer, action: int) -> int:
    """Record and apply the legal `action`, and return the number of legal actions after it."""
    game.history_actions[game.history_length] = action
    game.history_seats[game.history_length] = game.state.turn
    game.history_length += 1
    apply_move(game.state, as_int(CODE_BY_ACTION[action]))
    return update_legal_actions(game)


@bypass_dispatch
@kernel
def try_apply_action(memory: Any, action: int) -> int:
    """Apply `action` to the `GameBuffer` in `memory`, and return the number of legal actions after it.

    If `action` is illegal, returns `ILLEGAL_ACTION` and changes nothing.
    """
    game = _cast_to_game_buffer(memory)
    return apply_action(game, action) if is_action_legal(game, action) else ILLEGAL_ACTION


@bypass_dispatch
@kernel
def replay_actions(memory: Any, initial_state: State, needs_deal: bool, actions: Any) -> int:
    """Reset the `GameBuffer` in `memory` to `initial_state`, and apply `actions` until one is illegal.

    With `needs_deal`, the game starts with a deal from the decks of `initial_state`. `actions` is a uint16
    array. Returns the number of legal actions in the resulting position.
    """
    game = _cast_to_game_buffer(memory)
    copy_record(game.state, initial_state)
    if needs_deal:
        deal_from_decks(game.state)
    game.history_length = 0
    legal_count = update_legal_actions(game)
    for index in range(actions.size):
        if not is_action_legal(game, actions[index]):
            break
        legal_count = apply_action(game, as_int(actions[index]))
    return legal_count
