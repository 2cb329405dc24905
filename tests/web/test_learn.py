"""Reviews, the history, puzzles and record files."""

import json
import re

import pytest
from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY, run_funjai
from web.samples import (
    GAMES,
    build_finished_record,
    build_free_moon_record,
    build_resigned_record,
    build_three_morels_record,
    load_sample_backup,
)

WIN, LOSS = 1, 2


def test_review_steps_through_moves_and_continues_a_game(app):
    record = build_resigned_record(6)
    app.open_record(record)
    expect(app.page.get_by_role("img", name="Your chance to win")).to_be_visible()
    expect(app.locate(".lead-bar")).to_have_count(2)

    app.tap(app.locate(".mistakes button").first)
    app.tap("Show the best move")
    expect(app.locate(".move-evaluation")).to_contain_text("Better")
    assert app.locate('[data-highlight="chosen"]').count() > 0

    app.press_key("Home")
    expect(app.locate("output")).to_have_text(f"1/{len(record['moves'])}")
    assert app.forest_kinds == [card.removeprefix("CARD_").lower() for card in record["deck"][:8]]
    app.tap("Next")
    app.press_key("ArrowRight")
    expect(app.locate("output")).to_have_text(f"3/{len(record['moves'])}")

    forest = app.forest_kinds
    app.tap("Play on")
    expect(app.log_entries).to_have_count(2)
    assert app.forest_kinds == forest
    app.play_move()


def test_a_failed_review_is_retried_on_load_and_creates_a_puzzle(app):
    app.page.route("**/StreamReview", lambda route: route.abort())
    app.continue_from_record(build_free_moon_record())
    before = app.forest_kinds
    app.play_move(app.open_variant("sell 2"))
    app.resign_game()
    app.navigate("#/")
    app.page.unroute("**/StreamReview")
    app.page.reload()

    app.tap(app.locate(".menu-card", has_text="1 position of yours"))
    app.tap(app.open_variant("sell 2"))
    expect(app.locate(".lesson")).to_contain_text("There is a better move")
    assert app.forest_kinds == before
    app.tap("Answer")
    app.tap(app.locate('[data-highlight="advised"]:not(.stack)'))
    expect(app.locate(".lesson")).to_have_text("Well found!")
    app.tap("Next")
    expect(app.locate("main")).to_contain_text("That is all for now")


def test_a_replay_counts_only_the_players_own_moves(app):
    """The inherited moves, played from the other seat, hold mistakes that must not become puzzles."""
    source = load_sample_backup()["history"][0]
    app.import_backup(load_sample_backup() | {"puzzles": []})
    app.page.route("**/StreamReview", lambda route: None, times=2)  # The source game's, one for each seat.
    app.navigate(f"#/review/{source['id']}")
    app.locate(".progress").wait_for()
    app.select_radio("Bot")
    expect(app.locate(".result b")).to_have_text("56 : 3")
    app.tap("Back")
    app.press_key("Home")
    for _ in range(7):
        app.tap("Next")
    app.tap("Play on")
    app.get_button("Undo").wait_for()
    app.wait_until_idle()
    app.resign_game()
    app.tap("Review")
    expect(app.locate("h1")).to_have_text("Review of a replay")
    expect(app.locate(".side")).to_contain_text("This is a replay")
    app.press_key("Home")
    expect(app.locate(".move-evaluation")).to_contain_text("Copied from the earlier game")
    history = app.wait_for_stored("history", lambda games: all("reviewed" in game for game in games))
    assert sorted(game["reviewed"]["decisions"] for game in history) == [0, source["reviewed"]["decisions"]]
    assert app.read_stored("puzzles") == []
    app.navigate("#/history")
    expect(app.locate(".saved small", has_text="replay")).to_have_count(1)
    expect(app.locate("tr", has_text="Skilled").locator("td")).to_have_text(["–", "–", "1"])


