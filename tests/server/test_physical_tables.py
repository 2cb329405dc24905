"""JoinTable's reachability checks, and ReplayTable's `taken` after a correction."""

import random

import pytest
from positions import build_position, parse_card_ids
from servers import capture_service_error

from funjai.clients import Client
from funjai.engine import Card, Game
from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, suggest
from funjai.wire import decode, encode


def encode_cards(text):
    """Return the `pb.Card` values of the card ids in `text`, such as "2 morel, pan"."""
    return encode.cards_to_proto(parse_card_ids(text))


def build_table(**overrides):
    """Return a JoinTableRequest that leaves 59 cards in the deck, with `overrides` as its fields."""
    fields = {
        "forest": "morel 7 honey_fungus",
        "decay": "tree_ear",
        "discarded": "2 moon, 2 shiitake, 2 lawyers_wig",
        "me": {
            "hand": encode_cards("pan"),
            "fly_agaric": True,
            "dishes": [{"cards": encode_cards("2 porcini night_porcini butter")}],
        },
        "opponent": {"unknown_day": 5, "unknown_night": 1, "sticks": 2, "empty_pans": 1},
    } | overrides
    return pb.JoinTableRequest(
        **{name: encode_cards(value) if isinstance(value, str) else value for name, value in fields.items()}
    )


def build_table_from_view(view):
    """Return the JoinTableRequest that a player at the table of `view` would enter."""
    discarded, seats = list(view.discarded), {}
    for side, player in (("me", view.me), ("opponent", view.opponent)):
        seats[side] = pb.JoinTableRequest.Seat(
            hand=encode.cards_to_proto(player.hand),
            unknown_day=player.unknown_day,
            unknown_night=player.unknown_night,
            sticks=player.sticks,
            empty_pans=player.empty_pans,
            baskets=player.baskets,
            fly_agaric=player.poison_turns > 0,
            dishes=[{"cards": encode.cards_to_proto(dish.cards)} for dish in player.dishes],
        )
        if player.poison_turns:
            discarded.remove(Card.FLY_AGARIC)
    piles = {"forest": view.forest, "decay": view.decay, "discarded": discarded}
    return pb.JoinTableRequest(
        **{name: encode.cards_to_proto(pile) for name, pile in piles.items()},
        **seats,
        deck_size=view.deck_size,
    )


@pytest.fixture(scope="module")
def korean_client(server):
    """Yield a client that requests Korean."""
    with Client(server.address, language="ko") as client:
        yield client


def test_join_table_builds_the_view(client):
    table = build_table(deck_size=59)
    view = client.join_table(table)
    assert (view.me.score, view.me.hand_limit, view.counts.gone[pb.CARD_FLY_AGARIC - 1]) == (15, 4, 1)
    assert client.suggest_move(view, pb.Budget(simulations=50)).candidates
    table.me.dishes[0].cards.append(pb.CARD_MOREL)
    assert capture_service_error(client.join_table, table).reason == "MIXED_DISH"


DEALT_SEATS = {
    "me": {"hand": encode_cards("3 tree_ear"), "empty_pans": 1},
    "opponent": {"unknown_day": 3, "empty_pans": 1},
    "discarded": "",
}


@pytest.mark.parametrize(
    ("overrides", "reason", "message"),
    [
        ({"opponent": {"unknown_day": 3}, "deck_size": 59}, "STARTING_PAN_MISSING", "the opponent has no"),
        ({"me": {}}, "STARTING_PAN_MISSING", "me.emptyPans: you have no empty pan and no dish"),
        ({"deck_size": 42}, "WRONG_DECK_SIZE", "17 cards were left out, most likely of the discard pile"),
        ({"deck_size": 60}, "WRONG_DECK_SIZE", "1 card too many"),
        ({"decay": ""}, "DECAY_MISSING", "a card decays at the end of every turn"),
        ({"discarded": "2 moon, shiitake porcini"}, "STICKS_WITHOUT_SALE", "2 sticks"),
        ({"discarded": "shiitake"}, "NIGHT_WITHOUT_MOON", "2 night cards in play"),
        ({"discarded": "3 moon, 2 shiitake"}, "DISCARDED_WITHOUT_DECAY", "1 basket or unused moon"),
        ({"forest": "7 honey_fungus"}, "SHORT_FOREST", "7 cards"),
        (DEALT_SEATS | {"opponent": {"empty_pans": 1}}, "DECK_TOO_LARGE", "leave 72 in the deck"),
        (DEALT_SEATS | {"me": {"empty_pans": 4}}, "TOO_FEW_TURNS", "at least 5 turns"),
        (
            DEALT_SEATS | {"me": {"empty_pans": 1}, "opponent": {"unknown_day": 7, "empty_pans": 1}},
            "DEALT_CARDS_MISSING",
            "each player was dealt 3 cards",
        ),
    ],
)
def test_join_table_rejects_an_unreachable_table(client, korean_client, overrides, reason, message):
    error = capture_service_error(client.join_table, build_table(**overrides))
    assert error.reason == reason
    assert message in str(error)
    assert "니다" in str(capture_service_error(korean_client.join_table, build_table(**overrides)))


