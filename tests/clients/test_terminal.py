"""The real `funjai play` and `funjai table`, through pipes and a pseudo-terminal."""

import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import pexpect
import psutil
import pytest
from google.protobuf import json_format
from rich.cells import cell_len
from servers import TEST_DATA_DIRECTORY, run_funjai, run_server
from terminal_helpers import (
    SEEDED_GAME_OPTIONS,
    TIMEOUT_SECONDS,
    build_record,
    build_table_input,
    end_client,
    enter_line,
    extract_boards,
    find_last_decision,
    spawn_terminal,
    write_save,
)

from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode

pytestmark = pytest.mark.usefixtures("data_directory")


def wait_for_exit(process):
    """Poll until the psutil `process` has exited or is a zombie.

    In a container an orphan may stay a zombie, for which `process.wait` would not return.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_korean_game_on_a_private_server_is_played_and_recorded(data_directory):
    result = run_funjai("play", "--lang", "ko", "--seed", 5, stdin_text="go\n" * 100)
    assert (result.returncode, result.stderr) == (0, "")
    assert re.search(r"도움받은 게임: 중급 (1-0-0|0-1-0|0-0-1)\.\n$", result.stdout)
    *_, last = boards = extract_boards(result.stdout + ">")
    assert max(cell_len(line) for board in boards[:-1] for line in board.splitlines()) <= 80
    assert not set(re.findall("[A-Za-z]{2,}", "".join(boards[:-1]))) - {"Funjai"}
    (record,) = (data_directory / "records").iterdir()
    assert f"funjai review {record}" in last
    assert not list((data_directory / "play").iterdir())


def test_a_game_in_a_pseudo_terminal_is_played_reviewed_and_followed_by_another(server):
    child = spawn_terminal("play", "--server", server.address, *SEEDED_GAME_OPTIONS)
    enter_line(child, "8", "Slot 8 costs 6 sticks, you have 0")
    enter_line(child, "HI\t", "Chance to win")
    enter_line(child, "rules", "More points win")
    enter_line(child, "1", "You took Moon")
    enter_line(child, "undo", "deck 70")
    while not enter_line(child, "go", [r"Type: |Over the limit", "With help: Skilled"]):
        pass
    enter_line(child, "r", "\n")
    enter_line(child, "", "Move 1 of")
    enter_line(child, "q", "\n")
    enter_line(child, "beginner", "Funjai Beginner")
    enter_line(child, "q", pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize("ending", ["Ctrl-C", "Ctrl-D", "kill", "hang-up"])
def test_any_client_exit_stops_the_private_server_and_leaves_a_resumable_save(ending):
    child = spawn_terminal("play", *SEEDED_GAME_OPTIONS)
    enter_line(child, "1", "You took Moon")
    (private_server,) = psutil.Process(child.pid).children()
    end_client(child, ending)
    wait_for_exit(private_server)
    resumed = run_funjai("play", stdin_text="y\n").stdout
    assert "Unfinished games" in resumed
    assert "You took Moon (slot 1). Drew night Hen of the Woods." in resumed


def test_a_game_is_playable_with_an_unwritable_data_directory(tmp_path):
    (tmp_path / "file").touch()
    result = run_funjai(
        "play", *SEEDED_GAME_OPTIONS, stdin_text="1\n", env={"XDG_DATA_HOME": str(tmp_path / "file")}
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert len(extract_boards(result.stdout)) == 2
    assert "could not be saved" in result.stdout
    assert "is saved" not in result.stdout


def test_a_lost_connection_keeps_the_last_turn_saved():
    with run_server() as running_server:
        child = spawn_terminal("play", "--server", running_server.address, *SEEDED_GAME_OPTIONS)
        enter_line(child, "1", "You took Moon")
    enter_line(child, "1", "The game is saved(?s:.*)cannot be reached")
    assert child.wait() == 1
    assert "You took Moon" in run_funjai("play", stdin_text="\n").stdout


def test_concurrent_games_have_separate_saves(server, run_client, data_directory):
    child = spawn_terminal("play", "--server", server.address, *SEEDED_GAME_OPTIONS)
    enter_line(child, "1", "You took Moon")
    assert "Unfinished" not in run_client(*SEEDED_GAME_OPTIONS, stdin_text="2\n")
    enter_line(child, "quit", pexpect.EOF)
    assert len(list(data_directory.glob("play/*.json"))) == 2
    assert "You took Hen of the Woods (slot 2)" in run_client(stdin_text="1\n")


@pytest.mark.parametrize(
    "content",
    ["", "{", "[]", '{"version": 2}', '{"version":1,"server":null,"steps":["x"]}', "[" * 100_000],
    ids=range(6),
)
def test_a_damaged_save_is_reported_and_unchanged(data_directory, content):
    (path := data_directory / "play" / "[bold]old.json").parent.mkdir(parents=True)
    path.write_text(content)
    assert f"{path} is damaged and was left alone" in run_funjai("play").stdout
    assert path.read_text() == content


def test_a_missing_key_is_reported(data_directory):
    run_funjai("play", *SEEDED_GAME_OPTIONS, stdin_text="1\n")
    (data_directory / "keys").unlink()
    output = run_funjai("play").stdout
    assert f"the key that sealed it is not in {data_directory / 'keys'}" in output
    assert "damaged" not in output


def test_a_save_that_cannot_be_locked_or_written_is_playable_and_reported_unsaved(run_client, data_directory):
    run_client(*SEEDED_GAME_OPTIONS, stdin_text="1\n")
    (save,) = data_directory.glob("play/*.json")
    save.with_suffix(".lock").unlink(missing_ok=True)
    save.with_suffix(".lock").mkdir()
    output = run_client(stdin_text="y\n1\nquit\n")
    assert (len(extract_boards(output)), "could not be saved" in output, "is saved" in output) == (
        2,
        True,
        False,
    )


def test_unreadable_tally_lines_are_reported(run_client, data_directory):
    data_directory.mkdir()
    line = {"version": 1, "game": "a", "level": "LEVEL_UNSPECIFIED", "outcome": "OUTCOME_WIN"}
    (data_directory / "tally.jsonl").write_text(json.dumps(line) + "\n" + "[" * 100_000)
    assert (
        f"Lines of {data_directory / 'tally.jsonl'} that cannot be read, and are not counted: 2"
        in run_client(stdin_text="go\n" * 100)
    )


def test_saves_and_tallies_of_format_version_1_load(data_directory):
    destinations = {"keys-1": "keys", "save-1.json": "play/a.json", "table-1.json": "table/a.json"}
    for name, relative_path in (destinations | {"tally-1.jsonl": "tally.jsonl"}).items():
        (data_directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TEST_DATA_DIRECTORY / "formats" / name, data_directory / relative_path)
    output = run_funjai("play", stdin_text="y\nundo\nnew master\n" + "1\nd\ngo\n" * 100).stdout
    assert re.search(
        "deck 67.*Took back.*deck 70.*Won-lost-drawn: Skilled 1-0-0. With help: Master", output, re.DOTALL
    )
    assert "Opponent took Tree Ear (slot 2)" in run_funjai("table", stdin_text="y\n").stdout


def test_undo_reverts_a_turn_with_its_discards(run_client, client, data_directory):
    def count_excess_cards(reply):
        """Return the player's hand size minus the hand limit in `reply`."""
        return reply.view.me.hand_size - reply.view.me.hand_limit

    def find_reply_before_two_discards():
        """Return a game reply whose first legal move makes the player owe two discards."""
        for seed in range(100):
            reply = client.new_game(seed=seed, budget=(budget := pb.Budget(seed=seed)))
            while reply.view.deck_size:
                previous_reply = reply
                reply = client.play_turn(reply.game, reply.legal_moves[0], budget)
                if count_excess_cards(previous_reply) <= 0 and count_excess_cards(reply) == 2:
                    return previous_reply

    reply = find_reply_before_two_discards()
    write_save(data_directory / "play/a.json", [reply.game])
    boards = extract_boards(run_client(stdin_text=f"y\n{reply.move_notes[0].text}\n1\n1\nundo\n"))
    assert ["Over the limit" in board for board in boards] == [False, True, True, False, False]
    assert boards[-1] == boards[0]


