"""The layout of the network's outputs, which is also that of every evaluator's policy.

A move's logit is the sum of a card logit and a modifier logit:

    move            card logit                          modifier logit
    take            KINDS * TAKE_HEAD + mushroom (1)    FIRST_SLOT_LOGIT + slot index
    cook            KINDS * COOK_HEAD + mushroom        FIRST_DISH_SIZE_LOGIT + min(3, size - 3) (2)
    sell            KINDS * SELL_HEAD + mushroom        FIRST_SALE_SIZE_LOGIT + min(2, size - 2) (2)
    discard         as for a take                       DISCARD_LOGIT or DISCARD_NIGHT_LOGIT
    take the pile   TAKE_DECAY_LOGIT                    NO_MODIFIER_LOGIT
    place a pan     PLACE_PAN_LOGIT                     NO_MODIFIER_LOGIT

(1) For another card, FIRST_OTHER_CARD_LOGIT + card - KINDS.
(2) PARTIAL_DISH_LOGIT or PARTIAL_SALE_LOGIT if some of that kind stay in the hand, or else
    UNSEASONED_DISH_LOGIT if butter or cider that would fit stays there.
"""

from itertools import accumulate

import numpy as np

from funjai.engine.cards import (
    BASKET,
    BUTTER,
    CIDER,
    FIRST_NIGHT_CARD,
    FOREST_SLOT_COUNT,
    MUSHROOM_KIND_COUNT,
    MUSHROOMS_PER_BUTTER,
    MUSHROOMS_PER_CIDER,
    to_day_card,
)
from funjai.engine.jit import as_int, inline
from funjai.engine.moves import (
    FIRST_PORTION_CODE,
    MOVE_BY_CODE,
    SHAPE_COUNT,
    SPENT_CARDS_BY_CODE,
    TAKE_DECAY_CODE,
    Action,
    Move,
)
from funjai.engine.state import State, get_card_at, get_current_player, get_kind_bits
from funjai.network.simd import WIDTH

# A head gives one number for each mushroom kind. The first three add to the first outputs.
TAKE_HEAD, COOK_HEAD, SELL_HEAD, DAY_BELIEF_HEAD, NIGHT_BELIEF_HEAD, HEADS = range(6)
POLICY_OUTPUTS = 58
SCORE_DELTA, WIN_LOGIT_LOG_SCALE, WIN_LOGIT_BIAS, FIRST_SPECIAL_BELIEF = range(
    POLICY_OUTPUTS, POLICY_OUTPUTS + 4
)
OUTPUT_COUNT = FIRST_SPECIAL_BELIEF + BASKET - BUTTER  # The beliefs about butter, cider and pans come last.
# The forward pass computes the output layer as exactly one SIMD vector.
assert OUTPUT_COUNT == WIDTH, f"OUTPUT_COUNT ({OUTPUT_COUNT}) must equal the SIMD width ({WIDTH})"
POINT_SCALE = 8.0  # The points for one unit of SCORE_DELTA.
MAX_WIN_LOGIT_LOG_SCALE = 4.0

(
    FIRST_OTHER_CARD_LOGIT, FIRST_SLOT_LOGIT, FIRST_DISH_SIZE_LOGIT, FIRST_SALE_SIZE_LOGIT, TAKE_DECAY_LOGIT,
    PLACE_PAN_LOGIT, DISCARD_LOGIT, DISCARD_NIGHT_LOGIT, PARTIAL_DISH_LOGIT, PARTIAL_SALE_LOGIT,
    UNSEASONED_DISH_LOGIT, NO_MODIFIER_LOGIT,
) = accumulate(
    (FIRST_NIGHT_CARD - MUSHROOM_KIND_COUNT, FOREST_SLOT_COUNT, 4, 3, 1, 1, 1, 1, 1, 1, 1),
    initial=3 * MUSHROOM_KIND_COUNT,
)  # fmt: skip
_CARD_INDEX_BY_CARD = np.array(
    [
        card if card < MUSHROOM_KIND_COUNT else FIRST_OTHER_CARD_LOGIT + card - MUSHROOM_KIND_COUNT
        for card in range(16)
    ],
    np.uint8,
)


def _get_static_indices(move: Move) -> tuple[int, int]:
    """Return the two policy indices of `move`, as far as they do not depend on the position."""
    if dish := move.dish:
        return MUSHROOM_KIND_COUNT * COOK_HEAD + dish.mushroom, FIRST_DISH_SIZE_LOGIT + min(3, dish.size - 3)
    if sale := move.sale:
        return MUSHROOM_KIND_COUNT * SELL_HEAD + sale.mushroom, FIRST_SALE_SIZE_LOGIT + min(2, sale.size - 2)
    if move.card is not None:
        modifier_index = DISCARD_NIGHT_LOGIT if move.card >= FIRST_NIGHT_CARD else DISCARD_LOGIT
        return _CARD_INDEX_BY_CARD[to_day_card(move.card)], modifier_index
    index_by_action = {Action.TAKE_DECAY: TAKE_DECAY_LOGIT, Action.PLACE_PAN: PLACE_PAN_LOGIT}
    return index_by_action.get(move.action, NO_MODIFIER_LOGIT), NO_MODIFIER_LOGIT


_CARD_INDEX_BY_CODE, _MODIFIER_INDEX_BY_CODE = (
    np.array(column, np.uint8) for column in zip(*map(_get_static_indices, MOVE_BY_CODE), strict=True)
)
# By code: how many of a dish's mushrooms carry no seasoning; -1 for other moves.
_UNSEASONED_COUNT_BY_CODE = np.array(
    [move.dish.size - move.dish.min_size_for_seasoning if move.dish else -1 for move in MOVE_BY_CODE], np.int8
)


@inline
def get_policy_indices(state: State, move: int) -> tuple[int, int]:
    """Return the indices of the card logit and the modifier logit of the move code `move` in `state`."""
    if move < TAKE_DECAY_CODE:
        return as_int(_CARD_INDEX_BY_CARD[get_card_at(state.forest, move)]), FIRST_SLOT_LOGIT + move
    modifier_index = as_int(_MODIFIER_INDEX_BY_CODE[move])
    if move >= FIRST_PORTION_CODE:
        remaining_hand = get_current_player(state).hand - SPENT_CARDS_BY_CODE[move]
        unseasoned_count = _UNSEASONED_COUNT_BY_CODE[move]
        if get_kind_bits(remaining_hand, (move - FIRST_PORTION_CODE) // SHAPE_COUNT):
            modifier_index = PARTIAL_DISH_LOGIT if unseasoned_count >= 0 else PARTIAL_SALE_LOGIT
        elif (unseasoned_count >= MUSHROOMS_PER_BUTTER and get_kind_bits(remaining_hand, BUTTER)) or (
            unseasoned_count >= MUSHROOMS_PER_CIDER and get_kind_bits(remaining_hand, CIDER)
        ):
            modifier_index = UNSEASONED_DISH_LOGIT
    return as_int(_CARD_INDEX_BY_CODE[move]), modifier_index
