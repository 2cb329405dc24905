"""The plot of a run of players: depth, speed and loss against time."""

from pathlib import Path
from typing import Literal

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from funjai.lab.bench.run import Run
from funjai.lab.bench.summary import summarize_player
from funjai.system.console import replace_control_characters

_LABEL_BY_FIGURE = {
    "mean_depth": "mean depth (moves)",
    "simulations_per_s": "simulations a second",
    "loss": "loss (percentage points of win probability)",
}
_MARKERS = "osD^vPX"
_LINEAR_LOSS_RANGE = 0.1  # The loss axis is logarithmic above this.


def draw_run(run: Run, baseline: Run | None) -> Figure:
    """Return a figure with a line for each player and thread count. Those of `baseline` are dashed."""
    figure = Figure(figsize=(12, 4.6), layout="constrained")
    panels = dict(zip(_LABEL_BY_FIGURE, figure.subplots(1, len(_LABEL_BY_FIGURE), sharex=True), strict=True))
    handles, labels = list[Line2D](), list[str]()
    for source, suffix in ((run, ""), (baseline, " (baseline)")):
        line_style: Literal["-", "--"] = "--" if suffix else "-"
        for player in source.players if source else ():
            all_points = summarize_player(player, None)["series"]
            for thread_count in (groups := player.group_series()):
                color, marker = f"C{len(handles)}", _MARKERS[len(handles) % len(_MARKERS)]
                handles.append(Line2D([], [], color=color, marker=marker, linestyle=line_style))
                threads = f", threads={thread_count}" if len(groups) > 1 else ""
                labels.append(replace_control_characters(player.player + threads + suffix))
                for name, axes in panels.items():
                    points = [
                        (point["ms"], point[name], *(point[f"{name}_interval"] or [point[name]] * 2))
                        for point in all_points
                        if point["budget"]["threads"] == thread_count
                        and None not in (point["ms"], point[name])
                    ]
                    if points:
                        times_ms, values, lows, highs = zip(*points, strict=True)
                        axes.plot(times_ms, values, color=color, marker=marker, linestyle=line_style)
                        axes.vlines(times_ms, lows, highs, color=color, alpha=0.5)
    panels["loss"].set_yscale("symlog", linthresh=_LINEAR_LOSS_RANGE, linscale=0.3)
    for name, axes in panels.items():
        axes.set(xscale="log", xlabel="time a move (ms)", ylabel=_LABEL_BY_FIGURE[name])
        axes.set_ylim(0, axes.get_ylim()[1] * (1.5 if name == "loss" else 1.1))
        min_ms, max_ms = axes.get_xlim()
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if max_ms < 300 * min_ms else (1,)))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        axes.grid(alpha=0.3)
        if not axes.lines:
            axes.text(0.5, 0.5, "not measured", transform=axes.transAxes, horizontalalignment="center")
    for text in figure.legend(
        handles, labels, loc="outside lower center", ncols=3, frameon=False
    ).get_texts():
        text.set_parse_math(False)
    title = f"{run.suite} on {run.hardware.processor}, with 95% intervals"
    figure.suptitle(replace_control_characters(title), parse_math=False)
    return figure


def save_run_plot(run: Run, baseline: Run | None, path: Path) -> None:
    """Write the plot of `run` and `baseline` to `path`, in the format of its suffix."""
    draw_run(run, baseline).savefig(path, dpi=110)
