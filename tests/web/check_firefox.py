"""The page in a stock Firefox, over WebDriver BiDi. `make test-platforms` runs this file."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from web.launchers import run_web_server, skip_for_missing_dependency
from web.page_object import PageObject
from web.samples import GAMES, build_finished_record, load_sample_backup
from web.table_driver import TableDriver


class FirefoxPageObject(PageObject):
    """Finds downloads in `download_directory`, because Playwright gets no event for them from Firefox."""

    def download_file(self, name):
        def list_files():
            return {path for path in self.download_directory.glob("funjai-*.json") if path.stat().st_size}

        earlier_files = list_files()
        self.tap(name)
        [path] = self.wait_until(lambda: list_files() - earlier_files, bool)
        return path


@pytest.fixture(scope="module")
def download_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(download_directory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        skip_for_missing_dependency("Firefox on PATH")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=path,
            downloads_path=download_directory,
            firefox_user_prefs={"ui.prefersReducedMotion": 1},
        )


@pytest.fixture
def web_server(data_directory):
    """Run a server with an empty profile."""
    with run_web_server() as running:
        yield running


@pytest.fixture
def app(browser, web_server, download_directory):
    # Firefox has no command that emulates media features.
    app = FirefoxPageObject.open_page(browser, web_server.url, reduced_motion=None)
    app.download_directory = download_directory
    yield app
    app.page.context.close()
    assert app.script_errors == []


def test_a_whole_game_is_played_reviewed_and_saved(app, web_server):
    app.deal_game()
    app.tap("Hint")
    expect(app.locate(".candidate .reason").first).to_be_visible()
    app.play_to_end()
    scores = app.locate(".result b").inner_text()
    app.tap("Review")
    expect(app.locate(".lead-bar")).to_have_count(2)
    record = json.loads(app.download_file("Save").read_text("utf-8"))
    final_view = web_server.call("ReplayGame", record=record)["positions"][-1]["view"]
    assert scores == " : ".join(str(final_view[side].get("score", 0)) for side in ("me", "opponent"))


def test_a_whole_table_is_entered_saved_and_imported(app, web_server):
    driver = TableDriver(app, web_server, build_finished_record())
    driver.enter_set_up()
    for move_number in range(1, len(driver.positions)):
        driver.enter_move(move_number)
    expect(app.locate(".mistakes button").first).to_be_visible()
    app.tap("Review")
    content = app.download_file("Save").read_bytes()
    app.navigate("#/history")
    app.tap("Delete")
    app.tap(app.locate("dialog .danger"))
    expect(app.locate(".saved")).to_have_count(0)
    app.open_record(content)
    expect(app.locate(".result b")).to_have_text("{} : {}".format(*GAMES[0]["scores"]))


def test_a_backup_is_imported_and_exported(app):
    content = load_sample_backup()
    assert app.import_backup(content).startswith("Added")
    kinds = [item["kind"] for item in app.export_backup()["items"]]
    assert (kinds.count("history"), kinds.count("tables")) == (1, 1)
