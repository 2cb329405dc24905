"""The errors of a move, a view or a record. Their texts are in `locales/*/errors.ftl`."""

from collections.abc import Mapping, Sequence
from numbers import Integral

from funjai.engine.cards import Card
from funjai.engine.moves import Move
from funjai.locales.discovery import DEFAULT_LANGUAGE


def format_error_message(language: str, message_key: str, parameters: Mapping[str, object]) -> str:
    """Format the message `message_key` in `language`. All `parameters` but counts become strings."""
    from funjai.locales.catalogue import load_catalogue  # Most programs never format an error.

    converted_parameters = {
        name: value if isinstance(value, Integral) and not isinstance(value, Card) else str(value)
        for name, value in parameters.items()
    }
    return load_catalogue(language, "errors").translate(message_key, **converted_parameters)


class FungiError(ValueError):
    """Invalid input in `field`. `facts` are the parameters of the message `message_key`.

    `reason` is `message_key` up to its first dot, so that one reason can have several messages.
    """

    def __init__(self, message_key: str, field: str = "", /, **facts: object) -> None:
        self.message_key = message_key
        self.reason = message_key.partition(".")[0]
        self.field = field
        self.facts = facts
        super().__init__(self.reason, field)

    @property
    def plain_facts(self) -> dict[str, object]:
        """`facts`, with each tuple of cards or moves joined into one string of their ids or exact texts."""
        return {
            name: ", ".join(map(str, value)) if isinstance(value, tuple) else value
            for name, value in self.facts.items()
        }

    @property
    def cause(self) -> str:
        """The message in English, without `field`."""
        return format_error_message(DEFAULT_LANGUAGE, self.message_key, self.plain_facts)

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the attributes without a call to `__init__`, whose signature differs among subclasses."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class MalformedMove(FungiError):
    """Text that cannot be parsed as a move."""


class IllegalMove(FungiError):
    """A move that the rules forbid in the current position."""


class AmbiguousMove(FungiError):
    """Text that matches several legal moves, which are in `choices`."""

    def __init__(self, choices: Sequence[Move]) -> None:
        super().__init__("AMBIGUOUS", choices=tuple(choices))
        self.choices = tuple(choices)


class ImpossibleView(FungiError):
    """A view that no legal game can reach."""


class GameOver(FungiError):
    """A move or a search in a finished game."""

    def __init__(self) -> None:
        super().__init__("GAME_OVER")
