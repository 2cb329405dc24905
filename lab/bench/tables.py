"""The terminal's tables for a run of players."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from funjai.lab.bench.hardware import Hardware
from funjai.lab.bench.report import create_table
from funjai.lab.bench.run import Limits, SuiteDescription

_HEADING_BY_FIGURE = {
    "ms": "ms a move",
    "simulations_per_s": "Simulations/s",
    "mean_depth": "Mean depth",
    "loss": "Loss",
}
_LABEL_BY_FIGURE = _HEADING_BY_FIGURE | {"ms_to_depth": "Time to depth"}
_TEXT_BY_DEPTH_STATUS = {
    "exceeded": "exceeded at the shortest time",
    "unreported": "unknown, since the player reports no depth",
    "capped": "not reached, and the player leaves most of its time unused",
    "unreached": "not reached in the longest time",
}


def _format_figure(figures: Mapping[str, Any], name: str) -> str:
    """Return the figure `name` of `figures` with its margin, to three significant digits or to 0.01."""
    if (value := figures[name]) is None:
        return "-"
    digit_count = 2 - math.floor(math.log10(max(value, 1)))
    interval = figures[f"{name}_interval"]
    numbers = [value, interval[1] - value] if interval else [value]
    return " ± ".join(f"{round(number, digit_count):,.{max(0, digit_count)}f}" for number in numbers)


def _format_ratio(ratio: float) -> str:
    """Return `ratio` to two decimals, or to two significant digits if it is below 0.1."""
    return f"{ratio:,.2f}×" if ratio >= 0.1 else f"{ratio:.2g}×"


def _format_player(player: Mapping[str, Any], target_depth: float | None) -> Iterator[RenderableType]:
    """Yield the heading, the table and the notes of `player`. Its main budget is also shown by stage."""
    yield Text(player["player"], "bold")
    table, notes = create_table("Budget", *_HEADING_BY_FIGURE.values()), []
    table.collapse_padding = True  # To fit 80 columns.
    for series in sorted(player["series"], key=lambda series: series["budget"]["threads"]):
        budget = Limits(**series["budget"])
        rows = {str(budget): series}
        if series["budget"] == player["budget"] and len(series["stages"]) > 1:
            rows |= {f"  {stage}": figures for stage, figures in series["stages"].items()}
        for label, figures in rows.items():
            table.add_row(Text(label), *(_format_figure(figures, name) for name in _HEADING_BY_FIGURE))
        if series["speedup"]:
            notes.append(f"Speedup at {budget}: {_format_figure(series, 'speedup')}")
        if series["overrun_count"]:
            notes.append(f"Overruns at {budget}: {series['overrun_count']} of {series['move_count']} moves")
    for result in player["time_to_depth"]:
        threads = f" on {result['threads']} threads" if result["threads"] > 1 else ""
        text = _TEXT_BY_DEPTH_STATUS.get(result["status"]) or f"{_format_figure(result, 'ms')} ms"
        notes.append(f"Mean depth {target_depth:g}{threads}: {text}")
    if player["error"]:
        notes.append(f"Failed: {player['error']}")
    if player["series"]:
        yield table
    if notes or not player["series"]:
        yield Text("".join(f"  {note}\n" for note in notes or ["No repeat was completed."]))


def _format_comparison(
    comparison: Mapping[str, Any], is_saved: bool, is_check: bool
) -> Iterator[RenderableType]:
    """Yield the heading and the table of `comparison`. With `is_check`, its regressions are marked."""
    baseline = f"the baseline's {comparison['baseline']}" if is_saved else comparison["baseline"]
    yield Text(f"{comparison['player']} against {baseline}", "bold")
    if not comparison["figures"]:
        yield Text("  They have no measured budget in common.\n")
        return
    table = create_table("At", "Figure", "Change", "95% interval", *[""] * is_check)
    for contrast in comparison["figures"]:
        format_change = _format_ratio if "ratio" in contrast else "{:+.2f}".format
        table.add_row(
            Text(contrast["condition"]),
            _LABEL_BY_FIGURE[contrast["figure"]],
            format_change(contrast.get("ratio", contrast.get("difference"))),
            " to ".join(map(format_change, contrast["interval"] or ())) or "-",
            *[Text("regression" if contrast["regression"] else "", "bold red")] * is_check,
        )
    yield table


def _describe_origin(run: Mapping[str, Any]) -> str:
    """Return the version, the date and the machine of `run`."""
    return f"Funjai {run['funjai_version']}, {run['date']}, {Hardware(**run['hardware'])}"


def format_run_tables(summary: Mapping[str, Any], is_check: bool) -> Group:
    """Render `summary`, the result of `summarize_run`, for a terminal."""
    suite, baseline = SuiteDescription(**summary["suite"]), summary["baseline"]
    lines = [_describe_origin(summary), f"Positions: {suite}. Repeats: {summary['repeats']}."]
    if summary["interrupted"]:
        lines.append("The run was interrupted, and only its complete repeats count.")
    parts: list[RenderableType] = [Text("".join(f"{line}\n" for line in lines))]
    for player in summary["players"]:
        parts += _format_player(player, summary["target_depth"])
    for comparison in summary["comparisons"]:
        parts += _format_comparison(comparison, bool(baseline), is_check)
    notes = ["± is the margin of a 95% confidence interval."]
    if suite.reference:
        notes.append(f"Loss is in percentage points of win probability, by {suite.reference}.")
    if baseline:
        notes.append(f"Baseline: {_describe_origin(baseline)}")
        notes.append("The intervals leave out any change in the machine's load between the two runs.")
        if baseline["hardware"] != summary["hardware"]:
            notes.append("The runs differ in machine or software, which changes their speed too.")
    return Group(*parts, Text("\n".join(notes)))
