"""`funjai learn`, `funjai puzzles` and `funjai insights`, and the mistakes and progress that they store."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import build_record, find_last_decision, split_answers, unwrap_lines

from funjai.clients.terminal.graded_game import GradedGame
from funjai.clients.terminal.mistakes import read_mistakes, store_mistakes
from funjai.clients.terminal.progress import store_solved_id
from funjai.engine import Game
from funjai.proto import funjai_pb2 as pb

pytestmark = pytest.mark.usefixtures("data_directory")


def copy_fixture(name, path):
    """Copy the stored format `name` to `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(TEST_DATA_DIRECTORY / "formats" / name, path)


def read_valid_mistakes():
    """Return the result of `read_mistakes`, and fail if a file is damaged."""
    return read_mistakes(lambda path, error: pytest.fail(f"{path}: {error}"))


@pytest.fixture(scope="module")
def lost_game_review(server):
    """The review of a game that seat 0 loses by its last move."""
    last_decision = find_last_decision()
    record = build_record(last_decision.play_move(last_decision.losing_move), 0)
    return server.client.review_game(record, pb.Budget(simulations=200))


def test_a_lesson_explains_a_wrong_answer_and_counts_only_solved_exercises(
    run_client, client, data_directory
):
    lesson = client.get_course().lessons[1]
    first, second, *_ = lesson.exercises
    notes = client.list_moves(first.view).move_notes
    wrong_move = next(note.text for note in notes if note.text not in first.solutions)
    lines = "", wrong_move, first.solutions[0], "", "answer", "", *["skip"] * (len(lesson.exercises) - 2)
    output = run_client(lesson.idea, command="learn", stdin_text="\n".join(lines) + "\n")
    board, wrong, correct, _, revealed = split_answers(output)[:5]
    decision = client.judge_move(first.view, wrong_move)
    assert " ".join(lesson.paragraphs) in unwrap_lines(output) and first.prompt in board
    assert decision.description in wrong and decision.played.reasons[0].text in wrong
    assert f"[{decision.best.typed}]" not in wrong and first.explanation not in wrong
    assert correct.startswith("Correct.") and first.explanation in correct
    assert second.explanation in revealed
    assert re.search(f"{lesson.idea} +1/{len(lesson.exercises)} solved", output)
    assert json.loads((data_directory / "progress.json").read_text())["exercises"] == [first.id]


def test_an_unknown_lesson_is_named_in_the_error(server):
    result = run_funjai("puzzles", "[bold]x", "--server", server.address)
    assert result.returncode == 1
    assert result.stderr.startswith("funjai: '[bold]x' is not a lesson")


def test_only_the_players_own_mistakes_are_stored_and_only_once(lost_game_review):
    review = pb.ReviewGameResponse()
    review.CopyFrom(lost_game_review)
    expected_numbers = [
        number
        for number, decision in enumerate(review.decisions, 1)
        if decision.seat == 0 and decision.grade >= pb.GRADE_INACCURACY
    ]
    review.record.inherited_move_count = len(review.decisions) - 1
    store_mistakes(GradedGame(review.record, review))
    assert [mistake.move_number for mistake in read_valid_mistakes()[0]] == [len(review.decisions)]
    store_mistakes(GradedGame(lost_game_review.record, lost_game_review))
    store_mistakes(GradedGame(lost_game_review.record, lost_game_review))
    mistakes, game_count = read_valid_mistakes()
    assert (sorted(mistake.move_number for mistake in mistakes), game_count) == (expected_numbers, 2)


def test_only_a_default_review_of_the_players_seat_is_stored(run_client, data_directory):
    game = Game.deal(0)
    game.play(game.legal_moves[0])
    (path := data_directory / "records/a.json").parent.mkdir(parents=True)
    path.write_text(json_format.MessageToJson(build_record(game, 0)))
    for options, game_count in ((("--simulations", 20), 0), (("--seat", 1), 0), ((), 1)):
        run_client(*options, command="review")
        assert read_valid_mistakes()[1] == game_count
    shutil.rmtree(data_directory / "mistakes")
    run_client(command="insights")
    assert read_valid_mistakes()[1] == 1


def test_a_puzzle_returns_until_it_is_solved_at_the_first_try(run_client, lost_game_review):
    last_decision, review = find_last_decision(), pb.ReviewGameResponse()
    review.CopyFrom(lost_game_review)
    review.record.inherited_move_count = len(review.decisions) - 1
    review.decisions[-1].is_puzzle = True
    store_mistakes(GradedGame(review.record, review))
    solution = review.decisions[-1].solutions[0]
    output = run_client(command="puzzles", stdin_text=f"{last_decision.losing_move}\n{solution}\n")
    assert "Correct." in output and "Puzzles solved: 0 of 1" in output
    assert "Puzzles solved: 1 of 1" in run_client(command="puzzles", stdin_text=f"{solution}\n")
    assert "Puzzle 1 of 1" not in run_client(command="puzzles")


def test_mistakes_and_progress_of_format_version_1_load_beside_a_damaged_file(run_client, data_directory):
    copy_fixture("mistakes-1.json", data_directory / "mistakes/a.json")
    copy_fixture("progress-1.json", data_directory / "progress.json")
    (damaged_path := data_directory / "mistakes/b.json").write_text('{"version": 1, "mistakes": [5]}')
    output = run_client(command="insights")
    assert f"{damaged_path} is damaged and was left alone" in output
    assert re.findall(r"funjai learn (\w+)", output) == ["sets", "opponent", "baskets", "ending"]
    assert re.findall(r"funjai puzzles (\w+) \((\d) to", output) == [
        ("sets", "1"),
        ("opponent", "0"),
        ("baskets", "1"),
    ]
    assert "1 mistake, -69.1% chance to win, -5.5 points" in unwrap_lines(output)
    output = run_client("baskets", "--lang", "ko", command="puzzles", stdin_text="1\n")
    assert "22번째 수" in output and "정답입니다" in output and "퍼즐 1개를 모두 풀었습니다" in output


def test_a_damaged_progress_file_is_reported_and_unchanged(run_client, data_directory):
    copy_fixture("mistakes-1.json", data_directory / "mistakes/a.json")
    (path := data_directory / "progress.json").write_text('{"version": 2}')
    output = run_client("baskets", command="puzzles", stdin_text="1\n")
    assert f"{path} is damaged" in output and "could not be saved: format version 2" in output
    assert path.read_text() == '{"version": 2}'


def test_concurrent_updates_lose_no_progress():
    solved_ids = list("abcdefgh")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda solved_id: store_solved_id("puzzles", solved_id), solved_ids))
    assert store_solved_id("puzzles", "a") == solved_ids
