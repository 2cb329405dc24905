"""Games between two people, from a deal, a record or a view."""

import random
from collections import Counter

import pytest
from google.protobuf.json_format import Parse
from positions import build_player, build_position, play_random_game
from servers import TEST_DATA_DIRECTORY, capture_service_error

from funjai.engine import Game
from funjai.proto import funjai_pb2 as pb
from funjai.server.tokens import GameTokenCodec
from funjai.wire import decode, encode

SMALL_BUDGET = pb.Budget(simulations=30, seed=1)
FORMATS_DIRECTORY = TEST_DATA_DIRECTORY / "formats"


def play_to_end(client, reply, seed):
    """Play random moves from `reply`, and return it with all later replies."""
    rng, replies = random.Random(seed), [reply]
    while replies[-1].legal_moves:
        replies.append(client.play_turn(replies[-1].game, rng.choice(replies[-1].legal_moves)))
    return replies


def list_night_cards(cards):
    """Return the night cards among the `pb.Card` values `cards`."""
    return [card for card in cards if card >= pb.CARD_NIGHT_HONEY_FUNGUS]


@pytest.mark.parametrize("seed", range(3))
def test_each_seat_gets_its_own_view_and_no_secret_of_the_other(client, seed):
    replies = play_to_end(client, client.new_two_player_game(["Ann", "보라"], seed), seed)
    game, record = Game.deal(seed), replies[-1].record
    for reply, move in zip(replies, [None, *record.moves], strict=True):
        if move:
            mover = game.turn
            game.play(decode.move(move))
            (event,) = reply.events
            assert event.description.startswith(("Ann ", "보라 ")[mover])
            assert (event.side == pb.SIDE_ME) == (reply.seat == mover)
        assert game.over or (reply.seat, decode.moves_from_proto(reply.legal_moves)) == (
            game.turn,
            game.legal_moves,
        )
        for seat, shown in [
            (reply.seat, reply),
            *((seat, client.get_game(reply.game, seat)) for seat in (0, 1)),
        ]:
            assert (shown.seat, shown.view) == (seat, encode.view(game.view(seat)))
            assert shown.HasField("record") == game.over
            assert bool(shown.legal_moves) == (seat == game.turn and not game.over)
            for event in shown.events:
                assert event.side == pb.SIDE_ME or not (event.night_cards or "Drew" in event.description)
                assert not list_night_cards(event.view.opponent.hand)
    assert (record.two_players, record.names, record.version) == (True, ["Ann", "보라"], 1)
    assert len(client.review_game(replies[-1].game, SMALL_BUDGET).decisions) == len(record.moves)
    assert client.replay_game(record, 1).positions[1].event.description.startswith("Ann ")


def test_a_token_has_one_length_for_all_deals_and_hides_the_decks_until_the_end(client):
    games = [client.new_two_player_game(seed=seed) for seed in range(10)]
    assert len({len(game.game) for game in games}) == 1
    assert games[0].names == ["Player 1", "Player 2"]
    assert (
        capture_service_error(client.review_game, games[0].game, allow_unfinished=True).reason
        == "GAME_NOT_OVER"
    )


def test_the_deal_is_described_by_name(client):
    text = " ".join(client.new_two_player_game(["Ann", "Bo"], seed).deal_description for seed in range(10))
    assert ("Ann was dealt" in text, "Bo was dealt" in text, "You" in text) == (True, True, False)


def test_a_hint_is_for_the_seat_to_move(client):
    game = client.new_two_player_game(seed=2)
    reply = client.play_turn(game.game, "1")
    by_token, by_view = (client.suggest_move(source, SMALL_BUDGET) for source in (reply.game, reply.view))
    assert (reply.seat, by_token.candidates) == (1, by_view.candidates)


def test_the_seat_to_move_resigns(client):
    reply = client.resign(client.play_turn(client.new_two_player_game(seed=2).game, "1").game)
    assert (reply.seat, reply.view.outcome, reply.record.resigned_seat) == (1, pb.OUTCOME_LOSS, 1)
    assert client.get_game(reply.game, 0).view.outcome == pb.OUTCOME_WIN
    assert capture_service_error(client.play_turn, reply.game, "1").reason == "GAME_OVER"