def test_the_board_fits_24_lines_and_a_narrow_terminal(run_client, client, data_directory):
    game = decode.game(
        json_format.Parse((TEST_DATA_DIRECTORY / "formats/record-1.json").read_text(), pb.GameRecord())
    )
    records = [build_record(game.before(index), 0) for index, seat in enumerate(game.movers) if seat == 0]
    write_save(data_directory / "play/a.json", [client.new_game(record=record).game for record in records])
    boards = extract_boards(run_client(stdin_text="y\n" + "undo\n" * (len(records) - 1)))
    assert len(boards) > 15
    assert max(len(board.splitlines()) for board in boards if "Type: " in board) < 24
    narrow = run_client("--new", *SEEDED_GAME_OPTIONS, stdin_text="1\nhint\n", env={"COLUMNS": "40"})
    assert max(map(len, narrow.splitlines())) <= 40


def test_colour_is_used_in_a_terminal_unless_no_color_is_set(server):
    for env, coloured in (({}, True), ({"NO_COLOR": "1"}, False)):
        child = spawn_terminal("play", "--new", "--server", server.address, *SEEDED_GAME_OPTIONS, **env)
        child.expect("Type")
        assert bool(re.search(r"\x1b\[(\d;)?3\dm", child.before)) == coloured
        child.close()


