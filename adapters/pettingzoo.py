"""Fungi as a PettingZoo environment. A player who owes discards takes several steps in a row."""

import random
from copy import deepcopy
from typing import Any, ClassVar, Self

import numpy as np

from funjai.engine import ACTIONS, OBSERVATION_SIZE, Game
from funjai.engine.arguments import convert_int

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError:
    raise ImportError("this module requires PettingZoo: install Funjai with its [pettingzoo] extra") from None

_DEAL_SEED_BITS = 128


class _DeepCopyMixin:
    def __copy__(self) -> Self:
        """Make `copy.copy` return an independent environment, as it does for a `Game`."""
        return deepcopy(self)


class FungiEnv(_DeepCopyMixin, AECEnv):  # type: ignore[misc]
    """An AEC environment over the engine's `game`. Final rewards are 1, 0 or -1. An illegal action raises."""

    metadata: ClassVar = {"name": "funjai_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__()
        self.possible_agents = ["player_0", "player_1"]
        self.render_mode = render_mode
        self._rng = random.Random()
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.iinfo(np.uint8).max, (OBSERVATION_SIZE,), np.uint8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        """Return the space of the dictionaries that `observe` returns for `agent`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the discrete space of action ids for `agent`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Deal a new game. A `seed` restarts the sequence of deals, and `options` is ignored."""
        if seed is not None:
            self._rng = random.Random(convert_int("seed", seed))
        self.game = Game.deal(self._rng.getrandbits(_DEAL_SEED_BITS))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.turn]

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Return the `observation` and the `action_mask` of `agent`."""
        seat = self.possible_agents.index(agent)
        # The waiting agent's mask is empty, since the legal moves would reveal its opponent's hand.
        mask = self.game.action_mask & (seat == self.game.turn)
        return {"observation": self.game.observation(seat), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        """Play the action id `action` for the selected agent. After the game it must be None."""
        if self.terminations[self.agent_selection]:
            return self._was_dead_step(action)  # type: ignore[no-any-return]
        self.game.apply(action)
        self.agent_selection = self.agents[self.game.turn]
        if self.game.over:
            self.terminations = dict.fromkeys(self.agents, True)
            if (winner := self.game.winner) is not None:
                self.rewards = {agent: 1 if seat == winner else -1 for seat, agent in enumerate(self.agents)}
            self._accumulate_rewards()

    def render(self) -> str:
        """Return the view of the player to move as text."""
        return repr(self.game.view(self.game.turn))

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""
        pass


class _OrderEnforcingWrapper(_DeepCopyMixin, wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    def __str__(self) -> str:
        return str(self.env)


def env(render_mode: str | None = None) -> Any:
    """Return a new `FungiEnv` that enforces the order of calls. PettingZoo's convention sets this name."""
    return _OrderEnforcingWrapper(FungiEnv(render_mode))
