"""Sanitizes user input, such as a player's name, for display on one line, and measures it in graphemes."""

import re

from wcwidth import iter_graphemes

# Zero-width spaces, the soft hyphen, the BOM and bidi controls. Joiners stay: emoji and scripts need them.
INVISIBLE_CHARACTERS = "\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
_INVISIBLE = re.compile(f"[{INVISIBLE_CHARACTERS}]")
_CONTROL_WHITESPACE = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def sanitize_line(text: str) -> str:
    """Return `text` as one line without padding. Visible characters are neither changed nor normalized.

    Invisible characters are removed, a run of line breaks or tabs becomes a space, and other controls `?`.
    """
    return _CONTROL.sub("?", _CONTROL_WHITESPACE.sub(" ", _INVISIBLE.sub("", text))).strip()


def count_graphemes(text: str) -> int:
    """Count the extended grapheme clusters of `text`: an NFD syllable or an emoji sequence is one."""
    return sum(1 for _ in iter_graphemes(text))
