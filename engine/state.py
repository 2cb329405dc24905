"""The compiled game state: one fixed-size record without pointers, and the accessors of its bit fields.

Three encodings each fit in one int64:

Packed hand
    A multiset of hand cards. Day card `c` (0 to 11) owns bits `5c` to `5c + 4`, its *kind bits*: the low four
    count its copies, and the fifth is set for the night card of that kind. No field overflows, so `+` joins
    two packed hands and `-` removes a subset.

Packed cards
    A sequence of forest cards. The card at index `i` is in bits `4i` to `4i + 3`. The length is stored
    separately, and the bits past it are 0.

Packed counts
    A count for each forest card. That of card `c` is in bits `4c` to `4c + 3`.

Array indices are masked or cast to an unsigned type, which removes Numba's test for a negative index.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from funjai.engine.cards import (
    CARDS,
    DAY_HAND_CARD_COUNT,
    DECK_SIZE,
    FIRST_NIGHT_CARD,
    FOREST_SLOT_COUNT,
    HAND_CARDS,
    HAND_LIMIT,
    HAND_LIMIT_PER_BASKET,
    MUSHROOMS_PER_NIGHT_CARD,
    NIGHT_KIND_COUNT,
    POISONED_HAND_LIMIT,
    SEAT_COUNT,
    Card,
)
from funjai.engine.jit import inline
from funjai.engine.jit.structs import Array, Int32, Int64, Struct


class Player(Struct):
    """One player's hand and tableau."""

    hand: Int64  # Packed hand.
    known_hand: Int64  # Packed hand: the subset of `hand` that the opponent has seen.
    hand_size: Int32
    sticks: Int32
    empty_pans: Int32  # Empty pans in the tableau.
    baskets: Int32
    poison_turns: Int32  # Number of this player's turns that must end before the hand limit is restored.
    score: Int32
    cooked_count: Int32  # Number of mushrooms cooked, which breaks ties.


class State(Struct):
    """A game position, including all hidden information."""

    players: Annotated[Array[Player], Player, SEAT_COUNT]  # Indexed by seat.
    forest: Int64  # Packed cards, slot 1 first.
    decay: Int64  # Packed cards, oldest first.
    forest_size: Int32  # 0 once the game is over.
    decay_size: Int32
    deck_size: Int32
    night_deck_size: Int32
    turn: Int32  # The seat to move.
    deck: Annotated[Array[int], np.int8, DECK_SIZE]  # The top card is at `deck_size - 1`.
    night_deck: Annotated[Array[int], np.int8, NIGHT_KIND_COUNT]  # The top card is at `night_deck_size - 1`.


class PlayerFields(NamedTuple):
    """The fields of a `Player` record as Python values, in the record's order."""

    hand: int = 0
    known_hand: int = 0
    hand_size: int = 0
    sticks: int = 0
    empty_pans: int = 0
    baskets: int = 0
    poison_turns: int = 0
    score: int = 0
    cooked_count: int = 0

    @property
    def hidden_hand(self) -> int:
        """The packed hand of the cards that the opponent has not seen."""
        return self.hand - self.known_hand


class StateFields(NamedTuple):
    """The fields of a `State` record as Python values, in the record's order."""

    players: tuple[PlayerFields, PlayerFields] = (PlayerFields(), PlayerFields())
    forest: int = 0
    decay: int = 0
    forest_size: int = 0
    decay_size: int = 0
    deck_size: int = 0
    night_deck_size: int = 0
    turn: int = 0
    deck: bytes = b""
    night_deck: bytes = b""


# The `struct` module converts a whole record several times as fast as NumPy does field by field.
_PLAYER_FORMAT = "2q7i4x"
_STATE_FORMAT = struct.Struct(f"={SEAT_COUNT * _PLAYER_FORMAT}2q5i{DECK_SIZE}s{NIGHT_KIND_COUNT}s")
assert _STATE_FORMAT.size == State.dtype.itemsize
_FIRST_PLAYER_END = len(PlayerFields._fields)
_SECOND_PLAYER_END = 2 * _FIRST_PLAYER_END

