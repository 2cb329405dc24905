"""Long checks of the strategy course: `make judgement ARGS="-k course"`. Every test prints its results."""

import json
from collections import Counter

import pytest
from course_helpers import measure_margins
from explanation_helpers import run_search

from funjai.coach.course import load_exercises
from funjai.coach.grades import Grade
from funjai.coach.grading import evaluate_move
from funjai.coach.ideas import classify_mistake
from funjai.engine import Game
from funjai.search import LEVELS, Budget, suggest

pytestmark = pytest.mark.judgement

MIN_PROBABILITY_MARGIN, MIN_POINTS_MARGIN = 0.06, 1.5
DEAL_SEEDS = range(1000, 1060)  # Neither the rules nor the exercises come from these games.


@pytest.mark.parametrize("exercise", load_exercises(), ids=lambda exercise: exercise.id)
def test_long_searches_confirm_the_exercise(exercise):
    margins = [measure_margins(exercise, 100_000, seed) for seed in range(3)]
    probability_margin, points_margin = map(min, zip(*margins, strict=True))
    print(f"\n{exercise.id}: ahead by at least {probability_margin:.0%} and {points_margin:.1f} points")
    assert probability_margin >= MIN_PROBABILITY_MARGIN and points_margin >= MIN_POINTS_MARGIN


def iterate_mistakes(seed):
    """Yield (game, evaluation) for each inaccuracy or worse in a middle level's self-play of deal `seed`."""
    game, bot = Game.deal(seed), LEVELS[1 + seed % 3]
    while not game.over:
        view = game.view(game.turn)
        move = suggest(view, Budget(seed=1000 * seed + len(game.actions)), bot).move
        evaluation = evaluate_move(view, move, Budget(simulations=2500), run_search)
        if evaluation.grade >= Grade.INACCURACY:
            yield game, evaluation
        game.play(move)


def test_most_mistakes_have_an_idea(tmp_path):
    """Also write the mistakes that have one clear answer as lines for course.jsonl, without their ids."""
    counts, points, candidate_lines = Counter(), Counter(), []
    for seed in DEAL_SEEDS:
        for game, evaluation in iterate_mistakes(seed):
            played, best = evaluation.played.candidate.move, evaluation.best.candidate.move
            idea = classify_mistake(evaluation.view, played, best)
            counts[idea] += 1
            points[idea] += evaluation.points_lost
            if idea and evaluation.is_puzzle:
                fields = {"idea": idea, "best": str(best), "tempting": str(played)}
                candidate_lines.append(json.dumps(fields | {"deal": seed, "actions": game.actions}) + "\n")
    (path := tmp_path / "candidates.jsonl").write_text("".join(candidate_lines))
    print(f"\n{counts.total()} mistakes. Positions for new exercises are in {path}")
    for idea, count in counts.most_common():
        point_fraction = points[idea] / points.total()
        print(f"{idea or 'none':10} {count / counts.total():4.0%}, with {point_fraction:3.0%} of the points")
    assert counts[""] < counts.total() / 3
