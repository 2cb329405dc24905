"""A reason for or against a move, before it is translated."""

from typing import NamedTuple

from funjai.engine import Card, Move

_DECISIVE_PROBABILITY_GAP = 0.85


class Reason(NamedTuple):
    """One reason. `Reason.Kind` in the proto defines the meaning of the other fields for each `kind`."""

    kind: str
    card: Card | None = None
    number: int = 0
    points: int = 0
    rival: Move | None = None  # The move that it is compared with.
    chance: float = 0.0  # The frequency of the event in rollouts after the move.
    rival_chance: float = 0.0  # The same after `rival`.
    form: str = ""  # Selects a variant of the kind's message.
    worth: float = 0.0  # The points of the gap between the two moves that it accounts for.
    is_drawback: bool = False

    @property
    def is_certain(self) -> bool:
        """Whether it has no frequencies, or they are nearly 1 after one move and nearly 0 after the other."""
        return not 0 < abs(self.chance - self.rival_chance) < _DECISIVE_PROBABILITY_GAP

    @property
    def is_about_opponent(self) -> bool:
        """Whether its subject is the mover's opponent."""
        return self.kind.startswith("OPPONENT") or self.kind == "DENIES"


# These kinds state what the better move does. The others state an event, with a figure for each move.
_DRAWBACK_KINDS = {
    "GETS_NOW": "MISSES",
    "VALUABLE_CARD": "PASSES_UP",
    "KEEPS": "SPENDS",
    "SAVES_STICKS": "FEWER_STICKS",
    "AVOIDS_CLUTTER": "CLUTTERS",
    "AVOIDS_POISON": "POISON",
    "MORE_ROOM": "LESS_ROOM",
    "MORE_CARDS": "FEWER_CARDS",
}
_KINDS_WITH_RIVAL_POINTS = ("BIGGER_DISH", "OPPONENT_DISH")  # `number` is the rival's figure.


def reverse_contrast(contrast: Reason, better_move: Move) -> Reason:
    """Return `contrast`, an advantage of `better_move`, as a drawback of its rival."""
    if contrast.kind in _KINDS_WITH_RIVAL_POINTS:
        contrast = contrast._replace(number=contrast.points, points=contrast.number)
    return contrast._replace(
        kind=_DRAWBACK_KINDS.get(contrast.kind, contrast.kind),
        rival=better_move,
        chance=contrast.rival_chance,
        rival_chance=contrast.chance,
        is_drawback=True,
    )
