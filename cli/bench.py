"""`funjai bench` and `funjai bench-suite`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from funjai.cli.lab import INTERRUPTED_EXIT_CODE, AsJson, Cluster, Jobs, _create_progress_bar
from funjai.system.console import SanitizedRenderable, replace_control_characters
from funjai.system.files import write_atomically

if TYPE_CHECKING:
    from funjai.lab.bench.comparison import Tolerances
    from funjai.lab.bench.run import Run
    from funjai.lab.bench.suite import Suite

REGRESSION_EXIT_CODE = 3  # 1 is for an error, and 2 for wrong usage.
_DEFAULT_PLAYERS = ("master", "textbook")
_DEFAULT_STAGES = (
    "opening",
    "middle",
    "late",
)  # An ending is solved, so it has no comparable speed or depth.
_STANDARD_COUNT_PER_STAGE, _SMALL_COUNT_PER_STAGE = 40, 4
_DEFAULT_REPEAT_COUNT, _QUICK_REPEAT_COUNT = 5, 3
_DEFAULT_MAX_TIME_MS, _MAX_TIME_MS = 1000, 3_600_000
_DEFAULT_TOLERANCE_PERCENT, _DEFAULT_LOSS_TOLERANCE = 5.0, 0.1


@contextmanager
def _show_progress() -> Iterator[Callable[[str, float], None]]:
    """Yield a function that shows a description and a completed fraction in a progress bar."""
    with _create_progress_bar() as progress:
        task = progress.add_task("Compiling", total=1)
        yield lambda description, fraction: progress.update(task, description=description, completed=fraction)


def _parse_integers(option: str, text: str | None, maximum: int) -> list[int]:
    """Return the comma-separated integers in `text`, the value of `option`. Each is from 1 to `maximum`."""
    items = [] if text is None else [item.strip() for item in text.split(",")]
    if not all(item.isdecimal() and 1 <= float(item) <= maximum for item in items):
        raise ValueError(
            f"{option} takes whole numbers from 1 to {maximum:,} with commas between, not '{text}'"
        )
    return list(map(int, items))


def _select_suite(path: Path | None, stages_text: str | None, count: int | None, is_small: bool) -> "Suite":
    """Return the positions that the options select from the file `path`, or else from the standard suite."""
    from funjai.lab.bench.suite import MIN_DECK_SIZE_BY_STAGE, STANDARD_SUITE_PATH, load_suite

    stages = list(MIN_DECK_SIZE_BY_STAGE if path else _DEFAULT_STAGES)
    if stages_text is not None:
        stages = [stage.strip().lower() for stage in stages_text.split(",")]
        if not MIN_DECK_SIZE_BY_STAGE.keys() >= set(stages):
            raise ValueError(
                f"--stages takes some of {','.join(MIN_DECK_SIZE_BY_STAGE)}, not '{stages_text}'"
            )
    count = count or (_SMALL_COUNT_PER_STAGE if is_small else None)
    return load_suite(path or STANDARD_SUITE_PATH).select_positions(stages, count)


def _check_save_path(path: Path) -> None:
    """Raise ValueError unless a run can be saved to `path`. Only another run is replaced."""
    from funjai.lab.bench.run import load_run

    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise ValueError(f"--save: there is no writable directory {path.parent}")
    if path.exists():
        try:
            load_run(path)
        except ValueError as error:
            raise ValueError(f"--save replaces only a saved run: {error}") from None


def _run_builtin_benchmark(quick: bool, as_json: bool, plot: Path | None) -> None:
    """Measure the two built-in searches, the engine and gRPC, and print and plot the figures."""
    from funjai.lab.bench import measurements, report

    with _show_progress() as report_progress:
        metrics = measurements.run_benchmark(quick, report_progress)
    if as_json:
        print(json.dumps(metrics, indent=2))
    else:
        Console().print(report.format_bench_tables(metrics))
    if plot:
        report.save_plot(metrics, plot)


def _report_run(
    run: "Run",
    baseline: "Run | None",
    tolerances: "Tolerances",
    is_check: bool,
    as_json: bool,
    save: Path | None,
    plot: Path | None,
) -> None:
    """Print, save and plot `run`. Raise if it is incomplete, or with `is_check`, if it has a regression."""
    from funjai.lab.bench.comparison import check_testable, compare_players
    from funjai.lab.bench.summary import summarize_run
    from funjai.lab.bench.tables import format_run_tables

    comparisons = compare_players(run, baseline)
    summary = summarize_run(run, baseline, comparisons, tolerances)
    json_text = json.dumps(summary, indent=2, allow_nan=False)
    has_samples = any(player.series for player in run.players)
    try:
        if save and has_samples:
            if not run.is_complete:  # It must not replace a baseline.
                save = save.with_suffix(f".partial{save.suffix}")
                print(replace_control_characters(f"The incomplete run is saved as {save}"), file=sys.stderr)
            with write_atomically(save) as file:
                file.write(f"{json_text}\n".encode())
    finally:  # The results survive either a full disk or a closed pipe.
        if as_json:
            print(json_text)
        else:
            Console().print(SanitizedRenderable(format_run_tables(summary, is_check)))
    if plot and has_samples:
        from funjai.lab.bench.plot import save_run_plot

        save_run_plot(run, baseline, plot)
    if errors := [f"{player.player} failed: {player.error}" for player in run.players if player.error]:
        raise ValueError("; ".join(errors))
    if is_check and not run.interrupted:
        check_testable(comparisons)
        if summary["regression"]:
            print("A figure regressed beyond its tolerance.", file=sys.stderr)
            raise typer.Exit(REGRESSION_EXIT_CODE)
        print("No regression was found.", file=sys.stderr)


def bench(
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="PLAYER", help="As in the arena. Each is compared with the first."),
    ] = None,
    times: Annotated[
        str | None, typer.Option("--time", metavar="MS,...", help="The times for a move. [default: 3,10,30]")
    ] = None,
    depth: Annotated[
        float | None, typer.Option(min=1, max=1000, help="Double the time until this mean depth is reached.")
    ] = None,
    max_time: Annotated[
        int | None,
        typer.Option(min=1, max=_MAX_TIME_MS, metavar="MS", help="The limit for --depth. [default: 1000]"),
    ] = None,
    threads: Annotated[
        str | None, typer.Option(metavar="N,...", help="The thread counts. [default: 1]")
    ] = None,
    positions: Annotated[
        Path | None, typer.Option(help="A file of views, or a suite. [default: the standard suite]")
    ] = None,
    stages: Annotated[
        str | None, typer.Option(metavar="STAGE,...", help="Some of opening, middle, late and ending.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, help="Positions per stage. [default: all, or 4 with --depth]")
    ] = None,
    repeats: Annotated[
        int | None, typer.Option(min=1, max=10**4, help="Passes over the positions. [default: 5]")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help="Selects the searches' seeds. [default: 0]")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Save the run to this JSON file.")] = None,
    report: Annotated[Path | None, typer.Option(help="Measure nothing, and report this saved run.")] = None,
    baseline: Annotated[Path | None, typer.Option(help="Compare with this saved run.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Exit with status 3 on a regression.")] = False,
    tolerance: Annotated[
        float | None,
        typer.Option(min=0, max=99, metavar="PERCENT", help="The accepted change of a ratio. [default: 5]"),
    ] = None,
    loss_tolerance: Annotated[
        float | None,
        typer.Option(min=0, max=100, metavar="POINTS", help="The accepted increase in loss. [default: 0.1]"),
    ] = None,
    as_json: AsJson = False,
    plot: Annotated[
        Path | None, typer.Option(help="Plot the figures against time (.png, .svg, .pdf).")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Take fewer samples, in a few seconds.")] = False,
) -> None:
    """Measure the speed, depth and decisions of players. Alone, measure the built-in searches in 30 s."""
    from funjai.lab.bench.report import check_plot_path

    if plot:
        check_plot_path(plot)
    if not (check or tolerance is loss_tolerance is None):
        raise ValueError("--tolerance and --loss-tolerance apply only with --check")
    run_options = (
        players or None,
        times,
        depth,
        max_time,
        threads,
        positions,
        stages,
        count,
        repeats,
        seed,
        save,
    )
    has_run_options = any(option is not None for option in run_options)
    if not (has_run_options or report or baseline or check):
        return _run_builtin_benchmark(quick, as_json, plot)

    from funjai.lab.bench.comparison import Tolerances, check_same_suite
    from funjai.lab.bench.run import load_run

    if report and (has_run_options or quick):
        raise ValueError("--report measures nothing, so it takes no players and no options of a measurement")
    if depth and times is not None:
        raise ValueError("give either --time or --depth")
    if max_time and not depth:
        raise ValueError("--max-time is the limit for --depth: use --time without it")
    if check and repeats == 1:
        raise ValueError("--check needs at least 2 repeats")
    run, baseline_run = (load_run(path) if path else None for path in (report, baseline))
    specs = [player.player for player in run.players] if run else players or list(_DEFAULT_PLAYERS)
    if check and not (baseline_run or (len(specs) > 1 and (players or run))):
        raise ValueError("--check needs a --baseline, or a second player to compare with the first")
    if check and any(saved_run and not saved_run.is_complete for saved_run in (run, baseline_run)):
        raise ValueError(
            "--check needs complete runs, and a saved one was interrupted or has a failed player"
        )
    if not run:
        from funjai.lab.bench.runner import RunConfig, describe_suite, measure_players
        from funjai.search.budget import MAX_THREADS

        config = RunConfig(
            _select_suite(positions, stages, count, quick or bool(depth and not positions)),
            _parse_integers("--time", times, _MAX_TIME_MS),
            _parse_integers("--threads", threads, MAX_THREADS),
            repeats or (_QUICK_REPEAT_COUNT if quick else _DEFAULT_REPEAT_COUNT),
            seed or 0,
            depth,
            max_time or _DEFAULT_MAX_TIME_MS,
        )
        if baseline_run:
            check_same_suite(describe_suite(config.suite), baseline_run)
        if save:
            _check_save_path(save)
        with _show_progress() as report_progress:
            run = measure_players(specs, config, report_progress)
    tolerances = Tolerances(
        _DEFAULT_TOLERANCE_PERCENT if tolerance is None else tolerance,
        _DEFAULT_LOSS_TOLERANCE if loss_tolerance is None else loss_tolerance,
    )
    _report_run(run, baseline_run, tolerances, check, as_json, save, plot)
    if run.interrupted and not report:
        raise typer.Exit(INTERRUPTED_EXIT_CODE)


def bench_suite(
    output: Annotated[Path, typer.Argument(help="The suite file to write.")],
    positions: Annotated[
        Path | None, typer.Option(help="A file of views to rate. [default: sampled from the bot's games]")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, max=10**5, help="Positions per stage. [default: 40, or a file's all]")
    ] = None,
    reference: Annotated[
        str, typer.Option(metavar="PLAYER", help="The built-in bot that searches each move, with four seeds.")
    ] = "master:exploration=0.35,simulations=25000",
    cluster: Cluster = None,
    jobs: Jobs = None,
) -> None:
    """Compute the reference values of a suite for `funjai bench`, in about 5 minutes of one core."""
    from funjai.lab.bench.reference import parse_reference_player, rate_views, sample_views
    from funjai.lab.bench.suite import MIN_DECK_SIZE_BY_STAGE, Suite, load_suite
    from funjai.lab.workers import open_worker_pool

    if output.exists() and load_suite(output).reference is None:
        raise ValueError(f"{output} is not a suite file, and only such a file is replaced")
    source = load_suite(positions).select_positions(MIN_DECK_SIZE_BY_STAGE, count) if positions else None
    try:
        # The output is opened first, so that an unwritable path fails before the searches.
        with write_atomically(output) as file, _create_progress_bar() as progress:
            task = progress.add_task("Sampling positions", total=None)
            player = parse_reference_player(reference)
            if source:
                views = [position.view for position in source.positions]
            else:
                views = sample_views(count or _STANDARD_COUNT_PER_STAGE)
            progress.update(task, description="Rating moves", total=len(views))
            with open_worker_pool(cluster, jobs) as pool:
                rated_positions = rate_views(views, player, pool, lambda: progress.advance(task))
            file.write(Suite(output.name, rated_positions, reference).to_json_lines().encode())
    except KeyboardInterrupt:
        print("Stopped. No file was changed.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED_EXIT_CODE) from None
    print(replace_control_characters(f"The {len(views)} rated positions are in {output}"))
