"""The strategy course: its exercises, its texts, and the measured values that they rest on."""

import re
from pathlib import Path

import pytest
from course_helpers import measure_margins
from explanation_helpers import run_search

from funjai.coach.course import load_exercises
from funjai.coach.grades import Grade
from funjai.coach.grading import evaluate_move
from funjai.coach.ideas import Idea, classify_mistake
from funjai.coach.values import (
    MEASUREMENTS_PATH,
    STAGES,
    get_card_value,
    get_hand_slot_value,
    get_stick_value,
    load_figures,
)
from funjai.engine import Card
from funjai.engine.cards import FOREST_CARDS
from funjai.lab.strategy.measurement import Measurements
from funjai.locales.catalogue import load_catalogue
from funjai.search import Budget
from funjai.search.network_evaluator import SHIPPED_EVALUATOR
from funjai.wire.course import FIGURE_KEYS

EXERCISES = {exercise.id: exercise for exercise in load_exercises()}


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))
def test_the_coach_agrees_with_the_exercise(exercise):
    assert min(measure_margins(exercise, 4000, seed=0)) > 0
    evaluation = evaluate_move(exercise.view, exercise.tempting, Budget(), run_search)
    assert evaluation.grade >= Grade.INACCURACY and evaluation.best.candidate.move in exercise.solutions
    for solution in exercise.solutions:
        assert classify_mistake(exercise.view, exercise.tempting, solution) == exercise.idea


def test_the_solutions_include_the_variants_that_play_alike():
    assert list(map(str, EXERCISES["small_dish_wins"].solutions)) == ["take 1", "take 2"]
    assert [move.pan_from_hand for move in EXERCISES["last_turn"].solutions] == [False, True]


def test_the_catalogue_has_texts_for_exactly_the_lessons_and_exercises():
    assert len(EXERCISES) == len(load_exercises()), "an id is repeated"
    subjects = {key.partition(".")[0] for key in load_catalogue("en", "course").keys}
    assert subjects == {*Idea, *EXERCISES}


def test_the_figures_were_measured_with_the_shipped_weights():
    digest = Measurements.load(MEASUREMENTS_PATH).weights
    assert digest == SHIPPED_EVALUATOR.get_parameter_digest(), "regenerate them: see docs/strategy.md"


def test_the_figures_have_the_signs_and_order_that_the_lessons_state():
    figures = {name: load_figures()[key] for name, key in FIGURE_KEYS.items()}
    assert all((figure < 0) == name.endswith("_loss") for name, figure in figures.items())
    assert figures["early_basket"] > figures["middle_basket"] > figures["late_basket"]
    assert figures["early_stick"] > figures["middle_stick"] > figures["late_stick"]
    assert figures["second_morel"] == pytest.approx(figures["moon"], abs=1.5)
    assert figures["early_hand_slot"] > max(get_card_value(card, 70) for card in (Card.PAN, Card.CIDER))
    for deck_size in range(71):
        assert max(FOREST_CARDS, key=lambda card: get_card_value(card, deck_size)) == Card.MOON


def test_the_guide_quotes_the_shipped_figures():
    guide = (Path(__file__).parents[2] / "docs/strategy.md").read_text("utf-8")
    figures = Measurements.load(MEASUREMENTS_PATH).figures
    lead = figures["first_player.lead"]
    expected_texts = [f"{lead.mean:.1f} ± {lead.margin:.1f}"] + [
        f"{figures[key].mean:.0%} ± {100 * figures[key].margin:.0f}"
        for key in ("first_player.result", "game.result_with_more.moon", "game.result_with_more.basket")
    ]
    assert re.findall(r"[\d.]+%? ± [\d.]*\d", guide) == expected_texts


def test_a_value_is_interpolated_between_the_stages_and_constant_beyond_them():
    early, second = (load_figures()[f"stick.{stage}"] for stage in STAGES[:2])
    assert get_stick_value(70) == get_stick_value(64) == early
    assert (get_stick_value(57) + get_stick_value(56)) / 2 == pytest.approx((early + second) / 2)
    assert get_hand_slot_value(0) == load_figures()[f"hand_slot.{STAGES[-1]}"]
