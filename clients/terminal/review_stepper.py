"""Steps through the moves of a reviewed game, prints the board for each, and answers questions about it."""

from contextlib import suppress
from functools import cached_property

from rich.console import Group, RenderableType
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import advice, commands
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_game_analysis, build_view_analysis
from funjai.clients.terminal.board import BoardRenderer
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.graded_game import GradedGame, get_move_indexes, replay_record
from funjai.clients.terminal.questions import Question, list_question_completions, parse_question
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.reviews import format_player, render_lesson_link
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.solver import Problem, Solver
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import normalize_phrase

_COMMANDS = ("look", "cards", "help", "next", "back", "mistake", "retry", "analyze", "quit")


class ReviewStepper:
    """Navigates `review` from the point of view of `seat`, or of each mover if it is None.

    `review` must have been requested with that `seat`, and with `budget`.
    """

    def __init__(
        self,
        client: Client,
        screen: Screen,
        reference: Reference,
        review: GradedGame,
        seat: int | None,
        budget: pb.Budget | None,
    ) -> None:
        self._client, self._screen, self._reference = client, screen, reference
        self._translator = screen.translator
        self._review, self._seat, self._budget = review, seat, budget
        self._board_renderer = BoardRenderer(
            self._translator, reference, self._translator.translate("opponent")
        )
        self._move_indexes = get_move_indexes(review.record)
        # At a table, the opponent's moves have no decision.
        self._decision_by_index = {decision.move_index: decision for decision in review.reply.decisions}
        self._mistake_indexes = [decision.move_index for decision in review.list_mistakes(seat)]
        self._index: int | None = None  # Of the move that is shown, in the record.
        self._adviser_by_index: dict[int, Adviser] = {}

    @cached_property
    def _positions(self) -> list[pb.Position]:
        """The position before each move, as `seat` observed it."""
        return replay_record(self._client, self._review.record, self._seat)

    def _is_own_move(self, index: int) -> bool:
        """Return whether the viewer made the move at `index`."""
        return index in self._decision_by_index and self._seat in (None, self._decision_by_index[index].seat)

    def _get_view(self, index: int) -> pb.View:
        """Return the viewer's view before the move at `index`."""
        return (
            self._decision_by_index[index].view if self._is_own_move(index) else self._positions[index].view
        )

    def _get_adviser(self, index: int) -> Adviser:
        """Return the adviser for the viewer's own move at `index`."""
        if index not in self._adviser_by_index:
            decision = self._decision_by_index[index]
            adviser = Adviser(self._client, self._translator, decision.view, self._budget, self._budget)
            adviser.set_decision(decision)
            self._adviser_by_index[index] = adviser
        return self._adviser_by_index[index]

    def _show_move(self, index: int) -> None:
        """Print the board before the move at `index`, and the move's grade without the better move."""
        self._index = index
        translate, screen = self._translator.translate, self._screen
        decision, is_own_move = self._decision_by_index.get(index), self._is_own_move(index)
        title = translate("review_title", number=index + 1, count=self._move_indexes.stop)
        footer: list[RenderableType] = []
        if decision is None:
            heading = translate("opponent_move", number=index + 1)
            footer.append(
                Text.assemble((f"{heading}: ", "bold"), self._positions[index + 1].event.description)
            )
        else:
            if self._seat is None:
                player = format_player(self._translator, self._review.record, decision.seat)
                footer.append(Text(translate("review_viewer", player=player), "dim"))
            renderer = advice.DecisionRenderer(self._translator, decision, is_own_move)
            footer.append(renderer.render_grade(index + 1))
        if decision and is_own_move and decision.grade >= pb.GRADE_INACCURACY:
            footer += render_lesson_link(self._translator, self._reference, decision.idea)
            footer.append(Text(translate("review_mistake_options"), "dim"))
        move_list = self._get_adviser(index).move_list if is_own_move else None
        next_side = pb.SIDE_ME if is_own_move else pb.SIDE_OPPONENT
        screen.print_fitted(
            lambda is_compact: Group(
                self._board_renderer.render_view(
                    title, self._get_view(index), move_list, screen.width, is_compact, next_side
                ),
                *footer,
            )
        )

    def _get_subject_index(self) -> int:
        """Return the index of the move shown, or of the costliest mistake before any move is shown."""
        if self._index is not None:
            return self._index
        if not self._mistake_indexes:
            raise commands.InvalidInputError(self._translator.translate("review_no_move"))
        return self._mistake_indexes[0]

    def _answer_question(self, question: Question) -> None:
        """Print the answer to `question`. Of an opponent's move, only what the review holds can be asked."""
        index = self._get_subject_index()
        if self._index is None:
            self._show_move(index)
        if self._is_own_move(index):
            self._screen.print_output(self._get_adviser(index).answer_question(question)[1])
            return
        if index not in self._decision_by_index:
            raise commands.InvalidInputError(self._translator.translate("review_ungraded_move"))
        # Any other call would address the opponent as "you".
        if question.kind not in ("why", "line") or question.move_text:
            seat = self._decision_by_index[index].seat
            raise commands.InvalidInputError(self._translator.translate("review_opponent_move", seat=seat))
        decision = self._decision_by_index[index]
        renderer = advice.DecisionRenderer(self._translator, decision, is_own_move=False)
        line_start = decision.best if question.time == "now" else decision.played
        self._screen.print_output(
            renderer.render_line(line_start)
            if question.kind == "line"
            else renderer.render_explanation(index + 1)
        )

    def _get_next_mistake_index(self) -> int:
        """Return the index of the mistake that follows the shown one by cost, or else of the costliest."""
        indexes = self._mistake_indexes
        if not indexes:
            raise commands.InvalidInputError(self._translator.translate("no_mistakes"))
        rank = indexes.index(self._index) + 1 if self._index in indexes else 0
        return indexes[rank % len(indexes)]

    def _retry_move(self) -> pb.GameRecord | None:
        """Return the record up to the move to retry against the bot, with the viewer as its player.

        A game that the bot cannot continue gets the position as a puzzle instead, and returns None.
        """
        index, source = self._get_subject_index(), self._review.record
        if isinstance(source, pb.TableRecord) or source.two_players:
            self._solve_position(index)
            return None
        record = pb.GameRecord()
        record.CopyFrom(source)
        del record.moves[index:]
        record.player_seat = self._decision_by_index[index].seat if self._seat is None else self._seat
        return record

    def _solve_position(self, index: int) -> None:
        """Let the player look for the best move at `index`, and then show the move that was played."""
        translate = self._translator.translate
        if not self._is_own_move(index):
            raise commands.InvalidInputError(translate("retry_own_move"))
        decision = self._decision_by_index[index]
        lesson = Group(*render_lesson_link(self._translator, self._reference, decision.idea))
        problem = Problem(
            translate("review_title", number=index + 1, count=self._move_indexes.stop),
            decision.view,
            translate("retry_prompt"),
            decision.solutions or [decision.best.text],
            Text(translate("puzzle_played", move=decision.played.description), "dim"),
            lesson if lesson.renderables else Text(translate("puzzle_without_lesson")),
        )
        solver = Solver(self._client, self._screen, self._reference, problem)
        with suppress(EOFError):  # `quit` returns to the review.
            solver.prompt_for_solution()
            solver.prompt_for_questions()
        self._show_move(index)

    def _analyze_position(self) -> None:
        """Open the analysis board before the move shown. A game's record gives its real cards and moves."""
        index, record = self._move_indexes[0] if self._index is None else self._index, self._review.record
        if isinstance(record, pb.TableRecord):
            analysis = build_view_analysis(self._positions[index].view, self._positions[index].next)
        else:
            analysis = build_game_analysis(self._client, record, index)
        open_analysis(self._client, self._screen, self._reference, analysis, self._budget)
        self._show_move(index)

    def _execute_line(self, command: str | None, line: str) -> None:
        """Run `command`, which neither leaves nor retries, or else go to the move number in `line`."""
        first_index, index = self._move_indexes[0], self._index
        if command == "mistake":
            self._show_move(self._get_next_mistake_index())
        elif command in ("next", "back", "look"):
            offset = {"next": 1, "back": -1, "look": 0}[command]
            self._show_move(first_index if index is None else max(first_index, index + offset))
        elif command == "analyze":
            self._analyze_position()
        elif command == "cards":
            view = self._get_view(first_index if index is None else index)
            self._screen.print_output(self._reference.render_card_table(view.counts))
        elif line in (str(index + 1) for index in self._move_indexes):
            self._show_move(int(line) - 1)
        else:
            translate = self._translator.translate
            usage = translate("review_help", first=first_index + 1, count=self._move_indexes.stop)
            if command != "help":
                raise commands.InvalidInputError(usage)
            self._screen.print_output(f"{translate('help_review')}\n{translate('help_questions')}")

    def run_prompt_loop(self, start_at_mistake: bool = False) -> pb.GameRecord | None:
        """Let the player navigate. Return the record up to the move to retry, or None if they leave.

        With `start_at_mistake`, first show the costliest mistake, if there is one.
        """
        translator = self._translator
        completions = [*map(translator.get_command_name, _COMMANDS), *list_question_completions(translator)]
        if start_at_mistake and self._mistake_indexes:
            self._show_move(self._mistake_indexes[0])
        while self._move_indexes:
            line = self._screen.read_input(translator.translate("review_prompt"), completions)
            question = parse_question(line)
            command = commands.parse_choice(line, *_COMMANDS) if line else "next"
            if command == "quit" or (command == "next" and self._index == self._move_indexes[-1]):
                break
            with report_errors(self._screen):
                if question:
                    self._answer_question(question)
                elif command == "retry":
                    if retry_record := self._retry_move():
                        return retry_record
                else:
                    self._execute_line(command, normalize_phrase(line))
        return None
