"""Explains why one move is better than another, by the differences that account for most of their gap."""

from funjai.coach.immediate_contrasts import list_immediate_contrasts
from funjai.coach.reason import Reason
from funjai.coach.rollout_contrasts import DishGains, list_event_contrasts
from funjai.coach.rollouts import ME, OPPONENT, Rollouts
from funjai.engine import Move, View
from funjai.engine.cards import MUSHROOM_KIND_COUNT

_MIN_SHARES = (0.25, 0.4)  # Of the gap, for the first contrast and for the second.
_MIN_WORTH_POINTS = 0.2
_RISK_POINTS = 0.3  # With a smaller gap in points, the better move only wins more often.
_KINDS_THAT_MOVE_MUSHROOMS = ("GETS_NOW", "GETS_LATER", "OPPONENT_TAKES", "KEEPS")


def _attach_dishes(view: View, causes: list[Reason], gains: DishGains) -> list[Reason]:
    """Return `causes`, with the measured worth of their mushrooms, and the dishes that none explains."""
    dish_by_subject = {(dish.is_about_opponent, dish.card): dish for dish in gains.list_contrasts(view)}
    contrasts = []
    for cause in causes:
        kind = cause.card
        if cause.kind in _KINDS_THAT_MOVE_MUSHROOMS and kind is not None and kind < MUSHROOM_KIND_COUNT:
            dish_by_subject.pop((cause.is_about_opponent, kind), None)
            player = OPPONENT if cause.is_about_opponent else ME
            cause = cause._replace(worth=gains.refine_worth(player, kind, cause.worth))
        contrasts.append(cause)
    return [*contrasts, *dish_by_subject.values()]


def _merge_contrasts(contrasts: list[Reason]) -> list[Reason]:
    """Return one contrast for each card, with the worth of all that concern it, by descending worth."""
    contrasts = sorted(contrasts, key=lambda contrast: -contrast.worth)
    # A purchase says what saved sticks are for, and an event says more than a card's typical value.
    purchase = next((item for item in contrasts if item.form == "bought" and item.worth > 0), None)
    contrasts.sort(key=lambda item: (item is not purchase, item.kind == "VALUABLE_CARD"))
    merged: dict[object, Reason] = {}
    for contrast in contrasts:
        subject: object = contrast.kind if contrast.card is None else contrast.card
        if purchase and contrast.kind == "SAVES_STICKS":
            subject = purchase.card
        if subject not in merged:
            merged[subject] = contrast
        elif contrast.kind != "VALUABLE_CARD":
            merged[subject] = merged[subject]._replace(worth=merged[subject].worth + max(0, contrast.worth))
    return sorted(merged.values(), key=lambda contrast: -contrast.worth)


def list_contrasts(
    view: View, move: Move, alternative: Move, gap_points: float, rollouts: tuple[Rollouts, Rollouts] | None
) -> list[Reason]:
    """Return at least one reason that favors `move`, which leads `alternative` by `gap_points`.

    `rollouts` are those of `move` and of `alternative`. Without them, only immediate effects count. An
    advantage can exceed the gap, since `alternative` has advantages too, so the worths are capped at it.
    """
    contrasts = list_immediate_contrasts(view, move, alternative)
    if rollouts:
        contrasts += list_event_contrasts(view, move, *rollouts)
        if rollouts[0].is_complete:
            contrasts = _attach_dishes(view, contrasts, DishGains(*rollouts))
    reasons, unexplained_points = [], max(0, gap_points)
    for contrast, min_share in zip(_merge_contrasts(contrasts), _MIN_SHARES, strict=False):
        if contrast.worth < max(_MIN_WORTH_POINTS, min_share * gap_points):
            break
        reasons.append(contrast._replace(rival=alternative, worth=min(contrast.worth, unexplained_points)))
        unexplained_points -= reasons[-1].worth
    form = "risk" if gap_points < _RISK_POINTS else ""
    return reasons or [Reason("SEARCH_GAP", rival=alternative, form=form)]
