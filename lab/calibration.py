"""Fits an evaluator's `Calibration`: the win curve, the levels' temperatures and the review's scale."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import TypeVar

import numpy as np

from funjai.coach.review import review_game
from funjai.engine import Game
from funjai.lab.arena.match import Match, play_match
from funjai.lab.arena.players import BotPlayer
from funjai.lab.workers import Workers
from funjai.network.calibration import Calibration
from funjai.network.weights import Weights
from funjai.search import (
    LEVELS,
    STRONGEST,
    Analysis,
    Bot,
    Budget,
    NetworkEvaluator,
    Search,
    SearchConfig,
    suggest,
)

Result = TypeVar("Result")

_CURVE_SIMULATIONS = 2_500
_SAMPLING_LEVELS = tuple(level for level in LEVELS if level.is_capped)
_PROBE_LOG_FACTOR = math.log(2)  # The slope is measured at half and twice the shipped temperature.
_NEWTON_STEPS = 2
_MATCHES_PER_LEVEL = 2 + _NEWTON_STEPS
# In points of lead per unit of log temperature. It bounds the step that a noisy slope can cause.
_MIN_SLOPE = 3.0
_MAX_LOG_FACTOR = math.log(8)  # Of a temperature, relative to the shipped one.
_MIN_PROBABILITY = 0.005  # A more extreme estimate has too much leverage in the regression.
_REGRESSION_ITERATIONS = 50
_RIDGE = 1.0  # Toward the identity curve, so that the fit is finite even for a few games.
_DIGITS = 3


@dataclass(frozen=True)
class CalibrationConfig:
    """The sample sizes of a fit, and its seed."""

    game_count: int  # Of self-play, for the win curve.
    deal_count: int  # For each match of a level against its shipped version.
    review_count: int  # Of games of each level against itself.
    seed: int

    @property
    def task_count(self) -> int:
        """The number of games, deals and reviews in the fit."""
        deals = len(_SAMPLING_LEVELS) * _MATCHES_PER_LEVEL * self.deal_count
        return self.game_count + deals + len(LEVELS) * self.review_count


def fit_win_curve(probabilities: np.ndarray, results: np.ndarray) -> tuple[float, float]:
    """Return `win_odds_exponent` and `win_odds_scale`, by logistic regression on the log odds.

    `probabilities` are the search's estimates and `results` the games' results, both of shape (n,).
    """
    is_undecided = (probabilities > _MIN_PROBABILITY) & (probabilities < 1 - _MIN_PROBABILITY)
    probabilities, results = probabilities[is_undecided], results[is_undecided]
    inputs = np.column_stack([np.log(probabilities / (1 - probabilities)), np.ones(len(probabilities))])
    # This bound on the loss's Hessian makes every step a descent, which Newton's own step is not.
    curvature = inputs.T @ inputs / 4 + _RIDGE * np.eye(2)
    coefficients = identity = np.array([1.0, 0.0])
    for _ in range(_REGRESSION_ITERATIONS):
        predictions = 1 / (1 + np.exp(-inputs @ coefficients))
        gradient = inputs.T @ (predictions - results) + _RIDGE * (coefficients - identity)
        coefficients = coefficients - np.linalg.solve(curvature, gradient)
    return float(coefficients[0]), math.exp(coefficients[1])


def fit_temperature(measure_lead: Callable[[float], float], initial_temperature: float) -> float:
    """Return the temperature at which `measure_lead`, noisy and decreasing, is 0 points."""

    def measure_scaled_lead(log_factor: float) -> float:
        """Return the lead at `initial_temperature` * exp(`log_factor`)."""
        return measure_lead(initial_temperature * math.exp(log_factor))

    def clip_log_factor(log_factor: float) -> float:
        """Return `log_factor` clipped to a magnitude of _MAX_LOG_FACTOR."""
        return max(-_MAX_LOG_FACTOR, min(_MAX_LOG_FACTOR, log_factor))

    low_lead, high_lead = measure_scaled_lead(-_PROBE_LOG_FACTOR), measure_scaled_lead(_PROBE_LOG_FACTOR)
    slope = max(_MIN_SLOPE, (low_lead - high_lead) / (2 * _PROBE_LOG_FACTOR))
    log_factor = clip_log_factor((low_lead + high_lead) / 2 / slope)
    for _ in range(_NEWTON_STEPS):
        log_factor = clip_log_factor(log_factor + measure_scaled_lead(log_factor) / slope)
    return initial_temperature * math.exp(log_factor)


def _play_self_play_game(game: Game, bot: Bot, budget: Budget, seed: int) -> Iterator[tuple[int, Analysis]]:
    """Play `game` to its end with `bot` in both seats. Yield each decision's seat and analysis."""
    seeds = random.Random(f"searches {seed}")
    while not game.over:
        analysis = suggest(game.view(game.turn), replace(budget, seed=seeds.getrandbits(32)), bot)
        yield game.turn, analysis
        game.play(analysis.move)


