"""The `Move` value, its integer code, and the lookup tables with which compiled code lists and applies moves.

A *shape* is a sale or dish without its mushroom kind: the counts of day cards, night cards, butter and cider,
and the source of the pan. The codes are, in ascending order: the forest takes by slot index, the decay pile,
placing a pan, the pass, a discard for each card, and every shape for each mushroom kind. Some never occur.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from funjai.engine.cards import (
    BUTTER,
    CARDS,
    CIDER,
    COPY_COUNTS,
    FIRST_NIGHT_CARD,
    FLAVOR,
    FOREST_SLOT_COUNT,
    MIN_DISH_SIZE,
    MIN_SALE_SIZE,
    MUSHROOMS,
    MUSHROOMS_PER_BUTTER,
    MUSHROOMS_PER_CIDER,
    MUSHROOMS_PER_NIGHT_CARD,
    NIGHT_KIND_COUNT,
    STICKS_PER_MUSHROOM,
    Card,
)
from funjai.engine.state import KIND_BITS_VALUE_COUNT, count_day_cards, has_night_card, pack_hand


class Action(StrEnum):
    """The type of a move. Its value is the first word of the move's text."""

    TAKE = "take"
    TAKE_DECAY = "decay"
    PLACE_PAN = "pan"
    PASS = "pass"
    DISCARD = "discard"
    SELL = "sell"
    COOK = "cook"


