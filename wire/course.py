"""Builds the localized strategy course of GetCourse."""

from functools import partial

from funjai.coach.course import load_exercises
from funjai.coach.ideas import Idea
from funjai.coach.values import STAGES, load_figures
from funjai.locales.catalogue import load_catalogue
from funjai.locales.discovery import DEFAULT_LANGUAGE
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

_EARLY, _MIDDLE, _LATE = STAGES[0], STAGES[len(STAGES) // 2], STAGES[-1]
# By variable of course.ftl: the key of the figure whose magnitude it has. The texts say the sign in words.
FIGURE_KEYS = {
    "moon": f"card.moon.{_MIDDLE}",
    "chanterelle": f"card.chanterelle.{_MIDDLE}",
    "early_basket": f"card.basket.{_EARLY}",
    "middle_basket": f"card.basket.{_MIDDLE}",
    "late_basket": f"card.basket.{_LATE}",
    "first_hen": "card_by_held.hen_of_the_woods.0",
    "third_hen": "card_by_held.hen_of_the_woods.2",
    "first_morel": "card_by_held.morel.0",
    "second_morel": "card_by_held.morel.1",
    "tree_ear_sale_gain": "sell.tree_ear.no_sticks",
    "chanterelle_sale_loss": "sell.chanterelle.sticks",
    "early_stick": f"stick.{_EARLY}",
    "middle_stick": f"stick.{_MIDDLE}",
    "late_stick": f"stick.{_LATE}",
    "pile_takes": "game.moves.decay",
    "early_hand_slot": f"hand_slot.{_EARLY}",
    "fly_agaric_loss": f"card.fly_agaric.{_MIDDLE}",
    "waiting_gain": "wait.in_sight.3",
    "moon_slide": "slide.moon.no_sticks",
    "moon_slide_with_sticks": "slide.moon.sticks",
}


def build_course(language: str) -> pb.GetCourseResponse:
    """Return the lessons in `language`, each with its exercises."""
    figures = {name: abs(load_figures()[key]) for name, key in FIGURE_KEYS.items()}
    translate = partial(load_catalogue(language, "course").translate, **figures)
    keys = load_catalogue(DEFAULT_LANGUAGE, "course").keys
    return pb.GetCourseResponse(
        lessons=[
            pb.StrategyLesson(
                idea=idea.value,
                title=translate(f"{idea}.title"),
                paragraphs=[translate(key) for key in keys if key.startswith(f"{idea}.paragraph_")],
                exercises=[
                    pb.Exercise(
                        id=exercise.id,
                        view=encode.view(exercise.view),
                        prompt=translate(f"{exercise.id}.prompt"),
                        solutions=map(str, exercise.solutions),
                        explanation=translate(f"{exercise.id}.explanation"),
                    )
                    for exercise in load_exercises()
                    if exercise.idea is idea
                ],
            )
            for idea in Idea
        ]
    )
