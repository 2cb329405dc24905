"""Reads and writes the files that the player names, with localized errors."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from google.protobuf.message import Message

from funjai.clients.terminal import commands
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.storage import write_message

Content = TypeVar("Content")


def read_user_file(
    translator: TerminalTranslator, path: Path, read: Callable[[BinaryIO], Content]
) -> Content:
    """Return `read` of the file `path`, or of stdin for "-". Raise InvalidInputError on any failure."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            return read(file)
    except UnicodeDecodeError:
        raise commands.InvalidInputError(translator.translate("not_utf8", path=path)) from None
    except (ValueError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise commands.InvalidInputError(
            translator.translate("file_unreadable", path=path, cause=cause)
        ) from None


def parse_path(translator: TerminalTranslator, text: str) -> Path:
    """Return the absolute path that `text` names, with or without quotes, or raise InvalidInputError."""
    if not (text := text.strip().strip("\"'")):
        raise commands.InvalidInputError(translator.translate("file_name_required"))
    path = Path(text)
    with suppress(RuntimeError):  # There is no such home directory.
        path = path.expanduser()
    return path.absolute()


def export_message(screen: Screen, message: Message, path_text: str) -> None:
    """Write `message` to the file that `path_text` names. The player confirms replacing an existing one."""
    translate = screen.translator.translate
    path = parse_path(screen.translator, path_text)
    try:
        if path.is_file():
            answer = screen.read_input(translate("confirm_overwrite"))
            if commands.parse_choice(answer, "yes", "no") != "yes":
                screen.print_output(translate("file_kept"))
                return
        elif path.exists():
            raise ValueError("it is not a regular file")
        write_message(path, message)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        screen.print_unwrapped(translate("file_unwritable", path=path, cause=cause), "yellow")
    else:
        screen.print_unwrapped(translate("file_written", path=path))
