"""A tournament's ratings, search statistics and crosstable, for a terminal."""

import math
from collections import Counter
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from funjai.lab.arena.summary import format_optional, format_overruns
from funjai.lab.tournament.summary import build_crosstable, describe_origin

_MAX_CROSSTABLE_COLUMNS = 12  # Fit in 80 characters. More opponents continue in another table.


def format_rating(figures: dict[str, Any]) -> tuple[str, str]:
    """Format the `elo` and the `elo_interval` of `figures`. The interval is rounded outward."""
    if figures["elo"] is None:
        return "-", "-"
    low, high = figures["elo_interval"]
    return (
        f"{round(figures['elo']):+}",
        f"{math.floor(low):+} to {math.ceil(high):+}" if low < high else "anchor",
    )


def _create_table(ratings: list[dict[str, Any]], headings: list[str], rows: list[list[str]]) -> Table:
    """Return a table with the rank and the name of each player of `ratings`, and then its row of `rows`."""
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Player", overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for rank, (rating, row) in enumerate(zip(ratings, rows, strict=True), 1):
        table.add_row(str(rank), Text(rating["player"]), *row)
    return table


def _create_ratings_table(ratings: list[dict[str, Any]]) -> Table:
    """Return the table of `ratings`, with those after variance reduction if there are any."""
    headings = ["Elo", "95% interval", "Games", "Result"]
    rows = [
        [*format_rating(rating), f"{rating['games']:,}", format_optional(rating["result"], ".1%")]
        for rating in ratings
    ]
    if "without_luck" in ratings[0]:
        headings += ["Without\nluck", "95% interval"]
        rows = [
            [*row, *format_rating(rating["without_luck"])] for row, rating in zip(rows, ratings, strict=True)
        ]
    return _create_table(ratings, headings, rows)


def _create_search_table(ratings: list[dict[str, Any]]) -> Table:
    """Return the table of each player's cost of a move, and of its faults."""
    columns = {
        "ms a\nmove": ("ms_per_move", ",.2f"),
        "Simulations\na move": ("simulations_per_move", ",.0f"),
        "Mean\ndepth": ("mean_depth", ".1f"),
        "Overruns": ("overruns", ","),
        "Forfeits": ("forfeits", ","),
    }
    rows = [[format_optional(rating[key], spec) for key, spec in columns.values()] for rating in ratings]
    return _create_table(ratings, list(columns), rows)


def _create_crosstables(summary: dict[str, Any]) -> list[Table]:
    """Return the crosstable in percent, divided into tables of at most _MAX_CROSSTABLE_COLUMNS opponents."""
    results, tables = build_crosstable(summary), []
    for start in range(0, len(results), _MAX_CROSSTABLE_COLUMNS):
        indices = range(start, min(len(results), start + _MAX_CROSSTABLE_COLUMNS))
        rows = [
            [format_optional(row[index], ".0%").removesuffix("%") for index in indices] for row in results
        ]
        tables.append(_create_table(summary["ratings"], [str(index + 1) for index in indices], rows))
    return tables


def _list_notes(summary: dict[str, Any]) -> list[str]:
    """Return the lines below the tables."""
    ratings = summary["ratings"]
    interruption_note = " (interrupted)" if summary["interrupted"] else ""
    lines = [f"{summary['games']:,} games{interruption_note}. Elo 0 is {describe_origin(summary)}."]
    if names := [rating["player"] for rating in ratings if rating["elo"] is None]:
        lines.append(f"Not rated, since no games connect them to the scale: {', '.join(names)}")
    if names := [
        rating["player"] for rating in ratings if rating["elo"] is not None and not rating["is_bounded"]
    ]:
        lines.append(
            "Separated from the others by one-sided results, so the prior sets the rating and the far end of "
            f"the interval: {', '.join(names)}"
        )
    lines += [line for rating in ratings for line in format_overruns(rating["player"], rating)]
    lines += [f"Forfeited {count}×: {cause}" for cause, count in Counter(summary["forfeits"]).items()]
    return [*lines, summary["notice"]] if summary["notice"] else lines


def format_tournament(summary: dict[str, Any]) -> Group:
    """Render `summary` for a terminal."""
    return Group(
        _create_ratings_table(summary["ratings"]),
        Text(" Each row's result against each column, in %:"),
        *_create_crosstables(summary),
        _create_search_table(summary["ratings"]),
        Text("\n".join(_list_notes(summary))),
    )
