"""What the terminal client stores in a record, and how `funjai review` reports one."""

import io
import json
import re
import unicodedata

import pexpect
import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import (
    SEEDED_GAME_OPTIONS,
    build_record,
    enter_line,
    find_last_decision,
    spawn_terminal,
    unwrap_lines,
    write_save,
)

from funjai.clients.files import read_message
from funjai.proto import funjai_pb2 as pb

pytestmark = pytest.mark.usefixtures("data_directory")
FORGED_LINE = "Final score: 99 to 0."


def load_record(name, **overrides):
    """Return the fixture record `name` as a dict, with `overrides` as its fields. None removes a field."""
    record = json.loads((TEST_DATA_DIRECTORY / "formats" / f"{name}.json").read_text("utf-8")) | overrides
    return {key: value for key, value in record.items() if value is not None}


def read_stored_record(data_directory):
    """Return the only record in `data_directory` as a dict."""
    (path,) = data_directory.glob("records/*.json")
    return json.loads(path.read_text())


@pytest.fixture
def run_review(run_client):
    """Return a function that runs `funjai review` on a record, and returns its standard output."""

    def review_record(record, *options):
        """Return the output of `funjai review` with `options` for the dict `record`."""
        return run_client("-", "--simulations", 20, *options, command="review", stdin_text=json.dumps(record))

    return review_record


def test_only_enum_values_are_case_insensitive():
    content = {
        "names": ["card_shark", "level_master"],
        "forfeit_cause": "outcome_win",
        "ending": "ending_forfeited",
        "night_deck": [" card_night_porcini "],
        "moves": [{"discard": {"card": "Card_Pan"}}],
    }
    assert read_message(io.BytesIO(json.dumps(content).encode()), pb.GameRecord()) == pb.GameRecord(
        names=content["names"],
        forfeit_cause="outcome_win",
        ending=pb.ENDING_FORFEITED,
        night_deck=[pb.CARD_NIGHT_PORCINI],
        moves=[{"discard": {"card": pb.CARD_PAN}}],
    )


def test_a_long_nfd_name_is_stored_and_reviewed(run_client, data_directory):
    name = unicodedata.normalize("NFD", "한" * 31)
    run_client(*SEEDED_GAME_OPTIONS, "--name", f"{name}\n", stdin_text="1\nresign\ny\n")
    assert read_stored_record(data_directory)["names"][0] == name
    assert f"({name}) resigned" in run_client("--seat", 1, "--simulations", 20, command="review")


def test_a_name_that_looks_like_an_enum_value_is_unchanged(run_review):
    record = load_record("record-1-resigned", names=["card_shark", "level_up"], playerSeat=None)
    assert "Chance to win for card_shark, by move:" in run_review(record)
    assert json.loads(run_review(record, "--json"))["record"]["names"] == ["card_shark", "level_up"]


@pytest.mark.parametrize(
    "text",
    [f"x\n{FORGED_LINE}\n", FORGED_LINE, f"{'버' * 30} {FORGED_LINE}"],
    ids=["newline", "whole", "wrap"],
)
def test_a_name_or_a_forfeit_cause_cannot_start_a_line(run_review, text):
    record = load_record(
        "record-1-resigned", names=[text, text], playerSeat=None, ending="ENDING_FORFEITED", forfeitCause=text
    )
    output = run_review(record)
    assert output.count(FORGED_LINE) == 4
    assert not [line for line in output.splitlines() if line.lstrip().startswith("Final")]


@pytest.mark.parametrize("command", ["review", "hint"])
@pytest.mark.parametrize(("language", "advice"), [("en", "Save it as UTF-8"), ("ko", "UTF-8로 저장")])
def test_a_cp949_file_gets_the_advice_to_save_it_as_utf8(tmp_path, command, language, advice):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(load_record("record-1-resigned"), ensure_ascii=False), "cp949")
    result = run_funjai(command, path, "--lang", language)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert str(path) in result.stderr and advice in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_korean_name_is_read_in_each_unicode_encoding(encoding):
    data = '{"names": ["버섯 친구"]}\r\n'.encode(encoding)
    assert read_message(io.BytesIO(data), pb.GameRecord()).names == ["버섯 친구"]


FORFEIT_FIELDS = {
    "playerSeat": None,
    "resignedSeat": 1,
    "ending": "ENDING_FORFEITED",
    "forfeitCause": "timed out",
}


@pytest.mark.parametrize(
    ("overrides", "english", "korean"),
    [
        ({}, "You resigned.", "내가 기권했습니다."),
        (
            {"resignedSeat": 1},
            "The second player (Funjai skilled) resigned.",
            "후공 (Funjai skilled) 쪽이 기권했습니다.",
        ),
        (
            FORFEIT_FIELDS,
            "The second player (Funjai skilled) forfeited: timed out.",
            "후공 (Funjai skilled) 쪽이 몰수패했습니다. 사유: timed out.",
        ),
        (
            FORFEIT_FIELDS | {"moves": None, "names": None, "forfeitCause": None, "resignedSeat": 0},
            "The first player forfeited.",
            "선공 쪽이 몰수패했습니다.",
        ),
    ],
    ids=["player", "opponent", "forfeit", "no-moves"],
)
def test_a_review_names_who_resigned_or_forfeited_and_shows_no_final_score(
    run_review, overrides, english, korean
):
    record = load_record("record-1-resigned", **overrides)
    output, korean_output = run_review(record), run_review(record, "--lang", "ko")
    assert output.splitlines()[-2:] == [english, "Score when play stopped: 0 to 0."]
    assert korean_output.splitlines()[-2:] == [korean, "중단된 시점의 점수: 0 대 0."]
    assert "Final score" not in output and "최종" not in korean_output
    assert (" 50% |" in output) == ("moves" in record)