# The layout of a packed hand.
_BITS_PER_KIND = 5
_DAY_COUNT_BITS = 4
_NIGHT_BIT = 1 << _DAY_COUNT_BITS
_DAY_COUNT_MASK = _NIGHT_BIT - 1
_KIND_MASK = _NIGHT_BIT | _DAY_COUNT_MASK
_ONE_OF_EVERY_KIND = sum(1 << (_BITS_PER_KIND * card) for card in range(DAY_HAND_CARD_COUNT))
_ALL_NIGHT_BITS = _NIGHT_BIT * _ONE_OF_EVERY_KIND
_ALL_DAY_COUNT_BITS = _DAY_COUNT_MASK * _ONE_OF_EVERY_KIND
KIND_BITS_VALUE_COUNT = 1 << _BITS_PER_KIND
_HASH_MULTIPLIER = 0x1E3779B97F4A7C15

# The layout of packed cards and of packed counts.
_BITS_PER_CARD = 4
_BITS_PER_PAIR = 2 * _BITS_PER_CARD
CARD_PAIR_VALUE_COUNT = 1 << _BITS_PER_PAIR
_CARD_MASK = (1 << _BITS_PER_CARD) - 1
NO_CARD = _CARD_MASK  # No forest card has this value.
_PAIR_MASK = CARD_PAIR_VALUE_COUNT - 1
_FOREST_MASK = (1 << (_BITS_PER_CARD * FOREST_SLOT_COUNT)) - 1


def _pack_single_card(card: Card) -> int:
    """Return the packed hand that holds only `card`, or 0 if no hand can hold it."""
    if card >= FIRST_NIGHT_CARD:
        return _NIGHT_BIT << (_BITS_PER_KIND * (card - FIRST_NIGHT_CARD))
    return 1 << (_BITS_PER_KIND * card) if card < DAY_HAND_CARD_COUNT else 0


_PACKED_HAND_BY_CARD = tuple(map(_pack_single_card, CARDS))
PACKED_HAND_BY_CARD = np.array(_PACKED_HAND_BY_CARD, np.int64)  # The same table, for compiled code.
_CARD_BY_BIT_INDEX = {
    _PACKED_HAND_BY_CARD[card].bit_length() - 1 + bit_offset: card
    for card in HAND_CARDS
    for bit_offset in range(1 if card >= FIRST_NIGHT_CARD else _DAY_COUNT_BITS)
}


def pack_state(fields: StateFields) -> State:
    """Return a new `State` record with the values of `fields`. Short decks are padded with zeros."""
    first_player, second_player = fields.players
    return State.from_buffer(bytearray(_STATE_FORMAT.pack(*first_player, *second_player, *fields[1:])))


def unpack_state(state: State) -> StateFields:
    """Return the fields of `state`. The decks include the stale entries past their sizes."""
    values = _STATE_FORMAT.unpack(state.tobytes())
    # `tuple.__new__` skips the argument handling of the named tuples' constructors.
    first_player = tuple.__new__(PlayerFields, values[:_FIRST_PLAYER_END])
    second_player = tuple.__new__(PlayerFields, values[_FIRST_PLAYER_END:_SECOND_PLAYER_END])
    return tuple.__new__(StateFields, ((first_player, second_player), *values[_SECOND_PLAYER_END:]))


def pack_hand(cards: Iterable[Card]) -> int:
    """Return the packed hand of `cards`."""
    return sum(map(_PACKED_HAND_BY_CARD.__getitem__, cards))


@lru_cache(maxsize=4096)  # A move changes at most one hand, so most calls repeat.
def unpack_hand(packed_hand: int) -> tuple[Card, ...]:
    """Return the cards of `packed_hand`, sorted."""
    cards = list[Card]()
    for mask in (_ALL_DAY_COUNT_BITS, _ALL_NIGHT_BITS):
        remaining_bits = int(packed_hand) & mask
        while remaining_bits:
            lowest_bit_index = (remaining_bits & -remaining_bits).bit_length() - 1
            card = _CARD_BY_BIT_INDEX[lowest_bit_index]
            cards.append(card)
            remaining_bits -= _PACKED_HAND_BY_CARD[card]
    return tuple(cards)


