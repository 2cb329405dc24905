"""NewGame, PlayTurn, GetGame, ListMoves and ReviewGame."""

import base64
import random

import pytest
from google.protobuf.json_format import Parse
from grpc import StatusCode
from servers import TEST_DATA_DIRECTORY, capture_service_error

from funjai.engine import Game
from funjai.engine.cards import FIRST_NIGHT_CARD
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode

SMALL_BUDGET = pb.Budget(simulations=50, seed=1)


def play_random_bot_game(client, seed, starter=pb.SIDE_ME):
    """Play random moves against the bot, sent as messages or as text, and return all replies."""
    rng, replies = random.Random(seed), [client.new_game(starter=starter, seed=seed, budget=SMALL_BUDGET)]
    while (reply := replies[-1]).legal_moves:
        index = rng.randrange(len(reply.legal_moves))
        move = reply.legal_moves[index] if index % 2 else reply.move_notes[index].text
        replies.append(client.play_turn(reply.game, move, SMALL_BUDGET))
    return replies


@pytest.fixture(scope="module")
def replies(server):
    """Return the NewGame reply and every PlayTurn reply of one complete game with seed 3."""
    return play_random_bot_game(server.client, 3)


@pytest.mark.parametrize("starter", [pb.SIDE_ME, pb.SIDE_OPPONENT])
@pytest.mark.parametrize("seed", range(3))
def test_replies_contain_the_players_view_and_no_hidden_card(client, seed, starter):
    *earlier_replies, last_reply = play_random_bot_game(client, seed, starter)
    seat, moves = last_reply.record.player_seat, iter(last_reply.record.moves)
    assert seat == (starter == pb.SIDE_OPPONENT)
    game = Game.deal(seed)
    for reply in (*earlier_replies, last_reply):
        for event in reply.events:
            assert (event.move, event.side) == (next(moves), encode.side_to_proto(game.turn == seat))
            assert event.side == pb.SIDE_ME or not event.night_cards
            game.play(decode.move(event.move))
        assert reply.view == encode.view(game.view(seat))
        assert all(card < FIRST_NIGHT_CARD for card in game.view(seat).opponent.hand)
        assert decode.moves_from_proto(reply.legal_moves) == game.legal_moves
        assert reply.HasField("record") == game.over
    assert last_reply.view.outcome == {seat: pb.OUTCOME_WIN, None: pb.OUTCOME_DRAW}.get(
        game.winner, pb.OUTCOME_LOSS
    )


def test_a_token_leaks_the_deal_neither_by_length_nor_by_content(client):
    tokens = [client.new_game(starter=pb.SIDE_ME, seed=seed).game for seed in range(20)]
    assert len(set(map(len, tokens))) == 1
    assert bytes(encode.cards_to_proto(Game.deal(0).record.deck[20:26])) not in base64.urlsafe_b64decode(
        tokens[0]
    )


def test_the_deal_is_reproducible_only_with_a_seed(client):
    forests = [client.new_game(starter=pb.SIDE_ME, seed=seed).view.forest for seed in (0, 0, None, None)]
    assert forests[0] == forests[1] != forests[2] != forests[3]


def test_a_game_defaults_to_the_middle_level_and_a_random_starter(client):
    games = [client.new_game(seed=seed) for seed in range(24)]
    assert {game.level for game in games} == {pb.LEVEL_SKILLED}
    assert {bool(game.events) for game in games} == {True, False}


def test_play_turn_is_idempotent(client, replies):
    first, second = (
        client.play_turn(replies[5].game, replies[5].legal_moves[0], SMALL_BUDGET) for _ in range(2)
    )
    assert (first.view, first.events) == (second.view, second.events)


@pytest.mark.parametrize("level", [pb.LEVEL_BEGINNER, pb.LEVEL_MASTER])
def test_a_retry_or_an_undo_gets_the_same_reply_from_the_bot(client, level):
    reply = client.new_game(level)
    for _ in range(4):
        tokens = reply.game, reply.game, client.get_game(reply.game).game
        reply, *others = (client.play_turn(token, reply.legal_moves[0]) for token in tokens)
        assert all(other.events == reply.events for other in others)


def test_a_game_seed_makes_the_bot_deterministic(client):
    def play_seeded_game():
        """Play the first legal move until the game with seed 9 ends, and return its record."""
        reply = client.new_game(pb.LEVEL_BEGINNER, seed=9)
        while reply.legal_moves:
            reply = client.play_turn(reply.game, reply.legal_moves[0])
        return reply.record

    assert play_seeded_game() == play_seeded_game()


