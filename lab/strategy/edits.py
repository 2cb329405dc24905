"""Paired positions that differ in one respect. Each is a `View`, which checks that it is legal."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from funjai.engine import Card, ImpossibleView, View
from funjai.engine.cards import FOREST_SLOT_COUNT, FREE_SLOT_COUNT, NIGHT_CARDS
from funjai.engine.state import compute_hand_limit

REFERENCE_CARD = Card.HONEY_FUNGUS  # It trades slots with the card whose slot is measured.


class Pair(NamedTuple):
    """A position with an edit, and the same position without it."""

    treatment: View
    control: View


def _edit_player(view: View, discarded: tuple[Card, ...] = (), **changes: Any) -> View:
    """Return `view` with `changes` to the fields of `me`, and with `discarded` added to that pile."""
    return replace(view, me=replace(view.me, **changes), discarded=view.discarded + discarded)


def _remove_card(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """Return `cards` without the first copy of `card`."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _apply_poison(view: View, evaluate_lead: Callable[[View], float]) -> View:
    """Return `view` as if `me` had taken a fly agaric last turn, with the discards greedily chosen."""
    while view.me.hand_size > compute_hand_limit(view.me.baskets, poison_turns=1):
        hand = view.me.hand
        options = [_edit_player(view, (card,), hand=_remove_card(hand, card)) for card in sorted(set(hand))]
        view = max(options, key=evaluate_lead)
    return _edit_player(view, poison_turns=1)


def add_card(
    view: View, card: Card, rng: random.Random, evaluate_lead: Callable[[View], float]
) -> Pair | None:
    """Move `card` from the deck to `me`, or in the control to the discard pile. Return None if illegal."""
    me = view.me
    try:
        control = _edit_player(view, (card,))
        if card == Card.BASKET:
            treatment = _edit_player(view, baskets=me.baskets + 1)
        elif card == Card.FLY_AGARIC:
            treatment = _apply_poison(control, evaluate_lead)
        elif card == Card.MOON:
            night_card = rng.choice([card for card in view.unseen if card in NIGHT_CARDS])
            treatment = _edit_player(control, hand=(*me.hand, night_card))
        else:
            treatment = _edit_player(view, hand=(*me.hand, card))
    except ImpossibleView:  # The deck has no such card, or the hand no room.
        return None
    return Pair(treatment, control)


def add_sticks(view: View, stick_count: int) -> Pair:
    """Give `me` `stick_count` more sticks."""
    return Pair(_edit_player(view, sticks=view.me.sticks + stick_count), view)


def free_hand_slot(view: View) -> Pair | None:
    """Move a pan from the hand of `me` to the table, which changes only the room. Return None without one."""
    me = view.me
    if Card.PAN not in me.hand:
        return None
    return Pair(_edit_player(view, hand=_remove_card(me.hand, Card.PAN), empty_pans=me.empty_pans + 1), view)


def slide_card(view: View, card: Card) -> Pair | None:
    """Put `card` in the last free slot and REFERENCE_CARD in the next, or in the control the reverse.

    The two are exchanged with the deck for the cards in those slots. Return None if that is illegal.
    """
    if len(view.forest) < FOREST_SLOT_COUNT:
        return None
    before, after = view.forest[: FREE_SLOT_COUNT - 1], view.forest[FREE_SLOT_COUNT + 1 :]
    try:
        return Pair(
            replace(view, forest=(*before, card, REFERENCE_CARD, *after)),
            replace(view, forest=(*before, REFERENCE_CARD, card, *after)),
        )
    except ImpossibleView:
        return None
