"""Adjusts a logged move of a tracked game to take the same cards after an earlier entry was corrected."""

from collections import Counter
from collections.abc import Sequence

from funjai.engine.cards import DECAY_LIMIT, FOREST_CARDS, Card
from funjai.engine.errors import IllegalMove
from funjai.engine.moves import Action, Move
from funjai.engine.rules import get_slot_cost
from funjai.engine.tracking import check_move_legal, get_taken_cards, list_possible_moves
from funjai.engine.view import View, check_pile


def _find_moved_slot(forest: tuple[Card, ...], card: Card, old_slot: int) -> int | None:
    """Return the slot to which `card` has moved from `old_slot`, or None if that is ambiguous."""
    slots = [slot for slot, forest_card in enumerate(forest, 1) if forest_card == card]
    if old_slot in slots:
        return old_slot
    adjacent_slots = [slot for slot in slots if abs(slot - old_slot) == 1]
    if len(adjacent_slots) == 1:
        return adjacent_slots[0]
    outcomes = {(forest[: slot - 1] + forest[slot:], get_slot_cost(slot - 1)) for slot in slots}
    return slots[0] if len(outcomes) == 1 else None


def redirect_move(view: View, move: Move, mine: bool, expected_cards: Sequence[Card]) -> Move:
    """Return `move`, or the take of another slot, so that it takes `expected_cards` in `view`.

    An empty `expected_cards` is not checked. Raises TAKEN_CHANGED if `move` is legal but takes other cards.
    """
    if not expected_cards:
        return move
    check_pile("taken", expected_cards, FOREST_CARDS, DECAY_LIMIT)
    if move.action is Action.TAKE and len(expected_cards) == 1:
        slot = _find_moved_slot(view.forest, expected_cards[0], move.slot)
        if slot and (redirected := Move(Action.TAKE, slot)) in list_possible_moves(view, mine, Action.TAKE):
            return redirected
    check_move_legal(view, move, mine)
    actual_cards = get_taken_cards(view, move)
    if Counter(actual_cards) != Counter(expected_cards):
        message_key = "TAKEN_CHANGED" if actual_cards else "TAKEN_CHANGED.nothing"
        raise IllegalMove(message_key, "taken", before=tuple(expected_cards), now=actual_cards)
    return move