def _sample_predictions(bot: Bot, seed: int) -> list[tuple[float, float | None]]:
    """Return the best move's win probability and the mover's result, for a game's unsolved decisions."""
    game = Game.deal(seed)
    decisions = list(_play_self_play_game(game, bot, Budget(simulations=_CURVE_SIMULATIONS), seed))
    return [
        (analysis.candidates[0].win_probability, game.view(seat).result)
        for seat, analysis in decisions
        if not analysis.stats.solved
    ]


def _run_search(config: SearchConfig) -> Search:
    """Run a search with `config` to completion, and return it."""
    search = Search(config)
    search.run()
    return search


def _measure_points_lost(bot: Bot, seed: int) -> float:
    """Return the points lost per decision that a default review finds in a game of `bot` against itself."""
    game = Game.deal(seed)
    list(_play_self_play_game(game, bot, Budget(), seed))
    review = review_game(game, Budget(), _run_search, evaluator=bot.evaluator)
    return fmean(performance.points_lost for performance in review.performances)


@dataclass
class Calibrator:
    """Fits a calibration on `workers`. `report_progress` gets the stage's name after each task."""

    config: CalibrationConfig
    workers: Workers
    report_progress: Callable[[str], object]

    def __post_init__(self) -> None:
        self._seeds = random.Random(self.config.seed)

    def _run_games(self, stage: str, play_game: Callable[[int], Result], game_count: int) -> Sequence[Result]:
        """Call `play_game` with `game_count` new seeds, and return the results in the order of completion."""
        results = []
        for result in self.workers.map_unordered(
            play_game, [self._seeds.getrandbits(32) for _ in range(game_count)]
        ):
            results.append(result)
            self.report_progress(stage)
        return results

    def _measure_lead(self, level: Bot, evaluator: NetworkEvaluator, temperature: float) -> float:
        """Return the variance-reduced lead of `level` with these settings over the shipped `level`."""
        bots = replace(level, evaluator=evaluator, temperature=temperature), level
        players = [BotPlayer(bot, Budget()) for bot in bots]
        match = Match(("candidate", "shipped"), players, self._seeds.getrandbits(32), baseline_simulations=0)
        leads = []
        for deal in play_match(match, self.config.deal_count, self.workers):
            leads.append(deal.adjusted_lead)
            self.report_progress(f"{level.name}: temperature")
        return fmean(leads)

    def fit_calibration(self, weights: Weights) -> Calibration:
        """Return the calibration of `weights`. Each stage plays with the results of the earlier ones."""

        def create_evaluator(calibration: Calibration) -> NetworkEvaluator:
            """Return an evaluator of `weights` with `calibration`."""
            return NetworkEvaluator(replace(weights, calibration=calibration))

        # Step 1. The win curve maps the search's raw estimates to results.
        raw_bot = replace(STRONGEST, evaluator=create_evaluator(weights.calibration.remove_win_curve()))
        games = self._run_games("win curve", partial(_sample_predictions, raw_bot), self.config.game_count)
        probabilities, results = np.array(sorted(pair for game in games for pair in game)).T
        exponent, scale = (round(value, _DIGITS) for value in fit_win_curve(probabilities, results))
        calibration = replace(weights.calibration, win_odds_exponent=exponent, win_odds_scale=scale)

        # Step 2. Each level gets the temperature at which it is as strong as with the shipped weights.
        temperatures = {}
        for level in _SAMPLING_LEVELS:
            measure_lead = partial(self._measure_lead, level, create_evaluator(calibration))
            temperatures[level.name] = round(fit_temperature(measure_lead, level.get_temperature()), _DIGITS)
        calibration = replace(calibration, level_temperatures=temperatures)

        # Step 3. The review's scale is the points that each level loses in self-play.
        points_lost = {}
        for level in LEVELS:
            measure_loss = partial(
                _measure_points_lost, replace(level, evaluator=create_evaluator(calibration))
            )
            losses = self._run_games(f"{level.name}: reviews", measure_loss, self.config.review_count)
            points_lost[level.name] = round(fmean(losses), _DIGITS)
        return replace(calibration, level_points_lost=points_lost, is_fitted=True)


def format_comparison(before: Calibration, after: Calibration) -> str:
    """Return a line for each constant, with its values `before` and `after` a fit."""
    rows = [
        ("win odds exponent", before.win_odds_exponent, after.win_odds_exponent),
        ("win odds scale", before.win_odds_scale, after.win_odds_scale),
    ]
    for name, value in after.level_temperatures.items():
        rows.append((f"{name} temperature", before.level_temperatures[name], value))
    for name, value in after.level_points_lost.items():
        rows.append((f"{name} points lost", before.level_points_lost[name], value))
    lines = [f"{name:<22}{old:>8.3f}{new:>8.3f}" for name, old, new in rows]
    return "\n".join([f"{'':<22}{'before':>8}{'after':>8}", *lines])
