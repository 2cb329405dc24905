"""Renders the coach's answers: ranked moves, graded moves, threats and expected lines."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from funjai.clients.terminal.language import TerminalTranslator
from funjai.proto import funjai_pb2 as pb

_MAX_BEST_HINT_REASONS = 2
_MAX_OTHER_HINT_REASONS = 1


def indent(*lines: RenderableType) -> RenderableType:
    """Render `lines`, of which there may be none, two columns to the right."""
    return Padding(Group(*lines), (0, 0, 0, 2), expand=False) if lines else Group()


def render_rows(rows: Iterable[Sequence[RenderableType]], number_column_count: int) -> Table:
    """Render `rows`, which have `number_column_count` right-aligned cells and then one that wraps."""
    grid = Table.grid(padding=(0, 1))
    for justify in (*["right"] * number_column_count, "left"):
        grid.add_column(justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        grid.add_row(*row)
    return grid


def _format_reasons(reasons: Sequence[pb.Reason], format_rival: Callable[[str], str]) -> list[str]:
    """Return a paragraph for each run of `reasons` with one rival, which `format_rival` introduces."""
    return [
        " ".join(filter(None, [rival and format_rival(rival), *(reason.text for reason in rival_reasons)]))
        for rival, rival_reasons in groupby(reasons, key=lambda reason: reason.rival)
    ]


def _render_move_name(candidate: pb.Candidate | pb.MoveNote, style: str = "") -> Text:
    """Render the description of `candidate` after the text that plays it."""
    return Text.assemble((f"[{candidate.typed}] ", "cyan"), (candidate.description, style))


def render_hint(
    translator: TerminalTranslator, candidates: Sequence[pb.Candidate], max_count: int | None = None
) -> Group:
    """Render a table of the first `max_count` of `candidates`, without those equivalent to another.

    If `max_count` is None, render all of them, each equivalent one after the candidate that it plays like.
    """
    typed_by_text = {candidate.text: candidate.typed for candidate in candidates}

    def format_rival(text: str) -> str:
        """Return the label of a comparison with the move `text`."""
        return translator.translate("hint_rival", move=typed_by_text.get(text, text))

    def render_row(candidate: pb.Candidate, *lines: Text) -> list[RenderableType]:
        """Render the figures of `candidate` and then `lines`."""
        return [f" {candidate.win_probability:.1%}", f"{candidate.expected_lead:+.1f}", Group(*lines)]

    rows = []
    for rank, candidate in enumerate([item for item in candidates if not item.same_as][:max_count]):
        reasons = candidate.reasons[: _MAX_OTHER_HINT_REASONS if rank else _MAX_BEST_HINT_REASONS]
        reasons_text = " ".join(_format_reasons(reasons, format_rival))
        reason_lines = [Text(reasons_text, "dim" if rank else "")] if reasons_text else []
        rows.append(
            render_row(candidate, _render_move_name(candidate, "" if rank else "bold"), *reason_lines)
        )
        for variant in candidates if max_count is None else ():
            if variant.same_as == candidate.text:
                note = translator.translate("hint_equivalent", move=candidate.typed)
                rows.append(render_row(variant, _render_move_name(variant).append(f" {note}", "dim")))
    return Group(Text(translator.translate("hint_heading"), "dim"), render_rows(rows, 2))


class DecisionRenderer:
    """Renders `decision` for a viewer who made its move if `is_own_move`, or else for the other player."""

    def __init__(
        self, translator: TerminalTranslator, decision: pb.Decision, is_own_move: bool = True
    ) -> None:
        self._translate = translator.translate
        self._decision = decision
        self._is_own_move = is_own_move

    def _get_figures(self, candidate: pb.Candidate) -> dict[str, float]:
        """Return the viewer's `chance` and `lead` after `candidate`, whose own figures are the mover's."""
        if self._is_own_move:
            return {"chance": candidate.win_probability, "lead": candidate.expected_lead}
        return {"chance": 1 - candidate.win_probability, "lead": -candidate.expected_lead}

    def _render_candidate(self, label_key: str, candidate: pb.Candidate, style: str) -> Text:
        """Render the name of `candidate` after the message `label_key`."""
        return Text.assemble((f"{self._translate(label_key)}: ", style), _render_move_name(candidate, style))

    def _render_reasons(self, reasons: Sequence[pb.Reason], rival: pb.Candidate | None) -> list[Text]:
        """Render `reasons`, whose contrasts are with `rival`, or with an unnamed best move if it is None.

        `Reason.rival` is not shown, because it may be a variant that plays like `rival`.
        """
        label = (
            self._translate("hint_rival", move=rival.typed)
            if rival
            else self._translate("compared_with_best")
        )
        return list(map(Text, _format_reasons(reasons, lambda _: label)))

    def render_grade(self, move_number: int | None = None, with_drawbacks: bool = False) -> Group:
        """Render the move, its grade and its loss, without naming a better move.

        `move_number`, if given, precedes the move. `with_drawbacks` adds why it is worse than the best.
        """
        decision = self._decision
        name = _render_move_name(decision.played, "bold")
        if move_number is not None:
            key = "own_move" if self._is_own_move else "opponent_move"
            name = Text.assemble((f"{self._translate(key, number=move_number)}: ", "bold"), name)
        drawbacks = self._render_reasons(decision.played.reasons, None) if with_drawbacks else []
        return Group(name, indent(Text(decision.description), *drawbacks))

    def render_better_move(self, with_contrasts: bool = True) -> Group:
        """Render the best move and its reasons: those against the graded move only `with_contrasts`."""
        best = self._decision.best
        reasons = [reason for reason in best.reasons if with_contrasts or not reason.rival]
        label_key = "better_move" if self._is_own_move else "opponent_better_move"
        return Group(
            self._render_candidate(label_key, best, "green"),
            indent(*self._render_reasons(reasons, self._decision.played)),
        )

    def render_explanation(self, move_number: int | None = None, as_drawbacks: bool = False) -> Group:
        """Render the grade, and why the best move beats the graded move, or else the runner-up.

        With `as_drawbacks`, a move that is not the best gets its drawbacks instead of the best's advantages.
        """
        decision = self._decision
        played, best = decision.played, decision.best
        lines: list[RenderableType] = [self.render_grade(move_number)]
        if decision.grade != pb.GRADE_BEST:
            drawbacks = self._render_reasons(played.reasons, best) if as_drawbacks else []
            return Group(*lines, indent(*drawbacks), self.render_better_move(with_contrasts=not drawbacks))
        label_key, rival = (
            ("runner_up", decision.runner_up) if played.text == best.text else ("equal_move", best)
        )
        if played.text == best.text:
            lines.append(indent(*self._render_reasons(best.reasons, rival)))
        if rival.text:
            played_lead = self._get_figures(played)["lead"]
            figures = self._translate("rival_figures", **self._get_figures(rival), played_lead=played_lead)
            lines += [self._render_candidate(label_key, rival, ""), indent(Text(figures))]
        return Group(*lines)

    def render_line(self, candidate: pb.Candidate) -> Group:
        """Render `candidate`, one of the decision's moves, and the steps of its continuation."""
        steps = [("-", Text(step.description)) for step in candidate.continuation]
        return Group(
            self._render_candidate("line_heading", candidate, "bold"),
            indent(
                render_rows(steps, 1),
                Text(self._translate("line_end" if steps else "line_empty"), "dim"),
                Text(self._translate("figures", **self._get_figures(candidate))),
            ),
        )


def render_threats(reply: pb.ListThreatsResponse) -> Group:
    """Render the premise of `reply` and a line for each threat."""
    threats = [("-", Text(threat.text)) for threat in reply.threats]
    return Group(Text(reply.description, "bold"), indent(render_rows(threats, 1)))
