"""Compares a decision's moves in rounds of independent searches, and measures how far the rounds disagree."""

import math
from dataclasses import replace

from funjai.coach.grades import Loss
from funjai.engine import Move, View
from funjai.search import Candidate, Search, SearchParams
from funjai.search.utility import compute_utility, compute_utility_scale

_DISAGREEMENT_WEIGHT = 0.5  # The part of two rounds' disagreement that is the later round's error.
# Two rounds can agree by chance. These are the least errors in an even game, times sqrt(visits).
_MIN_PROBABILITY_ERROR, _MIN_POINTS_ERROR = 0.6, 15.0
_LATE_GAME_ERROR_FACTOR = 2
# The standard deviations of a loss over the determinizations of an ending.
_SOLVED_PROBABILITY_SPREAD, _SOLVED_POINTS_SPREAD = 0.15, 2.0


def is_late_game(view: View) -> bool:
    """Return whether `view` is in the search's late game, where values depend most on the seed."""
    return view.deck_size <= SearchParams().late_deck_size


def get_utility(candidate: Candidate) -> float:
    """Return the utility of the calibrated estimates of `candidate`."""
    return compute_utility(candidate.win_probability, candidate.lead)


def _pool_candidates(earlier: Candidate, later: Candidate) -> Candidate:
    """Return `later` with the estimates of both searches, weighted by their visits."""
    visits = earlier.visits + later.visits
    weight = earlier.visits / visits
    return replace(
        later,
        visits=visits,
        win_probability=later.win_probability + weight * (earlier.win_probability - later.win_probability),
        lead=later.lead + weight * (earlier.lead - later.lead),
    )


class Round:
    """The estimates of the finished `search`. A `previous` round has searched at least the same moves."""

    def __init__(self, search: Search, previous: "Round | None" = None) -> None:
        self.search, self.previous = search, previous
        self._own_candidates = {item.move: item for item in search.build_analysis().candidates}
        self.candidates = dict(self._own_candidates)
        # The first round is never pooled: it selected the moves, so it overestimates them.
        if previous and previous.previous and not search.is_solved:
            for move, candidate in self._own_candidates.items():
                if earlier := previous.candidates.get(move):
                    self.candidates[move] = _pool_candidates(earlier, candidate)
        self.ranked_moves = list(self.candidates)
        if previous:
            self.ranked_moves.sort(key=lambda move: -get_utility(self.candidates[move]))

    def _measure_own_loss(self, better_move: Move, move: Move) -> tuple[float, float] | None:
        """Return the loss in win probability and in points by this round's search alone, if it has both."""
        better, other = self._own_candidates.get(better_move), self._own_candidates.get(move)
        if not (better and other):
            return None
        return better.win_probability - other.win_probability, better.lead - other.lead

    def find_last_round(self, *moves: Move) -> "Round | None":
        """Return the last round up to this one that has an estimate for each of `moves`."""
        if all(move in self.candidates for move in moves):
            return self
        return self.previous and self.previous.find_last_round(*moves)

    def estimate_loss(self, better_move: Move, move: Move) -> Loss:
        """Return what `move` loses against `better_move`, by the last round that searched both."""
        own_loss = self._measure_own_loss(better_move, move)
        if own_loss is None:
            return self.previous.estimate_loss(better_move, move) if self.previous else Loss(0, 0, 1, 100)
        better, other = self.candidates[better_move], self.candidates[move]
        loss = better.win_probability - other.win_probability, better.lead - other.lead
        noise = math.sqrt(1 / better.visits + 1 / other.visits)
        if self.search.is_exact:
            return Loss(*loss)
        if self.search.is_solved:
            return Loss(*loss, _SOLVED_PROBABILITY_SPREAD * noise, _SOLVED_POINTS_SPREAD * noise)
        noise *= _LATE_GAME_ERROR_FACTOR if is_late_game(self.search.config.view) else 1
        previous_loss = (self.previous and self.previous._measure_own_loss(better_move, move)) or own_loss
        scale = compute_utility_scale((better.win_probability + other.win_probability) / 2)
        return Loss(
            *loss,
            math.hypot(
                _DISAGREEMENT_WEIGHT * (own_loss[0] - previous_loss[0]),
                _MIN_PROBABILITY_ERROR * scale * noise,
            ),
            math.hypot(_DISAGREEMENT_WEIGHT * (own_loss[1] - previous_loss[1]), _MIN_POINTS_ERROR * noise),
        )
