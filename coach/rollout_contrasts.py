"""The differences between the rollouts of two moves: who gets which card, and what each dish scores.

The final lead is the sum of the dishes' points, so complete rollouts split the gap between two moves exactly,
by player and mushroom kind.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from funjai.coach.facts import count_held_mushrooms
from funjai.coach.immediate_contrasts import estimate_card_value
from funjai.coach.reason import Reason
from funjai.coach.rollouts import ME, OPPONENT, Rollouts
from funjai.engine import Card, Move, View
from funjai.engine.cards import CARDS, MUSHROOM_KIND_COUNT
from funjai.engine.tracking import get_taken_cards

MIN_PROBABILITY_GAP = 0.5  # A smaller difference in frequency often fails to replicate.
_MIN_DISH_GAP_POINTS, _MIN_STANDARD_ERRORS = 1.5, 2.5
_TYPICAL_WORTH_VARIANCE = 9.0  # Of a card's worth in one position around its average, in points squared.
_LATER_TAKE_DISCOUNT = 0.6  # On a later turn, the alternative would take something too.
_FULL_HAND_POINTS = 1.0
_LAST_TURN_POINTS = 1.5
_PILE_CARD_POINTS = 0.5  # For each card of a decay pile after its first.


def _create_event(
    kind: str, chance: float, rival_chance: float, event_points: float, **fields: Any
) -> Reason:
    """Return a reason of `kind` for an event that adds `event_points` to the mover's lead when it occurs."""
    worth = (chance - rival_chance) * event_points
    return Reason(kind, chance=chance, rival_chance=rival_chance, worth=worth, **fields)


def _find_frequency_gaps(higher: np.ndarray, lower: np.ndarray) -> Iterator[tuple[Card, int, float, float]]:
    """Yield each card that is taken more often in `higher`, its number of copies, and both frequencies.

    Both have shape (forest card, copy). The copy is the one with the largest gap.
    """
    gaps = higher - lower
    for card in np.flatnonzero(gaps.max(1) >= MIN_PROBABILITY_GAP).tolist():
        copy_index = int(gaps[card].argmax())
        yield CARDS[card], copy_index + 1, float(higher[card, copy_index]), float(lower[card, copy_index])


def _compare_takes(view: View, move: Move, means: np.void, rival_means: np.void) -> Iterator[Reason]:
    """Yield the visible cards that the player gets more often after `move`, or the opponent less often."""
    takes, rival_takes = means["takes"], rival_means["takes"]
    visible_cards, taken_cards = view.forest + view.decay, get_taken_cards(view, move)
    for card, copy_count, rival_chance, chance in _find_frequency_gaps(
        rival_takes[OPPONENT], takes[OPPONENT]
    ):
        if card in visible_cards and card != Card.FLY_AGARIC:
            held_count = count_held_mushrooms(view.opponent, card)
            form = "another" if copy_count > 1 else "held" if held_count else ""
            points = -estimate_card_value(view, view.opponent, card)
            yield _create_event(
                "OPPONENT_TAKES", chance, rival_chance, points, card=card, number=held_count, form=form
            )
    for card, copy_count, chance, rival_chance in _find_frequency_gaps(takes[ME], rival_takes[ME]):
        if card not in visible_cards or card == Card.FLY_AGARIC:
            continue
        points, held_count = estimate_card_value(view, view.me, card), count_held_mushrooms(view.me, card)
        form = "another" if copy_count > 1 else "held" if held_count else ""
        if copy_count <= taken_cards.count(card):
            kind, held_count = (
                "GETS_NOW",
                count_held_mushrooms(replace(view.me, hand=view.me.hand + taken_cards), card),
            )
            if card in (Card.BASKET, Card.MOON) and not form:
                form = str(card)
        else:
            kind, points = "GETS_LATER", points * _LATER_TAKE_DISCOUNT
            if means["buys"][card] > chance / 2 and copy_count == 1:
                form = "bought"
        yield _create_event(kind, chance, rival_chance, points, card=card, number=held_count, form=form)


