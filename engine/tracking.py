"""Tracks a game from one seat: a view, an observed move and the cards that it revealed give the next view.

The argument `mine` is true for a move of the view's observer, and false for one of the opponent.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from funjai.engine import rules
from funjai.engine.cards import (
    BASKET,
    FIRST_NIGHT_CARD,
    FOREST_CARDS,
    FOREST_SLOT_COUNT,
    NIGHT_CARDS,
    Card,
    to_day_card,
)
from funjai.engine.errors import FungiError, IllegalMove
from funjai.engine.legality import build_illegal_move_error
from funjai.engine.moves import CODE_BY_MOVE, FIRST_DISCARD_CODE, MOVE_BY_CODE, Action, Move, Portion
from funjai.engine.state import State, pack_hand
from funjai.engine.view import View, build_view, check_pile, list_legal_moves

REVEALED_WHEN_DEALT = (Card.BASKET, Card.FLY_AGARIC, Card.MOON)
_OBSERVER_SEAT, _OPPONENT_SEAT = 0, 1  # In a state that is built from a view.


@dataclass(frozen=True)
class Event:
    """One move and its effects, as one player observed them."""

    mine: bool  # Whether the observer made the move.
    move: Move
    taken: tuple[Card, ...]  # The cards taken from the forest or the decay pile.
    night_cards: tuple[Card, ...]  # Those that the observer drew for moons. The opponent's are hidden.
    cleared: tuple[Card, ...]  # The full decay pile, if it was discarded.
    decayed: Card | None  # The card that moved from the forest to the decay pile.
    revealed: tuple[Card, ...]  # The cards that refilled the forest.
    after: View


def get_taken_cards(view: View, move: Move) -> tuple[Card, ...]:
    """Return the cards that the legal `move` takes from the forest or the decay pile of `view`."""
    if move.action is Action.TAKE:
        return (view.forest[move.slot - 1],)
    return view.decay if move.action is Action.TAKE_DECAY else ()


def build_event(before: View, after: View, move: Move, mine: bool) -> Event:
    """Return the event of `move`, which led from `before` to `after`. It uses no hidden information."""
    revealed_count = before.deck_size - after.deck_size
    revealed = after.forest[len(after.forest) - revealed_count :]
    taken_forest_count = 1 if move.action is Action.TAKE else 0
    has_decayed = len(before.forest) - taken_forest_count + len(revealed) > len(after.forest)
    decay_pile = () if move.action is Action.TAKE_DECAY else before.decay
    return Event(
        mine,
        move,
        taken=get_taken_cards(before, move),
        night_cards=tuple(
            card for card in after.me.hand if card >= FIRST_NIGHT_CARD and card not in before.me.hand
        ),
        cleared=decay_pile if has_decayed and len(after.decay) <= len(decay_pile) else (),
        decayed=after.decay[-1] if has_decayed else None,
        revealed=revealed,
        after=after,
    )


def check_night_cards(cards: Sequence[Card], moon_count: int) -> None:
    """Raise an error unless `cards` are exactly `moon_count` night cards."""
    check_pile("nightCards", cards, NIGHT_CARDS, len(NIGHT_CARDS))
    if len(cards) != moon_count:
        raise FungiError("NIGHT_COUNT", "nightCards", expected=moon_count, given=len(cards))


def _list_hidden_spent_cards(view: View, move: Move) -> list[Card]:
    """Return the cards that the opponent's `move` spends from the hidden part of its hand."""
    return list((Counter(move.spent_cards) - Counter(view.opponent.hand)).elements())


def _can_opponent_play(view: View, move: Move) -> bool:
    """Return whether `move` is legal for the opponent with at least one hand that `view` allows."""
    opponent, hidden_cards = view.opponent, _list_hidden_spent_cards(view, move)
    night_count = sum(card >= FIRST_NIGHT_CARD for card in hidden_cards)
    if len(hidden_cards) - night_count > opponent.unknown_day or night_count > opponent.unknown_night:
        return False
    if Counter(hidden_cards) - Counter(view.unseen) or any(
        BASKET <= card < FIRST_NIGHT_CARD for card in hidden_cards
    ):
        return False
    if move.action is Action.PASS and opponent.unknown_night:
        return False  # A night card can always be sold.
    state = view.canonical_state.copy()
    state["turn"] = _OPPONENT_SEAT
    # The other hidden cards are omitted: only their number affects this move, and the hand size has it.
    state["players"]["hand"][_OPPONENT_SEAT] = pack_hand((*opponent.hand, *hidden_cards))
    return move in list_legal_moves(state)