def test_get_game_repeats_the_last_reply(client, replies):
    for reply in replies:
        reloaded_reply = client.get_game(reply.game)
        assert (reloaded_reply.view, reloaded_reply.legal_moves, reloaded_reply.events) == (
            reply.view,
            reply.legal_moves,
            reply.events,
        )


def test_list_moves_accepts_a_returned_view_and_lists_the_same_moves(client, replies):
    for reply in replies:
        move_list = client.list_moves(reply.view)
        assert (move_list.legal_moves, move_list.move_notes) == (reply.legal_moves, reply.move_notes)


def test_a_hint_for_a_game_is_the_hint_for_its_view(client, replies):
    for reply in replies[:-1:4]:
        by_token, by_view = (client.suggest_move(source, SMALL_BUDGET) for source in (reply.game, reply.view))
        assert by_token.candidates == by_view.candidates


@pytest.mark.parametrize("move", [pb.Move(take=pb.Move.Take(slot=5)), "take 5"])
def test_an_illegal_move_is_rejected_with_its_reason_and_facts(client, replies, move):
    error = capture_service_error(client.play_turn, replies[0].game, move)
    assert (error.code, error.reason) == (StatusCode.INVALID_ARGUMENT, "SLOT_COST")
    assert str(error).endswith(": slot 5 costs 3 sticks, you have 0")
    assert (error.facts["cost"], error.facts["sticks"]) == ("3", "0")


@pytest.mark.parametrize(
    "corrupt_token",
    [
        lambda token: token[:-8],
        lambda token: token[:40] + "AB"[token[40] == "A"] + token[41:],
        lambda token: token + "\n",
        lambda token: "버섯",
    ],
)
def test_a_corrupt_token_is_rejected(client, replies, corrupt_token):
    error = capture_service_error(client.play_turn, corrupt_token(replies[0].game), "take 1")
    assert (error.code, error.reason, error.facts["field"]) == (
        StatusCode.INVALID_ARGUMENT,
        "BAD_TOKEN",
        "game",
    )


def test_a_finished_game_rejects_moves_and_hints(client, replies):
    last_reply = replies[-1]
    for error in (
        capture_service_error(client.play_turn, last_reply.game, "take 1"),
        capture_service_error(client.suggest_move, last_reply.game),
        capture_service_error(client.suggest_move, last_reply.view),
        capture_service_error(list, client.analyze(last_reply.view)),
    ):
        assert (error.code, error.reason) == (StatusCode.FAILED_PRECONDITION, "GAME_OVER")


def test_a_running_game_cannot_be_reviewed(client, replies):
    assert capture_service_error(client.review_game, replies[-2].game).code == StatusCode.FAILED_PRECONDITION


def test_a_review_evaluates_every_decision_from_the_movers_view(client, replies):
    budget, record = pb.Budget(simulations=300, seed=1), replies[-1].record
    review = client.review_game(record, budget)
    assert review == client.review_game(replies[-1].game, budget)
    assert [decision.played.move for decision in review.decisions] == list(record.moves)
    game, points_lost = Game.deal(3), [0, 0]
    for decision in review.decisions:
        view = encode.view(game.view(game.turn))
        evaluation = client.judge_move(view, decision.played.move, budget)
        assert (decision.view, decision.played, decision.best) == (view, evaluation.played, evaluation.best)
        gap = decision.best.win_probability - decision.played.win_probability
        assert (decision.seat, decision.chance_lost) == (game.turn, max(0, gap))
        points_lost[decision.seat] += decision.points_lost
        game.play(decode.move(decision.played.move))
    assert points_lost[0] > points_lost[1] + 10  # Seat 0 moved at random.


def test_an_invalid_record_is_rejected_with_its_move_index_or_version(client, replies):
    record = pb.GameRecord.FromString(replies[-1].record.SerializeToString())
    record.moves[0].take.slot = 8
    assert str(capture_service_error(client.review_game, record)).startswith("record.moves[0]: slot 8 costs")
    record.version = 3
    assert capture_service_error(client.review_game, record).reason == "UNKNOWN_VERSION"


def test_stored_version_1_records_can_be_reviewed(client):
    record = Parse((TEST_DATA_DIRECTORY / "formats/record-1.json").read_text(), pb.GameRecord())
    assert client.review_game(record, SMALL_BUDGET).scores == [38, 30]
    record = Parse(
        (TEST_DATA_DIRECTORY / "formats/record-1-resigned.json").read_text("utf-8"), pb.GameRecord()
    )
    reply = client.review_game(record, SMALL_BUDGET)
    assert (reply.record.names[0], len(reply.decisions)) == ("버섯 친구", 12)
    assert client.replay_game(record).positions[-1].view.outcome == pb.OUTCOME_LOSS
