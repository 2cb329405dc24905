"""The browser's database and backups: migration, merging, damage and a full disk."""

import base64
import json

import pytest
from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY
from web.page_object import list_current_data
from web.samples import load_sample_backup

from funjai.proto import funjai_pb2 as pb

SECTIONS = "settings", "games", "history", "puzzles", "tables"
_FAIL_WRITES_SCRIPT = """prefix => {
    const put = window.realPut ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        if (key.startsWith(prefix)) throw new DOMException("full", "QuotaExceededError");
        return put.call(this, value, key);
    };
}"""
_PUT_RECORD_SCRIPT = """([key, value]) => new Promise(resolve => {
    indexedDB.open("funjai").onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction("items", "readwrite");
        transaction.objectStore("items").put(value, key);
        transaction.oncomplete = resolve;
    };
})"""


def store_version_1(app, content):
    """Write the sections of the backup `content` to localStorage, as version 1 did."""
    app.locate(".hero").wait_for()
    stored = {f"funjai.{name}": json.dumps({"version": 1, "data": content[name]}) for name in SECTIONS}
    app.page.evaluate("stored => Object.assign(localStorage, stored)", stored)


def open_unfinished_game(app):
    app.navigate("#/")
    app.tap(app.locate(".saved a", has_text="Against"))
    app.wait_until_idle()


def count_tokens(app):
    return [len(game["tokens"]) for game in app.read_stored("games")]


def select_fields(values, *names):
    return sorted([value.get(name) for name in names] for value in values)


def expect_sample_history(app):
    """Assert that the game, table, puzzles and history of the sample backups open."""
    for unfinished in ("Against Casual", "At a real table"):
        app.tap(app.locate(".saved a", has_text=unfinished))
        app.wait_for_move(2)
        app.navigate("#/")
    app.tap(app.locate(".menu-card", has_text="3 positions"))
    expect(app.locate(".forest .card")).to_have_count(8)
    app.page.route("**/StreamReview", lambda route: None)
    app.navigate("#/history")
    app.tap(app.locate(".saved a", has_text="3 : 56"))
    expect(app.locate(".result b")).to_have_text("3 : 56")


def test_version_1_storage_migrates_without_loss(app):
    content = load_sample_backup()
    content["history"][0]["result"]["helped"] = True
    store_version_1(app, content)
    app.page.reload()
    expect_sample_history(app)
    assert app.page.evaluate("localStorage.length") == 0
    assert app.read_stored("settings") == [content["settings"] | {"id": "settings"}]
    assert (app.read_stored("games"), app.read_stored("tables")) == (content["games"], content["tables"])
    for section, names in ("puzzles", ("view", "due", "streak")), ("history", ("time", "deal", "reviewed")):
        assert select_fields(app.read_stored(section), *names) == select_fields(content[section], *names)
    record = pb.GameRecord.FromString(base64.b64decode(content["history"][0]["record"]))
    record.MergeFrom(pb.GameRecord(ending=pb.ENDING_COMPLETED, assisted_seats=[record.player_seat]))
    assert pb.GameRecord.FromString(base64.b64decode(app.read_stored("history")[0]["record"])) == record


def test_version_1_storage_stays_until_its_copy_is_stored(unsynced_app):
    app = unsynced_app
    store_version_1(app, load_sample_backup())
    app.page.add_init_script(f"({_FAIL_WRITES_SCRIPT})('puzzles')")
    app.page.reload()
    expect(app.locate(".saved")).to_have_count(2)
    assert app.page.evaluate("localStorage.length") == len(SECTIONS)


@pytest.mark.parametrize("version", [1, 2])
def test_backup_import_is_additive_and_idempotent(app, version):
    content = (TEST_DATA_DIRECTORY / f"formats/browser-{version}.json").read_bytes()
    app.deal_game()
    app.navigate("#/")
    assert app.import_backup(content) == "Added or brought up to date: 6 items."
    first_export = app.export_backup()
    assert "nothing that is not here already" in app.import_backup(content)
    assert "nothing that is not here already" in app.import_backup(first_export)
    assert len(app.read_stored("games")) == 2
    assert app.read_stored("settings")[0]["pace"] == "calm"
    expect_sample_history(app)


def test_merge_keeps_the_game_with_more_moves_in_either_order(open_app):
    first, second = open_app(), open_app()
    first.deal_game()
    first.play_move()
    early_backup = first.export_backup()
    second.import_backup(early_backup)
    open_unfinished_game(second)
    second.play_move()
    second.play_move()
    assert "nothing" in second.import_backup(early_backup)
    for _ in range(2):  # Make more edits than the other browser, but fewer moves.
        first.play_move()
        first.tap("Undo")
        first.wait_for_stored("games", lambda games: len(games[0]["tokens"]) == 2)
        expect(first.log_entries).to_have_count(2)
        first.wait_until_idle()
    assert "1 item" in first.import_backup(second.export_backup())
    expect(first.log_entries).to_have_count(second.log_entries.count())
    assert first.board_snapshot == second.board_snapshot
    assert count_tokens(first) == count_tokens(second) == [4]


