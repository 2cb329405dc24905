"""JudgeMove, StreamReview, ListThreats and PreviewLine."""

from collections import Counter

import pytest
from positions import build_endgame, build_player, build_position
from servers import capture_service_error

from funjai.engine import Game
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Budget, suggest
from funjai.wire import encode

DENIAL_VIEW = encode.view(
    build_position("2 tree_ear, morel", sticks=1, opponent=build_player("2 morel", sticks=4))
)


def play_game(seed, move_count=1000):
    """Return the deal `seed` after up to `move_count` moves of the casual level."""
    game = Game.deal(seed)
    while not game.over and len(game.movers) < move_count:
        game.play(suggest(game.view(game.turn), Budget(seed=len(game.movers)), LEVELS[1]).move)
    return game


def test_a_move_is_judged_by_its_text_and_says_why_it_is_worse(client):
    decision = client.judge_move(DENIAL_VIEW, " Take 2 ")
    assert decision == client.judge_move(DENIAL_VIEW, pb.Move(take={"slot": 2}))
    assert decision.grade >= pb.GRADE_INACCURACY
    assert (decision.best.text, decision.solutions) == ("take 3", ["take 3"])
    assert decision.played.reasons[0].text.startswith("It lets the opponent take the morel.")
    assert (
        f"from {decision.best.win_probability:.0%} to {decision.played.win_probability:.0%}."
        in decision.description
    )
    best = client.judge_move(DENIAL_VIEW, "3")
    assert (best.grade, best.is_puzzle, best.best.reasons[0].rival) == (
        pb.GRADE_BEST,
        True,
        best.runner_up.text,
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "move or text: it is required"),
        ({"text": "1", "move": {"take": {"slot": 1}}}, "move or text: only one"),
        ({"text": "8"}, "text: slot 8 costs"),
        ({"move": {"take": {"slot": 8}}}, "move: slot 8 costs"),
    ],
)
def test_judge_move_names_the_field_that_is_wrong(client, fields, message):
    request = pb.JudgeMoveRequest(view=DENIAL_VIEW, **fields)
    assert str(capture_service_error(client._call_rpc, client._stub.JudgeMove, request)).startswith(message)


def test_a_default_grade_is_the_same_in_a_review_a_stream_and_alone(client):
    record, updates = encode.record(play_game(3, move_count=8).record), []
    review = client.review_game(record, allow_unfinished=True)
    assert client.review_game(record, allow_unfinished=True, on_progress=updates.append) == review
    assert {update.decision_count for update in updates} == {8}
    assert not updates[0].HasField("summary")
    for decision in review.decisions:
        alone = client.judge_move(decision.view, decision.played.move)
        alone.seat, alone.move_index = decision.seat, decision.move_index
        assert alone == decision


def test_a_review_addresses_one_seat(client):
    record, budget = encode.record(play_game(3).record), pb.Budget(simulations=600)
    for decision in client.review_game(record, budget, seat=0).decisions:
        chance = (
            decision.played.win_probability if decision.seat == 0 else 1 - decision.played.win_probability
        )
        assert "%" not in decision.description or f" {chance:.0%}." in decision.description
        for step in decision.played.continuation:
            is_reader = (step.side == pb.SIDE_ME) == (decision.seat == 0)
            assert step.description.startswith("You " if is_reader else "The opponent ")
    assert capture_service_error(client.review_game, record, budget, seat=2).reason == "UNKNOWN_VALUE"


def test_a_threat_is_listed_unless_the_move_prevents_it(client):
    threat = client.list_threats(DENIAL_VIEW).threats[0]
    assert (threat.kind, threat.card, threat.chance > 0.9) == (pb.Threat.KIND_TAKES, pb.CARD_MOREL, True)
    assert "to the 2 that they hold" in threat.text
    assert pb.CARD_MOREL not in [threat.card for threat in client.list_threats(DENIAL_VIEW, "3").threats]
    assert str(capture_service_error(client.list_threats, DENIAL_VIEW, "8")).startswith("text: slot 8 costs")


def test_threats_are_listed_while_discarding_and_at_the_end(client):
    discarding = build_position(hand="2 morel, tree_ear, 2 shiitake", poison_turns=2)
    assert "after your discards" in client.list_threats(encode.view(discarding)).description
    last_turn = build_endgame("pan", opponent=build_player("3 morel"))
    response = client.list_threats(encode.view(last_turn))
    assert not response.threats
    assert (
        response.description
        == "The opponent already holds 3 morel, a dish of 18 points. No reply stands out."
    )


def test_threats_and_previews_of_a_token_depend_only_on_its_view(client):
    game = client.new_game(seed=5, starter=pb.SIDE_ME)
    assert client.list_threats(game.game) == client.list_threats(game.view)
    assert client.preview_line(game.game, game.legal_moves[:1]) == client.preview_line(
        game.view, game.legal_moves[:1]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_preview_of_the_moves_played_shows_the_true_game_without_its_hidden_cards(client, seed):
    game = play_game(seed)
    for index, seat in enumerate(game.movers):
        moves = map(encode.move, game.record.moves[index:])
        positions = client.preview_line(encode.view(game.before(index).view(seat)), moves).positions
        assert len(positions) > 1
        for offset, position in enumerate(positions[1:], 1):
            shown, true = position.view, encode.view(game.before(index + offset).view(seat))
            hidden_count = positions[0].view.deck_size - true.deck_size
            visible_count = len(true.forest) - hidden_count
            assert shown.forest == true.forest[:visible_count] + [pb.CARD_UNSPECIFIED] * hidden_count
            assert (shown.decay, shown.opponent, shown.HasField("counts")) == (
                true.decay,
                true.opponent,
                False,
            )
            assert len(shown.me.hand) + shown.me.unknown_night == len(true.me.hand)
            assert not any(position.event.revealed) and not position.event.night_cards
            assert not Counter(shown.me.hand) - Counter(true.me.hand)


def test_every_continuation_can_be_previewed(client):
    game = play_game(7)
    for index, seat in enumerate(game.movers):
        view = encode.view(game.before(index).view(seat))
        for candidate in client.suggest_move(view, pb.Budget(simulations=3000, seed=1)).candidates:
            moves = [candidate.move, *(step.move for step in candidate.continuation)]
            positions = client.preview_line(view, moves).positions
            sides = [step.side for step in candidate.continuation]
            assert [position.event.side for position in positions[2:]] == sides[: len(positions) - 2]


def test_an_illegal_move_of_a_line_is_named(client):
    moves = [pb.Move(take={"slot": 1}), pb.Move(take_decay={}), pb.Move(place_pan={})]
    assert str(capture_service_error(client.preview_line, DENIAL_VIEW, moves)).startswith("moves[2]: ")


def test_the_turns_left_bound_the_turns_played():
    game = play_game(1)
    turns = [index for index, move in enumerate(game.record.moves) if move.card is None]
    for index in turns:
        seat = game.movers[index]
        turns_left = encode.view(game.before(index).view(seat)).turns_left
        assert (
            turns_left.min
            <= sum(game.movers[other] == seat for other in turns if other >= index)
            <= turns_left.max
        )
