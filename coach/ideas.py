"""The ideas that the course teaches, and which of them a mistake missed.

No search is run. Each idea has a rule that estimates, from the measured values, how many points of the
difference between the two moves it accounts for. The idea that accounts for most is the answer.
"""

import math
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from funjai.coach.values import get_card_value, get_mushroom_value, get_pan_value, get_stick_value
from funjai.engine import Action, Card, Game, Move, PlayerView, View
from funjai.engine.cards import MUSHROOMS
from funjai.engine.rules import get_slot_cost
from funjai.engine.tracking import get_taken_cards

MIN_EXPLAINED_POINTS = 1.0  # An idea that accounts for less is not reported.
_ENDING_CARD_COUNT = 18  # In the deck and the forest together: about six turns for each player.
_LOW_FREE_CAPACITY, _AMPLE_FREE_CAPACITY = 2, 5  # In cards.
_USEFUL_CARD_POINTS = 1.0  # A card that is worth less mainly takes up room.
_MIN_BASKET_POINTS = 2.0  # A basket is worth more until the last third of the game.
_FAIR_SALE_POINTS = 2.0  # A sale that gains less is not worth its turn.
_AMPLE_STICK_COUNT = 6  # Enough for every slot. More sticks are counted at half their value.


class Idea(StrEnum):
    """The id of a lesson, in the order of the course."""

    MOONS = "moons"
    BASKETS = "baskets"
    SETS = "sets"
    SELLING = "selling"
    STICKS = "sticks"
    DECAY = "decay"
    HAND_ROOM = "hand_room"
    WAITING = "waiting"
    OPPONENT = "opponent"
    ENDING = "ending"


def _estimate_cards(cards: Sequence[Card], player: PlayerView, deck_size: int) -> list[float]:
    """Return the points that each of the forest `cards` adds, if `player` gets them in this order."""
    values = []
    for index, card in enumerate(cards):
        copy_count = cards[:index].count(card)
        if card in MUSHROOMS:
            values.append(get_mushroom_value(card, player.get_held_portion(card).size + copy_count))
        elif card == Card.PAN:
            values.append(get_pan_value(bool(player.empty_pans or copy_count or card in player.hand)))
        else:
            values.append(get_card_value(card, deck_size))
    return values


class _Outcome(NamedTuple):
    """The immediate effects of `move`. Values are in points."""

    move: Move
    taken: tuple[Card, ...]
    card_values: list[float]  # By index into `taken`.
    price: float  # Of the sticks paid.
    sale_gain: float  # The sticks received minus the mushrooms sold.
    free_capacity: int  # After the move: negative if discards are owed.
    reply_gain: float  # Of the opponent's best take on the next turn, minus its price.

    @property
    def gain(self) -> float:
        """The value of what the move takes or sells."""
        return sum(self.card_values) - self.price + self.sale_gain

    @property
    def mushroom_value(self) -> float:
        """The value of the mushrooms taken."""
        return sum(
            value for card, value in zip(self.taken, self.card_values, strict=True) if card in MUSHROOMS
        )

    @property
    def clutter_count(self) -> int:
        """The number of cards taken that are of little use."""
        return sum(
            value < _USEFUL_CARD_POINTS and card not in (Card.BASKET, Card.FLY_AGARIC)
            for card, value in zip(self.taken, self.card_values, strict=True)
        )


def _estimate_price(move: Move, deck_size: int) -> float:
    """Return the value of the sticks that `move` pays."""
    return get_slot_cost(move.slot - 1) * get_stick_value(deck_size)


def _estimate_sale(view: View, move: Move) -> float:
    """Return the value of the sticks that `move` receives, minus that of the mushrooms that it sells."""
    if not (sale := move.sale):
        return 0.0
    held_count = view.me.get_held_portion(sale.mushroom).size
    sold_value = sum(get_mushroom_value(sale.mushroom, count) for count in range(held_count)[-sale.size :])
    needed_count = min(sale.sticks, max(0, _AMPLE_STICK_COUNT - view.me.sticks))
    return (sale.sticks + needed_count) / 2 * get_stick_value(view.deck_size) - sold_value


def _estimate_reply(view: View, next_view: View) -> float:
    """Return the value, minus the price, of the opponent's best take in `next_view`, which follows `view`."""
    # The cards that refilled the forest are arbitrary, and so left out.
    known_slot_count = len(next_view.forest) - (view.deck_size - next_view.deck_size)
    return max(
        (
            sum(_estimate_cards(get_taken_cards(next_view, reply), view.opponent, view.deck_size))
            - _estimate_price(reply, view.deck_size)
            for reply in next_view.legal_moves
            if reply.slot <= known_slot_count
        ),
        default=0.0,
    )


def _build_outcome(view: View, move: Move) -> _Outcome:
    """Return the effects of the legal `move` in `view`."""
    game = Game.from_view(view, seed=0)
    game.play(move)
    taken, next_view = get_taken_cards(view, move), game.view(1)
    return _Outcome(
        move,
        taken,
        _estimate_cards(taken, view.me, view.deck_size),
        _estimate_price(move, view.deck_size),
        _estimate_sale(view, move),
        next_view.opponent.free_capacity,
        max(0.0, _estimate_reply(view, next_view)) if game.turn else 0.0,
    )


def _explain_by_card(card: Card, view: View, played: _Outcome, best: _Outcome) -> float:
    """Return the value of the copies of `card` that `best` takes and `played` does not, minus their price."""
    extra_count = best.taken.count(card) - played.taken.count(card)
    if extra_count <= 0:
        return 0.0
    return extra_count * get_card_value(card, view.deck_size) - max(0.0, best.price - played.price) / 2


