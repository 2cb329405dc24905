"""Replaying and resuming records and tables, and the localized texts of replies."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from grpc import StatusCode
from positions import build_player, build_position, iterate_random_game, parse_card_ids, play_random_game
from servers import capture_service_error

from funjai.clients import Client
from funjai.engine.cards import COPY_COUNTS
from funjai.proto import funjai_pb2 as pb
from funjai.search import STRONGEST
from funjai.server.call_context import CallContext
from funjai.server.keys import generate_key
from funjai.server.limits import Limits
from funjai.server.scheduler import Scheduler
from funjai.server.service import Service
from funjai.server.tokens import GameTokenCodec
from funjai.wire import decode, encode

# The first random game that has a discard.
SEED = next(
    seed for seed in range(1000) if any(move.card is not None for move in play_random_game(seed).record.moves)
)
RECORD = encode.record(play_random_game(SEED).record)
SMALL_BUDGET = pb.Budget(simulations=50, seed=1)


def build_truncated_record(move_count):
    """Return `RECORD` with only its first `move_count` moves."""
    return pb.GameRecord(
        version=1, deck=RECORD.deck, night_deck=RECORD.night_deck, moves=RECORD.moves[:move_count]
    )


def build_table_entries(positions):
    """Return the ReplayTable entry, as a dict, for the event of every item of `positions`."""
    events = (position.event for position in positions)
    return [
        {"move": event.move, "revealed": event.revealed, "night_cards": event.night_cards} for event in events
    ]


@pytest.fixture(scope="module")
def korean_client(server):
    """Yield a client whose Accept-Language prefers Korean."""
    with Client(server.address, language="ko-KR,en;q=0.5") as client:
        yield client


@pytest.mark.parametrize("seat", [0, 1])
def test_a_replay_has_every_position_of_one_seat(client, seat):
    positions = client.replay_game(RECORD, seat).positions
    for position, game in zip(positions, iterate_random_game(SEED), strict=True):
        assert position.view == encode.view(game.view(seat))
        assert position.next == (
            pb.SIDE_UNSPECIFIED if game.over else encode.side_to_proto(game.turn == seat)
        )
        assert position.discarding == any(move.card is not None for move in game.legal_moves)
        counts = position.view.counts
        assert tuple(map(sum, zip(counts.seen, counts.gone, counts.possible, strict=True))) == COPY_COUNTS
        assert sum(counts.possible) == len(game.view(seat).unseen)
    assert [position.event.move for position in positions[1:]] == list(RECORD.moves)
    assert any(position.discarding for position in positions)
    assert client.replay_game(build_truncated_record(9), seat).positions == positions[:10]


def test_a_running_games_token_replays_only_the_players_seat(client):
    game = client.new_game(starter=pb.SIDE_OPPONENT)
    assert client.replay_game(game.game).positions[-1].view == game.view
    assert capture_service_error(client.replay_game, game.game, 0).reason == "SECRET_SEAT"


@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_resumes_from_any_position_of_a_record(client, seat):
    positions = client.replay_game(RECORD, seat).positions
    for move_count in range(0, len(positions), 5):
        reply = client.new_game(
            record=build_truncated_record(move_count), player_seat=seat, budget=SMALL_BUDGET
        )
        if positions[move_count].next == pb.SIDE_OPPONENT:
            assert {event.side for event in reply.events} == {pb.SIDE_OPPONENT}
            assert reply.events[-1].view == reply.view
        else:
            assert (reply.view, reply.discarding) == (
                positions[move_count].view,
                positions[move_count].discarding,
            )


def test_move_effects_count_the_revealed_cards_and_barriers_match_the_errors(client):
    reply = client.new_game(seed=4, budget=SMALL_BUDGET)
    while reply.legal_moves:
        open_slots = {
            move.take.slot for move in reply.legal_moves if move.take.slot or move.HasField("take_decay")
        }
        assert {barrier.slot for barrier in reply.barriers} == set(
            range(len(reply.view.forest) + 1)
        ) - open_slots
        for barrier in reply.barriers[:1]:
            error = capture_service_error(client.play_turn, reply.game, str(barrier.slot or "decay"))
            assert (error.reason, str(error)) == (barrier.reason, f"text: {barrier.description}")
        assert set(
            Counter(
                " ".join(move_note.text.split()[:2]) for move_note in reply.move_notes if move_note.usual
            ).values()
        ) == {1}
        note, reply = reply.move_notes[0], client.play_turn(reply.game, reply.legal_moves[0], SMALL_BUDGET)
        event = reply.events[0]
        assert (note.effect.turns_up, note.effect.night_cards) == (
            len(event.revealed),
            len(event.night_cards),
        )


def test_a_resigned_game_is_a_loss_with_player_names_and_can_be_reviewed(client):
    reply = client.new_game(pb.LEVEL_CASUAL, pb.SIDE_OPPONENT, player_name=" 버섯 <b> ")
    resigned = client.resign(client.play_turn(reply.game, "1").game)
    assert (resigned.view.outcome, resigned.next, resigned.legal_moves) == (pb.OUTCOME_LOSS, 0, [])
    assert (resigned.record.names, resigned.record.resigned_seat) == (["Funjai casual", "버섯 <b>"], 1)
    assert client.get_game(resigned.game).record == resigned.record
    for error in (
        capture_service_error(client.play_turn, resigned.game, "1"),
        capture_service_error(client.suggest_move, resigned.game),
    ):
        assert error.code == StatusCode.FAILED_PRECONDITION
    assert len(client.review_game(resigned.record, SMALL_BUDGET).decisions) == len(resigned.record.moves)
    assert client.replay_game(resigned.record, 0).positions[-1].view.outcome == pb.OUTCOME_WIN
    assert client.review_game(client.resign(client.new_game(starter=pb.SIDE_ME).game).record).players
    assert capture_service_error(client.new_game, player_name="x" * 61).reason == "TEXT_TOO_LONG"


def test_replay_table_reproduces_the_positions_and_reports_an_invalid_entry_index(client):
    first, *later_positions = client.replay_game(RECORD, 1).positions
    entries = build_table_entries(later_positions)
    assert client.replay_table(first.view, first.next, entries).positions == [first, *later_positions]
    index = next(index for index, entry in enumerate(entries) if index and entry["revealed"])
    entries[index]["revealed"] = []
    error = capture_service_error(client.replay_table, first.view, first.next, entries)
    assert (error.facts["entry"], error.facts["field"]) == (str(index), f"entries[{index}].revealed")


def test_the_opponents_listed_moves_have_the_effects_of_their_events(client):
    positions = client.replay_game(RECORD, 0).positions
    for before, after in pairwise(positions):
        if before.next == pb.SIDE_OPPONENT:
            notes = {note.text: note for note in client.list_moves(before.view, before.next).move_notes}
            assert notes[after.event.text].effect == after.event.effect


def test_accept_language_localizes_every_text_except_the_move_notation(client, korean_client):
    view = encode.view(build_position("shiitake morel", "3 shiitake", opponent=build_player("2 morel")))
    english, translated = (
        language_client.suggest_move(view, pb.Budget(simulations=600, seed=1))
        for language_client in (client, korean_client)
    )
    assert [candidate.text for candidate in english.candidates] == [
        candidate.text for candidate in translated.candidates
    ]
    texts = [
        text
        for candidate in translated.candidates
        for text in (candidate.description, *(reason.text for reason in candidate.reasons))
    ]
    info = korean_client.get_info()
    texts += [
        *info.terms.values(),
        *(lesson.text for lesson in info.lessons),
        *(card.description for card in info.cards),
    ]
    assert not [text for text in texts if any(letter.isascii() and letter.isalpha() for letter in text)]
    error = capture_service_error(
        korean_client.play_turn, korean_client.new_game(starter=pb.SIDE_ME).game, "5"
    )
    assert str(error) == "text: 5번 카드에는 막대기 3개가 필요한데 나에게는 0개뿐입니다"
    assert error.facts == {"field": "text", "slot": "5", "cost": "3", "side": "me", "sticks": "0"}


def test_a_deal_with_baskets_and_moons_is_explained(client):
    deck = decode.game(RECORD).record.deck
    dealt = parse_card_ids("basket basket moon")
    remaining_cards = list((Counter(deck) - Counter(dealt)).elements())
    record = build_truncated_record(0)
    record.deck[:] = encode.cards_to_proto([*remaining_cards[:8], *dealt, *sorted(remaining_cards[8:])])
    assert client.new_game(record=record).deal_description == (
        "You were dealt Basket, Basket, Moon. A basket goes straight on the table. "
        "A moon is swapped for a night card."
    )


def test_a_review_over_its_deadline_reduces_every_search_budget_equally(monkeypatch):
    """The clock stands still and the initial throughput is fixed, so the machine's speed has no effect."""
    monkeypatch.setattr(STRONGEST.throughput, "simulations_per_second", 100_000.0)
    service = Service(GameTokenCodec([generate_key()]), Scheduler(Limits(cores=1), lambda: 0.0))
    call = CallContext("test", "ReviewGame", {}, deadline=0.02 * len(RECORD.moves))
    review = service.ReviewGame(pb.ReviewGameRequest(record=RECORD, budget={"simulations": 10**6}), call)
    assert review.cut == pb.CUT_DEADLINE
    request = pb.ReviewGameRequest(
        record=RECORD, budget={"simulations": 700}
    )  # 70% of the time, in two searches.
    assert (
        review.decisions
        == service.ReviewGame(request, CallContext("test", "ReviewGame", {}, math.inf)).decisions
    )


