"""`funjai insights`: the ideas of strategy that cost the player most over their games."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from funjai.clients.client import Client, ServiceError
from funjai.clients.terminal.advice import indent
from funjai.clients.terminal.errors import CONNECTION_LOST_REASONS
from funjai.clients.terminal.game_files import read_record
from funjai.clients.terminal.graded_game import GradedGame, Record, get_player_seat
from funjai.clients.terminal.mistakes import Mistake, get_mistakes_path, read_mistakes
from funjai.clients.terminal.progress import Progress
from funjai.clients.terminal.puzzles import select_puzzles
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.reviews import save_review
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.tally import list_record_paths


def _read_unreviewed_records(screen: Screen) -> dict[Path, Record]:
    """Return the player's records whose mistakes are not stored, newest first. Report unreadable files."""
    record_by_path = {}
    for path in list_record_paths():
        try:
            with path.open("rb") as file:
                record = read_record(file)
        except (ValueError, OSError) as error:
            screen.print_damaged_file(path, error)
            continue
        if get_player_seat(record) is not None and not get_mistakes_path(record).exists():
            record_by_path[path] = record
    return record_by_path


def _review_stored_games(client: Client, screen: Screen) -> None:
    """Review the games whose mistakes are not stored, such as those of earlier releases, until Ctrl-C."""
    translator = screen.translator
    record_by_path = _read_unreviewed_records(screen)
    with suppress(KeyboardInterrupt), screen.show_status() as set_status:
        for number, (path, record) in enumerate(record_by_path.items(), 1):
            set_status(translator.translate("insights_progress", number=number, count=len(record_by_path)))
            try:
                save_review(screen, GradedGame.request(client, record), announce_puzzles=False)
            except ServiceError as error:
                if error.reason in CONNECTION_LOST_REASONS:
                    raise
                screen.print_unwrapped(
                    translator.translate("file_unreadable", path=path, cause=translator.format_error(error)),
                    "yellow",
                )


def _compute_cost(mistakes: Sequence[Mistake]) -> tuple[float, float]:
    """Return the total win probability and the total points that `mistakes` lost."""
    decisions = [mistake.decision for mistake in mistakes]
    return sum(item.chance_lost for item in decisions), sum(item.points_lost for item in decisions)


def show_insights(client: Client, screen: Screen) -> None:
    """Print each idea's mistakes and their cost per game, with the commands for its lesson and puzzles."""
    translate = screen.translator.translate
    _review_stored_games(client, screen)
    mistakes, game_count = read_mistakes(screen.print_damaged_file)
    if not mistakes:
        screen.print_output(translate("insights_no_mistakes" if game_count else "insights_no_games"))
        return
    lesson_by_idea = Reference(screen.translator, client).lesson_by_idea
    solved_ids = Progress(screen, "puzzles").solved_ids
    mistakes_by_idea = defaultdict(list)
    for mistake in mistakes:
        mistakes_by_idea[mistake.decision.idea if mistake.decision.idea in lesson_by_idea else ""].append(
            mistake
        )
    screen.print_output(translate("insights_heading", count=game_count))
    # The mistakes without an idea come last.
    for idea in sorted(
        mistakes_by_idea, key=lambda idea: (idea != "", _compute_cost(mistakes_by_idea[idea]))
    )[::-1]:
        idea_mistakes = mistakes_by_idea[idea]
        chance_lost, points_lost = _compute_cost(idea_mistakes)
        cost = translate(
            "insights_cost",
            count=len(idea_mistakes),
            chance=f"{chance_lost / game_count:.1%}",
            points=points_lost / game_count,
        )
        links = [f"funjai learn {idea}"] if idea else []
        if idea and (puzzles := select_puzzles(idea_mistakes)):
            unsolved_count = sum(puzzle.position_id not in solved_ids for puzzle in puzzles)
            links.append(translate("insights_puzzles", idea=idea, count=unsolved_count))
        title = lesson_by_idea[idea].title if idea else translate("insights_other")
        screen.print_output(Text.assemble((f"{title}: ", "bold"), cost))
        if links:
            screen.print_output(indent(Text(" | ".join(links), "cyan")))
