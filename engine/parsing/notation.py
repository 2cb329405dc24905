"""Resolves the text of a move against a view. `str(move)` is the exact text, which always parses back.

Omitted arguments default to all cards of the kind, the best seasoning and the pan in the hand.
"""

from collections.abc import Sequence

from funjai.engine.cards import (
    MUSHROOMS,
    MUSHROOMS_PER_NIGHT_CARD,
    NIGHT_KIND_COUNT,
    Card,
    to_day_card,
    to_night_card,
)
from funjai.engine.errors import AmbiguousMove, FungiError, GameOver, IllegalMove
from funjai.engine.legality import build_illegal_move_error
from funjai.engine.move_groups import rank_in_group
from funjai.engine.moves import MOVE_BY_CODE, Action, Move, Portion
from funjai.engine.parsing.move_grammar import MoveQuery, parse_query
from funjai.engine.parsing.tokenizer import build_syntax_error, tokenize
from funjai.engine.parsing.vocabulary import Vocabulary, get_english_vocabulary
from funjai.engine.tracking import list_possible_moves
from funjai.engine.view import PlayerView, View

_MOVES_BY_EXACT_TEXT = {str(move): move for move in MOVE_BY_CODE}


def _select_card(query: MoveQuery, view: View, player: PlayerView) -> Card | None:
    """Return the card that `query` names, if any. An abbreviation means the one available to the move."""
    if query.name is None:
        return None
    if query.action is Action.TAKE:
        available_cards = set(view.forest)
    else:
        hidden_candidates = [
            card
            for card in view.unseen
            if (player.unknown_day if card == to_day_card(card) else player.unknown_night)
        ]
        available_cards = set(map(to_day_card, (*player.hand, *hidden_candidates)))
    cards = tuple(card for card in query.cards if card in available_cards) or query.cards
    if len(cards) > 1:
        raise build_syntax_error("UNCLEAR_CARD", [query.name], cards=cards)
    if query.action is not Action.DISCARD or not query.night:
        return cards[0]
    if cards[0] >= NIGHT_KIND_COUNT:
        raise IllegalMove("NO_NIGHT_CARD", card=cards[0])
    return to_night_card(cards[0])


def _matches_except_count(query: MoveQuery, card: Card | None, move: Move, view: View) -> bool:
    """Return whether `move` matches `query` and its `card`, whatever its number of mushrooms."""
    if move.action is Action.TAKE:
        return query.number in (None, move.slot) and card in (None, view.forest[move.slot - 1])
    if move.card is not None:
        return card in (None, move.card) and not (query.night and move.card == to_day_card(move.card))
    return move.portion is None or (
        card in (None, move.portion.mushroom)
        and query.seasoning in (None, (move.portion.butter, move.portion.cider))
        and query.pan_from_hand in (None, move.pan_from_hand)
    )


def _matches_day_count(query: MoveQuery, portion: Portion) -> bool:
    """Return whether `portion` matches `query`, whose number counts day cards as in an exact text."""
    sells_night_card = query.action is Action.SELL and query.names_night_card
    if query.number is None:
        return (portion.night or not query.night) and not (sells_night_card and portion.day)
    if sells_night_card and not portion.day and query.number in (1, MUSHROOMS_PER_NIGHT_CARD):
        return True  # "sell 1 night porcini" may count the night card itself.
    return (portion.day, portion.night) == (query.number, query.night)


def _matches_mushroom_count(query: MoveQuery, portion: Portion, player: PlayerView) -> bool:
    """Return whether `query.number` counts all mushrooms of `portion`, with those of its night card.

    With the word "night", it does so only for all cards of the kind, since an exact text has that form too.
    """
    is_whole_kind = portion.size == player.get_held_portion(portion.mushroom).size
    return portion.night and portion.size == query.number and (is_whole_kind or not query.night)