def count_draws(view: View, moves: Sequence[Move], mine: bool) -> list[tuple[int, int]]:
    """Return, for each of the legal `moves`, the numbers of forest cards and of night cards that it draws."""
    move_codes = np.array([CODE_BY_MOVE[move] for move in moves], np.uint16)
    draw_counts = np.empty((len(moves), 2), np.int64)
    # The counts depend on the size of a hand and not on its cards, so any consistent state gives them.
    seat = _OBSERVER_SEAT if mine else _OPPONENT_SEAT
    rules.write_draw_counts(view.canonical_state, State.create_record(), seat, move_codes, draw_counts)
    return [(day_count, night_count) for day_count, night_count in draw_counts.tolist()]


def build_dish(name: str, cards: Sequence[Card]) -> Portion:
    """Return the dish of `cards`, which exclude its pan, or raise MIXED_DISH for the field `name`."""
    kinds = {to_day_card(card) for card in cards} - {Card.BUTTER, Card.CIDER}
    if len(kinds) != 1 or sum(card >= FIRST_NIGHT_CARD for card in cards) > 1:
        raise FungiError("MIXED_DISH", name)
    kind, has_night_card = kinds.pop(), any(card >= FIRST_NIGHT_CARD for card in cards)
    return Portion(kind, cards.count(kind), has_night_card, cards.count(Card.BUTTER), cards.count(Card.CIDER))


def is_my_turn_after(view: View, mine: bool) -> bool:
    """Return whether the observer is to move in `view`, the view after a move by the player `mine` names."""
    if mine:
        return view.me.free_capacity < 0  # A player who owes discards moves again.
    return view.opponent.free_capacity >= 0


def list_possible_moves(view: View, mine: bool, action: Action | None = None) -> tuple[Move, ...]:
    """Return the observer's legal moves, or the opponent's with any hand that `view` allows.

    `action` restricts the opponent's moves to one type, to save time. It does not filter the observer's.
    """
    if (view.opponent if mine else view.me).free_capacity < 0 and not view.over:
        raise IllegalMove("NOT_YOUR_TURN")
    if mine:
        return view.legal_moves
    opponent = view.opponent
    return tuple(
        move
        for code, move in enumerate(MOVE_BY_CODE)
        if action in (None, move.action)
        and (code < FIRST_DISCARD_CODE or len(move.spent_cards) <= opponent.hand_size)
        and _can_opponent_play(view, move)
    )


def check_move_legal(view: View, move: Move, mine: bool) -> None:
    """Raise the error that explains why `move` is illegal in `view`, if it is."""
    if move not in list_possible_moves(view, mine, move.action):
        error = build_illegal_move_error(view, view.me if mine else view.opponent, move)
        error.field = "view" if view.over else "move"
        raise error


def advance_view(
    view: View, move: Move, mine: bool, revealed: Sequence[Card] = (), night_cards: Sequence[Card] = ()
) -> View:
    """Return the view after `move`, which drew the forest cards `revealed` and the observer's night cards."""
    check_move_legal(view, move, mine)
    check_night_cards(night_cards, get_taken_cards(view, move).count(Card.MOON) if mine else 0)
    check_pile("revealed", revealed, FOREST_CARDS, FOREST_SLOT_COUNT)
    state = view.build_state([] if mine else _list_hidden_spent_cards(view, move), [*revealed, *night_cards])
    assumed_discards = view.list_assumed_discards(state)
    state["turn"] = seat = _OBSERVER_SEAT if mine else _OPPONENT_SEAT
    rules.call_apply_move(state, CODE_BY_MOVE[move])
    drawn_count = view.deck_size - int(state["deck_size"])
    if drawn_count != len(revealed):
        raise FungiError("REVEALED_COUNT", "revealed", expected=drawn_count, given=len(revealed))
    dishes_by_seat = [view.me.dishes, view.opponent.dishes]
    if move.dish:
        dishes_by_seat[seat] += (move.dish,)
    next_view = build_view(state, _OBSERVER_SEAT, dishes_by_seat)
    if not assumed_discards:
        return next_view
    discarded = tuple((Counter(next_view.discarded) - Counter(assumed_discards)).elements())
    return replace(next_view, discarded=discarded, unknown_discarded=len(assumed_discards))
