"""The grammar of an entry of a tracked game: a move, then optionally its night cards and revealed cards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from funjai.engine.cards import FIRST_NIGHT_CARD, FOREST_CARDS, FOREST_SLOT_COUNT, Card, to_night_card
from funjai.engine.errors import AmbiguousMove, FungiError, GameOver, MalformedMove
from funjai.engine.moves import Action, Move
from funjai.engine.parsing.card_grammar import parse_card_tokens
from funjai.engine.parsing.move_grammar import ACTIONS_WITH_CARD, MoveQuery, parse_query
from funjai.engine.parsing.notation import resolve_query
from funjai.engine.parsing.tokenizer import COUNT_KINDS, SEPARATOR_KINDS, Token, TokenKind, tokenize
from funjai.engine.parsing.vocabulary import Vocabulary
from funjai.engine.tracking import count_draws
from funjai.engine.view import View, check_pile

_MAX_MOVE_TOKENS = 12  # Content tokens. The longest exact text, a dish with three seasonings, has 8.


class TableEntry(NamedTuple):
    """A move, with the forest cards and night cards that it drew if the text lists them."""

    move: Move
    revealed: tuple[Card, ...] = ()
    night_cards: tuple[Card, ...] = ()


def _may_precede_cards(query: MoveQuery, tokens: Sequence[Token], vocabulary: Vocabulary) -> bool:
    """Return whether the move `query`, parsed from `tokens`, can be complete if more words follow."""
    if len(tokens) > 1 and tokens[-1].kind in COUNT_KINDS and tokens[-2].kind in SEPARATOR_KINDS:
        return False  # The separator binds the count to the words after it.
    if query.name:
        # While a discard is owed, "s" alone is a shiitake, but "s porcini" is a sale.
        return vocabulary.verbs.find_exact(query.name.word) not in ACTIONS_WITH_CARD or len(tokens) > 1
    # A move names its own card first: in "sell 2 porcini" no porcini is revealed.
    return query.action not in ACTIONS_WITH_CARD or (query.action is Action.TAKE and query.number is not None)


def _iterate_splits(
    tokens: Sequence[Token], vocabulary: Vocabulary, is_discarding: bool
) -> Iterator[tuple[MoveQuery, Sequence[Token]]]:
    """Yield each prefix of `tokens` that is a move, longest first, with the remaining tokens."""
    end_indices = [index + 1 for index, token in enumerate(tokens) if token.is_content]
    for end in reversed(end_indices[:_MAX_MOVE_TOKENS]):
        with suppress(MalformedMove):
            query = parse_query(tokens[:end], vocabulary, is_discarding)
            if end == end_indices[-1]:
                yield query, ()
            elif _may_precede_cards(query, tokens[:end], vocabulary):
                yield query, tokens[end:]


def _may_start_cards(token: Token, vocabulary: Vocabulary) -> bool:
    """Return whether a list may start inside a legal move at `token`: a comma, or a prefix such as "t"."""
    return token.kind is TokenKind.COMMA or len(vocabulary.find_arguments(token.word)) > 1


def _parse_drawn_cards(tokens: Sequence[Token], vocabulary: Vocabulary) -> list[Card]:
    """Return the cards that `tokens` list, or raise the first error in the list."""
    pieces = parse_card_tokens(tokens, vocabulary)
    for piece in pieces:
        if piece.error:
            raise piece.error
    return [card for piece in pieces for card in piece.cards]


def _build_entry(move: Move, cards: Sequence[Card], view: View, mine: bool) -> TableEntry:
    """Return `move` with `cards` divided into the night cards that it draws and those that it reveals."""
    ((revealed_count, night_count),) = count_draws(view, [move], mine)
    if not mine:
        night_count = 0  # The opponent's night cards are hidden.
    night_cards, revealed = tuple(map(to_night_card, cards[:night_count])), tuple(cards[night_count:])
    if len(night_cards) < night_count:
        raise FungiError("NIGHT_COUNT", expected=night_count, given=len(night_cards))
    if len(revealed) != revealed_count:
        raise FungiError("REVEALED_COUNT", expected=revealed_count, given=len(revealed))
    for card in night_cards:
        if card < FIRST_NIGHT_CARD:
            raise FungiError("NO_NIGHT_CARD", card=card)
    check_pile("", revealed, FOREST_CARDS, FOREST_SLOT_COUNT)
    return TableEntry(move, revealed, night_cards)


def parse_entry(text: str, view: View, mine: bool, vocabulary: Vocabulary) -> TableEntry:
    """Parse `text` as a move, the observer's if `mine` and otherwise the opponent's, and optional cards.

    A text that is a legal move as a whole has no cards, unless `_may_start_cards` gives it a second parse.
    """
    if view.over:
        raise GameOver
    tokens, is_discarding = tokenize(text, vocabulary), (view.me if mine else view.opponent).free_capacity < 0
    entries, errors = list[TableEntry](), list[FungiError]()
    is_whole_move = False
    for query, remaining_tokens in _iterate_splits(tokens, vocabulary, is_discarding):
        if is_whole_move and not _may_start_cards(remaining_tokens[0], vocabulary):
            continue
        try:
            moves = resolve_query(query, view, mine)
        except FungiError as error:
            # In "1 honey" the name is more likely a revealed card than a wrong name for slot 1.
            if not (query.action is Action.TAKE and query.name and query.number is not None):
                errors.append(error)
            continue
        is_whole_move |= not remaining_tokens
        for move in moves:
            try:
                cards = _parse_drawn_cards(remaining_tokens, vocabulary)
                entries.append(
                    _build_entry(move, cards, view, mine) if remaining_tokens else TableEntry(move)
                )
            except FungiError as error:
                errors.append(error)
    moves = list(dict.fromkeys(entry.move for entry in entries))
    if not moves and errors:
        raise errors[0]
    # With no entry and no error, the text as a whole raises its own error.
    moves = moves or resolve_query(parse_query(tokens, vocabulary, is_discarding), view, mine)
    if len(moves) > 1:
        raise AmbiguousMove(moves)
    # If only the cards are ambiguous, they are omitted, so that the caller is asked for them.
    return entries[0] if len(set(entries)) == 1 else TableEntry(moves[0])
