"""PUCT's node keys, which split a move's node by what the move reveals.

[0, _FIRST_TAKE_KEY)                    a move's code
[_FIRST_TAKE_KEY, _FIRST_OUTCOME_KEY)   a take: its slot, the count held of that card, and the card
[_FIRST_OUTCOME_KEY, _FIRST_HAND_KEY)   an outcome: a bit for each night card drawn, and one for discards
[_FIRST_HAND_KEY, ...)                  a hash of the opponent's sampled hand
"""

from functools import cache

from funjai.engine.cards import CARDS, DAY_HAND_CARD_COUNT, FOREST_SLOT_COUNT, NIGHT_KIND_COUNT
from funjai.engine.jit import inline
from funjai.engine.moves import MOVE_BY_CODE, TAKE_DECAY_CODE
from funjai.engine.state import (
    State,
    count_mushrooms,
    get_card_at,
    get_current_player,
    get_free_capacity,
    get_kind_bits,
    get_opponent,
    hash_hand,
    select_night_cards,
)
from funjai.search.algorithm import Edge
from funjai.search.params import ParamsRecord

NO_OUTCOME = 0
_HELD_COUNT_RADIX = 3  # None, one, or more.
_CARD_RADIX = 16
_FIRST_TAKE_KEY = len(MOVE_BY_CODE)
_FIRST_OUTCOME_KEY = _FIRST_TAKE_KEY + _CARD_RADIX * _HELD_COUNT_RADIX * FOREST_SLOT_COUNT
_HAND_KEY_BITS = 15
_FIRST_HAND_KEY = 1 << _HAND_KEY_BITS


@inline
def get_move_key(params: ParamsRecord, state: State, move: int) -> int:
    """Return the key of the node that the move code `move` leads to from `state`."""
    if move < TAKE_DECAY_CODE and params.split_on_observation:
        card, held_count = get_card_at(state.forest, move), 0
        if card < DAY_HAND_CARD_COUNT and params.split_on_held_count:
            held_count = min(
                _HELD_COUNT_RADIX - 1, count_mushrooms(get_kind_bits(get_current_player(state).hand, card))
            )
        return _FIRST_TAKE_KEY + _CARD_RADIX * (_HELD_COUNT_RADIX * move + held_count) + card
    return move


@inline
def get_outcome_key(params: ParamsRecord, state: State, previous_hand: int, observer: int) -> int:
    """Return the key for the night cards that `observer` just drew and for owed discards, or NO_OUTCOME.

    `state` follows the move, and `previous_hand` is the observer's packed hand before it.
    """
    hand = state.players[observer & 1].hand
    drawn_cards = select_night_cards(hand & ~previous_hand) if params.split_on_observation else 0
    must_discard = get_free_capacity(get_current_player(state)) < 0
    if not (drawn_cards | must_discard) or not state.forest_size:
        return NO_OUTCOME
    outcome = must_discard << NIGHT_KIND_COUNT
    for kind in range(NIGHT_KIND_COUNT):
        outcome |= (get_kind_bits(drawn_cards, kind) > 0) << kind
    return _FIRST_OUTCOME_KEY + outcome


@inline
def get_hand_key(state: State, observer: int) -> int:
    """Return the key for the hand of the opponent of `observer`. A rare collision only merges two nodes."""
    return _FIRST_HAND_KEY + hash_hand(get_opponent(state, observer).hand, _HAND_KEY_BITS)


@inline
def get_move_code(key: int) -> int:
    """Return the move code of a `key` from `get_move_key`."""
    return key if key < _FIRST_TAKE_KEY else (key - _FIRST_TAKE_KEY) // (_CARD_RADIX * _HELD_COUNT_RADIX)


@cache
def decode_key(key: int) -> Edge:
    """Return the move or the outcome that `key` encodes."""
    if key >= _FIRST_HAND_KEY:
        return Edge(None)
    if key >= _FIRST_OUTCOME_KEY:
        night_bits = (key - _FIRST_OUTCOME_KEY) % (1 << NIGHT_KIND_COUNT)
        return Edge(None, is_night_draw=night_bits != 0)
    card = None if key < _FIRST_TAKE_KEY else CARDS[(key - _FIRST_TAKE_KEY) % _CARD_RADIX]
    return Edge(MOVE_BY_CODE[get_move_code(key)], card)
