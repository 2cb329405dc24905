"""One small case for each rule and ruling of docs/rules.md."""

import pytest
from positions import (
    apply_move_text,
    build_endgame,
    build_player,
    build_position,
    get_legal_move_texts,
    parse_card_ids,
)

from funjai.engine import Card, Game, Portion
from funjai.engine.cards import COPY_COUNTS, DECK, NIGHT_CARDS

FULL_HAND = "4 shiitake, 4 porcini"
UNPLAYABLE_HAND = "tree_ear lawyers_wig shiitake porcini morel butter cider chanterelle"


def build_dealt_game(dealt_card_ids):
    """Return a game with a forest of honey fungi, in which `dealt_card_ids` are the two dealt hands."""
    deck = list(DECK)
    for card in (top_cards := parse_card_ids("8 honey_fungus") + parse_card_ids(dealt_card_ids)):
        deck.remove(card)
    return Game([*top_cards, *deck], NIGHT_CARDS)


def test_there_are_86_forest_cards_and_8_night_cards():
    assert (sum(COPY_COUNTS), len(DECK), len(NIGHT_CARDS)) == (94, 84, 8)


def test_the_deal_gives_the_opening_view():
    view = build_dealt_game("morel butter pan, cider shiitake porcini").view(0)
    assert (view.forest, view.decay, view.deck_size) == (parse_card_ids("8 honey_fungus"), (), 70)
    assert view.me == build_player("morel butter pan", empty_pans=1)
    assert view.opponent == build_player(unknown_day=3, empty_pans=1)


def test_a_dealt_basket_fly_agaric_and_moon_act_at_once_and_are_not_replaced():
    game = build_dealt_game("basket fly_agaric moon, 3 tree_ear")
    assert game.view(0).me == build_player("night_honey_fungus", baskets=1)
    assert game.view(1).opponent == build_player(unknown_night=1, baskets=1)
    assert game.view(1).discarded == parse_card_ids("fly_agaric moon")


@pytest.mark.parametrize(("sticks", "max_slot"), [(0, 2), (1, 3), (5, 7), (6, 8), (20, 8)])
def test_sticks_determine_the_highest_affordable_slot(sticks, max_slot):
    assert get_legal_move_texts(build_position(sticks=sticks), "take") == {
        f"take {slot}" for slot in range(1, max_slot + 1)
    }


def test_taking_pays_for_the_slot():
    me = apply_move_text(build_position("4 honey_fungus, morel", sticks=4), "take 5").me
    assert (me.hand, me.sticks) == (parse_card_ids("morel"), 1)


def test_a_full_hand_takes_only_baskets_and_fly_agarics():
    view = build_position("morel moon basket fly_agaric pan", FULL_HAND, sticks=9)
    assert get_legal_move_texts(view, "take") == {"take 3", "take 4"}


def test_a_basket_raises_the_limit_at_once():
    me = apply_move_text(build_position("basket", FULL_HAND), "take 1").me
    assert (me.baskets, me.hand_size, me.hand_limit) == (1, 8, 10)


def test_a_moon_is_discarded_for_a_night_card():
    view = apply_move_text(build_position("moon"), "take 1", night_cards="night_porcini")
    assert (view.me.hand, view.discarded) == (parse_card_ids("night_porcini"), parse_card_ids("moon"))


def test_the_opponents_night_card_is_hidden():
    assert apply_move_text(build_position("moon"), "take 1", mine=False).opponent == build_player(
        unknown_night=1
    )


def test_a_fly_agaric_makes_its_taker_discard_down_to_the_limit_before_the_forest_decays():
    view = apply_move_text(build_position("fly_agaric morel", "3 shiitake, 2 porcini, butter"), "take 1")
    assert get_legal_move_texts(view) == {"discard shiitake", "discard porcini", "discard butter"}
    assert (len(view.forest), view.decay, view.me.poison_turns) == (7, (), 2)
    view = apply_move_text(view, "discard butter")
    assert get_legal_move_texts(view) == {"discard shiitake", "discard porcini"}
    view = apply_move_text(view, "discard porcini")
    assert (view.me.hand_size, len(view.forest), view.decay) == (4, 8, parse_card_ids("morel"))


