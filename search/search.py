"""Executes a `SearchConfig` in short slices, so that the search can be paused, read and truncated."""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NoReturn

from funjai.engine import Game, Move, View
from funjai.engine.move_forms import MoveLike
from funjai.engine.move_groups import get_group_key
from funjai.search.analysis import (
    Analysis,
    Candidate,
    Stats,
    choose_move,
    estimate_win_probability,
    rank_moves,
)
from funjai.search.budget import Budget
from funjai.search.config import SearchConfig
from funjai.search.early_stopping import EarlyStopping
from funjai.search.endgame import Endgame
from funjai.search.levels import STRONGEST, Bot
from funjai.search.move_stats import RootMoveStats
from funjai.search.throughput import SLICE_SECONDS
from funjai.search.worker import Worker

_ENDGAME_SLICE_SIMULATIONS = 96  # The solver gets three quarters of them.
_TIME_LIMIT_FRACTION = 0.98  # A slice for the remainder would be mostly overhead.
_MIN_HELPER_SLICE_SECONDS = 0.001
_WARM_UP_FOREST_SIZE = 4  # An ending with so few cards is solved quickly.


class CpuAllocator:
    """Grants CPU time to a search. This base class always grants it."""

    def acquire_core(self) -> float:
        """Block until the main thread may run a slice. Return the remaining seconds, or 0 to stop."""
        return math.inf

    @contextmanager
    def try_acquire_extra_core(self) -> Iterator[bool]:
        """Yield whether a helper thread has a core for one slice."""
        yield True


