"""Measures arena players on a suite. Their moves are interleaved, so that a change of load affects all."""

import random
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from importlib.metadata import version
from statistics import fmean

from funjai.engine import Move, View
from funjai.engine.legality import build_illegal_move_error
from funjai.engine.move_forms import convert_move
from funjai.lab.arena.bot_process import Forfeit
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import Decision, Player
from funjai.lab.bench.depth_target import compute_time_to_depth, list_doubling_times
from funjai.lab.bench.hardware import describe_hardware
from funjai.lab.bench.run import ALL_STAGES, Figure, Limits, PlayerRun, Run, Series, SuiteDescription
from funjai.lab.bench.suite import Suite, get_stage
from funjai.search import Budget

DEFAULT_TIMES_MS = (3, 10, 30)
_MIN_MOVE_SECONDS = 1e-7  # The resolution of Windows' clock, on which a trivial move can take no time.
_LOSS_DIGITS = 4
# A server's spec without a budget parses to a default time, so only the text shows whether one was set.
_TIME_SETTING_PATTERN = re.compile(r"[:,?&]\s*time\s*=", re.IGNORECASE)

ProgressReporter = Callable[[str, float], object]  # Takes a description and the completed fraction of it.


@dataclass(frozen=True)
class RunConfig:
    """What to measure. Empty `times_ms` or `thread_counts` leave the choice to each player's spec."""

    suite: Suite
    times_ms: Sequence[int]
    thread_counts: Sequence[int]
    repeat_count: int
    seed: int
    target_depth: float | None
    max_time_ms: int  # With `target_depth`.

    def list_budgets(self, spec: str, player: Player) -> list[list[Budget]]:
        """Return, for each thread count, the budgets of `player` in ascending time."""
        own_budget, has_own_time = player.budget, bool(_TIME_SETTING_PATTERN.search(spec))
        if has_own_time and (self.times_ms or self.target_depth):
            raise ValueError(f"{spec} sets its own time: remove that, or else --time and --depth")
        if own_budget.threads > 1 and self.thread_counts:
            raise ValueError(f"{spec} sets its own threads: remove that, or else --threads")
        times_ms: Sequence[int | None] = sorted(set(self.times_ms))
        if self.target_depth:
            times_ms = list_doubling_times(self.max_time_ms)
        elif not times_ms:
            times_ms = [own_budget.time_ms] if has_own_time or own_budget.simulations else DEFAULT_TIMES_MS
        return [
            [replace(own_budget, time_ms=time_ms, threads=thread_count) for time_ms in times_ms]
            for thread_count in sorted(set(self.thread_counts)) or [own_budget.threads]
        ]


def _request_move(player: Player, view: View, seed: int) -> tuple[Decision, Move]:
    """Return the decision of `player` at `view`, as the first of a game, and its move, which is legal."""
    with player.open_session() as session:
        decision = session.decide_move(view, seed)
    try:
        if (move := convert_move("move", decision.move, view)) not in view.legal_moves:
            raise build_illegal_move_error(view, view.me, move)
    except ValueError as error:
        raise Forfeit(f"illegal move '{decision.move}': {error}") from None
    return decision._replace(seconds=max(decision.seconds, _MIN_MOVE_SECONDS)), move


def _compute_figures(decisions: Sequence[Decision]) -> dict[Figure, float]:
    """Return the figures of one repeat. Each is over those of `decisions` that report it."""
    values: dict[Figure, Sequence[float]] = {
        "ms": [1000 * decision.seconds for decision in decisions],
        "simulations": [decision.simulations for decision in decisions if decision.simulations],
        "mean_depth": [decision.mean_depth for decision in decisions if decision.mean_depth],
        "max_depth": [decision.max_depth for decision in decisions if decision.max_depth],
    }
    figures = {figure: fmean(figure_values) for figure, figure_values in values.items() if figure_values}
    if search_seconds := sum(decision.seconds for decision in decisions if decision.simulations):
        figures["simulations_per_s"] = sum(values["simulations"]) / search_seconds
    return figures


