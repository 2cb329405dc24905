"""The network's input features, as lists of feature indices.

There is one list of global features and one for each mushroom kind. Features refer to the player to move
(side 0) and the opponent (side 1), so one set of weights serves both seats.
Weights record each group's name and shape: to change what a group means, give it a new name.
"""

from typing import Annotated

import numpy as np

from funjai.engine.cards import (
    BASKET,
    BUTTER,
    CIDER,
    DECAY_LIMIT,
    FIRST_NIGHT_CARD,
    FLY_AGARIC,
    FOREST_SLOT_COUNT,
    MOON,
    MUSHROOM_KIND_COUNT,
    PAN,
)
from funjai.engine.jit import as_int, disable_unroll, inline
from funjai.engine.jit.structs import Array, Struct, UInt8
from funjai.engine.rules import get_decay_hand_size_cost, get_slot_cost
from funjai.engine.state import (
    Player,
    State,
    count_day_cards,
    count_mushrooms,
    count_unseen_cards,
    get_card_at,
    get_free_capacity,
    get_kind_bits,
    get_packed_count,
    has_night_card,
)
from funjai.network.layout import Layout, get_feature_index

BOTH_HANDS_OBSERVER = 2  # Instead of a seat: sees both hands, but not the order of the decks.

_SIDE_COUNT = 2
_BOOLEAN = 2  # The size of an axis for false and true.
_STAGE_COUNT, _CARDS_PER_STAGE = 6, 14
_MAX_OWED_DISCARDS = 3  # The lowest free capacity that has a feature, negated.
_MAX_LEAD = 16
_PHASE_ENDS = (8, 20, 42)  # In cards left.

TABLE = Layout()
_STICKS = TABLE.add_group("sticks", _SIDE_COUNT, 16)
_CAPACITY = TABLE.add_group("poisoned, room", _SIDE_COUNT, _BOOLEAN, 14)
_BASKETS = TABLE.add_group("stage, baskets", _SIDE_COUNT, _STAGE_COUNT, 6)
_PANS = TABLE.add_group("table pans, hand pans", _SIDE_COUNT, 4, 4)
_SEASONING = TABLE.add_group("butter, cider", _SIDE_COUNT, 4, 4)
_UNKNOWN = TABLE.add_group("unknown day, unknown night", _SIDE_COUNT, 8, 4)
_CARDS_LEFT = TABLE.add_group("cards left", 79)
_LEAD = TABLE.add_group("tie-break, lead", _BOOLEAN, 2 * _MAX_LEAD + 1)
_FOREST = TABLE.add_group("affordable, slot, card", _BOOLEAN, FOREST_SLOT_COUNT, FIRST_NIGHT_CARD)
_DECAY = TABLE.add_group("pile size, card", DECAY_LIMIT, FIRST_NIGHT_CARD)
_DECAY_FIT = TABLE.add_group("pile size, fits each hand", DECAY_LIMIT + 1, _BOOLEAN, _BOOLEAN)
_UNSEEN_SEASONING = TABLE.add_group("unseen butter, cider", 4, 4)
_UNSEEN_PANS = TABLE.add_group("unseen pans", 14)
_UNSEEN_LIMIT_CARDS = TABLE.add_group("unseen baskets, fly agarics", 6, 6)
_UNSEEN_MOONS = TABLE.add_group("unseen moons", 9)

KIND = Layout()
_HELD = KIND.add_group("kind, night card, day cards", _SIDE_COUNT, MUSHROOM_KIND_COUNT, _BOOLEAN, 8)
_SUPPLY = KIND.add_group("kind, unseen night card, unseen day cards", MUSHROOM_KIND_COUNT, _BOOLEAN, 8)
_CONTENTION = KIND.add_group("phase, each side's mushrooms, unseen day cards", 4, 6, 6, 6)
_IN_FOREST = KIND.add_group("each side affords, slot", _BOOLEAN, _BOOLEAN, FOREST_SLOT_COUNT)
_IN_DECAY = KIND.add_group("pile fits, pile size", _BOOLEAN, DECAY_LIMIT)

