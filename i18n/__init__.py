"""Translates the engine's cards, moves, events and errors with the catalogues of `funjai.locales`."""

from funjai.i18n.translator import ENGLISH, Translator, negotiate_translator

__all__ = ["ENGLISH", "Translator", "negotiate_translator"]