def test_a_finished_game_is_not_also_unfinished_and_two_endings_are_both_kept(open_app):
    first, second, third = open_app(), open_app(), open_app()
    first.deal_game()
    unfinished_backup = first.export_backup()
    second.import_backup(unfinished_backup)
    open_unfinished_game(second)
    second.play_move()
    second.resign_game()
    first.resign_game()
    backups = [first.export_backup(), unfinished_backup, second.export_backup()]
    first.navigate("#/")
    for app, ordered_backups in (first, backups), (third, backups[::-1]):
        for content in ordered_backups:
            app.import_backup(content)
        assert (len(app.read_stored("history")), app.read_stored("games")) == (2, [])
    assert select_fields(first.read_stored("history"), "id", "record") == select_fields(
        third.read_stored("history"), "id", "record"
    )


def test_version_1_backups_merge_by_progress_and_by_ending(app):
    content = load_sample_backup()
    [game], [finished] = content["games"], content["history"]
    record = pb.GameRecord.FromString(base64.b64decode(finished["record"]))
    del record.moves[10:]
    record.resigned_seat = 0
    resigned = finished | {"record": base64.b64encode(record.SerializeToString()).decode()}
    earlier_games = [game | {"tokens": game["tokens"][:1]}, game | {"id": finished["id"]}]
    earlier = content | {"games": earlier_games, "history": [resigned]}
    for imported_backup in (earlier, content, earlier):
        app.import_backup(imported_backup)
    assert (app.read_stored("games"), len(app.read_stored("history"))) == ([game], 2)


def test_a_backup_restores_a_deleted_game_and_deletes_none(open_app):
    first, second = open_app(), open_app()
    for app in (first, second):
        app.import_backup(load_sample_backup())
    first.navigate("#/history")
    first.tap("Delete")
    first.tap(first.locate("dialog .danger"))
    first.wait_for_stored("history", lambda games: not games)
    second.import_backup(first.export_backup())
    assert len(second.read_stored("history")) == 1
    assert "1 item" in first.import_backup(load_sample_backup())
    first.page.reload()
    expect(first.locate(".saved")).to_have_count(1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (load_sample_backup() | {"version": 3}, "newer Funjai"),
        ({"version": 2, "items": []}, "not a backup"),
        (b"null", "not a backup"),
    ],
)
def test_an_invalid_backup_changes_nothing(app, content, message):
    app.tap("Settings")
    app.upload_file(content)
    expect(app.locate(".banner")).to_contain_text(message)
    assert app.read_stored("games") == app.read_stored("settings") == []


def test_only_the_damaged_entry_of_version_1_storage_is_quarantined(app):
    content = load_sample_backup()
    damaged = {"id": "damaged", "record": "@@"}
    store_version_1(app, content | {"history": [damaged, *content["history"]]})
    app.page.evaluate("localStorage['funjai.unreadable.funjai.games.1'] = '{mushroom'")
    app.page.reload()
    expect(app.locate(".banner")).to_contain_text("could not be read")
    exported = json.loads(app.download_file("Export backup").read_text("utf-8"))["items"]
    texts = {item["text"] for item in list_current_data(exported, "unreadable")}
    assert texts == {"{mushroom", json.dumps(damaged, separators=(",", ":"))}
    expect_sample_history(app)


def test_a_history_quarantined_by_version_1_is_recovered_from_its_backup(app):
    content = load_sample_backup()
    text = json.dumps({"version": 1, "data": [*content["history"], {"id": "damaged"}]})
    unreadable = {"funjai.unreadable.funjai.history.1799172977884": text}
    message = app.import_backup(content | {"history": [], "unreadable": unreadable})
    assert message.endswith("set aside: 1 item.")
    expect_sample_history(app)


def test_a_damaged_database_record_is_quarantined_and_reported_once(app):
    app.import_backup(load_sample_backup())
    app.page.evaluate(_PUT_RECORD_SCRIPT, ["history/damaged", {"versions": "mushroom"}])
    app.page.reload()
    expect(app.locate(".banner")).to_contain_text("could not be read")
    [unreadable] = app.wait_for_stored("unreadable", bool)
    assert json.loads(unreadable["text"]) == {"versions": "mushroom"}
    app.page.reload()
    expect_sample_history(app)
    assert app.locate(".banner").count() == 0


def test_a_failed_finish_transaction_keeps_the_unfinished_game(unsynced_app):
    app = unsynced_app
    app.page.route("**/StreamReview", lambda route: None)
    app.deal_game()
    app.play_move()
    app.page.evaluate(_FAIL_WRITES_SCRIPT, "games")  # The last write of the transaction.
    app.resign_game()
    expect(app.locate(".banner")).to_contain_text("cannot store any more")
    assert (count_tokens(app), app.read_stored("history")) == ([2], [])
    exported = json.loads(app.download_file("Export backup").read_text("utf-8"))
    assert len(list_current_data(exported["items"], "history")) == 1

    app.page.evaluate(_FAIL_WRITES_SCRIPT, "none")
    app.tap("한국어")  # Any successful write retries the failed ones.
    app.wait_for_stored("history", bool)
    assert app.read_stored("games") == []


def test_an_import_that_cannot_be_stored_shows_an_error(unsynced_app):
    app = unsynced_app
    app.tap("Settings")
    app.page.evaluate(_FAIL_WRITES_SCRIPT, "tables")
    app.upload_file(load_sample_backup())
    expect(app.locate(".banner")).to_contain_text("could not be stored")
    assert (app.locate("dialog [role=status]").inner_text(), app.read_stored("games")) == ("", [])


def test_persistent_storage_is_requested_with_the_first_game(app):
    app.page.evaluate("() => { navigator.storage.persist = async () => (window.isRequested = true) }")
    app.deal_game()
    assert app.page.evaluate("window.isRequested")
