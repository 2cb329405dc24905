"""The page object of the browser client, which drives it through its visible elements."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

VIEWPORTS = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}
TIMEOUT_MS = 120_000
expect.set_options(timeout=TIMEOUT_MS)

_IDLE_BOARD_SELECTOR = '.board[aria-busy="false"]'
_DEFAULT_MOVE_SELECTORS = [
    ".board:has(.discard-prompt) .mine .stack:last-child",
    ".chip.cook",
    '.forest [data-state="legal"]',
    ".chip",
    '.decay[data-state="legal"]',
]
_READ_DATABASE_SCRIPT = """() => new Promise(resolve => {
    indexedDB.open("funjai").onsuccess = ({ target: { result: database } }) => {
        const request = database.transaction("items").objectStore("items").getAll();
        request.onsuccess = () => { database.close(); resolve(JSON.parse(JSON.stringify(request.result))) };
    };
})"""


def list_current_data(items, kind):
    """Return the current data, with its id, of the stored `items` of `kind`, except tombstones."""
    versions = ((item["id"], item["versions"][-1]) for item in items if item.get("kind") == kind)
    return [{"id": item_id, **version["data"]} for item_id, version in versions if version["data"]]


class PageObject:
    """One browser tab. `script_errors` collects its uncaught exceptions and CSP violations."""

    def __init__(self, page):
        self.page, self.script_errors = page, []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.on(
            "console",
            lambda message: "Content Security" in message.text and self.script_errors.append(message.text),
        )

    @classmethod
    def open_page(cls, browser, url, size="phone", language="en", **options):
        """Open `url` in a new context of `browser`. `size` is a key of `VIEWPORTS`."""
        options = {"reduced_motion": "reduce", "service_workers": "block"} | options
        app = cls(browser.new_context(viewport=VIEWPORTS[size], locale=language, **options).new_page())
        app.page.goto(url)
        return app

    def open_second_tab(self):
        """Open the current URL in another tab that shares this tab's storage."""
        other = PageObject(self.page.context.new_page())
        other.page.goto(self.page.url)
        return other

    def locate(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, target):
        """Click `target`, a locator or a button name. Moving the pointer first prevents a double tap."""
        self.page.mouse.move(0, 0)
        (self.get_button(target) if isinstance(target, str) else target).click()

    def touch(self, target):
        """Tap the locator `target` with a finger. The context needs `has_touch`."""
        self.page.mouse.move(0, 0)
        target.tap()

    def click_at_time(self, box, timestamp):
        """Click inside the bounding `box` with the event time `timestamp`, in seconds since 1970."""
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
        session = self.page.context.new_cdp_session(self.page)
        for phase in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", click | {"type": phase, "timestamp": timestamp})

    def press_key(self, key):
        self.page.keyboard.press(key)

    def select_radio(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def navigate(self, route):
        """Set the URL fragment to `route`, such as `#/history`."""
        self.page.evaluate("route => location.hash = route", route)

    def wait_until_idle(self):
        """Wait until the board is shown and no request is pending."""
        self.locate(_IDLE_BOARD_SELECTOR).wait_for()

    def deal_game(self, seed=7, level="beginner"):
        """Start the deal of `seed` against `level`, with the user to move."""
        self.navigate(f"#/deal/{seed}/{level}/me")
        self.tap(self.locate(".panel .primary"))
        self.wait_until_idle()

    @property
    def log_entries(self):
        """The locator of the move log's entries, newest first."""
        return self.locate(".log .log-text")

    @property
    def forest_kinds(self):
        """The day card id of each forest card, in slot order."""
        return self.locate(".forest .card").evaluate_all("cards => cards.map(card => card.dataset.kind)")

    @property
    def board_snapshot(self):
        """The accessibility tree of the board, once it is idle."""
        self.wait_until_idle()
        return self.locate(".board").aria_snapshot()

    @property
    def network_entries(self):
        """The performance entries, with `transferSize` in bytes, of all requests so far."""
        return self.page.evaluate(
            "performance.getEntries().filter(entry => 'transferSize' in entry).map(entry => entry.toJSON())"
        )

    def get_slot(self, number):
        """Return the locator of forest slot `number`, from 1, or of the decay pile for 0."""
        return self.locate(f'[data-slot="{number}"]')

    def open_variant(self, text):
        """Open the menu of move variants, and return the locator of the one that contains `text`."""
        self.tap(self.locate(".chip.variants"))
        return self.locate(".variant", has_text=text)

    def find_default_move(self):
        """Return the locator of a legal move, in the priority order of `_DEFAULT_MOVE_SELECTORS`."""
        find_first_script = "selectors => selectors.find(selector => document.querySelector(selector))"
        return self.locate(self.page.evaluate(find_first_script, _DEFAULT_MOVE_SELECTORS)).first

    def wait_for_move(self, number):
        """Wait until the board is idle and the log has at least `number` moves."""
        self.locate(f".screen:has({_IDLE_BOARD_SELECTOR}) .log .log-text").nth(number - 1).wait_for()

    def play_move(self, target=None):
        """Tap `target`, or the default move, and wait until the move is applied."""
        move_count = self.log_entries.count()
        self.tap(target or self.find_default_move())
        self.wait_for_move(move_count + 1)

    def play_to_end(self):
        """Play default moves until the game is over."""
        while not self.locate(".result").count():
            self.play_move()

    def resign_game(self):
        self.tap("More")
        self.tap("Resign")
        self.tap(self.locate("dialog .danger"))
        self.locate(".result").wait_for()

    def read_stored(self, kind):
        """Return the current data, with its id, of each item of `kind` in IndexedDB."""
        return list_current_data(self.page.evaluate(_READ_DATABASE_SCRIPT), kind)

    def wait_until(self, read_value, predicate):
        """Poll `read_value()` until its result satisfies `predicate`, and return that result."""
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not predicate(value := read_value()):
            assert time.monotonic() < deadline, value
            self.page.wait_for_timeout(20)
        return value

    def wait_for_stored(self, kind, predicate):
        """Poll `read_stored(kind)` until it satisfies `predicate`, and return it."""
        return self.wait_until(lambda: self.read_stored(kind), predicate)

    def export_backup(self):
        """Export a backup from the settings dialog, and return its decoded JSON."""
        self.tap(self.locate("header .icon-button").last)
        content = json.loads(self.download_file(self.locate("dialog .row .button").first).read_text("utf-8"))
        self.press_key("Escape")
        return content

    def upload_file(self, content, name="file.json"):
        """Select `content`, as bytes or a JSON value, in the visible file input."""
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        field = self.locate("dialog input[type=file], main:not(:has(dialog)) input[type=file]")
        field.set_input_files({"name": name, "mimeType": "application/json", "buffer": content})

    def open_record(self, content):
        self.navigate("#/history")
        self.upload_file(content)

    def continue_from_record(self, record):
        """Import `record`, and start a game from its last position."""
        self.open_record(record)
        self.tap("Play on")
        self.get_button("Undo").wait_for()
        self.wait_until_idle()

    def import_backup(self, content):
        """Import the backup `content` in the settings dialog, and return the status message."""
        self.locate(
            "main:not(:has(.loading))"
        ).wait_for()  # A screen that finishes loading closes the dialog.
        self.tap(self.locate("header .icon-button").last)
        self.upload_file(content)
        message = self.locate("dialog [role=status]:not(:empty)").inner_text()
        self.tap(self.locate("dialog .icon-button").first)
        return message

    def download_file(self, name):
        """Tap `name`, a button name or a locator, and return the path of the downloaded file."""
        with self.page.expect_download() as download:
            self.tap(name)
        return Path(download.value.path())

    def has_horizontal_overflow(self):
        return self.locate("html, .side, .form, dialog").evaluate_all(
            "elements => elements.some(element => element.scrollWidth > element.clientWidth)"
        )