def test_a_fly_agaric_lasts_to_the_end_of_the_next_turn():
    view = apply_move_text(build_position("fly_agaric", "4 shiitake, 2 porcini", baskets=1), "take 1")
    view = apply_move_text(view, "take 1", mine=False)
    assert (view.me.hand_limit, get_legal_move_texts(view, "take")) == (6, set())
    assert apply_move_text(view, "sell porcini").me.hand_limit == 10


def test_a_second_fly_agaric_resets_the_duration_and_keeps_the_limit():
    me = apply_move_text(build_position("fly_agaric", "4 shiitake", poison_turns=1), "take 1").me
    assert (me.hand_size, me.hand_limit, me.poison_turns) == (4, 4, 1)


def test_the_decay_pile_is_taken_whole_and_only_if_it_fits():
    assert "decay" not in get_legal_move_texts(build_position())
    assert "decay" not in get_legal_move_texts(
        build_position(hand="4 shiitake, 3 porcini", decay="morel pan")
    )
    view = apply_move_text(build_position(hand="4 shiitake, 2 porcini", decay="morel pan"), "decay")
    assert view.me.hand == parse_card_ids("4 shiitake, 2 porcini, morel pan")


def test_baskets_in_the_decay_pile_count_toward_the_limit():
    assert "decay" in get_legal_move_texts(build_position(hand=FULL_HAND, decay="morel pan basket"))
    assert "decay" not in get_legal_move_texts(build_position(hand=FULL_HAND, decay="morel pan moon basket"))


def test_a_fly_agaric_in_the_decay_pile_needs_no_capacity_and_acts_last():
    view = apply_move_text(build_position(hand="4 shiitake, 3 porcini", decay="fly_agaric morel"), "decay")
    assert view.me.free_capacity == -4
    assert "discard morel" in get_legal_move_texts(view)
    assert "decay" not in get_legal_move_texts(
        build_position(hand="4 shiitake", decay="fly_agaric morel", poison_turns=1)
    )


def test_cooking_needs_three_mushrooms_and_a_pan():
    assert not get_legal_move_texts(build_position(hand="2 morel"), "cook")
    assert not get_legal_move_texts(build_position(hand="3 morel", empty_pans=0), "cook")


def test_either_pan_may_be_chosen_and_is_used_up():
    view = build_position(hand="3 morel, pan")
    assert get_legal_move_texts(view, "cook") == {"cook morel 3 hand", "cook morel 3 table"}
    from_hand, from_table = (apply_move_text(view, f"cook morel 3 {pan}").me for pan in ("hand", "table"))
    assert (from_hand.hand, from_hand.empty_pans, from_hand.score) == ((), 1, 18)
    assert (from_table.hand, from_table.empty_pans, from_table.score) == (parse_card_ids("pan"), 0, 18)


def test_a_subset_of_a_kind_is_playable_and_a_night_card_counts_as_two():
    view = build_position(hand="3 porcini, night_porcini")
    assert get_legal_move_texts(view, "cook") == {
        f"cook porcini {part} table" for part in ("3", "1 night", "2 night", "3 night")
    }
    sales = ("2", "3", "0 night", "1 night", "2 night", "3 night")
    assert get_legal_move_texts(view, "sell") == {f"sell porcini {part}" for part in sales}


@pytest.mark.parametrize(
    ("size", "seasoning_counts"),
    [
        (3, [(0, 0)]),
        (4, [(0, 0), (1, 0)]),
        (5, [(0, 0), (1, 0), (0, 1)]),
        (8, [(0, 0), (1, 0), (0, 1), (2, 0)]),
        (9, [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1)]),
        (10, [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]),
        (12, [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0)]),
    ],
)
def test_butter_needs_four_mushrooms_and_cider_five(size, seasoning_counts):
    view = build_endgame(
        "morel", f"{size - 2} honey_fungus, night_honey_fungus, 3 butter, 3 cider", baskets=5
    )
    dishes = [move.dish for move in view.legal_moves if move.dish and move.dish.size == size]
    assert {(dish.butter, dish.cider) for dish in dishes} == set(seasoning_counts)


