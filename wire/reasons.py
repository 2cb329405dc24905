"""Converts the coach's reasons and threats to localized messages."""

from functools import lru_cache

from funjai.coach.reason import Reason
from funjai.coach.threats import Threat, find_opponent_dish
from funjai.engine import Card, Move, View
from funjai.engine.tracking import get_taken_cards
from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

_MIN_QUOTED_POINTS = 0.75
# The sentences of these kinds have points of their own.
_KINDS_WITH_POINTS = ("BIGGER_DISH", "OPPONENT_DISH", "VALUABLE_CARD", "PASSES_UP")


def get_side_name(mine: bool) -> str:
    """Return the value of the catalogues' `$side`: "me" for the reader, or else "opponent"."""
    return "me" if mine else "opponent"


@lru_cache(8192)
def _describe_reason(
    translator: Translator, key: str, card: Card | None, count: int, points: int, is_certain: bool, mine: bool
) -> str:
    """Return the sentences of the message `key`. `mine` says whether their subject is the reader."""
    return translator.translate(
        key,
        **translator.localize_parameters({"card": card}),
        count=count,
        points=points,
        certainty="sure" if is_certain else "likely",
        side=get_side_name(mine),
    )


def reason_to_proto(translator: Translator, reason: Reason, is_readers_move: bool) -> pb.Reason:
    """Return the message of `reason`, for a reader who makes the move or else is the mover's opponent."""
    section = "drawback" if reason.is_drawback else "reason"
    key = ".".join(filter(None, (section, reason.kind, reason.form)))
    mine = is_readers_move != reason.is_about_opponent
    text = _describe_reason(
        translator, key, reason.card, reason.number, reason.points, reason.is_certain, mine
    )
    if reason.worth >= _MIN_QUOTED_POINTS and (reason.form or reason.kind not in _KINDS_WITH_POINTS):
        text = translator.translate(f"worth.{section}", reason=text, points=round(reason.worth))
    return pb.Reason(
        kind=f"KIND_{reason.kind}",  # type: ignore[arg-type]
        card=encode.card(reason.card),
        count=reason.number,
        points=reason.points,
        text=text,
        rival=str(reason.rival or ""),
        chance=reason.chance,
        rival_chance=reason.rival_chance,
        worth=reason.worth,
        is_drawback=reason.is_drawback,
    )


def _threat_to_proto(translator: Translator, threat: Threat) -> pb.Threat:
    """Return the message of `threat`."""
    form = ".held" if threat.kind == "TAKES" and threat.held_count else ""
    text = translator.translate(
        f"threat.{threat.kind}{form}",
        **translator.localize_parameters({"card": threat.card}),
        chance=threat.chance,
        points=threat.points,
        count=threat.held_count,
    )
    return pb.Threat(
        kind=f"KIND_{threat.kind}",  # type: ignore[arg-type]
        card=encode.card(threat.card),
        chance=threat.chance,
        points=threat.points,
        text=text,
    )


def threats_to_proto(
    translator: Translator, view: View, move: Move | None, threats: list[Threat]
) -> pb.ListThreatsResponse:
    """Return the response for `threats`, the replies to `move` in `view`."""
    sentences = []
    if dish := find_opponent_dish(view):
        card_fields = translator.localize_parameters({"card": dish.mushroom})
        sentences.append(
            translator.translate("threats.dish", **card_fields, count=dish.size, points=dish.points)
        )
    if not threats:
        sentences.append(translator.translate("threats.none"))
    elif move:
        description = translator.describe_move(move, get_taken_cards(view, move))
        sentences.append(translator.translate("threats.after_move", move=description))
    else:
        sentences.append(
            translator.translate(
                "threats.after_discards" if view.me.free_capacity < 0 else "threats.after_pass"
            )
        )
    return pb.ListThreatsResponse(
        threats=[_threat_to_proto(translator, threat) for threat in threats], description=" ".join(sentences)
    )