def test_a_position_makes_one_puzzle_and_only_if_one_move_is_clearly_best(app):
    records = build_three_morels_record(), build_free_moon_record(), build_free_moon_record()
    for game_count, record in enumerate(records, 1):
        app.continue_from_record(record)
        app.play_move(app.open_variant("sell 2"))
        app.resign_game()
        app.wait_for_stored("history", lambda games, n=game_count: sum("reviewed" in g for g in games) == n)
    assert [len(game["reviewed"]["mistakes"]) for game in app.read_stored("history") if "result" in game] == [
        1
    ] * 3
    assert len(app.read_stored("puzzles")) == 1


def test_answering_before_the_due_time_keeps_the_schedule(app):
    app.continue_from_record(build_free_moon_record())
    app.play_move(app.open_variant("sell 2"))
    app.resign_game()
    app.wait_for_stored("puzzles", bool)
    app.navigate("#/puzzles")
    app.tap(app.open_variant("sell 2"))
    app.tap("Answer")
    best_move = app.locate(".move-evaluation strong").last.text_content()
    [failed_puzzle] = app.read_stored("puzzles")
    assert failed_puzzle["due"] - failed_puzzle["answeredAt"] == 10 * 60_000

    def solve_puzzle():
        app.tap("Next")
        app.tap("Practise them all")
        app.tap(best_move)
        expect(app.locate(".lesson")).to_have_text("Well found!")
        return app.read_stored("puzzles")[0]

    app.page.clock.set_fixed_time(failed_puzzle["answeredAt"] / 1000 + 1)
    assert [solve_puzzle(), solve_puzzle()] == [failed_puzzle, failed_puzzle]
    app.page.clock.set_fixed_time(failed_puzzle["due"] / 1000 + 1)
    solved_puzzle = solve_puzzle()
    assert (solved_puzzle["streak"], solved_puzzle["due"] - solved_puzzle["answeredAt"]) == (
        1,
        24 * 3_600_000,
    )
    assert solve_puzzle() == solved_puzzle


def test_history_shows_results_chart_and_level_suggestion(app):
    content = load_sample_backup()
    [past_game] = content["history"]

    def build_past_game(number, outcome, helped=False):
        result = past_game["result"] | {"level": 2, "outcome": outcome, "helped": helped}
        reviewed = {"decisions": 20, "pointsLost": 1 / number}
        return past_game | {"id": f"game-{number}", "time": number, "result": result, "reviewed": reviewed}

    app.navigate("#/history")
    app.import_backup(
        content
        | {"history": [build_past_game(1, LOSS), build_past_game(2, WIN), build_past_game(4, WIN, True)]}
    )
    app.import_backup(content | {"history": [build_past_game(5, WIN)]})
    expect(app.locate("tr", has_text="Casual").locator("td")).to_have_text(["2", "–", "1"])
    expect(app.locate(".chart")).to_have_accessible_name("Points lost a decision: 1.00, 0.50, 0.20")
    assert app.get_button("Try Skilled").count() == 0

    app.import_backup(content | {"history": [build_past_game(6, WIN)]})
    app.tap("Try Skilled")
    expect(app.locate("h1")).to_have_text("Against Skilled")


def test_a_saved_record_is_named_in_local_time(open_app):
    app = open_app(timezone_id="Asia/Seoul")
    app.page.clock.set_fixed_time("2027-01-08T20:30:00Z")
    app.open_record(build_three_morels_record())
    with app.page.expect_download() as download:
        app.tap("Save")
    assert download.value.suggested_filename == "funjai-2027-01-09-053000.json"


