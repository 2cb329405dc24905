"""`funjai table`: finishing, correcting and joining a game, and typing its cards."""

import json
import re

import pytest
from google.protobuf import json_format
from positions import play_random_game
from servers import TEST_DATA_DIRECTORY, run_funjai, set_data_directory
from terminal_helpers import (
    build_table_input,
    end_client,
    enter_line,
    spawn_terminal,
    unwrap_lines,
)

from funjai.proto import funjai_pb2 as pb
from funjai.server.profiles.terminal_games import convert_terminal_games

pytestmark = pytest.mark.usefixtures("data_directory")


@pytest.fixture(autouse=True)
def _shorten_grading(monkeypatch):
    """Limit the review that ends a table further than conftest does. No test here depends on its grades."""
    monkeypatch.setenv("FUNJAI_GRADING_SIMULATIONS", "10")


@pytest.fixture
def run_table(run_client):
    """Return a function that runs `funjai table` with lines of input, and returns its standard output."""

    def enter_lines(*lines, language="en", options=()):
        """Return the output of `funjai table` in `language` with `options`, for the input `lines`."""
        stdin_text = "".join(f"{line}\n" for line in lines)
        return run_client("--lang", language, *options, stdin_text=stdin_text, command="table")

    return enter_lines


def read_steps(data_directory, directory_name):
    """Return the decoded steps of the only save in `directory_name`, or None if it has no save."""
    paths = list(data_directory.glob(f"{directory_name}/*.json"))
    assert len(paths) <= 1
    return [json.loads(step) for step in json.loads(paths[0].read_text())["steps"]] if paths else None


def read_archive(data_directory):
    """Return the only TableRecord among the finished tables, or None if there is none."""
    paths = list(data_directory.glob("finished-tables/*.json"))
    assert len(paths) <= 1
    return json_format.Parse(paths[0].read_text(), pb.TableRecord()) if paths else None


def assert_archived(data_directory):
    """Assert that `data_directory` has one finished table, the game of seed 11, and no unfinished one."""
    record = read_archive(data_directory)
    assert (record.version, len(record.entries)) == (1, len(play_random_game(11).moves))
    assert not read_steps(data_directory, "table")


@pytest.fixture(scope="module")
def almost_finished_table(server, tmp_path_factory):
    """The content of the save of a table that lacks one move, and that move's text."""
    *lines, move = build_table_input(11)[0]
    with pytest.MonkeyPatch.context() as patch:
        set_data_directory(directory := tmp_path_factory.mktemp("data"), patch)
        result = run_funjai("table", "--server", server.address, stdin_text="\n".join(lines) + "\n")
    assert (result.returncode, result.stderr) == (0, "")
    (path,) = directory.glob("funjai/table/*.json")
    return path.read_bytes(), move


@pytest.fixture
def last_move(almost_finished_table, data_directory):
    """Save a table that lacks one move as table/a.json, and return that move's text."""
    content, move = almost_finished_table
    (data_directory / "table").mkdir(parents=True)
    (data_directory / "table/a.json").write_bytes(content)
    return move


@pytest.mark.parametrize(
    ("language", "refusal", "notice"), [("en", "is over, so", "is kept in"), ("ko", "끝나서", "보관했습니다")]
)
def test_a_finished_table_is_archived_and_an_unknown_word_does_not_exit(
    run_table, data_directory, language, refusal, notice
):
    lines, _ = build_table_input(11)
    output = run_table(*lines, "udno", "hint", "", "unread", language=language)
    assert output.count(refusal) == 2 and "unread" not in output
    (path,) = (data_directory / "finished-tables").iterdir()
    assert notice in output and output.endswith(f"{path}\n")
    assert " 50% |" in output
    assert_archived(data_directory)


def test_a_finished_table_stays_open_to_undo_fix_and_new(run_table, data_directory, last_move):
    run_table("y", last_move, "undo")
    step_count = len(read_steps(data_directory, "table"))
    assert not read_archive(data_directory)
    output = run_table("y", last_move, f"fix {step_count}", "", "new", *DEAL_LINES)
    assert output.count("Your chance to win, by move") == 2
    assert len(read_archive(data_directory).entries) == step_count
    assert len(read_steps(data_directory, "table")) == 1