def pack_cards(cards: Iterable[int]) -> int:
    """Return the sequence of forest cards `cards` as packed cards."""
    return sum([card << (_BITS_PER_CARD * index) for index, card in enumerate(cards)])


def pack_counts(counts: Iterable[int]) -> int:
    """Return `counts`, each below 16, as packed counts."""
    return pack_cards(counts)


@lru_cache(maxsize=4096)
def unpack_cards(packed_cards: int, card_count: int) -> tuple[Card, ...]:
    """Return the first `card_count` cards of `packed_cards`."""
    shifts = range(0, _BITS_PER_CARD * card_count, _BITS_PER_CARD)
    return tuple([CARDS[(packed_cards >> shift) & _CARD_MASK] for shift in shifts])


@inline
def get_kind_bits(packed_hand: int, kind: int) -> int:
    """Return the kind bits of the day card `kind` in `packed_hand`: 0 if it has no card of that kind."""
    return (packed_hand >> (_BITS_PER_KIND * kind)) & _KIND_MASK


@inline
def count_day_cards(kind_bits: int) -> int:
    """Return the number of day cards in `kind_bits`."""
    return kind_bits & _DAY_COUNT_MASK


@inline
def has_night_card(kind_bits: int) -> int:
    """Return 1 if `kind_bits` include the night card, else 0."""
    return kind_bits // _NIGHT_BIT


@inline
def count_mushrooms(kind_bits: int) -> int:
    """Return the number of mushrooms in `kind_bits`, where the night card counts as two."""
    return count_day_cards(kind_bits) + MUSHROOMS_PER_NIGHT_CARD * has_night_card(kind_bits)


@inline
def count_copies(packed_hand: int, card: int) -> int:
    """Return the number of copies of `card`, a day or night card, in `packed_hand`."""
    if card >= FIRST_NIGHT_CARD:
        return has_night_card(get_kind_bits(packed_hand, card - FIRST_NIGHT_CARD))
    return count_day_cards(get_kind_bits(packed_hand, card))


@inline
def select_night_cards(packed_hand: int) -> int:
    """Return the packed hand of only the night cards of `packed_hand`."""
    return packed_hand & _ALL_NIGHT_BITS


@inline
def hash_hand(packed_hand: int, bit_count: int) -> int:
    """Return a hash of `packed_hand` that has `bit_count` bits."""
    return (packed_hand * _HASH_MULTIPLIER >> 64 - bit_count) & (1 << bit_count) - 1


@inline
def subtract_saturating(packed_hand: int, removed_hand: int) -> int:
    """Return `packed_hand` minus the packed hand `removed_hand`, with no count below 0."""
    # The night bits serve as guard bits: a kind borrows from its guard exactly if it has too few day cards.
    differences = (packed_hand | _ALL_NIGHT_BITS) - (removed_hand & _ALL_DAY_COUNT_BITS)
    intact_guards = differences & _ALL_NIGHT_BITS
    nonnegative_mask = intact_guards - (intact_guards >> _DAY_COUNT_BITS)
    return (differences & nonnegative_mask) | (packed_hand & ~removed_hand & _ALL_NIGHT_BITS)


@inline
def get_card_at(packed_cards: int, index: int) -> int:
    """Return the card at `index` of `packed_cards`, or card 0 if `index` is past their end."""
    return skip_cards(packed_cards, index) & _CARD_MASK


@inline
def skip_cards(packed_cards: int, card_count: int) -> int:
    """Return `packed_cards` without its first `card_count` cards."""
    return packed_cards >> (_BITS_PER_CARD * card_count)


@inline
def pad_cards(packed_cards: int, card_count: int) -> int:
    """Return the first `card_count` cards of `packed_cards`, followed by NO_CARD at every other index."""
    return packed_cards | (-1 << (_BITS_PER_CARD * card_count))


