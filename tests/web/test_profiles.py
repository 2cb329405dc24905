"""The profiles of `funjai web`: isolation, persistence, limits and the terminal's games."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock
from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY, run_funjai, run_server
from web.launchers import GUEST_HEADERS, fetch_url, run_web_server
from web.page_object import list_current_data
from web.samples import COURSE_BACKUP_PATH, build_finished_record, load_sample_backup

from funjai.server.profiles.app import MAX_GUEST_BYTES, MAX_REQUEST_BYTES


class ProfileClient:
    """A client of the profile sync protocol that keeps its cookie, as the page does."""

    def __init__(self, web_server, **headers):
        self._url, self._headers = f"http://127.0.0.1:{web_server.port}/profile", headers
        self.session, self.cursor, self.texts = "", 0, {}
        self.sync()

    def sync(self, **texts_by_key):
        """Write `texts_by_key`, pull all new rows into `texts`, and return the HTTP status."""
        writes = [{"key": key, "text": text} for key, text in texts_by_key.items()]
        body = json.dumps({"session": self.session, "cursor": self.cursor, "writes": writes})
        status, headers, reply = fetch_url(self._url, body.encode(), **self._headers)
        if status != 200:
            return status
        if cookie := headers["set-cookie"]:
            self._headers["cookie"] = cookie.partition(";")[0]
        reply = json.loads(reply)
        self.session = reply["session"]
        for row in reply["rows"]:
            self.cursor, self.texts[row["key"]] = row["sequence"], row["text"]
        return self.sync() if reply["hasMore"] else status

    def list_data(self, kind):
        return list_current_data(map(json.loads, self.texts.values()), kind)


def wait_for_profile(app, web_server, kind, predicate):
    """Wait until the data of `kind` in the owner's profile satisfies `predicate`."""
    client = ProfileClient(web_server)
    app.wait_for_stored(kind, lambda _: client.sync() and predicate(client.list_data(kind)))


@pytest.fixture
def owner_server(data_directory):
    data_directory.mkdir()
    shutil.copy(TEST_DATA_DIRECTORY / "formats/keys-1", data_directory / "keys")
    with run_web_server() as web_server:
        yield web_server


def test_the_profile_persists_across_browsers_and_ports(open_app, owner_server):
    first = open_app(owner_server.url)
    first.import_backup(load_sample_backup())
    course_backup = json.loads(COURSE_BACKUP_PATH.read_text("utf-8"))
    exercises = [item for item in course_backup["items"] if item["kind"] == "exercises"]
    assert "3 items" in first.import_backup(course_backup | {"items": exercises})
    first.deal_game()
    first.play_move()
    table = first.board_snapshot
    wait_for_profile(
        first, owner_server, "games", lambda games: sorted(len(g["tokens"]) for g in games) == [2, 3]
    )
    with run_web_server() as other_port:
        second = open_app(other_port.url + first.page.url[first.page.url.index("#") :])
        assert second.board_snapshot == table
        for kind in ("settings", "games", "history", "puzzles", "exercises", "tables"):
            second.wait_for_stored(kind, lambda stored, kind=kind: stored == first.read_stored(kind))
        second.resign_game()
        wait_for_profile(second, owner_server, "history", lambda games: len(games) == 2)
    first.navigate("#/history")
    expect(first.locate(".saved")).to_have_count(2)

    first.tap(first.get_button("Delete").first)
    first.tap(first.locate("dialog .danger"))
    wait_for_profile(first, owner_server, "history", lambda games: len(games) == 1)
    expect(open_app(f"{owner_server.url}#/history").locate(".saved")).to_have_count(1)


def test_a_guest_keeps_the_history_when_the_browser_erases_script_storage(app, web_server):
    """Safari erases all that a script wrote, and leaves the cookies that a server set."""
    with app.page.expect_response(
        lambda reply: (
            "history/" in (reply.request.post_data or "") if reply.url.endswith("profile") else False
        )
    ):
        app.import_backup(load_sample_backup())
    session = app.page.context.new_cdp_session(app.page)
    app.page.goto("about:blank")
    session.send(
        "Storage.clearDataForOrigin",
        {"origin": web_server.url[:-1], "storageTypes": "indexeddb,local_storage"},
    )
    app.page.goto(web_server.url)
    expect(app.locate(".menu-card", has_text="3 positions")).to_be_visible()
    expect(app.locate(".saved")).to_have_count(2)


def test_a_guest_cannot_read_the_owners_profile_or_another_guests(data_directory):
    with run_web_server("--share") as web_server:
        owner_token = web_server.url.partition("=")[2]
        invitation = "".join(iter(web_server.output.readline, "Ctrl-C stops it.\n"))
        assert owner_token not in invitation
        owner = ProfileClient(web_server, authorization=f"Bearer {owner_token}")
        owner.sync(secret="the owner's")
        assert ProfileClient(web_server).sync() == 401
        proxied = {"authorization": f"Bearer {owner_token}"} | GUEST_HEADERS
        # A machine on no network prints no link for guests.
        tokens = re.findall(r"#token=(\S+)", invitation)[:1]
        for headers in [proxied, *({"authorization": f"Bearer {token}"} for token in tokens)]:
            guest = ProfileClient(
                web_server, **headers, cookie="funjai-profile=owner" if headers is proxied else ""
            )
            guest.session = owner.session
            guest.sync(secret="not stored")
            assert guest.texts == {}
            guest.sync(secret="a guest's")
            assert guest.texts == {"secret": "a guest's"}
        assert ProfileClient(web_server, authorization=f"Bearer {owner_token}").texts == {
            "secret": "the owner's"
        }


