"""Tracking of a physical game."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect
from web.connect_stream import ENVELOPE_HEADER, encode_envelope
from web.page_object import list_current_data
from web.samples import GAMES, TABLE_BACKUP_PATH, build_finished_record, load_sample_backup
from web.table_driver import TableDriver

from funjai.proto import funjai_pb2 as pb


@pytest.fixture
def driver(app, web_server):
    driver = TableDriver(app, web_server, build_finished_record())
    driver.enter_set_up()
    return driver


def list_kinds(cards):
    return [card.removeprefix("CARD_").lower() for card in cards]


def lower_review_budget(route):
    """Forward a table's StreamReview with a small budget, since the default one takes many seconds."""
    request = pb.StreamReviewRequest.FromString(route.request.post_data_buffer[ENVELOPE_HEADER.size :])
    request.table.budget.MergeFrom(pb.Budget(simulations=500, seed=1))
    route.continue_(post_data=encode_envelope(request))


def test_a_whole_game_takes_about_three_taps_a_move_and_is_reviewed(app, driver):
    app.page.route("**/StreamReview", lower_review_budget)
    move_count, scores = len(driver.positions) - 1, "{} : {}".format(*GAMES[0]["scores"])
    for move_number in range(1, move_count + 1):
        driver.enter_move(move_number)
    assert app.locate(".result b").inner_text() == scores
    assert driver.tap_count / move_count < 3
    expect(app.get_button("Review")).to_be_focused()
    expect(app.locate(".performance")).to_contain_text("Your decisions lost")
    [table] = app.wait_for_stored("tables", lambda tables: "reviewed" in tables[0])
    mistakes = table["reviewed"]["mistakes"]
    assert {driver.positions[mistake["moveIndex"]]["next"] for mistake in mistakes} == {"SIDE_ME"}
    puzzle_ids = {puzzle["id"] for puzzle in app.read_stored("puzzles")}
    assert puzzle_ids and puzzle_ids == {mistake["puzzleId"] for mistake in mistakes if "puzzleId" in mistake}

    move_number = app.locate(".mistakes .move-number").first.inner_text()
    app.tap(app.locate(".mistakes button").first)
    expect(app.locate(".move-evaluation")).to_contain_text(f"Move {move_number} · You")
    app.navigate("#/history")
    expect(app.locate("tr", has_text="Real table").locator("td")).to_have_text(["–", "–", "1"])
    app.page.route("**/StreamReview", lambda route: None)
    app.page.reload()
    app.tap(app.locate(".saved a", has_text=f"{scores} · At a real table"))
    app.tap(app.page.get_by_role("link", name="Back to the table").first)
    app.wait_for_move(move_count)
    app.tap("Undo")
    expect(app.log_entries).to_have_count(move_count - 1)
    app.wait_for_stored("puzzles", lambda puzzles: not puzzles)
    app.tap("Redo")
    app.wait_for_stored("tables", lambda tables: [t.get("result") for t in tables] == [table["result"]])


def test_a_card_with_no_copy_left_is_disabled_but_can_be_swapped(app, driver):
    app.tap(app.get_slot(1))
    driver.pick_cards("CARD_MOREL")
    driver.pick_cards("CARD_MOREL")  # The third copy is already in the forest.
    app.wait_for_move(1)
    app.tap(app.get_slot(1))
    morel = app.locate("dialog").get_by_role("button", name="Morel", exact=True)
    expect(morel).to_be_disabled()
    app.page.mouse.move(0, 0)
    morel.click(force=True)
    expect(app.locate(".picker-notice")).to_contain_text("all 3 are entered already")
    expect(app.locate("dialog").get_by_role("button", name="Butter", exact=True)).to_be_enabled()

    forest = app.forest_kinds
    app.press_key("Escape")
    app.tap(app.get_slot(6))
    app.tap("Wrong card? Correct it")
    driver.pick_cards("CARD_MOREL")
    app.tap("Turned up in move 1")
    app.wait_until(lambda: app.forest_kinds, [*forest[:5], "morel", "morel", forest[5]].__eq__)


