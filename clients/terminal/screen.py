"""Terminal output, and line input with completion. Standard input and output may be pipes."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

from funjai.clients.terminal.board import MAX_WIDTH
from funjai.clients.terminal.language import TerminalTranslator
from funjai.system.console import SanitizedRenderable, replace_control_characters

MAX_LINE_LENGTH = 1000
_LIVE_TEXT_REFRESH_SECONDS = 0.15
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_DUMB_TERMINAL_BLANK_LINE_COUNT = 200


def _discard_typeahead() -> None:
    """Discard the keys that no prompt has read, so that a doubled Enter does not answer the next one."""
    from prompt_toolkit.application import get_app_session
    from prompt_toolkit.input.typeahead import clear_typeahead

    terminal_input = get_app_session().input
    with terminal_input.raw_mode():
        terminal_input.read_keys()
    clear_typeahead(terminal_input)


class Screen:
    """Prints sanitized text on standard output and reads lines from standard input."""

    def __init__(self, translator: TerminalTranslator) -> None:
        self.translator = translator
        self._console = Console(markup=False, highlight=False, emoji=False)
        self.is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._history: list[str] = []

    @property
    def width(self) -> int:
        """The number of terminal columns to use, at most MAX_WIDTH."""
        return min(self._console.width, MAX_WIDTH)

    def print_output(self, content: RenderableType = "", style: str = "") -> None:
        """Print `content`, wrapped and without control characters. `style` applies only to a string."""
        self._console.print(
            SanitizedRenderable(Text(content, style) if isinstance(content, str) else content),
            width=self.width,
        )

    def print_fitted(self, render: Callable[[bool], RenderableType], reserved_line_count: int = 0) -> None:
        """Print a blank line and `render(is_compact)`.

        It is compact only if `reserved_line_count` lines and the prompt would not fit below it.
        """
        content, options = render(False), self._console.options.update_width(self.width)
        is_too_tall = (
            len(self._console.render_lines(content, options)) + reserved_line_count >= self._console.height
        )
        self.print_output()
        self.print_output(render(True) if is_too_tall else content)

    @contextmanager
    def show_status(self) -> Iterator[Callable[[str], None]]:
        """Yield a function that replaces a temporary line below the output. A pipe does not get that line."""
        if not self._console.is_terminal:
            yield lambda _: None
            return
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            yield lambda text: live.update(Text(text, "dim"), refresh=True)

    def clear_private_output(self) -> None:
        """Erase the screen, its scrollback, the input history and keys typed ahead, unless it is a pipe."""
        self._history.clear()
        if not sys.stdout.isatty():
            print()
        elif self._console.legacy_windows:
            os.system("cls")  # This console has no escape sequences. `cls` erases its whole buffer.
        elif self._console.is_dumb_terminal:
            print("\n" * _DUMB_TERMINAL_BLANK_LINE_COUNT)
        else:
            print(_ERASE_SCREEN_AND_SCROLLBACK, end="", flush=True)
        if self.is_interactive:
            _discard_typeahead()

    def print_unwrapped(self, text: str, style: str = "") -> None:
        """Print `text` without inserting line breaks, so that a path in it can be copied."""
        self._console.print(Text(replace_control_characters(text), style), soft_wrap=True)

    def print_error(self, text: str) -> None:
        """Print `text` in yellow on standard output."""
        self.print_output(text, "yellow")

    def print_damaged_file(self, path: Path, error: Exception) -> None:
        """Print that reading `path` raised `error`, and that the file is unchanged."""
        self.print_unwrapped(self.translator.translate("damaged_save", path=path, cause=error), "yellow")

    def read_input(
        self,
        prompt: str,
        completions: Sequence[str] = (),
        complete_by_word: bool = False,
        get_live_text: Callable[[], str] | None = None,
    ) -> str:
        """Return the next stripped line of at most MAX_LINE_LENGTH, or raise EOFError at end of input.

        Tab completes from `completions`: the last word if `complete_by_word`, or else the whole line.
        In a terminal, the lines of `get_live_text` are shown above the prompt, and refreshed while it waits.
        """
        while (
            len(line := self._read_line(prompt, completions, complete_by_word, get_live_text))
            > MAX_LINE_LENGTH
        ):
            self.print_error(self.translator.translate("line_too_long", limit=MAX_LINE_LENGTH))
        return line

    def _read_line(
        self,
        prompt: str,
        completions: Sequence[str],
        complete_by_word: bool,
        get_live_text: Callable[[], str] | None,
    ) -> str:
        """Print `prompt` and return one stripped line of any length. A line from a pipe is echoed."""
        prompt = replace_control_characters(prompt)
        if not self.is_interactive:
            print(prompt, end="", flush=True)
            line = sys.stdin.readline()
            print("".join(filter(str.isprintable, line[:MAX_LINE_LENGTH].strip())))
            if not line:
                raise EOFError
            return line.strip()
        # prompt_toolkit is slow to import, and is not needed for a pipe.
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.shortcuts import CompleteStyle

        def get_message() -> str:
            """Return the prompt, after the live text until the line is accepted."""
            if not get_live_text or session.app.is_done:
                return prompt
            return f"{replace_control_characters(get_live_text())}\n{prompt}"

        session: PromptSession[str] = PromptSession(
            get_message,
            refresh_interval=_LIVE_TEXT_REFRESH_SECONDS if get_live_text else 0,
            completer=WordCompleter(
                list(dict.fromkeys(completions)), ignore_case=True, sentence=not complete_by_word
            ),
            complete_style=CompleteStyle.READLINE_LIKE,  # A menu would scroll the board out of view.
            history=InMemoryHistory(self._history),
        )
        line = session.prompt().strip()
        if line:
            self._history.append(line)
        return line
