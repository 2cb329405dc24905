"""Registers Fungi with OpenSpiel: import this module, then call `pyspiel.load_game("funjai")`.

Both decks are shuffled by chance nodes at the start, whose outcomes are the engine's cards.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

import numpy as np

from funjai.adapters.information_state import (
    TENSOR_SHAPES,
    format_information_state,
    format_observation,
    write_information_state,
)
from funjai.engine import ACTIONS, OBSERVATION_PARTS, Card, FungiError, Game, View
from funjai.engine.cards import DECK, DECK_SIZE, NIGHT_CARDS, SEAT_COUNT
from funjai.engine.moves import MAX_DECISIONS

try:
    import pyspiel as pyspiel  # Exported, so that the other modules get the error below.
except ImportError:
    raise ImportError("this module requires OpenSpiel: install Funjai with its [openspiel] extra") from None

_CHANCE_NODE_COUNT = len(DECK + NIGHT_CARDS)  # One for each card of both decks.
_SEED_RANGE = 2**53  # A float in [0, 1) has 53 random bits.
_SEEDED_RETURNS_FUNCTION = "expected_returns_of_deterministic_policies_from_seeds"
_OBSERVATION_SHAPES = {name: (part.stop - part.start,) for name, part in OBSERVATION_PARTS.items()}
_GAME_TYPE = pyspiel.GameType(
    short_name="funjai",
    long_name="Fungi",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=SEAT_COUNT,
    min_num_players=SEAT_COUNT,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
)
_GAME_INFO = pyspiel.GameInfo(
    num_distinct_actions=len(ACTIONS),
    max_chance_outcomes=len(Card),
    num_players=SEAT_COUNT,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=MAX_DECISIONS,
)


class FungiState(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state. `game` is the engine's `Game`, or None until all chance nodes are resolved."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._dealt_cards = b""
        self.game: Game | None = None

    @property
    def _current_deck(self) -> tuple[int, ...]:
        """The deck from which the current chance node draws."""
        return DECK if len(self._dealt_cards) < DECK_SIZE else NIGHT_CARDS

    def current_player(self) -> int:
        """Return the seat to move, or OpenSpiel's id for a chance node or a terminal state."""
        if self.game is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.game.over else self.game.turn

    def is_terminal(self) -> bool:
        return self.game is not None and self.game.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each card that can be dealt next, with its probability."""
        remaining_counts = Counter(self._current_deck) - Counter(self._dealt_cards)
        return [(int(card), copies / remaining_counts.total()) for card, copies in remaining_counts.items()]

    def _legal_actions(self, player: int) -> list[int]:
        """Return the legal action ids of the player to move."""
        return list(self.game.legal_actions) if self.game else []

    def _apply_action(self, action: int) -> None:
        """Play the action id `action`, or at a chance node deal the card `action`."""
        if self.game:
            return self.game.apply(action)
        if self._dealt_cards.count(action) >= self._current_deck.count(action):
            raise FungiError("ILLEGAL_ACTION", action=action)
        self._dealt_cards += bytes([action])
        if len(self._dealt_cards) == _CHANCE_NODE_COUNT:
            self.game = Game.from_bytes(self._dealt_cards)

    def _action_to_string(self, player: int, action: int) -> str:
        """Return the text of a move, or of a dealt card if `player` is the chance player."""
        return f"deal {Card(action)}" if player == pyspiel.PlayerId.CHANCE else str(ACTIONS[action])

    def returns(self) -> list[float]:
        """Return each seat's reward: 1 or -1, or 0 for a draw or an unfinished game."""
        winner = self.game.winner if self.game else None
        if winner is None:
            return [0.0, 0.0]
        return [1.0 if seat == winner else -1.0 for seat in range(SEAT_COUNT)]

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "FungiState":
        """Return a state that `player_id` cannot distinguish from this one, seeded by the sampler."""
        assert self.game, "the cards are still being dealt"
        return build_state(self.game.resampled(player_id, int(probability_sampler() * _SEED_RANGE)))

    def __str__(self) -> str:
        moves = [str(ACTIONS[action]) for action in self.game.actions] if self.game else []
        return ", ".join([" ".join(str(Card(card)) for card in self._dealt_cards), *moves])


