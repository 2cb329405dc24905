"""Every screen fits, and axe-core finds no violation on it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.launchers import skip_for_missing_dependency
from web.samples import (
    COURSE_BACKUP_PATH,
    build_resigned_record,
    build_three_morels_record,
    load_sample_backup,
)

AXE_PATH = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
_LIST_VIOLATIONS_SCRIPT = """axe.run({ resultTypes: ["violations"], preload: false }).then(
    ({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
)"""


def iterate_screens(app):
    """Open each screen in turn, and yield a selector that matches once it has rendered."""
    content = load_sample_backup()
    yield ".hero"
    app.tap(app.locate(".menu-card").first)
    app.tap(app.get_slot(8))
    yield ".screen:has(.selection) .lesson"
    app.import_backup(content)
    app.press_key("c")
    yield "dialog .reference"
    app.press_key("Escape")

    app.navigate("#/puzzles")
    app.locate(".screen:not(:has(.log)) .lesson").wait_for()
    app.tap(app.locate(".mine .stack").last)
    yield "dialog .card-details"
    app.press_key("Escape")
    app.navigate(f"#/game/{content['games'][0]['id']}")
    app.log_entries.first.wait_for()
    app.press_key("h")
    yield ".candidate"
    app.tap(app.locate(".ask-why").last)
    app.tap(app.locate(".side > .row .button").nth(1))
    yield ".side:has(.move-evaluation) .threats[aria-busy=false]"
    app.tap(app.locate(".move-evaluation .button").first)
    app.tap(app.locate(".preview .line button").last)
    yield ".preview .unrevealed"
    app.press_key("Escape")
    app.tap(app.locate("header .icon-button").last)
    yield "dialog .choice"
    app.press_key("Escape")

    app.open_record(build_resigned_record(3))
    yield ".screen:has(.result) .lead-bar"
    app.tap(app.locate(".mistakes button").first)
    yield ".move-evaluation"
    app.navigate("#/history")
    yield ".chart .game"
    app.import_backup(COURSE_BACKUP_PATH.read_bytes())
    for route, selector in ("insights", ".insight"), ("course", ".done"), ("course/moons", ".lesson-text"):
        app.navigate(f"#/{route}")
        yield selector
    app.navigate("#/rules")
    yield ".choice"

    app.navigate(f"#/table/{content['tables'][0]['id']}")
    app.tap(app.get_slot(1))
    yield "dialog .picker"
    app.press_key("Escape")
    app.tap(app.locate(".log .card-chip").first)
    yield "dialog .picker"
    app.press_key("Escape")
    app.tap(app.locate(".tools .button").last)
    yield ".menu-actions"
    app.tap(app.locate(".menu-actions .button").nth(2))
    yield ".card-field"
    app.navigate("#/")
    app.tap(app.locate(".column + .column .menu-card").first)
    app.locate(".choice input").nth(1).check()
    yield ".stepper"
    app.page.context.set_offline(True)
    app.navigate("#/puzzles")
    yield ".banner"


@pytest.mark.parametrize(
    ("size", "language", "scheme"), [("phone", "en", "dark"), ("desktop", "ko", "light")]
)
def test_every_screen_fits_and_is_accessible(open_app, size, language, scheme):
    if not AXE_PATH.exists():
        skip_for_missing_dependency("axe-core: run `npm ci` in clients/web")
    app = open_app(size=size, language=language, color_scheme=scheme)
    app.page.evaluate(AXE_PATH.read_text("utf-8"))
    for selector in iterate_screens(app):
        app.locate(selector).first.wait_for()
        assert (selector, app.page.evaluate(_LIST_VIOLATIONS_SCRIPT), app.has_horizontal_overflow()) == (
            selector,
            [],
            False,
        )


@pytest.mark.parametrize(("width", "height"), [(360, 640), (844, 390), (1366, 625)])
def test_the_board_and_toolbar_fit_the_viewport(app, width, height):
    app.page.set_viewport_size({"width": width, "height": height})
    app.continue_from_record(build_three_morels_record())
    for selector in (".board", ".actions", ".tools"):
        expect(app.locate(selector)).to_be_in_viewport(ratio=0.99)


def test_the_theme_follows_the_system_until_one_is_chosen(open_app):
    app = open_app(color_scheme="dark")
    expect(app.locate("html")).to_have_css("color-scheme", "dark")
    app.tap("Settings")
    app.select_radio("Light")
    expect(app.locate("html")).to_have_css("color-scheme", "light")
