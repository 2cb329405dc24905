"""Necessary conditions for a view to occur between two turns of a game that was played from its deal.

`View` itself accepts an incomplete discard pile. A tracked game must account for every card.
"""

from math import ceil

from funjai.engine.cards import (
    DEALT_CARD_COUNT,
    DECAY_LIMIT,
    DECK_SIZE,
    FIRST_NIGHT_CARD,
    FOREST_SLOT_COUNT,
    MIN_SALE_SIZE,
    MUSHROOMS,
    NIGHT_CARDS,
    Card,
)
from funjai.engine.errors import FungiError, ImpossibleView
from funjai.engine.view import PlayerView, View, check_range, list_missing_cards

_FOREST_CARD_COUNT = DECK_SIZE - 2 * DEALT_CARD_COUNT  # The cards that pass through the forest in one game.


def check_deck_size(view: View, deck_size: int | None) -> None:
    """Raise WRONG_DECK_SIZE unless `deck_size` is None or the size that the other cards of `view` imply."""
    if deck_size is not None and (difference := view.deck_size - deck_size):
        message_key = "WRONG_DECK_SIZE.missing" if difference > 0 else "WRONG_DECK_SIZE.extra"
        raise FungiError(
            message_key, "deckSize", given=deck_size, expected=view.deck_size, difference=abs(difference)
        )


def _count_owned_cards(player: PlayerView) -> int:
    """Count the cards in the hand and the tableau of `player`, without the starting pan."""
    return len(player.cards) + player.unknown_day + player.unknown_night - 1


def _count_min_turns(player: PlayerView) -> int:
    """Return a lower bound on the number of turns that `player` has had."""
    gained_count = max(0, _count_owned_cards(player) - DEALT_CARD_COUNT) + player.poison_turns
    take_count, placed_pan_count = ceil(gained_count / DECAY_LIMIT), max(0, player.empty_pans - 1)
    sale_count = 1 if player.sticks else 0
    return take_count + placed_pan_count + len(player.dishes) + sale_count


def _check_discard_pile(view: View, max_turn_count: int) -> None:
    """Check `view.discarded` against the sticks, the dealt cards and the cleared decay piles."""
    players = view.me, view.opponent
    portions = [PlayerView(view.discarded).get_held_portion(kind) for kind in MUSHROOMS]
    max_sticks = sum(portion.sticks for portion in portions if portion.size >= MIN_SALE_SIZE)
    if (sticks := sum(player.sticks for player in players)) > max_sticks:
        raise ImpossibleView("STICKS_WITHOUT_SALE", "discarded", sticks=sticks, limit=max_sticks)
    if sum(max(0, DEALT_CARD_COUNT - _count_owned_cards(player)) for player in players) > len(view.discarded):
        raise ImpossibleView("DEALT_CARDS_MISSING", dealt=DEALT_CARD_COUNT)
    # A basket, or a moon that drew no night card, is only discarded with a full decay pile.
    night_count = view.opponent.unknown_night + sum(
        card >= FIRST_NIGHT_CARD for card in view.discarded + view.me.cards + view.opponent.cards
    )
    unused_count = view.discarded.count(Card.BASKET) + view.discarded.count(Card.MOON) - night_count
    cleared_count = DECAY_LIMIT * ceil(unused_count / DECAY_LIMIT)
    day_discard_count = sum(card < FIRST_NIGHT_CARD for card in view.discarded)
    taken_count = night_count + sum(player.poison_turns for player in players)  # Moons and fly agarics.
    if cleared_count > min(day_discard_count - taken_count, max_turn_count - len(view.decay)):
        raise ImpossibleView("DISCARDED_WITHOUT_DECAY", "discarded", count=unused_count, size=DECAY_LIMIT)


def check_reachable(view: View, deck_size: int | None = None) -> None:
    """Raise an error if no game shows `view` between two turns, with `deck_size` cards in the deck if given.

    The conditions are not sufficient: only `deck_size` reliably detects an omitted card.
    """
    players = {"me": view.me, "opponent": view.opponent}
    for side, player in players.items():
        if not player.empty_pans and not player.dishes:
            raise ImpossibleView("STARTING_PAN_MISSING", f"{side}.emptyPans", side=side)
    check_deck_size(view, deck_size)
    # Each turn removes at least one card from the forest.
    max_turn_count = _FOREST_CARD_COUNT - view.deck_size - len(view.forest)
    if max_turn_count < 0:
        raise ImpossibleView(
            "DECK_TOO_LARGE", count=view.deck_size, limit=_FOREST_CARD_COUNT - FOREST_SLOT_COUNT
        )
    if max_turn_count and not view.decay and not view.over:
        raise ImpossibleView("DECAY_MISSING", "decay")
    min_turn_counts = [_count_min_turns(player) for player in players.values()]
    min_turn_count = max(len(view.decay), sum(min_turn_counts), 2 * max(min_turn_counts) - 1)
    if min_turn_count > max_turn_count:
        raise ImpossibleView(
            "TOO_FEW_TURNS", needed=min_turn_count, deck=view.deck_size, limit=max_turn_count
        )
    if not view.unknown_discarded:
        _check_discard_pile(view, max_turn_count)


def infer_unknown_discards(
    forest: tuple[Card, ...],
    players: tuple[PlayerView, PlayerView],
    decay: tuple[Card, ...],
    discarded: tuple[Card, ...],
    deck_size: int,
) -> View:
    """Return the view in which the unseen day cards beyond `deck_size` are unknown discarded cards.

    `players` are the observer and the opponent. A moon is added to `discarded` for each drawn night card.
    """
    me, opponent = players
    night_count = opponent.unknown_night + sum(
        card >= FIRST_NIGHT_CARD for card in discarded + me.cards + opponent.cards
    )
    discarded += (Card.MOON,) * (min(night_count, len(NIGHT_CARDS)) - discarded.count(Card.MOON))
    unseen_day_count = sum(
        card < FIRST_NIGHT_CARD
        for card in list_missing_cards(forest + decay + discarded + me.cards + opponent.cards)
    )
    check_range("deckSize", deck_size, _FOREST_CARD_COUNT - FOREST_SLOT_COUNT)
    return View(
        forest, me, opponent, decay, discarded, max(0, unseen_day_count - opponent.unknown_day - deck_size)
    )
