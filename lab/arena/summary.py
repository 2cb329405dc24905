"""The summary of a match, as JSON data and as terminal output."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from funjai.lab.arena.match import DealResult, GameResult, Match
from funjai.lab.arena.statistics import Estimate, compute_elo


def estimate_adjusted_result(deals: Sequence[DealResult]) -> Estimate:
    """Estimate the first player's result over `deals`, with variance reduction if they have corrections."""
    return Estimate.from_results([deal.adjusted_result for deal in deals])


def summarize_moves(games: Sequence[tuple[GameResult, int]]) -> dict[str, Any]:
    """Return one player's time and search statistics. `games` has each game with that player's index in it.

    A statistic is None if the player never reported it, or the results' format lacks it.
    """
    searches = [game.searches[index] for game, index in games if game.searches]
    simulation_move_count = sum(totals.simulation_moves for totals in searches)
    depth_move_count = sum(totals.depth_moves for totals in searches)
    move_count = sum(game.moves[index] for game, index in games)
    return {
        "moves": move_count,
        "ms_per_move": 1000 * math.fsum(game.seconds[index] for game, index in games) / max(1, move_count),
        "simulations_per_move": (
            sum(totals.simulations for totals in searches) / simulation_move_count
            if simulation_move_count
            else None
        ),
        "mean_depth": math.fsum(totals.depth for totals in searches) / depth_move_count
        if depth_move_count
        else None,
        "overruns": sum(totals.overruns for totals in searches) if searches else None,
        "max_overrun_ms": max((totals.max_overrun_ms for totals in searches), default=None),
    }


def format_optional(value: float | None, format_spec: str) -> str:
    """Format `value` by `format_spec`, or return a dash if it is None."""
    return "-" if value is None else format(value, format_spec)


def format_overruns(name: str, figures: dict[str, Any]) -> list[str]:
    """Return a line on the overruns in `figures`, from `summarize_moves`, or no line if there are none."""
    if not figures["overruns"]:
        return []
    line = f"Over budget in {figures['overruns']} of {figures['moves']} moves"
    if figures["max_overrun_ms"]:
        line += f", by up to {figures['max_overrun_ms']:.1f} ms"
    return [f"{line}: {name}"]


def summarize_match(
    match: Match, deals: Sequence[DealResult], sprt: tuple[float, float] | None = None
) -> dict[str, Any]:
    """Return the statistics of `deals` for the first player, as `funjai arena --json` prints them.

    `sprt` holds the low and high Elo hypotheses of a sequential test, if there is one.
    """
    estimate = Estimate.from_results([deal.result for deal in deals])
    games = [game for deal in deals for game in deal.games]
    results = [game.result for game in games]
    first, second = (summarize_moves([(game, index) for game in games]) for index in (0, 1))
    summary: dict[str, Any] = {
        "players": list(match.names),
        "digests": match.identity.compute_player_digests(),
        "seed": match.seed,
        "games": len(games),
        "wins": results.count(1),
        "draws": results.count(0.5),
        "losses": results.count(0),
        "result": estimate.mean,
        "result_interval": estimate.interval,
        "elo": compute_elo(estimate.mean, len(deals)),
        "elo_interval": [compute_elo(bound, len(deals)) for bound in estimate.interval],
        "points": [sum(game.points[player_index] for game in games) / len(games) for player_index in (0, 1)],
        **{key: [first[key], second[key]] for key in first},
        "forfeits": [game.forfeit for game in games if game.forfeit],
    }
    adjusted = estimate_adjusted_result(deals)
    if match.baseline_simulations is not None:
        lead = Estimate.from_leads([deal.adjusted_lead for deal in deals])
        summary["without_luck"] = {
            "result": adjusted.bounded_mean,
            "result_interval": adjusted.interval,
            "result_margin": max(abs(bound - adjusted.bounded_mean) for bound in adjusted.interval),
            "lead": lead.mean,
            "lead_margin": lead.margin,
        }
    if sprt:
        ratio, verdict = adjusted.compute_log_likelihood_ratio(*sprt), adjusted.get_sprt_verdict(*sprt)
        summary["sprt"] = {"elo": sprt, "log_likelihood_ratio": ratio, "verdict": verdict}
    return summary


def _format_result(figures: dict[str, Any]) -> str:
    """Format the `result` and `result_interval` of `figures`."""
    low, high = figures["result_interval"]
    return f"{figures['result']:.1%} (95%: {math.floor(1000 * low) / 10}% to {math.ceil(1000 * high) / 10}%)"


def format_summary(summary: dict[str, Any]) -> Group:
    """Render `summary` for a terminal. Intervals are rounded outward, so that none is printed as a point."""
    table = Table("", box=box.SIMPLE_HEAD)
    for name in summary["players"]:
        table.add_column(Text(name), justify="right", overflow="fold")
    table.add_row("Wins", str(summary["wins"]), str(summary["losses"]))
    table.add_row("Points a game", *(f"{points:.1f}" for points in summary["points"]))
    table.add_row("ms a move", *(f"{ms:.2f}" for ms in summary["ms_per_move"]))
    for label, key, format_spec in (
        ("Simulations a move", "simulations_per_move", ",.0f"),
        ("Mean depth", "mean_depth", ".1f"),
        ("Overruns", "overruns", ","),
    ):
        table.add_row(label, *(format_optional(value, format_spec) for value in summary[key]))
    table.add_row("Digest", *(summary["digests"] or ["unknown"] * 2))
    low_elo, high_elo = summary["elo_interval"]
    interruption_note = " (interrupted)" if summary["interrupted"] else ""
    lines = [
        f"{summary['games']} games, {summary['draws']} drawn{interruption_note}",
        f"First player: {_format_result(summary)}, "
        f"Elo {summary['elo']:+.0f} ({math.floor(low_elo):+} to {math.ceil(high_elo):+})",
        *(f"Forfeited {count}×: {cause}" for cause, count in Counter(summary["forfeits"]).items()),
    ]
    for index, name in enumerate(summary["players"]):
        lines += format_overruns(
            name, {key: summary[key][index] for key in ("overruns", "moves", "max_overrun_ms")}
        )
    if adjusted := summary.get("without_luck"):
        lines.append(
            f"Without the luck of the cards: {_format_result(adjusted)}, "
            f"lead {adjusted['lead']:+.2f} ± {math.ceil(100 * adjusted['lead_margin']) / 100:.2f} points"
        )
    if sprt := summary.get("sprt"):
        elo_by_verdict = dict(zip(("low", "high"), sprt["elo"], strict=True))
        verdict = f"Elo {elo_by_verdict[sprt['verdict']]:+g} is accepted" if sprt["verdict"] else "undecided"
        lines.append(f"Sequential test: {verdict} (log likelihood ratio {sprt['log_likelihood_ratio']:+.2f})")
    if summary["notice"]:
        lines.append(summary["notice"])
    return Group(table, Text("\n".join(lines)))
