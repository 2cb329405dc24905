"""Measures the search: speed, depth against time, threads, memory, and the cost of gRPC."""

import hashlib
import time
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np
import psutil

from funjai.clients import Client, local_server
from funjai.engine import View
from funjai.engine.jit import kernel
from funjai.engine.rng import Rng, create_rng
from funjai.engine.rules import deal_random_game, run_random_rollout
from funjai.engine.state import State
from funjai.lab.bench.hardware import describe_hardware
from funjai.lab.bench.positions import MAX_DECK_SIZE_BY_STAGE, build_random_openings, build_stage_positions
from funjai.lab.bench.statistics import interpolate_time
from funjai.proto import funjai_pb2 as pb
from funjai.search import STRONGEST, TEXTBOOK, Bot, Budget, Search, SearchConfig, Stats, suggest, warm_up
from funjai.system.cores import count_usable_cores
from funjai.wire import encode

CURVE_MS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
REPORTED_MS = (10, 100, 1000)
LATENCY_BUDGET_MS = 10
OPENING_SIMULATIONS = 20_000
_PROGRESS_PER_BOT = 0.42  # The fraction of the benchmark's duration.


@kernel
def play_random_games(state: State, rng: Rng, game_count: int) -> tuple[int, int]:
    """Play `game_count` random games in the buffer `state`. Return the total decisions and total points."""
    decisions = points = 0
    for _ in range(game_count):
        deal_random_game(state, rng)
        decisions += run_random_rollout(state, rng)
        points += state.players[0].score + state.players[1].score
    return decisions, points


def _measure_random_games(game_count: int) -> dict[str, float]:
    """Play `game_count` random games, and return their rate, mean length and mean score."""
    start_time = time.perf_counter()
    decisions, points = play_random_games(State.create_record(), create_rng(1), game_count)
    return {
        "games_per_s": game_count / (time.perf_counter() - start_time),
        "decisions_per_game": decisions / game_count,
        "points_per_player": points / game_count / 2,
    }


def _compute_rate(all_stats: Sequence[Stats], counter_name: str = "simulations") -> float:
    """Return the field `counter_name` per second, over all the searches in `all_stats`."""
    return (
        1000
        * sum(int(getattr(stats, counter_name)) for stats in all_stats)
        / sum(stats.elapsed_ms for stats in all_stats)
    )


def _measure_openings(bot: Bot, views: Sequence[View]) -> dict[str, float]:
    """Return the simulations per second and the mean depth of `bot` on `views`."""
    all_stats = [suggest(view, Budget(simulations=OPENING_SIMULATIONS, seed=1), bot).stats for view in views]
    return {
        "simulations_per_s": _compute_rate(all_stats),
        "mean_depth": fmean(stats.mean_depth for stats in all_stats),
    }


def _trace_search(bot: Bot, view: View, times_ms: Sequence[int]) -> list[tuple[Stats, int]]:
    """Run one search of `view`, and return its statistics and principal depth at all `times_ms`."""
    search, trace = Search(SearchConfig.resolve(view, Budget(time_ms=2 * times_ms[-1], seed=1), bot)), []
    for ms in times_ms:
        search.run((ms - search.stats.elapsed_ms) / 1000)
        trace.append((search.stats, search.workers[0].principal_depth))
    return trace


def _measure_depths(bot: Bot, positions: dict[str, list[View]], times_ms: Sequence[int]) -> dict[str, Any]:
    """Return the depth, speed and memory of `bot` at `times_ms`, for `positions`, which are by stage."""
    traces = {
        stage: [_trace_search(bot, view, times_ms) for view in views] for stage, views in positions.items()
    }
    curve: list[dict[str, float]] = [
        {
            "ms": ms,
            "mean": fmean(stats.mean_depth for stats, _ in readings),
            "greatest": fmean(stats.max_depth for stats, _ in readings),
            "principal": fmean(principal for _, principal in readings),
            "simulations_per_s": _compute_rate([stats for stats, _ in readings]),
        }
        for ms, *readings in zip(
            times_ms, *(trace for stage in traces.values() for trace in stage), strict=True
        )
    ]
    final_stats = {stage: [trace[-1][0] for trace in stage_traces] for stage, stage_traces in traces.items()}
    mean_depths, largest = (
        [point["mean"] for point in curve],
        max(final_stats["middle"], key=lambda stats: stats.memory),
    )
    return {
        "stages": {
            stage: {
                "simulations_per_s": _compute_rate(stats),
                "positions_per_s": _compute_rate(stats, "positions"),
            }
            for stage, stats in final_stats.items()
        },
        "depth_at_ms": {str(point["ms"]): point for point in curve if point["ms"] in REPORTED_MS},
        "ms_to_depth": {
            str(depth): interpolate_time(depth, mean_depths, times_ms)
            for depth in range(int(mean_depths[0]) + 1, int(mean_depths[-1]) + 1)
        },
        "curve": curve,
        "tree_mb": largest.memory / 1e6,
        "bytes_per_simulation": largest.memory / largest.simulations,
    }


