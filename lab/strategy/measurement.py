"""Runs the experiments on many games, and estimates each figure with its 95% confidence interval."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from funjai.lab.arena.statistics import Estimate
from funjai.lab.strategy.experiments import GameExperiments
from funjai.lab.workers import Workers
from funjai.search.network_evaluator import SHIPPED_EVALUATOR

_DIGITS = 3
_MIN_GAME_COUNT = 2  # That a figure needs for a variance.


class Figure(NamedTuple):
    """A mean, the half-width of its 95% confidence interval, and the number of games that it comes from."""

    mean: float
    margin: float
    games: int


class Measurements(NamedTuple):
    """The figures by key, from `games` games of `seed`, with the weights that have the digest `weights`."""

    games: int
    seed: int
    weights: str
    figures: dict[str, Figure]

    def to_json(self) -> str:
        """Return the JSON text, with one figure on each line."""
        header = "".join(f'  "{name}": {json.dumps(getattr(self, name))},\n' for name in self._fields[:-1])
        lines = (f'    "{key}": {json.dumps(figure._asdict())}' for key, figure in self.figures.items())
        return "{\n" + header + '  "figures": {\n' + ",\n".join(lines) + "\n  }\n}\n"

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the file at `path`, which holds the text of `to_json`."""
        try:
            fields = json.loads(path.read_text("utf-8"))
            figures = {
                key: Figure(float(figure["mean"]), float(figure["margin"]), int(figure["games"]))
                for key, figure in fields["figures"].items()
            }
            return cls(int(fields["games"]), int(fields["seed"]), str(fields["weights"]), figures)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            raise ValueError(f"{path} is not the output of `funjai strategy --json`") from None


class GameTotal(NamedTuple):
    """The weighted sum of one game's observations of a figure, and their total weight."""

    value_sum: float
    weight: float


def estimate_figure(totals: Sequence[GameTotal]) -> Figure:
    """Return the weighted mean of `totals`. The variance is over games, whose observations are correlated."""
    game_count, weight = len(totals), math.fsum(total.weight for total in totals)
    mean = math.fsum(total.value_sum for total in totals) / weight
    residuals = [(total.value_sum - mean * total.weight) * game_count / weight for total in totals]
    variance = math.fsum(residual**2 for residual in residuals) / (game_count - 1)
    margin = Estimate(game_count, mean, variance).margin
    return Figure(round(mean, _DIGITS), round(margin, _DIGITS), game_count)


def _measure_game(seed: int, game_index: int) -> dict[str, GameTotal]:
    """Return the totals of game `game_index` of `seed`, by key."""
    totals = dict[str, GameTotal]()
    for key, value, weight in GameExperiments(SHIPPED_EVALUATOR, seed << 32 | game_index).run():
        total = totals.get(key, GameTotal(0.0, 0.0))
        totals[key] = GameTotal(total.value_sum + value * weight, total.weight + weight)
    return totals


def measure_strategy(
    game_count: int, seed: int, pool: Workers, report_game: Callable[[], None] = lambda: None
) -> Measurements:
    """Measure all figures on `game_count` games. The result does not depend on the size of `pool`."""
    totals_by_key = defaultdict[str, list[GameTotal]](list)
    for game_totals in pool.map_unordered(partial(_measure_game, seed), range(game_count)):
        for key, total in game_totals.items():
            totals_by_key[key].append(total)
        report_game()
    figures = {
        key: estimate_figure(totals)
        for key, totals in sorted(totals_by_key.items())
        if len(totals) >= _MIN_GAME_COUNT
    }
    return Measurements(game_count, seed, SHIPPED_EVALUATOR.get_parameter_digest(), figures)
