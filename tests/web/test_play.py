"""Games against the bot."""

import re

import pytest
from playwright.sync_api import expect
from web.launchers import GUEST_HEADERS
from web.samples import build_discarding_record, build_three_morels_record

_RECORD_ANIMATIONS_SCRIPT = """() => {
    const animate = Element.prototype.animate;
    window.animatedAnchors = [];
    window.clonePositions = [];
    Element.prototype.animate = function (...args) {
        animatedAnchors.push(this.dataset.anchor);
        if (this.parentElement === document.body) clonePositions.push(getComputedStyle(this).position);
        return animate.apply(this, args);
    };
}"""
_RECORD_PROGRESS_SCRIPT = """() => {
    window.progressTexts = new Set();
    const selector = ".hints:has(.reason) .search-progress";
    const record = () => progressTexts.add(document.querySelector(selector)?.textContent);
    new MutationObserver(record).observe(document, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.parametrize("size", ["phone", "desktop"])
@pytest.mark.parametrize(
    ("language", "play_label", "own_move_prefix"), [("en", "Play", "You "), ("ko", "게임 시작", "내가 ")]
)
def test_a_complete_game_is_played_and_stored(
    open_app, web_server, size, language, play_label, own_move_prefix
):
    app = open_app(size=size, language=language)
    app.page.add_init_script(f"crypto.getRandomValues = seeds => seeds.fill({len(size + play_label)})")
    app.page.route("**/StreamReview", lambda route: None)  # The review is slow and has its own tests.
    app.page.reload()
    app.tap(play_label)
    app.wait_until_idle()
    while not app.locate(".result").count():
        app.play_move()
        assert not app.has_horizontal_overflow()

    [past_game] = app.read_stored("history")
    assert app.read_stored("games") == []
    assert app.forest_kinds == []
    assert app.locate(".result b").inner_text() == "{} : {}".format(*past_game["result"]["scores"])
    assert sum(line.startswith(own_move_prefix) for line in app.log_entries.all_inner_texts()) > 15


def test_a_language_change_applies_mid_game_and_persists(open_app):
    app = open_app(language="ko-KR")
    app.deal_game()
    app.play_move(app.get_slot(1))
    expect(app.log_entries.last).to_contain_text("가져왔습니다")
    app.tap("English")
    expect(app.log_entries.last).to_contain_text("You took")
    app.page.reload()
    expect(app.locate("h1")).to_have_text("Against Beginner")
    assert app.locate("html").get_attribute("lang") == "en"


def test_an_illegal_take_shows_its_reason(app):
    app.continue_from_record(build_three_morels_record())
    app.tap(app.get_slot(8))
    expect(app.locate(".illegal-take")).to_contain_text(re.compile("Fly Agaric.*6 sticks"))
    assert app.log_entries.count() == 0


def test_one_tap_cooks_the_default_dish(app):
    app.continue_from_record(build_three_morels_record())
    app.play_move(app.locate(".chip.cook"))
    expect(app.locate(".mine .score")).to_have_text("18")
    app.tap("Morel ×3: 18 points")
    expect(app.page.get_by_role("dialog", name="A dish of 18 points")).to_contain_text("Morel ×3")


@pytest.mark.parametrize("menu_selector", [".chip.variants", ".mine .stack"])
def test_a_move_variant_takes_two_taps(app, menu_selector):
    app.continue_from_record(build_three_morels_record())
    app.tap(app.locate(menu_selector))
    expect(app.locate(".variant")).to_have_count(3)
    app.play_move(app.locate(".variant", has_text="sell 2"))
    expect(app.locate(".mine").get_by_role("img", name="Sticks 8")).to_be_visible()


def test_tapping_a_card_discards_it_after_a_fly_agaric(app):
    app.continue_from_record(build_discarding_record())
    expect(app.locate(".discard-prompt")).to_have_text("Choose 1 card to discard")
    app.play_move(app.get_button("Morel ×3"))
    expect(app.get_button("Morel ×2")).to_be_visible()


def test_a_hint_streams_with_reasons_and_can_be_played(app):
    app.continue_from_record(build_three_morels_record())
    app.page.evaluate(_RECORD_PROGRESS_SCRIPT)
    app.tap("Hint")
    app.locate('.hints[aria-busy="false"]').wait_for()
    assert app.page.evaluate("[...progressTexts].filter(Boolean).length") > 1
    assert app.locate('[data-highlight="advised"]').count() > 0
    best_move = app.locate(".candidate strong").first.text_content()
    assert app.get_button(best_move).get_attribute("data-highlight") == "advised"
    app.play_move(app.locate(".candidate").first)
    assert app.locate(".hints").count() == 0


def test_undo_restores_the_position_and_marks_the_game_as_assisted(app):
    app.deal_game()
    before = app.board_snapshot
    app.play_move()
    assert not app.read_stored("games")[0]["helped"]
    app.tap("Undo")
    expect(app.log_entries).to_have_count(0)
    assert app.board_snapshot == before
    assert app.read_stored("games")[0]["helped"]


def test_a_resignation_is_labelled_and_counts_as_a_loss(app):
    app.deal_game(level="expert")
    app.play_move()
    app.resign_game()
    expect(app.locate(".result")).to_have_text(re.compile(r"You resigned\d+ : \d+ at that point"))
    expect(app.locate(".side")).to_contain_text(re.compile("You resigned.*You were heading for"))
    app.tap("Review")
    expect(app.page.get_by_role("heading", name="Luck and skill (an estimate)")).to_be_visible()
    app.select_radio("Bot")
    expect(app.locate(".side")).to_contain_text("The opponent resigned.")
    expect(app.locate(".result h2")).to_have_text("You resigned")
    app.navigate("#/history")
    expect(app.locate(".saved strong")).to_have_text("You resigned · Expert")
    expect(app.locate("tr", has_text="Expert").locator("td")).to_have_text(["–", "–", "1"])


def test_the_tutor_warns_before_a_mistake_is_made(app):
    app.continue_from_record(build_three_morels_record())
    app.tap("More")
    app.page.get_by_role("checkbox").check()
    app.press_key("Escape")
    app.tap(app.open_variant("sell 2"))
    expect(app.locate(".move-evaluation .reason").first).to_be_visible()
    assert app.locate('.best-move, [data-highlight="advised"]').count() == 0
    app.tap("Answer")
    expect(app.locate(".move-evaluation")).to_contain_text("Better")
    assert app.log_entries.count() == 0
    app.tap("한국어")
    expect(app.locate(".move-evaluation strong").first).to_contain_text("곰보버섯")
    app.tap("English")
    app.wait_until_idle()
    app.play_move(app.get_button("Play it anyway"))
    expect(app.log_entries.last).to_contain_text("You sold 2 Morel")


def test_the_reference_counts_the_cards(app):
    app.continue_from_record(build_three_morels_record())
    app.tap("Cards")
    counts = app.locate(".reference li", has_text="Butter").locator(".counts b")
    expect(counts).to_have_text(["1", "2", "0"])


def test_a_shared_link_gives_the_same_deal(open_app):
    sender = open_app()
    sender.select_radio("Casual")
    sender.tap("Play")
    snapshot = sender.board_snapshot
    sender.tap("More")
    sender.tap("Share this deal")
    receiver = open_app(sender.page.get_by_role("textbox").input_value(), extra_http_headers=GUEST_HEADERS)
    receiver.tap("Play this deal")
    assert receiver.board_snapshot == snapshot
    expect(receiver.locate("h1")).to_have_text("Against Casual")


@pytest.mark.parametrize("route", ["#/deal/x/casual/me", "#/deal/1/grand/me", "#/game/gone", "#/mushroom"])
def test_an_invalid_route_shows_not_found(app, route):
    app.navigate(route)
    expect(app.locate("h1")).to_have_text("Not found")


def test_the_guided_game_shows_every_lesson(app, web_server):
    app.page.route("**/StreamReview", lambda route: None)
    app.tap(app.locate(".menu-card", has_text="Learn to play"))
    app.wait_until_idle()
    lesson_titles, shown_titles = {lesson["title"] for lesson in web_server.call("GetInfo")["lessons"]}, []
    while len(shown_titles) < len(lesson_titles) and not app.locate(".result").count():
        if not app.locate(".lesson").count():
            app.play_move()
            continue
        shown_titles.append(app.locate(".lesson h2").text_content().rpartition(" ")[0])
        if app.locate(".task").count():
            app.play_move(app.locate('[data-highlight="advised"]:not(.stack)'))
        else:
            app.tap("Got it")
        expect(app.locate(".lesson h2", has_text=f" {len(shown_titles)}/")).to_have_count(0)
    assert shown_titles[:3] == ["The goal", "Taking a card", "Cooking"]
    assert set(shown_titles) == lesson_titles


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
def test_cards_are_animated_unless_motion_is_reduced(open_app, motion, is_animated):
    app = open_app(reduced_motion=motion)
    app.continue_from_record(build_three_morels_record())
    app.page.evaluate(_RECORD_ANIMATIONS_SCRIPT)
    app.play_move(app.get_slot(1))
    animated_anchors = set(app.page.evaluate("animatedAnchors"))
    taken, decayed = "hand-1-1-0", "decay-0"
    assert animated_anchors >= {taken, decayed, "forest-7"} if is_animated else animated_anchors == set()


def test_cooked_cards_are_animated_as_clones_outside_the_layout(open_app):
    app = open_app(reduced_motion="no-preference")
    app.continue_from_record(build_three_morels_record())
    app.page.evaluate(_RECORD_ANIMATIONS_SCRIPT)
    app.play_move(app.locate(".chip.cook"))
    assert set(app.page.evaluate("clonePositions")) == {"fixed"}


def test_keyboard_shortcuts_play_and_undo_moves(app):
    app.continue_from_record(build_three_morels_record())
    app.press_key("1")
    app.wait_for_move(1)
    expect(app.log_entries.last).to_contain_text("You took Honey Fungus")
    app.press_key("u")
    expect(app.log_entries).to_have_count(0)
    app.wait_until_idle()
    for _ in range(20):
        if not app.locate(".chip.cook:focus").count():
            app.press_key("Tab")
    app.press_key("Enter")
    expect(app.locate(".mine .score")).to_have_text("18")
    expect(app.locate(".forest button:focus")).to_have_count(1)


def test_the_keyboard_works_on_azerty_and_keeps_the_focus(app):
    app.page.route("**/StreamReview", lambda route: None)
    app.continue_from_record(build_three_morels_record())
    app.locate("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})
    app.wait_for_move(1)
    for name in ("More", "Resign"):
        app.get_button(name).press("Enter")
    app.press_key("Escape")
    expect(app.get_button("More")).to_be_focused()
    app.resign_game()
    expect(app.get_button("Review")).to_be_focused()


def test_an_ignored_lesson_does_not_block_the_next(app):
    app.tap(app.locate(".menu-card", has_text="Learn to play"))
    app.tap("Got it")
    expect(app.locate(".lesson h2")).to_contain_text("Taking a card")
    app.play_move(app.locate(".chip.sell"))
    expect(app.locate(".lesson h2")).to_contain_text("3/")


def test_the_guide_explains_the_fly_agaric_while_discards_are_owed(app):
    app.continue_from_record(build_discarding_record())
    content = app.export_backup()
    [game] = [item for item in content["items"] if item["kind"] == "games"]
    game["id"], game["versions"][0]["data"]["lessonsDone"] = "guided", []
    app.import_backup(content)
    app.navigate("#/game/guided")
    expect(app.locate(".lesson h2")).to_contain_text("Fly agarics")
