"""Flat Monte Carlo, with no tree: funjai arena examples/flat_monte_carlo.py:time=10 random"""

import random
from collections import Counter

from funjai.engine import Game, Move, View
from funjai.lab.arena.bot_context import BotContext


def choose(view: View, legal_moves: tuple[Move, ...], context: BotContext) -> Move:
    """Roll out each move in turn, in a new determinization each time. Return the best mean result."""
    visits, half_points = Counter[Move](), Counter[Move]()
    for index in context.iterate_simulations(default_count=300):
        move = legal_moves[index % len(legal_moves)]
        game = Game.from_view(view, seed=random.getrandbits(32))  # This player is seat 0.
        game.play(move)
        while not game.over:
            game.apply(random.choice(game.legal_actions))
        visits[move] += 1
        half_points[move] += {0: 2, None: 1, 1: 0}[game.winner]
    context.report(mean_depth=1, max_depth=1)
    return max(visits, key=lambda move: half_points[move] / visits[move])
