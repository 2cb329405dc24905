"""`funjai play --two-players`."""

import json
import shutil

import pytest
from positions import play_random_game
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import SEEDED_GAME_OPTIONS, enter_line, spawn_terminal, split_answers, unwrap_lines

from funjai.server.profiles.terminal_games import convert_terminal_games

pytestmark = pytest.mark.usefixtures("data_directory")
PLAYER_OPTIONS = "--name", "Ann", "--opponent", "보라", *SEEDED_GAME_OPTIONS
ERASE_SCROLLBACK = "\x1b[3J"


def test_a_whole_game_is_reviewed_for_both_and_stays_out_of_the_tally(run_client, data_directory):
    game, lines = play_random_game(5), []
    for index, move in enumerate(game.moves):
        is_new_turn = not index or game.movers[index] != game.movers[index - 1]
        lines += ["", str(move)] if is_new_turn else [str(move)]
    output = run_client(*PLAYER_OPTIONS, "--grading-simulations", 20, stdin_text="\n".join(lines) + "\n")
    assert "Chance to win for Ann" in output and "Chance to win for 보라" in output
    winner = ("Ann", "보라")[game.scores[1] > game.scores[0]]
    assert output.endswith(f"The winner is {winner}, {max(game.scores)} to {min(game.scores)}!\n")
    (path,) = data_directory.glob("records/*.json")
    assert json.loads(path.read_text())["twoPlayers"]
    ((_, text),) = convert_terminal_games(())
    result = json.loads(text)["versions"][0]["data"]["result"]
    assert (result["level"], result["scores"]) == (0, list(game.scores))
    assert not (data_directory / "tally.jsonl").exists() and not list(
        data_directory.glob("two-players/*.json")
    )


def test_the_cover_erases_the_hand_and_shows_no_secret(server):
    child = spawn_terminal("play", *PLAYER_OPTIONS, "--server", server.address)
    enter_line(child, "", "Your hand")
    enter_line(child, "1", "It is 보라's turn")
    cover = child.before.rpartition(ERASE_SCROLLBACK)[2]
    assert ERASE_SCROLLBACK in child.before and "Ann took Moon" in cover
    assert "Drew" not in cover and "hand" not in cover
    enter_line(child, "2", "show my cards")  # Only Enter lifts the cover.
    assert "Your hand" not in child.before
    child.close()


def test_hints_are_for_the_chosen_seat_and_survive_a_resume(run_client, data_directory):
    run_client(*PLAYER_OPTIONS, "--handicap", "보라", stdin_text="\n")
    output = run_client("--two-players", stdin_text="y\n\nhint\nanalyze\n1\n\nthreats\nresign\ny\n")
    assert [answer.startswith("Hints are off for Ann") for answer in split_answers(output)[1:3]] == [True] * 2
    assert "Hints are off for 보라" not in output and "The winner is Ann: 보라 resigned." in output
    (path,) = data_directory.glob("records/*.json")
    assert json.loads(path.read_text())["assistedSeats"] == [1]


def test_the_stored_save_resumes(data_directory):
    (data_directory / "two-players").mkdir(parents=True)
    shutil.copy(TEST_DATA_DIRECTORY / "formats/keys-1", data_directory / "keys")
    shutil.copy(TEST_DATA_DIRECTORY / "formats/two-players-1.json", data_directory / "two-players/a.json")
    output = unwrap_lines(run_funjai("play", "--two-players", stdin_text="y\n").stdout)
    assert "Ann took Moon (slot 1). Hints are on for 보라. It is 보라's turn." in output
