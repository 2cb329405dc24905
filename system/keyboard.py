"""Converts Hangul to the QWERTY keys that produce it on the standard two-set (Dubeolsik) layout."""

import unicodedata
from functools import lru_cache

# Keyed by the last word of the jamo's Unicode name.
_KEYS_BY_JAMO_NAME = {
    "PIEUP": "q", "CIEUC": "w", "TIKEUT": "e", "KIYEOK": "r", "SIOS": "t", "YO": "y", "YEO": "u", "YA": "i",
    "AE": "o", "E": "p", "MIEUM": "a", "NIEUN": "s", "IEUNG": "d", "RIEUL": "f", "HIEUH": "g", "O": "h",
    "EO": "j", "A": "k", "I": "l", "KHIEUKH": "z", "THIEUTH": "x", "CHIEUCH": "c", "PHIEUPH": "v", "YU": "b",
    "U": "n", "EU": "m", "YAE": "o", "YE": "p", "WA": "hk", "WAE": "ho", "OE": "hl", "WEO": "nj", "WE": "np",
    "WI": "nl", "YI": "ml",
}  # fmt: skip


@lru_cache(maxsize=1024)
def _get_keys(character: str) -> str:
    """Return the keys that type `character` if it is a Hangul jamo, and otherwise `character` itself."""
    name = unicodedata.name(character, "")
    if not name.startswith("HANGUL"):
        return character
    return "".join(
        _KEYS_BY_JAMO_NAME.get(jamo_name.removeprefix("SSANG"), "")
        for jamo_name in name.split()[-1].split("-")
    )


def to_keystrokes(text: str) -> str:
    """Replace the Hangul in `text` with its keys, ignoring Shift: `해` gives `go`, and `ㅇ` gives `d`."""
    return "".join(map(_get_keys, unicodedata.normalize("NFKD", text)))