class _Observer:
    """Implements OpenSpiel's observer interface: the information state with `perfect_recall`."""

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        shapes = TENSOR_SHAPES if perfect_recall else _OBSERVATION_SHAPES
        ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: FungiState, player: int) -> None:
        """Write the observation or the information state of `player` in `state` to `tensor`."""
        self.tensor[:] = 0
        if state.game and self._perfect_recall:
            write_information_state(state.game, player, self.dict)
        elif state.game:
            self.tensor[:] = state.game.observation(player)

    def string_from(self, state: FungiState, player: int) -> str:
        """Return the observation or the information state of `player` in `state` as text."""
        if not (game := state.game):
            text = "dealing"
        elif self._perfect_recall:
            text = format_information_state(game, player)
        else:
            text = format_observation(game.observation(player))
        return f"seat {player}\n{text}"


class FungiGame(pyspiel.Game):  # type: ignore[misc]
    """The OpenSpiel game "funjai", which has no parameters."""

    def __init__(self, params: Any = None) -> None:
        super().__init__(_GAME_TYPE, _GAME_INFO, params or {})

    def new_initial_state(self) -> FungiState:
        """Return the state before any card is dealt."""
        return FungiState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _CHANCE_NODE_COUNT

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        """Return an observer of `iig_obs_type`, or None unless it has public and single-player information.

        Raise ValueError if `params` is not empty.
        """
        if isinstance(iig_obs_type, dict):  # Without a type, `Game.make_observer` passes only `params`.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"params must be empty, since the observers have no parameters: got {params}")
        if iig_obs_type is None:
            return _Observer(perfect_recall=False)
        if iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return _Observer(iig_obs_type.perfect_recall)
        return None


def _override_for_fungi(owner: Any, name: str, override: Callable[..., Any]) -> None:
    """Patch the function `name` of `owner`, so that calls with a `FungiState` argument go to `override`."""
    original = getattr(owner, name)

    @wraps(original)
    def dispatch_call(*arguments: Any, **options: Any) -> Any:
        """Call `override` if one of `arguments` is a `FungiState`, and the original function otherwise."""
        is_fungi = any(isinstance(argument, FungiState) for argument in arguments)
        return (override if is_fungi else original)(*arguments, **options)

    setattr(owner, name, dispatch_call)


def _reject_seeded_returns(*_: object) -> NoReturn:
    """Raise TypeError. OpenSpiel has no variant of this function that holds the GIL."""
    raise TypeError(f"{_SEEDED_RETURNS_FUNCTION} does not support a game that is implemented in Python")


pyspiel.register_game(_GAME_TYPE, FungiGame)

# These three release the GIL and then use the state's Python objects, which is a segmentation fault for every
# game that is implemented in Python. `Bot.step` calls the same virtual method, and holds the GIL.
_override_for_fungi(pyspiel.ISMCTSBot, "step", pyspiel.Bot.step)
_override_for_fungi(pyspiel.MCTSBot, "step", pyspiel.Bot.step)
_override_for_fungi(pyspiel, _SEEDED_RETURNS_FUNCTION, _reject_seeded_returns)


def build_state(game: Game) -> FungiState:
    """Return the OpenSpiel state with the deal and the actions of `game`, which must not come from a view."""
    state: FungiState = pyspiel.load_game("funjai").new_initial_state()
    for action in (*game.to_bytes()[:_CHANCE_NODE_COUNT], *game.actions):
        state.apply_action(action)
    return state


def sample_state(view: View, seed: int | None = None) -> FungiState:
    """Return the state of `Game.from_view`. It has no deal, so it cannot be resampled: sample another."""
    state: FungiState = pyspiel.load_game("funjai").new_initial_state()
    state.game = Game.from_view(view, seed)
    return state
