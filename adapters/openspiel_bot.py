"""Funjai's search as an OpenSpiel bot."""

import random
from dataclasses import replace

from funjai.adapters.openspiel import FungiState, pyspiel
from funjai.engine import ACTION_OF
from funjai.engine.arguments import check_type
from funjai.search import BOTS, STRONGEST, Bot, Budget, suggest

_SEED_BITS = 32


class FunjaiBot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either seat as `bot`, a level's name or a `Bot`, with `budget` for each move.

    It searches only the view of the player to move. `budget.seed` seeds a sequence of searches.
    """

    def __init__(self, bot: str | Bot = STRONGEST, budget: Budget | None = None) -> None:
        pyspiel.Bot.__init__(self)
        if isinstance(bot, str) and bot not in BOTS:
            raise ValueError(f"bot must be one of {', '.join(BOTS)}, not '{bot}'")
        self._bot = BOTS[bot] if isinstance(bot, str) else bot
        self._budget = Budget() if budget is None else budget
        check_type("bot", self._bot, Bot)
        check_type("budget", self._budget, Budget)
        self._seeds = random.Random(self._budget.seed)

    def step(self, state: FungiState) -> int:
        """Return the action for `state`, or INVALID_ACTION at a chance node, as OpenSpiel's bots do."""
        if not isinstance(state, FungiState):
            raise TypeError(f"state must be a state of the game funjai, not {type(state).__name__}")
        if state.game is None:
            return int(pyspiel.INVALID_ACTION)
        budget = replace(self._budget, seed=self._seeds.getrandbits(_SEED_BITS))
        return ACTION_OF[suggest(state.game.view(state.game.turn), budget, self._bot).move]

    def provides_policy(self) -> bool:
        return True

    def step_with_policy(self, state: FungiState) -> tuple[list[tuple[int, float]], int]:
        """Return the policy that plays the action of `step` with probability 1, and that action."""
        action = self.step(state)
        return [(action, 1.0)], action

    def get_policy(self, state: FungiState) -> list[tuple[int, float]]:
        """Return the policy of `step_with_policy`."""
        return self.step_with_policy(state)[0]

    def restart_at(self, state: FungiState) -> None:
        """Do nothing: the bot keeps no state between moves."""
