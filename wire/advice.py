"""Converts hints, move evaluations and reviews to localized messages."""

from functools import lru_cache
from typing import Any

from funjai.coach.advice import Advice
from funjai.coach.equivalence import get_representative
from funjai.coach.grades import Grade
from funjai.coach.grading import MoveEvaluation
from funjai.coach.ideas import classify_mistake
from funjai.coach.review import Performance
from funjai.engine import View
from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.search import Analysis
from funjai.search.worker import Step
from funjai.wire import encode
from funjai.wire.moves import build_move_notes
from funjai.wire.reasons import get_side_name, reason_to_proto

_MIN_QUOTED_CHANCE_LOSS = 0.01  # A smaller loss would show as two equal percentages.
_MIN_DECIDING_POINTS = 3  # A smaller share of the final lead is not named as its cause.


@lru_cache(4096)
def _step_to_proto(translator: Translator, step: Step, is_readers_line: bool) -> pb.Step:
    """Return the message of `step`, in a line that the reader starts if `is_readers_line`."""
    return pb.Step(
        side=encode.side_to_proto(step.mine),
        move=encode.move(step.move),
        text=str(step.move),
        card=encode.card(step.card),
        description=translator.describe_step(step.move, step.card, step.mine == is_readers_line),
    )


def _candidate_to_proto(
    translator: Translator, advice: Advice, note: pb.MoveNote, is_readers_move: bool
) -> pb.Candidate:
    """Return the message of the candidate move in `advice`, with the texts of its `note`."""
    candidate = advice.candidate
    return pb.Candidate(
        move=encode.move(candidate.move),
        visits=candidate.visits,
        win_probability=candidate.win_probability,
        expected_lead=round(candidate.lead, 3),
        text=note.text,
        effect=note.effect,
        continuation=[_step_to_proto(translator, step, is_readers_move) for step in candidate.continuation],
        reasons=[reason_to_proto(translator, reason, is_readers_move) for reason in advice.reasons],
        description=note.description,
        typed=note.typed,
        same_as=str(advice.same_as or ""),
    )


def _candidates_to_proto(
    translator: Translator, view: View, explanations: list[Advice], is_readers_move: bool = True
) -> list[pb.Candidate]:
    """Return one message for every candidate move at `view` in `explanations`, in the same order."""
    notes = build_move_notes(translator, view, [advice.candidate.move for advice in explanations])
    return [
        _candidate_to_proto(translator, advice, note, is_readers_move)
        for advice, note in zip(explanations, notes, strict=True)
    ]


def build_hint_fields(
    translator: Translator,
    view: View,
    analysis: Analysis,
    explanations: list[Advice],
    stop_reason: pb.Cut.ValueType,
) -> dict[str, Any]:
    """Return the fields `move`, `candidates` and `stats` of a SuggestMove or Analyze response."""
    stats = analysis.stats
    return {
        "move": encode.move(analysis.move),
        "candidates": _candidates_to_proto(translator, view, explanations),
        "stats": pb.Stats(
            simulations=stats.simulations,
            elapsed_ms=stats.elapsed_ms,
            mean_depth=stats.mean_depth,
            max_depth=stats.max_depth,
            solved=stats.solved,
            cut=stop_reason,
        ),
    }


def _describe_evaluation(translator: Translator, evaluation: MoveEvaluation, is_readers_move: bool) -> str:
    """Return the sentences that state the grade and the loss, with the reader's win probabilities."""
    chance, best_chance = (
        advice.candidate.win_probability if is_readers_move else 1 - advice.candidate.win_probability
        for advice in (evaluation.played, evaluation.best)
    )
    key = "decision.chance"
    if len(evaluation.view.legal_moves) == 1:
        key = "decision.forced"
    elif evaluation.grade is Grade.BEST:
        key = "decision.best" if evaluation.played is evaluation.best else "decision.as_good"
    elif evaluation.chance_lost < _MIN_QUOTED_CHANCE_LOSS:
        key = "decision.points"
    elif round(evaluation.points_lost, 1):
        key = "decision.chance_and_points"
    if key.startswith("decision.chance") and not is_readers_move:
        key = key.replace("decision.", "decision.opponent_")
    return translator.translate(
        key,
        grade=translator.translate(f"term.GRADE_{evaluation.grade.name}"),
        chance=chance,
        best_chance=best_chance,
        points=evaluation.points_lost,
        side=get_side_name(is_readers_move),
    )