def _measure_thread_scaling(bot: Bot, views: Sequence[View], time_ms: int) -> dict[str, float]:
    """Return the speedup over one thread by thread count, for searches of `time_ms` on `views`."""
    thread_counts = sorted({1, 2, max(2, count_usable_cores() // 2), max(2, count_usable_cores())})
    runs = [
        [suggest(view, Budget(time_ms, threads=threads, seed=1), bot).stats for threads in thread_counts]
        for view in views
    ]
    rates = [_compute_rate(all_stats) for all_stats in zip(*runs, strict=True)]
    return {str(threads): rate / rates[0] for threads, rate in zip(thread_counts, rates, strict=True)}


def compute_signature(bot: Bot) -> str:
    """Return a digest of the visit counts of `bot` on fixed positions. It is independent of speed."""
    digest = hashlib.sha256()
    for view in (view for stage in MAX_DECK_SIZE_BY_STAGE for view in build_stage_positions(stage, 2)):
        for candidate in suggest(view, Budget(simulations=2000, seed=1), bot).candidates:
            digest.update(f"{candidate.move} {candidate.visits}".encode())
    return digest.hexdigest()[:12]


def _measure_latency(views: Sequence[View], call_count: int) -> dict[str, float]:
    """Time `call_count` SuggestMove calls on loopback. Return percentiles of latency and overhead, in ms."""
    messages, budget = [encode.view(view) for view in views], pb.Budget(time_ms=LATENCY_BUDGET_MS)
    total_ms, overhead_ms = [], []
    with local_server() as address, Client(address) as client:
        for index in range(call_count + len(messages)):
            start_time = time.perf_counter()
            reply = client.suggest_move(messages[index % len(messages)], budget)
            if index >= len(messages):  # the first round connects and fills caches
                total_ms.append(1000 * (time.perf_counter() - start_time))
                overhead_ms.append(total_ms[-1] - reply.stats.elapsed_ms)
    figures: dict[str, float] = {"budget_ms": LATENCY_BUDGET_MS}
    for prefix, times in (("", total_ms), ("overhead_", overhead_ms)):
        figures[f"{prefix}median_ms"], figures[f"{prefix}p99_ms"] = np.percentile(times, [50, 99]).tolist()
    return figures


def run_benchmark(quick: bool, report_progress: Callable[[str, float], object]) -> dict[str, Any]:
    """Return all measurements, as `funjai bench --json` prints them. `quick` selects smaller samples.

    `report_progress` receives a stage's name and the fraction of the work completed before it.
    """
    bots = {"shipped": STRONGEST, "textbook": TEXTBOOK}
    for bot in bots.values():
        warm_up(bot)
    _measure_random_games(1)
    positions = {stage: build_stage_positions(stage, 1 if quick else 2) for stage in MAX_DECK_SIZE_BY_STAGE}
    views = [view for stage in positions.values() for view in stage]
    openings = build_random_openings(4) if quick else build_random_openings()
    figures: dict[str, Any] = {"hardware": describe_hardware().model_dump()}
    for bot_index, (name, bot) in enumerate(bots.items()):
        report_progress(f"{name}: speed", _PROGRESS_PER_BOT * bot_index)
        figures[name] = (
            {} if bot.algorithm.uses_evaluator else _measure_random_games(20_000 if quick else 300_000)
        )
        figures[name] |= _measure_openings(bot, openings)
        report_progress(f"{name}: depth", _PROGRESS_PER_BOT * bot_index + 0.08)
        figures[name] |= _measure_depths(bot, positions, [ms for ms in CURVE_MS if ms <= 100 or not quick])
        report_progress(f"{name}: threads", _PROGRESS_PER_BOT * bot_index + 0.3)
        figures[name] |= {
            "thread_scaling": _measure_thread_scaling(bot, views, 20 if quick else 200),
            "signature": compute_signature(bot),
        }
    report_progress("gRPC", _PROGRESS_PER_BOT * len(bots))
    figures["grpc"] = _measure_latency(views + openings, 20 if quick else 300)
    figures["process_mb"] = psutil.Process().memory_info().rss / 1e6
    return figures
