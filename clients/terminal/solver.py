"""Presents one position to solve, for an exercise of the course or for a puzzle."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import advice, commands, options
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_view_analysis
from funjai.clients.terminal.board import BoardRenderer
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.questions import Question, list_question_completions, parse_question
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.proto import funjai_pb2 as pb

_COMMANDS = ("answer", "skip", "next", "lesson", "analyze", "moves", "look", "cards", "rules", "help", "quit")


class Problem(NamedTuple):
    """A position to solve."""

    title: str
    view: pb.View
    prompt: str
    solutions: Sequence[str]  # Canonical move texts.
    explanation: RenderableType  # Printed after the solution.
    lesson: RenderableType  # Printed by the command `lesson`.


class Result(Enum):
    """How a problem ended."""

    SOLVED_FIRST_TRY = auto()
    SOLVED_AFTER_ERROR = auto()
    UNSOLVED = auto()  # Skipped, or the answer was shown or asked about.


class Solver:
    """The prompt loops for `problem`. The command `quit` raises EOFError."""

    def __init__(self, client: Client, screen: Screen, reference: Reference, problem: Problem) -> None:
        self._client, self._screen, self._reference, self._problem = client, screen, reference, problem
        self._translator = screen.translator
        self._adviser = Adviser(client, self._translator, problem.view)
        self._move_list = self._adviser.move_list
        self._result_if_solved = Result.SOLVED_FIRST_TRY
        self._is_answer_shown = False

    def _print_board(self) -> None:
        """Print the board, the problem's prompt and the move options."""
        translator, move_list, problem = self._translator, self._move_list, self._problem
        board_renderer = BoardRenderer(translator, self._reference, translator.translate("opponent"))
        self._screen.print_fitted(
            lambda is_compact: Group(
                board_renderer.render_view(
                    problem.title, move_list.view, move_list, self._screen.width, is_compact
                ),
                Text(problem.prompt, "bold cyan"),
                options.render_move_options(translator, self._reference, move_list, ("answer", "help")),
            )
        )

    def _execute_shared_command(self, command: str) -> None:
        """Run `command`, one of those that work both before and after the answer."""
        print_output, translate = self._screen.print_output, self._translator.translate
        match command:
            case "quit":
                raise EOFError
            case "look":
                self._print_board()
            case "analyze":
                self._result_if_solved = Result.UNSOLVED
                analysis = build_view_analysis(self._move_list.view)
                open_analysis(self._client, self._screen, self._reference, analysis)
                self._print_board()
            case "lesson":
                print_output(self._problem.lesson)
            case "moves":
                print_output(options.render_move_list(self._move_list))
            case "cards":
                print_output(self._reference.render_card_table(self._move_list.view.counts))
            case "rules":
                print_output(self._reference.render_rules())
            case "help":
                print_output(f"{translate('help_solver')}\n{translate('help_questions')}")

    def _read_line(self, prompt_key: str) -> tuple[str | None, Question | None, str]:
        """Prompt with the message `prompt_key`, and return the line's command, question and text."""
        translator = self._translator
        moves = [note.typed for note in self._move_list.move_notes]
        completions = [
            *moves,
            *map(translator.get_command_name, _COMMANDS),
            *list_question_completions(translator),
        ]
        line = self._screen.read_input(translator.translate(prompt_key), completions)
        command, _ = commands.parse_command(line, *_COMMANDS)
        return command, None if command else parse_question(line), line

    def _print_solution(self, heading_key: str, decision: pb.Decision) -> None:
        """Print the message `heading_key`, and `decision`, which grades a solution, with the explanation."""
        self._adviser.set_decision(decision)
        self._is_answer_shown = True
        self._screen.print_output(self._translator.translate(heading_key), "bold green")
        self._screen.print_output(advice.DecisionRenderer(self._translator, decision).render_explanation())
        self._screen.print_output(self._problem.explanation)

    def _try_move(self, line: str) -> bool:
        """Grade the move in `line`, print why it is right or wrong, and return whether it is right."""
        decision = self._adviser.judge_move(line)
        # A stored puzzle may predate the bot that grades it now, whose best move is never called wrong.
        if decision.played.text in self._problem.solutions or decision.grade == pb.GRADE_BEST:
            self._print_solution("solver_correct", decision)
            return True
        self._adviser.set_decision(decision)
        if self._result_if_solved is Result.SOLVED_FIRST_TRY:
            self._result_if_solved = Result.SOLVED_AFTER_ERROR
        renderer = advice.DecisionRenderer(self._translator, decision)
        self._screen.print_output(renderer.render_grade(with_drawbacks=True))
        self._screen.print_error(self._translator.translate("solver_wrong"))
        return False

    def prompt_for_solution(self) -> Result:
        """Print the position, and read moves until one solves it, or the player skips it or gives up."""
        self._print_board()
        while True:
            command, question, line = self._read_line("prompt")
            if command in ("skip", "next"):
                return Result.UNSOLVED
            with report_errors(self._screen):
                if command == "answer":
                    self._print_solution(
                        "solver_answer", self._adviser.judge_move(self._problem.solutions[0])
                    )
                    return Result.UNSOLVED
                if command:
                    self._execute_shared_command(command)
                elif question:
                    self._screen.print_output(self._adviser.answer_question(question)[1])
                    self._result_if_solved = Result.UNSOLVED
                elif line and self._try_move(line):
                    return self._result_if_solved

    def prompt_for_questions(self) -> None:
        """If the solution has been printed, answer questions about the position until an empty line."""
        while self._is_answer_shown:
            command, question, line = self._read_line("solver_next")
            if not line or command in ("skip", "next"):
                return
            with report_errors(self._screen):
                if command and command != "answer":
                    self._execute_shared_command(command)
                else:
                    question = question or Question("why", "" if command else line)
                    self._screen.print_output(self._adviser.answer_question(question)[1])
