"""Matches typed input to known words, ignoring case and width, by prefix, or in the wrong keyboard layout."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from typing import Generic, TypeVar

from funjai.system.keyboard import to_keystrokes
from funjai.system.user_text import INVISIBLE_CHARACTERS

Meaning = TypeVar("Meaning")
_IGNORED_CHARACTERS = re.compile(f"['‘’{INVISIBLE_CHARACTERS}]")
_MAX_SUGGESTION_COUNT = 4
_MIN_SUGGESTION_SIMILARITY = 0.6  # The ratio of `difflib.SequenceMatcher`, from 0 to 1.


def normalize_text(text: str) -> str:
    """Return `text` in NFKC and case-folded, without apostrophes or invisible characters, `_` as a space."""
    return _IGNORED_CHARACTERS.sub("", unicodedata.normalize("NFKC", text).casefold()).replace("_", " ")


def normalize_phrase(text: str) -> str:
    """Return `text` normalized, with each run of whitespace, commas and plus signs as one space."""
    return " ".join(re.sub("[,+]", " ", normalize_text(text)).split())


class SpellingIndex(Generic[Meaning]):
    """Maps spellings to meanings. Words that are looked up must be normalized and have no spaces."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        """Index `meanings`, which is keyed by spelling. Spellings are normalized and lose their spaces."""
        self.meaning_by_spelling = {
            normalize_phrase(spelling).replace(" ", ""): meaning for spelling, meaning in meanings.items()
        }
        self._meaning_by_keys = {
            to_keystrokes(spelling): meaning for spelling, meaning in self.meaning_by_spelling.items()
        }

    def find_exact(self, word: str) -> Meaning | None:
        """Return the meaning of a fully spelled `word`, typed in either keyboard layout."""
        return (
            self.meaning_by_spelling[word]
            if word in self.meaning_by_spelling
            else self._meaning_by_keys.get(to_keystrokes(word))
        )

    def find_meanings(self, word: str) -> list[Meaning]:
        """Return the meanings of `word` as a spelling or prefix, falling back to its keystrokes."""
        if word in self.meaning_by_spelling:
            return [self.meaning_by_spelling[word]]
        keys = to_keystrokes(word)
        matches = (
            [meaning for spelling, meaning in self.meaning_by_spelling.items() if spelling.startswith(word)]
            or [meaning for typed_keys, meaning in self._meaning_by_keys.items() if typed_keys == keys]
            or [
                meaning for spelling, meaning in self.meaning_by_spelling.items() if spelling.startswith(keys)
            ]
        )
        return list(dict.fromkeys(matches)) if keys else []

    def find_unique(self, word: str) -> Meaning | None:
        """Return the meaning of the spelling or prefix `word`, or None unless it has exactly one."""
        meanings = self.find_meanings(word)
        return meanings[0] if len(meanings) == 1 else None

    def suggest_meanings(self, word: str) -> list[Meaning]:
        """Return the meanings whose spelling or prefix is similar to the misspelled `word`, best first."""
        keys = to_keystrokes(word)
        prefixes = {
            typed_keys[: len(keys) + 1]: meaning for typed_keys, meaning in self._meaning_by_keys.items()
        }
        candidates = prefixes | self._meaning_by_keys
        matches = difflib.get_close_matches(
            keys, candidates, _MAX_SUGGESTION_COUNT, _MIN_SUGGESTION_SIMILARITY
        )
        return list(dict.fromkeys(candidates[match] for match in matches))
