"""`funjai web --share`, with the server and the browser in two network namespaces. It needs root.

`make test-platforms` runs this file.
"""

import os
import re
import shlex
import shutil
import subprocess
from itertools import takewhile

import pytest
from playwright.sync_api import expect
from servers import FUNJAI_EXECUTABLE
from web.launchers import find_chromium, launch_chromium, skip_for_missing_dependency
from web.page_object import PageObject

SERVER_ADDRESS, PHONE_ADDRESS = "192.168.77.1", "192.168.77.2"


def run_ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)


@pytest.fixture
def namespaces():
    """Yield the names of the server's and the phone's namespace. Their only link is to each other."""
    if not shutil.which("ip") or os.geteuid() != 0:
        skip_for_missing_dependency("root, and iproute2")
    server, phone = names = [f"funjai-{role}-{os.getpid()}" for role in ("server", "phone")]
    try:
        for name in names:
            run_ip(f"netns add {name}")
        run_ip(f"-netns {server} link add eth0 type veth peer name eth0 netns {phone}")
        for name, address in zip(names, (SERVER_ADDRESS, PHONE_ADDRESS), strict=True):
            run_ip(f"-netns {name} address add {address}/24 dev eth0")
            for interface in ("lo", "eth0"):
                run_ip(f"-netns {name} link set {interface} up")
        yield names
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)


@pytest.fixture
def guest_link(namespaces, data_directory):
    """Run the server in its namespace, and yield the link that it prints for a phone."""
    command = ["ip", "netns", "exec", namespaces[0], FUNJAI_EXECUTABLE, "web", "--share", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            output = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            [link] = re.findall(r"scan the code or open (\S+)", output)
            yield link
        finally:
            process.kill()


@pytest.fixture
def phone_browser(namespaces, tmp_path):
    launcher = tmp_path / "chromium"
    launcher.write_text(
        f'#!/bin/sh\nexec ip netns exec {namespaces[1]} {shlex.quote(find_chromium())} "$@"\n'
    )
    launcher.chmod(0o755)
    with launch_chromium(launcher) as running:
        yield running


def test_a_phone_plays_by_the_printed_link_and_has_its_own_profile(guest_link, phone_browser):
    assert guest_link.startswith(f"http://{SERVER_ADDRESS}:")
    app = PageObject.open_page(phone_browser, guest_link)
    assert not app.page.evaluate("isSecureContext")
    app.deal_game()
    app.play_to_end()
    app.tap("Review")
    expect(app.locate(".lead-bar")).to_have_count(2)
    assert b"deck" in app.download_file("Save").read_bytes()

    # A browser with only the guest's cookie gets the history from the server.
    restored = PageObject.open_page(phone_browser, "about:blank")
    restored.page.context.add_cookies(app.page.context.cookies())
    restored.page.goto(guest_link)
    restored.locate(".hero").wait_for()
    restored.navigate("#/history")
    expect(restored.locate(".saved")).to_have_count(1)

    stranger = PageObject.open_page(phone_browser, guest_link.partition("#")[0])
    stranger.page.get_by_label("Access token").fill(guest_link)
    stranger.tap("Connect")
    stranger.locate(".hero").wait_for()
    stranger.navigate("#/history")
    expect(stranger.locate("main")).to_contain_text("Finished games will be here")
    assert app.script_errors + restored.script_errors + stranger.script_errors == []
