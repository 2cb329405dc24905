"""Plays a line of moves from a view, with placeholders for the cards that are not revealed yet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from funjai.engine.cards import FIRST_NIGHT_CARD, Card
from funjai.engine.errors import FungiError
from funjai.engine.moves import Action, Move
from funjai.engine.tracking import (
    Event,
    advance_view,
    build_event,
    check_move_legal,
    count_draws,
    is_my_turn_after,
)
from funjai.engine.view import View


class PreviewStep(NamedTuple):
    """One move of a line. The `revealed` and `night_cards` of its event are placeholders."""

    event: Event
    unrevealed_count: int  # The placeholders at the end of the forest after it.
    night_cards: tuple[Card, ...]  # The placeholders in the observer's hand after it.


def _choose_placeholders(view: View, unrevealed_count: int, reserved_cards: Counter[Card]) -> list[Card]:
    """Return the cards that may be unrevealed, without `reserved_cards`. Those of no hand are first."""
    pool = Counter(view.unseen + view.forest[len(view.forest) - unrevealed_count :]) - reserved_cards
    return sorted(pool.elements(), reverse=True)


def preview_line(view: View, moves: Sequence[Move]) -> Iterator[PreviewStep]:
    """Yield a step for each of `moves`, the first by the observer, while no placeholder can affect them."""
    mine, unrevealed_count, drawn_night_cards = True, 0, list[Card]()
    for index, move in enumerate(moves):
        visible_count = len(view.forest) - unrevealed_count
        if mine and drawn_night_cards:
            return
        if unrevealed_count and (move.slot > visible_count or visible_count <= bool(move.slot)):
            return
        # The placeholders are chosen anew, so that none is a hidden card that this move spends.
        reserved_cards = Counter(() if mine else move.spent_cards) - Counter(view.opponent.hand)
        placeholders = _choose_placeholders(view, unrevealed_count, reserved_cards)
        day_cards = [card for card in placeholders if card < FIRST_NIGHT_CARD]
        if len(day_cards) < unrevealed_count:
            return
        view = replace(view, forest=(*view.forest[:visible_count], *day_cards[:unrevealed_count]))
        try:
            check_move_legal(view, move, mine)
        except FungiError as error:
            if reserved_cards or (move.action is Action.PASS and not mine):
                return  # A search's line can join moves from different hands of the opponent.
            error.field = f"moves[{index}]"
            raise
        [(day_count, night_count)] = count_draws(view, [move], mine)
        revealed = day_cards[unrevealed_count : unrevealed_count + day_count]
        night_cards = [card for card in placeholders if card >= FIRST_NIGHT_CARD][: night_count * mine]
        event = build_event(view, advance_view(view, move, mine, revealed, night_cards), move, mine)
        unrevealed_count += day_count
        drawn_night_cards += night_cards
        yield PreviewStep(event, unrevealed_count, tuple(drawn_night_cards))
        view, mine = event.after, is_my_turn_after(event.after, mine)