_FEATURES_PER_PLAYER, _SHARED_FEATURES, _MAX_VISIBLE_CARDS = 6, 7, FOREST_SLOT_COUNT + DECAY_LIMIT
GLOBAL_FEATURE_COUNT = _SIDE_COUNT * _FEATURES_PER_PLAYER + _SHARED_FEATURES + _MAX_VISIBLE_CARDS
FEATURES_PER_KIND = 4


class FeatureLists(Struct):
    """The active features of one position. `table` has the global ones, padded with feature 0."""

    table: Annotated[Array[int], np.uint16, GLOBAL_FEATURE_COUNT]
    kinds: Annotated[Array[int], np.uint16, MUSHROOM_KIND_COUNT, FEATURES_PER_KIND]
    # The first `visible_count` entries describe the mushrooms in the forest and the decay pile.
    visible_features: Annotated[Array[int], np.uint16, _MAX_VISIBLE_CARDS]
    visible_kinds: Annotated[Array[int], np.uint8, _MAX_VISIBLE_CARDS]
    visible_count: UInt8


@inline
def _extract_player_features(
    global_features: Array[int], side: int, player: Player, hand: int, hidden: int, cards_left: int
) -> None:
    """Write the features of `player`, whose cards are `hand` (seen) and `hidden` (only counted)."""
    unknown_day = unknown_night = 0
    if hidden:
        for card in range(BASKET):
            unknown_day += count_day_cards(get_kind_bits(hidden, card))
            unknown_night += has_night_card(get_kind_bits(hidden, card))
    butter, cider, pans = get_kind_bits(hand, BUTTER), get_kind_bits(hand, CIDER), get_kind_bits(hand, PAN)
    offset, free_capacity = _FEATURES_PER_PLAYER * side, get_free_capacity(player)
    global_features[offset] = get_feature_index(_STICKS, side, as_int(player.sticks))
    global_features[offset + 1] = get_feature_index(
        _CAPACITY, side, 1 * (player.poison_turns > 0), max(0, free_capacity + _MAX_OWED_DISCARDS)
    )
    global_features[offset + 2] = get_feature_index(
        _BASKETS, side, cards_left // _CARDS_PER_STAGE, as_int(player.baskets)
    )
    global_features[offset + 3] = get_feature_index(_PANS, side, as_int(player.empty_pans), pans)
    global_features[offset + 4] = get_feature_index(_SEASONING, side, butter, cider)
    global_features[offset + 5] = get_feature_index(_UNKNOWN, side, unknown_day, unknown_night)


@inline
def _add_visible_card(lists: FeatureLists, count: int, card: int, is_filled: bool, feature: int) -> int:
    """Append `feature` to the `count` visible cards if the slot `is_filled` by a mushroom `card`.

    Return the new count. To avoid a branch, the entry after the last one is overwritten in any case.
    """
    lists.visible_features[np.uint8(count)], lists.visible_kinds[np.uint8(count)] = feature, card
    return count + (is_filled & (card < MUSHROOM_KIND_COUNT))


