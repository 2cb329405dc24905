"""SuggestMove, Analyze, the calls for a physical table, and GetInfo."""

from importlib.metadata import version

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from grpc import StatusCode
from positions import build_player, build_position, iterate_random_game, parse_card_ids
from servers import capture_service_error

from funjai.engine import Game
from funjai.engine.tracking import get_taken_cards
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode

VIEW = encode.view(
    build_position("shiitake morel", "3 shiitake", opponent=build_player("2 morel", unknown_day=1))
)
SEEDED_BUDGET = pb.Budget(simulations=3000, seed=7)
TAKE_2 = pb.Move(take=pb.Move.Take(slot=2))


def encode_cards(text):
    """Return the `pb.Card` values of the card ids in `text`, such as "2 morel, pan"."""
    return encode.cards_to_proto(parse_card_ids(text))


def test_a_hint_ranks_every_legal_move(client):
    reply = client.suggest_move(VIEW, SEEDED_BUDGET)
    assert reply.move == reply.candidates[0].move
    move_notes = client.list_moves(VIEW).move_notes
    assert sorted(candidate.text for candidate in reply.candidates) == sorted(
        note.text for note in move_notes
    )
    assert sum(candidate.visits for candidate in reply.candidates) == reply.stats.simulations == 3000
    assert all(0 < candidate.win_probability < 1 for candidate in reply.candidates)
    assert min(candidate.visits for candidate in reply.candidates) >= 100 / len(move_notes)
    assert 1 < reply.stats.mean_depth < reply.stats.max_depth
    assert reply.candidates[0].continuation[0].side == pb.SIDE_OPPONENT
    assert reply.candidates == client.suggest_move(VIEW, SEEDED_BUDGET).candidates


def test_reasons_have_structured_fields_and_text(client):
    best, *others = client.suggest_move(VIEW, SEEDED_BUDGET).candidates
    assert best.reasons[0].rival == others[0].text
    for candidate in others:
        assert (candidate.reasons[0].is_drawback, candidate.reasons[0].rival) == (True, best.text)
    completes = client.suggest_move(VIEW, SEEDED_BUDGET, [pb.Move(take={"slot": 1})]).candidates[0].reasons[0]
    assert (completes.kind, completes.card, completes.count, completes.points) == (
        pb.Reason.KIND_COMPLETES,
        pb.CARD_SHIITAKE,
        4,
        8,
    )
    assert completes.text == "You then hold 4 shiitake, a dish of 8 points."


@pytest.mark.parametrize("seed", range(3))
def test_effects_match_the_state_after_the_move(client, seed):
    for game in iterate_random_game(seed):
        seat, view = game.turn, game.view(game.turn)
        for candidate in (
            client.suggest_move(encode.view(view), SEEDED_BUDGET).candidates if not game.over else ()
        ):
            next_game, move = Game.replay(game.record), decode.move(candidate.move)
            next_game.play(move)
            player_after = next_game.view(seat).me
            assert candidate.effect.sticks == player_after.sticks - view.me.sticks
            assert candidate.effect.points == player_after.score - view.me.score
            assert candidate.effect.taken == encode.cards_to_proto(get_taken_cards(view, move))


def test_a_request_can_limit_the_moves(client):
    assert [
        candidate.move for candidate in client.suggest_move(VIEW, SEEDED_BUDGET, [TAKE_2]).candidates
    ] == [TAKE_2]
    assert (
        capture_service_error(client.suggest_move, VIEW, SEEDED_BUDGET, [pb.Move(take_decay={})]).reason
        == "DECAY_EMPTY"
    )


def test_analyze_streams_increasing_simulation_counts_and_ends_with_the_full_result(client):
    budget = pb.Budget(simulations=60_000, seed=7)
    replies = list(client.analyze(VIEW, budget, interval_ms=10))
    counts = [reply.stats.simulations for reply in replies]
    assert counts == sorted(set(counts))
    assert [reply.final for reply in replies] == [False] * (len(replies) - 1) + [True]
    assert replies[-1].candidates == client.suggest_move(VIEW, budget).candidates


def test_a_hint_accepts_a_fully_unknown_opponent_hand(client):
    view = encode.view(build_position(opponent=build_player(unknown_day=7, unknown_night=1)))
    assert client.suggest_move(view, SEEDED_BUDGET).move in client.list_moves(view).legal_moves