def test_correcting_an_entry_preserves_later_entries(app, driver):
    driver.select_move(1)
    driver.pick_cards("CARD_BUTTER", "CARD_BUTTER")
    app.wait_for_move(1)
    driver.enter_move(2)
    assert app.forest_kinds.count("butter") == 2

    app.tap("Correct move 1")
    expect(app.locate(".forest [data-kind=butter]")).to_have_count(0)
    driver.enter_move(1)
    expect(app.locate(".lesson")).to_have_count(0)
    app.page.reload()
    app.wait_for_move(2)
    expected_forest = driver.positions[2]["view"]["forest"]
    assert app.forest_kinds == list_kinds(expected_forest)


def test_a_conflicting_correction_requires_confirmation(app, driver):
    driver.enter_move(1)
    app.tap(app.get_slot(1))
    driver.pick_cards("CARD_MOREL", "CARD_MOREL")
    app.wait_for_move(2)

    app.tap("Correct move 1")
    expect(app.locate(".forest [data-kind=lawyers_wig]")).to_have_count(2)
    app.wait_until_idle()
    driver.select_move(1)
    driver.pick_cards("CARD_MOREL", "CARD_BUTTER")
    expect(app.locate("dialog")).to_contain_text("move 2 is impossible")
    assert len(app.read_stored("tables")[0]["entries"]) == 2
    app.tap("Drop 1 move")
    expect(app.log_entries).to_have_count(1)


def play_until_butter_is_taken(app, driver):
    """Reveal butter and cider with move 1, and play until move 5 takes that butter from slot 1."""
    for move_number, slot, cards in [
        (1, 2, ("BUTTER", "CIDER")),
        (2, 1, ("TREE_EAR", "TREE_EAR")),
        (3, 1, ("PORCINI", "PORCINI")),
        (4, 1, ("SHIITAKE", "SHIITAKE")),
        (5, 1, ("CHANTERELLE", "CHANTERELLE")),
    ]:
        app.tap(app.get_slot(slot))
        driver.pick_cards(*(f"CARD_{card}" for card in cards))
        app.wait_for_move(move_number)
    expect(app.log_entries.first).to_contain_text("Butter (slot 1")


def correct_first_move(app, driver, *cards):
    app.tap("Correct move 1")
    expect(app.locate(".forest [data-kind=chanterelle]")).to_have_count(0)
    app.wait_until_idle()
    app.tap(app.get_slot(2))
    driver.pick_cards(*cards)


def test_changing_a_later_taken_card_requires_confirmation(app, driver):
    play_until_butter_is_taken(app, driver)
    correct_first_move(app, driver, "CARD_CIDER", "CARD_BUTTER")
    expect(app.log_entries.first).to_contain_text("Butter (slot 2")

    correct_first_move(app, driver, "CARD_CIDER", "CARD_MOREL")
    expect(app.locate("dialog")).to_contain_text(re.compile("changes move 5.*butter.*morel"))
    stored = app.read_stored("tables")
    app.tap(app.locate("dialog").get_by_role("button", name="Cancel"))
    assert app.read_stored("tables") == stored
    app.tap(app.get_slot(2))  # The draft of move 1 is still open.
    driver.pick_cards("CARD_CIDER", "CARD_MOREL")
    app.tap("Change move 5")
    expect(app.log_entries.first).to_contain_text("Morel (slot 2")


