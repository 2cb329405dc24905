"""`funjai table`: tracks a game with real cards. The player enters the cards, and the server counts them."""

import io
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from google.protobuf import json_format

from funjai.clients.client import Client
from funjai.clients.terminal import commands
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_analysis
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.game_files import read_record
from funjai.clients.terminal.graded_game import GradedGame, replay_record
from funjai.clients.terminal.mistakes import get_mistakes_path
from funjai.clients.terminal.prompter import CancelRequested, Prompter, UndoRequested
from funjai.clients.terminal.questions import parse_question
from funjai.clients.terminal.resume_menu import delete_save
from funjai.clients.terminal.review_stepper import ReviewStepper
from funjai.clients.terminal.reviews import run_review, save_review, show_review
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.session import GameSession
from funjai.clients.terminal.storage import write_message
from funjai.clients.terminal.table_correction import TableCorrection
from funjai.clients.terminal.table_entry import MoveEntry
from funjai.clients.terminal.table_log import render_log
from funjai.clients.terminal.table_records import (
    convert_steps,
    get_finished_tables_directory,
    parse_step,
    serialize_step,
)
from funjai.clients.terminal.user_files import export_message
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import normalize_phrase

_MAX_ENTRIES_SHOWN = 10
_MAX_UNDOABLE_CORRECTIONS = 30


def _is_finished(save: SavedGame) -> bool:
    """Return whether the last step of `save` ends the game. Raise ValueError if that step is damaged."""
    position = parse_step(save.steps[-1])
    return bool(position.view.outcome) and not position.next


def _get_archive_path(save: SavedGame) -> Path:
    """Return the path of the record of `save` once its game is finished."""
    return get_finished_tables_directory() / save.path.name