@inline
def get_card_pair(packed_cards: int, pair_index: int) -> int:
    """Return the cards at indices `2 * pair_index` and `2 * pair_index + 1`, as packed cards."""
    return (packed_cards >> (_BITS_PER_PAIR * pair_index)) & _PAIR_MASK


@inline
def append_cards(packed_cards: int, card_count: int, appended_cards: int) -> int:
    """Return the `card_count` cards of `packed_cards` and then `appended_cards`, truncated to a full forest.

    A single card is also valid as packed cards.
    """
    return (packed_cards | (appended_cards << (_BITS_PER_CARD * card_count))) & _FOREST_MASK


@inline
def remove_card_at(packed_cards: int, index: int) -> int:
    """Return `packed_cards` without the card at `index`. Later cards move down by one."""
    prefix_mask = (1 << (_BITS_PER_CARD * index)) - 1
    return (packed_cards & prefix_mask) | ((packed_cards >> _BITS_PER_CARD) & ~prefix_mask)


@inline
def count_unseen_cards(state: State, hidden_hand: int) -> tuple[int, int]:
    """Count the cards in both decks of `state` and in the packed hand `hidden_hand`.

    Returns the day cards as packed counts, and the night cards as a packed hand.
    """
    day_counts, night_hand = 0, select_night_cards(hidden_hand)
    for index in range(state.deck_size):
        day_counts += 1 << (_BITS_PER_CARD * state.deck[index])
    for card in range(DAY_HAND_CARD_COUNT):
        day_counts += count_day_cards(get_kind_bits(hidden_hand, card)) << (_BITS_PER_CARD * card)
    for index in range(state.night_deck_size):
        night_hand += PACKED_HAND_BY_CARD[np.uint8(state.night_deck[index])]
    return day_counts, night_hand


@inline
def get_packed_count(packed_counts: int, card: int) -> int:
    """Return the count of the forest card `card` in `packed_counts`."""
    return get_card_at(packed_counts, card)


@inline
def draw_card(state: State) -> Any:
    """Remove and return the top card of the deck, which must not be empty."""
    state.deck_size -= 1
    return state.deck[np.uint32(state.deck_size)] & _CARD_MASK


@inline
def draw_night_card(state: State) -> Any:
    """Remove and return the top card of the night deck, which must not be empty."""
    state.night_deck_size -= 1
    return np.uint8(state.night_deck[np.uint32(state.night_deck_size)])


@inline
def peek_card_pair(state: State) -> int:
    """Return the top two cards of the deck as packed cards, the top card first. Both must exist."""
    top_index, second_index = np.uint32(state.deck_size - 1), np.uint32(state.deck_size - 2)
    return append_cards(state.deck[top_index], 1, state.deck[second_index])


@inline
def compute_hand_limit(basket_count: int, poison_turns: int) -> int:
    """Return the maximum hand size with `basket_count` baskets, which is lower while `poison_turns` > 0."""
    return (POISONED_HAND_LIMIT if poison_turns else HAND_LIMIT) + HAND_LIMIT_PER_BASKET * basket_count


@inline
def get_hand_limit(player: Player) -> int:
    """Return the current maximum hand size of `player`."""
    return compute_hand_limit(player.baskets, player.poison_turns)


@inline
def get_free_capacity(player: Player) -> int:
    """Return how many more cards fit in the hand of `player`: negative while discards are owed."""
    return get_hand_limit(player) - player.hand_size


@inline
def get_hidden_hand(player: Player) -> int:
    """Return the packed hand of the cards of `player` that the opponent has not seen."""
    return player.hand - player.known_hand


@inline
def get_player(state: State, seat: int) -> Player:
    """Return a reference to the player at `seat`."""
    return state.players[seat & 1]


@inline
def get_opponent(state: State, seat: int) -> Player:
    """Return a reference to the opponent of the player at `seat`."""
    return state.players[~seat & 1]


@inline
def get_current_player(state: State) -> Player:
    """Return a reference to the player to move."""
    return get_player(state, state.turn)