def test_a_mid_game_set_up_is_validated_and_gets_a_hint(app, web_server):
    driver = TableDriver(app, web_server, build_finished_record())
    app.tap(app.locate(".menu-card", has_text="At a real table"))
    app.select_radio("Mid-game")
    me, opponent = (app.page.get_by_role("region", name=name) for name in ("You", "Opponent"))

    def add_cards(area, field, *names):
        app.tap(area.get_by_role("button", name=f"Add to: {field}"))
        driver.pick_cards(*(f"CARD_{name}" for name in names))

    def expect_start_error(cause):
        app.tap("Start")
        expect(app.locate(".banner")).to_contain_text(cause)
        app.tap("Close")

    driver.pick_cards(*["CARD_TREE_EAR"] * 4, *["CARD_PAN"] * 4)
    add_cards(app.page, "Decay pile", "BUTTER")
    app.page.get_by_label("Enter the discard pile too").check()
    add_cards(app.page, "Discard pile", *["HONEY_FUNGUS"] * 8, "CIDER", "CIDER")
    add_cards(me, "Hand", "MOREL", "MOREL", "MOREL")
    add_cards(opponent, "Dish 1", "PORCINI", "PORCINI")
    for _ in range(3):
        app.tap(opponent.get_by_role("button", name="Unknown cards: one more"))

    expect_start_error("Count the cards left in the deck")
    app.page.get_by_label("Cards left in the deck").fill("54")
    expect_start_error("Opponent · Dish 1: a dish needs")
    driver.pick_cards("CARD_PORCINI")
    expect_start_error("You · Empty pans: you have no empty pan")
    app.tap(me.get_by_role("button", name="Empty pans: one more"))
    expect_start_error(re.compile("^Cards left in the deck: .*2 cards were left out"))
    add_cards(app.page, "Discard pile", "SHIITAKE", "SHIITAKE")
    app.tap("Start")
    expect(app.locate(".theirs .score")).to_have_text("9")
    app.wait_until_idle()
    app.tap("Hint")
    expect(app.locate(".candidate strong", has_text="cook 3 Morel")).to_be_visible()


def test_a_stored_table_with_a_rejected_set_up_keeps_its_entries(app):
    """Version 1 accepted a joined table with no pans."""
    content = load_sample_backup()
    join = pb.JoinTableRequest(forest=[pb.CARD_TREE_EAR] * 8, me={}, opponent={})
    content["tables"][0]["setUp"] = {"join": base64.b64encode(join.SerializeToString()).decode()}
    app.import_backup(content)
    app.tap(app.locate(".saved a", has_text="At a real table"))
    app.tap("Set-up")
    expect(app.locate(".card-field").first.locator(".card")).to_have_count(8)
    assert app.read_stored("tables")[0]["entries"] == content["tables"][0]["entries"]


def test_a_wrong_card_is_corrected_where_it_lies_and_undone(app, driver):
    play_until_butter_is_taken(app, driver)
    snapshots = [app.board_snapshot]

    def pick_replacement(card):
        driver.pick_cards(card)
        snapshots.append(app.wait_until(lambda: app.board_snapshot, lambda board: board != snapshots[-1]))

    app.tap(app.get_button("Butter ×1"))  # Turned up by move 1, and taken by move 5.
    app.tap("Wrong card? Correct it")
    pick_replacement("CARD_HEN_OF_THE_WOODS")
    expect(app.log_entries.first).to_contain_text("You took Hen of the Woods (slot 1")
    app.tap(app.get_slot(1))
    app.tap(app.locate("dialog .card-chip"))
    pick_replacement("CARD_MOON")
    assert app.forest_kinds[0] == "moon"
    assert app.locate(".log li").nth(3).locator(".card-chip").all_inner_texts() == ["Moon", "Tree Ear"]
    app.tap(app.locate(".log .card-chip").first)
    pick_replacement("CARD_BASKET")
    assert app.forest_kinds[-2:] == ["basket", "chanterelle"]

    app.tap("Correct move 2")
    app.tap("Undo")  # Only cancels the draft.
    expect(app.locate(".lesson")).to_have_count(0)
    app.page.mouse.move(0, 0)
    app.get_button("Undo").click(click_count=3)
    app.wait_until(lambda: app.board_snapshot, snapshots[0].__eq__)
    app.tap("Redo")
    app.wait_until(lambda: app.board_snapshot, snapshots[1].__eq__)
    assert app.log_entries.count() == 5