def test_the_player_is_not_called_you_in_the_review_of_the_other_seat(run_review):
    output = run_review(load_record("record-1-resigned"), "--seat", 1)
    assert "The first player (버섯 친구) resigned." in output and "You resigned" not in output


def test_an_unfinished_record_is_reviewed_without_reporting_a_resignation(run_review):
    record = load_record("record-1-resigned", resignedSeat=None, playerSeat=None)
    output = run_review(record)
    korean_output = run_review(record, "--lang", "ko")
    reply = run_review(record, "--json")
    assert output.count(" 50% |") == 2
    assert "The record is unfinished" in output and "끝나지 않은 기보" in korean_output
    assert not re.search("resign|forfeit|final|기권|몰수|최종", output + korean_output, re.IGNORECASE)
    assert "resign" not in reply.lower()
    assert len(json.loads(reply)["decisions"]) == len(record["moves"])


def test_a_replay_is_marked_and_its_inherited_moves_are_excluded(server, run_review, tmp_path):
    record = load_record("record-1-replay")
    decisions = json.loads(run_review(record, "--json"))["decisions"][record["inheritedMoveCount"] :]
    player_decisions = [decision for decision in decisions if decision["seat"] == 0]
    output = run_review(record)
    assert output.startswith("Replay of another game\n")
    grade_counts = re.findall(r"(?:Best|Good|Inaccuracy|Mistake|Blunder) (\d+)", output)
    assert sum(map(int, grade_counts)) == len(player_decisions)
    (path := tmp_path / "replay.json").write_text(json.dumps(record))
    child = spawn_terminal("review", path, "--server", server.address, "--simulations", 20)
    first_number, move_count = record["inheritedMoveCount"] + 1, len(record["moves"])
    enter_line(child, "", f"Move {first_number} of {move_count} .* deck {decisions[0]['view']['deckSize']}")
    child.close()


def test_a_replay_from_the_first_move_is_marked(run_review):
    record = load_record("record-1-resigned", inheritedMoveCount=0)
    assert run_review(record, "--lang", "ko").startswith("다른 게임에서 다시 둔 게임\n")


@pytest.mark.parametrize(
    ("stdin_text", "assisted"),
    [
        ("1\ncards\nmoves\n", False),
        ("why 8\n", False),
        ("hint\n", True),
        ("threats\n", True),
        ("go\n", True),
        ("1\nundo\n", True),
    ],
)
def test_assistance_is_recorded_across_a_resume(run_client, data_directory, stdin_text, assisted):
    run_client("--seed", 5, "--first", "bot", stdin_text=stdin_text)
    output = unwrap_lines(run_client(stdin_text="y\nresign\ny\n"))
    assert read_stored_record(data_directory).get("assistedSeats") == ([1] if assisted else None)
    assert output.endswith(f"You resigned. {'With help' if assisted else 'Won-lost-drawn'}: Skilled 0-1-0.")


@pytest.mark.parametrize("plays_blunder", [False, True])
def test_any_grading_by_the_tutor_is_assistance_and_a_blunder_can_be_undone(
    run_client, client, data_directory, plays_blunder
):
    decision = find_last_decision()
    write_save(data_directory / "play/a.json", [client.new_game(record=build_record(decision.game, 0)).game])
    blunder_input = f"{decision.losing_move}\n\n" if plays_blunder else ""
    output = run_client("--tutor", stdin_text=f"y\n{blunder_input}{decision.winning_move}\n")
    assert bool(re.search(r"Blunder(?s:.*)Take it back", output)) == plays_blunder
    assert "Better: " not in output.partition("You win")[0]
    assert "You win" in output
    assert read_stored_record(data_directory)["assistedSeats"] == [0]


def test_a_replay_from_the_bots_seat_is_never_in_the_unassisted_tally(server, data_directory, tmp_path):
    decision = find_last_decision()
    record = build_record(decision.play_move(decision.losing_move), player_seat=1)
    (path := tmp_path / "game.json").write_text(json_format.MessageToJson(record))
    child = spawn_terminal("review", path, "--seat", 0, "--server", server.address, "--simulations", 200)
    enter_line(child, str(len(decision.game.movers) + 1), "Blunder")
    enter_line(child, "r", "Funjai Skilled")
    enter_line(
        child,
        str(decision.winning_move),
        r"Replay of another game(?s:.*)Best 1\b(?s:.*)With help: Skilled 1-0-0",
    )
    assert "Won-lost-drawn" not in child.after
    enter_line(child, "n", pexpect.EOF)
    stored = read_stored_record(data_directory)
    assert (stored["inheritedMoveCount"], stored["playerSeat"]) == (len(decision.game.movers), 0)
    assert "assistedSeats" not in stored


def test_resigning_is_named_at_the_end_and_in_the_review_of_the_last_game(run_client):
    assert "no game has been finished" in run_funjai("review").stderr
    assert "내가 기권했습니다. 전적" in run_client(
        *SEEDED_GAME_OPTIONS, "--lang", "ko", stdin_text="1\n기권\n예\n"
    )
    output = run_client("--simulations", 20, command="review")
    assert output.endswith("You resigned.\nScore when play stopped: 0 to 0.\n")
