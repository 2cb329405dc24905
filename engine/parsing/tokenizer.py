"""Splits typed text into tokens, each of which keeps its span in the text as it was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from wcwidth import iter_graphemes

from funjai.engine.errors import MalformedMove
from funjai.engine.parsing.vocabulary import MAX_PHRASE_WORDS, FunctionWord, Vocabulary
from funjai.system.spelling import normalize_text
from funjai.system.user_text import sanitize_line

PREVIOUS, EITHER, NEXT = -1, 0, 1  # The side of a number on which its card stands.
_MAX_ECHO_LENGTH = 100  # In code points, of the typed text in an error message.
# Whatever matches no alternative is a gap: spaces, brackets, quotes, colons and a hyphen between letters.
_LEXEME = re.compile(
    r"""
    (?P<comma> [,、;\n] | [.。!](?=\s*$) )
    | (?P<conjunction> [+&/·] )
    | \( (?P<bracketed_digits> \d{1,9} ) \)
    | (?P<times_before> [x×*]\s* )? (?P<digits> \d{1,9} ) (?!\d)
      (?P<times_after> (?: [x×*] | \s+[×*] | \s+x\b ) (?!\s*\d) )?
    | (?P<word>
        \d+
        | (?: (?! [x×*]\d | [.。!]\s*$ | (?<=[^\W\d])-[^\W\d] ) [^\s\d,、;+&/·()\[\]"“”:] )+
    )
    """,
    re.VERBOSE,
)


class TokenKind(Enum):
    """The syntactic category of a token."""

    WORD = auto()
    NUMBER = auto()  # A count or a slot.
    COUNT = auto()  # A number with a counter, a multiplication sign or brackets: "2장", "x2", "(2)".
    SLOT = auto()  # A number with a slot word: "slot 3", "3번".
    COMMA = auto()
    CONJUNCTION = auto()
    FILLER = auto()


SEPARATOR_KINDS = (TokenKind.COMMA, TokenKind.CONJUNCTION)
COUNT_KINDS = (TokenKind.NUMBER, TokenKind.COUNT)


@dataclass(frozen=True, slots=True)
class Token:
    """A word, number or separator, with its span in the typed text."""

    kind: TokenKind
    source: str  # The whole text as typed, which `start` and `end` index.
    start: int
    end: int
    word: str = ""  # Normalized, without spaces.
    value: int = 0  # For a number: its value.
    side: int = EITHER  # For a number: the side on which its card is.

    @property
    def is_content(self) -> bool:
        """Whether this is a word or number, rather than a separator or filler."""
        return self.kind not in (*SEPARATOR_KINDS, TokenKind.FILLER)


def get_typed_text(tokens: Sequence[Token]) -> str:
    """Return the text from the first to the last of `tokens` as typed, without control characters."""
    return sanitize_line(tokens[0].source[tokens[0].start : tokens[-1].end])


def build_syntax_error(message_key: str, tokens: Sequence[Token], **facts: object) -> MalformedMove:
    """Return the error `message_key`, whose fact `word` is the typed text of `tokens`."""
    text = get_typed_text(tokens)
    word = text if len(text) <= _MAX_ECHO_LENGTH else f"{text[:_MAX_ECHO_LENGTH]}…"
    return MalformedMove(message_key, word=word, **facts)


def _combine_sides(binds_previous: bool, binds_next: bool) -> int:
    """Return PREVIOUS or NEXT if a number binds to only that side, and otherwise EITHER."""
    if binds_previous == binds_next:
        return EITHER
    return PREVIOUS if binds_previous else NEXT


def _scan_lexemes(source: str, vocabulary: Vocabulary) -> Iterator[Token]:
    """Yield the punctuation, digits and words of `source`, with compounds split."""
    characters, spans, offset = [], [], 0  # `spans` has the source span of each normalized character.
    for grapheme in iter_graphemes(source):
        characters.append(normalized := normalize_text(grapheme))
        spans += [(offset, offset + len(grapheme))] * len(normalized)
        offset += len(grapheme)

    def build_token(kind: TokenKind, start: int, end: int) -> Token:
        """Return a token of `kind` for the source of the normalized characters `start` to `end`."""
        return Token(kind, source, spans[start][0], spans[end - 1][1])

    for match in _LEXEME.finditer("".join(characters)):
        if match["digits"]:
            is_count = match["times_before"] or match["times_after"]
            side = _combine_sides(bool(match["times_before"]), bool(match["times_after"]))
            token = build_token(TokenKind.COUNT if is_count else TokenKind.NUMBER, *match.span())
            yield replace(token, value=int(match["digits"]), side=side)
        elif match["bracketed_digits"]:
            token = build_token(TokenKind.COUNT, *match.span())
            yield replace(token, value=int(match["bracketed_digits"]), side=PREVIOUS)
        elif match["word"]:
            start = match.start()
            for part in vocabulary.split_compound(match["word"]):
                yield replace(build_token(TokenKind.WORD, start, start + len(part)), word=part)
                start += len(part)
        else:
            yield build_token(TokenKind.COMMA if match["comma"] else TokenKind.CONJUNCTION, *match.span())


def _merge_phrases(tokens: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Yield `tokens`, with the words of each name or verb of several words as one token."""
    index = 0
    while index < len(tokens):
        token, length, words = tokens[index], 1, []
        for last_token in tokens[index : index + MAX_PHRASE_WORDS]:
            if last_token.kind is not TokenKind.WORD:
                break
            words.append(last_token.word)
            if len(words) > 1 and (phrase := vocabulary.find_phrase(words)):
                token, length = replace(token, end=last_token.end, word=phrase), len(words)
        yield token
        index += length


def _apply_function_words(tokens: Iterator[Token], vocabulary: Vocabulary) -> list[Token]:
    """Return `tokens` with function words classified, and merged into the numbers that they mark."""
    result: list[Token] = []
    previous_meaning = None
    for token in tokens:
        meaning = vocabulary.find_function_word(token.word) if token.kind is TokenKind.WORD else None
        previous_kind = result[-1].kind if result else None
        if isinstance(meaning, int):
            token = replace(token, kind=TokenKind.NUMBER, value=meaning)
        elif meaning is FunctionWord.CONJUNCTION:
            token = replace(token, kind=TokenKind.CONJUNCTION)
        elif meaning is FunctionWord.SLOT and previous_kind is TokenKind.NUMBER:
            token = replace(result.pop(), kind=TokenKind.SLOT, end=token.end)
        elif meaning is FunctionWord.COUNTER and previous_kind is TokenKind.NUMBER:
            token = replace(result.pop(), kind=TokenKind.COUNT, end=token.end, side=PREVIOUS)
        elif meaning is FunctionWord.PARTITIVE and previous_kind in COUNT_KINDS:
            token = replace(result.pop(), kind=TokenKind.COUNT, end=token.end, side=NEXT)
        elif meaning is not None and meaning is not FunctionWord.COUNTER:
            token = replace(token, kind=TokenKind.FILLER)
        follows_slot_word = previous_meaning is FunctionWord.SLOT and previous_kind is TokenKind.FILLER
        if token.kind is TokenKind.NUMBER and follows_slot_word:
            token = replace(token, kind=TokenKind.SLOT, start=result.pop().start)
        result.append(token)
        previous_meaning = meaning
    return result


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    """Return the tokens of `text`. A number that touches only one word, as in "표고2", binds to it."""
    lexemes = list(_scan_lexemes(text, vocabulary))
    tokens = _apply_function_words(_merge_phrases(lexemes, vocabulary), vocabulary)
    words = [token for token in tokens if token.kind is TokenKind.WORD]
    word_starts, word_ends = {word.start for word in words}, {word.end for word in words}
    for index, token in enumerate(tokens):
        if token.kind in COUNT_KINDS:
            adjacent_side = _combine_sides(token.start in word_ends, token.end in word_starts)
            sides = token.side, adjacent_side
            tokens[index] = replace(token, side=_combine_sides(PREVIOUS in sides, NEXT in sides))
    return tokens
