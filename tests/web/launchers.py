"""Launchers of `funjai web` and Chromium for the page's tests and benchmarks."""

import json
import os
import shutil
import subprocess
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import sync_playwright
from servers import FUNJAI_EXECUTABLE

TIMEOUT_SECONDS = 300  # Covers the first JIT compilation on a loaded machine.
GUEST_HEADERS = {"Forwarded": "for=192.0.2.1"}
_CHROMIUM_FLAGS = (
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
)


def skip_for_missing_dependency(dependency):
    """Skip the test because `dependency` is missing, or fail it in CI."""
    if os.environ.get("CI"):
        pytest.fail(f"tests may not skip in CI; missing dependency: {dependency}")
    pytest.skip(f"needs {dependency}")


def fetch_url(url, body=None, **headers):
    """GET `url`, or POST `body` to it, and return the response's status, headers and body."""
    request = urllib.request.Request(
        url, body, {name.replace("_", "-"): value for name, value in headers.items()}
    )
    try:
        response = urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


@dataclass
class WebServer:
    """A client of the Connect JSON API of the running server at `url`."""

    url: str
    output: object = None  # The server's stdout after its first line.

    @property
    def port(self):
        return urlsplit(self.url).port

    def post(self, method, request, **headers):
        """Send `request` to the RPC `method`, and return the HTTP status and the decoded JSON body."""
        url = urljoin(self.url, f"funjai.v1.Funjai/{method}")
        status, _, body = fetch_url(
            url, json.dumps(request).encode(), content_type="application/json", **headers
        )
        return status, json.loads(body)

    def call(self, method, **request):
        """Return the decoded response of the RPC `method`, and assert that it succeeded."""
        status, response = self.post(method, request)
        assert status == 200, response
        return response


@contextmanager
def run_web_server(*options, port=0):
    """Run `funjai web` with `options` on `port` (0 for any), and yield it once it serves RPCs."""
    command = [FUNJAI_EXECUTABLE, "web", "--no-browser", "--port", str(port), *map(str, options)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as process,
    ):
        try:
            if first_line := process.stdout.readline():
                web_server = WebServer(first_line.split()[-1], process.stdout)
                web_server.post("GetInfo", {})
                yield web_server
        finally:
            process.kill()
        log.seek(0)
        errors = log.read()
        assert first_line and "Traceback" not in errors, errors


def find_chromium():
    """Return the path of Chromium, from the variable CHROMIUM or from PATH.

    The headless shell is preferred. It has no browser UI, which doubles the CPU time of a short test.
    """
    executable_names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, executable_names)), None)
    if not path:
        skip_for_missing_dependency("Chromium: put it on PATH, or name it in the variable CHROMIUM")
    return path


@contextmanager
def launch_chromium(path=None):
    """Yield a headless Chromium, started from the executable `path` or else from `find_chromium()`."""
    path = path or find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=_CHROMIUM_FLAGS, timeout=1000 * TIMEOUT_SECONDS
        )
