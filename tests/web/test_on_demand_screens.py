"""The screens that are loaded on demand: games between two people, and the analysis board."""

import json

import pytest
from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY
from web.launchers import skip_for_missing_dependency
from web.samples import build_resigned_record
from web.test_screens import _LIST_VIOLATIONS_SCRIPT, AXE_PATH

BACKUP_PATH = TEST_DATA_DIRECTORY / "formats/browser-2-two-players.json"
MAX_FIRST_LOAD_BYTES = 200_000
# Records the page's HTML whenever it holds one of Ann's hidden cards, by whether it shows her view.
_WATCH_SECRETS_SCRIPT = """() => {
    const check = () => {
        const isAnnsView = document.querySelector(".player-area.mine")?.ariaLabel === "Ann";
        const html = document.querySelector("#app").innerHTML;
        const hasSecret = /morel|night honey|밤 뽕나무/i.test(html);
        if (hasSecret) sessionStorage[isAnnsView ? "ownHtml" : "leakedHtml"] = html;
    };
    new MutationObserver(check).observe(document, { subtree: true, childList: true, attributes: true });
    check();
}"""


@pytest.fixture
def sample_app(app):
    """Open the page with the items of `BACKUP_PATH`, each of which has the id "sample".

    In its game Ann holds all three morels, slot 1 is a moon, and only the other player may ask for hints.
    """
    app.import_backup(BACKUP_PATH.read_bytes())
    return app


def assert_accessible(app):
    """Assert that the current screen fits the viewport and has no axe-core violation."""
    if not AXE_PATH.exists():
        skip_for_missing_dependency("axe-core: run `npm ci` in clients/web")
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(AXE_PATH.read_text("utf-8") + ";0")
    assert not app.has_horizontal_overflow()
    assert app.page.evaluate(_LIST_VIOLATIONS_SCRIPT) == []


def uncover(app, name):
    """Lift the cover, which must name the player `name`."""
    app.tap(app.locate(".cover button", has_text=name))
    app.wait_until_idle()


def wait_for_move_number(app, number):
    """Wait until the analysis board shows the position after move `number`."""
    expect(app.locate(".last-move .seat-number")).to_have_text(str(number))


def test_the_first_load_omits_the_screens_and_a_failed_load_can_be_retried(app):
    app.locate(".hero").wait_for()
    entries = app.network_entries
    assert sum(entry["transferSize"] for entry in entries) < MAX_FIRST_LOAD_BYTES
    assert not [entry for entry in entries if "analysis" in entry["name"] or "two-players" in entry["name"]]
    app.page.route("**/analysis-*.js", lambda route: route.abort(), times=1)
    app.tap(app.locate(".menu-card", has_text="Analysis board"))
    app.tap("Try again")
    app.get_button("Start from a new deal").wait_for()


def test_a_seats_secrets_show_only_in_its_own_view(sample_app):
    app = sample_app
    app.tap(app.locate(".saved a", has_text="Ann"))
    app.locate(".cover").wait_for()
    app.page.evaluate(_WATCH_SECRETS_SCRIPT)
    assert_accessible(app)
    uncover(app, "Ann")
    assert app.get_button("Hint").count() == 0
    app.play_move(app.get_slot(1))
    expect(app.locate(".drawn-cards")).to_contain_text("Night Honey Fungus", ignore_case=True)
    assert_accessible(app)
    app.tap("Pass to 보라")
    uncover(app, "보라")
    app.tap("Hint")
    app.locate(".candidate").first.wait_for()
    app.tap(app.locate(".language"))
    expect(app.log_entries.first).to_contain_text("Ann 님이")
    app.tap("무르기")  # Ann's move is taken back, and the view stays the other player's.
    app.get_button("Ann 님에게 넘기기").wait_for()
    app.navigate("#/history")
    app.locate(".board").wait_for(state="detached")
    app.page.go_back()
    uncover(app, "Ann")
    app.page.reload()
    app.locate(".cover").wait_for()
    app.page.evaluate(_WATCH_SECRETS_SCRIPT)
    assert "morel" in app.page.evaluate("sessionStorage.ownHtml")
    assert app.page.evaluate("sessionStorage.leakedHtml") is None
    (game,) = app.read_stored("twoPlayerGames")
    assert (len(game["steps"]), game["assistedSeats"]) == (1, [0, 1])


