"""The menu that offers unfinished games for resuming."""

from collections.abc import Callable
from itertools import islice

from funjai.clients.client import ServiceError
from funjai.clients.terminal import commands
from funjai.clients.terminal.errors import CONNECTION_LOST_REASONS
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.system.files import get_data_directory
from funjai.system.spelling import normalize_phrase

MAX_SAVES_OFFERED = 5


def delete_save(screen: Screen, save: SavedGame) -> None:
    """Delete `save`, and print the cause of a failure on `screen`."""
    try:
        save.delete()
    except OSError as error:
        screen.print_error(screen.translator.translate("not_deleted", cause=error))


def _describe_load_error(
    translator: TerminalTranslator, save: SavedGame, server: str | None, error: Exception
) -> str:
    """Return a message that explains why loading `save` on `server` raised `error`."""
    if not isinstance(error, ServiceError):
        return translator.translate("damaged_save", path=save.path, cause=error)
    if save.server != server:
        return translator.translate(
            "other_server", path=save.path, server=save.server or translator.translate("local_server")
        )
    if error.reason == "BAD_TOKEN" and error.facts.get("form") == "whole":
        keys = translator.translate("server_keys", server=server) if server else get_data_directory() / "keys"
        return translator.translate("key_missing", path=save.path, keys=keys)
    return translator.translate("damaged_save", path=save.path, cause=translator.format_error(error))


def select_save(
    screen: Screen, kind: str, server: str | None, describe_step: Callable[[str], str]
) -> SavedGame | None:
    """Return the locked save of the subcommand `kind` that the player selects, or None for a new game.

    `server` is the address of the server, or None for a private one. `describe_step` returns a one-line
    summary of a step of a save.
    """

    def describe_save(save: SavedGame) -> str | None:
        """Read `save` and return its menu line. If it is unreadable, print the cause and return None."""
        try:
            save.read()
            return f"{save.name[:10]} | {describe_step(save.steps[-1])}"
        except (ValueError, OSError, ServiceError) as error:
            if isinstance(error, ServiceError) and error.reason in CONNECTION_LOST_REASONS:
                raise
            screen.print_unwrapped(_describe_load_error(screen.translator, save, server, error), "yellow")
            save.release_lock()
            return None

    readable_saves = (
        (save, line) for save in SavedGame.iterate_unfinished(kind) if (line := describe_save(save))
    )
    offers, selected_save = list(islice(readable_saves, MAX_SAVES_OFFERED)), None
    while offers and not selected_save:
        screen.print_output(screen.translator.translate("unfinished_games"), "bold")
        for number, (_, line) in enumerate(offers, 1):
            screen.print_output(f" {number}  {line}")
        *leading_words, answer = normalize_phrase(
            screen.read_input(screen.translator.translate("ask_resume"))
        ).split() or ["1"]
        choice = commands.parse_choice(answer, "yes", "no", "new", "quit")
        if choice == "quit":
            raise EOFError
        offer_by_number = {str(number): offer for number, offer in enumerate(offers, 1)}
        offer = offer_by_number.get("1" if choice == "yes" else answer)
        if offer and not leading_words:
            offers.remove(offer)
            selected_save, _ = offer
        elif offer and commands.parse_choice(leading_words[0], "delete"):
            offers.remove(offer)
            delete_save(screen, offer[0])
        elif choice or not screen.is_interactive:
            break
    for save, _ in offers:
        save.release_lock()
    return selected_save
