"""OpenSpiel's Python ISMCTS as an arena player: funjai arena examples/openspiel_ismcts.py:time=100 random"""

import random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from funjai.adapters.openspiel import sample_state
from funjai.engine import Move, View
from funjai.lab.arena.bot_context import BotContext


def choose(view: View, legal_moves: tuple[Move, ...], context: BotContext, c: float = 1.4) -> int:
    """Return the most visited action. Returns are from -1 to 1, so `c` is twice the textbook's 0.7."""
    state, rng = sample_state(view, context.seed), np.random.RandomState(context.seed)
    bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), c, 0, random_state=rng)
    # This is the loop of `bot.step`, which has no time limit.
    root = bot.create_new_node(state)
    bot.run_simulation(state)  # Only expands the root.
    for _ in context.iterate_simulations(default_count=200):
        bot.run_simulation(sample_state(view, random.getrandbits(32)))
    return int(max(root.child_info, key=lambda action: root.child_info[action].visits))
