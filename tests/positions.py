"""Positions for tests, written as card ids: `build_position("morel pan", hand="3 shiitake, butter")`."""

import random
from collections import Counter
from dataclasses import replace

from funjai.engine import Card, Game, PlayerView, View, advance_view, parse_move
from funjai.engine.cards import FIRST_NIGHT_CARD, FOREST_SLOT_COUNT
from funjai.engine.errors import FungiError
from funjai.engine.view import list_missing_cards

FILLER_CARD = Card.HONEY_FUNGUS
_SWAP_ATTEMPT_COUNT = 30


def parse_card_ids(text):
    """Return the tuple of cards whose ids are in `text`. A number repeats the card after it."""
    cards, count = [], 1
    for word in text.replace(",", " ").split():
        if word.isdecimal():
            count = int(word)
        else:
            cards += [Card[word.upper()]] * count
            count = 1
    return tuple(cards)


def build_player(hand="", **player_fields):
    """Return a PlayerView with the card ids `hand` and the other `player_fields`."""
    return PlayerView(tuple(sorted(parse_card_ids(hand))), **player_fields)


def build_position(forest="", hand="", decay="", opponent=None, **player_fields):
    """Return a View with a full deck, from the card ids `forest`, `hand` and `decay`.

    The forest is padded with FILLER_CARD. `opponent` is a PlayerView, and `player_fields` apply to the
    viewer.
    """
    me = build_player(hand, **player_fields)
    opponent_view = opponent or build_player()
    night_card_count = (
        sum(card >= FIRST_NIGHT_CARD for card in me.cards + opponent_view.cards) + opponent_view.unknown_night
    )
    forest_cards = (parse_card_ids(forest) + (FILLER_CARD,) * FOREST_SLOT_COUNT)[:FOREST_SLOT_COUNT]
    return View(forest_cards, me, opponent_view, parse_card_ids(decay), (Card.MOON,) * night_card_count)


def build_endgame(forest, hand="", decay="", opponent=None, **player_fields):
    """Return a View as `build_position` does, but with an empty deck and the other day cards discarded."""
    me = build_player(hand, **player_fields)
    opponent_view = opponent or build_player()
    missing_cards = list_missing_cards(
        parse_card_ids(forest) + parse_card_ids(decay) + me.cards + opponent_view.cards
    )
    discarded = [card for card in missing_cards if card < FIRST_NIGHT_CARD][opponent_view.unknown_day :]
    return View(parse_card_ids(forest), me, opponent_view, parse_card_ids(decay), tuple(discarded))


def get_legal_move_texts(view, verb=""):
    """Return the set of texts of the legal moves in `view` that start with `verb`."""
    return {str(move) for move in view.legal_moves if str(move).startswith(verb)}


def apply_move_text(view, text, mine=True, night_cards=""):
    """Return `view` after the move `text`, by the viewer if `mine`, with `night_cards` drawn.

    The forest is refilled with tree ears, and then with lawyer's wigs.
    """
    move = parse_move(text, view, mine)
    revealable_cards = [card for card in view.unseen if card in (Card.TREE_EAR, Card.LAWYERS_WIG)]
    try:
        return advance_view(view, move, mine, (), parse_card_ids(night_cards))
    except FungiError as error:
        if error.reason != "REVEALED_COUNT":
            raise
        return advance_view(
            view, move, mine, revealable_cards[: error.facts["expected"]], parse_card_ids(night_cards)
        )


def iterate_random_game(seed):
    """Yield one mutable Game, dealt and played at random from `seed`, before every move and at its end."""
    game, rng = Game.deal(seed), random.Random(seed)
    while not game.over:
        yield game
        game.play(rng.choice(game.legal_moves))
    yield game


def play_random_game(seed):
    """Return the finished Game of `iterate_random_game(seed)`."""
    return list(iterate_random_game(seed))[-1]


def resample_hidden_cards(game, seed):
    """Return a Game with the moves of `game` and the same view for the player to move.

    The cards hidden from that player are permuted by random swaps from `seed`.
    """
    rng, record, view = random.Random(seed), game.record, game.view(game.turn)
    opponent_deal_indices = range(8, 11) if game.turn else range(11, 14)
    hidden_indices = [*opponent_deal_indices, *range(len(record.deck) - view.deck_size, len(record.deck))]
    accepted_record = record
    for _ in range(_SWAP_ATTEMPT_COUNT):
        deck = list(accepted_record.deck)
        night_deck = list(accepted_record.night_deck)
        first_index = rng.choice(hidden_indices[:3] if rng.random() < 0.5 else hidden_indices)
        second_index = rng.choice(hidden_indices)
        deck[first_index], deck[second_index] = deck[second_index], deck[first_index]
        if rng.random() < 0.5:
            first_index, second_index = rng.sample(range(len(night_deck)), 2)
            night_deck[first_index], night_deck[second_index] = (
                night_deck[second_index],
                night_deck[first_index],
            )
        candidate_record = replace(accepted_record, deck=tuple(deck), night_deck=tuple(night_deck))
        try:
            replayed = Game.replay(candidate_record)
        except FungiError:
            continue
        if replayed.turn == game.turn and replayed.view(game.turn) == view:
            accepted_record = candidate_record
    return Game.replay(accepted_record)


def get_hidden_hand(game):
    """Return a Counter of the opponent's cards in `game` that the player to move does not know."""
    return Counter(game.view(1 - game.turn).me.hand) - Counter(game.view(game.turn).opponent.hand)
