"""`Game`, a complete game with its hidden information, and `Record`, its replayable history."""

import random
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple, Self

import numpy as np

from funjai.engine.actions import ACTION_OF, ACTIONS, NO_ACTION
from funjai.engine.arguments import check_type, convert_int
from funjai.engine.cards import (
    CARDS,
    DEALT_CARD_COUNT,
    DECK,
    DECK_SIZE,
    FOREST_SLOT_COUNT,
    NIGHT_CARDS,
    SEAT_COUNT,
    Card,
)
from funjai.engine.determinization import sample_determinization
from funjai.engine.errors import FungiError, GameOver, IllegalMove
from funjai.engine.game_buffer import (
    ILLEGAL_ACTION,
    UINT16_READERS,
    allocate_memory,
    get_field_offset,
    replay_actions,
    try_apply_action,
)
from funjai.engine.hidden_cards import HiddenCards, check_hidden_cards, sample_hidden_cards
from funjai.engine.jit import kernel
from funjai.engine.legality import build_illegal_move_error
from funjai.engine.move_forms import MoveLike, convert_move
from funjai.engine.moves import Move, Portion
from funjai.engine.observation import OBSERVATION_SIZE, call_write_observation
from funjai.engine.rules import compute_margin
from funjai.engine.state import State, StateFields, pack_hand, pack_state, unpack_hand, unpack_state
from funjai.engine.view import View, build_view, check_range

_SORTED_DECK, _SORTED_NIGHT_DECK = list(map(int, DECK)), list(map(int, NIGHT_CARDS))
_TOTAL_DECK_SIZE = DECK_SIZE + len(NIGHT_CARDS)
_SERIALIZED_ACTION_DTYPE = np.dtype("<u2")
_SEED_BITS = 63
_DISH_BY_ACTION = {action: move.dish for action, move in enumerate(ACTIONS) if move.dish}
_STATE_OFFSET = get_field_offset("state")
_TURN_OFFSET = get_field_offset("turn")
_HISTORY_LENGTH_OFFSET = get_field_offset("history_length")
_HISTORY_ACTIONS_OFFSET = get_field_offset("history_actions")
_HISTORY_SEATS_OFFSET = get_field_offset("history_seats")
_call_compute_margin = kernel(compute_margin)


@dataclass(frozen=True)
class Record:
    """The initial decks and the moves of a game. Both decks are in draw order, and seat 0 moves first."""

    deck: tuple[Card, ...]
    night_deck: tuple[Card, ...]
    moves: tuple[Move, ...] = ()


class _Origin(NamedTuple):
    """The immutable starting point of a game, which its copies share."""

    state: State
    deck_bytes: bytes | None  # The deck and then the night deck, in draw order. None if there was no deal.
    dishes: Sequence[tuple[Portion, ...]] = ((), ())  # By seat: those cooked before `state`.