def test_a_default_review_is_reduced_under_heavy_load_and_not_refused(monkeypatch):
    monkeypatch.setattr(STRONGEST.throughput, "simulations_per_second", 100_000.0)
    monkeypatch.setattr(Scheduler, "total_permit_count", 30)
    service = Service(GameTokenCodec([generate_key()]), Scheduler(Limits(cores=1), lambda: 0.0))
    review = service.ReviewGame(
        pb.ReviewGameRequest(record=RECORD), CallContext("test", "ReviewGame", {}, math.inf)
    )
    assert (review.cut, len(review.decisions)) == (pb.CUT_LOAD, len(RECORD.moves))
    assert max(decision.played.visits for decision in review.decisions) <= 500


def test_read_cards_returns_each_piece_as_typed_with_its_problem(client, korean_client):
    pieces = client.read_cards("표고 2장, 팬, Shiitake 2 pan, ㅍㄱ").pieces
    assert [(piece.text, decode.cards_from_proto(piece.cards), piece.problem) for piece in pieces] == [
        ("표고 2장", parse_card_ids("2 shiitake"), ""),
        ("팬", parse_card_ids("pan"), ""),
        (
            "Shiitake 2 pan",
            (),
            "'Shiitake 2 pan' could be 'Shiitake 2, pan' or 'Shiitake, 2 pan': add a comma",
        ),
        ("ㅍㄱ", (), "'ㅍㄱ' is not a card"),
    ]
    assert decode.cards_from_proto(pieces[2].suggestions) == parse_card_ids("shiitake pan")
    (piece,) = korean_client.read_cards("표고 2 팬").pieces
    assert piece.problem == "'표고 2 팬': '표고 2, 팬'인가요, '표고, 2 팬'인가요? 쉼표를 넣어 주세요"
