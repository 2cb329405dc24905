"""The base of `funjai play` and `funjai table`: the prompt loop, the shared commands and saving."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from rich.console import Group
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import commands, options
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_view_analysis
from funjai.clients.terminal.board import BoardRenderer, describe_outcome
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.questions import Question, list_question_completions, parse_question
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.resume_menu import delete_save, select_save
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import normalize_phrase

_MAX_CACHED_ADVISERS = 4


class GameSession(ABC):
    """A prompt loop over a series of games. `server` is the server's address, or None for a private one."""

    subcommand: str
    save_kind: str  # The name of the directory of its saves.
    help_key: str  # The message key of the help for `extra_commands`.
    opponent_name_key: str  # The message key of the opponent's name.
    extra_commands: tuple[str, ...]  # Accepted in addition to SHARED_COMMANDS.
    grading_budget: pb.Budget | None = None  # None unless the user gave a limit.

    def __init__(self, client: Client, screen: Screen, server: str | None) -> None:
        self.client = client
        self.screen = screen
        self.translator = screen.translator
        self._server = server
        self.reference = Reference(self.translator, client)
        opponent_name = self.translator.translate(self.opponent_name_key)
        self.board_renderer = BoardRenderer(self.translator, self.reference, opponent_name)
        self.save = SavedGame(self.save_kind, server)
        self.title = ""
        self.player_names: Sequence[str] = ()  # With two players: the observer's, and then the other's.
        self.view = pb.View()
        self.next_side = pb.SIDE_ME  # SIDE_UNSPECIFIED once the game is over.
        self.move_list: pb.ListMovesResponse | None = None  # None on the opponent's turn.
        self.events: Sequence[pb.Event] = ()
        self._advisers: list[Adviser] = []  # Those of the latest positions that were asked about.
        self.discussed_view: pb.View | None = None  # While it is current, a bare `why` is about it.

    @abstractmethod
    def load_step(self, step: str) -> None:
        """Set `title`, `view`, `next_side`, `move_list` and `events` from `step`, a step of a save."""

    @abstractmethod
    def list_positions(self) -> Sequence[pb.Position]:
        """Return every position of the game so far, as the player observed it."""

    @abstractmethod
    def start_game(self, argument: str = "") -> None:
        """Start a game and save its first step. `argument` is the text after the command `new`."""

    @abstractmethod
    def make_move(self, move: pb.Move | str) -> None:
        """Play `move`, a message or a typed line, and save the resulting step."""

    @abstractmethod
    def handle_extra_command(self, command: str, argument: str) -> bool:
        """Run `command`, one of `extra_commands`, with `argument`. Return whether the board changed."""

    @abstractmethod
    def finish_game(self) -> bool:
        """Archive the finished game and prompt for what follows. Return whether the session continues."""

    @abstractmethod
    def is_finished(self) -> bool:
        """Return whether the game in `save` is over."""

    @abstractmethod
    def archive_game(self) -> str:
        """Store the finished game permanently and return a message with its path, or raise OSError."""

    @property
    def prompt(self) -> str:
        """The text of the prompt for a move or a command."""
        return self.translator.translate("prompt")

    @property
    def resume_command(self) -> str:
        """The arguments of `funjai` that resume the game."""
        return self.subcommand

    @property
    def command_names(self) -> tuple[str, ...]:
        """All commands. A spelling that two of them share means the later one."""
        return *self.extra_commands, *commands.SHARED_COMMANDS

    @property
    def hint_refusal(self) -> str:
        """The message that says why the player gets no advice now, or "" if they may have it."""
        return ""

    def check_hints_allowed(self) -> None:
        """Raise InvalidInputError if the player gets no advice now."""
        if self.hint_refusal:
            raise commands.InvalidInputError(self.hint_refusal)

    def describe_outcome(self) -> str:
        """Return the result of the finished game."""
        return describe_outcome(self.translator, self.view)

    def write_save(self) -> None:
        """Write `save` so that a later run can resume it, or raise OSError."""
        self.save.write()

    def _flush_save(self) -> None:
        """Archive a finished game and then delete its save, or else retry a failed write of the save."""
        # `save_steps` and `finish_game` have already reported the cause of a failure.
        with suppress(OSError):
            if self.save.steps and self.is_finished():
                message = self.archive_game()
                delete_save(self.screen, self.save)
                self.screen.print_unwrapped(message)
        with suppress(OSError):
            if self.save.steps and not self.save.is_persisted:
                self.write_save()

    def begin_save(self) -> None:
        """Close the current save and start an empty one. A game with no move made is deleted."""
        self._flush_save()
        if len(self.save.steps) == 1 and self.save.is_persisted and not self.is_finished():
            delete_save(self.screen, self.save)
        elif len(self.save.steps) > 1 and not self.save.is_persisted:
            self.screen.print_error(self.translator.translate("previous_unsaved"))
        self.save.release_lock()
        self.save = SavedGame(self.save_kind, self._server)

    def save_steps(self, steps: list[str]) -> None:
        """Replace the save's steps with `steps` and write it. Print the cause of a failure."""
        self.save.steps, self.save.is_persisted = steps, False
        try:
            self.write_save()
        except OSError as error:
            self.screen.print_error(self.translator.translate("not_saved", cause=error))

    def mark_assisted(self) -> None:
        """Record in the save that the player had assistance."""
        if not self.save.assisted:
            self.save.assisted = True
            self.save_steps(self.save.steps)

    def undo_step(self) -> None:
        """Revert to the previous step of the save, which counts as assistance."""
        if len(self.save.steps) < 2:
            raise commands.InvalidInputError(self.translator.translate("nothing_to_undo"))
        self.load_step(self.save.steps[-2])
        self.discussed_view = self.view
        self.mark_assisted()
        self.save_steps(self.save.steps[:-1])
        self.screen.print_output(self.translator.translate("turn_undone"))

    def run_prompt_loop(self, offer_resume: bool) -> None:
        """Play until `quit` or end of input. With `offer_resume`, first offer the unfinished games."""
        try:
            save = (
                select_save(self.screen, self.save_kind, self._server, self._describe_step)
                if offer_resume
                else None
            )
            if save:
                self.resume_game(save)
            else:
                self.start_game()
            self.print_board()
            while self._process_input_line():
                pass
        except EOFError:
            pass
        finally:
            self.close_session()

    def resume_game(self, save: SavedGame) -> None:
        """Continue the game of `save`."""
        self.save = save
        self.load_step(save.steps[-1])

    def close_session(self) -> None:
        """Archive or save the current game, and print how to resume it."""
        self._flush_save()
        if self.save.steps:
            key = "saved" if self.save.is_persisted else "current_unsaved"
            self.screen.print_output(self.translator.translate(key, command=self.resume_command))

    def _describe_step(self, step: str) -> str:
        """Load `step` and return its header line for the resume menu."""
        self.load_step(step)
        return self.board_renderer.format_header(self.title, self.view)

    def print_board(self) -> None:
        """Print the board, the latest events and the move options, compactly if they do not fit otherwise."""
        screen = self.screen
        translator = self.translator
        footer = options.render_events(self.events)
        if self.move_list and self.next_side:
            command_names = ("undo", "help") if self.hint_refusal else ("hint", "help")
            footer.append(
                options.render_move_options(translator, self.reference, self.move_list, command_names)
            )
        elif self.next_side:
            footer.append(Text(translator.translate("opponent_options"), "dim"))
        screen.print_fitted(
            lambda is_compact: Group(
                self.board_renderer.render_view(
                    self.title, self.view, self.move_list, screen.width, is_compact, self.next_side
                ),
                *footer,
            )
        )

    def _process_input_line(self) -> bool:
        """Read and execute one line, or finish a game that is over. Return whether the session continues."""
        if not self.next_side:
            self.screen.print_output(self.describe_outcome(), "bold")
            if should_continue := self.finish_game():
                self.print_board()
            return should_continue
        command_names = self.command_names
        moves = [note.typed for note in self.move_list.move_notes] if self.move_list else []
        command_words = *map(self.translator.get_command_name, command_names), *command_names
        line = self.screen.read_input(
            self.prompt, [*moves, *command_words, *list_question_completions(self.translator, moves)]
        )
        command, argument = commands.parse_command(line, *command_names)
        if command in (None, "hint") and (question := parse_question(line)):
            self.answer_question(question)
        elif normalize_phrase(line) and command != "quit" and self.execute_command(command, argument):
            self.print_board()
        return command != "quit"

    def execute_command(self, command: str | None, argument: str) -> bool:
        """Run `command`, or play `argument` as a move if it is None. Return whether to print the board."""
        with report_errors(self.screen):
            return self._dispatch_command(command, argument)
        return False

    def _dispatch_command(self, command: str | None, argument: str) -> bool:
        """Do the work of `execute_command`, but raise errors instead of printing them."""
        screen, translator, move_list = self.screen, self.translator, self.move_list
        match command:
            case "help":
                keys = "help", "help_questions", self.help_key
                screen.print_output("\n".join(map(translator.translate, keys)))
            case "rules":
                screen.print_output(self.reference.render_rules())
            case "cards":
                self.print_card_table()
            case "go" if not move_list:
                screen.print_error(translator.translate("not_your_turn"))
            case "moves":
                screen.print_output(
                    options.render_move_list(move_list or self.client.list_moves(self.view, self.next_side))
                )
            case str() if command in self.extra_commands:
                return self.handle_extra_command(command, argument)
            case _:
                self._apply_game_command(command, argument)
                return True
        return False

    def print_card_table(self) -> None:
        """Print each card's values, and where its copies are."""
        self.screen.print_output(self.reference.render_card_table(self.view.counts))

    def analyze_position(self) -> None:
        """Open the analysis board with only what the player sees, which counts as assistance."""
        self.check_hints_allowed()
        self.mark_assisted()
        analysis = build_view_analysis(self.view, self.next_side, self.player_names)
        open_analysis(self.client, self.screen, self.reference, analysis, self.grading_budget)

    def _apply_game_command(self, command: str | None, argument: str) -> None:
        """Run `command`, or play `argument` as a move if it is None. `look` is a no-op."""
        match command:
            case "analyze":
                self.analyze_position()
            case "undo":
                self.undo_step()
            case "new":
                self.start_game(argument)
            case "go":
                self.check_hints_allowed()
                move = self.get_adviser(self.view).get_recommended_move()
                self.mark_assisted()
                self.make_move(move)
            case None:
                self.make_move(options.parse_move(self.move_list, argument))

    def get_adviser(self, view: pb.View, played_move: pb.Move | None = None) -> Adviser:
        """Return the adviser for `view`, whose questions are by default about `played_move` if it is given.

        Advisers are cached, so that `go` and `why` agree with `hint`.
        """
        adviser = next((adviser for adviser in self._advisers if adviser.view == view), None)
        if adviser is None:
            adviser = Adviser(self.client, self.translator, view, grading_budget=self.grading_budget)
            self._advisers = [adviser, *self._advisers[: _MAX_CACHED_ADVISERS - 1]]
        adviser.played_move = played_move
        return adviser

    def _get_last_move_adviser(self) -> Adviser | None:
        """Return the adviser for the player's last move, or None if they have made none."""
        positions = self.list_positions() if len(self.save.steps) > 1 else []
        for before, after in reversed(list(pairwise(positions))):
            if after.event.side == pb.SIDE_ME:
                return self.get_adviser(before.view, after.event.move)
        return None

    def answer_question(self, question: Question) -> None:
        """Print the answer to `question`, which counts as assistance.

        It is about the player's last move if it says so, if it is not their turn, or if it is a bare `why`
        and the current position has not been asked about. Otherwise it is about the current position.
        """
        screen, translate = self.screen, self.translator.translate
        is_own_turn, is_hint = self.next_side == pb.SIDE_ME, question.kind.startswith("hint")
        is_about_last_move = (
            question.time == "last"
            or not (is_own_turn or is_hint)
            or (question == Question("why") and self.discussed_view != self.view)
        )
        with report_errors(screen):
            self.check_hints_allowed()
            last_move_adviser = self._get_last_move_adviser() if is_about_last_move else None
            if not last_move_adviser and (question.time == "last" or not is_own_turn):
                raise commands.InvalidInputError(
                    translate("no_last_move" if is_about_last_move else "not_your_turn")
                )
            _, answer = (last_move_adviser or self.get_adviser(self.view)).answer_question(question)
            if self.next_side:
                self.mark_assisted()
            if last_move_adviser:
                heading = translate("last_move_heading")
                if is_own_turn and not question.time:
                    heading = translate("last_move_heading_own_turn")
                screen.print_output(heading, "dim")
            else:
                self.discussed_view = self.view
            screen.print_output(answer)
            if is_hint and not last_move_adviser:
                screen.print_output(translate("hint_go"), "dim")
