"""A partial Polish translation, added only as files in `tests/data/locales`, in the page as it was built."""

import pytest
from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY
from web.launchers import run_web_server


@pytest.fixture
def _add_polish(monkeypatch, data_directory):
    monkeypatch.setenv("FUNJAI_LOCALE_PATH", str(TEST_DATA_DIRECTORY / "locales"))


@pytest.mark.usefixtures("_add_polish")
def test_the_page_negotiates_polish_and_uses_its_plural_categories(open_app):
    with run_web_server() as web_server:
        app = open_app(web_server.url, language="pl-PL")
        expect(app.get_button("Graj")).to_be_visible()
        expect(app.locate("h2").first).to_have_text("New game")
        app.navigate("#/rules")
        app.select_radio("Cards")
        for name, copies in (("Smardz", "3 karty"), ("Honey Fungus", "10 kart")):
            row = app.locate(".reference li", has_text=name).first
            expect(row.locator("span.muted").first).to_have_text(copies)


@pytest.mark.usefixtures("_add_polish")
def test_the_menu_works_without_the_server_and_a_removed_language_falls_back(open_app, monkeypatch):
    with run_web_server() as web_server:
        app = open_app(web_server.url, language="ko-KR")
        expect(app.get_button("게임 시작")).to_be_visible()
    app.page.get_by_label("언어").select_option(label="Polski")
    expect(app.locate(".banner")).to_contain_text("Serwer nie odpowiada.")
    app.wait_for_stored("settings", lambda items: items and items[0]["language"] == "pl")

    monkeypatch.delenv("FUNJAI_LOCALE_PATH")
    with run_web_server(port=web_server.port):
        app.page.reload()
        expect(app.get_button("게임 시작")).to_be_visible()
        assert app.locate(".banner").count() == 0
        assert app.read_stored("settings")[0]["language"] == "pl"
