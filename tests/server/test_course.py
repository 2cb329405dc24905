"""GetCourse."""

import re

from funjai.clients import Client
from funjai.coach.ideas import Idea


def list_texts(course):
    """Return every localized text of `course`."""
    texts = []
    for lesson in course.lessons:
        texts += [lesson.title, *lesson.paragraphs]
        texts += [text for exercise in lesson.exercises for text in (exercise.prompt, exercise.explanation)]
    return texts


def test_each_lesson_has_exercises_whose_solutions_are_legal(client):
    lessons = client.get_course().lessons
    assert [lesson.idea for lesson in lessons] == list(Idea)
    for lesson in lessons:
        assert len(lesson.paragraphs) == len(lesson.exercises) == 3
        for exercise in lesson.exercises:
            legal_texts = {note.text for note in client.list_moves(exercise.view).move_notes}
            assert set() < set(exercise.solutions) < legal_texts


def test_the_course_is_localized_and_quotes_the_same_figures(server, client):
    with Client(server.address, language="ko") as korean_client:
        korean_course = korean_client.get_course()
    english_texts, korean_texts = list_texts(client.get_course()), list_texts(korean_course)
    assert len(set(english_texts)) == len(set(korean_texts)) == len(english_texts)
    assert not any(re.search("[A-Za-z]", text) for text in korean_texts)
    english_figures, korean_figures = (
        re.findall(r"\d\.\d", " ".join(texts)) for texts in (english_texts, korean_texts)
    )
    assert english_figures and english_figures == korean_figures
