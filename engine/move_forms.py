"""The three forms in which the library takes a move: a `Move`, its text, or its action."""

from typing import SupportsIndex, TypeAlias

from funjai.engine.actions import ACTIONS
from funjai.engine.arguments import build_type_error, convert_int
from funjai.engine.errors import FungiError, IllegalMove
from funjai.engine.moves import Move
from funjai.engine.parsing.notation import parse_move
from funjai.engine.view import View

MoveLike: TypeAlias = Move | str | SupportsIndex


def convert_move(name: str, move: MoveLike, view: View, mine: bool = True) -> Move:
    """Convert the argument `name` to a `Move`, which the caller must still check for legality.

    Text is parsed as a move of `view.me`, or of `view.opponent` if `mine` is false.
    """
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return parse_move(move, view, mine)
    try:
        action = convert_int(name, move)
    except FungiError:
        raise build_type_error(name, "Move | str | int", move) from None
    if not 0 <= action < len(ACTIONS):
        raise IllegalMove("ILLEGAL_ACTION", name, action=action)
    return ACTIONS[action]
