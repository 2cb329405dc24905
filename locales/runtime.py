"""Adapts Fluent's runtime: converts message parameters, and defines the functions that catalogues call."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from functools import lru_cache, partial
from numbers import Integral
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal, format_percent
from fluent.runtime import FluentBundle
from fluent.runtime.types import FluentInt
from fluent.syntax.ast import Resource

from funjai.locales.discovery import DEFAULT_LANGUAGE

_MAX_TEXT_LENGTH = 2400  # Fluent refuses a placeable of over 2,500 characters.
_MAX_INTEGER = 10**20  # Babel formats numbers with a precision of 28 digits.


@lru_cache(maxsize=1024)
def _format_percentage(percentage: int, locale: Locale) -> str:
    """Return `percentage`, on a scale of 0 to 100, in the percent format of `locale`."""
    return format_percent(Decimal(percentage) / 100, locale=locale)


def _format_fraction(locale: Locale, fraction: float) -> str:
    """Format `fraction` as a whole percentage: 0.256 is "26%"."""
    return _format_percentage(round(fraction * 100), locale)


def _format_number(locale: Locale, number: float, digits: int = 0, sign: str = "negative") -> str:
    """Format `number` with grouping and `digits` decimals. With `sign` "always", a plus is shown too."""
    pattern = f"#,##0.{'0' * digits}" if digits else "#,##0"
    if sign == "always":
        pattern = f"+{pattern};-{pattern}"
    return format_decimal(Decimal(f"{number:.{int(digits)}f}"), pattern, locale)


def _match_pattern(text: str, pattern: str) -> str:
    """Return "yes" if the regular expression `pattern` matches in `text`, decomposed to NFD, or else "no"."""
    return "yes" if re.search(pattern, unicodedata.normalize("NFD", text)) else "no"


def create_bundle(language: str, resource: Resource) -> FluentBundle:
    """Return a bundle of `resource`. A `language` that CLDR lacks gets the default language's rules."""
    try:
        locale = Locale.parse(language.partition("-x-")[0], sep="-")
    except UnknownLocaleError:
        locale = Locale(DEFAULT_LANGUAGE)
    functions: dict[str, Callable[..., Any]] = {
        "DECIMAL": partial(_format_number, locale),
        "LOWERCASE": str.lower,
        "MATCHES": _match_pattern,
        "PERCENT": partial(_format_fraction, locale),
    }
    bundle = FluentBundle([str(locale)], functions, use_isolating=False)
    bundle.add_resource(resource)
    return bundle


@lru_cache(maxsize=1024)
def _create_ungrouped_integer(value: int) -> FluentInt:
    """Return `value` as a Fluent integer that is formatted without thousands separators."""
    return FluentInt(value, useGrouping=False)


def _convert_parameter(value: object) -> object:
    """Return `value` as a number, which can select a plural form, or else as text."""
    if isinstance(value, float):
        return value
    if isinstance(value, Integral) and not isinstance(value, Enum | bool) and abs(int(value)) < _MAX_INTEGER:
        return _create_ungrouped_integer(int(value))
    text = str(value)
    return text if len(text) <= _MAX_TEXT_LENGTH else f"{text[:_MAX_TEXT_LENGTH]}…"


def format_message(bundle: FluentBundle, message_id: str, parameters: Mapping[str, object]) -> str | None:
    """Return the message `message_id` of `bundle` with `parameters`, or None if Fluent reports an error."""
    pattern = bundle.get_message(message_id).value
    assert pattern is not None
    converted_parameters = {name: _convert_parameter(value) for name, value in parameters.items()}
    text, errors = bundle.format_pattern(pattern, converted_parameters)
    return None if errors else str(text)
