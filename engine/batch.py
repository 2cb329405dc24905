"""A vectorized environment: many games advanced in one compiled call, for machine learning."""

import secrets
from copy import deepcopy
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from funjai.engine.actions import ACTIONS
from funjai.engine.arguments import convert_int
from funjai.engine.cards import SEAT_COUNT
from funjai.engine.errors import FungiError, IllegalMove
from funjai.engine.game_buffer import GameBuffer, apply_action, is_action_legal, update_legal_actions
from funjai.engine.jit import as_int, inline, kernel
from funjai.engine.jit.structs import Array
from funjai.engine.observation import OBSERVATION_SIZE, write_observation
from funjai.engine.rng import Rng, create_rng, random_int_below
from funjai.engine.rules import compute_margin, deal_random_game
from funjai.engine.view import check_range

MAX_BATCH_SIZE = 1_000_000
_ALL_LEGAL = -1


class Step(NamedTuple):
    """The result of one step: newly allocated arrays, whose first axis is the game."""

    observations: np.ndarray  # uint8 (size, OBSERVATION_SIZE): the observation of the seat to move.
    masks: np.ndarray  # bool (size, len(ACTIONS)): whether each action is legal.
    turns: np.ndarray  # uint8 (size,): the seat to move.
    ended: np.ndarray  # bool (size,): whether the game ended. If so, the arrays above describe a new game.
    rewards: np.ndarray  # int8 (size, 2): by seat, 1, 0 or -1 where the game ended, and otherwise 0.


@inline
def _reset_game(game: GameBuffer, rng: Rng) -> None:
    """Replace `game` with a new random deal."""
    deal_random_game(game.state, rng)
    game.history_length = 0
    update_legal_actions(game)


@kernel
def _step_games(games: Array[GameBuffer], actions: Any, rng: Rng, step: Step) -> int:
    """Apply one of `actions` to each game, or deal all games if it is empty, and fill the zeroed `step`.

    Returns `_ALL_LEGAL`, or the index of the first illegal action, in which case nothing changes.
    """
    for game_index in range(actions.size):
        if not is_action_legal(games[game_index], actions[game_index]):
            return game_index
    for game_index in range(games.size):
        game = games[game_index]
        if not actions.size:
            _reset_game(game, rng)
        elif apply_action(game, actions[game_index]) == 0:  # No legal action remains.
            first_seat_reward = np.sign(compute_margin(game.state, 0))
            step.ended[game_index] = True
            step.rewards[game_index, 0] = first_seat_reward
            step.rewards[game_index, 1] = -first_seat_reward
            _reset_game(game, rng)
        step.turns[game_index] = game.state.turn
        write_observation(game.state, as_int(game.state.turn), step.observations[game_index])
        for index in range(game.legal_count):
            step.masks[game_index, game.legal_actions[index]] = True
    return _ALL_LEGAL


@kernel
def _sample_actions(games: Array[GameBuffer], rng: Rng, actions: Any) -> None:
    """Write a uniformly random legal action for each of `games` to `actions`."""
    for game_index in range(games.size):
        game = games[game_index]
        actions[game_index] = game.legal_actions[random_int_below(rng, game.legal_count)]


class Batch:
    """Holds `size` games that advance together. A game that ends is replaced with a new deal.

    >>> batch = Batch(1000, seed=1)
    >>> batch.step(batch.random_actions()).masks.shape[0]
    1000
    """

    def __init__(self, size: int, seed: int | None = None) -> None:
        size = check_range("size", size, MAX_BATCH_SIZE, 1)
        seed = secrets.randbits(64) if seed is None else convert_int("seed", seed)
        self._games = GameBuffer.zeros(size)
        # Separate generators keep the deals independent of calls to `random_actions`.
        self._deal_rng, self._action_rng = create_rng(seed), create_rng(~seed)
        self.last = self._run_step(np.zeros(0, np.int64))

    def copy(self) -> Self:
        """Return an independent batch with the same games, RNG states and `last`."""
        return deepcopy(self)

    __copy__ = copy

    @property
    def states(self) -> np.ndarray:
        """A copy of the games' states for compiled code, including the hidden information."""
        return np.asarray(self._games)["state"].copy()

    def _run_step(self, actions: np.ndarray) -> Step:
        """Apply `actions`, of shape (size,), or deal all games if it is empty, and return the new `Step`."""
        size = len(self._games)
        step = Step(
            np.zeros((size, OBSERVATION_SIZE), np.uint8),
            np.zeros((size, len(ACTIONS)), bool),
            np.zeros(size, np.uint8),
            np.zeros(size, bool),
            np.zeros((size, SEAT_COUNT), np.int8),
        )
        illegal_index = _step_games(self._games, actions, self._deal_rng, step)
        if illegal_index != _ALL_LEGAL:
            raise IllegalMove(
                "ILLEGAL_ACTION", f"actions[{illegal_index}]", action=int(actions[illegal_index])
            )
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Apply `actions`, integers of shape (size,), and return the `Step`, which also becomes `last`.

        If any action is illegal, raises `IllegalMove` and changes no game.
        """
        action_array, size = np.asarray(actions), len(self._games)
        if action_array.shape != (size,) or action_array.dtype.kind not in "iu":
            actual_type = f"{action_array.dtype}{list(action_array.shape)}"
            raise FungiError("WRONG_TYPE", "actions", expected=f"int[{size}]", given=actual_type)
        self.last = self._run_step(action_array.astype(np.int64))
        return self.last

    def random_actions(self) -> np.ndarray:
        """Return a uniformly random legal action for each game, as an int64 array of shape (size,)."""
        actions = np.empty(len(self._games), np.int64)
        _sample_actions(self._games, self._action_rng, actions)
        return actions
