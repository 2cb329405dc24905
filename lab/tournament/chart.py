"""A tournament's chart: the ratings with their intervals, beside the crosstable."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from funjai.lab.tournament.summary import build_crosstable, describe_origin
from funjai.lab.tournament.tables import format_rating
from funjai.system.user_text import sanitize_line

_MAX_LABEL_LENGTH = 48
_INCHES_PER_PLAYER = 0.38
_DARK_CELL_DISTANCE = 0.35  # From a result of 0.5: beyond it, a cell's text is white.


def _shorten_name(name: str) -> str:
    """Return the end of `name`, which has a file's name and the settings."""
    name = sanitize_line(name)
    return name if len(name) <= _MAX_LABEL_LENGTH else "…" + name[1 - _MAX_LABEL_LENGTH :]


def _draw_ratings(axes: Axes, summary: dict[str, Any]) -> None:
    """Draw each rating as a point with its interval. One that depends on the prior is hollow and dotted."""
    ratings = summary["ratings"]
    for row, rating in enumerate(ratings):
        figures = rating.get("without_luck", rating)
        if figures["elo"] is None:
            continue
        is_bounded = rating["is_bounded"]
        axes.plot(figures["elo_interval"], [row, row], "-" if is_bounded else ":", color="tab:blue")
        axes.plot(figures["elo"], row, "o", color="tab:blue", markerfacecolor=None if is_bounded else "white")
        text = format_rating(figures)[0]
        axes.annotate(
            text, (figures["elo"], row), (0, 5), textcoords="offset points", ha="center", fontsize=8
        )
    labels = [f"{_shorten_name(rating['player'])}  {rank}" for rank, rating in enumerate(ratings, 1)]
    axes.set_yticks(range(len(ratings)), labels, parse_math=False)
    title = "Elo without luck" if "without_luck" in ratings[0] else "Elo"
    axes.set_title(f"{title}, with 95% intervals ({summary['games']:,} games)", fontsize="medium")
    axes.set_xlabel(f"0 is {_shorten_name(describe_origin(summary))}", parse_math=False)
    axes.grid(alpha=0.3)


def _draw_crosstable(axes: Axes, summary: dict[str, Any]) -> None:
    """Draw the results as a heat map, with the same rows as the ratings."""
    results = np.array(build_crosstable(summary), float)
    axes.imshow(results, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for row, column in np.argwhere(np.isfinite(results)):
        result = results[row, column]
        color = "white" if abs(result - 0.5) > _DARK_CELL_DISTANCE else "black"
        axes.text(column, row, f"{100 * result:.0f}", ha="center", va="center", color=color, fontsize=8)
    axes.set_xticks(range(len(results)), [str(index + 1) for index in range(len(results))])
    axes.set_title("Result, in %", fontsize="medium")
    axes.set_xlabel("Opponent")


def save_chart(summary: dict[str, Any], path: Path) -> None:
    """Draw `summary`, the result of `summarize_tournament`, to `path`."""
    grid_inches = _INCHES_PER_PLAYER * max(4, len(summary["ratings"]))
    figure = Figure(figsize=(8 + grid_inches, 1.1 + grid_inches), layout="constrained")
    ratings_axes, crosstable_axes = figure.subplots(1, 2, sharey=True, width_ratios=(5, grid_inches))
    _draw_ratings(ratings_axes, summary)
    _draw_crosstable(crosstable_axes, summary)
    figure.savefig(path, dpi=110)
