"""Grades and reviews. `make judgement` measures how well the grades hold."""

from dataclasses import replace
from statistics import fmean, median_high

import pytest
from explanation_helpers import load_case, run_search
from positions import build_endgame, build_player, build_position

from funjai.coach.grades import Grade, Loss
from funjai.coach.grading import evaluate_move
from funjai.coach.review import review_game
from funjai.engine import Card, Game, Portion, parse_move
from funjai.search import LEVELS, STRONGEST, Budget, suggest

BUDGET = Budget(simulations=2500, seed=1)


def count_simulations(view, move):
    """Return the simulations that a default grade of `move` in `view` runs."""
    searches = []
    evaluate_move(view, move, Budget(), lambda config: searches.append(run_search(config)) or searches[-1])
    return sum(search.simulations for search in searches)


def test_a_loss_is_graded_by_win_probability_or_else_by_points():
    losses = (0.002, 0), (0.02, 1.9), (0.025, 0), (0, 2), (0.06, 0), (0.12, 0)
    assert [Loss(*loss).compute_grade() for loss in losses] == [1, 2, 3, 3, 4, 5]
    assert Loss(0.065, 1, probability_error=0.01).compute_grade(-1) == Grade.INACCURACY


def test_missing_a_forced_win_is_a_blunder_and_the_winning_move_is_a_puzzle():
    view = build_endgame("pan", "3 morel", opponent=build_player(dishes=(Portion(Card.SHIITAKE, 5),)))
    losing, winning = (
        evaluate_move(view, parse_move(text, view), Budget(), run_search) for text in ("1", "cook")
    )
    assert (losing.grade, losing.chance_lost, losing.points_lost) == (Grade.BLUNDER, 1, 18)
    reason = losing.played.reasons[0]
    assert (reason.kind, reason.card, reason.form, reason.worth) == ("BIGGER_DISH", Card.MOREL, "no_time", 18)
    assert (winning.grade, winning.is_puzzle, losing.is_puzzle) == (Grade.BEST, True, True)


def test_two_equally_good_moves_make_no_puzzle():
    view = build_endgame("basket butter")
    assert not evaluate_move(view, view.legal_moves[0], Budget(), run_search).is_puzzle


@pytest.mark.parametrize("seed", range(6))
def test_the_choice_of_pan_does_not_change_a_grade(seed):
    view, move = load_case("pan-grade")
    table_pan, hand_pan = (
        evaluate_move(view, replace(move, pan_from_hand=pan_from_hand), Budget(seed=seed), run_search)
        for pan_from_hand in (False, True)
    )
    assert table_pan.grade == hand_pan.grade <= Grade.GOOD
    assert table_pan.played.candidate.win_probability == hand_pan.played.candidate.win_probability
    assert not table_pan.played.candidate.move.pan_from_hand


def test_equal_cards_in_the_free_slots_get_one_grade():
    view = build_position("2 honey_fungus, morel", "2 morel", sticks=1)
    first, second = (evaluate_move(view, parse_move(text, view), Budget(), run_search) for text in "12")
    assert first.chance_lost == second.chance_lost > 0


def test_a_late_grade_changes_by_at_most_one_step_with_the_seed():
    """In 700 pairs of games from this position, the move loses 10% of win probability, give or take 3."""
    view, move = load_case("late-grade")
    grades = [evaluate_move(view, move, Budget(seed=seed), run_search).grade for seed in range(6)]
    assert set(grades) <= {Grade.INACCURACY, Grade.MISTAKE}


def test_a_grade_in_doubt_gets_more_search_than_a_clear_one():
    clear_view = build_position("morel", "2 morel")
    assert count_simulations(*load_case("late-grade")) > 10 * count_simulations(
        clear_view, parse_move("1", clear_view)
    )


def review_beginner_against_master(seed):
    """Play the deal `seed` with the beginner in seat 0 and the master in seat 1, and return its `Review`."""
    game = Game.deal(seed)
    while not game.over:
        bot, budget = (LEVELS[0], STRONGEST)[game.turn], Budget(simulations=3000, seed=len(game.movers) + 9)
        game.play(suggest(game.view(game.turn), budget, bot).move)
    return review_game(game, BUDGET, run_search)


def test_a_review_distinguishes_a_beginner_from_a_master_and_sorts_mistakes_by_loss():
    beginner_levels, beginner_leads, beginner_mistakes, master_grades = [], [], [], []
    for review in map(review_beginner_against_master, range(6)):
        beginner, master = review.performances
        assert master.level in LEVELS[3:]
        assert beginner.lead_by_play == pytest.approx(-master.lead_by_play)
        mistakes = [review.evaluations[index] for index in beginner.mistake_indices]
        assert mistakes == sorted(mistakes, key=lambda item: -item.chance_lost)
        beginner_levels.append(LEVELS.index(beginner.level))
        beginner_leads.append(beginner.lead_by_play)
        beginner_mistakes += mistakes
        master_grades += [review.evaluations[index].grade for index in master.mistake_indices]
    assert median_high(beginner_levels) <= 2
    assert fmean(beginner_leads) < -15  # The mean is -27.5, with a standard deviation of 2.7.
    assert sum(grade >= Grade.MISTAKE for grade in master_grades) <= 3  # The rate is 0.14%, in 160 decisions.
    assert beginner_mistakes  # The mean is 22.
    assert all(item.best.candidate.win_probability > 0.1 and item.best.reasons for item in beginner_mistakes)
