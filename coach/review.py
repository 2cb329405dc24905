"""Reviews a game: how each seat played, and how much of the result is due to the cards."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from funjai.coach.grades import Grade
from funjai.coach.grading import MoveEvaluation, SearchRunner, evaluate_move
from funjai.engine import Game, View
from funjai.search import LEVELS, Bot, Budget, Evaluator
from funjai.search.config import NO_LIMITS, SearchLimits
from funjai.search.network_evaluator import SHIPPED_EVALUATOR

_MIN_DECISIONS = 8  # Fewer decisions are not matched with a level.
_UNDECIDED_MARGIN = 0.1  # The minimum distance of the win probability from 0 and from 1.


@dataclass(frozen=True)
class Performance:
    """The quality of one seat's play."""

    decision_count: int  # The count of those with more than one legal move.
    points_lost: float  # The mean for a decision.
    level: Bot | None
    mistake_indices: list[int]  # Indices into the game's moves, by descending loss.
    lead: float
    lead_by_play: float  # The rest of the lead is attributed to the cards.


@dataclass(frozen=True)
class Review:
    """An evaluation of each move, and a summary for each seat."""

    evaluations: list[MoveEvaluation]
    performances: list[Performance]  # By seat.


def _is_significant_mistake(evaluation: MoveEvaluation) -> bool:
    """Return whether the move was at least an inaccuracy, in an undecided game."""
    played, best = evaluation.played.candidate, evaluation.best.candidate
    was_undecided = (
        best.win_probability > _UNDECIDED_MARGIN and played.win_probability < 1 - _UNDECIDED_MARGIN
    )
    return evaluation.grade >= Grade.INACCURACY and was_undecided


def _estimate_lead(game: Game, evaluations: Sequence[MoveEvaluation], seat: int) -> float:
    """Return the final lead of `seat`, or the last search's estimate if `game` is unfinished."""
    if game.over or not evaluations:
        return game.scores[seat] - game.scores[1 - seat]
    return evaluations[-1].played.candidate.lead * (1 if game.movers[-1] == seat else -1)


def _summarize_decisions(
    evaluations: Mapping[int, MoveEvaluation],
    level_points_lost: Mapping[str, float],
    lead: float,
    lead_by_play: float,
) -> Performance:
    """Summarize one player's `evaluations`, by index. Match their mean loss with `level_points_lost`."""
    decision_count = sum(len(item.view.legal_moves) > 1 for item in evaluations.values())
    mean_points_lost = sum(item.points_lost for item in evaluations.values()) / max(1, decision_count)
    level = min(
        LEVELS, key=lambda bot: abs(math.sqrt(level_points_lost[bot.name]) - math.sqrt(mean_points_lost))
    )
    mistake_indices = [index for index, item in evaluations.items() if _is_significant_mistake(item)]
    return Performance(
        decision_count=decision_count,
        points_lost=mean_points_lost,
        level=level if decision_count >= _MIN_DECISIONS else None,
        mistake_indices=sorted(mistake_indices, key=lambda index: -evaluations[index].chance_lost),
        lead=lead,
        lead_by_play=lead_by_play,
    )


def _summarize_seat(
    game: Game,
    evaluations: Sequence[MoveEvaluation],
    seat: int,
    inherited_move_count: int,
    level_points_lost: Mapping[str, float],
) -> Performance:
    """Summarize the moves of `seat` in `game` after the first `inherited_move_count`."""
    seat_moves = {index: evaluations[index] for index, mover in enumerate(game.movers) if mover == seat}
    player_moves = {index: item for index, item in seat_moves.items() if index >= inherited_move_count}
    # The final lead belongs to the whole game, so its split includes the inherited moves.
    total_points_lost = sum(item.points_lost for item in seat_moves.values())
    opponent_points_lost = sum(item.points_lost for item in evaluations) - total_points_lost
    lead = _estimate_lead(game, evaluations, seat)
    return _summarize_decisions(
        player_moves, level_points_lost, lead, opponent_points_lost - total_points_lost
    )


def summarize_table(evaluations: Sequence[MoveEvaluation], last_view: View) -> Performance:
    """Summarize the `evaluations` of the observer's moves in a tracked game that has reached `last_view`."""
    lead = (
        last_view.me.score - last_view.opponent.score
        if last_view.over or not evaluations
        else evaluations[-1].played.candidate.lead
    )
    return _summarize_decisions(
        dict(enumerate(evaluations)), SHIPPED_EVALUATOR.calibration.level_points_lost, lead, 0
    )


def review_game(
    game: Game,
    budget: Budget,
    run: SearchRunner,
    inherited_move_count: int = 0,
    evaluator: Evaluator[object] = SHIPPED_EVALUATOR,
    limits: SearchLimits = NO_LIMITS,
    on_evaluation: Callable[[MoveEvaluation], object] = lambda _: None,
) -> Review:
    """Review the moves of `game` so far with `evaluator`. `evaluate_move` describes the other arguments.

    `on_evaluation` gets each move's evaluation as soon as it is known.
    The first `inherited_move_count` moves are graded, but count among neither player's decisions.
    """
    replayed_game, evaluations = game.before(0), []
    for move in game.moves:
        evaluations.append(
            evaluate_move(replayed_game.view(replayed_game.turn), move, budget, run, evaluator, limits)
        )
        on_evaluation(evaluations[-1])
        replayed_game.play(move)
    scale = evaluator.calibration.level_points_lost
    return Review(
        evaluations,
        [_summarize_seat(game, evaluations, seat, inherited_move_count, scale) for seat in (0, 1)],
    )
