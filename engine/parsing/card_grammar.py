"""The grammar of a typed list of cards.

    list = run, {separator, run}        run = {name | count}        name = ["night"], word

A count belongs to the name directly before or after it in its run, and a name has at most one count.
If several parses with different cards remain, the words form one piece with an error.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from funjai.engine.cards import COPY_COUNTS, NIGHT_KIND_COUNT, Card, to_night_card
from funjai.engine.errors import FungiError
from funjai.engine.parsing.tokenizer import (
    COUNT_KINDS,
    NEXT,
    PREVIOUS,
    SEPARATOR_KINDS,
    Token,
    TokenKind,
    build_syntax_error,
    get_typed_text,
    tokenize,
)
from funjai.engine.parsing.vocabulary import Modifier, Vocabulary


class Piece(NamedTuple):
    """A name with its count, or the words of one error. `text` is as typed."""

    text: str
    cards: tuple[Card, ...] = ()
    error: FungiError | None = None
    suggestions: tuple[Card, ...] = ()


class _Item(NamedTuple):
    """A count, or a name with the card that it means, or else with an error and suggestions."""

    tokens: Sequence[Token]
    candidates: tuple[Card, ...] = ()
    error: FungiError | None = None

    @property
    def is_count(self) -> bool:
        """Whether the item is a count, and not a name."""
        return self.tokens[0].kind in COUNT_KINDS


_Group = Sequence[_Item]  # A name alone, or a name and its count in typed order.


def _parse_name(tokens: Sequence[Token], is_night: bool, vocabulary: Vocabulary) -> _Item:
    """Return the item for the card that the last of `tokens` names, or for its night card if `is_night`."""
    word, error = tokens[-1].word, None
    cards = tuple(meaning for meaning in vocabulary.find_arguments(word) if isinstance(meaning, Card))
    if not cards:
        cards, error = vocabulary.suggest_cards(word), build_syntax_error("UNKNOWN_CARD", tokens[-1:])
    elif len(cards) > 1:
        error = build_syntax_error("UNCLEAR_CARD", tokens[-1:], cards=cards)
    elif is_night and cards[0] >= NIGHT_KIND_COUNT:
        return _Item(tokens, (), FungiError("NO_NIGHT_CARD", card=cards[0]))
    return _Item(tokens, tuple(map(to_night_card, cards)) if is_night else cards, error)


def _parse_items(run: Sequence[Token], night: bool, vocabulary: Vocabulary) -> Iterator[_Item]:
    """Yield the counts and names of `run`, which has no fillers."""
    is_night_word = [list(vocabulary.find_arguments(token.word)) == [Modifier.NIGHT] for token in run]
    index = 0
    while index < len(run):
        token, next_index = run[index], index + 1
        if token.kind in COUNT_KINDS:
            yield _Item([token])
        elif not is_night_word[index]:
            yield _parse_name([token], night, vocabulary)
        elif (
            next_index < len(run) and run[next_index].kind is TokenKind.WORD and not is_night_word[next_index]
        ):
            yield _parse_name([token, run[next_index]], True, vocabulary)
            next_index += 1
        else:
            yield _Item([token], (), build_syntax_error("UNKNOWN_CARD.night", [token]))
        index = next_index


def _split_chains(items: Iterator[_Item]) -> list[list[_Item]]:
    """Split `items` into maximal chains in which names and counts alternate."""
    chains: list[list[_Item]] = []
    for item in items:
        if not chains or chains[-1][-1].is_count == item.is_count:
            chains.append([])
        chains[-1].append(item)
    return chains


def _find_parses(chain: Sequence[_Item]) -> list[list[_Group]]:
    """Return the parses of `chain`, which pair each count with a name: none, one, or the two extremes."""
    sides = [item.tokens[0].side for item in chain if item.is_count]

    def pair_items(items: Sequence[_Item]) -> list[_Group]:
        """Split `items` into consecutive pairs."""
        return [items[index : index + 2] for index in range(0, len(items), 2)]

    if chain[0].is_count != chain[-1].is_count:
        # Only one pairing exists. It may contradict the counts' sides if all do, as in "2장 표고 3장 팬".
        opposite_side = PREVIOUS if chain[0].is_count else NEXT
        return [pair_items(chain)] if sides.count(opposite_side) in (0, len(sides)) else []
    if chain[0].is_count:
        return []
    # One name has no count. The counts before it follow their names, and those after it precede theirs.
    min_index = max((index + 1 for index, side in enumerate(sides) if side == PREVIOUS), default=0)
    max_index = next((index for index, side in enumerate(sides) if side == NEXT), len(sides))
    if min_index > max_index:
        return []
    return [
        [*pair_items(chain[: 2 * name_index + 1]), *pair_items(chain[2 * name_index + 1 :])]
        for name_index in dict.fromkeys((max_index, min_index))
    ]


def _get_tokens(items: Sequence[_Item]) -> list[Token]:
    """Return the tokens of all `items`, in order."""
    return [token for item in items for token in item.tokens]


def _build_piece(group: _Group) -> Piece:
    """Return the piece for the name and the optional count in `group`."""
    name = next(item for item in group if not item.is_count)
    count = next((item.tokens[0].value for item in group if item.is_count), 1)
    text = get_typed_text(tokens := _get_tokens(group))
    if name.error:
        return Piece(text, (), name.error, name.candidates)
    (card,) = name.candidates
    if not 1 <= count <= COPY_COUNTS[card]:
        error = build_syntax_error("COUNT_OUT_OF_RANGE", tokens, card=card, copies=COPY_COUNTS[card])
        return Piece(text, (), error, name.candidates)
    return Piece(text, name.candidates * count)


def _is_side_irrelevant(chain: Sequence[_Item]) -> bool:
    """Return whether all parses of `chain` give the same cards, as for "pan 1 morel" or "pan 2 pan"."""
    names = {item.candidates for item in chain if not item.is_count}
    return len(names) == 1 or all(item.tokens[0].value == 1 for item in chain if item.is_count)


def _parse_chain(chain: Sequence[_Item]) -> list[Piece]:
    """Return a piece for each name in `chain`, or one error piece if its counts are ambiguous or unpaired."""
    parses, tokens = _find_parses(chain), _get_tokens(chain)
    if len(parses) == 1 or (parses and _is_side_irrelevant(chain)):
        return list(map(_build_piece, parses[0]))
    if parses:
        first_text, second_text = (
            ", ".join(get_typed_text(_get_tokens(group)) for group in groups) for groups in parses
        )
        error = build_syntax_error("AMBIGUOUS_COUNT", tokens, first=first_text, second=second_text)
    else:
        error = build_syntax_error("COUNT_WITHOUT_CARD", tokens)
    suggestions = tuple(dict.fromkeys(card for item in chain for card in item.candidates))
    return [Piece(get_typed_text(tokens), (), error, suggestions)]


def parse_card_tokens(tokens: Sequence[Token], vocabulary: Vocabulary, night: bool = False) -> list[Piece]:
    """Return the pieces of a list of cards, in order. With `night`, each name means its night card."""
    pieces: list[Piece] = []
    for is_separator, group in groupby(tokens, lambda token: token.kind in SEPARATOR_KINDS):
        run = list(group)
        if content := [token for token in run if token.is_content]:
            for chain in _split_chains(_parse_items(content, night, vocabulary)):
                pieces += _parse_chain(chain)
        elif not is_separator:
            pieces.append(Piece(get_typed_text(run), (), build_syntax_error("UNKNOWN_CARD", run)))
    return pieces


def parse_cards(text: str, vocabulary: Vocabulary, night: bool = False) -> list[Piece]:
    """Return the pieces of the list of cards in `text`. With `night`, each name means its night card."""
    return parse_card_tokens(tokenize(text, vocabulary), vocabulary, night)
