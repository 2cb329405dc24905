"""Finds the catalogue files. A language is a directory that is named by its tag and holds `.ftl` files."""

import os
import re
from functools import cache
from pathlib import Path

DEFAULT_LANGUAGE = "en"
# English with the card names of the US edition, Morels. It is derived from the English files.
MORELS_LANGUAGE = "en-x-morels"
_MORELS_NAMES = {"Birch Bolete": "Fairy Ring", "Fly Agaric": "Destroying Angel"}
SEARCH_PATH_VARIABLE = "FUNJAI_LOCALE_PATH"
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?")


@cache
def _get_search_path() -> tuple[Path, ...]:
    """Return the directories of `SEARCH_PATH_VARIABLE`, and then this package's."""
    entries = os.environ.get(SEARCH_PATH_VARIABLE, "").split(os.pathsep)
    return (*(Path(entry) for entry in entries if entry), Path(__file__).parent)


@cache
def list_languages() -> tuple[str, ...]:
    """Return the tags of all languages: `DEFAULT_LANGUAGE` first, and the others in alphabetical order."""
    names = {path.parent.name for directory in _get_search_path() for path in directory.glob("*/*.ftl")}
    return (DEFAULT_LANGUAGE, *sorted(filter(_LANGUAGE_TAG.fullmatch, names - {DEFAULT_LANGUAGE})))


def read_source(language: str, domain: str) -> str:
    """Return the text of the first `language`/`domain`.ftl on the search path, or "" if there is none."""
    if language == MORELS_LANGUAGE:
        source = read_source(DEFAULT_LANGUAGE, domain)
        for name, morels_name in _MORELS_NAMES.items():
            for convert_case in (str.title, str.capitalize, str.lower):
                source = source.replace(convert_case(name), convert_case(morels_name))
        return source
    for directory in _get_search_path():
        path = directory / language / f"{domain}.ftl"
        if path.is_file():
            try:
                return path.read_text("utf-8-sig")
            except UnicodeDecodeError:
                raise ValueError(f"the catalogue {path} is not UTF-8 text") from None
    return ""