@dataclass(frozen=True, slots=True)
class Portion:
    """Mushrooms of one kind: a dish with its seasoning, or a sale with none."""

    mushroom: Card
    day: int  # The number of day cards.
    night: bool = False  # Whether the night card is included.
    butter: int = 0
    cider: int = 0

    @property
    def size(self) -> int:
        """The number of mushrooms, where the night card counts as two."""
        return self.day + MUSHROOMS_PER_NIGHT_CARD * self.night

    @property
    def min_size_for_seasoning(self) -> int:
        """The minimum number of mushrooms in a dish with this much butter and cider."""
        return MUSHROOMS_PER_BUTTER * self.butter + MUSHROOMS_PER_CIDER * self.cider

    @property
    def is_cookable(self) -> bool:
        """Whether there are enough mushrooms for a dish with this seasoning."""
        return self.size >= max(MIN_DISH_SIZE, self.min_size_for_seasoning)

    @property
    def points(self) -> int:
        """The score for cooking this portion."""
        return self.size * FLAVOR[self.mushroom] + self.butter * FLAVOR[BUTTER] + self.cider * FLAVOR[CIDER]

    @property
    def sticks(self) -> int:
        """The number of sticks for selling this portion."""
        return self.size * STICKS_PER_MUSHROOM[self.mushroom]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The mushroom cards and the seasoning."""
        has_night = self.night and self.mushroom < NIGHT_KIND_COUNT
        night_cards = (CARDS[FIRST_NIGHT_CARD + self.mushroom],) if has_night else ()
        seasoning = (Card.BUTTER,) * self.butter + (Card.CIDER,) * self.cider
        return (self.mushroom,) * self.day + night_cards + seasoning


@dataclass(frozen=True, slots=True)
class Move:
    """One decision. Only the fields that its `action` uses are set. `str(move)` is its exact text."""

    action: Action
    slot: int = 0  # For TAKE, counted from 1.
    card: Card | None = None  # For DISCARD.
    portion: Portion | None = None  # For SELL and COOK.
    pan_from_hand: bool = False  # For COOK.
    _hash: int = field(init=False, repr=False, compare=False)  # Precomputed, since moves are dict keys.

    def __post_init__(self) -> None:
        # Only numbers are hashed: unlike those of strings, their hashes stay valid in another process.
        numbers = len(self.action), self.slot, self.card or 0, self.portion or 0, self.pan_from_hand
        object.__setattr__(self, "_hash", hash(numbers))

    def __hash__(self) -> int:
        return self._hash

    @property
    def spent_cards(self) -> tuple[Card, ...]:
        """The cards that leave the hand."""
        if self.card is not None:
            return (self.card,)
        pan = (Card.PAN,) if self.pan_from_hand or self.action is Action.PLACE_PAN else ()
        return self.portion.cards + pan if self.portion else pan

    @property
    def dish(self) -> Portion | None:
        """The portion that this move cooks, if any."""
        return self.portion if self.action is Action.COOK else None

    @property
    def sale(self) -> Portion | None:
        """The portion that this move sells, if any."""
        return self.portion if self.action is Action.SELL else None

    def __str__(self) -> str:
        words: list[object] = [self.action.value]
        if self.action is Action.TAKE:
            words.append(self.slot)
        if self.card is not None:
            words.append(self.card)
        if portion := self.portion:
            words += [portion.mushroom, portion.day]
            if portion.night:
                words.append("night")
            words += ["butter"] * portion.butter + ["cider"] * portion.cider
        if self.action is Action.COOK:
            words.append("hand" if self.pan_from_hand else "table")
        return " ".join(map(str, words))


def _list_shapes() -> list[tuple[Move, Portion]]:
    """Return every sale and dish, with its portion, of the kind that has the most copies."""
    kind, shapes = Card.HONEY_FUNGUS, []
    for day_count, has_night in product(range(COPY_COUNTS[kind] + 1), (False, True)):
        sale = Portion(kind, day_count, has_night)
        if sale.size >= MIN_SALE_SIZE:
            shapes.append((Move(Action.SELL, portion=sale), sale))
        for butter_count, cider_count in product(
            range(COPY_COUNTS[BUTTER] + 1), range(COPY_COUNTS[CIDER] + 1)
        ):
            dish = Portion(kind, day_count, has_night, butter_count, cider_count)
            if dish.is_cookable:
                for pan_from_hand in (False, True):
                    shapes.append((Move(Action.COOK, portion=dish, pan_from_hand=pan_from_hand), dish))
    return shapes


_SHAPES = _list_shapes()
SHAPE_COUNT = len(_SHAPES)

TAKE_DECAY_CODE = FOREST_SLOT_COUNT
PLACE_PAN_CODE = TAKE_DECAY_CODE + 1
PASS_CODE = PLACE_PAN_CODE + 1
FIRST_DISCARD_CODE = PASS_CODE + 1  # Add the card.
FIRST_PORTION_CODE = FIRST_DISCARD_CODE + len(CARDS)  # Add SHAPE_COUNT * kind + shape index.

MOVE_BY_CODE = (
    *(Move(Action.TAKE, slot) for slot in range(1, FOREST_SLOT_COUNT + 1)),
    *map(Move, (Action.TAKE_DECAY, Action.PLACE_PAN, Action.PASS)),
    *(Move(Action.DISCARD, card=card) for card in CARDS),
    *(
        Move(move.action, portion=replace(portion, mushroom=kind), pan_from_hand=move.pan_from_hand)
        for kind in MUSHROOMS
        for move, portion in _SHAPES
    ),
)
CODE_BY_MOVE = {move: code for code, move in enumerate(MOVE_BY_CODE)}


class _MoveEffect(NamedTuple):
    """The changes that a move makes to its player, apart from those of a take."""

    spent_cards: int  # Packed hand.
    spent_count: int
    stick_gain: int
    pan_change: int  # In the number of empty pans.
    points: int
    cooked_count: int


def _uses_table_pan(move: Move) -> bool:
    return move.action is Action.COOK and not move.pan_from_hand


def _compute_effect(move: Move) -> _MoveEffect:
    """Return the table entries of `move`, which are all 0 for a take or a pass."""
    dish, sale, spent_cards = move.dish, move.sale, move.spent_cards
    pan_change = 0
    if move.action is Action.PLACE_PAN:
        pan_change = 1
    elif _uses_table_pan(move):
        pan_change = -1
    return _MoveEffect(
        spent_cards=pack_hand(spent_cards),
        spent_count=len(spent_cards),
        stick_gain=sale.sticks if sale else 0,
        pan_change=pan_change,
        points=dish.points if dish else 0,
        cooked_count=dish.size if dish else 0,
    )


# Each array is indexed by move code.
_EFFECTS = [_compute_effect(move) for move in MOVE_BY_CODE]
SPENT_CARDS_BY_CODE = np.array([effect.spent_cards for effect in _EFFECTS], np.int64)
SPENT_COUNT_BY_CODE = np.array([effect.spent_count for effect in _EFFECTS], np.int8)
STICK_GAIN_BY_CODE = np.array([effect.stick_gain for effect in _EFFECTS], np.int8)
PAN_CHANGE_BY_CODE = np.array([effect.pan_change for effect in _EFFECTS], np.int8)
POINTS_BY_CODE = np.array([effect.points for effect in _EFFECTS], np.int8)
COOKED_COUNT_BY_CODE = np.array([effect.cooked_count for effect in _EFFECTS], np.int8)

SEASONING_VALUE_COUNT = max(COPY_COUNTS[BUTTER], COPY_COUNTS[CIDER]) + 1  # A hand holds 0 to 3 of each.


def _compute_shape_legality() -> np.ndarray:
    """Return whether each shape is legal, as a boolean array with the following axes.

    (has a table pan: 2, has a hand pan: 2, cider count: 4, butter count: 4, kind bits: 32, shape)
    """
    grid: Any = np.ogrid[:2, :2, :SEASONING_VALUE_COUNT, :SEASONING_VALUE_COUNT, :KIND_BITS_VALUE_COUNT, :1]
    has_table_pan, has_hand_pan, cider_count, butter_count, kind_bits, _ = grid
    moves, portions = zip(*_SHAPES, strict=True)
    return np.asarray(
        (has_table_pan >= np.array([_uses_table_pan(move) for move in moves]))
        & (has_hand_pan >= np.array([move.pan_from_hand for move in moves]))
        & (cider_count >= np.array([portion.cider for portion in portions]))
        & (butter_count >= np.array([portion.butter for portion in portions]))
        & (count_day_cards(kind_bits) >= np.array([portion.day for portion in portions]))
        & (has_night_card(kind_bits) >= np.array([portion.night for portion in portions]))
    )


# The legality array in compressed sparse row form. For the flat index `i` over its first five axes, the legal
# shapes are the `LEGAL_SHAPE_COUNTS[i]` entries of `LEGAL_SHAPES` that start at `LEGAL_SHAPE_OFFSETS[i]`.
_IS_SHAPE_LEGAL = _compute_shape_legality().reshape(-1, SHAPE_COUNT)
LEGAL_SHAPE_COUNTS = _IS_SHAPE_LEGAL.sum(axis=1).astype(np.uint8)
LEGAL_SHAPE_OFFSETS = (np.cumsum(LEGAL_SHAPE_COUNTS) - LEGAL_SHAPE_COUNTS).astype(np.uint32)
LEGAL_SHAPES = np.nonzero(_IS_SHAPE_LEGAL)[1].astype(np.uint8)

# Bounds the legal moves of a position: 12 honey fungi with all seasoning and pans give 154.
MAX_LEGAL_MOVES = 256
MAX_DECISIONS = 160  # Bounds the moves of a game: at most 78 turns, and 5 rounds of up to 14 discards.
