"""`funjai learn`: the strategy course."""

from contextlib import suppress

from rich.console import Group
from rich.table import Table
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import commands
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.progress import Progress
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.solver import Problem, Result, Solver
from funjai.proto import funjai_pb2 as pb


def render_lesson(lesson: pb.StrategyLesson) -> Group:
    """Render the title and the paragraphs of `lesson`."""
    return Group(Text(lesson.title, "bold"), Text("\n\n".join(lesson.paragraphs)))


class CourseSession:
    """A prompt loop over the lessons and their exercises."""

    def __init__(self, client: Client, screen: Screen) -> None:
        self._client, self._screen = client, screen
        self._translate = screen.translator.translate
        self._reference = Reference(screen.translator, client)
        self._lessons = list(self._reference.lesson_by_idea.values())
        self._progress = Progress(screen, "exercises")

    def _list_unsolved_exercises(self, lesson: pb.StrategyLesson) -> list[pb.Exercise]:
        """Return the exercises of `lesson` that the player has not solved."""
        return [exercise for exercise in lesson.exercises if exercise.id not in self._progress.solved_ids]

    def _print_lesson_list(self) -> None:
        """Print each lesson's number, title, idea and count of solved exercises."""
        grid = Table.grid(padding=(0, 2))
        for justify in ("right", "left", "left", "left"):
            grid.add_column(justify=justify, overflow="fold")
        for number, lesson in enumerate(self._lessons, 1):
            unsolved_count, count = len(self._list_unsolved_exercises(lesson)), len(lesson.exercises)
            progress = self._translate("lesson_progress", solved=count - unsolved_count, count=count)
            grid.add_row(
                Text(f" {number}", "bold"),
                Text(lesson.title),
                Text(lesson.idea, "dim"),
                Text(progress, "" if unsolved_count else "green"),
            )
        self._screen.print_output(Group(Text(self._translate("course_heading"), "bold"), grid))

    def _prompt_for_lesson(self, previous_lesson: pb.StrategyLesson | None) -> pb.StrategyLesson:
        """Return the lesson that the player selects: by default the next unfinished one."""
        start = self._lessons.index(previous_lesson) + 1 if previous_lesson else 0
        next_lessons = self._lessons[start:] + self._lessons[:start]
        default_lesson = next(filter(self._list_unsolved_exercises, next_lessons), next_lessons[0])
        prompt = self._translate("ask_lesson", number=self._lessons.index(default_lesson) + 1)
        while True:
            line = self._screen.read_input(prompt, list(self._reference.lesson_by_idea))
            command, _ = commands.parse_command(line, "quit", "next")
            if command == "quit":
                raise EOFError
            with report_errors(self._screen):
                return self._reference.parse_lesson(line) if line and not command else default_lesson

    def _run_lesson(self, lesson: pb.StrategyLesson) -> None:
        """Print `lesson`, and present its unsolved exercises, or all of them if none is unsolved."""
        screen, lesson_text = self._screen, render_lesson(lesson)
        screen.print_output(Group(Text(), lesson_text, Text()))
        choice = commands.parse_choice(screen.read_input(self._translate("ask_exercises")), "back", "quit")
        if choice == "quit":
            raise EOFError
        exercises = list(lesson.exercises)
        for exercise in [] if choice == "back" else self._list_unsolved_exercises(lesson) or exercises:
            title = self._translate(
                "exercise_title", number=exercises.index(exercise) + 1, count=len(exercises)
            )
            explanation = Text(exercise.explanation, "cyan")
            problem = Problem(
                title, exercise.view, exercise.prompt, exercise.solutions, explanation, lesson_text
            )
            solver = Solver(self._client, screen, self._reference, problem)
            if solver.prompt_for_solution() is not Result.UNSOLVED:
                self._progress.mark_solved(exercise.id)
            solver.prompt_for_questions()
        screen.print_output()

    def run_prompt_loop(self, lesson_name: str = "") -> None:
        """Run lessons until `quit` or end of input, starting with `lesson_name` if it is given."""
        lesson = self._reference.parse_lesson(lesson_name) if lesson_name else None
        with suppress(EOFError):
            while True:
                if lesson:
                    self._run_lesson(lesson)
                self._print_lesson_list()
                lesson = self._prompt_for_lesson(lesson)
