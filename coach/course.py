"""The positions of the strategy course. Their texts are in `course.ftl`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from funjai.coach.equivalence import get_representative
from funjai.coach.ideas import Idea
from funjai.engine import Game, Move, View, parse_move

# Each line has `id`, `idea`, the `deal` seed and the `actions` that reach the position, and the texts of
# the `best` move and of a `tempting` wrong move.
_EXERCISES_PATH = Path(__file__).with_name("course.jsonl")


class Exercise(NamedTuple):
    """A position from a game between two levels, in which `solutions` are clearly better than other moves."""

    id: str
    idea: Idea
    view: View
    solutions: tuple[Move, ...]  # The best move, and the variants that play alike.
    tempting: Move  # A mistake that misses `idea`.


def parse_exercise(line: str) -> Exercise:
    """Return the exercise in `line`, which has the format of a line of course.jsonl."""
    fields = json.loads(line)
    game = Game.deal(fields["deal"])
    for action in fields["actions"]:
        game.apply(action)
    view = game.view(game.turn)
    best_move = get_representative(view, parse_move(fields["best"], view))
    solutions = tuple(move for move in view.legal_moves if get_representative(view, move) == best_move)
    return Exercise(fields["id"], Idea(fields["idea"]), view, solutions, parse_move(fields["tempting"], view))


@cache
def load_exercises() -> tuple[Exercise, ...]:
    """Return the exercises in the order of the course."""
    return tuple(map(parse_exercise, _EXERCISES_PATH.read_text("utf-8").splitlines()))