def test_a_write_over_an_unread_row_is_ignored(owner_server):
    first, second = ProfileClient(owner_server), ProfileClient(owner_server)
    first.sync(game="first")
    second.sync(game="second", other="second")
    assert second.texts == {"game": "first", "other": "second"}
    second.sync(game="merged")
    first.sync()
    assert first.texts == second.texts == {"game": "merged", "other": "second"}


def test_oversized_and_malformed_requests_are_rejected(owner_server):
    url = f"{owner_server.url}profile"
    valid = {"session": "", "cursor": 0, "writes": []}
    changes = {"cursor": 2**70}, {"cursor": "1"}, {"writes": [{"key": 1, "text": "a"}]}, {"session": "\ud800"}
    for body in (b"[", b"[]", b"\xff", *(json.dumps(valid | change).encode() for change in changes)):
        assert fetch_url(url, body)[0] == 400
    assert fetch_url(url)[0] == 405
    assert fetch_url(url, b" " * (MAX_REQUEST_BYTES + 1))[0] == 413
    assert fetch_url(url, json.dumps(valid).encode(), origin="http://other.example")[0] == 403
    guest, text = ProfileClient(owner_server, **GUEST_HEADERS), "x" * (MAX_GUEST_BYTES // 5)
    assert [guest.sync(**{str(index): text}) for index in range(5)] == [200] * 4 + [507]
    assert guest.sync(**{"0": ""}) == 200


def test_funjai_serve_stores_nothing_about_its_guests(open_app, data_directory):
    with run_server("--http-port", 0) as running:
        app = open_app(f"http://{running.addresses['HTTP']}/")
        app.deal_game()
        app.resign_game()
        assert app.page.context.cookies() == []
    assert [path.name for path in data_directory.iterdir()] == ["keys"]


def test_a_stored_profile_opens(open_app, owner_server, data_directory):
    with closing(sqlite3.connect(data_directory / "profiles.sqlite3")) as connection:
        connection.executescript((TEST_DATA_DIRECTORY / "formats/profiles-1.sql").read_text("utf-8"))
    app = open_app(f"{owner_server.url}#/history")
    expect(app.locate(".saved strong")).to_have_text("3 : 56 · Skilled")


def test_a_damaged_profile_file_is_reported_and_not_modified(open_app, owner_server, data_directory):
    path = data_directory / "profiles.sqlite3"
    path.write_bytes(b"mushroom" * 100)
    app = open_app(owner_server.url)
    expect(app.locate(".banner")).to_contain_text("in this browser only")
    app.tap("Close")
    app.deal_game()
    app.play_move()
    assert path.read_bytes() == b"mushroom" * 100


def test_the_terminals_games_appear_with_their_scores_and_puzzles(open_app, owner_server, data_directory):
    (data_directory / "records").mkdir()
    record = build_finished_record() | {"playerSeat": 0, "level": "LEVEL_CASUAL"}
    replay = record | {"playerSeat": 1, "moves": record["moves"][:8], "resignedSeat": 1}
    for name, content in {"1-own": record, "2-replay": replay, "3-damaged": record | {"deck": []}}.items():
        (data_directory / f"records/{name}.json").write_text(json.dumps(content))
    line = {
        "version": 1,
        "game": "2-replay",
        "level": "LEVEL_CASUAL",
        "outcome": "OUTCOME_LOSS",
        "helped": True,
    }
    (data_directory / "tally.jsonl").write_text(json.dumps(line))
    final_view = owner_server.call("ReplayGame", record=record)["positions"][-1]["view"]
    scores = f"{final_view['me']['score']} : {final_view['opponent']['score']}"

    app = open_app(f"{owner_server.url}#/history")
    expect(app.locate(".saved")).to_have_count(2)
    expect(app.locate(".saved", has_text="replay")).to_contain_text("You resigned · Casual")
    expect(app.locate(".saved", has_not_text="replay")).to_contain_text(f"{scores} · Casual")
    history = app.wait_for_stored("history", lambda games: all("reviewed" in game for game in games))
    assert min(game["reviewed"]["decisions"] for game in history) == 0
    assert len(app.read_stored("puzzles")) == 3

    run_funjai("play", "--level", "expert", "--first", "me", stdin_text="1\nresign\nyes\n")
    positions = owner_server.call("ReplayGame", record=record)["positions"]
    (data_directory / "finished-tables").mkdir()
    table = {"version": 1, "server": None, "steps": list(map(json.dumps, positions))}
    (data_directory / "finished-tables/table.json").write_text(json.dumps(table))
    (data_directory / "table").mkdir()
    (data_directory / "table/table.json").write_text(json.dumps(table))
    with FileLock(data_directory / "table/table.lock"):  # Simulates a terminal that is still running.
        assert ProfileClient(owner_server).list_data("tables") == []
    app.page.reload()
    expect(app.locate("tr", has_text="Expert").locator("td")).to_have_text(["–", "–", "1"])
    app.tap(app.locate(".saved a", has_text=f"{scores} · At a real table"))
    expect(app.locate(".result b")).to_have_text(scores)
    assert ProfileClient(owner_server, **GUEST_HEADERS).texts == {}
