"""`funjai tournament`."""

import json
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from funjai.cli.lab import INTERRUPTED_EXIT_CODE, AsJson, Cluster, Jobs, Luck, Seed, _create_progress_bar
from funjai.system.console import SanitizedRenderable


def _check_anchor(anchor: str | None, names: list[str]) -> None:
    """Raise ValueError unless `anchor` is None or one of `names`."""
    if anchor is not None and anchor not in names:
        raise ValueError(f"--anchor must be one of the players ({', '.join(names)}), not '{anchor}'")


def tournament(
    players: Annotated[
        list[str] | None, typer.Argument(help="Two or more, each as in `funjai arena`.", show_default=False)
    ] = None,
    deals: Annotated[
        int, typer.Option(min=1, max=10**7, help="Deals for each pairing. Each is played from both seats.")
    ] = 100,
    seed: Seed = 0,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first player against each of the others.")
    ] = False,
    anchor: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="The player who is rated 0. [default: the mean]")
    ] = None,
    luck: Luck = None,
    save: Annotated[
        Path | None,
        typer.Option(help="A directory for results and records. Deals that are in it are not played again."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="Play nothing, and rate all the deals saved in this directory.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the ratings and the crosstable (.png, .svg, .pdf).")
    ] = None,
    cluster: Cluster = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Play many bots against each other, and rate them on one Elo scale."""
    from funjai.lab.bench.report import check_plot_path
    from funjai.lab.tournament.runner import Tournament
    from funjai.lab.tournament.standings import Standings, read_standings
    from funjai.lab.workers import open_worker_pool

    if report and (players or save):
        raise ValueError("--report takes no players and no --save: it reads them from the directory")
    if not report and len(players or ()) < 2:
        raise typer.BadParameter("give at least two players, or --report DIRECTORY")
    if plot:
        check_plot_path(plot)
    standings = read_standings(report, luck) if report else Standings(players or (), seed, luck)
    _check_anchor(anchor, standings.names)
    stop_error: BaseException | None = None
    try:
        with ExitStack() as stack:
            if not report:
                progress = stack.enter_context(_create_progress_bar())
                task = progress.add_task("Starting", total=None)
                runner = Tournament(standings, deals, gauntlet)
                if save:
                    stack.enter_context(runner.open_directory(save))
                progress.reset(task, total=runner.total_deal_count, completed=runner.finished_deal_count)
                pool, forfeit_count = stack.enter_context(open_worker_pool(cluster, jobs)), 0
                for result in stack.enter_context(closing(runner.play_remaining_deals(pool))):
                    forfeit_count += sum(game.forfeit is not None for game in result.games)
                    status = f"{runner.finished_deal_count} of {runner.total_deal_count} deals"
                    if forfeit_count:
                        status += f", {forfeit_count} games forfeited"
                    progress.update(task, advance=1, description=status)
    except (KeyboardInterrupt, ValueError, OSError) as error:  # The finished deals are still reported.
        stop_error = error
    if standings.deals:
        from funjai.lab.tournament.summary import summarize_tournament
        from funjai.lab.tournament.tables import format_tournament

        summary = summarize_tournament(standings, anchor) | {"interrupted": stop_error is not None}
        if as_json:
            print(json.dumps(summary, indent=2, allow_nan=False))
        else:
            Console().print(SanitizedRenderable(format_tournament(summary)))
        if plot:
            from funjai.lab.tournament.chart import save_chart

            save_chart(summary, plot)
    if stop_error:
        raise typer.Exit(INTERRUPTED_EXIT_CODE) if isinstance(stop_error, KeyboardInterrupt) else stop_error
