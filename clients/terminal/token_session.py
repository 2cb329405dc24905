"""The base of the sessions whose games the service deals: against the bot, and between two people."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from funjai.clients.client import Client, GameReply, ServiceError
from funjai.clients.local import PrivateServer
from funjai.clients.terminal import commands, options
from funjai.clients.terminal.graded_game import GradedGame, get_player_seat
from funjai.clients.terminal.resume_menu import delete_save
from funjai.clients.terminal.reviews import run_review, save_review, show_review
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.session import GameSession
from funjai.proto import funjai_pb2 as pb

_quote_arguments = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


class TokenSession(GameSession):
    """A step of its save is a game token. `private_server` is set if `server` is None."""

    subcommand = "play"
    resume_flags: tuple[str, ...] = ()

    def __init__(
        self,
        client: Client,
        screen: Screen,
        server: str | None,
        private_server: PrivateServer | None,
        grading_budget: pb.Budget | None,
    ) -> None:
        super().__init__(client, screen, server)
        self._private_server = private_server
        self.grading_budget = grading_budget
        self._finished_save: SavedGame | None = None
        self.reply: GameReply = pb.GetGameResponse()

    @property
    def resume_command(self) -> str:
        """The arguments of `funjai` that resume the game, with `--server` if one was given."""
        server_flags = ["--server", self._server] if self._server else []
        return _quote_arguments([self.subcommand, *self.resume_flags, *server_flags])

    def write_save(self) -> None:
        """Store the private server's key and then write the save, or raise OSError."""
        if self._private_server:
            self._private_server.store_key()  # Only that key decrypts the save's game tokens.
        super().write_save()

    def is_finished(self) -> bool:
        """Return whether `archive_and_review` has run for the current save."""
        return self.save is self._finished_save

    def describe_record_path(self, path: Path) -> str:
        """Return the message with the command that reviews the record at `path`."""
        return self.translator.translate("record_saved", path=_quote_arguments([str(path)]))

    def apply_reply(self, reply: GameReply) -> None:
        """Set the session's state from `reply`."""
        self.reply = reply
        self.view = reply.view
        self.next_side = reply.next
        self.events = reply.events
        self.move_list = options.build_move_list(reply)

    def load_step(self, step: str) -> None:
        """Set the session's state from the game token `step`."""
        self.apply_reply(self.client.get_game(step))

    def list_positions(self) -> Sequence[pb.Position]:
        """Return every position of the game so far, as the player observed it."""
        seat = self.reply.seat if self.reply.HasField("seat") else None
        return self.client.replay_game(self.reply.game, seat).positions

    def record_turn(self, reply: GameReply) -> None:
        """Apply `reply` and save its game token as the latest step."""
        # A turn with its discards is one step, so that `undo` reverts all of it.
        earlier_steps = self.save.steps[:-1] if self.reply.discarding else self.save.steps
        self.apply_reply(reply)
        self.save_steps([*earlier_steps, reply.game])

    def prompt_resignation(self) -> bool:
        """Resign the game if the player confirms it, and return whether they did."""
        answer = self.screen.read_input(self.translator.translate("confirm_resign"))
        is_confirmed = commands.parse_choice(answer, "yes", "no") == "yes"
        if is_confirmed:
            self.record_turn(self.client.resign(self.reply.game))
        return is_confirmed

    def archive_and_review(self) -> GradedGame | None:
        """Archive the finished game, and print and return its review, or None if the service refuses it."""
        screen, translator, record = self.screen, self.translator, self.reply.record
        self._finished_save, archive_message, review = self.save, "", None
        try:
            archive_message = self.archive_game()
            delete_save(screen, self.save)
        except OSError as error:
            screen.print_error(translator.translate("not_recorded", cause=error))
        try:
            seat, budget = get_player_seat(record), self.grading_budget
            review = run_review(self.client, screen, self.reference, record, seat, budget)
            seats = [0, 1] if seat is None else [seat]
            show_review(screen, self.reference, review, seats, show_answers=not screen.is_interactive)
            if budget is None and seat is not None:
                save_review(screen, review, announce_puzzles=True)
        except ServiceError as error:
            screen.print_error(translator.format_error(error, self.client.address))
        if archive_message:
            screen.print_unwrapped(archive_message, "dim")
        return review
