"""The choice of a language, by the Accept-Language header and by the environment."""

import pytest

from funjai.locales.negotiation import detect_system_language, negotiate_language


@pytest.mark.parametrize(
    ("header", "expected_language"),
    [
        ("", "en"),
        ("KO-kr", "ko"),
        ("ko_KR", "ko"),
        ("tlh, ko;q=0.5", "ko"),
        ("en-US,en;q=0.9,ko;q=0.8", "en"),
        ("ko-KR, en;q=0.5", "ko"),
        ("ko, en", "ko"),
        ("en;q=0.1, ko;q=0.2", "ko"),
        ("ko;q=0", "en"),
        ("kok, ko;q=x", "en"),
        ("*", "en"),
        ("en;q=0, ko;q=0.1, *;q=0.1", "ko"),
        (',;;q=,"../..', "en"),
    ],
)
def test_accept_language_selects_the_best_available_language(header, expected_language):
    assert negotiate_language(header) == expected_language


def test_a_wildcard_does_not_match_an_excluded_language():
    assert negotiate_language("en;q=0, *") != "en"


@pytest.mark.parametrize(
    ("variables", "expected_language"),
    [
        ({"LANGUAGE": "ko", "LANG": "en_US.UTF-8"}, "ko"),
        ({"LANGUAGE": "tlh:ko_KR:en"}, "ko"),
        ({"LANGUAGE": "tlh", "LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANGUAGE": "", "LC_ALL": "C", "LANG": "ko_KR.UTF-8"}, "en"),
    ],
)
def test_the_environment_chooses_the_language(monkeypatch, variables, expected_language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert detect_system_language() == expected_language
