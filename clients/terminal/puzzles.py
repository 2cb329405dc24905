"""`funjai puzzles`: the player's own mistakes, as positions to solve."""

from collections.abc import Iterable
from contextlib import suppress

from rich.console import Group
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal.course import render_lesson
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.mistakes import Mistake, read_mistakes
from funjai.clients.terminal.progress import Progress
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.reviews import render_lesson_link
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.solver import Problem, Result, Solver


def select_puzzles(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Return the first of `mistakes` in each position that is a puzzle, in the same order."""
    puzzle_by_position: dict[str, Mistake] = {}
    for mistake in mistakes:
        if mistake.decision.is_puzzle:
            puzzle_by_position.setdefault(mistake.position_id, mistake)
    return list(puzzle_by_position.values())


def _build_problem(
    client: Client, screen: Screen, reference: Reference, puzzle: Mistake, title: str
) -> Problem:
    """Return the problem for `puzzle`, with `title`."""
    translator, decision = screen.translator, puzzle.decision
    lesson = reference.lesson_by_idea.get(decision.idea)
    played_lines = [
        Text(translator.translate("puzzle_played", move=note.description), "dim")
        for note in client.list_moves(decision.view).move_notes
        if note.text == decision.played.text
    ]
    return Problem(
        title,
        decision.view,
        translator.translate("puzzle_prompt", number=puzzle.move_number),
        decision.solutions,
        Group(*played_lines, *render_lesson_link(translator, reference, decision.idea)),
        render_lesson(lesson) if lesson else Text(translator.translate("puzzle_without_lesson")),
    )


def run_puzzles(client: Client, screen: Screen, lesson_name: str, include_solved: bool) -> None:
    """Present the puzzles, the costliest first, or only those of the lesson `lesson_name` if it is given.

    A puzzle that is solved at the first try is not presented again, unless `include_solved` is set.
    """
    translate, reference = screen.translator.translate, Reference(screen.translator, client)
    idea = reference.parse_lesson(lesson_name).idea if lesson_name else None
    mistakes, _ = read_mistakes(screen.print_damaged_file)
    puzzles = select_puzzles(mistake for mistake in mistakes if idea in (None, mistake.decision.idea))
    if not puzzles:
        screen.print_output(translate("no_idea_puzzles", idea=idea) if idea else translate("no_puzzles"))
        return
    progress = Progress(screen, "puzzles")
    queue = [puzzle for puzzle in puzzles if include_solved or puzzle.position_id not in progress.solved_ids]
    with suppress(EOFError):
        for number, puzzle in enumerate(queue, 1):
            title = translate("puzzle_title", number=number, count=len(queue))
            with report_errors(screen):  # The service rejects the view of a damaged puzzle.
                solver = Solver(
                    client, screen, reference, _build_problem(client, screen, reference, puzzle, title)
                )
                if solver.prompt_for_solution() is Result.SOLVED_FIRST_TRY:
                    progress.mark_solved(puzzle.position_id)
                solver.prompt_for_questions()
    solved_count = sum(puzzle.position_id in progress.solved_ids for puzzle in puzzles)
    key = "puzzles_all_solved" if solved_count == len(puzzles) else "puzzles_summary"
    screen.print_output(translate(key, solved=solved_count, count=len(puzzles)), "bold")
