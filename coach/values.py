"""What cards, sticks and hand slots are worth, as `funjai strategy` measured it. See docs/strategy.md."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from funjai.engine import Card
from funjai.engine.cards import COPY_COUNTS

MEASUREMENTS_PATH = Path(__file__).with_name("strategy.json")
MAX_HELD_COUNT = 3  # A hand with more mushrooms of a kind is measured together with those that have 3.


class Stage(NamedTuple):
    """A range of deck sizes, with both ends included. Its text is its part of a figure's key."""

    min_deck_size: int
    max_deck_size: int

    def __str__(self) -> str:
        return f"{self.max_deck_size}-{self.min_deck_size}"


STAGES = (Stage(57, 70), Stage(43, 56), Stage(29, 42), Stage(15, 28), Stage(0, 14))  # In the order of play.


def get_stage(deck_size: int) -> Stage:
    """Return the stage of a position with `deck_size` cards in the deck."""
    return next(stage for stage in STAGES if deck_size >= stage.min_deck_size)


@cache
def load_figures() -> Mapping[str, float]:
    """Return the mean of each shipped figure, by key."""
    figures = json.loads(MEASUREMENTS_PATH.read_text("utf-8"))["figures"]
    return {key: figure["mean"] for key, figure in figures.items()}


@cache
def _interpolate_stages(key_prefix: str, deck_size: int) -> float:
    """Return the figure `key_prefix` at `deck_size`: linear between stage centres, else constant."""
    stages = STAGES[::-1]
    centres = [(stage.min_deck_size + stage.max_deck_size) / 2 for stage in stages]
    return float(np.interp(deck_size, centres, [load_figures()[f"{key_prefix}.{stage}"] for stage in stages]))


def get_card_value(card: Card, deck_size: int) -> float:
    """Return the points of final lead that one more forest card `card` adds, in a typical hand with room."""
    return _interpolate_stages(f"card.{card}", deck_size)


def get_stick_value(deck_size: int) -> float:
    """Return the points of final lead that one more stick adds."""
    return _interpolate_stages("stick", deck_size)


def get_hand_slot_value(deck_size: int) -> float:
    """Return the points of final lead that one more free slot adds, with the same hand limit."""
    return _interpolate_stages("hand_slot", deck_size)


def get_mushroom_value(kind: Card, held_count: int) -> float:
    """Return the points that one more mushroom of `kind` adds to a hand with `held_count`, at any stage."""
    max_held_count = min(MAX_HELD_COUNT, COPY_COUNTS[kind] - 1)
    return load_figures()[f"card_by_held.{kind}.{min(held_count, max_held_count)}"]


def get_pan_value(is_spare: bool) -> float:
    """Return the points that one more pan in the hand adds, at any stage. `is_spare`: the player has one."""
    return load_figures()["pan.spare" if is_spare else "pan.only"]