@pytest.mark.parametrize("method", ["Ctrl-C", "Ctrl-D", "kill", "hang-up"])
def test_a_finished_table_survives_any_exit(server, run_table, data_directory, last_move, method):
    child = spawn_terminal("table", "--server", server.address)
    enter_line(child, "y", "At the table")
    enter_line(child, last_move, "You (win|lose)")
    end_client(child, method)
    assert read_archive(data_directory)
    assert "Unfinished" not in run_table()
    assert_archived(data_directory)


def test_a_finished_table_that_cannot_be_archived_is_archived_at_the_next_start(
    run_table, data_directory, last_move
):
    (data_directory / "finished-tables").touch()
    output = run_table("y", last_move, "")
    assert "could not be recorded" in output and "is kept in" not in output
    assert "next" not in read_steps(data_directory, "table")[-1]
    (data_directory / "finished-tables").unlink()
    assert f"is kept in {data_directory / 'finished-tables/a.json'}" in run_table(options=["--new"])
    assert_archived(data_directory)


DEAL_LINES = "mor mor tr tr tr wig wig shi", "3 ho", "", "me"
# Entry 1 reveals a pan and a chanterelle. After entry 4 they are in slots 1 and 2.
MOVE_LINES = "1 pan chan", "1 hen hen", "1 bir bir", "1 por por"


def get_taken_cards(data_directory):
    """Return the list of taken cards for every entry of the table saved in `data_directory`."""
    return [step["event"]["effect"]["taken"] for step in read_steps(data_directory, "table")[1:]]


def test_a_later_move_follows_its_card_to_another_slot(run_table, data_directory):
    run_table(*DEAL_LINES, *MOVE_LINES, "1 but but")
    taken_cards = get_taken_cards(data_directory)
    output = unwrap_lines(run_table("y", "fix 1", "", "chan pan"))
    assert "Entry 5 is now: You took Pan (slot 2)." in output
    assert get_taken_cards(data_directory) == taken_cards


@pytest.mark.parametrize(
    ("language", "question"), [("en", "Let entry 5 take the other cards?"), ("ko", "5번 기록에서 가져온")]
)
def test_the_player_decides_whether_a_later_move_takes_other_cards(
    run_table, data_directory, language, question
):
    run_table(*DEAL_LINES, *MOVE_LINES, "1 but but", "1 shi shi")
    steps = read_steps(data_directory, "table")
    taken_cards = get_taken_cards(data_directory)
    output = run_table("y", "fix 1", "", "cider chan", "maybe", "n", language=language)
    assert output.count(question) == 2
    assert read_steps(data_directory, "table") == steps
    run_table("y", "fix 1", "", "cider chan", "y", language=language)
    assert get_taken_cards(data_directory) == [*taken_cards[:4], ["CARD_CIDER"], taken_cards[5]]


def test_an_impossible_later_entry_is_dropped_only_on_request(run_table, data_directory):
    run_table(*DEAL_LINES, "1 pan chan", "1 ho ho", "1 mor hen", "1 por por")
    for answer, entry_count in (("n", 4), ("y", 2)):
        output = run_table("y", "fix 1", "", "mor chan", answer)
        assert "Entry 3 is then impossible. Drop it and the rest (2)?" in output
        assert len(get_taken_cards(data_directory)) == entry_count


JOIN_ANSWERS = {
    "forest": "mor, 7 ho",
    "decay": "tr",
    "hand": "pan",
    "my_supplies": "0 0 0 1",
    "my_dishes": "2 por night por butter",
    "known": "",
    "hidden": "5 1",
    "their_supplies": "2 1 0 0",
    "their_dishes": "",
    "discarded": "2 moon, 2 shi, 2 wig",
    "deck": "59",
}


