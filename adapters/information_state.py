"""One seat's information state with perfect recall, as a string and as a tensor."""

from collections.abc import Iterator

import numpy as np

from funjai.engine import ACTIONS, OBSERVATION_PARTS, OBSERVATION_SIZE, Action, Game, Move
from funjai.engine.cards import (
    CARDS,
    DECK_SIZE,
    FIRST_NIGHT_CARD,
    FOREST_CARDS,
    FOREST_SLOT_COUNT,
    NIGHT_KIND_COUNT,
    SEAT_COUNT,
)
from funjai.engine.moves import MAX_DECISIONS


def _encode_move(move: Move) -> list[int]:
    """Return the one-hot type and card of `move`, its slot, and its portion's counts and pan."""
    portion = move.portion
    card = portion.mushroom if portion else move.card
    counts = (portion.day, portion.night, portion.butter, portion.cider) if portion else (0, 0, 0, 0)
    one_hots = [move.action is action for action in Action] + [card == other for other in CARDS]
    return [*one_hots, move.slot, *counts, move.pan_from_hand]


_FEATURES_BY_ACTION = np.array([_encode_move(move) for move in ACTIONS], np.float32)
TENSOR_SHAPES = {
    "seat": (SEAT_COUNT,),  # One-hot.
    "observation": (OBSERVATION_SIZE,),
    "first_observation": (OBSERVATION_SIZE,),
    "moves": (MAX_DECISIONS, 1 + _FEATURES_BY_ACTION.shape[1]),  # 1 if the seat made it, then its features.
    "revealed": (DECK_SIZE, len(FOREST_CARDS)),  # One-hot: the cards that refilled the forest, in order.
    "night_draws": (NIGHT_KIND_COUNT,),  # For each night card: the move count when the seat drew it, or 0.
}


def _iterate_observations(game: Game, seat: int) -> Iterator[np.ndarray]:
    """Yield the first observation of `seat`, and then the one after each action of `game`."""
    replayed_game = game.before(0)
    yield replayed_game.observation(seat)
    for action in game.actions:
        replayed_game.apply(action)
        yield replayed_game.observation(seat)


def format_observation(observation: np.ndarray) -> str:
    """Return `observation` as text: the name and the hexadecimal bytes of each part."""
    return " ".join(f"{name}:{observation[part].tobytes().hex()}" for name, part in OBSERVATION_PARTS.items())


def format_information_state(game: Game, seat: int) -> str:
    """Return the first observation of `seat`, then one line per action with the forest and hand after it."""
    observations = _iterate_observations(game, seat)
    lines = [format_observation(next(observations))]
    for action, observation in zip(game.actions, observations, strict=True):
        forest = observation[OBSERVATION_PARTS["forest"]].nonzero()[0].astype(np.uint8)
        hand = observation[OBSERVATION_PARTS["hand"]]
        lines.append(f"{action} {forest.tobytes().hex()} {hand.tobytes().hex()}")
    return "\n".join(lines)


def write_information_state(game: Game, seat: int, parts: dict[str, np.ndarray]) -> None:
    """Write the information state of `seat` to `parts`, which are zeroed arrays of TENSOR_SHAPES."""
    observations, actions = np.array(list(_iterate_observations(game, seat))), game.actions
    parts["seat"][seat] = 1
    parts["observation"][:], parts["first_observation"][:] = observations[-1], observations[0]
    parts["moves"][: len(actions), 0] = np.equal(game.movers, seat)
    parts["moves"][: len(actions), 1:] = _FEATURES_BY_ACTION[actions]

    # The cards that an action draws from the deck are the last in the forest.
    forests = observations[:, OBSERVATION_PARTS["forest"]].reshape(len(observations), FOREST_SLOT_COUNT, -1)
    deck_sizes = observations[:, OBSERVATION_PARTS["deck_size"].start].tolist()
    for forest, size_before, size_after in zip(forests[1:], deck_sizes, deck_sizes[1:], strict=False):
        if drawn_count := size_before - size_after:
            first_row = deck_sizes[0] - size_before
            parts["revealed"][first_row : first_row + drawn_count] = forest[: forest.sum()][-drawn_count:]
    parts["night_draws"][:] = observations[:, OBSERVATION_PARTS["hand"]][:, FIRST_NIGHT_CARD:].argmax(axis=0)
