"""Questions about a position: in a game, at a real table, in a review and with `funjai hint`."""

import re

import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import (
    SEEDED_GAME_OPTIONS,
    build_record,
    find_last_decision,
    split_answers,
    unwrap_lines,
    write_save,
)

from funjai.clients.terminal.questions import parse_question
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

pytestmark = pytest.mark.usefixtures("data_directory")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("WHY?", ("why", "", "")),
        ("why not cook hen of the woods?", ("why", "cook hen of the woods", "")),
        ("what if I sell 2 porcini", ("why", "sell 2 porcini", "")),
        ("why was 2 bad", ("why", "2", "last")),
        ("why is that best", ("why", "", "now")),
        ("what are the threats after 3", ("threats", "3", "")),
        ("thr", ("threats", "", "")),
        ("h all", ("hint_all", "", "")),
        ("hint 3", ("why", "3", "")),
        ("조ㅛ ㅜㅐㅅ 3", ("why", "3", "")),
        ("왜3번", ("why", "3번", "")),
        ("표고 요리는 왜 안 돼?", ("why", "표고 요리", "")),
        ("목이 팔면 어때", ("why", "목이 팔기", "")),
        ("방금 수순", ("line", "", "last")),
        ("상대가 뭘 노려?", ("threats", "", "")),
        ("힌트전부", ("hint_all", "", "")),
        ("cook shi h", None),
        ("표고 전부 판매", None),
        ("more", None),
        ("?", None),
    ],
)
def test_a_question_is_parsed_as_people_type_it(line, expected):
    assert parse_question(line) == expected


def test_why_is_about_the_last_move_until_the_position_is_asked_about(run_client):
    lines = "why last", "2", "why", "why not 1", "why", "why last", "why not 8"
    output = run_client(*SEEDED_GAME_OPTIONS, stdin_text="\n".join(lines))
    no_move, _, last_move, named_move, best_move, last_move_again, illegal_move = split_answers(output)[:7]
    assert no_move == "You have made no move yet."
    for answer in (last_move, last_move_again):
        assert re.match(r"About your last move.* \[2\] take Hen of the Woods \(slot 2\)", answer)
    assert named_move.startswith("[1] take ") and best_move.startswith("[")
    assert "Next best: " in best_move or "As good: " in best_move
    assert illegal_move == "Slot 8 costs 6 sticks, you have 0."


def test_the_answers_in_a_game_are_those_of_the_service(run_client, client, data_directory, monkeypatch):
    monkeypatch.delenv("FUNJAI_GRADING_SIMULATIONS")
    last_decision = find_last_decision()
    reply = client.new_game(record=build_record(last_decision.game, 0))
    write_save(data_directory / "play/a.json", [reply.game])
    move = str(last_decision.losing_move)
    output = run_client(stdin_text=f"y\nhint all\nwhy not {move}\nthreats {move}\n")
    all_moves, why_not, threats = split_answers(output)[:3]
    decision = client.judge_move(reply.view, move)
    assert "| your last turn =" in output
    assert all(f"[{note.typed}]" in all_moves for note in reply.move_notes)
    for text in (decision.description, f"Better: [{decision.best.typed}]", decision.played.reasons[0].text):
        assert text in why_not
    assert threats == client.list_threats(reply.view, move).description


def test_on_the_opponents_turn_at_a_table_questions_are_about_the_last_move(run_client):
    deal = "mor mor tr tr tr wig wig shi\n3 pan\n\nme\n1 ho chan\n"
    output = run_client("--lang", "ko", stdin_text=deal + "위협\n힌트\n", command="table")
    threats, hint = split_answers(output)[1:3]
    assert re.search(r"상대 차례 약 \d+번 남음", output)
    assert threats.startswith("방금 둔 수를 돌아봅니다.") and "곰보버섯" in threats
    assert hint == "힌트는 내 차례에만 볼 수 있습니다."


def test_hint_answers_questions_through_options(run_client, client, server, tmp_path):
    last_decision = find_last_decision()
    view, move = encode.view(last_decision.game.view(0)), str(last_decision.losing_move)
    (path := tmp_path / "view.json").write_text(json_format.MessageToJson(view))
    output = run_client(path, "--why-not", *move.split(), "--seed", 3, "--json", command="hint")
    assert json_format.Parse(output, pb.Decision()) == client.judge_move(view, move)
    result = run_funjai("hint", path, "--why", "--line", "--json", "--server", server.address)
    assert (result.returncode, result.stdout) == (1, "")
    assert "only one of" in result.stderr


def test_a_review_shows_the_opponents_move_from_the_players_point_of_view(run_client, client):
    path = TEST_DATA_DIRECTORY / "formats/record-1-resigned.json"
    record = json_format.Parse(path.read_text("utf-8"), pb.GameRecord())
    decisions = client.review_game(record, pb.Budget(simulations=500), seat=0).decisions
    number, decision = next((number, item) for number, item in enumerate(decisions, 1) if item.seat == 1)
    lines = f"{number}\nline\nwhy not 1\n"
    output = run_client(path, "--step", "--simulations", 500, command="review", stdin_text=lines)
    board, line, refusal = split_answers(output)[:3]
    assert f"Move {number}, by the opponent: " in board and decision.description in board
    assert f"your expected lead {-decision.played.expected_lead:+.1f} points" in line
    assert all(step.description in line for step in decision.played.continuation)
    assert "funjai review --seat 1" in refusal


def test_a_mistake_is_retried_and_graded_without_showing_the_better_move(run_client, client, tmp_path):
    last_decision = find_last_decision()
    record = build_record(last_decision.play_move(last_decision.losing_move), 0)
    record.inherited_move_count = len(record.moves) - 1
    (path := tmp_path / "game.json").write_text(json_format.MessageToJson(record))
    lines = f"m\nr\n{last_decision.losing_move}\nwhy\n"
    output = unwrap_lines(
        run_client(path, "--step", "--simulations", 200, command="review", stdin_text=lines)
    )
    before_question, _, answer = output.partition("explain) why")
    assert f"Blunder at move {len(record.moves)}: " in before_question
    assert before_question.count("Blunder: ") == 3  # In the summary, at the move, and in the retry.
    idea = client.judge_move(encode.view(last_decision.game.view(0)), str(last_decision.losing_move)).idea
    assert f"(funjai learn {idea})" in before_question
    assert "Better: " not in before_question and "Better: " in answer
