"""Installation as an app: the manifest, the access token, the offline start and upgrades."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect
from servers import TEST_DATA_DIRECTORY
from web.launchers import fetch_url, run_web_server

_LIST_CACHED_URLS_SCRIPT = """async () => {
    const openCaches = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(openCaches.map(cache => cache.keys()))).flat().map(({ url }) => url);
}"""


def send_cdp_command(app, method, **parameters):
    return app.page.context.new_cdp_session(app.page).send(method, parameters)


def read_manifest(app):
    """Return the URL and the JSON content of the manifest that Chromium loads for `app`."""
    result = send_cdp_command(app, "Page.getAppManifest")
    assert result["errors"] == []
    return result["url"], json.loads(result["data"])


def open_as_safari(open_app, url, is_installed):
    """Open `url` with empty storage and with WebKit's `navigator.standalone` set to `is_installed`."""
    app = open_app("about:blank")
    app.page.add_init_script(f"navigator.standalone = {json.dumps(is_installed)}")
    app.page.goto(url)
    return app


def wait_for_cached_version(app, url):
    """Wait until the service worker is active and caches only the version that `url` serves."""
    version = fetch_url(f"{url}version.txt")[2].decode()
    app.page.evaluate("navigator.serviceWorker.ready")
    app.wait_until(
        lambda: app.page.evaluate(_LIST_CACHED_URLS_SCRIPT),
        lambda urls: urls and all(version in cached_url for cached_url in urls),
    )


def test_the_manifest_is_installable_and_has_no_token(open_app, web_server):
    app = open_app(f"{web_server.url}#token=mushroom")
    url, manifest = read_manifest(app)
    # Only a full Chromium reports errors. The headless shell relies on the assertions below.
    errors = send_cdp_command(app, "Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert manifest["name"] == "Funjai"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert (urljoin(url, manifest["start_url"]), manifest["display"]) == (web_server.url, "standalone")
    for icon in manifest["icons"]:
        _, headers, content = fetch_url(urljoin(url, icon["src"]))
        png_size = "x".join(str(int.from_bytes(content[offset : offset + 4], "big")) for offset in (16, 20))
        assert (headers["Content-Type"], png_size) == (icon["type"], icon["sizes"])


def test_an_app_with_separate_storage_gets_the_token_and_keeps_a_newer_one(open_app, web_server):
    tab = open_as_safari(open_app, f"{web_server.url}#token=first", is_installed=False)
    tab.get_button("Play").wait_for()
    with tab.page.expect_event("load"):
        tab.navigate("#token=a%2Bb")
    url, manifest = read_manifest(tab)
    assert url.startswith("blob:")

    app = open_as_safari(open_app, "about:blank", is_installed=True)

    def launch_app():
        """Open `start_url`, and return the Authorization header of the first call."""
        app.page.goto("about:blank")
        with app.page.expect_request("**/GetInfo") as request:
            app.page.goto(manifest["start_url"])
        return request.value.headers["authorization"]

    app.page.route(
        "**/GetInfo", lambda route: route.fulfill(status=401, json={"code": "unauthenticated"}), times=1
    )
    assert launch_app() == "Bearer a+b"
    expect(app.locate(".banner")).to_contain_text("copy its link, and paste it here")
    app.page.get_by_label("Access token").fill(f"{web_server.url}#token=newer")
    app.tap("Connect")
    app.get_button("Play").wait_for()
    assert launch_app() == "Bearer newer"


def test_the_page_opens_offline_and_reloads_after_an_upgrade(open_app, data_directory, monkeypatch):
    with run_web_server() as old_server:
        app = open_app(old_server.url, service_workers="allow")
        app.deal_game()
        app.play_move()
        wait_for_cached_version(app, old_server.url)
    send_cdp_command(app, "Network.clearBrowserCache")
    app.page.reload()
    expect(app.locate(".banner")).to_contain_text("The server does not answer")

    monkeypatch.setenv("FUNJAI_LOCALE_PATH", str(TEST_DATA_DIRECTORY / "locales"))  # Adds Polish.
    with run_web_server(port=old_server.port) as new_server:
        with app.page.expect_response("**/version.txt"):
            app.tap("Try again")
        app.wait_until_idle()
        app.play_move()
        snapshot = app.board_snapshot
        assert app.locate("option", has_text="Polski").count() == 0  # No reload interrupts the game.

        with app.page.expect_event("load"):
            app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert app.board_snapshot == snapshot
        assert app.locate("option", has_text="Polski").count() == 1
        app.page.evaluate("navigator.serviceWorker.ready.then(registration => void registration.update())")
        wait_for_cached_version(app, new_server.url)


def test_an_upgrade_waits_for_data_that_is_only_in_memory(unsynced_app):
    app = unsynced_app
    app.get_button("Play").wait_for()
    app.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('quota') } }")
    app.deal_game()
    app.page.route("**/version.txt", lambda route: route.fulfill(body="0" * 16))
    with app.page.expect_response("**/version.txt"):
        app.navigate("#/")
    app.tap(app.get_button("Close"))
    app.tap(app.locate(".saved a"))
    app.wait_until_idle()
