"""Explains a search's candidates: why the best beats the second best, and why each other one is worse."""

from dataclasses import replace
from typing import NamedTuple

from funjai.coach.contrasts import list_contrasts
from funjai.coach.equivalence import get_representative
from funjai.coach.facts import list_facts
from funjai.coach.reason import Reason, reverse_contrast
from funjai.coach.rollouts import SHORT_HORIZON_TURNS, WHOLE_GAME_TURNS, Rollouts, run_rollouts
from funjai.engine import Game, Move, View
from funjai.engine.move_groups import get_group_key
from funjai.engine.moves import CODE_BY_MOVE
from funjai.engine.rules import call_apply_move
from funjai.engine.tracking import count_draws
from funjai.search import Analysis, Budget, Candidate, Search, SearchConfig
from funjai.search import warm_up as warm_up_search
from funjai.search.config import MIN_SIMULATIONS
from funjai.search.puct import Puct

MAX_REASONS = 3
_EQUAL_WIN_PROBABILITY, _EQUAL_POINTS = 0.01, 0.5  # Moves within both are equally good.
_QUICK_ROLLOUTS, _MIN_ROLLOUTS, _MAX_ROLLOUTS = 16, 32, 256
_ROLLOUT_RESOLUTION_POINTS = 20  # A gap gets (this / gap) ** 2 rollouts.
_SIMULATIONS_PER_ROLLOUT = 40  # A limit, so that the rollouts take less time than the search.
_QUICK_SECONDS = 0.03  # A smaller time budget gets short rollouts, and only for the best two moves.
_ENDING_SIMULATIONS = 1500  # A solved ending leaves the tree too small to guide rollouts.
_LATE_DECK_SIZE = 4  # From here on, a complete rollout is no longer than a short one.


class Advice(NamedTuple):
    """A candidate with its reasons, the most important first."""

    candidate: Candidate
    reasons: list[Reason]
    same_as: Move | None = None  # A better candidate with nearly the same effect.


def is_equally_good(best: Candidate, other: Candidate) -> bool:
    """Return whether `other` is within both equality thresholds of `best`."""
    return (
        best.win_probability - other.win_probability < _EQUAL_WIN_PROBABILITY
        and best.lead - other.lead < _EQUAL_POINTS
    )


class MoveComparator:
    """Compares root moves of one stopped search. It keeps each move's rollouts for later comparisons."""

    def __init__(self, search: Search) -> None:
        self._search, config, worker = search, search.config, search.workers[0]
        self.is_quick = config.max_seconds < _QUICK_SECONDS
        self._rollouts: dict[Move, Rollouts] = {}
        solved = search.is_solved
        self._can_roll_out = isinstance(config.bot.algorithm, Puct) and (
            solved or worker.simulations >= MIN_SIMULATIONS
        )
        if self._can_roll_out and solved and search.is_done:
            worker.run(max(0, min(_ENDING_SIMULATIONS, config.max_simulations) - worker.simulations))

    def _get_rollouts(self, move: Move, gap_points: float) -> Rollouts:
        """Return enough rollouts of `move` to resolve a difference of `gap_points`."""
        config, worker = self._search.config, self._search.workers[0]
        count, max_turns = _QUICK_ROLLOUTS, WHOLE_GAME_TURNS
        if not self.is_quick:
            needed_count = (_ROLLOUT_RESOLUTION_POINTS / max(_EQUAL_POINTS, gap_points)) ** 2
            count = max(
                _MIN_ROLLOUTS,
                int(min(needed_count, worker.simulations / _SIMULATIONS_PER_ROLLOUT, _MAX_ROLLOUTS)),
            )
        elif config.view.deck_size > _LATE_DECK_SIZE:
            max_turns = SHORT_HORIZON_TURNS
        if len(self._rollouts.get(move, ())) < count:
            self._rollouts[move] = run_rollouts(worker, config.bot.evaluator, move, count, max_turns)
        return self._rollouts[move]

    def list_advantages(
        self, better: Candidate, worse: Candidate, uses_rollouts: bool = True
    ) -> list[Reason]:
        """Return the reasons that favor `better` over `worse`."""
        if is_equally_good(better, worse):
            return [Reason("AS_GOOD", rival=worse.move)]
        gap_points, rollouts = better.lead - worse.lead, None
        if uses_rollouts and self._can_roll_out:
            rollouts = self._get_rollouts(better.move, gap_points), self._get_rollouts(worse.move, gap_points)
        return list_contrasts(self._search.config.view, better.move, worse.move, gap_points, rollouts)