@pytest.mark.parametrize(
    ("part", "wrong_answer", "language", "message"),
    [
        ("deck", "50", "en", "Answer 11: It is given as 50, but the other cards leave 59"),
        ("discarded", "2 moon, 2 shi", "en", "2 cards were left out, most likely of the discard pile"),
        ("their_supplies", "2 0 0 0", "en", "Answer 8: The opponent has no empty pan and no dish"),
        ("their_supplies", "2 0 0 0", "ko", "8번 답: "),
    ],
)
def test_a_refused_join_needs_only_the_wrong_answer_again(run_table, part, wrong_answer, language, message):
    answers = (JOIN_ANSWERS | {part: wrong_answer}).values()
    number = list(JOIN_ANSWERS).index(part) + 1
    output = run_table("join", *answers, number, JOIN_ANSWERS[part], "me", "hint", language=language)
    assert message in unwrap_lines(output)
    assert re.search(r"(?m)^ 1 .*: (Morel, Honey Fungus|곰보버섯, 뽕나무버섯) x7$", output)
    assert re.search(r"(?s)15 : 0 (Opponent . deck|상대 . 남은 카드) 59.*(Chance to win|승률)", output)


def get_hand(data_directory):
    """Return the sorted initial hand of the table saved in `data_directory`."""
    return sorted(read_steps(data_directory, "table")[0]["view"]["me"]["hand"])


