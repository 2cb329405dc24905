"""Determinization: sampling a full state from the information set of the player to move."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from funjai.engine.cards import CARDS, DAY_HAND_CARD_COUNT, FIRST_NIGHT_CARD
from funjai.engine.jit import as_int, bypass_dispatch, copy_record, inline, kernel
from funjai.engine.jit.structs import Array, Int64, Struct
from funjai.engine.rng import Rng, random_int_below, random_uint32, shuffle_prefix
from funjai.engine.state import (
    PACKED_HAND_BY_CARD,
    State,
    count_copies,
    count_unseen_cards,
    get_hidden_hand,
    get_opponent,
    get_packed_count,
)

WEIGHT_ONE = 1 << 32  # The belief weight 1.0 in fixed point. It exceeds every random 32-bit integer.


class Determinizer(Struct):
    """The information set of the player to move, in the form from which determinizations are sampled."""

    public_state: (
        State  # The position, with the opponent's hidden cards returned to the decks, which are sorted.
    )
    hidden_day_count: Int64
    hidden_night_count: Int64
    unknown_discard_count: Int64  # The cards of the public deck that are really in the discard pile.
    # By card: the probability, in fixed point, that rejection sampling accepts it for the opponent's hand.
    belief_weights: Annotated[Array[int], np.int64, len(CARDS)]


@inline
def init_determinizer(determinizer: Determinizer, state: State) -> None:
    """Initialize `determinizer` for the player to move in `state`, with uniform belief weights.

    Both decks are sorted, so no sample depends on the hidden information of `state`.
    """
    public_state = determinizer.public_state
    copy_record(public_state, state)
    opponent = get_opponent(public_state, state.turn)
    unseen_day_counts, unseen_night_hand = count_unseen_cards(state, get_hidden_hand(opponent))
    opponent.hand = opponent.known_hand
    public_state.deck_size = public_state.night_deck_size = 0
    for card in range(FIRST_NIGHT_CARD):
        determinizer.belief_weights[card] = WEIGHT_ONE if card < DAY_HAND_CARD_COUNT else 0
        for _ in range(get_packed_count(unseen_day_counts, card)):
            public_state.deck[public_state.deck_size] = card
            public_state.deck_size += 1
    for card in range(FIRST_NIGHT_CARD, determinizer.belief_weights.size):
        determinizer.belief_weights[card] = WEIGHT_ONE
        if count_copies(unseen_night_hand, card):
            public_state.night_deck[public_state.night_deck_size] = card
            public_state.night_deck_size += 1
    determinizer.hidden_day_count = public_state.deck_size - state.deck_size
    determinizer.hidden_night_count = public_state.night_deck_size - state.night_deck_size
    determinizer.unknown_discard_count = 0


def add_unknown_discards(determinizer: Determinizer, cards: Sequence[int]) -> None:
    """Add `cards` to the unseen cards of `determinizer`. Each sample then discards as many at random."""
    public_state = determinizer["public_state"]
    deck_size = int(public_state["deck_size"])
    public_state["deck"][deck_size : deck_size + len(cards)] = cards
    public_state["deck_size"] += len(cards)
    determinizer["unknown_discard_count"] += len(cards)


@inline
def _sample_hand(determinizer: Determinizer, deck: Any, deck_size: int, card_count: int, rng: Rng) -> int:
    """Remove `card_count` cards from `deck[:deck_size]` by rejection sampling, and return their packed hand.

    The remaining cards end up at the start of `deck`.
    """
    packed_hand, final_deck_size = 0, deck_size - card_count
    while deck_size > final_deck_size:
        index = np.uint64(random_int_below(rng, deck_size))
        card = np.uint8(deck[index])
        is_accepted = random_uint32(rng) < determinizer.belief_weights[card]
        # The updates are branchless, because acceptance is unpredictable.
        deck_size -= is_accepted
        packed_hand += PACKED_HAND_BY_CARD[card] * is_accepted
        deck[index] = deck[np.uint64(deck_size)] if is_accepted else np.int8(card)
    return packed_hand


@inline
def determinize(determinizer: Determinizer, state: State, rng: Rng, shuffles_deck: bool = True) -> None:
    """Overwrite `state` with a sample from the information set in `determinizer`.

    Unless `shuffles_deck`, the caller must shuffle the forest deck as far as it draws from it.
    """
    copy_record(state, determinizer.public_state)
    opponent = get_opponent(state, state.turn)
    day_count, night_count = determinizer.hidden_day_count, determinizer.hidden_night_count
    opponent.hand += _sample_hand(determinizer, state.deck[:], as_int(state.deck_size), day_count, rng)
    state.deck_size -= day_count
    for _ in range(determinizer.unknown_discard_count):
        index = np.uint32(random_int_below(rng, state.deck_size))
        state.deck_size -= 1
        state.deck[index] = state.deck[np.uint32(state.deck_size)]
    if shuffles_deck:
        shuffle_prefix(rng, state.deck[:], as_int(state.deck_size))
    night_deck = state.night_deck[:]
    opponent.hand += _sample_hand(determinizer, night_deck, as_int(state.night_deck_size), night_count, rng)
    state.night_deck_size -= night_count
    shuffle_prefix(rng, night_deck, as_int(state.night_deck_size))


class _SamplingScratch(Struct):
    """Working memory for one sample, since compiled code cannot allocate."""

    determinizer: Determinizer
    rng: Rng


@bypass_dispatch
@kernel
def _determinize_in_place(scratch: _SamplingScratch, state: State, seed: int) -> None:
    """Resample the cards of `state` that are hidden from the player to move."""
    scratch.rng.state = seed
    init_determinizer(scratch.determinizer, state)
    determinize(scratch.determinizer, state, scratch.rng)


def sample_determinization(state: State, seed: int) -> State:
    """Return a new state, sampled uniformly from the information set of the player to move in `state`."""
    determinization = state.copy()
    int64_seed = seed % 2**63
    _determinize_in_place(_SamplingScratch.create_record(), determinization, int64_seed)
    return determinization
