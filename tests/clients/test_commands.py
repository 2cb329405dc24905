"""The terminal's commands and its choice of language."""

import pytest
from servers import run_funjai

from funjai.clients.terminal import commands
from funjai.clients.terminal.language import TerminalTranslator


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("HINT", ("hint", "")),
        ("힌트", ("hint", "")),
        ("해", ("go", "")),
        ("ㅕ", ("undo", "")),
        ("새 게임", ("new", "")),
        ("new 2", ("new", "2")),
        ("n por", (None, "n por")),
        ("목", (None, "목")),
        ("mo", (None, "mo")),
    ],
)
def test_commands_are_parsed_in_any_language_and_keyboard_layout(line, expected):
    assert commands.parse_command(line, *commands.SHARED_COMMANDS) == expected


@pytest.mark.parametrize(
    ("locale", "code"), [("ko_KR.UTF-8", "ko"), ("Korean_Korea.949", "ko"), ("kok_IN", "en"), ("", "en")]
)
def test_the_locale_chooses_the_language(monkeypatch, locale, code):
    monkeypatch.setenv("LANG", locale)
    assert TerminalTranslator().code == code


def test_the_help_is_in_the_chosen_language():
    for result in (
        run_funjai("play", "--help", env={"FUNJAI_LANG": "ko"}),
        run_funjai("play", "--lang=ko", "--help"),
    ):
        assert "봇과 게임을 합니다" in result.stdout