@pytest.mark.parametrize(
    "lines",
    [
        ["표고 2장, 팬"],
        ["shiitake 2, pan"],
        ["2 shitake, pan", ""],
        ["팬, 표곳 2장", ""],
        ["표곳 두 장, 팬", ""],
        ["shiitake 2 pan", "shiitake 2, pan"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_count_binds_to_its_card(run_table, data_directory, lines):
    run_table(DEAL_LINES[0], *lines, "", "me")
    assert get_hand(data_directory) == ["CARD_PAN", "CARD_SHIITAKE", "CARD_SHIITAKE"]


@pytest.mark.parametrize("text", ["shiitake 2 pan", "shitake 2 pan", "2 pan 3"])
def test_an_ambiguous_count_has_no_default(run_table, text):
    assert f"In place of '{text}' (Enter: leave it out)" in run_table(DEAL_LINES[0], text)


def test_a_count_binds_to_its_card_in_the_line_of_a_move(run_table, data_directory):
    run_table(*DEAL_LINES, "1 표고 2장", language="ko")
    assert read_steps(data_directory, "table")[-1]["event"]["revealed"] == ["CARD_SHIITAKE"] * 2


def test_messages_echo_jamo_as_typed(run_table, run_client):
    assert "'ㅍㄱ' 대신" in run_table("ㅍㄱ", language="ko")
    output = run_client("--new", "--lang", "ko", stdin_text="새게임 ㅍㄱ\nㅍㄱ\n")
    assert "'ㅍㄱ': 그런 난이도는" in output
    assert not re.search("[\u1100-\u11ff]", output)


def test_an_overlong_line_is_refused_and_not_truncated(run_table, data_directory):
    output = run_table(DEAL_LINES[0], "3 pan" + " " * 1000 + "ho", *DEAL_LINES[1:])
    assert "longer than 1000 characters" in output
    assert get_hand(data_directory) == ["CARD_HONEY_FUNGUS"] * 3


def test_a_card_is_corrected_wherever_it_lies_and_corrections_are_undone_after_a_resume(
    run_table, data_directory
):
    output = run_table(*DEAL_LINES, *MOVE_LINES[:2], "log")
    assert "1 You took Morel (slot 1). Turned up: Pan, Chanterelle." in output
    steps = read_steps(data_directory, "table")
    corrections = "fix forest 6", "cider", "fix decay 2", "por", "fix morel", "2", "moon", "shi"
    output = run_table("y", "fix hen", "1", "cancel", "fix 2", "cancel", *corrections)
    assert output.count("The correction is cancelled") == 2
    view = read_steps(data_directory, "table")[-1]["view"]
    assert (view["forest"][5], view["decay"]) == ("CARD_CIDER", ["CARD_MOREL", "CARD_PORCINI"])
    assert view["me"]["hand"] == ["CARD_HONEY_FUNGUS"] * 3 + ["CARD_NIGHT_SHIITAKE"]
    run_table("y", *["undo"] * 4, "redo")
    assert read_steps(data_directory, "table") == steps
    assert not json.loads(next(data_directory.glob("table/*.json")).read_text())["helped"]


def test_the_deal_is_corrected_and_a_new_game_is_cancelled(run_table, data_directory):
    run_table(*DEAL_LINES, MOVE_LINES[0], "fix 0", "", "ho ho basket", "", "opponent", "new", "cancel")
    view = read_steps(data_directory, "table")[-1]["view"]
    assert (view["me"]["baskets"], view["opponent"]["hand"]) == (1, ["CARD_MOREL"])


def test_a_table_is_joined_without_its_discard_pile_and_its_answers_are_corrected(run_table, data_directory):
    answers = (JOIN_ANSWERS | {"discarded": "", "deck": "50"}).values()
    output = unwrap_lines(run_table("join", *answers, "me", "fix 0", "11", "48", "me"))
    assert "13 discarded cards are unknown, so hints and the review are rougher" in output
    view = read_steps(data_directory, "table")[0]["view"]
    assert (view["deckSize"], view["unknownDiscarded"], view["me"]["score"]) == (48, 15, 15)


def test_a_hint_free_table_refuses_advice_after_a_resume_too(run_table):
    run_table(*DEAL_LINES, *MOVE_LINES[:2], options=["--no-hints"])
    requests = "hint", "go", "why", "threats", "analyze", "review", "cards"
    output = run_table("y", *requests)
    assert output.count("This game is hint-free") == len(requests) and "%" not in output


def test_a_table_is_reviewed_midway_and_from_its_saved_file(run_table, run_client, tmp_path):
    path = tmp_path / "my game.json"
    output = run_table(*DEAL_LINES, *MOVE_LINES[:3], "review", f"save {path}", f"save {path}", "n")
    assert " 50% |" in output and "Nothing was written" in output
    assert json.loads(path.read_text())["assisted"]
    reply = json.loads(run_client(path, "--json", "--simulations", 20, command="review"))
    assert [decision["moveIndex"] for decision in reply["decisions"]] == [0, 2]


def test_the_us_editions_names_are_shown_and_read(run_table, monkeypatch):
    monkeypatch.setenv("FUNJAI_MORELS", "1")
    output = run_table("fairy destroying tr tr tr wig wig shi", *DEAL_LINES[1:])
    assert "1 Fairy Ring" in output and "2 Destroying Angel" in output and "agaric" not in output.lower()


@pytest.mark.parametrize("name", ["finished-table-1", "table-record-1"])
def test_each_format_of_a_finished_table_gives_puzzles_and_a_page_item(run_client, data_directory, name):
    (data_directory / "finished-tables").mkdir(parents=True)
    content = (TEST_DATA_DIRECTORY / f"formats/{name}.json").read_bytes()
    (data_directory / "finished-tables/a.json").write_bytes(content)
    assert "Your mistakes in 1 game" in run_client(command="insights")
    assert "Puzzle 1 of" in run_client(command="puzzles")
    output = run_client("--step", "--simulations", 20, stdin_text="1\nwhy\n2\nr\nq\na\n", command="review")
    for expected in ("Final score: ", "are not graded", "Find the best move", "Analysis #0"):
        assert expected in output
    ((_, text),) = convert_terminal_games(())
    data = json.loads(text)["versions"][0]["data"]
    assert f"Final score: {data['result']['scores'][0]} to {data['result']['scores'][1]}." in output
    assert len(data["entries"]) == 2


def test_the_save_of_an_unfinished_table_is_reviewed(run_client):
    output = run_client(TEST_DATA_DIRECTORY / "formats/table-1.json", "--simulations", 20, command="review")
    assert output.endswith("The game is unfinished. Score so far: 0 to 0.\n")
