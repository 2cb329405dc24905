"""Parses a question about a position, such as "why not 3?", in any language. The server parses its move."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from funjai.clients.terminal.commands import build_spelling_index, parse_command
from funjai.clients.terminal.language import TerminalTranslator, list_command_spellings
from funjai.locales.discovery import list_languages
from funjai.system.spelling import normalize_phrase

KINDS = ("threats", "line", "why", "hint_all", "hint")  # If a line names several, the first one applies.
_TIMES = ("last", "now")
_FILLER = "question_filler"
_MAX_PHRASE_WORDS = 4
_PUNCTUATION = re.compile("[?？!！…]|[.。]+\\s*$")
_WORD_BEFORE_NUMBER = re.compile(r"^([^\W\d]+)(?=\d)")


class Question(NamedTuple):
    """A question of one of KINDS."""

    kind: str
    move_text: str = ""  # As typed, or "" if the question names no move.
    time: str = ""  # "last" for the player's previous decision, "now" for the current one, or "".


def _find_phrase(words: list[str]) -> tuple[str | None, int]:
    """Return the meaning and word count of the longest phrase of a question that starts `words`."""
    spelling_index = build_spelling_index(*KINDS, *_TIMES, _FILLER)
    for word_count in range(min(len(words), _MAX_PHRASE_WORDS), 0, -1):
        if meaning := spelling_index.find_exact(normalize_phrase("".join(words[:word_count]))):
            return meaning, word_count
    return None, 1


@cache
def _load_ending_replacements() -> list[tuple[str, str]]:
    """Return each inflected ending of all languages with its replacement, the longest ending first."""
    rules = (
        rule.partition(">")
        for language in list_languages()
        for rule in list_command_spellings(language, "question_endings")
    )
    return sorted(
        ((ending, replacement) for ending, _, replacement in rules if ending), key=lambda rule: -len(rule[0])
    )


def _remove_inflection(word: str) -> str:
    """Return `word` as it is typed in a move: "팔면" gives "팔기", and "3번은" gives "3번"."""
    normalized_word = normalize_phrase(word)
    for ending, replacement in _load_ending_replacements():
        if normalized_word.endswith(ending):
            return normalized_word.removesuffix(ending) + replacement
    return word


def _split_phrases(words: list[str]) -> list[tuple[str | None, str]]:
    """Return the meaning and text of each phrase in `words`. A word of the move has no meaning."""
    phrases = []
    while words:
        meaning, word_count = _find_phrase(words)
        phrases.append((meaning, " ".join(words[:word_count])))
        words = words[word_count:]
    return phrases


def parse_question(line: str) -> Question | None:
    """Return the question that `line` asks, or None. Its words may come before or after its move."""
    text = _PUNCTUATION.sub(" ", line).strip()
    if (match := _WORD_BEFORE_NUMBER.match(text)) and _find_phrase([match[1]])[0]:
        text = f"{match[1]} {text[match.end() :]}"
    # Only a whole line can be an abbreviation, because one in a longer line may name a card.
    if kind := parse_command(text, "hint", "threats", "line")[0]:
        return Question(kind)
    phrases = _split_phrases(text.split())
    meanings = [meaning for meaning, _ in phrases]
    move_indexes = [index for index, meaning in enumerate(meanings) if meaning is None]
    # A filler inside the move may be part of a name, as in "hen of the woods".
    move_phrases = phrases[move_indexes[0] : move_indexes[-1] + 1] if move_indexes else []
    move_words = [_remove_inflection(word) for meaning, word in move_phrases if meaning in (None, _FILLER)]
    move_text = " ".join(move_words).strip(" ,")
    kind = next((kind for kind in KINDS if kind in meanings), None)
    if kind in ("hint", "hint_all") and move_text:
        kind = "why" if meanings[0] == "hint" else None  # "hint 3" is a question, and "cook shi h" a move.
    time = next((time for time in _TIMES if time in meanings), "")
    return Question(kind, move_text, time) if kind else None


def list_question_completions(translator: TerminalTranslator, typed_moves: Sequence[str] = ()) -> list[str]:
    """Return the questions that Tab completes, including `why` with each of `typed_moves`."""
    why = translator.get_command_name("why")
    kinds = [kind for kind in KINDS if kind != "hint_all"]  # It would make a prefix of `hint` ambiguous.
    return [*map(translator.get_command_name, kinds), *(f"{why} {move}" for move in typed_moves)]
