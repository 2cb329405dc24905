"""What one player's searches added up to in one game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from funjai.lab.arena.players import Decision
from funjai.search import Budget


@dataclass(frozen=True)
class SearchTotals:
    """Sums over a player's moves, with the field names of results.jsonl."""

    simulations: int
    simulation_moves: int  # The moves for which the player reported its simulations.
    depth: float  # The sum of the moves' mean depths.
    depth_moves: int
    overruns: int  # The moves that exceeded the budget.
    max_overrun_ms: float  # The most by which one of those exceeded the time budget.

    @classmethod
    def from_decisions(cls, decisions: Sequence[Decision], budget: Budget) -> "SearchTotals":
        """Sum the `decisions` of a player who had `budget` for each."""
        counts = [decision.simulations for decision in decisions if decision.simulations is not None]
        depths = [decision.mean_depth for decision in decisions if decision.mean_depth is not None]
        overrun_ms = [
            1000 * decision.seconds - (budget.time_ms or math.inf)
            for decision in decisions
            if decision.exceeds_budget(budget)
        ]
        return cls(sum(counts), len(counts), sum(depths), len(depths), len(overrun_ms), max([0, *overrun_ms]))
