"""ReviewTable, tables that are joined without their discard pile, and the US edition's names."""

from collections import Counter
from dataclasses import replace

import pytest
from positions import build_position, play_random_game
from servers import capture_service_error

from funjai.clients import Client
from funjai.engine import Card, Game
from funjai.engine.cards import FIRST_NIGHT_CARD
from funjai.engine.state import unpack_state
from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, Search, SearchConfig
from funjai.wire import encode

BUDGET = pb.Budget(simulations=100)
GAME = play_random_game(2)


def build_log(client, first_index=0, end_index=None):
    """Return the ReplayTable arguments of GAME for seat 0, from the move at `first_index` to `end_index`."""
    first, *later = client.replay_game(encode.record(GAME.record), 0).positions[first_index:end_index]
    entries = [
        pb.ReplayTableRequest.Entry(move=event.move, revealed=event.revealed, night_cards=event.night_cards)
        for event in (position.event for position in later)
    ]
    return first.view, first.next, entries


def build_join_request(view):
    """Return the request that joins at the engine `view` with the deck's size, and no discard pile."""
    seats = {
        name: {
            "hand": encode.cards_to_proto(player.hand),
            "fly_agaric": bool(player.poison_turns),
            "dishes": [{"cards": encode.cards_to_proto(dish.cards)} for dish in player.dishes],
            **{
                field: getattr(player, field)
                for field in ("unknown_day", "unknown_night", "sticks", "empty_pans", "baskets")
            },
        }
        for name, player in (("me", view.me), ("opponent", view.opponent))
    }
    piles = {"forest": encode.cards_to_proto(view.forest), "decay": encode.cards_to_proto(view.decay)}
    return pb.JoinTableRequest(**piles, **seats, deck_size=view.deck_size, discards_unknown=True)


@pytest.mark.parametrize(("first_index", "end_index"), [(0, None), (20, 31)], ids=["whole", "midway"])
def test_a_table_gets_the_grades_of_the_game_for_the_players_moves(client, first_index, end_index):
    log, updates = build_log(client, first_index, end_index), []
    review = client.review_table(*log, BUDGET)
    assert client.review_table(*log, BUDGET, updates.append) == review
    game_decisions = client.review_game(encode.record(GAME.record), BUDGET).decisions
    expected = [item for item in game_decisions[first_index : first_index + len(log[2])] if item.seat == 0]
    for decision in expected:
        decision.move_index -= first_index
    assert list(review.decisions) == expected
    assert review.player.lead_is_estimate == (end_index is not None)
    assert end_index or review.player.lead == GAME.scores[0] - GAME.scores[1]


def test_an_empty_log_has_no_decisions_and_a_wrong_entry_is_named(client):
    view, first, entries = build_log(client)
    assert not client.review_table(view, first, []).decisions
    assert capture_service_error(client.review_table, view, first, entries[1:]).facts["entry"]


@pytest.mark.parametrize("first_index", [12, 30, 45])
def test_a_table_joined_without_its_discards_is_tracked_and_reviewed_to_the_end(client, first_index):
    while GAME.moves[first_index].card is not None:  # A table is joined between two turns.
        first_index += 1
    view = GAME.before(first_index).view(0)
    joined = client.join_table(build_join_request(view))
    _, first, entries = build_log(client, first_index)
    assert joined.deck_size == view.deck_size
    assert joined.unknown_discarded + len(joined.discarded) == sum(
        card < FIRST_NIGHT_CARD for card in view.discarded
    )
    for index, position in enumerate(client.replay_table(joined, first, entries).positions, first_index):
        true_view = encode.view(GAME.before(index).view(0))
        assert (position.view.forest, position.view.me, position.view.deck_size) == (
            true_view.forest,
            true_view.me,
            true_view.deck_size,
        )
        assert position.view.unknown_discarded == joined.unknown_discarded
        assert not Counter(position.view.discarded) - Counter(true_view.discarded)
    assert "rougher" in client.review_table(joined, first, entries, BUDGET).player.description
    assert client.new_two_player_game(view=joined).view.deck_size == view.deck_size


def test_joining_without_discards_needs_a_possible_deck_size(client):
    request = build_join_request(GAME.before(12).view(0))
    request.deck_size = 69
    assert capture_service_error(client.join_table, request).reason == "WRONG_DECK_SIZE"
    request.ClearField("deck_size")
    assert str(capture_service_error(client.join_table, request)) == "deckSize: it is required"


def test_each_sample_discards_other_unknown_cards():
    view = build_position()
    view = replace(view, unknown_discarded=view.deck_size - 10)
    worker, searched_cards = (
        Search(SearchConfig.resolve(view, Budget(seed=1), moves=["take 1"])).workers[0],
        set(),
    )
    for _ in range(60):
        worker.run(1)
        state = unpack_state(worker.tree["state"])
        assert state.deck_size < 10
        searched_cards.update(state.deck[: state.deck_size])
    dealt_cards = {card for seed in range(60) for card in Game.from_view(view, seed).view(0).unseen}
    assert searched_cards == {card for card in view.unseen if card < FIRST_NIGHT_CARD} <= dealt_cards


def test_the_us_editions_names_are_chosen_by_a_language_tag(server):
    for header, name in (
        ("en-x-morels", "Destroying Angel"),
        ("EN-x-Morels, ko;q=0.5", "Destroying Angel"),
        ("en-US", "Fly Agaric"),
    ):
        with Client(server.address, language=header) as client:
            assert client.get_info().cards[Card.FLY_AGARIC].name == name
    with Client(server.address, language="en-x-morels") as client:
        texts = f"{client.get_info()}{client.get_course()}".lower()
        assert "fairy ring" in texts and "fly agaric" not in texts and "birch bolete" not in texts
        view = encode.view(build_position(hand="3 birch_bolete"))
        note = next(note for note in client.list_moves(view).move_notes if note.text.startswith("cook"))
        assert client.judge_move(view, note.typed, BUDGET).played.description.startswith("cook 3 Fairy Ring")
