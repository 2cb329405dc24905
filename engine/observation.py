"""Encodes what one seat knows as a uint8 array, for machine learning. It contains no hidden information."""

from itertools import accumulate
from typing import Any

from funjai.engine.cards import (
    CARDS,
    DAY_HAND_CARD_COUNT,
    DECAY_LIMIT,
    FIRST_NIGHT_CARD,
    FOREST_CARDS,
    FOREST_SLOT_COUNT,
    NIGHT_KIND_COUNT,
    SEAT_COUNT,
)
from funjai.engine.jit import bypass_dispatch, inline, kernel
from funjai.engine.state import (
    Player,
    State,
    count_day_cards,
    count_unseen_cards,
    get_card_at,
    get_hidden_hand,
    get_kind_bits,
    get_opponent,
    get_packed_count,
    get_player,
    has_night_card,
)

_ONE_HOT_SIZE = len(FOREST_CARDS)
_TABLEAU_SIZE = 6
_PART_SIZES = {
    "forest": FOREST_SLOT_COUNT * _ONE_HOT_SIZE,  # A one-hot card for each slot.
    "decay": DECAY_LIMIT * _ONE_HOT_SIZE,  # A one-hot card for each entry, oldest first.
    "hand": len(CARDS),  # Counts by card.
    "opponent_hand": len(CARDS),  # Counts by card, of the known cards only.
    "unseen": len(CARDS),  # Counts by card, of both decks and the opponent's hidden cards.
    "tables": SEAT_COUNT * _TABLEAU_SIZE,  # The observer's tableau, then the opponent's.
    "unknown": 2,  # The numbers of the opponent's hidden day cards and hidden night cards.
    "deck_size": 1,
    "my_turn": 1,
}
_OFFSETS = list(accumulate(_PART_SIZES.values(), initial=0))
(
    _FOREST_OFFSET,
    _DECAY_OFFSET,
    _HAND_OFFSET,
    _OPPONENT_HAND_OFFSET,
    _UNSEEN_OFFSET,
    _TABLEAUS_OFFSET,
    _UNKNOWN_OFFSET,
    _DECK_SIZE_OFFSET,
    _MY_TURN_OFFSET,
    OBSERVATION_SIZE,
) = _OFFSETS
OBSERVATION_PARTS = dict(zip(_PART_SIZES, map(slice, _OFFSETS, _OFFSETS[1:]), strict=True))


@inline
def _write_tableau(player: Player, observation: Any, offset: int) -> None:
    """Write the `_TABLEAU_SIZE` counters of `player` to `observation`, starting at `offset`."""
    observation[offset] = player.sticks
    observation[offset + 1] = player.empty_pans
    observation[offset + 2] = player.baskets
    observation[offset + 3] = player.poison_turns
    observation[offset + 4] = player.score
    observation[offset + 5] = player.cooked_count


@inline
def write_observation(state: State, seat: int, observation: Any) -> None:
    """Write what `seat` knows of `state` to `observation`, a zeroed array of shape (OBSERVATION_SIZE,)."""
    player, opponent = get_player(state, seat), get_opponent(state, seat)
    hidden_hand = get_hidden_hand(opponent)
    unseen_day_counts, unseen_night_hand = count_unseen_cards(state, hidden_hand)
    for index in range(state.forest_size):
        observation[_FOREST_OFFSET + _ONE_HOT_SIZE * index + get_card_at(state.forest, index)] = 1
    for index in range(state.decay_size):
        observation[_DECAY_OFFSET + _ONE_HOT_SIZE * index + get_card_at(state.decay, index)] = 1
    hidden_day_count = hidden_night_count = 0
    for card in range(DAY_HAND_CARD_COUNT):
        observation[_HAND_OFFSET + card] = count_day_cards(get_kind_bits(player.hand, card))
        observation[_OPPONENT_HAND_OFFSET + card] = count_day_cards(get_kind_bits(opponent.known_hand, card))
        hidden_day_count += count_day_cards(get_kind_bits(hidden_hand, card))
    for card in range(FIRST_NIGHT_CARD):
        observation[_UNSEEN_OFFSET + card] = get_packed_count(unseen_day_counts, card)
    for kind in range(NIGHT_KIND_COUNT):
        night_card = FIRST_NIGHT_CARD + kind
        observation[_HAND_OFFSET + night_card] = has_night_card(get_kind_bits(player.hand, kind))
        observation[_OPPONENT_HAND_OFFSET + night_card] = has_night_card(
            get_kind_bits(opponent.known_hand, kind)
        )
        observation[_UNSEEN_OFFSET + night_card] = has_night_card(get_kind_bits(unseen_night_hand, kind))
        hidden_night_count += has_night_card(get_kind_bits(hidden_hand, kind))
    _write_tableau(player, observation, _TABLEAUS_OFFSET)
    _write_tableau(opponent, observation, _TABLEAUS_OFFSET + _TABLEAU_SIZE)
    observation[_UNKNOWN_OFFSET] = hidden_day_count
    observation[_UNKNOWN_OFFSET + 1] = hidden_night_count
    observation[_DECK_SIZE_OFFSET] = state.deck_size
    observation[_MY_TURN_OFFSET] = state.turn == seat


call_write_observation = bypass_dispatch(kernel(write_observation))
