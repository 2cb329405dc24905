"""The server's reference data: cards, levels, terms, rules and lessons."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from rich.console import Group
from rich.table import Table
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal.commands import InvalidInputError
from funjai.clients.terminal.language import TerminalTranslator
from funjai.locales.discovery import list_languages
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import SpellingIndex, normalize_phrase

_CARD_LOCATIONS = ("seen", "gone", "possible")  # Fields of CardCounts, and keys of the terms.
_CARD_STYLES = {
    pb.CARD_BUTTER: "yellow",
    pb.CARD_CIDER: "yellow",
    pb.CARD_PAN: "cyan",
    pb.CARD_BASKET: "green",
    pb.CARD_FLY_AGARIC: "red",
    pb.CARD_MOON: "bright_blue",
    pb.CARD_MOREL: "magenta",
}


class Reference:
    """The reply of GetInfo, indexed by card and level, with methods that render it."""

    def __init__(self, translator: TerminalTranslator, client: Client) -> None:
        self._translator = translator
        self._client = client
        self._info = client.get_info()
        self.card_info = {info.card: info for info in self._info.cards}
        self.terms = self._info.terms
        self.level_titles = {info.level: info.title for info in self._info.levels}

    @cached_property
    def lesson_by_idea(self) -> dict[str, pb.StrategyLesson]:
        """The lessons of the strategy course, in order."""
        return {lesson.idea: lesson for lesson in self._client.get_course().lessons}

    def parse_lesson(self, text: str) -> pb.StrategyLesson:
        """Return the lesson whose number, idea or title `text` is or starts, or raise InvalidInputError."""
        lessons = list(self.lesson_by_idea.values())
        index = SpellingIndex(
            {
                name: index
                for index, lesson in enumerate(lessons)
                for name in (lesson.title, lesson.idea, str(index + 1))
            }
        ).find_unique(normalize_phrase(text).replace(" ", ""))
        if index is None:
            raise InvalidInputError(
                self._translator.translate(
                    "unknown_lesson", word=text, count=len(lessons), ideas=", ".join(self.lesson_by_idea)
                )
            )
        return lessons[index]

    def render_card_name(self, card: pb.Card.ValueType) -> Text:
        """Render the name of `card` in its colour."""
        return Text(self.card_info[card].name, _CARD_STYLES.get(card, ""))

    def format_cards(self, cards: Iterable[pb.Card.ValueType]) -> str:
        """Return the names of `cards` with the counts of repeated ones, as in "Morel, Pan x2"."""
        return ", ".join(
            self.card_info[card].name + (f" x{count}" if count > 1 else "")
            for card, count in Counter(cards).items()
        )

    def format_card_sequence(self, cards: Iterable[pb.Card.ValueType]) -> str:
        """Return the name of each of `cards`, in their order."""
        return ", ".join(self.card_info[card].name for card in cards)

    @property
    def level_names(self) -> str:
        """The titles of all levels, in lower case and comma-separated."""
        return ", ".join(self.level_titles.values()).lower()

    def parse_level(self, text: str) -> pb.Level.ValueType:
        """Return the level whose number, or name in any language, is `text`, or raise InvalidInputError."""
        level_infos = [
            info for language in list_languages() for info in self._client.get_info(language).levels
        ]
        level = SpellingIndex(
            {name: info.level for info in level_infos for name in (info.title, str(info.level))}
        ).find_unique(normalize_phrase(text))
        if level is None:
            raise InvalidInputError(
                self._translator.translate("unknown_level", word=text, levels=self.level_names)
            )
        return level

    def render_rules(self) -> Group:
        """Render the rules as one paragraph per lesson."""
        return Group(
            *(Text.assemble((f"{lesson.title}: ", "bold"), lesson.text) for lesson in self._info.lessons)
        )

    def render_card_table(self, counts: pb.CardCounts) -> Table:
        """Render a row per day card: its values, its `counts` by location, and its night card's location."""
        table = Table(box=None, padding=(0, 1), header_style="dim")
        table.add_column(overflow="fold")
        for heading in (
            self._translator.translate("values_heading"),
            *(self.terms[location] for location in _CARD_LOCATIONS),
            self.terms["night_card"],
        ):
            table.add_column(Text(heading), justify="right", overflow="fold")
        night_card_by_day_card = {
            info.day_card: info.card for info in self.card_info.values() if info.card != info.day_card
        }
        for card, info in self.card_info.items():
            if card != info.day_card:
                continue
            # The fields of `counts` are indexed by the card's enum value minus 1.
            cells = [str(getattr(counts, location)[card - 1]) for location in _CARD_LOCATIONS]
            if night_card := night_card_by_day_card.get(card):
                cells += [
                    self.terms[location]
                    for location in _CARD_LOCATIONS
                    if getattr(counts, location)[night_card - 1]
                ]
            table.add_row(self.render_card_name(card), Text(info.note), *cells)
        return table