@inline
def extract_features(state: State, observer: int, lists: FeatureLists) -> None:
    """Fill `lists` with the features of the unfinished `state`, from the information of `observer`."""
    seat, global_features = state.turn & 1, lists.table
    mover, opponent = state.players[seat], state.players[seat ^ 1]
    mover_hand = mover.known_hand if observer == seat ^ 1 else mover.hand
    opponent_hand = opponent.known_hand if observer == seat else opponent.hand
    cards_left = state.deck_size + state.forest_size
    phase = (cards_left > _PHASE_ENDS[0]) + (cards_left > _PHASE_ENDS[1]) + (cards_left > _PHASE_ENDS[2])
    for side in range(_SIDE_COUNT):
        disable_unroll()
        player, hand = state.players[seat ^ side], opponent_hand if side else mover_hand
        _extract_player_features(global_features, side, player, hand, player.hand - hand, cards_left)

    unseen, unseen_nights = count_unseen_cards(state, mover.hand - mover_hand + opponent.hand - opponent_hand)
    pile_cost, lead = get_decay_hand_size_cost(state), mover.score - opponent.score
    pile_fits, offset = 1 * (pile_cost <= get_free_capacity(mover)), _SIDE_COUNT * _FEATURES_PER_PLAYER
    global_features[offset] = get_feature_index(_CARDS_LEFT, cards_left)
    global_features[offset + 1] = get_feature_index(
        _LEAD, 1 * (mover.cooked_count > opponent.cooked_count), max(0, lead + _MAX_LEAD)
    )
    global_features[offset + 2] = get_feature_index(
        _DECAY_FIT, as_int(state.decay_size), pile_fits, 1 * (pile_cost <= get_free_capacity(opponent))
    )
    global_features[offset + 3] = get_feature_index(
        _UNSEEN_SEASONING, get_packed_count(unseen, BUTTER), get_packed_count(unseen, CIDER)
    )
    global_features[offset + 4] = get_feature_index(_UNSEEN_PANS, get_packed_count(unseen, PAN))
    global_features[offset + 5] = get_feature_index(
        _UNSEEN_LIMIT_CARDS, get_packed_count(unseen, BASKET), get_packed_count(unseen, FLY_AGARIC)
    )
    global_features[offset + 6] = get_feature_index(_UNSEEN_MOONS, get_packed_count(unseen, MOON))

    # Empty slots are padded with feature 0, because a loop of varying length would be mispredicted.
    offset, visible_count = offset + _SHARED_FEATURES, as_int(0)
    forest, forest_size = state.forest, state.forest_size
    mover_sticks, opponent_sticks = mover.sticks, opponent.sticks
    for index in range(FOREST_SLOT_COUNT):
        card, cost, is_filled = get_card_at(forest, index), get_slot_cost(index), index < forest_size
        can_afford, opponent_can_afford = 1 * (cost <= mover_sticks), 1 * (cost <= opponent_sticks)
        global_features[offset + index] = get_feature_index(_FOREST, can_afford, index, card) * is_filled
        feature = get_feature_index(_IN_FOREST, can_afford, opponent_can_afford, index)
        visible_count = _add_visible_card(lists, visible_count, card, is_filled, feature)
    offset += FOREST_SLOT_COUNT
    decay, last_index = state.decay, state.decay_size - 1
    for index in range(DECAY_LIMIT):
        card, is_filled = get_card_at(decay, index), index <= last_index
        global_features[offset + index] = get_feature_index(_DECAY, last_index, card) * is_filled
        feature = get_feature_index(_IN_DECAY, pile_fits, last_index)
        visible_count = _add_visible_card(lists, visible_count, card, is_filled, feature)
    lists.visible_count = visible_count

    for kind in range(MUSHROOM_KIND_COUNT):
        disable_unroll()
        mover_bits, opponent_bits = get_kind_bits(mover_hand, kind), get_kind_bits(opponent_hand, kind)
        unseen_count = get_packed_count(unseen, kind)
        lists.kinds[kind, 0] = get_feature_index(
            _HELD, 0, kind, has_night_card(mover_bits), count_day_cards(mover_bits)
        )
        lists.kinds[kind, 1] = get_feature_index(
            _HELD, 1, kind, has_night_card(opponent_bits), count_day_cards(opponent_bits)
        )
        lists.kinds[kind, 2] = get_feature_index(
            _SUPPLY, kind, has_night_card(get_kind_bits(unseen_nights, kind)), unseen_count
        )
        lists.kinds[kind, 3] = get_feature_index(
            _CONTENTION, phase, count_mushrooms(mover_bits), count_mushrooms(opponent_bits), unseen_count
        )
