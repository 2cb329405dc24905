"""The strategy course, and the insights into the player's mistakes."""

import base64
import json

from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect
from web.page_object import list_current_data
from web.samples import COURSE_BACKUP_PATH, build_free_moon_record

from funjai.proto import funjai_pb2 as pb


def test_an_exercise_explains_a_wrong_answer_and_is_stored_once_solved(app, web_server):
    lesson = web_server.call("GetCourse")["lessons"][0]
    exercise = lesson["exercises"][0]
    notes = web_server.call("ListMoves", view=exercise["view"])["moveNotes"]
    notes = [note for note in notes if note.get("usual")]
    solution = next(note for note in notes if note["text"] in exercise["solutions"])
    wrong_answer = next(note for note in notes if note["text"] not in exercise["solutions"])
    decision = web_server.call("JudgeMove", view=exercise["view"], text=wrong_answer["text"])["decision"]

    app.tap(app.locate(".menu-card", has_text="Strategy course"))
    app.tap(app.locate(".lessons a").first)
    expect(app.locate(".lesson-text p")).to_have_text(lesson["paragraphs"])
    app.tap(app.locate(".exercises a").first)
    expect(app.locate(".lesson")).to_have_text(exercise["prompt"])
    app.tap(wrong_answer["description"])
    expect(app.locate(".reason").first).to_contain_text(decision["played"]["reasons"][0]["text"])
    assert app.locate('.explanation, .best-move, [data-highlight="advised"]').count() == 0
    assert app.read_stored("exercises") == []
    app.tap(solution["description"])
    expect(app.locate(".explanation")).to_have_text(exercise["explanation"])

    app.navigate("#/course")
    app.page.reload()
    expect(app.locate(".lessons small").first).to_have_text(f"1 of {len(lesson['exercises'])} solved")
    assert len(list_current_data(app.export_backup()["items"], "exercises")) == 1


def test_a_mistake_links_to_its_lesson_and_its_puzzle(app, web_server):
    [title] = [
        lesson["title"] for lesson in web_server.call("GetCourse")["lessons"] if lesson["idea"] == "moons"
    ]
    app.continue_from_record(build_free_moon_record())
    app.play_move(app.get_slot(2))
    app.resign_game()
    app.wait_for_stored("puzzles", bool)
    app.navigate("#/insights")
    expect(app.locate(".insight h2")).to_have_text([title])
    app.tap(app.page.get_by_role("link", name="Worst case"))
    app.tap("Show the best move")
    app.tap(app.page.get_by_role("link", name=f"Lesson: {title}"))
    expect(app.locate(".lesson-text h2")).to_have_text(title)
    app.tap(app.page.get_by_role("link", name="Your puzzle"))
    app.tap(app.get_slot(1))
    expect(app.locate(".lesson")).to_have_text("Well found!")


def test_stored_insights_open_and_an_earlier_review_is_repeated_on_request(app, web_server):
    """One game of the backup loses its `mistakes`, as if an earlier release had reviewed it."""
    backup = json.loads(COURSE_BACKUP_PATH.read_text("utf-8"))
    games = list_current_data(backup["items"], "history")
    earlier_game, *later_games = [game for game in games if "result" in game]
    del earlier_game["reviewed"]["mistakes"]
    costs = {}
    for mistake in (mistake for game in later_games for mistake in game["reviewed"]["mistakes"]):
        costs[mistake["idea"]] = costs.get(mistake["idea"], 0) + mistake["pointsLost"] / len(later_games)
    app.import_backup(backup)
    app.navigate("#/insights")
    ranked_ideas = sorted(costs, key=lambda idea: (idea == "", -costs[idea]))
    expected_costs = [f"{costs[idea]:.1f} points lost per game" for idea in ranked_ideas]
    expect(app.locate(".insight p")).to_contain_text(expected_costs)

    app.tap("Review now")
    expect(app.locate("main > p")).to_contain_text(f"your last {len(later_games) + 1} games")
    stored_games = app.wait_for_stored(
        "history", lambda games: all("mistakes" in game["reviewed"] for game in games)
    )
    [stored_game] = [game for game in stored_games if game["id"] == earlier_game["id"]]
    record = MessageToDict(pb.GameRecord.FromString(base64.b64decode(earlier_game["record"])))
    decisions = web_server.call("ReviewGame", record=record)["decisions"]
    assert [(mistake["moveIndex"], mistake["idea"]) for mistake in stored_game["reviewed"]["mistakes"]] == [
        (move_index, decision.get("idea", ""))
        for move_index, decision in enumerate(decisions)
        if not decision.get("seat") and pb.Grade.Value(decision["grade"]) >= pb.GRADE_INACCURACY
    ]
    app.navigate("#/course")
    expect(app.locate(".lessons .done")).to_have_count(1)