def test_a_dish_scores_flavor_and_seasoning():
    view = build_endgame("2 morel", "7 tree_ear, night_tree_ear, butter cider", baskets=1)
    assert apply_move_text(view, "cook tree_ear").me.score == 9 * 1 + 3 + 5


def test_a_sale_gains_sticks_and_discards_the_cards():
    assert not get_legal_move_texts(build_position(hand="morel, 2 butter"), "sell")
    view = apply_move_text(build_position(hand="porcini night_porcini"), "sell porcini")
    assert (view.me.sticks, view.me.hand) == (9, ())
    assert view.discarded == parse_card_ids("porcini moon night_porcini")


def test_a_pan_goes_from_the_hand_to_the_table():
    assert "pan" not in get_legal_move_texts(build_position())
    assert apply_move_text(build_position(hand="pan"), "pan").me == build_player(empty_pans=2)


def test_only_a_player_with_no_other_move_passes():
    assert get_legal_move_texts(build_position(hand=UNPLAYABLE_HAND)) == {"pass"}
    assert get_legal_move_texts(build_position("basket", UNPLAYABLE_HAND)) == {"take 1"}


def test_a_pass_is_a_turn():
    view = apply_move_text(build_position("morel", "shiitake porcini butter cider", poison_turns=1), "pass")
    assert (view.decay, view.me.hand_limit) == (parse_card_ids("morel"), 8)


def test_the_card_in_slot_1_decays_and_the_forest_is_refilled():
    view = apply_move_text(build_position("morel pan butter cider"), "take 2")
    assert (view.decay, view.forest) == (
        parse_card_ids("morel"),
        parse_card_ids("butter cider, 4 honey_fungus, 2 tree_ear"),
    )


def test_a_fifth_card_clears_the_decay_pile():
    view = apply_move_text(build_position("morel pan", decay="4 shiitake"), "take 1")
    assert (view.decay, view.discarded) == (parse_card_ids("pan"), parse_card_ids("4 shiitake"))


def test_the_game_ends_when_the_last_card_is_taken_or_decays():
    assert apply_move_text(build_endgame("morel"), "take 1").over
    assert apply_move_text(build_endgame("morel", "pan"), "pan").over
    assert not apply_move_text(build_endgame("2 morel", "pan"), "pan").over


def test_no_discard_is_owed_for_the_last_card():
    view = apply_move_text(build_endgame("fly_agaric", FULL_HAND), "take 1")
    assert (view.over, view.me.hand_size, view.legal_moves) == (True, 8, ())


@pytest.mark.parametrize(
    ("my_dish", "opponent_dish", "expected_result"),
    [
        (Portion(Card.MOREL, 3), Portion(Card.HONEY_FUNGUS, 10), 1),
        (Portion(Card.SHIITAKE, 3), Portion(Card.HONEY_FUNGUS, 4, night=True), 0),
        (Portion(Card.SHIITAKE, 3), Portion(Card.LAWYERS_WIG, 1, night=True), 0.5),
    ],
)
def test_the_result_is_decided_by_points_then_by_mushrooms_cooked(my_dish, opponent_dish, expected_result):
    assert (
        build_endgame("", dishes=(my_dish,), opponent=build_player(dishes=(opponent_dish,))).result
        == expected_result
    )


def test_taken_cards_are_known_and_known_copies_are_spent_first():
    view = apply_move_text(
        build_position("morel", opponent=build_player("morel", unknown_day=3)), "take 1", mine=False
    )
    assert view.opponent == build_player("2 morel", unknown_day=3)
    assert apply_move_text(view, "sell morel 2", mine=False).opponent == build_player(unknown_day=3, sticks=8)
    assert apply_move_text(view, "sell morel 3", mine=False).opponent == build_player(
        unknown_day=2, sticks=12
    )