def test_a_move_that_a_correction_invalidates_is_entered_again(app, driver):
    play_until_butter_is_taken(app, driver)
    app.tap(app.locate(".log").get_by_role("button", name="Correct Butter"))
    driver.pick_cards("CARD_MOON")
    app.tap("Enter move 5 again")
    expect(app.log_entries).to_have_count(4)
    app.wait_until_idle()
    app.tap(app.get_slot(1))
    driver.pick_cards("CARD_NIGHT_PORCINI")
    app.page.mouse.move(0, 0)
    app.locate('.picker button[title="Chanterelle"]').dblclick()
    expect(app.get_button("night Porcini ×1")).to_be_visible()


def test_an_edit_of_the_set_up_is_a_draft(app, driver):
    driver.enter_move(1)
    forest, stored = app.forest_kinds, app.read_stored("tables")
    for exit_button in ("Cancel", "Apply"):
        app.tap("More")
        app.tap("Set-up")
        app.tap(app.locate(".card-field button").nth(4))
        driver.pick_cards("CARD_SHIITAKE")
        assert app.read_stored("tables") == stored
        app.tap(exit_button)
    expect(app.locate(".forest [data-kind=shiitake]")).to_have_count(forest.count("shiitake") + 1)
    assert app.forest_kinds == ["shiitake" if index == 2 else kind for index, kind in enumerate(forest)]


def test_a_joined_table_without_hints_is_stopped_saved_and_opened(open_app, web_server):
    app = open_app()
    driver = TableDriver(app, web_server, build_finished_record())
    driver.join_table(30)
    assert driver.tap_count < 50
    expect(app.locate(".side")).to_contain_text("25 discarded cards are unknown, so hints are rougher")
    app.tap("More")
    app.page.get_by_label("No hints").check()
    assert app.locate("dialog .button").all_inner_texts() == ["Set-up", "Save", "End here"]
    app.press_key("Escape")
    app.press_key("h")
    for move_number in (31, 32):
        driver.enter_move(move_number)
    assert app.locate(".tools .button").all_inner_texts() == ["Undo", "Redo", "Cards", "More"]
    for target in ("More", "End here", app.locate("dialog .danger"), "Review"):
        app.tap(target)
    path = app.download_file("Save")
    assert app.read_stored("tables")[0]["assisted"] is False
    record = json.loads(path.read_text("utf-8"))
    assert record.pop("version") == 1
    assert len(web_server.call("ReviewTable", **record, budget={"simulations": 1})["decisions"]) == 1

    other = open_app()
    for _ in range(2):
        other.open_record(path.read_bytes())
        other.tap(other.page.get_by_role("link", name="Back to the table").first)
        other.wait_for_move(2)
    assert other.forest_kinds == list_kinds(driver.positions[32]["view"]["forest"])
    other.tap("Continue")
    [table] = other.wait_for_stored("tables", lambda tables: "result" not in tables[0])
    assert table["assisted"]


def test_us_card_names_apply_to_the_board_and_the_log(app, driver):
    app.tap("Settings")
    app.page.get_by_label("US card names").check()
    app.press_key("Escape")
    expect(app.get_slot(5)).to_have_accessible_name(re.compile("^Fairy Ring"))
    app.tap("한국어")
    expect(app.get_slot(5)).to_have_accessible_name(re.compile("^거친껄껄이그물버섯"))


def test_a_backup_keeps_the_review_and_the_modes_of_a_table(app):
    content = json.loads(TABLE_BACKUP_PATH.read_text("utf-8"))
    app.import_backup(content)
    assert app.read_stored("tables") == list_current_data(content["items"], "tables")
    assert app.read_stored("settings")[0].items() >= {"morelsNames": True, "oneTapMoves": True}.items()
    app.navigate("#/insights")
    expect(app.locate(".insight").first).to_be_visible()
    app.navigate("#/history")
    app.tap("Delete")
    app.tap(app.locate("dialog .danger"))
    assert list_current_data(content["items"], "puzzles")
    app.wait_for_stored("puzzles", lambda puzzles: not puzzles)
