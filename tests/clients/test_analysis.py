"""The analysis board: `funjai analyze`, and the command `analyze` in a game."""

import json
import re

import pytest
from google.protobuf import json_format
from servers import TEST_DATA_DIRECTORY, run_funjai
from terminal_helpers import SEEDED_GAME_OPTIONS, enter_line, spawn_terminal, split_answers

from funjai.cli.web import DEFAULT_PORT
from funjai.proto import funjai_pb2 as pb

pytestmark = pytest.mark.usefixtures("data_directory")
ANALYSIS_PATH = TEST_DATA_DIRECTORY / "formats/analysis-1.json"


@pytest.fixture
def run_analysis(run_client):
    """Return a function that runs `funjai analyze` with lines of input, and returns its standard output."""

    def enter_lines(*lines, arguments=(ANALYSIS_PATH,)):
        """Return the output of `funjai analyze` with `arguments`, for the input `lines`."""
        stdin_text = "".join(f"{line}\n" for line in lines)
        return run_client(*arguments, "--simulations", 20, stdin_text=stdin_text, command="analyze")

    return enter_lines


def read_analysis(path):
    """Return the AnalysisRecord at `path`, which may be a directory that holds only that file."""
    (path,) = path.glob("*.json") if path.is_dir() else [path]
    return json_format.Parse(path.read_text(), pb.AnalysisRecord())


def list_nodes(record):
    """Return the parent and the move of each node of `record`."""
    return [(node.parent, node.move) for node in record.nodes]


def test_variations_are_kept_reordered_saved_and_reopened(run_analysis, data_directory, tmp_path):
    stored_nodes = [(0, "take 1"), (1, "take 1"), (0, "take 2")]
    assert list_nodes(read_analysis(ANALYSIS_PATH)) == stored_nodes
    path = tmp_path / "copy.json"
    run_analysis("start", "1", "2", "remove", "undo", f"save {path}", "goto 3", "promote", "b", "")
    assert list_nodes(read_analysis(path)) == [*stored_nodes, (1, "take 2")]
    record = read_analysis(data_directory / "analyses")
    assert list_nodes(record) == [(0, "take 2"), (0, "take 1"), (2, "take 1"), (2, "take 2")]
    output = run_analysis("variations", arguments=())
    assert re.search(r"(?m)^>#1 Player 1 took Pan.*\n #2 \+ Player 1 took Shiitake", output)
    assert "Chance to win and lead for Player 2" in output


def test_sampled_cards_are_marked_chosen_and_dealt_again(run_analysis, data_directory):
    choices = "choose", "cider cider butter", "basket moon"
    answers = split_answers(
        run_analysis("goto 1", *choices, "choose 8 morel", "choose 1 morel", "deal", "undo")
    )
    assert re.search(r"1 Morel 6/4 .*x7 Basket\* .*x8 Moon\*", answers[1])
    assert "1 Butter* +3 2 Cider* +5" in answers[1]
    assert re.search(r"x7 Basket\* .*x8 Morel\*", answers[2])
    assert answers[3].startswith("Give a forest slot that is marked")
    assert "dealt again" in answers[4] and "Cider* +5" in answers[5]
    assert read_analysis(data_directory / "analyses").start.next_cards == [pb.CARD_BASKET, pb.CARD_MOREL]


def test_a_move_that_other_cards_make_impossible_is_left_out_until_undo(run_analysis):
    lines = "goto 1", "choose", "3 por", "", "sell por", "choose", "3 ho", "", "undo"
    answers = split_answers(run_analysis(*lines))
    assert "were left out: 1" in answers[3] and "Player 2 sold 3 Porcini" in answers[4]


def test_a_game_opens_with_its_moves_and_real_cards(run_analysis):
    path = TEST_DATA_DIRECTORY / "formats/record-1.json"
    output = run_analysis("end", "hint", arguments=[path])
    assert f"Analysis #{len(json.loads(path.read_text('utf-8'))['moves'])} " in output
    assert "The winner is" in output and "The game is over in this line" in output and "*" not in output


def test_a_game_against_the_bot_is_analyzed_from_the_players_view_and_counts_as_help(
    run_client, client, data_directory
):
    output = run_client(*SEEDED_GAME_OPTIONS, stdin_text="analyze\n1\nq\nresign\ny\n")
    start = read_analysis(data_directory / "analyses").start
    assert start.view == client.new_game(starter=pb.SIDE_ME, seed=5).view
    assert not (start.HasField("record") or start.opponent_cards or start.next_cards or start.seed == 5)
    assert "With help: Skilled 0-1-0" in output


def test_the_evaluation_streams_for_whoever_is_to_move(server):
    child = spawn_terminal("analyze", ANALYSIS_PATH, "--server", server.address, "--simulations", 20)
    enter_line(child, "start", "Analysis #0")
    child.expect("lead for Player 1")
    child.send("1\r")
    child.expect("lead for Player 2")
    child.close()


def test_a_shared_link_opens_the_analysis_and_a_truncated_one_is_refused(run_analysis, tmp_path):
    (link,) = re.findall(rf"http://127.0.0.1:{DEFAULT_PORT}/#/analysis/link/\S+", run_analysis("share"))
    output = run_analysis(f"open {link[:-9]}", f"save {tmp_path / 'copy.json'}", arguments=[link])
    assert "The link is incomplete" in output
    assert read_analysis(tmp_path / "copy.json") == read_analysis(ANALYSIS_PATH)


def test_an_unreadable_file_leaves_the_analysis_open(run_analysis, tmp_path):
    (path := tmp_path / "new.json").write_text('{"version": 2, "nodes": []}')
    answers = split_answers(run_analysis(f"open {path}", "goto 99", "look"))
    assert answers[0].endswith("format version 2 is unknown") and "from 0 to 3" in answers[1]
    assert answers[2].startswith("Analysis #2")
    assert "'funjai analyze' opens it" in run_funjai("review", ANALYSIS_PATH).stderr