MOREL, PAN, NIGHT_PORCINI = "CARD_MOREL", "CARD_PAN", "CARD_NIGHT_PORCINI"
NINE_CARDS = ["CARD_TREE_EAR"] * 8 + [PAN]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"decay": [MOREL]}, "view: 4 copies of morel are shown, and 3 exist"),
        ({"me": {"hand": ["CARD_BASKET"]}}, "view.me.hand: basket cannot be there"),
        ({"forest": [NIGHT_PORCINI] + [PAN] * 7}, "view.forest: night porcini cannot be there"),
        ({"forest": [PAN] * 9}, "view.forest: 9 cards, and at most 8 fit"),
        ({"decay": [PAN] * 5}, "view.decay: 5 cards, and at most 4 fit"),
        ({"forest": [PAN] * 7}, "view.forest: 7 cards, though the deck still has 71"),
        ({"me": {"dishes": [{"mushroom": "CARD_PORCINI", "day": 2}]}}, "view.me.dishes[0]: a dish needs"),
        ({"me": {"dishes": [{"mushroom": PAN, "day": 3}]}}, "pan is not the day card of a mushroom"),
        ({"me": {"dishes": [{"mushroom": "CARD_PORCINI", "day": 4, "cider": 1}]}}, "need 5 mushrooms"),
        (
            {"me": {"hand": [NIGHT_PORCINI]}},
            "view.discarded: 1 night card in play, but only 0 moons discarded",
        ),
        ({"opponent": {"unknownNight": 9, "baskets": 1}}, "view.opponent.unknownNight: 9 unknown cards"),
        ({"opponent": {"hand": NINE_CARDS}}, "view.opponent.hand: 9 cards are over the hand limit of 8"),
        ({"opponent": {"unknownDay": 5, "poisonTurns": 2}, "forest": [PAN] * 7}, "view.opponent.hand: 5"),
        ({"me": {"hand": NINE_CARDS}}, "view.me.hand: 9 cards are over the hand limit of 8"),
        ({"me": {"sticks": -1}}, "view.me.sticks: -1 is not between 0 and"),
        ({"me": {"unknownDay": 1}}, "view.me.unknownDay: 1 is not between 0 and 0"),
        ({"me": {"poisonTurns": 3}}, "view.me.poisonTurns: 3 is not between 0 and 2"),
        ({"deckSize": 0}, "view.deckSize: it is given as 0, but the other cards leave 70"),
        ({"decay": [99]}, "view.decay: 99 is not one of its values"),
        ({"me": None}, "view.me: it is required"),
    ],
)
def test_an_impossible_view_is_rejected_with_its_field_and_cause(client, change, message):
    view = ParseDict(MessageToDict(VIEW) | {"deckSize": None} | change, pb.View())
    for call in (client.suggest_move, client.list_moves):
        error = capture_service_error(call, view)
        assert error.code == StatusCode.INVALID_ARGUMENT
        assert message in str(error)


@pytest.mark.parametrize("name", ["time_ms", "simulations", "threads"])
def test_a_zero_budget_field_is_rejected(client, name):
    error = capture_service_error(client.suggest_move, VIEW, pb.Budget(**{name: 0}))
    assert (error.code, error.reason) == (StatusCode.INVALID_ARGUMENT, "OUT_OF_RANGE")


def test_open_view_and_advance_view_apply_and_validate_the_rules(client):
    forest = encode_cards("moon morel pan 5 tree_ear")
    view = client.open_view(forest, encode_cards("basket morel butter"), opponent_shows=encode_cards("moon"))
    assert (view.me.hand_limit, view.opponent.unknown_day, view.opponent.unknown_night) == (10, 2, 1)
    count_error = capture_service_error(client.advance_view, view, pb.SIDE_OPPONENT, "take 2")
    assert (count_error.reason, count_error.facts["expected"]) == ("REVEALED_COUNT", "2")
    reply = client.advance_view(view, pb.SIDE_OPPONENT, TAKE_2, encode_cards("morel cider"))
    assert (reply.view.opponent.hand, reply.view.decay, reply.next) == (
        encode_cards("morel"),
        encode_cards("moon"),
        pb.SIDE_ME,
    )
    exhausted_card_error = capture_service_error(
        client.advance_view, reply.view, pb.SIDE_ME, "take 1", encode_cards("morel pan")
    )
    assert str(exhausted_card_error) == "no morel is left to be drawn"
    reply = client.advance_view(
        reply.view, pb.SIDE_ME, "decay", encode_cards("pan"), encode_cards("night_porcini")
    )
    assert pb.CARD_NIGHT_PORCINI in reply.view.me.hand


def test_info_has_the_cards_levels_limits_and_version(client):
    info = client.get_info()
    morel = next(card for card in info.cards if card.id == "morel")
    assert (morel.copies, morel.flavor, morel.sticks) == (3, 6, 4)
    assert sum(card.copies for card in info.cards) == 94
    assert [level.name for level in info.levels] == ["beginner", "casual", "skilled", "expert", "master"]
    assert (info.limits.max_threads, info.version) == (2, version("funjai"))
