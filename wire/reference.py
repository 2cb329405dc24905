"""Builds the localized reference data of GetInfo: the cards, the levels and the rules."""

from collections.abc import Sequence
from typing import Any

from funjai.engine import Card
from funjai.engine.cards import (
    CARDS,
    COPY_COUNTS,
    FIRST_NIGHT_CARD,
    FLAVOR,
    MUSHROOM_KIND_COUNT,
    MUSHROOMS_PER_NIGHT_CARD,
    STICKS_PER_MUSHROOM,
    to_day_card,
)
from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Bot
from funjai.wire import encode


def _get_card_value(values: Sequence[int], card: Card) -> int:
    """Return the item of `values` for the day form of `card`, or 0 if `values` has none."""
    return values[to_day_card(card)] if to_day_card(card) < len(values) else 0


def _build_card_info(translator: Translator, card: Card) -> pb.CardInfo:
    """Return the printed values and the localized texts of `card`."""
    return pb.CardInfo(
        card=encode.card(card),
        id=str(card),
        copies=COPY_COUNTS[card],
        flavor=_get_card_value(FLAVOR, card),
        sticks=_get_card_value(STICKS_PER_MUSHROOM, card),
        mushrooms=MUSHROOMS_PER_NIGHT_CARD if card >= FIRST_NIGHT_CARD else int(card < MUSHROOM_KIND_COUNT),
        day_card=encode.card(to_day_card(card)),
        name=translator.get_card_name(card),
        description=translator.describe_card(card),
        note=translator.get_card_note(card),
    )


def _build_level_info(translator: Translator, bot: Bot) -> pb.LevelInfo:
    """Return the simulation count, the calibrated loss and the localized texts of the level `bot`."""
    return pb.LevelInfo(
        level=encode.level_to_proto(bot),
        name=bot.name,
        simulations=bot.simulations,
        title=translator.translate(f"level.{bot.name}"),
        description=translator.translate(f"about_level.{bot.name}"),
        points_lost=bot.evaluator.calibration.level_points_lost[bot.name],
    )


def build_reference_fields(translator: Translator) -> dict[str, Any]:
    """Return the GetInfo response fields that depend on the language of `translator`."""
    return {
        "cards": [_build_card_info(translator, card) for card in CARDS],
        "levels": [_build_level_info(translator, bot) for bot in LEVELS],
        "lessons": [
            pb.Lesson(topic=topic, title=title, text=translator.translate(f"rule.{topic}"))
            for topic, title in translator.translate_section("lesson").items()
        ],
        "terms": translator.translate_section("term"),
        "language": translator.language,
    }
