"""Output to a terminal or a pipe, in which untrusted text cannot act as a control sequence."""

import io
import os
import re
import sys

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment

# Control characters except the newline, bidi controls, and the surrogates of an undecodable file name.
_UNSAFE_CHARACTERS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def replace_control_characters(text: str) -> str:
    """Return `text` with each character that a terminal could interpret replaced with `?`."""
    return _UNSAFE_CHARACTERS.sub("?", text)


class SanitizedRenderable:
    """Wraps a Rich renderable, replacing the control characters in its text and keeping its styles."""

    def __init__(self, renderable: RenderableType) -> None:
        self._renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return (
            Segment(replace_control_characters(text), style)
            for text, style, _ in console.render(self._renderable, options)
        )


def configure_standard_streams() -> None:
    """Open any missing standard stream on the null device, and use UTF-8 for those that are not terminals."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