class Search:
    """A running search. The main thread does all that it would do alone, and helper threads add to it."""

    def __init__(self, config: SearchConfig, allocator: CpuAllocator | None = None) -> None:
        start = time.perf_counter()
        self.config, self._allocator = config, allocator or CpuAllocator()
        self.workers = [Worker(config, index) for index in range(config.thread_count)]
        self._early_stopping = EarlyStopping() if config.allow_early_stop else None
        self._endgame = None
        view = config.view
        # The solver deduces the opponent's day cards, which unknown discards prevent.
        is_solvable = not view.deck_size and not (view.unknown_discarded and view.opponent.unknown_day)
        if config.bot.endgames and is_solvable and len(view.legal_moves) > 1:
            self._endgame = Endgame(config.view, config.moves, self.workers[0].belief_weights, config.seed)
        self.simulations = 0
        self.is_truncated = False
        self._lock = threading.Lock()
        self._seconds = time.perf_counter() - start  # Search time, without pauses and waits for a core.

    def __reduce__(self) -> NoReturn:
        """Refuse `copy.copy`, which would share the trees, and likewise `copy.deepcopy` and pickling."""
        raise TypeError("a Search cannot be copied or pickled: pass its `config` to a new Search")

    @property
    def is_done(self) -> bool:
        """Whether the search is truncated, has spent its budget, is solved or has converged."""
        if self.is_truncated:
            return True
        scaled_seconds = self._seconds / _TIME_LIMIT_FRACTION
        if self.simulations and self.config.is_budget_spent(self.simulations, scaled_seconds):
            return True
        if self._endgame:
            return self._endgame.is_finished
        return self._early_stopping is not None and self._early_stopping.has_converged

    @property
    def has_min_simulations(self) -> bool:
        """Whether `build_analysis` gives a valid result."""
        return not self.is_truncated or self.simulations >= self.config.min_simulations

    def run(self, seconds: float = math.inf) -> None:
        """Search until `is_done`, or for at most `seconds`."""
        end_seconds = min(self.config.max_seconds, self._seconds + seconds)
        if len(self.workers) == 1:
            return self._run_main_thread(end_seconds)
        stop_event = threading.Event()
        with ThreadPoolExecutor(len(self.workers) - 1) as pool:
            helper_results = pool.map(
                lambda worker: self._run_helper_thread(worker, end_seconds, stop_event), self.workers[1:]
            )
            try:
                self._run_main_thread(end_seconds)
            finally:
                stop_event.set()
            list(helper_results)  # Raises the exception of a helper thread.

    def _run_main_thread(self, end_seconds: float) -> None:
        """Run slices until `is_done`, or until the search time reaches `end_seconds`."""
        worker = self.workers[0]
        stop_seconds = end_seconds - (1 - _TIME_LIMIT_FRACTION) * (end_seconds - self._seconds)
        while not self.is_done:
            if not (allowed_seconds := self._allocator.acquire_core()):
                self.is_truncated = True
                return
            start = time.perf_counter()
            if self._endgame:
                self._run_endgame_slice(self._endgame, worker)
            else:
                remaining_seconds = min(allowed_seconds, max(0, end_seconds - self._seconds))
                count = worker.throughput.get_slice_size(remaining_seconds)
                if not self.simulations:  # The first slice visits every move, whatever the time limit.
                    count = max(count, len(self.config.moves))
                self._run_slice(worker, count)
            self._seconds += time.perf_counter() - start
            if self._seconds >= stop_seconds:
                return

    def _run_endgame_slice(self, endgame: Endgame, worker: Worker) -> None:
        """Divide one slice between the solver and the tree. The first slice visits every move in the tree."""
        move_count = len(self.config.moves)
        if self.simulations:
            count = self._claim_simulations(_ENDGAME_SLICE_SIMULATIONS)
            solver_count = count * 3 // 4
        else:
            count = self._claim_simulations(max(_ENDGAME_SLICE_SIMULATIONS, move_count))
            solver_count = max(0, count - move_count)
        endgame.run(solver_count)
        worker.run(count - solver_count)

    def _run_slice(self, worker: Worker, requested_count: int) -> None:
        """Run up to `requested_count` simulations, and check for convergence if a check is due."""
        early_stopping = self._early_stopping
        if early_stopping:
            requested_count = min(requested_count, early_stopping.next_check_simulations - worker.simulations)
        worker.run(self._claim_simulations(requested_count))
        if early_stopping and worker.simulations == early_stopping.next_check_simulations:
            entries_by_lcb = sorted(worker.read_move_stats().items(), key=lambda entry: entry[1].lcb)
            best_stats_by_group = {get_group_key(move): stats for move, stats in entries_by_lcb}
            early_stopping.check_convergence(best_stats_by_group.values())

    def _run_helper_thread(self, worker: Worker, end_seconds: float, stop_event: threading.Event) -> None:
        """Run slices on `worker` whenever a core is free, until `stop_event` is set."""
        deadline = time.perf_counter() + end_seconds - self._seconds
        while not stop_event.is_set() and self.simulations < self.config.max_simulations:
            with self._allocator.try_acquire_extra_core() as is_acquired:
                if is_acquired:
                    remaining_seconds = max(deadline - time.perf_counter(), _MIN_HELPER_SLICE_SECONDS)
                    worker.run(self._claim_simulations(worker.throughput.get_slice_size(remaining_seconds)))
            if not is_acquired:
                stop_event.wait(SLICE_SECONDS)

    def _claim_simulations(self, requested_count: int) -> int:
        """Reserve up to `requested_count` simulations of the shared budget, and return their count."""
        with self._lock:
            count = min(requested_count, self.config.max_simulations - self.simulations)
            self.simulations += count
        return count

    @property
    def _reliable_endgame(self) -> Endgame | None:
        """The solver, if its results are more accurate than the tree's."""
        return self._endgame if self._endgame and self._endgame.is_reliable else None

    @property
    def is_solved(self) -> bool:
        """Whether the results come from the endgame solver."""
        return self._reliable_endgame is not None

    @property
    def is_exact(self) -> bool:
        """Whether the solver has solved every possible determinization."""
        return self._endgame is not None and self._endgame.is_exhaustive

    def _rank_moves(self) -> tuple[list[Move], dict[Move, RootMoveStats]]:
        """Return the root moves, best first, and their statistics over all threads."""
        tree_stats = self.workers[0].read_move_stats()
        for worker in self.workers[1:]:
            for move, stats in worker.read_move_stats().items():
                tree_stats.setdefault(move, RootMoveStats()).add_results(
                    stats.weight, stats.utility_sum, stats.lead_sum
                )
        solver_stats = self._reliable_endgame.move_stats if self._reliable_endgame else None
        return rank_moves(self.config, tree_stats, solver_stats), solver_stats or tree_stats

    def select_move(self) -> Move:
        """Return `build_analysis().move`, without building the candidates."""
        return choose_move(self.config, *self._rank_moves())

    def build_analysis(self) -> Analysis:
        """Return the results so far."""
        moves, move_stats = self._rank_moves()
        endgame = self._reliable_endgame
        continuations = self.workers[0].read_continuations()
        candidates = tuple(
            Candidate(
                move,
                endgame.solved_count if endgame else int(move_stats[move].weight),
                estimate_win_probability(self.config.bot, move_stats[move], endgame is not None),
                move_stats[move].lead,
                continuations.get(move, ()),
            )
            for move in moves
        )
        return Analysis(choose_move(self.config, moves, move_stats), candidates, self.stats)

    @property
    def stats(self) -> Stats:
        """The counters and the search time so far, over all threads and the solver."""
        simulation_counts, position_counts, depth_sums, max_depths, byte_counts = zip(
            *(worker.counters for worker in self.workers), strict=True
        )
        endgame = self._endgame
        return Stats(
            self.simulations,
            positions=sum(position_counts) + (endgame.positions if endgame else 0),
            elapsed_ms=1000 * self._seconds,
            mean_depth=sum(depth_sums) / max(1, sum(simulation_counts)),
            max_depth=max(endgame.max_depth if endgame else 0, *max_depths),
            memory=sum(byte_counts),
            solved=self.is_solved,
        )


def suggest(
    view: View, budget: Budget | None = None, bot: Bot = STRONGEST, moves: Iterable[MoveLike] = ()
) -> Analysis:
    """Search the legal moves of `view.me`, or only `moves`: each a `Move`, its text or its action."""
    search = Search(SearchConfig.resolve(view, Budget() if budget is None else budget, bot, moves))
    search.run()
    return search.build_analysis()


def warm_up(bot: Bot = STRONGEST) -> None:
    """Compile the kernels of `bot`, or load them from the cache, and measure their throughput."""
    game = Game.deal(0)
    opening = game.view(0)
    while len(game.view(0).forest) > _WARM_UP_FOREST_SIZE or len(game.legal_moves) == 1:
        game.play(game.legal_moves[0])
    suggest(game.view(game.turn), Budget(simulations=200), bot)
    suggest(opening, Budget(simulations=4000), bot)  # Initializes the throughput estimate.
