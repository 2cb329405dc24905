"""The metadata of a record: the ending, the assisted seats and the inherited moves."""

import pytest
from google.protobuf.json_format import Parse
from servers import TEST_DATA_DIRECTORY, capture_service_error

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb

BUDGET = pb.Budget(simulations=300, seed=1)
INHERITED_MOVE_COUNT = 30


def load_record(name):
    """Return the GameRecord in the fixture file `name` of tests/data/formats."""
    return Parse((TEST_DATA_DIRECTORY / "formats" / name).read_text("utf-8"), pb.GameRecord())


def play_to_end(client, reply):
    """Play the first legal move from `reply` until the game ends, and return its record."""
    while reply.next:
        reply = client.play_turn(reply.game, reply.legal_moves[0])
    return reply.record


def test_the_ending_field_distinguishes_completion_from_resignation(client):
    reply = client.new_game(pb.LEVEL_BEGINNER, seed=1)
    completed, resigned = play_to_end(client, reply), client.resign(reply.game).record
    assert (completed.ending, resigned.ending) == (pb.ENDING_COMPLETED, pb.ENDING_RESIGNED)
    assert not completed.HasField("inherited_move_count")
    assert client.review_game(load_record("record-1.json"), BUDGET).record.ending == pb.ENDING_COMPLETED


def test_the_ending_of_a_truncated_record_is_not_trusted(client):
    record = load_record("record-1.json")
    record.ending = pb.ENDING_COMPLETED
    del record.moves[10:]
    assert capture_service_error(client.review_game, record).reason == "GAME_NOT_OVER"
    review = client.review_game(record, BUDGET, allow_unfinished=True)
    assert (len(review.decisions), review.record.ending) == (10, pb.ENDING_UNSPECIFIED)
    assert review.players[0].lead_is_estimate


def test_an_unfinished_token_is_never_reviewed(client):
    """The reply would hold both decks."""
    assert (
        capture_service_error(client.review_game, client.new_game().game, allow_unfinished=True).reason
        == "GAME_NOT_OVER"
    )


@pytest.mark.parametrize("move_count", [0, INHERITED_MOVE_COUNT])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_replay_counts_only_the_moves_after_the_inherited_ones(client, move_count, seat):
    source = load_record("record-1.json")
    del source.moves[move_count:]
    record = play_to_end(client, client.new_game(pb.LEVEL_BEGINNER, record=source, player_seat=seat))
    assert record.HasField("inherited_move_count")
    assert record.inherited_move_count == move_count
    review = client.review_game(record, BUDGET)
    player_decisions = [decision for decision in review.decisions[move_count:] if decision.seat == seat]
    player = review.players[seat]
    assert player.decisions == sum(
        len(client.list_moves(decision.view).legal_moves) > 1 for decision in player_decisions
    )
    assert player.points_lost * player.decisions == pytest.approx(
        sum(decision.points_lost for decision in player_decisions)
    )
    assert all(index >= move_count for index in player.mistakes)
    assert ("This is a replay" in player.description) == (move_count > 0)


def test_a_review_reports_the_resigning_side_and_marks_the_lead_as_an_estimate(client, server):
    record = load_record("record-1-resigned.json")
    players = client.review_game(record, BUDGET).players
    loser, winner = players[record.resigned_seat], players[1 - record.resigned_seat]
    assert loser.description.startswith("You resigned.")
    assert winner.description.startswith("The opponent resigned.")
    assert loser.lead_is_estimate
    assert "You were heading for" in loser.description
    with Client(server.address, language="ko") as korean_client:
        description = korean_client.review_game(record, BUDGET).players[record.resigned_seat].description
    assert description.startswith("내가 기권했습니다.")
    assert "끝까지 두었다면" in description
    record.ending = pb.ENDING_FORFEITED
    assert (
        client.review_game(record, BUDGET)
        .players[record.resigned_seat]
        .description.startswith("You forfeited.")
    )
    completed = client.review_game(load_record("record-1.json"), BUDGET).players[0]
    assert not completed.lead_is_estimate
    assert "You finished" in completed.description


def test_a_stored_replay_record_keeps_its_metadata_in_a_review(client):
    record = load_record("record-1-replay.json")
    assert client.review_game(record, BUDGET).record == record
    assert (record.inherited_move_count, record.assisted_seats) == (INHERITED_MOVE_COUNT, [0])


@pytest.mark.parametrize("fields", [{"assisted_seats": [2]}, {"forfeit_cause": "x" * 301}])
def test_a_record_with_invalid_metadata_is_rejected(client, fields):
    record = load_record("record-1.json")
    record.MergeFrom(pb.GameRecord(**fields))
    assert capture_service_error(client.replay_game, record).facts["field"] in (
        "record.assistedSeats",
        "record.forfeitCause",
    )
