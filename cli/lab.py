"""`funjai arena`, `funjai train`, `funjai calibrate` and `funjai strategy`."""

import json
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from funjai.system.console import SanitizedRenderable, replace_control_characters

AsJson = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]
Cluster = Annotated[str | None, typer.Option(help="Run on the Dask scheduler at this address.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=4096, help="The number of parallel tasks. [default: one per core]")
]
Luck = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=10**5,
        metavar="SIMULATIONS",
        help="Also report a variance-reduced result, with a baseline search of this size.",
    ),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same deals.")]
INTERRUPTED_EXIT_CODE = 130


def _create_progress_bar() -> Progress:
    """Return a transient progress bar on stderr, which is disabled if that is not a terminal."""
    console = Console(stderr=True, markup=False, highlight=False)
    return Progress(console=console, transient=True, disable=not console.is_terminal, refresh_per_second=2)


def arena(
    first: Annotated[
        str | None, typer.Argument(help="A level, textbook, random, HOST:PORT or FILE.py.")
    ] = None,
    second: Annotated[str | None, typer.Argument(help="Its opponent.")] = None,
    deals: Annotated[
        int, typer.Option(min=1, max=10**7, help="The number of deals. Each is played from both seats.")
    ] = 100,
    seed: Seed = 0,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="LOW HIGH", help="Stop when the SPRT accepts one of two Elo differences."),
    ] = None,
    luck: Luck = None,
    save: Annotated[
        Path | None,
        typer.Option(help="A directory for results and records. A match in it resumes if no player changed."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="Play nothing, and report all the deals saved in this directory.")
    ] = None,
    cluster: Cluster = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Play two bots against each other."""
    from funjai.lab.arena.match import DealResult, Match, play_match
    from funjai.lab.arena.results import SavedMatch, open_results, read_results
    from funjai.lab.arena.summary import estimate_adjusted_result, format_summary, summarize_match
    from funjai.lab.workers import open_worker_pool

    if sprt and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise ValueError("--sprt takes two Elo differences between -1000 and 1000, the lower first")
    if report and (first or save):
        raise ValueError("--report takes no players and no --save: it reads them from the directory")
    results, result_sum, forfeit_count = list[DealResult](), 0.0, 0
    saved_match: SavedMatch | None = None
    stop_error: BaseException | None = None
    try:
        with ExitStack() as stack:
            progress = stack.enter_context(_create_progress_bar())
            task = progress.add_task("Starting", total=deals)
            if report:
                saved_match = read_results(report, luck)
                result_stream = saved_match.load_deals()
            elif first is None or second is None:
                raise typer.BadParameter("give two players, or --report DIRECTORY")
            else:
                match = Match.from_player_specs(first, second, seed, luck)
                saved_match = stack.enter_context(open_results(save, match)) if save else None
                pool = stack.enter_context(open_worker_pool(cluster, jobs))
                result_stream = (
                    saved_match.resume_match(deals, pool) if saved_match else play_match(match, deals, pool)
                )
            for result in stack.enter_context(closing(result_stream)):
                results.append(result)
                result_sum += result.result
                forfeit_count += sum(game.forfeit is not None for game in result.games)
                status = f"{result_sum / len(results):.1%}"
                if forfeit_count:
                    status += f", {forfeit_count} forfeited"
                progress.update(task, completed=len(results), description=status)
                if sprt and estimate_adjusted_result(results).get_sprt_verdict(*sprt):
                    break
    except (KeyboardInterrupt, ValueError, OSError) as error:  # The finished deals are still reported.
        stop_error = error
    if results:
        summary = summarize_match(saved_match.match if saved_match else match, results, sprt)
        summary |= {"interrupted": stop_error is not None, "notice": saved_match and saved_match.notice}
        if as_json:
            print(json.dumps(summary, indent=2, allow_nan=False))
        else:
            Console().print(SanitizedRenderable(format_summary(summary)))
    if stop_error:
        raise typer.Exit(INTERRUPTED_EXIT_CODE) if isinstance(stop_error, KeyboardInterrupt) else stop_error


def train(
    folder: Annotated[
        Path, typer.Argument(help="The directory for the checkpoint and the weights. A run in it is resumed.")
    ],
    start: Annotated[
        Path | None, typer.Option(help="Initial weights, of this size or smaller. [default: random]")
    ] = None,
    kind_width: Annotated[int, typer.Option(help="Units for each mushroom kind; a multiple of 64.")] = 128,
    table_width: Annotated[int, typer.Option(help="Units for the global features; a multiple of 64.")] = 64,
    hidden_width: Annotated[int, typer.Option(help="Units of a hidden layer; a multiple of 64.")] = 64,
    residual_layers: Annotated[int, typer.Option(help="Hidden layers after the first.")] = 1,
    seed: Seed = 1,
    generations: Annotated[int, typer.Option(min=1)] = 750,
    positions: Annotated[
        int, typer.Option(min=1, max=10**7, help="Self-play positions per generation.")
    ] = 100_000,
    simulations: Annotated[
        int, typer.Option(min=1, max=10**5, help="Simulations per move in self-play.")
    ] = 80,
    rate: Annotated[float, typer.Option(min=0, max=1, help="The learning rate, which decays to 0.")] = 0.001,
    gate_every: Annotated[int, typer.Option(min=1, help="Generations between gates.")] = 50,
    gate_deals: Annotated[
        int, typer.Option(min=1, help="Deals per gate, against the best weights so far.")
    ] = 300,
    cluster: Cluster = None,
    jobs: Jobs = None,
) -> None:
    """Train the network's weights by self-play."""
    from funjai.lab.workers import open_worker_pool
    from funjai.network.weights import Shape, load_weights

    try:
        from funjai.lab.training.run import TrainingConfig, TrainingRun
    except ImportError as error:
        raise ValueError(f"training needs {error.name}: install Funjai with its [train] extra") from None
    shape = Shape(kind_width, table_width, hidden_width, residual_layers)
    initial_weights = load_weights(start) if start else None
    config = TrainingConfig(
        shape, initial_weights, seed, generations, positions, simulations, rate, gate_every, gate_deals
    )
    folder.mkdir(parents=True, exist_ok=True)
    training_run = TrainingRun(folder, config)
    try:
        with _create_progress_bar() as progress, open_worker_pool(cluster, jobs) as pool:
            task = progress.add_task("Training", total=generations, completed=training_run.generation)
            for generation_report in training_run.train(pool):
                line = "  ".join(f"{name} {loss:.4f}" for name, loss in generation_report.losses.items())
                if generation_report.gate_estimate:
                    gate_result = "passed" if generation_report.gate_passed else "failed"
                    line += f"  gate {generation_report.gate_estimate.mean:.1%} {gate_result}"
                print(f"generation {generation_report.generation}  {line}", flush=True)
                progress.update(task, completed=generation_report.generation)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last whole generation.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED_EXIT_CODE) from None
    print(replace_control_characters(f"The best weights are in {training_run.best_weights_path}"))
    if not load_weights(training_run.best_weights_path).calibration.is_fitted:
        print("Their calibration is not fitted to them yet: run `funjai calibrate` before you ship them.")


