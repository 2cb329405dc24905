"""Parses the terminal's commands in any language and keyboard layout. The server parses moves."""

from functools import cache

from funjai.clients.terminal.language import list_command_spellings
from funjai.locales.discovery import list_languages
from funjai.system.keyboard import to_keystrokes
from funjai.system.spelling import SpellingIndex, normalize_phrase

SHARED_COMMANDS = ("hint", "go", "analyze", "undo", "moves", "look", "cards", "rules", "help", "new", "quit")
_COMMANDS_WITH_ARGUMENT = ("new", "fix", "tutor", "save", "open", "share", "goto", "choose", "handicap")
_MIN_PREFIX_LENGTH = 3  # In letters. A shorter prefix is parsed as a card or a move.


class InvalidInputError(ValueError):
    """A line of input could not be parsed. The message is in the player's language."""


@cache
def build_spelling_index(*meanings: str) -> SpellingIndex[str]:
    """Return an index from the spellings in all languages of the commands `meanings` to their names."""
    return SpellingIndex(
        {
            spelling: meaning
            for language in list_languages()
            for meaning in meanings
            for spelling in list_command_spellings(language, meaning)
        }
    )


def parse_choice(line: str, *choices: str) -> str | None:
    """Return the one of `choices` that `line` spells or abbreviates, or None."""
    return build_spelling_index(*choices).find_unique(normalize_phrase(line).replace(" ", ""))


def parse_exact_choice(line: str, *choices: str) -> str | None:
    """Return the one of `choices` that `line` spells in full, or None."""
    return build_spelling_index(*choices).find_exact(normalize_phrase(line).replace(" ", ""))


def parse_command(line: str, *commands: str) -> tuple[str | None, str]:
    """Return the one of `commands` that starts `line` and its argument as typed, or else (None, `line`)."""
    spelling_index = build_spelling_index(*commands)
    first_word, _, argument = normalize_phrase(line).partition(" ")
    if first_word + argument in spelling_index.meaning_by_spelling:  # A name was typed as two words.
        first_word, argument = first_word + argument, ""
    is_full_spelling = to_keystrokes(first_word) in map(to_keystrokes, spelling_index.meaning_by_spelling)
    if not is_full_spelling and len(first_word) < _MIN_PREFIX_LENGTH:
        return None, line
    command = spelling_index.find_unique(first_word)
    typed_argument = "".join(line.split(maxsplit=1)[1:])
    if normalize_phrase(typed_argument) == argument:
        argument = typed_argument
    if command and (not argument or command in _COMMANDS_WITH_ARGUMENT):
        return command, argument
    return None, line