class TableSession(GameSession):
    """Games with real cards. A step of its save is a Position in JSON: view, last event and next side."""

    subcommand = save_kind = "table"
    help_key = "help_table"
    opponent_name_key = "opponent"
    extra_commands = ("fix", "join", "log", "redo", "review", "save")

    def __init__(
        self,
        client: Client,
        screen: Screen,
        server: str | None,
        hint_free: bool = False,
        grading_budget: pb.Budget | None = None,
    ) -> None:
        """With `hint_free`, every game of this session gives no advice until it is over."""
        super().__init__(client, screen, server)
        self._prompter = Prompter(client, screen, self.reference)
        self._hint_free, self.grading_budget = hint_free, grading_budget
        self._redo_states: list[tuple[list[str], list[Any]]] = []  # The steps and corrections before an undo.
        self._reviewed_steps: list[str] = []
        self._review: GradedGame | None = None  # That of `_reviewed_steps`.

    @property
    def prompt(self) -> str:
        """The text of the prompt, which names the side to move."""
        return self.translator.translate("prompt_mine" if self.next_side == pb.SIDE_ME else "prompt_theirs")

    @property
    def _is_hint_free(self) -> bool:
        """Whether the current game only records."""
        return self.save.extra_fields.get("hintFree") is True

    @property
    def hint_refusal(self) -> str:
        """Why there is no advice, in a hint-free game that is not over, or else ""."""
        return self.translator.translate("hint_free_refusal") if self._is_hint_free and self.next_side else ""

    @property
    def _corrections(self) -> list[Any]:
        """For each correction that can be undone, the `stepCount` after it and the `table` before it."""
        corrections = self.save.extra_fields.get("corrections")
        return corrections if isinstance(corrections, list) else []

    def _build_record(self) -> pb.TableRecord:
        """Return the record of the current game."""
        return convert_steps(self.save.steps, self.save.assisted)

    def run_prompt_loop(self, offer_resume: bool) -> None:
        """Archive any finished saves, and then run the prompt loop."""
        self._archive_finished_saves()
        super().run_prompt_loop(offer_resume)

    def _archive_finished_saves(self) -> None:
        """Archive the finished tables whose process was killed, or could not archive them."""
        for save in SavedGame.iterate_unfinished(self.save_kind):
            # A save that fails here is not deleted, and `select_save` reports or offers it.
            with suppress(ValueError, OSError):
                save.read()
                if _is_finished(save):
                    self.screen.print_unwrapped(self._archive_save(save))
                    delete_save(self.screen, save)
            save.release_lock()

    def _archive_save(self, save: SavedGame) -> str:
        """Write the record of `save` to its archive path and return a message with it, or raise OSError."""
        write_message(path := _get_archive_path(save), convert_steps(save.steps, save.assisted))
        return self.translator.translate("table_archived", path=path)

    def archive_game(self) -> str:
        """Write the current game's record to its archive path, and return a message with that path."""
        return self._archive_save(self.save)

    def is_finished(self) -> bool:
        """Return whether the last step of the save ends the game."""
        return _is_finished(self.save)

    def write_save(self) -> None:
        """Write the save, and delete the archived record of a reopened game."""
        super().write_save()
        if not self.is_finished():
            with suppress(OSError):  # There is a record only if `undo` or `fix` reopened the game.
                _get_archive_path(self.save).unlink()

    def list_positions(self) -> list[pb.Position]:
        """Return the position of each step of the save, validated and localized by the server."""
        return replay_record(self.client, self._build_record())

    def load_step(self, step: str) -> None:
        """Set the session's state from `step`. The preceding step is replayed too, to describe the event."""
        steps = self.save.steps
        step_index = steps.index(step) if step in steps else 0
        record = convert_steps([*steps[max(0, step_index - 1) : step_index], step])
        position = replay_record(self.client, record)[-1]
        self.title = self.translator.translate("hint_free_title" if self._is_hint_free else "table_title")
        self.view, self.next_side = position.view, position.next
        self.move_list = self.client.list_moves(self.view) if self.next_side == pb.SIDE_ME else None
        self.events = [position.event] if position.HasField("event") else []

    def resume_game(self, save: SavedGame) -> None:
        """Continue the game of `save`, which becomes hint-free if this session is."""
        if self._hint_free:
            save.extra_fields["hintFree"], save.is_persisted = True, False
        super().resume_game(save)
        self._prompter.can_cancel = True
        self._print_mode_notices()

    def _print_mode_notices(self) -> None:
        """Print that the game is hint-free, or that its hints are rough because of unknown discards."""
        if self._is_hint_free:
            self.screen.print_output(self.translator.translate("hint_free_notice"))
        if self.view.unknown_discarded:
            self.screen.print_output(
                self.translator.translate("unknown_discards_notice", count=self.view.unknown_discarded)
            )

    def _set_state(self, steps: list[str], corrections: list[Any]) -> None:
        """Save `steps` and `corrections`, and load the last step."""
        if self.save.steps and self.is_finished():
            with suppress(OSError):  # The changed game gets its own review when it ends.
                get_mistakes_path(self._build_record()).unlink()
            self._reviewed_steps = []
        self.save.extra_fields["corrections"] = corrections[-_MAX_UNDOABLE_CORRECTIONS:]
        self.save_steps(steps)
        self.load_step(steps[-1])

    def start_game(self, argument: str = "") -> None:
        """Prompt for a new deal, or for a game in progress if `argument` is `join`, and save it."""
        self.screen.print_output(self.translator.translate("table_welcome"))
        try:
            view, first_side = self._prompter.prompt_setup(
                commands.parse_choice(argument, "join") is not None
            )
        except CancelRequested:
            return
        (position,) = self.client.replay_table(view, first_side).positions
        is_hint_free = self._hint_free or self._is_hint_free
        self.begin_save()
        self.save.extra_fields["hintFree"], self._prompter.can_cancel = is_hint_free, True
        self._redo_states, self._reviewed_steps = [], []
        self._set_state([serialize_step(position)], [])
        self._print_mode_notices()

    def make_move(self, move: pb.Move | str) -> None:
        """Enter `move` for the side to move, unless the player cancels at a prompt for its cards."""
        if self.move_list and isinstance(move, pb.Move):  # After `go`, print the move to make.
            self.screen.print_output(
                self.move_list.move_notes[list(self.move_list.legal_moves).index(move)].description, "bold"
            )
        with suppress(UndoRequested, CancelRequested):
            move_entry = MoveEntry(self.client, self.screen, self._prompter)
            step = serialize_step(move_entry.advance_view(self.view, self.next_side, move))
            self._redo_states = []
            self._set_state([*self.save.steps, step], self._corrections)

    def undo_step(self) -> None:
        """Revert the latest entry or correction. That is no assistance, as it takes back no real move."""
        steps, corrections = self.save.steps, self._corrections
        match corrections:
            case [*earlier_corrections, {"stepCount": count, "table": table}] if count == len(steps):
                record = read_record(io.BytesIO(json.dumps(table).encode()))
                self._set_state(
                    list(map(serialize_step, replay_record(self.client, record))), earlier_corrections
                )
                message = self.translator.translate("correction_undone")
            case _ if len(steps) > 1:
                self._set_state(steps[:-1], corrections)
                message = self.translator.translate("entry_undone", number=len(steps) - 1)
            case _:
                raise commands.InvalidInputError(self.translator.translate("nothing_to_undo"))
        self._redo_states.append((steps, corrections))
        self.discussed_view = self.view
        self.screen.print_output(message)

    def handle_extra_command(self, command: str, argument: str) -> bool:
        """Run `command`, one of `extra_commands`, with `argument`. Return whether to print the board."""
        match command:
            case "join":
                self.start_game(command)
            case "redo":
                if not self._redo_states:
                    raise commands.InvalidInputError(self.translator.translate("nothing_to_redo"))
                self._set_state(*self._redo_states.pop())
                self.screen.print_output(self.translator.translate("redone"))
            case "review":
                return self._review_game()
            case "save":
                export_message(self.screen, self._build_record(), argument)
                return False
            case "fix" if argument:
                return self._correct_game(argument)
            case _:
                self._print_log(is_whole=command == "log")
                return False
        return True

    def _print_log(self, is_whole: bool) -> None:
        """Print the latest entries, or all if `is_whole`, and how to correct them."""
        positions = self.list_positions()
        numbers = range(len(positions))[None if is_whole else -_MAX_ENTRIES_SHOWN :]
        self.screen.print_output(render_log(self.translator, self.reference, positions, numbers))
        self.screen.print_output(self.translator.translate("fix_help"), "bold")

    def _correct_game(self, target: str) -> bool:
        """Correct the entry or card `target`, and replay the later entries. Return whether it was done."""
        correction = TableCorrection(
            self.client, self.screen, self.reference, self._prompter, self.list_positions()
        )
        try:
            positions = correction.prompt_correction(target)
        except (UndoRequested, CancelRequested):
            self.screen.print_output(self.translator.translate("fix_cancelled"))
            return False
        undo_item = {"stepCount": len(positions), "table": json_format.MessageToDict(self._build_record())}
        self._redo_states = []
        self._set_state(list(map(serialize_step, positions)), [*self._corrections, undo_item])
        return True

    def print_card_table(self) -> None:
        """Print the cards' values and counts. Counting cards is advice, so a hint-free game refuses."""
        self.check_hints_allowed()
        super().print_card_table()

    def analyze_position(self) -> None:
        """Open the analysis board at the current position, or at the first one of a finished game."""
        if self.next_side:
            super().analyze_position()
        else:
            analysis = build_analysis(self.client, self._build_record())
            open_analysis(self.client, self.screen, self.reference, analysis, self.grading_budget)

    def _show_review(self) -> GradedGame:
        """Print the review of the game so far and return it. A finished game's mistakes are stored."""
        screen, budget = self.screen, self.grading_budget
        if self._review is None or self._reviewed_steps != self.save.steps:
            self._review = run_review(self.client, screen, self.reference, self._build_record(), 0, budget)
            self._reviewed_steps = self.save.steps
        show_review(screen, self.reference, self._review, [0], show_answers=not screen.is_interactive)
        if budget is None and not self.next_side:
            save_review(screen, self._review, announce_puzzles=True)
        return self._review

    def _review_game(self) -> bool:
        """Print the review unless it was just printed, and step through it. Return whether to redraw."""
        self.check_hints_allowed()
        if not any(position.event.side == pb.SIDE_ME for position in self.list_positions()):
            raise commands.InvalidInputError(self.translator.translate("no_last_move"))
        if self.next_side:
            self.mark_assisted()
        is_shown = not self.next_side and self._reviewed_steps == self.save.steps
        review = self._review if is_shown and self._review else self._show_review()
        if not (is_shown or self.screen.is_interactive):
            return False
        stepper = ReviewStepper(self.client, self.screen, self.reference, review, 0, self.grading_budget)
        stepper.run_prompt_loop(start_at_mistake=is_shown)
        return bool(self.next_side)

    def finish_game(self) -> bool:
        """Archive and review the game, and prompt for what follows. Return whether the session continues."""
        try:
            self.archive_game()  # Now, because closing the terminal's window runs no cleanup.
        except OSError as error:
            self.screen.print_error(self.translator.translate("not_recorded", cause=error))
        if self._reviewed_steps != self.save.steps:
            with report_errors(self.screen):
                self._show_review()
                self.screen.print_output(self.describe_outcome(), "bold")
        completions: Sequence[str] = list(map(self.translator.get_command_name, self.command_names))
        prompt = self.translator.translate("table_end")
        while normalize_phrase(line := self.screen.read_input(prompt, completions)):
            command, argument = commands.parse_command(line, *self.command_names)
            if command == "quit":
                break
            if command is None and (question := parse_question(line)):
                self.answer_question(question)
            elif command in (None, "hint", "go", "moves"):
                self.screen.print_error(self.translator.translate("table_over", line=line))
            elif self.execute_command(command, argument):
                return True
        return False
