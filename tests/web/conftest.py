import shutil

import pytest
from servers import TEST_DATA_DIRECTORY
from web.launchers import GUEST_HEADERS, launch_chromium, run_web_server
from web.page_object import PageObject


@pytest.fixture(scope="session")
def web_server(_isolated_environment, tmp_path_factory):
    """Run `funjai web` with the key that encrypted the game tokens of the sample backup."""
    keys = shutil.copy(TEST_DATA_DIRECTORY / "formats/keys-1", tmp_path_factory.mktemp("keys"))
    with run_web_server("--key-file", keys) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """Launch Chromium. The scope is one module, because Playwright occupies the thread's event loop."""
    with launch_chromium() as running:
        yield running


@pytest.fixture
def open_app(browser, request):
    """Yield a function that opens the page in a new browser context. A script error fails the test.

    Without `url`, it connects to the shared server as a proxied guest, and so gets a separate profile.
    """
    apps = []

    def open_app(url=None, **options):
        if not url:
            url, options["extra_http_headers"] = request.getfixturevalue("web_server").url, GUEST_HEADERS
        apps.append(PageObject.open_page(browser, url, **options))
        return apps[-1]

    yield open_app
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.script_errors] == []


@pytest.fixture
def unsynced_app(open_app, server):
    """Open the page of `funjai serve`, which has no profiles, so the browser holds the only copy."""
    return open_app(f"http://{server.addresses['HTTP']}/")


@pytest.fixture
def app(open_app):
    return open_app()
