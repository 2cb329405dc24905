"""Which idea a mistake missed. The course's exercises are further cases, one idea each."""

from dataclasses import replace

import pytest
from positions import build_player, build_position, iterate_random_game, parse_card_ids

from funjai.coach.ideas import Idea, classify_mistake
from funjai.engine import parse_move

FILLER = "honey_fungus honey_fungus honey_fungus honey_fungus"


def classify_texts(view, played_text, best_text):
    """Return the idea for the moves with these texts."""
    return classify_mistake(view, parse_move(played_text, view), parse_move(best_text, view))


def test_equal_moves_and_equal_cards_have_no_idea():
    view = build_position(f"pan pan cider cider {FILLER}")
    assert classify_texts(view, "take 1", "take 1") == classify_texts(view, "take 2", "take 1") == ""


@pytest.mark.parametrize(("opponent_sticks", "expected_idea"), [(0, Idea.OPPONENT), (6, "")])
def test_a_slide_matters_only_if_the_opponent_could_not_buy_the_card(opponent_sticks, expected_idea):
    opponent = build_player(sticks=opponent_sticks)
    view = build_position(f"butter butter cider basket {FILLER}", "pan", opponent=opponent)
    discarded = parse_card_ids("10 pan 8 tree_ear 6 lawyers_wig 5 shiitake 4 porcini 4 chanterelle 3 morel")
    view = replace(view, discarded=discarded)  # In the middle game, where a stick is worth under a point.
    assert classify_texts(view, "take 1", "pan") == expected_idea


@pytest.mark.parametrize(
    ("played_text", "best_text", "expected_idea"),
    [("cook tree_ear", "sell tree_ear", Idea.SELLING), ("cook tree_ear", "take 1", Idea.WAITING)],
)
def test_an_early_dish_is_classified_by_the_better_move(played_text, best_text, expected_idea):
    view = build_position(f"moon pan cider cider {FILLER}", "tree_ear tree_ear tree_ear")
    assert classify_texts(view, played_text, best_text) == expected_idea


def test_any_two_legal_moves_get_an_idea_or_none():
    ideas = set()
    for seed in range(6):
        for game in iterate_random_game(seed):
            view = game.view(game.turn)
            for move in view.legal_moves:
                ideas.add(classify_mistake(view, move, view.legal_moves[0]))
                ideas.add(classify_mistake(view, view.legal_moves[-1], move))
    assert ideas == {"", *Idea}