def _select_default_matches(moves: Sequence[Move], query: MoveQuery, mine: bool) -> list[Move]:
    """Keep the default dishes or sales of each kind. The opponent's only default is no seasoning."""

    def get_rank(move: Move, portion: Portion) -> tuple[int, ...]:
        """Return a sort key that is greatest for the default moves of a kind."""
        if not mine:
            return (-portion.min_size_for_seasoning,)
        return () if move.sale and query.night else rank_in_group(move)

    ranked_moves = [
        (move, move.portion.mushroom, get_rank(move, move.portion)) for move in moves if move.portion
    ]
    best_ranks: dict[Card, tuple[int, ...]] = {}
    for _, kind, rank in ranked_moves:
        best_ranks[kind] = max(rank, best_ranks.get(kind, rank))
    return [move for move, kind, rank in ranked_moves if rank == best_ranks[kind]] or list(moves)


def _build_no_match_error(query: MoveQuery, card: Card | None, view: View, player: PlayerView) -> FungiError:
    """Return the reason why the move that `query` most likely means is illegal."""
    move = Move(query.action)
    if query.action is Action.TAKE:
        slots = [slot for slot, forest_card in enumerate(view.forest, 1) if card in (None, forest_card)]
        if card is not None and (not slots or query.number not in (None, *slots)):
            return IllegalMove("NOT_IN_FOREST" if query.number is None else "NO_SUCH_MOVE", card=card)
        move = Move(Action.TAKE, slots[0] if query.number is None else query.number)
    elif query.action is Action.DISCARD:
        move = Move(Action.DISCARD, card=card)
    elif query.action in (Action.SELL, Action.COOK):
        kind = max(MUSHROOMS, key=lambda kind: player.get_held_portion(kind).size) if card is None else card
        held_portion = player.get_held_portion(kind)
        if query.number is None:
            day_count, has_night_card = held_portion.day, held_portion.night or query.night
        else:
            day_count, has_night_card = query.number, query.night
        from_hand = Card.PAN in player.hand if query.pan_from_hand is None else query.pan_from_hand
        portion = Portion(kind, day_count, has_night_card, *(query.seasoning or (0, 0)))
        move = Move(query.action, portion=portion, pan_from_hand=from_hand and query.action is Action.COOK)
    return build_illegal_move_error(view, player, move)


def resolve_query(query: MoveQuery, view: View, mine: bool) -> list[Move]:
    """Return the legal moves that match `query`: the observer's if `mine`, and otherwise the opponent's.

    If none matches, raises the error that explains why.
    """
    player, legal_moves = view.me if mine else view.opponent, list_possible_moves(view, mine, query.action)
    card = _select_card(query, view, player)
    candidates = [
        move
        for move in legal_moves
        if move.action is query.action and _matches_except_count(query, card, move, view)
    ]
    moves = [move for move in candidates if not move.portion or _matches_day_count(query, move.portion)]
    if mine and not moves:
        moves = [
            move
            for move in candidates
            if move.portion and _matches_mushroom_count(query, move.portion, player)
        ]
    if not moves:
        raise _build_no_match_error(query, card, view, player)
    return _select_default_matches(moves, query, mine)


def parse_move(text: str, view: View, mine: bool = True, vocabulary: Vocabulary | None = None) -> Move:
    """Return the one legal move that `text` means: the observer's if `mine`, and otherwise the opponent's.

    The default `vocabulary` is English.
    """
    if view.over:
        raise GameOver
    exact_move = _MOVES_BY_EXACT_TEXT.get(text)
    if exact_move and exact_move in list_possible_moves(view, mine, exact_move.action):
        return exact_move
    vocabulary = vocabulary or get_english_vocabulary()
    is_discarding = (view.me if mine else view.opponent).free_capacity < 0
    moves = resolve_query(parse_query(tokenize(text, vocabulary), vocabulary, is_discarding), view, mine)
    if len(moves) > 1:
        raise AmbiguousMove(moves)
    return moves[0]
