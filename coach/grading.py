"""Grades one decision from its player's information set, with more search while the grade is in doubt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from funjai.coach.advice import Advice, MoveComparator, create_advice, create_criticism
from funjai.coach.comparison import Round, is_late_game
from funjai.coach.equivalence import get_representative
from funjai.coach.grades import Grade, Loss
from funjai.coach.reason import Reason
from funjai.engine import Move, View
from funjai.search import STRONGEST, Budget, Candidate, Evaluator, Puct, Search, SearchConfig, SearchParams
from funjai.search.config import NO_LIMITS, SearchLimits
from funjai.search.network_evaluator import SHIPPED_EVALUATOR
from funjai.search.utility import compute_utility

SEARCHES_PER_BUDGET = 2  # A budget with a limit is spent on the first round, and again on one more.
TYPICAL_SIMULATIONS = 32_000  # Without a limit: above the mean for a decision of any level's game.
# The first round: before the late game, in it, and once the deck is empty and the solver runs.
_FIRST_ROUND_SIMULATIONS, _LATE_GAME_SIMULATIONS, _ENDING_SIMULATIONS = 6_000, 24_000, 60_000
# By round after the first: before the late game, and in it.
_SIMULATIONS_PER_MOVE, _LATE_SIMULATIONS_PER_MOVE = (2_000, 6_000, 16_000), (2_000, 8_000, 32_000)
_SEED_INCREMENT = 0x9E3779B9  # Between rounds. It is large, so that consecutive seeds share no round.
_MAX_CONTENDERS = 3  # Besides the move played.
# More exploration than in play, because a value depends less on the seed when unlikely replies are tried.
_FIRST_ALGORITHM = Puct(SearchParams(exploration=0.35))
_EVEN_ALGORITHM = Puct(_FIRST_ALGORITHM.params._replace(root_exploration=20.0))  # Visits all moves equally.
# In standard errors: within which a move may be the best, within which a grade is in doubt, and by which
# a loss is reduced before it is graded.
_CONTENDER_ERRORS, _DOUBT_ERRORS, _BENEFIT_ERRORS = 2.0, 1.5, 0.5

SearchRunner = Callable[[SearchConfig], Search]


@dataclass(frozen=True)
class MoveEvaluation:
    """The move played in `view` against the best one. `chance_lost` is in win probability."""

    view: View
    played: Advice
    best: Advice
    runner_up: Advice | None
    grade: Grade
    chance_lost: float
    points_lost: float
    is_puzzle: bool  # Whether every move that does not play like the best is surely an inaccuracy or worse.


def _list_contenders(last_round: Round, move: Move) -> list[Move]:
    """Return the moves of `last_round`, other than `move`, that may be the best. The likeliest is first."""
    best_move, contenders = last_round.ranked_moves[0], []
    for other_move in last_round.ranked_moves:
        loss = last_round.estimate_loss(best_move, other_move)
        error = compute_utility(loss.probability_error, loss.points_error)
        if other_move != move and loss.utility <= _CONTENDER_ERRORS * error:
            contenders.append(other_move)
    return contenders[:_MAX_CONTENDERS]


def _is_grade_in_doubt(last_round: Round, move: Move, contenders: list[Move]) -> bool:
    """Return whether more search may change the criticism of `move`. Best and good are both no criticism."""
    losses = [last_round.estimate_loss(contender, move) for contender in contenders]
    low_grade, high_grade = (
        max(Grade.GOOD, *(loss.compute_grade(error_count) for loss in losses))
        for error_count in (-_DOUBT_ERRORS, _DOUBT_ERRORS)
    )
    return low_grade != high_grade


def _run_rounds(
    view: View,
    move: Move,
    budget: Budget,
    run: SearchRunner,
    evaluator: Evaluator[object],
    limits: SearchLimits,
) -> Round:
    """Search all moves, then `move` and its contenders until its grade is certain. Return the last round."""
    seed = budget.seed or 0

    def run_round(moves: list[Move], simulation_count: int, previous: Round | None) -> Round:
        """Search `moves` with a new seed, for `simulation_count` simulations unless `budget` has a limit."""
        nonlocal seed
        if budget.has_limit:
            simulation_count = budget.simulations or limits.max_simulations
        round_budget = replace(budget, seed=seed, simulations=max(simulation_count, len(moves)))
        seed = (seed + _SEED_INCREMENT) % 2**32
        bot = replace(
            STRONGEST, evaluator=evaluator, algorithm=_EVEN_ALGORITHM if previous else _FIRST_ALGORITHM
        )
        return Round(run(SearchConfig.resolve(view, round_budget, bot, moves, limits)), previous)

    # The move played is not special in the first round, so that all moves of a position share its result.
    moves = list(dict.fromkeys(get_representative(view, legal_move) for legal_move in view.legal_moves))
    simulation_count = _LATE_GAME_SIMULATIONS if is_late_game(view) else _FIRST_ROUND_SIMULATIONS
    last_round = run_round(moves, simulation_count if view.deck_size else _ENDING_SIMULATIONS, None)
    schedule = _LATE_SIMULATIONS_PER_MOVE if is_late_game(view) else _SIMULATIONS_PER_MOVE
    for simulation_count in schedule[: SEARCHES_PER_BUDGET - 1 if budget.has_limit else None]:
        contenders = _list_contenders(last_round, move)
        if last_round.search.is_solved or not contenders:
            break
        # The first round gives a poor move few visits, and overestimates its best move by selection bias.
        is_unverified = not last_round.previous and last_round.ranked_moves[0] != move
        if not (is_unverified or _is_grade_in_doubt(last_round, move, contenders)):
            break
        last_round = run_round([move, *contenders], simulation_count * (1 + len(contenders)), last_round)
    return last_round


def _get_first_round(last_round: Round) -> Round:
    """Return the round that searched all moves."""
    return _get_first_round(last_round.previous) if last_round.previous else last_round


def _estimate_losses(last_round: Round) -> dict[Move, Loss]:
    """Return the loss of every other move against the best one."""
    best_move, moves = last_round.ranked_moves[0], _get_first_round(last_round).search.config.moves
    return {move: last_round.estimate_loss(best_move, move) for move in moves if move != best_move}


def _explain_pair(last_round: Round, other_move: Move) -> tuple[list[Reason], Candidate]:
    """Return the advantages of the best move over `other_move`, and the candidate of `other_move`.

    If an earlier round last searched it, its estimates are shifted to keep its loss against the best move.
    """
    best = last_round.candidates[last_round.ranked_moves[0]]
    pair_round = last_round.find_last_round(best.move, other_move) or last_round
    other = pair_round.candidates[other_move]
    if pair_round is not last_round:
        loss = last_round.estimate_loss(best.move, other_move)
        win_probability = min(1.0, max(0.0, best.win_probability - loss.probability))
        other = replace(other, win_probability=win_probability, lead=best.lead - loss.points)
    return MoveComparator(pair_round.search).list_advantages(best, other), other


def evaluate_move(
    view: View,
    move: Move,
    budget: Budget,
    run: SearchRunner,
    evaluator: Evaluator[object] = SHIPPED_EVALUATOR,
    limits: SearchLimits = NO_LIMITS,
) -> MoveEvaluation:
    """Grade `move` in `view` by searches with `evaluator`. `run` executes each one, within `limits`.

    A `budget` with a limit applies to each of up to SEARCHES_PER_BUDGET searches. The default seed is 0.
    """
    searched_move = get_representative(view, move)
    last_round = _run_rounds(view, searched_move, budget, run, evaluator, limits)
    best, losses = last_round.candidates[last_round.ranked_moves[0]], _estimate_losses(last_round)
    loss = losses.get(searched_move, Loss(0, 0))

    def rename(candidate: Candidate) -> Candidate:
        """Return `candidate`, with the variant that was played in place of the one that was searched."""
        return replace(candidate, move=move) if candidate.move == searched_move else candidate

    @cache
    def compare_with_best(other_move: Move | None) -> tuple[Advice, Advice | None]:
        """Return the advice of the best move against `other_move`, and that of `other_move`."""
        advantages, criticism = list[Reason](), None
        if other_move:
            advantages, other = _explain_pair(last_round, other_move)
            advantages = [reason._replace(rival=rename(other).move) for reason in advantages]
            criticism = create_criticism(rename(other), rename(best).move, advantages)
        return create_advice(view, rename(best), last_round.search.is_solved, advantages), criticism

    ranked_moves = sorted(losses, key=lambda other: losses[other].utility)
    best_advice, runner_up = compare_with_best(ranked_moves[0] if losses else None)
    played = None
    if searched_move in losses:
        best_advice, played = compare_with_best(searched_move)
    return MoveEvaluation(
        view,
        played or best_advice,
        best_advice,
        runner_up,
        loss.compute_grade(-_BENEFIT_ERRORS),
        chance_lost=max(0, loss.probability),
        points_lost=max(0, loss.points),
        is_puzzle=bool(losses)
        and all(item.compute_grade(-_DOUBT_ERRORS) >= Grade.INACCURACY for item in losses.values()),
    )