def test_the_bots_seat_cannot_be_asked_for(client):
    game = client.new_game(starter=pb.SIDE_ME)
    assert client.get_game(game.game, 0).view == game.view
    assert capture_service_error(client.get_game, game.game, 1).reason == "SECRET_SEAT"


@pytest.mark.parametrize("move_count", [0, 9, 30, 48])
def test_a_game_from_a_view_agrees_with_it_and_marks_the_sampled_cards(client, move_count):
    true_game = play_random_game(4).before(move_count)
    view = encode.view(true_game.view(true_game.turn))
    replies = play_to_end(client, client.new_two_player_game(view=view, seed=1), 1)
    assert (replies[0].view, replies[0].seat, replies[0].sampled) == (view, 0, pb.SampledCards())
    other = client.get_game(replies[0].game, 1)
    assert Counter(other.view.me.hand) == Counter([*view.opponent.hand, *other.sampled.hand])
    assert not list_night_cards(other.view.opponent.hand)
    assert move_count or not other.view.opponent.hand
    for reply in replies:
        visible_count = len(reply.view.forest) - len(reply.sampled.forest_slots)
        remaining_cards = iter(view.forest)
        assert all(card in remaining_cards for card in reply.view.forest[:visible_count])
    assert not view.deck_size or replies[2].sampled.forest_slots[-1] == len(replies[2].view.forest)
    record = replies[-1].record
    assert (record.version, client.replay_game(record, 0).positions[0].view) == (2, view)
    assert len(client.review_game(record, SMALL_BUDGET).decisions) == len(record.moves)
    del record.moves[2:]
    assert client.new_two_player_game(record=record).view == replies[2].view


def test_the_seed_decides_the_sample_and_cards_can_be_chosen(client):
    view = encode.view(build_position(opponent=build_player(unknown_day=3)))
    hands = [
        client.new_two_player_game(view=view, seed=seed, starter=pb.SIDE_OPPONENT).view.me.hand
        for seed in (1, 1, 2)
    ]
    assert hands[0] == hands[1] != hands[2]
    chosen = {"opponent_cards": [pb.CARD_MOREL] * 2, "next_cards": [pb.CARD_CIDER, pb.CARD_MOREL]}
    reply = client.play_turn(client.new_two_player_game(view=view, **chosen).game, "1")
    assert list(reply.view.me.hand).count(pb.CARD_MOREL) == 2
    assert reply.events[0].revealed == chosen["next_cards"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"view": {}}, "view: it can be given only with twoPlayers"),
        ({"two_players": True, "level": pb.LEVEL_MASTER}, "level: it cannot be given with twoPlayers"),
        ({"two_players": True, "next_cards": [pb.CARD_PAN]}, "nextCards: it can be given only with view"),
        ({"two_players": True, "names": ["Ann"]}, "names: "),
        ({"two_players": True, "view": {}}, "view.me: it is required"),
        (
            {"two_players": True, "view": encode.view(build_position()), "next_cards": [pb.CARD_MOREL] * 4},
            "no morel",
        ),
        (
            {"two_players": True, "view": encode.view(build_position()), "opponent_cards": [pb.CARD_MOON]},
            "opponentCards: ",
        ),
    ],
)
def test_a_wrong_request_names_its_cause(client, fields, message):
    error = capture_service_error(client._call_rpc, client._stub.NewGame, pb.NewGameRequest(**fields))
    assert str(error).startswith(message)


def test_the_stored_token_and_record_open():
    codec = GameTokenCodec([(FORMATS_DIRECTORY / "keys-1").read_text().split()[-1]])
    game = codec.decrypt_game((FORMATS_DIRECTORY / "token-4.txt").read_text().strip())
    record = Parse((FORMATS_DIRECTORY / "record-2.json").read_text("utf-8"), pb.GameRecord())
    assert game.build_record() == record
    assert (record.names, len(record.moves), game.view.deck_size) == (["Ann", "보라"], 3, 30)
