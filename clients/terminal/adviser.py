"""Answers questions about one position by calling the service."""

from functools import cached_property

from google.protobuf.message import Message
from rich.console import Group, RenderableType
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import advice
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.options import parse_move
from funjai.clients.terminal.questions import Question
from funjai.proto import funjai_pb2 as pb

MAX_HINTS_SHOWN = 3


class Adviser:
    """Answers questions about `view`, in which the player is to move. Replies are cached, so they agree.

    `hint_budget` and `grading_budget` are None unless the user gave a limit.
    """

    def __init__(
        self,
        client: Client,
        translator: TerminalTranslator,
        view: pb.View,
        hint_budget: pb.Budget | None = None,
        grading_budget: pb.Budget | None = None,
    ) -> None:
        self._client = client
        self._translator = translator
        self.view = view
        self._hint_budget, self._grading_budget = hint_budget, grading_budget
        self._decision_by_move_text: dict[str, pb.Decision] = {}
        # The subject of a question that names no move. If it is None, the subject is the best move.
        self.played_move: pb.Move | None = None
        self.recommended_move: pb.Move | None = None  # The move that the latest answer called the best.
        self._is_hint_shown = False

    @cached_property
    def move_list(self) -> pb.ListMovesResponse:
        """The legal moves."""
        return self._client.list_moves(self.view)

    @cached_property
    def suggestion(self) -> pb.SuggestMoveResponse:
        """The ranked moves."""
        return self._client.suggest_move(self.view, self._hint_budget)

    def get_recommended_move(self) -> pb.Move:
        """Return the move that the latest answer called the best, or else the first of a hint."""
        return self.recommended_move or self.suggestion.move

    def set_decision(self, decision: pb.Decision) -> None:
        """Make the move of `decision` the subject of questions that name none, with that grade."""
        self._decision_by_move_text[str(decision.played.move)] = decision
        self.played_move = decision.played.move

    def judge_move(self, move: pb.Move | str) -> pb.Decision:
        """Return the grade of `move`, a message or a typed line."""
        if isinstance(move, str):
            move = parse_move(self.move_list, move)
        if str(move) not in self._decision_by_move_text:
            decision = self._client.judge_move(self.view, move, self._grading_budget)
            return self._decision_by_move_text.setdefault(str(decision.played.move), decision)
        return self._decision_by_move_text[str(move)]

    def _judge_best_move(self) -> pb.Decision:
        """Return the grade of the best move: by the grade of `played_move` if it is set, or else by a hint.

        If the grade of the hint's first move finds a better one, that is returned.
        """
        if self.played_move:
            return self.judge_move(self.judge_move(self.played_move).best.move)
        decision = self.judge_move(self.get_recommended_move())
        if decision.grade != pb.GRADE_BEST:
            decision = self.judge_move(decision.best.move)
        self.recommended_move = decision.played.move
        return decision

    def _render_disagreement(self, decision: pb.Decision) -> Group:
        """Render a note if a hint was shown whose first move is not among the best moves of `decision`."""
        best, best_texts = decision.best, list(decision.solutions)
        if decision.grade == pb.GRADE_BEST:
            best_texts.append(decision.played.text)
        if not self._is_hint_shown or (first := self.suggestion.candidates[0]).text in best_texts:
            return Group()
        return Group(
            Text(self._translator.translate("hint_overruled", best=best.typed, first=first.typed), "dim")
        )

    def _render_all_moves(self) -> Group:
        """Render every candidate, and name the legal moves that the search did not visit."""
        candidates = self.suggestion.candidates
        searched_texts = {candidate.text for candidate in candidates}
        unsearched = [
            f"[{note.typed}]" for note in self.move_list.move_notes if note.text not in searched_texts
        ]
        table = advice.render_hint(self._translator, candidates)
        if not unsearched:
            return table
        return Group(
            table, Text(self._translator.translate("hint_unsearched", moves=", ".join(unsearched)), "dim")
        )

    def answer_question(self, question: Question) -> tuple[Message, RenderableType]:
        """Return the service's reply to `question`, and its rendering."""
        translator = self._translator
        if question.kind.startswith("hint"):
            if question.kind == "hint_all":
                table = self._render_all_moves()
            else:
                table = advice.render_hint(translator, self.suggestion.candidates, MAX_HINTS_SHOWN)
            self._is_hint_shown, self.recommended_move = True, None
            if decision := self._decision_by_move_text.get(str(self.played_move)):
                table = Group(table, self._render_disagreement(decision))
            return self.suggestion, table
        move = parse_move(self.move_list, question.move_text) if question.move_text else None
        if move is None and question.time != "now":
            move = self.played_move
        if question.kind == "threats":
            threats = self._client.list_threats(self.view, move)
            return threats, advice.render_threats(threats)
        decision = self._judge_best_move() if move is None else self.judge_move(move)
        renderer = advice.DecisionRenderer(translator, decision)
        if question.kind == "line":
            answer = renderer.render_line(decision.played)
        else:
            answer = renderer.render_explanation(as_drawbacks=bool(question.move_text))
        return decision, Group(self._render_disagreement(decision), answer) if move is None else answer
