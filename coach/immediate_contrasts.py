"""The differences between two moves that need no rollout. The `worth` of each is an average for the stage."""

from collections import Counter
from collections.abc import Iterator

from funjai.coach.facts import count_held_mushrooms, count_owed_discards, count_remaining_copies
from funjai.coach.reason import Reason
from funjai.coach.values import (
    get_card_value,
    get_hand_slot_value,
    get_mushroom_value,
    get_pan_value,
    get_stick_value,
)
from funjai.engine import Action, Card, Move, PlayerView, View
from funjai.engine.cards import MIN_DISH_SIZE, MUSHROOM_KIND_COUNT, to_day_card
from funjai.engine.rules import HAND_SIZE_COST, get_slot_cost
from funjai.engine.tracking import get_taken_cards

_DISCARD_POINTS = 0.5  # For each forced discard.
_MAX_PILE_SHARE = 0.4  # Of the value of a pile's best card, for all its other cards.
_SOLD_CARD_DISCOUNT = 0.5  # A sold card, unlike a discarded one, gains sticks.
_SPARE_CAPACITY_DISCOUNT = 0.3  # For capacity in a hand that is not nearly full.
_NEARLY_FULL_CAPACITY = 2  # In free hand slots.
_MAX_VALUED_STICKS, _MAX_VALUED_HAND_SLOTS = 6, 3
_MIN_USEFUL_POINTS, _MIN_QUOTED_VALUE = 0.5, 0.75
_LATER_TURN_DISCOUNT = 0.6  # A card that is passed up can often still be taken on a later turn.


def estimate_card_value(view: View, player: PlayerView, card: Card) -> float:
    """Estimate the points that one more forest card `card` is worth to `player`."""
    if card == Card.PAN:
        return get_pan_value(is_spare=bool(player.empty_pans or card in player.hand))
    if held_count := count_held_mushrooms(player, card):
        return get_mushroom_value(card, held_count)
    return get_card_value(card, view.deck_size)


def _get_stick_change(move: Move) -> int:
    """Return the sticks that `move` gains, negative if it pays for a slot."""
    return move.sale.sticks if move.sale else -get_slot_cost(move.slot - 1)


def _get_capacity_change(view: View, move: Move) -> int:
    """Return the hand slots that `move` frees in `view`, negative if it fills them."""
    return len(move.spent_cards) - sum(int(HAND_SIZE_COST[card]) for card in get_taken_cards(view, move))


def _compare_spent_cards(view: View, move: Move, alternative: Move) -> Iterator[Reason]:
    """Yield the cards that `alternative` sells or discards, and `move` keeps."""
    if alternative.action in (Action.SELL, Action.DISCARD):
        discount = _SOLD_CARD_DISCOUNT if alternative.sale else 1
        for card, count in (Counter(alternative.spent_cards) - Counter(move.spent_cards)).items():
            kind = to_day_card(card)
            worth = count * estimate_card_value(view, view.me, kind) * discount
            remaining_count = count_remaining_copies(view, kind)
            form = "" if remaining_count else "none"
            if count_held_mushrooms(view.me, kind) >= MIN_DISH_SIZE:
                form = "set"
            yield Reason("KEEPS", kind, remaining_count, form=form, worth=worth)


def _compare_taken_cards(view: View, move: Move, alternative: Move) -> Iterator[Reason]:
    """Yield the useful cards that only `move` takes, and the harmful ones that only `alternative` takes."""
    cards, alternative_cards = get_taken_cards(view, move), get_taken_cards(view, alternative)
    for card in dict.fromkeys(alternative_cards):
        if card in cards:
            continue
        if card == Card.FLY_AGARIC:
            count = count_owed_discards(view, alternative)
            form = "" if count else "harmless"
            worth = _DISCARD_POINTS * count - get_card_value(card, view.deck_size)
            yield Reason("AVOIDS_POISON", card, count, form=form, worth=worth)
        elif card < MUSHROOM_KIND_COUNT and not count_held_mushrooms(view.me, card):
            taken_count = alternative_cards.count(card)
            other_count = count_remaining_copies(view, card) - taken_count
            if taken_count + other_count < MIN_DISH_SIZE and taken_count == 1:
                form, worth = "" if other_count else "none", get_hand_slot_value(view.deck_size)
                yield Reason("AVOIDS_CLUTTER", card, other_count, form=form, worth=worth)
    if gained_cards := [card for card in cards if card not in alternative_cards]:
        card = max(gained_cards, key=lambda card: estimate_card_value(view, view.me, card))
        value = estimate_card_value(view, view.me, card)
        alternative_value = max(
            [0, *(estimate_card_value(view, view.me, card) for card in alternative_cards)]
        )
        if (typical_value := get_card_value(card, view.deck_size)) >= _MIN_QUOTED_VALUE:
            yield Reason(
                "VALUABLE_CARD",
                card,
                points=round(typical_value),
                worth=_LATER_TURN_DISCOUNT * (value - alternative_value),
            )
    if len(cards) > max(1, len(alternative_cards)):
        values = [estimate_card_value(view, view.me, card) for card in cards]
        useful_values = sorted(value for value in values if value > _MIN_USEFUL_POINTS)
        if len(useful_values) > 1:
            # The most valuable card is a reason of its own, and says more than their number does.
            worth = min(sum(useful_values[:-1]), _MAX_PILE_SHARE * useful_values[-1])
            yield Reason("MORE_CARDS", number=len(cards), worth=worth)


def _compare_resources(view: View, move: Move, alternative: Move) -> Iterator[Reason]:
    """Yield the advantages of `move` over `alternative` in sticks and hand capacity."""
    saved_sticks = _get_stick_change(move) - _get_stick_change(alternative)
    if saved_sticks > 0:
        worth = min(saved_sticks, _MAX_VALUED_STICKS) * get_stick_value(view.deck_size)
        form = "" if view.me.sticks + _get_stick_change(alternative) else "none"
        yield Reason("SAVES_STICKS", number=saved_sticks, form=form, worth=worth)
    alternative_change = _get_capacity_change(view, alternative)
    freed_capacity = _get_capacity_change(view, move) - alternative_change
    if freed_capacity > 0 and Card.FLY_AGARIC not in get_taken_cards(view, move) + get_taken_cards(
        view, alternative
    ):
        is_hand_nearly_full = view.me.free_capacity + alternative_change <= _NEARLY_FULL_CAPACITY
        discount = 1 if is_hand_nearly_full else _SPARE_CAPACITY_DISCOUNT
        worth = min(freed_capacity, _MAX_VALUED_HAND_SLOTS) * get_hand_slot_value(view.deck_size) * discount
        yield Reason("MORE_ROOM", number=freed_capacity, worth=worth)


def list_immediate_contrasts(view: View, move: Move, alternative: Move) -> list[Reason]:
    """Return the advantages of `move` over `alternative` in what they spend and take."""
    return [
        *_compare_spent_cards(view, move, alternative),
        *_compare_taken_cards(view, move, alternative),
        *_compare_resources(view, move, alternative),
    ]
