"""Information-set Monte Carlo tree search. Its only input is one player's View."""

from funjai.search.algorithm import SearchAlgorithm
from funjai.search.analysis import Analysis, Candidate, Stats
from funjai.search.budget import Budget
from funjai.search.config import SearchConfig
from funjai.search.evaluation import Evaluation, evaluate, evaluate_batch
from funjai.search.evaluator import Evaluator
from funjai.search.levels import BOTS, LEVELS, STRONGEST, TEXTBOOK, Bot
from funjai.search.network_evaluator import NetworkEvaluator
from funjai.search.params import SearchParams
from funjai.search.puct import Puct
from funjai.search.search import Search, suggest, warm_up
from funjai.search.uct import Uct

__all__ = [
    "BOTS",
    "LEVELS",
    "STRONGEST",
    "TEXTBOOK",
    "Analysis",
    "Bot",
    "Budget",
    "Candidate",
    "Evaluation",
    "Evaluator",
    "NetworkEvaluator",
    "Puct",
    "Search",
    "SearchAlgorithm",
    "SearchConfig",
    "SearchParams",
    "Stats",
    "Uct",
    "evaluate",
    "evaluate_batch",
    "suggest",
    "warm_up",
]  # fmt: skip
