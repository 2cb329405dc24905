"""The built-in bots: five levels of PUCT, and the textbook UCT baseline."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from funjai.engine.arguments import convert_int
from funjai.search.algorithm import SearchAlgorithm
from funjai.search.evaluator import Evaluator
from funjai.search.network_evaluator import SHIPPED_EVALUATOR
from funjai.search.puct import Puct
from funjai.search.throughput import ThroughputEstimator
from funjai.search.uct import Uct

# From this deck size on, every level plays its best move, so that it finishes its dishes.
ENDING_DECK_SIZE = 4
MIN_ENDING_SIMULATIONS = 200
MAX_REGRET_POINTS = 6.0  # No level samples a move that loses more.


@dataclass(frozen=True)
class Bot:
    """A search algorithm with its evaluator and its limits."""

    name: str
    simulations: int  # The maximum, when the budget sets no limit.
    is_capped: bool = False  # No budget raises the simulation count above `simulations`.
    # Of the softmax over the moves' leads, in points. None: the evaluator's for the level `name`, or else 0.
    temperature: float | None = None
    algorithm: SearchAlgorithm[object] = field(default_factory=Puct)
    endgames: bool = True  # Solve positions exactly once the deck is empty.
    evaluator: Evaluator[object] = SHIPPED_EVALUATOR

    def __post_init__(self) -> None:
        object.__setattr__(self, "simulations", convert_int("bot.simulations", self.simulations))

    @property
    def throughput(self) -> ThroughputEstimator:
        """The speed estimate that all bots with the same kernels share."""
        return self.algorithm.get_kernels(self.evaluator).throughput

    def get_temperature(self) -> float:
        """Return the softmax temperature in points. At 0 the bot always plays its best move."""
        if self.temperature is not None:
            return self.temperature
        return self.evaluator.calibration.level_temperatures.get(self.name, 0.0)

    def sample_move_index(self, leads: Sequence[float], deck_size: int, rng: random.Random) -> int:
        """Return the index of the move to play, given the candidates' expected `leads`, best move first."""
        temperature = self.get_temperature()
        if not temperature or deck_size <= ENDING_DECK_SIZE:
            return 0
        regrets = [max(0.0, leads[0] - lead) for lead in leads]
        weights = [
            math.exp(-regret / temperature) if regret <= MAX_REGRET_POINTS else 0 for regret in regrets
        ]
        return rng.choices(range(len(leads)), weights)[0]

    def get_max_simulations(self, deck_size: int) -> int:
        """Return the bot's simulation limit at `deck_size`. A capped level's is higher in the ending."""
        if self.is_capped and deck_size <= ENDING_DECK_SIZE:
            return max(self.simulations, MIN_ENDING_SIMULATIONS)
        return self.simulations


LEVELS = (
    Bot("beginner", 40, is_capped=True),
    Bot("casual", 40, is_capped=True),
    Bot("skilled", 60, is_capped=True),
    Bot("expert", 100, is_capped=True),
    Bot("master", 80_000),
)
MIDDLE_LEVEL, STRONGEST = LEVELS[2], LEVELS[-1]
TEXTBOOK = Bot("textbook", 20_000, algorithm=Uct(), endgames=False)
BOTS = {bot.name: bot for bot in (*LEVELS, TEXTBOOK)}
