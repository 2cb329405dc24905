"""Serving of the page: size, caching, security headers, origin checks and access tokens."""

import gzip
import re

import pytest
import segno
from playwright.sync_api import expect
from servers import run_funjai, run_server
from web.launchers import WebServer, fetch_url, run_web_server

from funjai.cli.web import print_guest_links

FOREIGN_HOST = "other.example"


def test_the_first_load_is_small_and_same_origin(app, web_server):
    app.deal_game()
    entries = app.network_entries
    assert all(entry["name"].startswith(web_server.url) for entry in entries)
    assert 50_000 < sum(entry["transferSize"] for entry in entries) <= 200_000


def test_csp_blocks_inline_scripts_and_html_injection(browser, web_server):
    with browser.new_page() as page:
        page.goto(web_server.url)
        with pytest.raises(Exception, match="TrustedHTML"):
            page.evaluate("document.body.innerHTML = '<b>mushroom</b>'")
    policy = fetch_url(web_server.url)[1]["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"-src ([^;]*)", policy)) == {"'none'", "'self'", "'self' blob:"}
    assert re.findall(r"(\S+) 'self' blob:", policy) == ["manifest-src"]


def test_static_files_support_gzip_and_etags(web_server):
    version = fetch_url(f"{web_server.url}version.txt")[2].decode()
    script_url = f"{web_server.url}{version}/app.js"
    _, headers, plain = fetch_url(script_url)
    assert "immutable" in headers["Cache-Control"]
    assert fetch_url(web_server.url)[1]["Cache-Control"] == "no-cache"
    assert fetch_url(script_url.replace(version, "0" * 16))[0] == 404
    assert gzip.decompress(fetch_url(script_url, accept_encoding="gzip")[2]) == plain
    assert fetch_url(script_url, if_none_match=headers["ETag"])[::2] == (304, b"")
    assert fetch_url(f"{web_server.url}../package.json")[0] == 404


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("127.0.0.1", "127.0.0.1", 200),
        ("localhost", "localhost", 200),
        ("127.0.0.1", FOREIGN_HOST, 403),
        (FOREIGN_HOST, FOREIGN_HOST, 403),  # DNS rebinding.
    ],
)
def test_only_the_pages_own_host_and_origin_may_call(web_server, server, host, origin, status):
    for target in (web_server, WebServer(f"http://{server.addresses['HTTP']}/")):
        headers = {"host": f"{host}:{target.port}", "origin": f"http://{origin}:{target.port}"}
        assert target.post("GetInfo", {}, **headers)[0] == status
        assert fetch_url(target.url, **headers)[0] == status


def test_error_reason_and_metadata_are_plain_json(web_server):
    game = web_server.call("NewGame", seed=1, starter="SIDE_ME")["game"]
    status, error = web_server.post("PlayTurn", {"game": game, "text": "take 8"})
    error_info = error["details"][0]["debug"]
    assert (status, error_info["reason"], error_info["domain"]) == (400, "SLOT_COST", "funjai")
    assert error_info["metadata"].items() >= {"slot": "8", "cost": "6"}.items()


def test_a_port_in_use_is_explained(web_server):
    second = run_funjai("web", "--no-browser", "--port", web_server.port)
    assert second.returncode == 1
    assert f"open {web_server.url}" in second.stderr


def test_share_mode_requires_the_access_token(open_app, data_directory):
    with run_web_server("--share") as first:
        assert first.post("GetInfo", {})[0] == 401
        app = open_app(first.url)
        app.deal_game()
        assert "token" not in app.page.url
        app.tap("Settings")
        assert first.url.partition("=")[2] not in app.download_file("Export backup").read_text("utf-8")
    with run_web_server("--share", port=first.port) as second:
        app.page.reload()
        expect(app.locate(".banner")).to_contain_text("no longer valid. Scan the QR code again")
        other = app.open_second_tab()
        other.page.goto(second.url)
        expect(other.locate(".saved")).to_contain_text("Against Beginner")
        app.page.bring_to_front()
        app.wait_until_idle()
        assert app.locate(".banner").count() == 0


def test_the_printed_qr_code_encodes_the_link(capsys):
    link = "http://192.0.2.7:8686/#token=mushroom"
    print_guest_links([link])
    *lines, link_line, _ = capsys.readouterr().out.splitlines()
    dark_modules = [[int(cell in halves) for cell in line] for line in lines for halves in ("▄ ", "▀ ")]
    assert dark_modules[:-1] == [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    assert link in link_line


def test_funjai_serve_serves_the_page_with_token_and_tls(open_app, certificate):
    cert, key = certificate
    options = "--http-port", 0, "--tls-cert", cert, "--tls-key", key, "--token", "s3cret"
    with run_server(*options, token="s3cret", ca_file=cert) as running:
        app = open_app(f"https://{running.addresses['HTTP']}/", ignore_https_errors=True)
        app.page.get_by_label("Access token").fill(" s3cret ")
        app.tap("Connect")
        app.deal_game()
        app.play_move()
        app.page.reload()
        app.wait_until_idle()