def calibrate(
    path: Annotated[Path, typer.Argument(metavar="WEIGHTS", help="A weights file.")],
    output: Annotated[
        Path | None, typer.Option(help="Where to write the refitted weights. [default: replace WEIGHTS]")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**5, help="Self-play games for the win curve.")] = 2000,
    deals: Annotated[int, typer.Option(min=1, max=10**6, help="Deals per match that fits a level.")] = 500,
    reviews: Annotated[int, typer.Option(min=1, max=10**5, help="Games to review, for each level.")] = 40,
    seed: Seed = 0,
    cluster: Cluster = None,
    jobs: Jobs = None,
) -> None:
    """Refit the win curve, the levels and the review's scale to a network's weights."""
    from funjai.lab.calibration import CalibrationConfig, Calibrator, format_comparison
    from funjai.lab.workers import open_worker_pool
    from funjai.network.weights import load_weights, save_weights
    from funjai.system.files import write_atomically

    weights, output = load_weights(path), output or path
    if output.exists() and not output.samefile(path):
        load_weights(output)  # Only a weights file is replaced.
    config = CalibrationConfig(games, deals, reviews, seed)
    try:
        # The output is opened first, so that an unwritable path fails before the games are played.
        with (
            write_atomically(output) as file,
            _create_progress_bar() as progress,
            open_worker_pool(cluster, jobs) as pool,
        ):
            task = progress.add_task("Compiling", total=config.task_count)
            calibrator = Calibrator(
                config, pool, lambda stage: progress.update(task, description=stage, advance=1)
            )
            calibration = calibrator.fit_calibration(weights)
            if output.exists() and output.samefile(path) and load_weights(path) != weights:
                raise ValueError(f"{path} changed during the fit, and was not replaced")
            save_weights(file, replace(weights, calibration=calibration))
    except KeyboardInterrupt:
        print("Stopped. No file was changed.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED_EXIT_CODE) from None
    print(format_comparison(weights.calibration, calibration))
    print(replace_control_characters(f"The refitted weights are in {output}"))


def strategy(
    games: Annotated[int, typer.Option(min=2, max=10**6, help="Self-play games to measure on.")] = 2000,
    seed: Seed = 0,
    output: Annotated[Path | None, typer.Option(help="Also write the figures to this JSON file.")] = None,
    report: Annotated[
        Path | None, typer.Option(help="Play nothing, and report the figures in this JSON file.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the strategy guide's charts in this directory.")
    ] = None,
    cluster: Cluster = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Measure what cards, sticks and decisions are worth, in about 4 minutes of one core."""
    from funjai.lab.bench.report import check_plot_directory
    from funjai.lab.strategy import charts
    from funjai.lab.strategy.measurement import Measurements, measure_strategy
    from funjai.lab.strategy.tables import format_tables
    from funjai.lab.workers import open_worker_pool
    from funjai.system.files import write_atomically

    if report and output:
        raise ValueError("--report takes no --output: it measures nothing")
    if plot:
        check_plot_directory(plot)
    if report:
        measurements = Measurements.load(report)
    else:
        if output and output.exists():
            Measurements.load(output)  # Only a file of figures is replaced.
        try:
            with ExitStack() as stack:
                # The output is opened first, so that an unwritable path fails before the games are played.
                file = stack.enter_context(write_atomically(output)) if output else None
                progress = stack.enter_context(_create_progress_bar())
                pool = stack.enter_context(open_worker_pool(cluster, jobs))
                task = progress.add_task("Measuring", total=games)
                measurements = measure_strategy(games, seed, pool, lambda: progress.advance(task))
                if file:
                    file.write(measurements.to_json().encode())
        except KeyboardInterrupt:
            print("Stopped. No file was changed.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED_EXIT_CODE) from None
    if as_json:
        print(measurements.to_json(), end="")
    else:
        Console().print(SanitizedRenderable(format_tables(measurements)))
    if plot:
        charts.save_charts(measurements, plot)
