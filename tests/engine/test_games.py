"""Complete games: twelve from an independent reference implementation, and random ones."""

import json
from collections import Counter

import numpy as np
import pytest
from google.protobuf.json_format import ParseDict
from hypothesis import given
from hypothesis import strategies as st
from positions import iterate_random_game, parse_card_ids
from servers import TEST_DATA_DIRECTORY

from funjai.engine import (
    Card,
    FungiError,
    Game,
    GameOver,
    IllegalMove,
    advance_view,
    build_opening_view,
    parse_move,
)
from funjai.engine.cards import CARDS, COPY_COUNTS, DECK, NIGHT_CARDS
from funjai.engine.jit import kernel
from funjai.engine.moves import CODE_BY_MOVE, FIRST_PORTION_CODE, MAX_DECISIONS, MOVE_BY_CODE
from funjai.engine.rng import create_rng, random_uint32
from funjai.engine.rules import sample_legal_move
from funjai.engine.state import State
from funjai.engine.tracking import REVEALED_WHEN_DEALT, build_event
from funjai.lab.bench.measurements import play_random_games
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode

REFERENCE_GAMES = [
    json.loads(line) for line in (TEST_DATA_DIRECTORY / "games.jsonl").read_text().splitlines()
]
seeds = st.integers(0, 2**32)


def convert_card_names(names):
    """Return the engine's cards for the proto enum `names`."""
    return [Card[name.removeprefix("CARD_")] for name in names]


def decode_sorted_view(view):
    """Sort the unordered piles of the proto `view` in place, and return it as an engine view."""
    for pile in (view.discarded, view.me.hand, view.opponent.hand):
        pile.sort()
    return decode.view(view)


@pytest.mark.parametrize("game_index", range(12))
def test_reference_games_replay_exactly(game_index):
    expected = REFERENCE_GAMES[game_index]
    game = Game(convert_card_names(expected["deck"]), convert_card_names(expected["nightDeck"]))
    for step in expected["steps"]:
        assert (game.turn, len(game.legal_moves)) == (step["seat"], step["legal"])
        game.play(decode.move(ParseDict(step["move"], pb.Move())))
    assert game.over
    assert game.view(0) == decode_sorted_view(ParseDict(expected["finalView"], pb.View()))
    assert list(game.scores) == expected["scores"]
    assert [game.view(seat).me.cooked for seat in (0, 1)] == expected["cooked"]
    assert game.winner == (expected["winner"] if expected["winner"] in (0, 1) else None)


@given(seeds)
def test_cards_are_conserved_and_games_end(seed):
    previous_discarded_counts, previous_drawn_counts = Counter(), Counter()
    for decision_count, game in enumerate(iterate_random_game(seed)):
        assert decision_count < MAX_DECISIONS
        view, opponent = game.view(0), game.view(1).me
        drawn_counts = Counter(view.forest + view.decay + view.me.cards + opponent.cards + view.discarded)
        undrawn_counts = Counter(game.record.deck[len(DECK) - view.deck_size :])
        undrawn_counts += Counter(
            game.record.night_deck[view.discarded.count(Card.MOON) - count_decayed_moons(game) :]
        )
        assert drawn_counts + undrawn_counts == Counter(dict(zip(CARDS, COPY_COUNTS, strict=True)))
        assert previous_discarded_counts <= Counter(view.discarded)
        assert previous_drawn_counts <= drawn_counts
        previous_discarded_counts, previous_drawn_counts = Counter(view.discarded), drawn_counts


def count_decayed_moons(game):
    """Count the discarded moons that drew no night card."""
    view = game.view(0)
    seen_night_count = len(NIGHT_CARDS) - sum(card in NIGHT_CARDS for card in view.unseen)
    return view.discarded.count(Card.MOON) - seen_night_count - view.opponent.unknown_night