def _explain_by_moons(view: View, played: _Outcome, best: _Outcome) -> float:
    """`best` takes a moon."""
    return _explain_by_card(Card.MOON, view, played, best)


def _explain_by_baskets(view: View, played: _Outcome, best: _Outcome) -> float:
    """`best` takes a basket early, or `played` takes one late."""
    basket_value = get_card_value(Card.BASKET, view.deck_size)
    if basket_value >= _MIN_BASKET_POINTS:
        return _explain_by_card(Card.BASKET, view, played, best)
    if played.taken == (Card.BASKET,) and Card.BASKET not in best.taken:
        return _MIN_BASKET_POINTS - basket_value + MIN_EXPLAINED_POINTS
    return 0.0


def _explain_by_sets(view: View, played: _Outcome, best: _Outcome) -> float:
    """`best` takes a mushroom that suits the hand better than what `played` takes."""
    if len(best.taken) != 1 or best.taken[0] not in MUSHROOMS:
        return 0.0
    return best.mushroom_value - max([0.0, *played.card_values])


def _explain_by_selling(view: View, played: _Outcome, best: _Outcome) -> float:
    """`best` sells mushrooms that are worth more as sticks, or `played` sells some that are not."""
    if best.move.sale and played.move.sale:
        return best.sale_gain - played.sale_gain
    if best.move.sale:
        is_cooked_instead = played.move.dish and played.move.dish.mushroom == best.move.sale.mushroom
        return math.inf if is_cooked_instead else best.sale_gain
    return _FAIR_SALE_POINTS - played.sale_gain if played.move.sale else 0.0


def _explain_by_sticks(view: View, played: _Outcome, best: _Outcome) -> float:
    """`played` pays more sticks than `best`, for a card that is not worth the difference."""
    return min(played.price - best.price, best.gain - played.gain if best.taken else -played.gain)


def _explain_by_decay(view: View, played: _Outcome, best: _Outcome) -> float:
    """`best` takes a decay pile of several cards, which together are worth more than what `played` gets."""
    return sum(best.card_values) - max(0.0, played.gain) if len(best.taken) > 1 else 0.0


def _explain_by_hand_room(view: View, played: _Outcome, best: _Outcome) -> float:
    """`played` leaves the hand nearly full or forces discards, or fills it with cards of little use."""
    extra_room = best.free_capacity - played.free_capacity
    if extra_room <= 0 or Card.BASKET in best.taken:
        return 0.0
    extra_clutter_count = played.clutter_count - best.clutter_count
    if extra_clutter_count > 1 and played.free_capacity < _AMPLE_FREE_CAPACITY:
        return extra_clutter_count
    if not played.taken:
        return 0.0
    # The hand must be fuller for this idea if `best` takes cards too, or if `played` takes useful ones.
    max_free_capacity = 0 if best.taken else _LOW_FREE_CAPACITY - (not played.clutter_count)
    if played.free_capacity > max_free_capacity:
        return 0.0
    return (1 + _LOW_FREE_CAPACITY - max(-1, played.free_capacity)) * MIN_EXPLAINED_POINTS


def _explain_by_waiting(view: View, played: _Outcome, best: _Outcome) -> float:
    """`played` cooks a dish that could wait, while `best` takes cards."""
    if not (played.move.dish and best.taken):
        return 0.0
    return sum(best.card_values) + MIN_EXPLAINED_POINTS


def _explain_by_opponent(view: View, played: _Outcome, best: _Outcome) -> float:
    """`played` leaves the opponent a better take than `best` does, and a moon or pile is not the reason."""
    if min(played.free_capacity, best.free_capacity) < 0:  # The turn has not ended, so there is no reply.
        return 0.0
    if any(
        rule(view, played, best) >= MIN_EXPLAINED_POINTS for rule in (_explain_by_moons, _explain_by_decay)
    ):
        return 0.0
    return played.reply_gain - best.reply_gain


def _is_ending_mistake(view: View, played: _Outcome, best: _Outcome) -> bool:
    """Return whether, in the last turns, `played` delays the best dish or passes up a needed pan."""
    if view.deck_size + len(view.forest) > _ENDING_CARD_COUNT:
        return False
    if best.move.dish:
        return not played.move.dish or played.move.dish.points < best.move.dish.points
    needs_pan = not view.me.empty_pans and Card.PAN not in view.me.hand
    return needs_pan and Card.PAN in best.taken and Card.PAN not in played.taken


_RULES: dict[Idea, Callable[[View, _Outcome, _Outcome], float]] = {
    Idea.MOONS: _explain_by_moons,
    Idea.BASKETS: _explain_by_baskets,
    Idea.SETS: _explain_by_sets,
    Idea.SELLING: _explain_by_selling,
    Idea.STICKS: _explain_by_sticks,
    Idea.DECAY: _explain_by_decay,
    Idea.HAND_ROOM: _explain_by_hand_room,
    Idea.WAITING: _explain_by_waiting,
    Idea.OPPONENT: _explain_by_opponent,
}


def classify_mistake(view: View, played: Move, best: Move) -> str:
    """Return the id of the idea that `played` missed in `view`, where `best` is better, or else "".

    Both moves must be legal.
    """
    if played == best or played.action is Action.DISCARD:
        return ""
    played_outcome, best_outcome = _build_outcome(view, played), _build_outcome(view, best)
    if _is_ending_mistake(view, played_outcome, best_outcome):
        return Idea.ENDING.value
    points = {idea: rule(view, played_outcome, best_outcome) for idea, rule in _RULES.items()}
    idea = max(points, key=points.__getitem__)
    return idea.value if points[idea] >= MIN_EXPLAINED_POINTS else ""