class Game:
    """A mutable game, including its hidden information. An illegal move raises and changes nothing.

    >>> game = Game.deal(seed=1)
    >>> while not game.over:
    ...     game.apply(game.legal_actions[0])
    >>> len(game.view(0).forest)
    0
    """

    __slots__ = ("_memory", "_origin", "legal_actions")
    legal_actions: tuple[int, ...]  # Ascending. Empty once the game is over.

    def __init__(self, deck: Iterable[int], night_deck: Iterable[int]) -> None:
        """Deal a game from `deck` (84 cards) and `night_deck` (8 cards), both in draw order."""
        day_bytes = _convert_deck("deck", deck, _SORTED_DECK)
        night_bytes = _convert_deck("nightDeck", night_deck, _SORTED_NIGHT_DECK)
        state = pack_state(StateFields(deck=day_bytes[::-1], night_deck=night_bytes[::-1]))
        self._reset_to(_Origin(state, day_bytes + night_bytes))

    def _reset_to(self, origin: _Origin, actions: Any = ()) -> Self:
        """Reset the game to `origin`, apply `actions` until one is illegal, and return `self`."""
        self._origin, self._memory = origin, allocate_memory()
        needs_deal = origin.deck_bytes is not None
        legal_count = replay_actions(self._memory, origin.state, needs_deal, np.array(actions, np.uint16))
        self.legal_actions = UINT16_READERS[legal_count](self._memory)
        return self

    @classmethod
    def deal(cls, seed: int | None = None) -> Self:
        """Return a new game, shuffled with `seed`, or with the system's secure RNG if it is None."""
        rng = random.SystemRandom() if seed is None else random.Random(convert_int("seed", seed))
        return cls(rng.sample(_SORTED_DECK, DECK_SIZE), rng.sample(_SORTED_NIGHT_DECK, len(NIGHT_CARDS)))

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> Self:
        """Return a random game in which seat 0 has `view`, and is to move unless seat 1 owes discards.

        A view does not record what the opponent knows, so seat 1 knows the whole hand of seat 0.
        """
        check_type("view", view, View)
        seed = secrets.randbits(_SEED_BITS) if seed is None else convert_int("seed", seed)
        if view.unknown_discarded:
            deal = sample_hidden_cards(view, random.Random(seed))
            state = view.build_state(deal.opponent_cards, deal.deck + deal.night_deck)
        else:
            state = sample_determinization(view.canonical_state, seed)
        return cls._from_state(view, state, is_opponent_first=False)

    @classmethod
    def from_hidden_cards(cls, view: View, cards: HiddenCards, is_opponent_first: bool = False) -> Self:
        """Return the game in which seat 0 has `view`, and `cards` are those that it does not see.

        Seat 1 knows the day cards of seat 0, unless no turn has been played, and never its night cards.
        """
        check_hidden_cards(view, cards)
        state = view.build_state(cards.opponent_cards, cards.deck + cards.night_deck)
        has_started = (
            bool(view.decay) or view.deck_size + len(view.forest) < DECK_SIZE - SEAT_COUNT * DEALT_CARD_COUNT
        )
        known_cards = [card for card in view.me.hand if has_started and card not in NIGHT_CARDS]
        state["players"]["known_hand"][0] = pack_hand(known_cards)
        return cls._from_state(view, state, is_opponent_first)

    @classmethod
    def _from_state(cls, view: View, state: State, is_opponent_first: bool) -> Self:
        """Return the game that starts at `state`, which agrees with `view`. Owed discards come first."""
        if view.opponent.free_capacity < 0 or (is_opponent_first and view.me.free_capacity >= 0):
            state["turn"] = 1
        return cls.__new__(cls)._reset_to(_Origin(state, None, (view.me.dishes, view.opponent.dishes)))

    @classmethod
    def replay(cls, record: Record) -> Self:
        """Return the game after `record.moves`, each of which may be in any form that `play` takes."""
        check_type("record", record, Record)
        return cls(record.deck, record.night_deck).replay_moves(record.moves)

    def replay_moves(self, moves: Sequence[Move]) -> Self:
        """Return a new game from this one's starting point, after `moves`."""
        actions = [ACTION_OF.get(move, NO_ACTION) if isinstance(move, Move) else NO_ACTION for move in moves]
        # One compiled call applies the moves up to the first that is illegal or not a `Move`.
        game = object.__new__(type(self))._reset_to(self._origin, actions)
        for move_index in range(len(game.actions), len(actions)):
            try:
                game.play(moves[move_index])
            except FungiError as error:
                raise FungiError(error.reason, f"moves[{move_index}]", **error.facts) from None
        return game

    def to_bytes(self) -> bytes:
        """Serialize the game: both decks at one byte per card, then each action as a little-endian uint16."""
        return self._deck_bytes + np.array(self.actions, _SERIALIZED_ACTION_DTYPE).tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Return the game that `to_bytes` serialized as `data`."""
        game = cls(data[:DECK_SIZE], data[DECK_SIZE:_TOTAL_DECK_SIZE])
        actions = np.frombuffer(data, _SERIALIZED_ACTION_DTYPE, offset=_TOTAL_DECK_SIZE)
        applied_count = len(game._reset_to(game._origin, actions).actions)
        if applied_count < len(actions):
            raise IllegalMove(
                "ILLEGAL_ACTION", f"actions[{applied_count}]", action=int(actions[applied_count])
            )
        return game

    def copy(self) -> Self:
        """Return an independent game with the same position and history."""
        duplicate = object.__new__(type(self))
        duplicate._memory = self._memory.copy()
        duplicate._origin = self._origin
        duplicate.legal_actions = self.legal_actions
        return duplicate

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.turn} to move"
        return f"<Game at action {len(self.actions)}: {status}, scores {self.scores}>"

    def before(self, action_count: int) -> Self:
        """Return a new game at the position after the first `action_count` actions."""
        actions = self.actions[: convert_int("action_count", action_count)]
        return object.__new__(type(self))._reset_to(self._origin, actions)

    def resampled(self, seat: int, seed: int | None = None) -> Self:
        """Return a game with the same actions and resampled hidden cards, indistinguishable for `seat`."""
        seat = _check_seat(seat)
        view = self.view(seat)
        rng = random.Random(None if seed is None else convert_int("seed", seed))
        while True:  # Rejection sampling: a sampled hand can make an earlier pass of the opponent illegal.
            determinization = sample_determinization(view.canonical_state, rng.getrandbits(_SEED_BITS))
            deck_bytes = self._build_initial_decks(determinization, opponent_seat=1 - seat)
            with suppress(IllegalMove):
                return self.from_bytes(deck_bytes + self.to_bytes()[_TOTAL_DECK_SIZE:])

    def _build_initial_decks(self, determinization: State, opponent_seat: int) -> bytes:
        """Return this game's initial decks, changed so that its actions lead to `determinization`.

        The player at `opponent_seat` of this game is seat 1 of `determinization`.
        """
        sample, deck_bytes = unpack_state(determinization), bytearray(self._deck_bytes)

        # Step 1. Replace the cards that have not been drawn.
        drawn_night_end = _TOTAL_DECK_SIZE - sample.night_deck_size
        deck_bytes[DECK_SIZE - sample.deck_size : DECK_SIZE] = sample.deck[: sample.deck_size]
        deck_bytes[drawn_night_end:] = sample.night_deck[: sample.night_deck_size]

        # Step 2. Locate the opponent's hidden cards, among its dealt cards and the drawn night cards.
        hidden_counts = Counter(unpack_hand(unpack_state(self._state).players[opponent_seat].hidden_hand))
        hidden_indices = []
        for index in (*_get_dealt_indices(opponent_seat), *range(DECK_SIZE, drawn_night_end)):
            card = CARDS[deck_bytes[index]]
            if hidden_counts[card]:
                hidden_counts[card] -= 1
                hidden_indices.append(index)

        # Step 3. Replace them with the sampled ones.
        for index, card in zip(hidden_indices, unpack_hand(sample.players[1].hidden_hand), strict=True):
            deck_bytes[index] = card
        return bytes(deck_bytes)

    def apply(self, action: int) -> None:
        """Apply `action`. If it is not in `legal_actions`, raises a `FungiError` and changes nothing."""
        if type(action) is not int:  # This test saves a call on the hot path.
            action = convert_int("action", action)
        if not 0 <= action < NO_ACTION:
            raise GameOver() if self.over else IllegalMove("ILLEGAL_ACTION", action=action)
        legal_count = try_apply_action(self._memory, action)
        if legal_count == ILLEGAL_ACTION:
            raise self._build_illegal_move_error(ACTIONS[action])
        self.legal_actions = UINT16_READERS[legal_count](self._memory)

    def play(self, move: MoveLike) -> None:
        """Apply `move`: a `Move`, its text or its action."""
        if isinstance(move, int | np.integer):  # An action needs no view, which is slow to build.
            return self.apply(move)  # type: ignore[arg-type]
        if not isinstance(move, Move):
            move = convert_move("move", move, self.view(self.turn))
        if move not in ACTION_OF:
            raise self._build_illegal_move_error(move)
        self.apply(ACTION_OF[move])

    def undo(self) -> Move:
        """Revert the last action, and return its move."""
        if not (actions := self.actions):
            raise FungiError("NOTHING_TO_UNDO")
        self._reset_to(self._origin, actions[:-1])
        return ACTIONS[actions[-1]]

    def _build_illegal_move_error(self, move: Move) -> FungiError:
        """Return the error that explains why `move` is illegal for the player to move."""
        view = self.view(self.turn)
        return build_illegal_move_error(view, view.me, move)

    @property
    def _state(self) -> State:
        """The live state, which shares this game's memory."""
        return State.from_buffer(self._memory, _STATE_OFFSET)

    @property
    def _deck_bytes(self) -> bytes:
        """The initial deck and night deck, in draw order. Raises NO_DEAL for a game built from a view."""
        if self._origin.deck_bytes is None:
            raise FungiError("NO_DEAL")
        return self._origin.deck_bytes

    def _read_history(self, field_offset: int) -> list[int]:
        """Return the valid entries of the history array at byte `field_offset` of the game's memory."""
        return list(UINT16_READERS[self._memory[_HISTORY_LENGTH_OFFSET]](self._memory, field_offset))

    @property
    def actions(self) -> list[int]:
        """The actions applied so far, in order."""
        return self._read_history(_HISTORY_ACTIONS_OFFSET)

    @property
    def movers(self) -> list[int]:
        """The seat that played each of `actions`."""
        return self._read_history(_HISTORY_SEATS_OFFSET)

    @property
    def record(self) -> Record:
        """The initial decks and the moves so far."""
        cards = tuple([CARDS[card] for card in self._deck_bytes])
        return Record(cards[:DECK_SIZE], cards[DECK_SIZE:], self.moves)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of `actions`."""
        return tuple([ACTIONS[action] for action in self.actions])

    def get_dealt_cards(self, seat: int) -> tuple[Card, ...]:
        """Return the three cards that were dealt to `seat`, including those that do not stay in a hand."""
        return tuple(CARDS[self._deck_bytes[index]] for index in _get_dealt_indices(_check_seat(seat)))

    @property
    def state(self) -> State:
        """A copy of the state for compiled code, including the hidden information."""
        return self._state.copy()

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._memory[_TURN_OFFSET]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self.legal_actions

    @property
    def scores(self) -> tuple[int, ...]:
        """The points of each seat."""
        return tuple(self._state["players"]["score"].tolist())

    @property
    def winner(self) -> int | None:
        """The winning seat, or None for a draw or an unfinished game."""
        first_seat_margin = _call_compute_margin(self._state, 0) if self.over else 0
        if first_seat_margin == 0:
            return None
        return 0 if first_seat_margin > 0 else 1

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of `legal_actions`, in the same order."""
        return tuple([ACTIONS[action] for action in self.legal_actions])

    @property
    def action_mask(self) -> np.ndarray:
        """A boolean array of shape (len(ACTIONS),) that is true at the legal actions."""
        mask = np.zeros(len(ACTIONS), bool)
        mask[list(self.legal_actions)] = True
        return mask

    def view(self, seat: int) -> View:
        """Return the information set of `seat`."""
        dishes_by_seat, actions = list(self._origin.dishes), self.actions
        is_dish = map(_DISH_BY_ACTION.__contains__, actions)
        for action, cooking_seat in compress(zip(actions, self.movers, strict=True), is_dish):
            dishes_by_seat[cooking_seat] += (_DISH_BY_ACTION[action],)
        seat = _check_seat(seat)
        return build_view(self._state, seat, dishes_by_seat, self.legal_moves if seat == self.turn else None)

    def observation(self, seat: int) -> np.ndarray:
        """Return what `seat` knows, as uint8 of shape (OBSERVATION_SIZE,). See `OBSERVATION_PARTS`."""
        observation = np.zeros(OBSERVATION_SIZE, np.uint8)
        call_write_observation(self._state, _check_seat(seat), observation)
        return observation


def _check_seat(seat: int) -> int:
    """Return `seat` as an `int`, or raise unless it is 0 or 1."""
    return check_range("seat", seat, SEAT_COUNT - 1)


def _get_dealt_indices(seat: int) -> range:
    """Return the indices, in draw order, of the deck's cards that are dealt to `seat`."""
    start = FOREST_SLOT_COUNT + DEALT_CARD_COUNT * seat
    return range(start, start + DEALT_CARD_COUNT)


def _convert_deck(name: str, cards: Iterable[int], sorted_deck: list[int]) -> bytes:
    """Return the argument `name` as bytes, or raise WRONG_DECK unless `cards` permutes `sorted_deck`."""
    card_ids = [convert_int(name, card) for card in cards]
    if sorted(card_ids) != sorted_deck:
        raise FungiError("WRONG_DECK", name, expected=len(sorted_deck))
    return bytes(card_ids)
