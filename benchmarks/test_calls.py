"""The latency of every gRPC call on loopback, with the minimum search budget."""

import pytest
from positions import play_random_game
from servers import run_server

from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

MIN_BUDGET = pb.Budget(simulations=1, seed=1)
RECORD = encode.record(play_random_game(1).record)
CALLS = {
    "SuggestMove": lambda client, game: client.suggest_move(game.view, MIN_BUDGET).candidates,
    "Analyze": lambda client, game: list(client.analyze(game.view, MIN_BUDGET)),
    "NewGame": lambda client, game: client.new_game(seed=1, budget=MIN_BUDGET).game,
    "PlayTurn": lambda client, game: client.play_turn(game.game, game.legal_moves[0], MIN_BUDGET).events,
    "GetGame": lambda client, game: client.get_game(game.game).events,
    "ListMoves": lambda client, game: client.list_moves(game.view).legal_moves,
    "ReviewGame": lambda client, game: client.review_game(RECORD, MIN_BUDGET).decisions,
    "OpenView": lambda client, game: client.open_view([pb.CARD_PAN] * 8, [pb.CARD_MOREL] * 3).forest,
    "AdvanceView": lambda client, game: (
        client.advance_view(
            client.open_view([pb.CARD_PAN] * 8, [pb.CARD_MOREL] * 3),
            pb.SIDE_OPPONENT,
            "1",
            [pb.CARD_MOON] * 2,
        ).view.decay
    ),
    "JudgeMove": lambda client, game: client.judge_move(game.view, game.legal_moves[0], MIN_BUDGET).grade,
    "ListThreats": lambda client, game: client.list_threats(game.view).description,
    "PreviewLine": lambda client, game: client.preview_line(game.view, game.legal_moves[:1]).positions,
    "GetCourse": lambda client, game: client.get_course().lessons,
    "ReplayGame": lambda client, game: client.replay_game(RECORD).positions,
    "ReplayTable": lambda client, game: client.replay_table(game.view, pb.SIDE_ME).positions,
    "ReadCards": lambda client, game: client.read_cards("ho tr wig shi hen mor 2 pan").pieces,
    "GetInfo": lambda client, game: client.get_info().cards,
}


@pytest.fixture(scope="module")
def mid_game(tmp_path_factory):
    """A client of a running server, and a game of that server with at most 35 cards in the deck."""
    with run_server("--key-file", tmp_path_factory.mktemp("keys") / "keys") as server:
        game = server.client.new_game(seed=1, budget=MIN_BUDGET)
        while game.view.deck_size > 35:
            game = server.client.play_turn(game.game, game.legal_moves[0], MIN_BUDGET)
        yield server.client, game


@pytest.mark.parametrize("name", CALLS)
def test_call_latency(benchmark, mid_game, name):
    assert benchmark(CALLS[name], *mid_game)