@given(seeds)
def test_views_moves_and_texts_survive_a_round_trip(seed):
    for game in iterate_random_game(seed):
        view = game.view(game.turn)
        assert decode.view(pb.View.FromString(encode.view(view).SerializeToString())) == view
        assert view.legal_moves == game.legal_moves
        assert len(set(view.legal_moves)) == len(view.legal_moves)
        for move in view.legal_moves:
            assert decode.move(encode.move(move)) == move == parse_move(str(move), view)
    assert Game.replay(game.record).view(0) == game.view(0)


@given(seeds, st.integers(0, 1))
def test_tracking_a_game_from_one_seat_gives_that_seats_views(seed, seat):
    tracked_view = previous_seat = None
    for game in iterate_random_game(seed):
        view, deck = game.view(seat), game.record.deck
        if tracked_view is None:
            dealt_cards = deck[8:11], deck[11:14]
            dealt_hand, opponent_hand = dealt_cards[seat], dealt_cards[1 - seat]
            night_cards = [card for card in view.me.hand if card in NIGHT_CARDS]
            tracked_view = build_opening_view(
                deck[:8],
                dealt_hand,
                night_cards,
                [card for card in opponent_hand if card in REVEALED_WHEN_DEALT],
            )
        else:
            move = game.record.moves[-1]
            assert parse_move(str(move), tracked_view, previous_seat == seat) == move
            event = build_event(tracked_view, view, move, previous_seat == seat)
            tracked_view = advance_view(tracked_view, move, event.mine, event.revealed, event.night_cards)
        assert tracked_view == view
        previous_seat = game.turn


@given(seeds)
def test_every_illegal_move_is_rejected_with_a_reason_and_changes_nothing(seed):
    for decision_count, game in enumerate(iterate_random_game(seed)):
        if decision_count == seed % 40:
            initial_view, legal_moves = game.view(0), game.legal_moves
            sampled_moves = (
                MOVE_BY_CODE[:FIRST_PORTION_CODE] + MOVE_BY_CODE[FIRST_PORTION_CODE + seed % 17 :: 17]
            )
            for move in [move for move in sampled_moves if move not in legal_moves]:
                with pytest.raises(IllegalMove) as error_info:
                    game.play(move)
                assert error_info.value.reason != "NO_SUCH_MOVE"
            assert game.view(0) == initial_view
    with pytest.raises(GameOver):
        game.play(MOVE_BY_CODE[0])


def test_a_deck_must_hold_every_card_once():
    with pytest.raises(FungiError, match="deck: it must hold each of its 84 cards once"):
        Game(DECK[1:] + parse_card_ids("morel"), NIGHT_CARDS)


@kernel
def _count_random_moves(state, rng, counts, draw_count):
    """Sample `draw_count` rollout moves in `state`, and add them to `counts`, by move code."""
    for _ in range(draw_count):
        counts[sample_legal_move(state, random_uint32(rng))] += 1


@pytest.mark.parametrize("seed", range(4))
def test_rollouts_sample_uniformly_from_exactly_the_legal_moves(seed):
    draws_per_move = 2000
    for game in iterate_random_game(seed):
        if legal_moves := [CODE_BY_MOVE[move] for move in game.legal_moves]:
            counts = np.zeros(len(MOVE_BY_CODE), np.int64)
            _count_random_moves(
                game.view(game.turn).build_state(),
                create_rng(seed),
                counts,
                draws_per_move * len(legal_moves),
            )
            assert counts.nonzero()[0].tolist() == sorted(legal_moves)
            assert counts[legal_moves] == pytest.approx(draws_per_move, rel=0.11)


def test_random_games_have_the_known_length_and_score():
    game_count = 150_000
    decision_count, points = play_random_games(State.create_record(), create_rng(1), game_count)
    # Both means have a standard error of about 0.01.
    assert decision_count / game_count == pytest.approx(53.7, abs=0.1)
    assert points / (2 * game_count) == pytest.approx(3.88, abs=0.06)
