"""The charts of docs/strategy.md."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from funjai.lab.strategy import tables
from funjai.lab.strategy.measurement import Figure, Measurements
from funjai.lab.strategy.tables import FigureTable

if TYPE_CHECKING:  # Matplotlib is optional.
    from matplotlib.axes import Axes

_WIDTH_INCHES, _ROW_INCHES, _FRAME_INCHES, _DOTS_PER_INCH = 6.4, 0.27, 0.85, 100
_COLOUR_RANGE_POINTS = 8.0  # A figure of this magnitude gets the darkest colour.
_DARK_CELL_POINTS = 5.0  # From here on a cell's text is white.
_SERIES_COLOURS = ("#c2571a", "#2166ac")
_SERIES_OFFSET = 0.3  # In rows.
_MIN_SLIDE_POINTS = 0.3  # Cards that matter less are left out of their chart.

_Rows = dict[str, list[Figure | None]]  # By label.


def _draw_grid(axes: "Axes", table: FigureTable, rows: _Rows) -> None:
    """Draw `rows` as coloured cells, each with its figure."""
    means = [[figure.mean if figure else math.nan for figure in figures] for figures in rows.values()]
    axes.imshow(means, "RdBu", vmin=-_COLOUR_RANGE_POINTS, vmax=_COLOUR_RANGE_POINTS, aspect="auto")
    for row_index, figures in enumerate(rows.values()):
        for column_index, figure in enumerate(figures):
            if figure:
                colour = "white" if abs(figure.mean) > _DARK_CELL_POINTS else "black"
                text = f"{figure.mean:z.1f} ± {max(0.1, figure.margin):.1f}".replace("-", "−")
                axes.text(column_index, row_index, text, ha="center", va="center", color=colour, fontsize=9)
    axes.set_xticks(range(len(table.columns)), table.columns.values())
    axes.xaxis.tick_top()
    axes.tick_params(length=0)


def _draw_intervals(axes: "Axes", table: FigureTable, rows: _Rows) -> None:
    """Draw `rows` as points with their intervals, in one colour for each of the two columns of `table`."""
    for column_index, (label, colour) in enumerate(zip(table.columns.values(), _SERIES_COLOURS, strict=True)):
        figures = {index: figure for index, row in enumerate(rows.values()) if (figure := row[column_index])}
        axes.errorbar(
            [figure.mean for figure in figures.values()],
            [index + _SERIES_OFFSET * (column_index - 0.5) for index in figures],
            xerr=[figure.margin for figure in figures.values()],
            fmt="o",
            markersize=4,
            color=colour,
            label=label,
        )
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(alpha=0.25)
    axes.tick_params(length=0)
    axes.legend(fontsize=9)


def _get_rank(figures: list[Figure | None]) -> float:
    """Return the mean of `figures`, by which rows are sorted."""
    means = [figure.mean for figure in figures if figure]
    return sum(means) / len(means)


def save_charts(measurements: Measurements, directory: Path) -> None:
    """Write each chart of `measurements` that has any figure to `directory`, as strategy-NAME.png."""
    from matplotlib.figure import Figure as Chart

    for name, table, draw, min_rank in (
        ("values", tables.VALUES, _draw_grid, -math.inf),
        ("sets", tables.SETS, _draw_grid, -math.inf),
        ("sales", tables.SALES, _draw_intervals, -math.inf),
        ("waiting", tables.WAITING, _draw_grid, -math.inf),
        ("slides", tables.SLIDES, _draw_intervals, _MIN_SLIDE_POINTS),
        ("checks", tables.CHECKS, _draw_intervals, -math.inf),
    ):
        all_rows = [(label, table.get_row(measurements, key)) for key, label in table.rows.items()]
        shown_rows = [row for row in all_rows if any(row[1]) and _get_rank(row[1]) >= min_rank]
        if rows := dict(sorted(shown_rows, key=lambda row: -_get_rank(row[1]))):
            chart = Chart((_WIDTH_INCHES, _FRAME_INCHES + _ROW_INCHES * len(rows)), layout="constrained")
            axes = chart.subplots()
            draw(axes, table, rows)
            axes.set_yticks(range(len(rows)), rows)
            axes.spines[:].set_visible(False)
            chart.suptitle(table.title, fontsize=11, fontweight="bold")
            chart.savefig(directory / f"strategy-{name}.png", dpi=_DOTS_PER_INCH)
