"""The rules of Fungi. These exports validate their arguments; `rules` and `state` are the compiled core."""

from funjai.engine.actions import ACTION_OF, ACTIONS
from funjai.engine.batch import Batch
from funjai.engine.cards import Card
from funjai.engine.errors import (
    AmbiguousMove,
    FungiError,
    GameOver,
    IllegalMove,
    ImpossibleView,
    MalformedMove,
)
from funjai.engine.game import Game, Record
from funjai.engine.moves import Action, Move, Portion
from funjai.engine.observation import OBSERVATION_PARTS, OBSERVATION_SIZE
from funjai.engine.opening import build_opening_view
from funjai.engine.parsing.notation import parse_move
from funjai.engine.tracking import advance_view
from funjai.engine.view import PlayerView, View

__all__ = [
    "ACTIONS", "ACTION_OF", "OBSERVATION_PARTS", "OBSERVATION_SIZE", "Action", "AmbiguousMove", "Batch",
    "Card", "FungiError", "Game", "GameOver", "IllegalMove", "ImpossibleView", "MalformedMove", "Move",
    "PlayerView", "Portion", "Record", "View", "advance_view", "build_opening_view", "parse_move",
]  # fmt: skip
