"""Determinized UCT: funjai arena examples/determinized_uct.py:time=10,trees=4 random

Each tree searches one determinization as a game of perfect information, and the trees vote by their visits.
"""

import random
from collections import Counter

from ismcts import Node, run_simulation  # The file beside this one.

from funjai.engine import Game, Move, View
from funjai.lab.arena.bot_context import BotContext


def choose(
    view: View, legal_moves: tuple[Move, ...], context: BotContext, trees: int = 8, c: float = 0.7
) -> int:
    """Return the action with the most visits over all `trees`. `c` is the exploration constant."""
    roots = [Node() for _ in range(trees)]
    games = [Game.from_view(view, seed=random.getrandbits(32)) for _ in range(trees)]
    depths = [
        run_simulation(roots[index % trees], games[index % trees].copy(), c)
        for index in context.iterate_simulations(default_count=300)
    ]
    context.report(mean_depth=sum(depths) / len(depths), max_depth=max(depths))
    visits = Counter[int]()
    for root in roots:
        visits.update({action: child.visits for action, child in root.children.items()})
    return visits.most_common(1)[0][0]
