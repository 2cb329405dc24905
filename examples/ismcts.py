"""ISMCTS on the public API alone: funjai arena examples/ismcts.py:time=10,c=0.7 random"""

import math
import random

from funjai.engine import Game, Move, View
from funjai.lab.arena.bot_context import BotContext


class Node:
    """The statistics of one action, for the player who takes it."""

    def __init__(self) -> None:
        self.children: dict[int, Node] = {}
        self.visits, self.availability, self.wins = 0, 1, 0.0

    def compute_ucb(self, c: float) -> float:
        """Return the upper confidence bound on the win rate, for the exploration constant `c`."""
        return self.wins / self.visits + c * math.sqrt(math.log(self.availability) / self.visits)


def run_simulation(root: Node, game: Game, c: float) -> int:
    """Play the determinization `game` to its end, and add the result to `root`'s tree. Return the depth."""
    node, path = root, []
    while not game.over and (node is root or node.visits):
        visited = {action: node.children[action] for action in game.legal_actions if action in node.children}
        for child in visited.values():
            child.availability += 1
        unvisited = [action for action in game.legal_actions if action not in visited]
        if unvisited:
            action = random.choice(unvisited)
        else:
            action = max(visited, key=lambda action: visited[action].compute_ucb(c))
        node = node.children.setdefault(action, Node())
        path.append((node, game.turn))  # Discards give one seat consecutive moves.
        game.apply(action)
    while not game.over:
        game.apply(random.choice(game.legal_actions))
    winner = game.winner
    for node, seat in path:
        node.visits += 1
        node.wins += 0.5 if winner is None else float(winner == seat)
    return len(path)


def choose(view: View, legal_moves: tuple[Move, ...], context: BotContext, c: float = 0.7) -> int:
    """Return the most visited action for `view`. The arena calls this function by its name."""
    root = Node()
    depths = [
        run_simulation(root, Game.from_view(view, seed=random.getrandbits(32)), c)
        for _ in context.iterate_simulations(default_count=300)
    ]
    context.report(mean_depth=sum(depths) / len(depths), max_depth=max(depths))
    return max(root.children, key=lambda action: root.children[action].visits)
