"""Variants of a move that play alike, and so get one grade."""

from dataclasses import replace

from funjai.engine import Move, View
from funjai.engine.cards import FREE_SLOT_COUNT


def get_representative(view: View, move: Move) -> Move:
    """Return the variant of the legal `move` that is searched for all those that play alike.

    These are a dish with either pan, and equal cards in the free slots.
    """
    if move.dish and (variant := replace(move, pan_from_hand=True)) in view.legal_moves:
        return variant
    if 1 < move.slot <= FREE_SLOT_COUNT and view.forest[move.slot - 1] == view.forest[0]:
        return replace(move, slot=1)
    return move
