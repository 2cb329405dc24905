"""Recovery from a reload, a server restart, a network failure, a double tap and a second tab."""

import time

import pytest
from playwright.sync_api import expect
from web.launchers import run_web_server
from web.samples import build_three_morels_record, load_sample_backup

from funjai.server.limits import MAX_MESSAGE_BYTES


def count_stored_turns(app):
    return len(app.read_stored("games")[0]["tokens"]) - 1


def test_a_game_persists_across_reload_and_server_restart(open_app, data_directory):
    with run_web_server() as first:
        app = open_app(first.url)
        app.deal_game()
        app.play_move()
        snapshot = app.board_snapshot
        app.page.reload()
        assert app.board_snapshot == snapshot
    move_count = app.log_entries.count()
    app.tap(app.find_default_move())
    expect(app.locate(".banner")).to_contain_text("The server does not answer")
    with run_web_server(port=first.port):
        app.tap("Try again")
        app.wait_for_move(move_count + 1)
    assert count_stored_turns(app) == 2


def drop_response(route):
    route.fetch()
    route.abort()


def respond_exhausted(route, reason):
    """Refuse the call as the server does for `reason`."""
    details = [{"type": "google.rpc.ErrorInfo", "value": "", "debug": {"reason": reason}}]
    route.fulfill(status=429, json={"code": "resource_exhausted", "message": reason, "details": details})


@pytest.mark.parametrize(
    ("inject_fault", "message"),
    [(drop_response, "does not answer"), (lambda route: respond_exhausted(route, "BUSY"), "is busy")],
)
def test_retry_applies_a_failed_move_exactly_once(app, inject_fault, message):
    app.deal_game()
    app.page.route("**/PlayTurn", inject_fault, times=1)
    app.tap(app.get_slot(1))
    expect(app.locate(".banner")).to_contain_text(message)
    assert count_stored_turns(app) == 0
    app.play_move(app.get_button("Try again"))
    assert (count_stored_turns(app), app.locate(".banner").count()) == (1, 0)


def test_a_permanent_refusal_shows_the_servers_message_and_offers_no_retry(app):
    app.open_record(build_three_morels_record() | {"forfeitCause": "x" * MAX_MESSAGE_BYTES})
    expect(app.locate(".banner")).to_contain_text("too large")
    expect(app.locate(".banner button")).to_have_accessible_name("Close")
    app.deal_game()
    app.page.route("**/PlayTurn", lambda route: respond_exhausted(route, "OVER_CAP"))
    app.tap(app.get_slot(1))
    expect(app.locate(".banner p")).to_have_text("OVER_CAP")
    expect(app.locate(".banner button")).to_have_accessible_name("Close")


def test_a_failed_move_is_retried_on_the_online_event(app):
    app.deal_game()
    app.page.context.set_offline(True)
    app.tap(app.get_slot(1))
    app.locate(".banner").wait_for()
    app.page.context.set_offline(False)
    app.wait_for_move(1)
    assert count_stored_turns(app) == 1


def test_a_burst_of_taps_makes_one_move(app):
    app.continue_from_record(build_three_morels_record())
    box, start = app.get_slot(1).bounding_box(), time.time()
    app.click_at_time(box, start)
    app.wait_for_move(1)
    for seconds in (0.37, 0.74, 1.11):
        app.click_at_time(box, start + seconds)
    app.wait_until_idle()
    assert count_stored_turns(app) == 1
    move_count = app.log_entries.count()
    app.click_at_time(box, time.time() + 2)
    app.wait_for_move(move_count + 1)
    assert count_stored_turns(app) == 2


def test_a_pending_request_is_shown_ignores_taps_and_follows_the_language(app):
    app.continue_from_record(build_three_morels_record())
    held_routes = []
    app.page.route("**/PlayTurn", lambda route: held_routes.append(route))
    app.tap(app.get_slot(1))
    expect(app.get_slot(1)).to_have_attribute("data-highlight", "chosen")
    app.tap(app.get_slot(2))
    expect(app.locate(".waiting")).to_contain_text("Waiting for the server")
    app.tap("한국어")
    expect(app.get_slot(1)).to_contain_text("뽕나무버섯")
    app.page.unroute("**/PlayTurn")
    app.wait_for_move(1)
    assert (len(held_routes), count_stored_turns(app)) == (1, 1)
    expect(app.log_entries.last).to_contain_text("가져왔습니다")


def test_a_game_of_another_server_says_so(unsynced_app):
    app = unsynced_app
    app.import_backup(load_sample_backup() | {"history": []})
    app.tap(app.locate(".saved a", has_text="Against"))
    expect(app.locate(".load-failure")).to_contain_text("started on another server")
    assert app.locate(".loading").count() == 0


def test_two_tabs_share_one_game(app):
    app.deal_game()
    other = app.open_second_tab()
    other.wait_until_idle()
    app.page.bring_to_front()  # A background tab renders one frame per second.
    app.play_move()
    other.page.bring_to_front()
    expect(other.log_entries).to_have_count(app.log_entries.count())
    other.wait_until_idle()
    other.play_move()
    expect(app.log_entries).to_have_count(other.log_entries.count())
    assert app.board_snapshot == other.board_snapshot
    app.page.bring_to_front()
    app.resign_game()
    expect(other.locate("h1")).to_have_text("Review")
    assert (len(other.read_stored("history")), other.script_errors) == (1, [])


@pytest.mark.parametrize("action", ["move", "resign"])
@pytest.mark.parametrize("exit_method", ["Home", "Back"])
def test_a_failed_action_is_dropped_on_leaving_the_game(app, action, exit_method):
    app.deal_game()
    requests = []
    app.page.on("request", lambda request: "PlayTurn" in request.url and requests.append(request))
    app.page.route("**/PlayTurn", lambda route: route.abort(), times=1)
    if action == "move":
        app.tap(app.get_slot(1))
    else:
        for target in ("More", "Resign", app.locate("dialog .danger")):
            app.tap(target)
    app.locate(".banner").wait_for()
    if exit_method == "Home":
        app.tap(app.page.get_by_role("link", name="Home"))
    else:
        app.page.go_back()
    app.tap(app.locate(".saved a", has_text="Against Beginner"))
    app.wait_until_idle()
    assert (len(requests), count_stored_turns(app), app.read_stored("history")) == (1, 0, [])
    assert app.locate(".banner").count() == 0


def test_a_failed_hint_does_not_mark_the_game_as_assisted(app):
    app.deal_game()
    app.page.route("**/Analyze", lambda route: route.abort(), times=1)
    app.tap("Hint")
    app.locate(".banner").wait_for()
    assert not app.read_stored("games")[0]["helped"]
    app.tap("Try again")
    app.wait_for_stored("games", lambda games: games[0]["helped"])
