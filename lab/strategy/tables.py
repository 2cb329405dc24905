"""The layout of the figures: tables with labelled rows and columns, for the terminal and the charts."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from funjai.coach.values import MAX_HELD_COUNT, STAGES
from funjai.engine import Card
from funjai.engine.cards import FOREST_CARDS, MUSHROOMS
from funjai.i18n import ENGLISH
from funjai.lab.bench.report import create_table
from funjai.lab.strategy.edits import REFERENCE_CARD
from funjai.lab.strategy.experiments import (
    CHECKED_CARDS,
    CHECKED_STICK_COUNT,
    MAX_FREE_SLOT_COUNT,
    MAX_STICK_COUNT,
)
from funjai.lab.strategy.measurement import Figure, Measurements


class FigureTable(NamedTuple):
    """`rows` and `columns` map parts of keys to labels. A cell's key is the two parts, joined by a dot."""

    title: str
    rows: Mapping[str, str]
    columns: Mapping[str, str]

    def get_row(self, measurements: Measurements, row_key: str) -> list[Figure | None]:
        """Return the figures of the row `row_key` by column, with None for one that had too few games."""
        return [measurements.figures.get(f"{row_key}.{column}") for column in self.columns]


def _label_cards(prefix: str, cards: tuple[Card, ...]) -> dict[str, str]:
    """Return the name of each of `cards`, by its key under `prefix`."""
    return {f"{prefix}.{card}": ENGLISH.get_card_name(card) for card in cards}


def _label_counts(max_count: int) -> dict[str, str]:
    """Return the labels of the counts from 0 to `max_count`, which stands for larger ones too."""
    return {str(count): str(count) for count in range(max_count)} | {str(max_count): f"{max_count}+"}


_STICK_GROUPS = {"no_sticks": "No sticks", "sticks": "Has sticks"}
VALUES = FigureTable(
    "Points for one more, by cards in the deck",
    _label_cards("card", FOREST_CARDS) | {"stick": "Stick", "hand_slot": "Free hand slot"},
    {str(stage): str(stage) for stage in STAGES},
)
SETS = FigureTable(
    "Points for one more, by mushrooms of that kind in the hand",
    _label_cards("card_by_held", MUSHROOMS),
    _label_counts(MAX_HELD_COUNT),
)
SALES = FigureTable(
    "Points for selling a dish over cooking it", _label_cards("sell", MUSHROOMS), _STICK_GROUPS
)
WAITING = FigureTable(
    "Points for waiting over cooking now, by free hand slots",
    {"wait.in_sight": "Another of the kind in sight", "wait.not_in_sight": "None in sight"},
    _label_counts(MAX_FREE_SLOT_COUNT),
)
SLIDES = FigureTable(
    "Points to a player when a card is in slot 2, and not in slot 3",
    _label_cards("slide", tuple(card for card in FOREST_CARDS if card != REFERENCE_CARD)),
    _STICK_GROUPS,
)
CHECKS = FigureTable(
    "Points by two methods, in the same positions",
    _label_cards("check", CHECKED_CARDS)
    | {
        "check.sticks": f"{CHECKED_STICK_COUNT} sticks",
        "check.slide": "Moon in slot 2, no sticks",
        "check.wait": "Waiting over cooking",
        "check.sell": "Selling over cooking",
    },
    {"estimated": "Estimated", "played": "Played out"},
)
TABLES = (
    VALUES,
    SETS,
    FigureTable(
        "Points for one more, by sticks held", {"stick_by_held": "Stick"}, _label_counts(MAX_STICK_COUNT)
    ),
    FigureTable(
        "Points for one more, by free hand slots",
        {"hand_slot_by_free": "Free hand slot"},
        _label_counts(MAX_FREE_SLOT_COUNT),
    ),
    FigureTable("Points for one more pan", {"pan": "Pan"}, {"only": "Has none", "spare": "Has one"}),
    SALES,
    WAITING,
    SLIDES,
    CHECKS,
    FigureTable("The first player's edge", {"first_player": "Mean"}, {"lead": "Lead", "result": "Result"}),
    FigureTable("A player's game", {"game": "Mean"}, {"score": "Score", "dishes": "Dishes"}),
    FigureTable(
        "A player's moves in a game",
        {"game.moves": "Mean"},
        {"take": "Forest", "decay": "Decay pile", "sell": "Sales", "pan": "Pans placed"},
    ),
    FigureTable(
        "The result of the player who took more",
        {"game.result_with_more": "Mean"},
        {"moon": "Moons", "basket": "Baskets"},
    ),
)


def format_tables(measurements: Measurements) -> Group:
    """Render all `TABLES` of `measurements` for a terminal."""
    parts: list[RenderableType] = [
        Text(f"{measurements.games:,} games of seed {measurements.seed}, with 95% confidence intervals\n")
    ]
    for layout in TABLES:
        table = create_table("", *layout.columns.values())
        table.padding = 0 if len(layout.columns) > len(STAGES) else (0, 0, 0, 1)  # To fit in 80 columns.
        for row_key, label in layout.rows.items():
            figures = layout.get_row(measurements, row_key)
            table.add_row(label, *(f"{item.mean:.2f}±{item.margin:.2f}" if item else "-" for item in figures))
        parts += [Text(layout.title, "bold"), table]
    return Group(*parts)