def create_advice(view: View, candidate: Candidate, solved: bool, advantages: list[Reason]) -> Advice:
    """Return the `advantages` of `candidate`, followed by the facts about other cards."""
    reasons = list(advantages)
    for fact in list_facts(view, candidate, solved):
        if fact.kind == "PLANS_DISH" and len(reasons) > 1:
            continue
        # A dish's points add to an advantage about its card, unless that already gives a figure.
        if not any(
            reason.card == fact.card is not None
            and reason.is_about_opponent == fact.is_about_opponent
            and (fact.kind != "COMPLETES" or reason.points or reason.kind == "GETS_NOW")
            for reason in reasons
        ):
            reasons.append(fact)
    if len(reasons) > 1 and reasons[0].kind == "AS_GOOD":
        reasons = [*reasons[1:MAX_REASONS], reasons[0]]
    return Advice(candidate, reasons[:MAX_REASONS])


def create_criticism(candidate: Candidate, best_move: Move, advantages: list[Reason]) -> Advice:
    """Return the advice of `candidate`, given the `advantages` that `best_move` has over it."""
    return Advice(candidate, [reverse_contrast(reason, best_move) for reason in advantages])


def _find_equivalent(view: View, candidate: Candidate, better_candidates: list[Candidate]) -> Move | None:
    """Return the first of `better_candidates` that plays like `candidate`, or is an equally good variant."""
    group, representative = get_group_key(candidate.move), get_representative(view, candidate.move)
    for other in better_candidates:
        if get_representative(view, other.move) == representative or (
            get_group_key(other.move) == group and is_equally_good(other, candidate)
        ):
            return other.move
    return None


def explain_candidates(search: Search, analysis: Analysis) -> list[Advice]:
    """Return the reasons for each candidate of `analysis`, which `search` produced."""
    view, comparator = search.config.view, MoveComparator(search)
    best, *others = analysis.candidates
    distinct_candidates, advantages_by_move, advice = [best], {best.move: list[Reason]()}, []
    for candidate in others:
        same_as = _find_equivalent(view, candidate, distinct_candidates)
        if not same_as:
            uses_rollouts = not comparator.is_quick or len(distinct_candidates) == 1
            advantages_by_move[candidate.move] = comparator.list_advantages(best, candidate, uses_rollouts)
            distinct_candidates.append(candidate)
        advantages = advantages_by_move[same_as or candidate.move] or [Reason("AS_GOOD")]
        advice.append(create_criticism(candidate, best.move, advantages)._replace(same_as=same_as))
    best_advantages = advantages_by_move[distinct_candidates[:2][-1].move]
    return [create_advice(view, best, analysis.stats.solved, best_advantages), *advice]


def warm_up() -> None:
    """Compile all the kernels that a hint runs, or load them from the cache."""
    warm_up_search()
    view = replace(Game.deal(0).view(0))  # With the same types as a decoded request.
    search = Search(SearchConfig.resolve(view, Budget(simulations=1)))
    search.run()
    run_rollouts(search.workers[0], search.config.bot.evaluator, view.legal_moves[0], 1, 1)
    count_draws(view, view.legal_moves, mine=True)
    call_apply_move(view.build_state(), CODE_BY_MOVE[view.legal_moves[0]])
