"""The lexicon of the grammar for typed cards and moves, from `locales/*/vocabulary.ftl`."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from funjai.engine.cards import FOREST_CARDS, Card
from funjai.engine.moves import Action
from funjai.locales.discovery import DEFAULT_LANGUAGE
from funjai.system.keyboard import to_keystrokes
from funjai.system.spelling import SpellingIndex, normalize_phrase

MAX_PHRASE_WORDS = 5
_MIN_ALIAS_PREFIX_LENGTH = 3  # In keystrokes. Shorter prefixes are reserved for names, verbs and commands.
_MIN_PHRASE_PREFIX_LENGTH = 2  # In keystrokes, for each word of an abbreviated phrase such as "fl ag".
_MIN_COMPOUND_PART_BYTES = 3  # One Hangul syllable or three Latin letters.


class Modifier(StrEnum):
    """A word that selects a night card, a dish without seasoning, or the source of a pan."""

    NIGHT = "night"
    PLAIN = "plain"
    HAND = "hand"
    TABLE = "table"


class FunctionWord(StrEnum):
    """The grammatical role of a word that names no card, modifier or action."""

    FILLER = "filler"
    CONJUNCTION = "conjunction"
    COUNTER = "counter"  # After a count: "표고 2장".
    PARTITIVE = "partitive"  # Between a count and its card: "2장의 표고".
    SLOT = "slot"


def _derive_name_forms(name: str, suffixes: Sequence[str]) -> list[str]:
    """Return `name` with its short forms: its first or last word, and without `suffixes` or fillers."""
    words = name.split()
    without_fillers = [name.replace(filler, " ") for filler in (" the ", " of the ")]
    return [name, words[0], words[-1], *map(name.removesuffix, suffixes), *without_fillers]


def _is_word_abbreviation(typed_keys: str, word: str) -> bool:
    """Return whether `typed_keys` is a long enough prefix of `word`, or its plural."""
    is_prefix = len(typed_keys) >= _MIN_PHRASE_PREFIX_LENGTH and word.startswith(typed_keys)
    return is_prefix or typed_keys == f"{word}s"


class Vocabulary:
    """Looks up normalized words in `catalogues`, and in the card ids.

    With `allows_bare_names`, a card's name without a verb is a move: a take, or a discard if one is owed.
    """

    def __init__(self, catalogues: Sequence[Mapping[str, str]], allows_bare_names: bool) -> None:
        def iterate_spellings(key: str) -> Iterator[str]:
            """Yield the normalized, comma-separated spellings of `key` in every catalogue."""
            for catalogue in catalogues:
                yield from map(normalize_phrase, catalogue[key].split(", ") if key in catalogue else ())

        self.allows_bare_names = allows_bare_names
        verbs = {word: action for action in Action for word in iterate_spellings(f"typed.{action}")}
        name_suffixes = list(iterate_spellings("typed.name_suffix"))
        arguments: dict[str, Card | Modifier] = {
            form: card
            for card in FOREST_CARDS
            for name in (normalize_phrase(str(card)), *iterate_spellings(f"card.{card}"))
            for form in _derive_name_forms(name, name_suffixes)
        }
        arguments |= {
            word: modifier for modifier in Modifier for word in iterate_spellings(f"typed.{modifier}")
        }
        aliases = {word: card for card in FOREST_CARDS for word in iterate_spellings(f"alias.{card}")}
        function_words: dict[str, FunctionWord | int] = {
            word: kind for kind in FunctionWord for word in iterate_spellings(f"typed.{kind}")
        }
        for numerals in filter(None, (catalogue.get("typed.numerals") for catalogue in catalogues)):
            for value, forms in enumerate(numerals.split(", "), 1):
                function_words |= dict.fromkeys(forms.split("/"), value)

        self.verbs = SpellingIndex(verbs)
        self._arguments = SpellingIndex(arguments)
        self._aliases = SpellingIndex(aliases)
        self._function_words = SpellingIndex(function_words)
        spellings = [*verbs, *arguments, *aliases]
        self._ascii_phrases = [text.split() for text in spellings if text.isascii() and " " in text]
        self._non_ascii_phrases = SpellingIndex(
            {text: text.replace(" ", "") for text in spellings if not text.isascii()}
        )
        parts = (text.replace(" ", "") for text in (*spellings, *function_words))
        self._compound_parts = {part for part in parts if len(part.encode()) >= _MIN_COMPOUND_PART_BYTES}
        self._max_part_length = max(map(len, self._compound_parts))

    def find_arguments(self, word: str) -> Sequence[Card | Modifier]:
        """Return the cards and modifiers that `word` spells or abbreviates. Aliases are tried last."""
        if meanings := self._arguments.find_meanings(word):
            return meanings
        can_match_alias = len(to_keystrokes(word)) >= _MIN_ALIAS_PREFIX_LENGTH
        if can_match_alias and (aliased_cards := self._aliases.find_meanings(word)):
            return aliased_cards
        singular = word.removesuffix("s")
        aliased_card = self._aliases.meaning_by_spelling.get(singular)
        meaning = self._arguments.meaning_by_spelling.get(singular, aliased_card)
        return [meaning] if isinstance(meaning, Card) else []

    @lru_cache(maxsize=1024)  # noqa: B019 (a vocabulary lives as long as its process)
    def suggest_cards(self, word: str) -> tuple[Card, ...]:
        """Return the cards of which `word` may be a misspelling, the likeliest first."""
        meanings = [*self._arguments.suggest_meanings(word), *self._aliases.suggest_meanings(word)]
        return tuple(dict.fromkeys(meaning for meaning in meanings if isinstance(meaning, Card)))

    def _is_content_word(self, word: str) -> bool:
        """Return whether `word` spells or abbreviates a verb, a card or a modifier."""
        return bool(self.verbs.find_meanings(word) or self.find_arguments(word))

    def find_function_word(self, word: str) -> FunctionWord | int | None:
        """Return the function word or the numeral's value that `word` spells in full, if any."""
        meaning = self._function_words.find_exact(word)
        if meaning is None or word in self._function_words.meaning_by_spelling:
            return meaning
        return None if self._is_content_word(word) else meaning

    def find_phrase(self, words: Sequence[str]) -> str | None:
        """Return the spelling, without spaces, of the one name or verb that `words` make up together.

        Each word of an ASCII phrase may be abbreviated or plural. Other phrases may be spaced anywhere.
        """
        typed_keys = [to_keystrokes(word) for word in words]
        for phrase in self._ascii_phrases:
            if len(phrase) == len(words) and all(map(_is_word_abbreviation, typed_keys, phrase)):
                return "".join(phrase)
        return self._non_ascii_phrases.find_exact("".join(words))

    def split_compound(self, word: str) -> list[str]:
        """Split an unknown `word`, such as "표고버섯요리", into the fewest known words, if possible."""
        if self._is_content_word(word):
            return [word]
        part_counts, part_starts = {0: 0}, {}  # By the end index of a prefix that can be split.
        for end in range(1, len(word) + 1):
            for start in range(max(0, end - self._max_part_length), end):
                is_part = start in part_counts and word[start:end] in self._compound_parts
                if is_part and part_counts[start] + 1 < part_counts.get(end, end + 1):
                    part_counts[end], part_starts[end] = part_counts[start] + 1, start
        parts, end = [], len(word)
        while end in part_starts:
            parts.append(word[part_starts[end] : end])
            end = part_starts[end]
        return parts[::-1] or [word]


def load_vocabulary(languages: Sequence[str], allows_bare_names: bool) -> Vocabulary:
    """Return the combined vocabulary of `languages`."""
    from funjai.locales.catalogue import load_catalogue  # Most programs never parse typed text.

    catalogues = [load_catalogue(language, "vocabulary").constants for language in languages]
    return Vocabulary(catalogues, allows_bare_names)


@cache
def get_english_vocabulary() -> Vocabulary:
    """Return the library's vocabulary. It needs a verb, so a program's "pan" is never read as a discard."""
    return load_vocabulary([DEFAULT_LANGUAGE], allows_bare_names=False)