@dataclass
class _Entry:
    """A player at one budget, with its decisions so far: repeat by repeat, in the order of the positions."""

    result: PlayerRun
    player: Player
    decisions: list[tuple[Decision, Move]] = field(default_factory=list)

    def request_move(self, suite: Suite, index: int, seed: int, is_warm_up: bool = False) -> None:
        """Add the decision for the position `index` of `suite`. A failure ends all entries of the player."""
        if self.result.error:
            return
        view = suite.positions[index].view
        try:
            decision = _request_move(self.player, view, seed)
        except (Forfeit, ValueError, OSError) as error:
            self.result.error = f"{error} (position {suite.positions[index].number} of {suite.name})"
        else:
            if not is_warm_up:
                self.decisions.append(decision)

    def build_series(self, suite: Suite) -> Series | None:
        """Return the series of the complete repeats on `suite`, or None if there is none."""
        count, budget = len(suite.positions), self.player.budget
        starts = range(0, len(self.decisions) - count + 1, count)
        if not (repeats := [self.decisions[start : start + count] for start in starts]):
            return None
        indices_by_stage, losses = {ALL_STAGES: list(range(count))}, dict[str, list[float]]()
        for index, position in enumerate(suite.positions):
            indices_by_stage.setdefault(stage := get_stage(position.view), []).append(index)
            if position.values:
                loss = fmean(position.compute_loss(repeat[index][1]) for repeat in repeats)
                losses.setdefault(stage, []).append(round(loss, _LOSS_DIGITS))
        samples = {}
        for stage, indices in indices_by_stage.items():
            rows = [_compute_figures([repeat[index][0] for index in indices]) for repeat in repeats]
            samples[stage] = {
                figure: [row[figure] for row in rows]
                for figure in rows[0]
                if all(figure in row for row in rows)
            }
        return Series(
            budget=Limits(time_ms=budget.time_ms, simulations=budget.simulations, threads=budget.threads),
            samples=samples,
            losses=losses,
            move_count=count * len(repeats),
            overrun_count=sum(
                decision.exceeds_budget(budget) for repeat in repeats for decision, _ in repeat
            ),
        )


def _measure_entries(entries: Sequence[_Entry], config: RunConfig, report_progress: ProgressReporter) -> None:
    """Run all repeats of `entries`, and add their series to their results, even if interrupted.

    At each position, all entries move in a random order and with the same seed.
    """
    suite, order_rng = config.suite, random.Random(config.seed)
    try:
        for entry in entries:
            entry.request_move(suite, 0, config.seed, is_warm_up=True)
        for repeat in range(config.repeat_count):
            seeds = random.Random(f"bench {config.seed} {repeat}")
            for index in range(len(suite.positions)):
                completed_fraction = (repeat + index / len(suite.positions)) / config.repeat_count
                report_progress(f"Repeat {repeat + 1} of {config.repeat_count}", completed_fraction)
                seed = seeds.getrandbits(32)
                for entry in order_rng.sample(entries, len(entries)):
                    entry.request_move(suite, index, seed)
    finally:
        for entry in entries:
            if series := entry.build_series(suite):
                entry.result.series.append(series)


def _measure_to_depth(
    ladders: Sequence[Sequence[_Entry]], config: RunConfig, report_progress: ProgressReporter
) -> None:
    """Measure `ladders`, each a player's entries in ascending time, step by step while more time can help."""

    def needs_more_time(entry: _Entry) -> bool:
        """Return whether the earlier entries of the ladder of `entry` left the target depth within reach."""
        assert config.target_depth
        all_series = entry.result.group_series().get(entry.player.budget.threads)
        return not all_series or compute_time_to_depth(config.target_depth, all_series).status == "unreached"

    for step in zip(*ladders, strict=True):
        prefix = f"{step[0].player.budget.time_ms} ms: "
        _measure_entries(
            list(filter(needs_more_time, step)),
            config,
            lambda description, fraction: report_progress(prefix + description, fraction),  # noqa: B023
        )


def describe_suite(suite: Suite) -> SuiteDescription:
    """Return what a run stores of `suite`."""
    return SuiteDescription(
        name=suite.name,
        digest=suite.compute_digest(),
        position_counts=suite.count_positions(),
        reference=suite.reference,
    )


def measure_players(specs: Sequence[str], config: RunConfig, report_progress: ProgressReporter) -> Run:
    """Measure the players `specs`. Raise ValueError, before any move, if one is invalid or cannot play.

    A player that fails later has an `error`. After Ctrl-C, the run is `interrupted`, with its whole repeats.
    """
    players = [parse_player(spec) for spec in specs]
    budgets = [config.list_budgets(spec, player) for spec, player in zip(specs, players, strict=True)]
    run = Run(
        funjai_version=version("funjai"),
        players=[
            PlayerRun(player=spec, components=dict(player.check_playable()))
            for spec, player in zip(specs, players, strict=True)
        ],
        date=datetime.now(UTC).replace(microsecond=0),
        hardware=describe_hardware(),
        suite=describe_suite(config.suite),
        seed=config.seed,
        repeats=config.repeat_count,
        target_depth=config.target_depth,
    )
    ladders = [
        [_Entry(result, player.with_budget(budget)) for budget in ladder_budgets]
        for result, player, player_budgets in zip(run.players, players, budgets, strict=True)
        for ladder_budgets in player_budgets
    ]
    with ExitStack() as stack:
        for player in players:
            stack.callback(player.release_resources)
        try:
            if config.target_depth:
                _measure_to_depth(ladders, config, report_progress)
            else:
                _measure_entries([entry for ladder in ladders for entry in ladder], config, report_progress)
        except KeyboardInterrupt:
            run.interrupted = True
    return run
