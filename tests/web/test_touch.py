"""Input by finger: selecting before playing, inspecting a card, and the size of targets."""

import pytest
from playwright.sync_api import expect
from web.samples import build_discarding_record, build_finished_record, build_three_morels_record

_MIN_TARGET_PIXELS = 40


@pytest.fixture
def app(open_app):
    return open_app(has_touch=True)


def test_the_first_touch_describes_a_card_and_the_second_plays_it(app):
    app.continue_from_record(build_discarding_record())
    move_count = app.log_entries.count()
    app.touch(app.get_button("Pan ×1"))
    app.touch(app.get_button("Morel ×3"))
    expect(app.locate(".selection")).to_contain_text("Morel 6 points each in a dish")
    assert len(app.read_stored("games")[0]["tokens"]) == 1
    app.get_button("Morel ×3").tap()
    app.wait_for_move(move_count + 1)
    expect(app.get_button("Morel ×2")).to_be_visible()


def test_a_long_press_inspects_a_card_without_playing_it(app):
    app.continue_from_record(build_three_morels_record())
    app.tap("Settings")
    app.page.get_by_label("the first tap shows a card").uncheck()
    app.press_key("Escape")
    box, session = app.get_slot(1).bounding_box(), app.page.context.new_cdp_session(app.page)
    point = {"x": box["x"] + 9, "y": box["y"] + 9}
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    dialog = app.page.get_by_role("dialog", name="Honey Fungus")
    expect(dialog).to_contain_text("Top left: points")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    app.touch(dialog.get_by_role("button", name="Close"))
    assert len(app.read_stored("games")[0]["tokens"]) == 1
    app.touch(app.get_slot(1))
    app.wait_for_move(1)


def test_the_stacks_of_a_large_hand_fit_a_finger(app):
    record = build_finished_record(4)
    app.continue_from_record(record | {"moves": record["moves"][:42], "playerSeat": 0, "level": 1})
    widths = app.locate(".mine .stack").evaluate_all("stacks => stacks.map(stack => stack.offsetWidth)")
    assert len(widths) == 9 and min(widths) >= _MIN_TARGET_PIXELS
    app.page.set_viewport_size({"width": 640, "height": 360})
    for selector in (".mine .hand", ".actions", ".tools"):
        expect(app.locate(selector)).to_be_in_viewport(ratio=0.99)
