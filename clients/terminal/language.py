"""The terminal's texts and command names, from `locales/*/terminal.ftl` and `commands.ftl`."""

from funjai.clients.client import ServiceError
from funjai.locales.catalogue import load_catalogue
from funjai.locales.discovery import DEFAULT_LANGUAGE, MORELS_LANGUAGE, list_languages
from funjai.locales.negotiation import detect_system_language, match_language


def format_sentence(text: str) -> str:
    """Return `text` with a capital first letter, and with a period unless it has end punctuation."""
    ending = "" if text.endswith((".", "?")) else "."
    return text[:1].upper() + text[1:] + ending


def list_command_spellings(language: str, command: str) -> list[str]:
    """Return what may be typed for `command` in `language`. The first spelling is the one to show."""
    return load_catalogue(language, "commands").translate(command).split(", ")


class TerminalTranslator:
    """Translates the terminal's messages into the language `code`."""

    def __init__(self, name: str | None = None, morels: bool = False) -> None:
        """Choose the language by its tag or locale `name`, or by default from the environment.

        With `morels`, English has the card names of the US edition.
        """
        code = match_language(name) if name else detect_system_language()
        if code is None:
            raise ValueError(f"--lang is one of {', '.join(list_languages())}, not '{name}'")
        self.code = MORELS_LANGUAGE if morels and code == DEFAULT_LANGUAGE else code
        self._catalogue = load_catalogue(self.code, "terminal")

    def translate(self, key: str, /, **parameters: object) -> str:
        """Return the message `key`, formatted with `parameters`."""
        return self._catalogue.translate(key, **parameters)

    def get_command_name(self, command: str) -> str:
        """Return the spelling of `command` to show in this language."""
        return list_command_spellings(self.code, command)[0]

    def format_error(self, error: ServiceError, server: str = "") -> str:
        """Return the cause of `error` as a sentence without its field path. `server` is the address."""
        if not error.facts and error.reason in ("UNAVAILABLE", "DEADLINE_EXCEEDED"):
            return self.translate(error.reason.lower(), server=server)
        return format_sentence(str(error).removeprefix(f"{error.facts.get('field')}: "))
