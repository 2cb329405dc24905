"""Move groups: all dishes, or all sales, of one mushroom kind. Each group has one default move."""

from collections.abc import Iterable

from funjai.engine.moves import Move


def get_group_key(move: Move) -> object:
    """Return a hashable key of the group of `move`. Any move but a dish or sale is a group by itself."""
    return (move.action, move.portion.mushroom) if move.portion else move


def rank_in_group(move: Move) -> tuple[int, ...]:
    """Return a sort key that is greatest for the default move: by size, points, then a pan from the hand."""
    return (move.portion.size, move.portion.points, move.pan_from_hand) if move.portion else ()


def select_default_moves(moves: Iterable[Move]) -> set[Move]:
    """Return the move of the highest rank in each group of `moves`."""
    return set({get_group_key(move): move for move in sorted(moves, key=rank_in_group)}.values())