def test_the_terminal_reviews_a_saved_record(app):
    app.page.route("**/StreamReview", lambda route: None)
    app.open_record(build_finished_record())
    reviewed = run_funjai("review", app.download_file("Save"), "--json", "--simulations", 1)
    assert json.loads(reviewed.stdout)["scores"] == GAMES[0]["scores"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_with_bom_and_crlf_opens(app, encoding):
    app.page.route("**/StreamReview", lambda route: None)
    record = json.loads((TEST_DATA_DIRECTORY / "formats/record-1.json").read_text("utf-8"))
    app.open_record(json.dumps(record, indent=2).replace("\n", "\r\n").encode(encoding))
    expect(app.locate(".result b")).to_have_text("38 : 30")


def test_an_invalid_record_is_reported_and_not_stored(app):
    for content, cause in [
        (b"<b>mushroom", "is not a record of a game"),
        ({"deck": ["CARD_TRUFFLE"]}, "is damaged"),
        ({"version": 2, "view": {}}, "is from a newer Funjai"),
        (build_three_morels_record() | {"deck": []}, "is damaged"),
        (load_sample_backup(), "is a backup"),
        ({"version": 1, "view": {}, "first": "SIDE_ME", "entries": [{}]}, "is damaged"),
    ]:
        app.open_record(content)
        expect(app.locate(".banner")).to_contain_text(f"file.json {cause}")
    assert app.read_stored("history") + app.read_stored("tables") == []


def test_a_record_file_has_a_score_and_puzzles_that_can_be_skipped_and_removed(app):
    moves = [{"sell": {"mushroom": "CARD_MOREL", "day": 2}}, {"take": {"slot": 1}}]
    app.open_record(build_free_moon_record() | {"moves": moves, "resignedSeat": 0})
    app.wait_for_stored("puzzles", bool)
    app.navigate("#/history")
    expect(app.locate(".saved small")).to_contain_text("0 : 0 at that point · from a file")
    expect(app.locate("tr", has_text="Beginner").locator("td")).to_have_text(["–"] * 3)
    app.navigate("#/puzzles")
    app.tap("Skip")
    expect(app.locate("main")).to_contain_text("You skipped 1 puzzle")
    for target in ("Try the skipped ones", "Remove this puzzle", app.locate("dialog .danger")):
        app.tap(target)
    app.wait_for_stored("puzzles", lambda puzzles: not puzzles)


def test_a_record_in_a_legacy_encoding_is_rejected(app):
    record = build_three_morels_record() | {"names": ["버섯 친구", "봇"]}
    app.open_record(json.dumps(record, ensure_ascii=False).encode("cp949"))
    expect(app.locate(".banner")).to_contain_text("Save it as UTF-8")
    assert app.read_stored("history") == []


def test_review_of_a_forfeited_record_shows_the_cause(app):
    record = build_finished_record() | {"names": ["card_shark", "greedy.py"], "resignedSeat": 1}
    app.open_record(
        record | {"moves": record["moves"][:6], "ending": "ENDING_FORFEITED", "forfeitCause": "it exited"}
    )
    expect(app.locate(".result h2")).to_have_text("greedy.py forfeited")
    expect(app.locate(".side")).to_contain_text("Cause of the forfeit: it exited")
    assert app.locate(".player-name").all_inner_texts() == ["greedy.py", "card_shark"]


def test_a_two_player_record_is_listed_by_its_names_and_counts_for_nobody(app):
    record = build_finished_record() | {"twoPlayers": True, "names": ["민지", "Sam"], "resignedSeat": 1}
    app.open_record(record | {"moves": record["moves"][:2]})
    app.locate(".lead-bar").first.wait_for()
    app.select_radio("Sam")
    for name in ("Back", "Analyze"):
        app.tap(name)
    expect(app.locate("h1")).to_have_text("Analysis board")
    app.page.go_back()
    expect(app.locate(".move-evaluation")).to_contain_text("Move 2 · Sam")
    expect(app.page.get_by_role("radio", name="Sam")).to_be_checked()
    app.navigate("#/history")
    expect(app.locate(".saved")).to_contain_text(re.compile("민지 – Sam.*0 : 0 · Sam resigned"))
    assert "reviewed" not in app.read_stored("history")[0]


def test_names_in_a_record_are_not_parsed_as_html(app):
    name = '<img src="x"><b>솔</b>'
    record = build_three_morels_record() | {"names": [name, "&amp;"]}
    del record["playerSeat"]
    app.open_record(record)
    expect(app.locate(".player-name")).to_have_text(["&amp;", name])
    app.navigate("#/history")
    expect(app.locate(".saved strong")).to_have_text(f"{name} – &amp;")
