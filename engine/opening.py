"""Builds the first view of a game that was dealt outside the engine, such as with physical cards."""

from collections import Counter
from collections.abc import Sequence

from funjai.engine.cards import DEALT_CARD_COUNT, DECK, FOREST_CARDS, FOREST_SLOT_COUNT, NIGHT_CARDS, Card
from funjai.engine.errors import ImpossibleView
from funjai.engine.game import Game
from funjai.engine.tracking import REVEALED_WHEN_DEALT, check_night_cards
from funjai.engine.view import View, check_pile


def build_opening_view(
    forest: Sequence[Card], dealt: Sequence[Card], night_cards: Sequence[Card], opponent_shows: Sequence[Card]
) -> View:
    """Return the view of the player who was dealt the cards `dealt`, and drew `night_cards` for its moons.

    `opponent_shows` are the baskets, fly agarics and moons that were dealt to the opponent.
    """
    revealed_cards: list[Card] = []
    for field_name, cards, allowed_cards, min_count, max_count in (
        ("forest", forest, FOREST_CARDS, FOREST_SLOT_COUNT, FOREST_SLOT_COUNT),
        ("dealt", dealt, FOREST_CARDS, DEALT_CARD_COUNT, DEALT_CARD_COUNT),
        ("opponentShows", opponent_shows, REVEALED_WHEN_DEALT, 0, DEALT_CARD_COUNT),
    ):
        check_pile(field_name, cards, allowed_cards, max_count)
        if len(cards) < min_count:
            raise ImpossibleView("WRONG_COUNT", field_name, count=len(cards), expected=min_count)
        revealed_cards += cards
        # The other cards stay sorted, so the rest of the opponent's deal consists of mushrooms.
        deck = _move_to_top(field_name, DECK, revealed_cards)
    check_night_cards(night_cards, dealt.count(Card.MOON))
    return Game(deck, _move_to_top("nightCards", NIGHT_CARDS, night_cards)).view(0)


def _move_to_top(field_name: str, deck: Sequence[Card], top_cards: Sequence[Card]) -> list[Card]:
    """Return `deck` reordered to start with `top_cards`, or raise NOT_IN_DECK for `field_name`."""
    if excess_cards := Counter(top_cards) - Counter(deck):
        raise ImpossibleView("NOT_IN_DECK", field_name, card=next(iter(excess_cards)))
    return [*top_cards, *(Counter(deck) - Counter(top_cards)).elements()]
