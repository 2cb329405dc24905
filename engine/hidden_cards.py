"""One choice of all the cards that a view does not show."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from funjai.engine.cards import (
    DAY_HAND_CARD_COUNT,
    FIRST_NIGHT_CARD,
    FOREST_CARDS,
    HAND_CARDS,
    NIGHT_CARDS,
    Card,
)
from funjai.engine.errors import FungiError
from funjai.engine.view import View, check_pile


class HiddenCards(NamedTuple):
    """The opponent's unknown cards, and both decks in draw order. Any other unseen card is discarded."""

    opponent_cards: tuple[Card, ...]
    deck: tuple[Card, ...]
    night_deck: tuple[Card, ...]


def _split_day_night(cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """Return the day cards and the night cards of `cards`, each in their original order."""
    return [card for card in cards if card < FIRST_NIGHT_CARD], [
        card for card in cards if card >= FIRST_NIGHT_CARD
    ]


def _count_night_deck(view: View) -> int:
    """Return the number of cards in the night deck of `view`."""
    return len(_split_day_night(view.unseen)[1]) - view.opponent.unknown_night


def _check_partial_choice(view: View, cards: HiddenCards) -> None:
    """Raise an error unless `cards` are unseen in `view`, and fit the opponent's hand and both decks."""
    hand_day, hand_night = _split_day_night(cards.opponent_cards)
    check_pile("opponentCards", hand_day, HAND_CARDS, view.opponent.unknown_day)
    check_pile("opponentCards", hand_night, HAND_CARDS, view.opponent.unknown_night)
    check_pile("deck", cards.deck, FOREST_CARDS, view.deck_size)
    check_pile("nightDeck", cards.night_deck, NIGHT_CARDS, _count_night_deck(view))
    view.build_state(
        cards.opponent_cards, cards.deck + cards.night_deck
    )  # Raises for a card that is not left.


def check_hidden_cards(view: View, cards: HiddenCards) -> None:
    """Raise an error unless `cards` are a complete choice for `view`."""
    _check_partial_choice(view, cards)
    for name, pile, expected_count in (
        ("opponentCards", cards.opponent_cards, view.opponent.unknown_day + view.opponent.unknown_night),
        ("deck", cards.deck, view.deck_size),
        ("nightDeck", cards.night_deck, _count_night_deck(view)),
    ):
        if len(pile) != expected_count:
            raise FungiError("WRONG_COUNT", name, count=len(pile), expected=expected_count)


def sample_hidden_cards(
    view: View, rng: random.Random, opponent_cards: Sequence[Card] = (), next_cards: Sequence[Card] = ()
) -> HiddenCards:
    """Return a sample in which the opponent holds `opponent_cards`, and `next_cards` top their decks."""
    (hand_day, hand_night), (deck, night_deck) = map(_split_day_night, (opponent_cards, next_cards))
    _check_partial_choice(view, HiddenCards(tuple(opponent_cards), tuple(deck), tuple(night_deck)))
    day_cards, night_cards = _split_day_night(
        list((Counter(view.unseen) - Counter([*opponent_cards, *next_cards])).elements())
    )
    holdable_cards = [card for card in day_cards if card < DAY_HAND_CARD_COUNT]
    added_cards = rng.sample(holdable_cards, view.opponent.unknown_day - len(hand_day))
    added_cards += rng.sample(night_cards, view.opponent.unknown_night - len(hand_night))
    day_cards, night_cards = _split_day_night(
        list((Counter(day_cards + night_cards) - Counter(added_cards)).elements())
    )
    return HiddenCards(
        (*opponent_cards, *added_cards),
        (*deck, *rng.sample(day_cards, view.deck_size - len(deck))),
        (*night_deck, *rng.sample(night_cards, len(night_cards))),
    )
