"""Renders a player's win probability over a game as an ASCII bar chart."""

from collections.abc import Mapping

from rich.text import Text

_CHART_ROW_COUNT = 9
_AXIS_WIDTH = 6  # Columns to the left of the chart.
_BARS_PER_LABEL = 5


def _format_chart_cell(row: int, bar_height: int, cell_width: int) -> tuple[str, str]:
    """Return the text and style of a bar's cell. `row` and `bar_height` count rows above the 50% line."""
    background = "-" if row == 0 else " "
    is_filled = 0 < row <= bar_height or bar_height <= row < 0 or row == bar_height
    if not is_filled:
        return background * cell_width, "dim"
    text = "#".ljust(cell_width, background)
    if bar_height == 0:
        return text, ""
    return text, "green" if bar_height > 0 else "red"


def render_chart(win_probability_by_move: Mapping[int, float], width: int) -> Text:
    """Render a bar from the 50% line for each move number, subsampled to fit in `width` columns."""
    move_numbers, win_probabilities = list(win_probability_by_move), list(win_probability_by_move.values())
    plot_width = width - _AXIS_WIDTH
    bar_count = min(len(win_probabilities), max(1, plot_width))
    cell_width = 2 if 2 * bar_count <= plot_width else 1
    last_index = len(win_probabilities) - 1
    sample_indexes = [round(bar * last_index / max(1, bar_count - 1)) for bar in range(bar_count)]
    max_height = _CHART_ROW_COUNT // 2
    bar_heights = [round((win_probabilities[index] - 0.5) * 2 * max_height) for index in sample_indexes]
    text = Text(no_wrap=True)
    for row in range(max_height, -max_height - 1, -1):
        text.append(f"{0.5 + row / (2 * max_height):4.0%} |" if row % 2 == 0 else "     |", "dim")
        for bar_height in bar_heights:
            text.append(*_format_chart_cell(row, bar_height, cell_width))
        text.rstrip()
        text.append("\n")
    label_width = _BARS_PER_LABEL * cell_width
    labels = "".join(
        str(move_numbers[index]).ljust(label_width) for index in sample_indexes[::_BARS_PER_LABEL]
    )
    return text.append(" " * _AXIS_WIDTH + labels.rstrip(), "dim")
