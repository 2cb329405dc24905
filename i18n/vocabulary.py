"""The vocabulary in which the service parses typed cards and moves."""

from functools import cache

from funjai.engine.parsing.vocabulary import Vocabulary, load_vocabulary
from funjai.locales.discovery import list_languages


@cache
def get_vocabulary() -> Vocabulary:
    """Return the vocabulary of all languages together, whatever the language of a call."""
    return load_vocabulary(list_languages(), allows_bare_names=True)