def test_a_finished_game_has_a_review_for_both_and_no_result_against_the_bot(app):
    app.navigate("#/two-players")
    app.page.get_by_label("Who moves first").fill("<b>Ann</b>")
    assert_accessible(app)
    app.tap("Play")
    uncover(app, "<b>Ann</b>")
    app.resign_game()
    expect(app.locate(".result h2")).to_have_text("<b>Ann</b> resigned")
    app.tap(app.page.get_by_role("link", name="Review"))
    app.select_radio("Player 2")
    expect(app.locate(".mine .player-name")).to_have_text("Player 2")
    assert app.wait_for_stored("twoPlayerGames", lambda games: not games) == []
    app.navigate("#/history")
    expect(app.locate(".saved")).to_contain_text("<b>Ann</b> – Player 2")
    assert app.locate("table").count() == 0  # The results by level.


def test_variations_can_be_added_promoted_deleted_and_shared(sample_app, open_app):
    app = sample_app
    app.navigate("#/analysis/sample")
    expect(app.locate(".last-move")).to_contain_text("slot 2")
    expect(app.locate(".evaluation-bar")).to_have_attribute("aria-busy", "false")
    app.tap("Evaluation")  # Turns the searches off.
    assert app.locate(".forest [data-sampled]").count() == 4
    assert_accessible(app)
    app.tap(app.get_slot(1))
    wait_for_move_number(app, 3)
    app.tap("Variations")
    assert app.locate("dialog .variation .move-row").count() == 2
    app.tap("Make main line")
    expect(app.locate("dialog .variation .move-row")).to_have_count(1)
    assert_accessible(app)
    app.tap("Delete from here")
    wait_for_move_number(app, 2)
    app.tap("Undo")
    wait_for_move_number(app, 3)
    expected_board = app.board_snapshot

    app.tap("More")
    app.tap("Share or save")
    link = app.page.get_by_label("Link").input_value()
    app.select_radio("Only this one")
    saved_analysis = json.loads(app.download_file("Save as a file").read_text("utf-8"))
    assert [node["move"] for node in saved_analysis["nodes"]] == ["take 1", "take 2", "take 1"]
    other_app = open_app()
    other_app.page.goto(link)
    assert other_app.board_snapshot == expected_board


def test_chosen_cards_replace_the_sample_and_drop_the_moves_that_no_longer_fit(sample_app):
    app = sample_app
    app.navigate("#/analysis/sample")
    app.tap("Evaluation")  # Turns the searches off.
    app.tap(app.locate(".sample-legend"))
    app.select_radio("Top of the deck")
    app.tap(app.locate(".picker").get_by_role("button", name="Cider", exact=True))
    assert_accessible(app)
    app.tap("Use these cards")
    expect(app.locate(".forest [data-sampled]").first).to_have_attribute("data-kind", "cider")

    app.press_key("Home")
    app.locate(".forest [data-sampled]").first.wait_for(state="detached")
    for move_number, slot in enumerate((3, 1, 5), 1):  # Slot 5 then holds the chosen cider.
        app.press_key(str(slot))
        wait_for_move_number(app, move_number)
    expect(app.locate(".last-move")).to_contain_text("Cider")
    app.tap(app.locate(".sample-legend"))
    app.select_radio("Top of the deck")
    app.tap("Remove Cider")
    app.tap(app.locate(".picker").get_by_role("button", name="Butter", exact=True))
    app.tap("Use these cards")
    expect(app.locate(".notice")).to_contain_text("1 move no longer fits")
    wait_for_move_number(app, 2)


def test_a_record_opens_with_its_true_cards_and_bad_input_is_explained(app):
    app.navigate("#/analysis/link/CAESB")
    expect(app.locate(".load-failure")).to_contain_text("damaged or cut short")
    app.navigate("#/analysis")
    app.locate("textarea").fill('{"forest": [')
    app.tap("Open pasted text")
    expect(app.locate(".banner")).to_contain_text("That is not an analysis")
    assert_accessible(app)
    app.upload_file(build_resigned_record(6))
    wait_for_move_number(app, 6)
    assert app.locate("[data-sampled], .sample-legend").count() == 0
    app.press_key("ArrowLeft")
    wait_for_move_number(app, 5)


def test_an_unfinished_game_opens_only_by_the_players_view_and_becomes_assisted(app):
    app.deal_game()
    forest_kinds = app.forest_kinds
    app.navigate("#/analysis")
    app.tap(app.locate("button", has_text="Against Beginner"))
    app.locate(".sample-legend").wait_for()
    assert app.forest_kinds == forest_kinds
    app.tap("More")
    app.tap("Share or save")
    start = json.loads(app.download_file("Save as a file").read_text("utf-8"))["start"]
    assert "record" not in start and "hand" not in start["view"]["opponent"]
    assert app.read_stored("games")[0]["helped"]