def evaluation_to_proto(
    translator: Translator, evaluation: MoveEvaluation, seat: int = 0, is_readers_move: bool = True
) -> pb.Decision:
    """Return the Decision message for `evaluation`, which grades a move by `seat`."""
    view, best_move = evaluation.view, evaluation.best.candidate.move
    explanations = [evaluation.played, evaluation.best, *filter(None, [evaluation.runner_up])]
    played, best, *runner_up = _candidates_to_proto(translator, view, explanations, is_readers_move)
    representative = get_representative(view, best_move)
    return pb.Decision(
        seat=seat,
        played=played,
        best=best,
        chance_lost=evaluation.chance_lost,
        points_lost=evaluation.points_lost,
        grade=pb.Grade.Value(f"GRADE_{evaluation.grade.name}"),
        view=encode.view(view),
        runner_up=runner_up[0] if runner_up else None,
        description=_describe_evaluation(translator, evaluation, is_readers_move),
        is_puzzle=evaluation.is_puzzle,
        idea=classify_mistake(view, evaluation.played.candidate.move, best_move)
        if evaluation.grade >= Grade.INACCURACY
        else "",
        solutions=[
            str(move) for move in view.legal_moves if get_representative(view, move) == representative
        ],
    )


def _describe_result(translator: Translator, lead: int, lead_by_play: int, is_estimate: bool) -> list[str]:
    """Return the sentences that give a final `lead`, and say whether the play or the cards decided it."""
    standing = "ahead" if lead > 0 else "behind" if lead < 0 else "level"
    sentences = [
        translator.translate(f"review.{'estimate' if is_estimate else 'result'}.{standing}", points=abs(lead))
    ]
    shares = {"play": lead_by_play, "cards": lead - lead_by_play}
    for name, points in sorted(shares.items(), key=lambda share: -share[1] * (lead or share[1])):
        if abs(points) >= _MIN_DECIDING_POINTS:
            role = "main" if len(sentences) == 1 and points * lead > 0 else "other"
            sentences.append(
                translator.translate(
                    f"review.{name}.{role}", points=abs(points), side=get_side_name(points > 0)
                )
            )
    return sentences


def _describe_decisions(translator: Translator, performance: Performance) -> list[str]:
    """Return the sentences that give the mean loss of `performance` and its level."""
    sentences = []
    if performance.decision_count:
        sentences.append(translator.translate("review.loss", points=performance.points_lost))
    if performance.level:
        sentences.append(
            translator.translate(
                "review.level", level=translator.translate(f"level.{performance.level.name}")
            )
        )
    return sentences


def performance_to_proto(
    translator: Translator, performance: Performance, record: pb.GameRecord, seat: int
) -> pb.PlayerReview:
    """Return the message of `performance`, the summary for `seat` in the game of `record`."""
    lead, lead_by_play = round(performance.lead), round(performance.lead_by_play)
    ended_early, sentences = record.ending != pb.ENDING_COMPLETED, []
    if record.HasField("resigned_seat"):
        verb = "forfeited" if record.ending == pb.ENDING_FORFEITED else "resigned"
        sentences.append(
            translator.translate(f"review.{verb}", side="me" if record.resigned_seat == seat else "opponent")
        )
    if inherited_move_count := min(record.inherited_move_count, len(record.moves)):
        sentences.append(translator.translate("review.replay", count=inherited_move_count))
    sentences += _describe_decisions(translator, performance)
    if record.moves:
        sentences += _describe_result(translator, lead, lead_by_play, is_estimate=ended_early)
    return _build_player_review(performance, sentences, ended_early)


def table_performance_to_proto(
    translator: Translator, performance: Performance, last_view: View
) -> pb.PlayerReview:
    """Return the message of `performance` in a tracked game, whose opponent's moves are not graded."""
    sentences = _describe_decisions(translator, performance)
    if last_view.over or performance.decision_count:
        sentences += _describe_result(translator, round(performance.lead), 0, not last_view.over)[:1]
    if last_view.unknown_discarded:
        sentences.append(translator.translate("review.unknown_discards"))
    review = _build_player_review(performance, sentences, is_estimate=not last_view.over)
    review.ClearField("lead_by_cards")
    return review


def _build_player_review(
    performance: Performance, sentences: list[str], is_estimate: bool
) -> pb.PlayerReview:
    """Return the message of `performance`, with `sentences` as its description."""
    return pb.PlayerReview(
        decisions=performance.decision_count,
        points_lost=performance.points_lost,
        level=encode.level_to_proto(performance.level) if performance.level else pb.LEVEL_UNSPECIFIED,
        mistakes=performance.mistake_indices,
        lead=performance.lead,
        lead_by_play=performance.lead_by_play,
        lead_by_cards=performance.lead - performance.lead_by_play,
        description=" ".join(sentences),
        lead_is_estimate=is_estimate,
    )