def _compare_tempo(means: np.void, rival_means: np.void) -> Iterator[Reason]:
    """Yield the differences in decay piles taken, full hands and the last turn."""
    events = [
        ("HAND_JAMS", means["has_full_hand"][ME], rival_means["has_full_hand"][ME], -_FULL_HAND_POINTS, 0),
        (
            "OPPONENT_JAMS",
            means["has_full_hand"][OPPONENT],
            rival_means["has_full_hand"][OPPONENT],
            _FULL_HAND_POINTS,
            0,
        ),
        ("LAST_TURN", means["has_last_turn"], rival_means["has_last_turn"], _LAST_TURN_POINTS, 0),
    ]
    for kind, player, sign, source in (
        ("FULLER_PILE", ME, 1, means),
        ("OPPONENT_TAKES_PILE", OPPONENT, -1, rival_means),
    ):
        if frequency := source["takes_pile"][player]:
            size = round(source["pile_size"][player] / frequency)
            points = sign * (size - 1) * _PILE_CARD_POINTS
            events.append(
                (kind, means["takes_pile"][player], rival_means["takes_pile"][player], points, size)
            )
    for kind, chance, rival_chance, points, number in events:
        if abs(chance - rival_chance) >= MIN_PROBABILITY_GAP:
            yield _create_event(kind, float(chance), float(rival_chance), points, number=number)


def list_event_contrasts(
    view: View, move: Move, rollouts: Rollouts, rival_rollouts: Rollouts
) -> list[Reason]:
    """Return the events that favor `move`, each with a `worth` that is an average for the stage."""
    means, rival_means = rollouts.means, rival_rollouts.means
    return [*_compare_takes(view, move, means, rival_means), *_compare_tempo(means, rival_means)]


def _find_dish_obstacle(player: int, kind: int, higher_means: np.void, lower_means: np.void) -> str:
    """Return why `player` scores less for `kind` in `lower_means`: "no_pan", "no_time", or "" if unknown."""
    uncooked_gap = lower_means["is_uncooked"][player, kind] - higher_means["is_uncooked"][player, kind]
    if uncooked_gap < MIN_PROBABILITY_GAP:
        return ""
    return "no_pan" if lower_means["lacks_pan"][player] >= MIN_PROBABILITY_GAP else "no_time"


class DishGains:
    """What one move adds to the lead over a rival, by player and mushroom kind, from complete rollouts."""

    def __init__(self, rollouts: Rollouts, rival_rollouts: Rollouts) -> None:
        self._means, self._rival_means = rollouts.means, rival_rollouts.means
        pair_count = min(len(rollouts), len(rival_rollouts))
        points, rival_points = (
            item.records["dish_points"][:pair_count] for item in (rollouts, rival_rollouts)
        )
        self._variances = (points - rival_points).var(0) / pair_count
        self._gains = (self._means["dish_points"] - self._rival_means["dish_points"]) * [[1], [-1]]

    def refine_worth(self, player: int, kind: int, typical_worth: float) -> float:
        """Return the mean of `typical_worth` and the measured gain, each weighted by its precision."""
        weight = _TYPICAL_WORTH_VARIANCE / (_TYPICAL_WORTH_VARIANCE + self._variances[player, kind])
        return float(typical_worth + weight * (self._gains[player, kind] - typical_worth))

    def list_contrasts(self, view: View) -> list[Reason]:
        """Return a reason for each significant gain in a kind that its player holds, or can see in `view`."""
        means, rival_means, contrasts = self._means, self._rival_means, []
        min_gains = np.maximum(_MIN_DISH_GAP_POINTS, _MIN_STANDARD_ERRORS * np.sqrt(self._variances))
        for index in np.flatnonzero(self._gains >= min_gains).tolist():
            player, kind = divmod(index, MUSHROOM_KIND_COUNT)
            holder, card = view.me if player == ME else view.opponent, CARDS[kind]
            if not (count_held_mushrooms(holder, card) or card in view.forest + view.decay):
                continue
            higher_means, lower_means = (means, rival_means) if player == ME else (rival_means, means)
            contrasts.append(
                Reason(
                    "BIGGER_DISH" if player == ME else "OPPONENT_DISH",
                    card,
                    number=round(rival_means["dish_points"][player, kind]),
                    points=round(means["dish_points"][player, kind]),
                    form=_find_dish_obstacle(player, kind, higher_means, lower_means),
                    worth=self.refine_worth(player, kind, 0),
                )
            )
        return contrasts
