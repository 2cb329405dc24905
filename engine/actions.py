"""Actions: dense integer ids of moves. `ACTIONS[n]` is the same move in every release."""

import numpy as np

from funjai.engine.cards import COPY_COUNTS, HAND_CARDS, NIGHT_KIND_COUNT
from funjai.engine.moves import CODE_BY_MOVE, MOVE_BY_CODE, Move


def _can_occur(move: Move) -> bool:
    """Return whether the cards that `move` spends exist and can be in a hand."""
    if portion := move.portion:
        if portion.night and portion.mushroom >= NIGHT_KIND_COUNT:
            return False
        return portion.day <= COPY_COUNTS[portion.mushroom]
    return move.card is None or move.card in HAND_CARDS


ACTIONS = tuple(filter(_can_occur, MOVE_BY_CODE))
ACTION_OF = {move: action for action, move in enumerate(ACTIONS)}

NO_ACTION = len(ACTIONS)  # Stands for a move that has no action. It is never legal.

# Compiled code identifies moves by their codes, which are sparse so that it can compute them.
CODE_BY_ACTION = np.array([CODE_BY_MOVE[move] for move in ACTIONS], np.uint16)
ACTION_BY_CODE = np.array([ACTION_OF.get(move, NO_ACTION) for move in MOVE_BY_CODE], np.uint16)