def test_input_is_not_parsed_as_markup_and_errors_are_translated(run_client):
    output = run_client(*SEEDED_GAME_OPTIONS, "--lang", "KO", stdin_text="[/bold]\r\nnew [/bold]\r\n5\r\n")
    assert "'bold': 이 수에는" in output
    assert "'[/bold]': 그런 난이도는" in output
    assert re.search("^5번.*막대기.*3", output, re.MULTILINE)


def test_the_client_imports_neither_the_engine_nor_numba(server):
    script = (
        "import atexit, sys; from funjai.cli.main import main; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", script, "play", "--server", server.address]
    modules = subprocess.run(command, input="go\n" * 100, capture_output=True, text=True).stderr.split()
    assert "funjai.clients.terminal.bot_session" in modules
    forbidden_prefixes = "numba", "numpy", "funjai.engine", "funjai.search", "funjai.server"
    assert not [name for name in modules if name.startswith(forbidden_prefixes)]


def test_a_tracked_game_ends_with_the_expected_scores(run_client):
    lines, scores = build_table_input(11)
    output = run_client(stdin_text="\n".join(lines) + "\n", command="table")
    assert re.search(rf"You (win|lose), {scores[0]} to {scores[1]}", output)


def test_an_impossible_entry_at_the_table_is_rejected_immediately(run_client):
    stdin_text = "mor mor tr tr tr wig wig pan\nmor mor pan\nmor pan pan\n\nme\n1\nmor pan\nundo\nhint\n"
    output = run_client(stdin_text=stdin_text, command="table")
    assert output.count("No morel is left to be drawn") == 2
    assert "Chance to win" in output


def test_a_table_accepts_one_line_entries_typos_abbreviations_and_numbered_choices(run_client):
    deal = "mor mor tr tr tr wig wig shitake\n\nu\nmor mor tr tr tr wig wig shi\n3 pan\n\nme\n"
    output = run_client(stdin_text=deal + "1 ho chan\ns por\n2\nho\n2\nq\n", command="table")
    assert "In place of 'shitake' (Enter: Shiitake)" in output
    assert re.search(r"You took Morel.*\n 1  sell 2 Porcini.*Opponent sold 3 Porcini", output, re.DOTALL)
    assert output.endswith("resumes it.\n")


def test_an_earlier_entry_at_the_table_is_corrected_and_the_later_ones_stay(run_client):
    deal = "mor mor tr tr tr wig wig shi\n3 pan\n\nme\n1 ho chan\n1 pan pan\n"
    output = run_client(stdin_text=deal + "fix\nfix 1\n\nho cider\nfix 1\n1 mor mor\nquit\n", command="table")
    assert " 2 Opponent took Tree Ear (slot 1). Turned up: Pan, Pan." in output
    assert "Chanterelle" in extract_boards(output)[2] and "Cider" in extract_boards(output)[3]
    assert "Opponent took Tree Ear" in extract_boards(output)[3]
    assert "No morel is left" in output


def test_games_with_the_tutor_are_tallied_as_assisted(run_client):
    output = run_client(*SEEDED_GAME_OPTIONS, stdin_text="1\ncards\nresign\ny\n")
    assert re.search(r"Morel +6/4 .*You resigned\. Won-lost-drawn: Skilled 0-1-0\.\n$", output, re.DOTALL)
    output = run_client(*SEEDED_GAME_OPTIONS, "--tutor", "--level", "Casual", stdin_text="1\nno\nresign\ny\n")
    assert output.endswith("Won-lost-drawn: Skilled 0-1-0. With help: Casual 0-1-0.\n")


def test_the_last_game_is_stepped_through_and_retried_from_a_mistake(server, data_directory):
    decision = find_last_decision()
    (path := data_directory / "records/a.json").parent.mkdir(parents=True)
    path.write_text(json_format.MessageToJson(build_record(decision.play_move(decision.losing_move), 0)))
    child = spawn_terminal("review", "--server", server.address, "--simulations", 200)
    enter_line(child, "", r"Move 1 of \d+ . You 0 : 0 Opponent . deck 70")
    enter_line(child, "m", r"(You \d+ : \d+) Opponent . (deck \d+)(?s:.*)'why' shows it")
    score, deck = child.match.groups()
    enter_line(child, "why", "Better: ")
    enter_line(child, "r", f"Funjai Skilled . {score} Bot . {deck}")
    enter_line(child, "q", pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--level", "god"), "'god' is not a level"),
        (("--first", "cat"), "'cat' cannot start"),
        (("--lang", "fr"), "--lang is one of en, ko"),
    ],
)
def test_an_invalid_option_value_is_named_in_the_error(server, options, message):
    result = run_funjai("play", "--server", server.address, *options)
    assert result.returncode == 1
    assert result.stderr.startswith(f"funjai: {message}")