def choose_random_move(game, rng):
    """Return a uniformly random legal move of `game`."""
    return rng.choice(game.legal_moves)


def choose_last_move(game, rng):
    """Return one of the two legal moves with the highest action ids, such as dishes and sales."""
    return rng.choice(game.legal_moves[-2:])


def choose_bot_move(game, rng):
    """Return the move that a search of 20 simulations, seeded from `rng`, selects in `game`."""
    return suggest(game.view(game.turn), Budget(simulations=20, seed=rng.getrandbits(32))).move


@pytest.mark.parametrize(
    ("choose_move", "game_count"), [(choose_random_move, 60), (choose_last_move, 60), (choose_bot_move, 8)]
)
def test_join_table_accepts_every_position_between_turns(choose_move, game_count):
    for seed in range(game_count):
        game, rng = Game.deal(seed), random.Random(seed)
        while True:
            for view in (game.view(0), game.view(1)):
                if min(view.me.free_capacity, view.opponent.free_capacity) >= 0:
                    assert decode.table_from_proto(build_table_from_view(view)).unseen == view.unseen
            if game.over:
                break
            game.play(choose_move(game, rng))


def replay_entry(client, view, move, taken, revealed="2 lawyers_wig"):
    """Replay `move` at `view` with the card ids `taken` and `revealed`, and return its event."""
    entry = {"move": move, "taken": encode_cards(taken), "revealed": encode_cards(revealed)}
    return client.replay_table(encode.view(view), pb.SIDE_ME, [entry]).positions[-1].event


@pytest.mark.parametrize(
    ("forest", "old_slot", "taken", "expected_slot"),
    [
        ("pan morel", 2, "", 2),
        ("pan pan pan", 2, "pan", 2),
        ("pan morel", 2, "pan", 1),
        ("morel morel butter pan", 2, "pan", 4),
        ("pan morel butter pan", 3, "pan", 4),
        ("pan pan morel butter", 4, "pan", 1),
    ],
)
def test_replay_table_follows_the_taken_card(client, forest, old_slot, taken, expected_slot):
    event = replay_entry(client, build_position(forest, sticks=2), {"take": {"slot": old_slot}}, taken)
    assert (event.move.take.slot, event.text) == (expected_slot, f"take {expected_slot}")


@pytest.mark.parametrize(
    ("forest", "old_slot", "reason"),
    [
        ("butter morel", 2, "TAKEN_CHANGED"),
        ("pan morel pan", 2, "TAKEN_CHANGED"),
        ("morel butter pan pan", 1, "TAKEN_CHANGED"),
        ("pan butter butter morel pan", 4, "TAKEN_CHANGED"),  # The moved copy costs 3 sticks.
        ("butter morel", 6, "SLOT_COST"),
        ("butter morel", 9, "NO_SUCH_SLOT"),
    ],
)
def test_replay_table_never_guesses_the_taken_card(client, forest, old_slot, reason):
    error = capture_service_error(
        replay_entry, client, build_position(forest, sticks=2), {"take": {"slot": old_slot}}, "pan"
    )
    assert (error.reason, error.facts["entry"]) == (reason, "0")


def test_replay_table_compares_the_decay_pile_as_a_multiset(client, korean_client):
    view, move = build_position(decay="pan morel"), {"take_decay": {}}
    assert replay_entry(client, view, move, "morel pan", "tree_ear").text == "decay"
    assert str(capture_service_error(replay_entry, client, view, move, "2 pan, morel")) == (
        "entries[0].taken: this move took pan, pan, morel, but would now take pan, morel"
    )
    assert str(capture_service_error(replay_entry, korean_client, view, move, "butter")) == (
        "entries[0].taken: 이 수는 원래 버터를 가져왔는데 이제는 팬, 곰보버섯을 가져오게 됩니다"
    )
    error = capture_service_error(replay_entry, client, build_position(hand="pan"), {"place_pan": {}}, "pan")
    assert (error.reason, error.facts["before"], error.facts["now"]) == ("TAKEN_CHANGED", "pan", "")
