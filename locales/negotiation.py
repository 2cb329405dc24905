"""Chooses an available language from a locale name, the environment or an Accept-Language header.

Babel and Werkzeug are slow to import, so each is imported only for input that needs it.
"""

import locale
import os
from functools import lru_cache

from funjai.locales.discovery import DEFAULT_LANGUAGE, MORELS_LANGUAGE, list_languages


def match_language(name: str) -> str | None:
    """Return the available language for the tag or locale `name`, such as "ko-KR" or "ko_KR.UTF-8"."""
    tag = name.strip().partition(".")[0].partition("@")[0].replace("_", "-").lower()
    languages = {language.lower(): language for language in (*list_languages(), MORELS_LANGUAGE)}
    if tag in languages:
        return languages[tag]

    from babel import negotiate_locale

    # Windows names a locale in English, as in "Korean_Korea.949". `normalize` knows such names.
    normalized_tag = locale.normalize(tag.partition("-")[0]).partition(".")[0].replace("_", "-")
    match = negotiate_locale([tag, normalized_tag], languages, sep="-")
    return languages[match.lower()] if match else None


def detect_system_language() -> str:
    """Return the first available language of the list in LANGUAGE, or else that of the locale."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale_name = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    for name in filter(None, (*os.environ.get("LANGUAGE", "").split(":"), locale_name)):
        if language := match_language(name):
            return language
    return DEFAULT_LANGUAGE


@lru_cache(maxsize=64)
def negotiate_language(accept_language: str) -> str:
    """Return the available language that the header value `accept_language` prefers, or the default."""
    if not accept_language or accept_language in list_languages():
        return accept_language or DEFAULT_LANGUAGE

    from werkzeug.datastructures import Accept
    from werkzeug.http import parse_accept_header

    # Tags are matched first, because Werkzeug's LanguageAccept would answer "ko-KR, en;q=0.5" in English.
    ranges = [(match_language(tag) or tag, quality) for tag, quality in parse_accept_header(accept_language)]
    # The header's order breaks ties.
    named_languages = [tag for tag, _ in ranges if tag in (*list_languages(), MORELS_LANGUAGE)]
    return Accept(ranges).best_match([*named_languages, *list_languages()], DEFAULT_LANGUAGE)
