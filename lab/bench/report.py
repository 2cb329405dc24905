"""The benchmark's table and plot."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from funjai.lab.bench.hardware import Hardware

_BOT_NAMES = ("shipped", "textbook")
_PLOT_FORMATS = (".png", ".svg", ".pdf")


def create_table(*columns: str) -> Table:
    """Return an empty table with the headings `columns`. All but the first are right-aligned."""
    table = Table(box=box.SIMPLE_HEAD)
    for index, column in enumerate(columns):
        table.add_column(Text(column), justify="right" if index else "left", overflow="fold")
    return table


def format_bench_tables(figures: dict[str, Any]) -> Group:
    """Render `figures`, the result of `run_benchmark`, for a terminal."""
    table, bots = create_table("", *_BOT_NAMES), [figures[name] for name in _BOT_NAMES]

    def add_row(label: str, template: str, *key_path: str) -> None:
        """Add a row with every bot's value at `key_path`, formatted by `template`, or "-" if it has none."""
        values: list[Any] = bots
        for key in key_path:
            values = [None if value is None else value.get(key) for value in values]
        table.add_row(label, *("-" if value is None else template.format(value) for value in values))

    add_row("Simulations a second, random openings", "{:,.0f}", "simulations_per_s")
    for stage in bots[0]["stages"]:
        add_row(f"Simulations a second, {stage}", "{:,.0f}", "stages", stage, "simulations_per_s")
        add_row(f"Positions a second, {stage}", "{:,.0f}", "stages", stage, "positions_per_s")
    table.add_section()
    for ms in bots[0]["depth_at_ms"]:
        template = "{0[mean]:.1f} / {0[greatest]:.1f} / {0[principal]:.1f}"
        add_row(f"Depth in {ms} ms: mean/greatest/principal", template, "depth_at_ms", ms)
    table.add_section()
    for depth in sorted({int(depth) for bot in bots for depth in bot["ms_to_depth"]}):
        add_row(f"Time to mean depth {depth}", "{:.1f} ms", "ms_to_depth", str(depth))
    table.add_section()
    for threads in list(bots[0]["thread_scaling"])[1:]:
        add_row(f"Speed on {threads} threads", "{:.2f}×", "thread_scaling", threads)
    add_row("Tree bytes a simulation", "{:.0f}", "bytes_per_simulation")
    add_row("Tree after the longest search", "{:.1f} MB", "tree_mb")
    add_row("Signature", "{}", "signature")
    grpc, games = figures["grpc"], figures["textbook"]
    return Group(
        Text(str(Hardware(**figures["hardware"]))),
        table,
        Text(
            f"Random games: {games['games_per_s']:,.0f} a second ({games['decisions_per_game']:.1f} "
            f"decisions, {games['points_per_player']:.2f} points a player)\n"
            f"SuggestMove at {grpc['budget_ms']} ms: median {grpc['median_ms']:.2f} ms, "
            f"p99 {grpc['p99_ms']:.2f} ms\n"
            f"Of that, beyond the search: median {grpc['overhead_median_ms']:.2f} ms, "
            f"p99 {grpc['overhead_p99_ms']:.2f} ms\n"
            f"Memory of this process: {figures['process_mb']:.0f} MB"
        ),
    )


def check_plot_path(path: Path) -> None:
    """Raise ValueError if `save_plot` could not write to `path`, so that it fails before the benchmark."""
    if path.suffix.lower() not in _PLOT_FORMATS:
        raise ValueError(f"--plot: {path} must end in one of {', '.join(_PLOT_FORMATS)}")
    check_plot_directory(path.parent)


def check_plot_directory(directory: Path) -> None:
    """Raise ValueError unless Matplotlib is installed and `directory` exists."""
    if not find_spec("matplotlib"):
        raise ValueError("--plot needs Matplotlib: install Funjai with its [plot] extra")
    if not directory.is_dir():
        raise ValueError(f"--plot: there is no directory {directory}")


def save_plot(figures: dict[str, Any], path: Path) -> None:
    """Plot depth and speed against time from `figures`, the result of `run_benchmark`, to `path`."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    depth, speed = figure.subplots(1, 2)
    for name, colour in zip(_BOT_NAMES, ("tab:blue", "tab:orange"), strict=True):
        curve = figures[name]["curve"]
        times = [point["ms"] for point in curve]
        for measure, style in (("greatest", ":"), ("principal", "--"), ("mean", "-")):
            depth.plot(
                times, [point[measure] for point in curve], style, color=colour, label=f"{name}, {measure}"
            )
        speed.plot(
            times, [point["simulations_per_s"] / 1000 for point in curve], "o-", color=colour, label=name
        )
    for axes, label in ((depth, "depth (moves)"), (speed, "thousand simulations a second")):
        axes.set(xscale="log", xlabel="search time (ms)", ylabel=label, ylim=(0, axes.get_ylim()[1] * 1.1))
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small", ncols=2)
    figure.suptitle(f"One thread of {figures['hardware']['processor']}", parse_math=False)
    figure.savefig(path, dpi=110)
