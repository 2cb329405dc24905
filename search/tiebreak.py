"""A heuristic order for moves of equal value, so that the bot's play looks plausible."""

from funjai.engine import Action, Card, Move, View
from funjai.engine.cards import FOREST_SLOT_COUNT
from funjai.engine.rules import get_slot_cost

DISH, ORDINARY, IMPLAUSIBLE = range(3)  # Cooking ranks first, since a postponed dish looks like a mistake.
_ENDING_CARD_COUNT = FOREST_SLOT_COUNT  # With so few cards left, sticks are seldom spent.
_LOW_FREE_CAPACITY = 1  # In cards.


def _has_no_benefit(view: View, move: Move) -> bool:
    """Return whether `move` is a needless sale or pan, or takes a fly agaric."""
    me = view.me
    if move.sale:
        is_ending = view.deck_size + len(view.forest) <= _ENDING_CARD_COUNT
        can_afford_every_slot = me.sticks >= get_slot_cost(FOREST_SLOT_COUNT - 1)
        return is_ending or (can_afford_every_slot and me.free_capacity > _LOW_FREE_CAPACITY)
    if move.action is Action.PLACE_PAN:
        return me.empty_pans > 1 or me.free_capacity > _LOW_FREE_CAPACITY + 1 or not view.deck_size
    return move.action is Action.TAKE and view.forest[move.slot - 1] == Card.FLY_AGARIC


def get_tiebreak_rank(view: View, move: Move) -> int:
    """Return DISH, ORDINARY or IMPLAUSIBLE for `move` in `view`. The lowest rank is preferred."""
    if (move.portion and move not in view.default_moves) or _has_no_benefit(view, move):
        return IMPLAUSIBLE
    return DISH if move.dish else ORDINARY
