"""`funjai play`: games against the bot."""

from funjai.clients.client import Client, GameReply
from funjai.clients.local import PrivateServer
from funjai.clients.terminal import advice, commands
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_game_analysis
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.graded_game import GradedGame
from funjai.clients.terminal.questions import list_question_completions, parse_question
from funjai.clients.terminal.review_stepper import ReviewStepper
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.tally import get_tally_path, read_tally, store_finished_game
from funjai.clients.terminal.token_session import TokenSession
from funjai.proto import funjai_pb2 as pb

_OUTCOMES = pb.OUTCOME_WIN, pb.OUTCOME_LOSS, pb.OUTCOME_DRAW


class BotSession(TokenSession):
    """Games against the bot."""

    save_kind = "play"
    help_key = "help_play"
    opponent_name_key = "bot"
    extra_commands = ("resign", "tutor")

    def __init__(
        self,
        client: Client,
        screen: Screen,
        server: str | None,
        private_server: PrivateServer | None,
        new_game_request: pb.NewGameRequest,
        tutor: bool = False,
        grading_budget: pb.Budget | None = None,
    ) -> None:
        """`new_game_request` configures the first game. `private_server` is set if `server` is None."""
        super().__init__(client, screen, server, private_server, grading_budget)
        self.next_game_request, self._tutor_enabled = new_game_request, tutor
        self._retried_view: pb.View | None = None  # The first position of a replay.
        self._is_first_game = not SavedGame.has_save_directory(
            self.save_kind
        ) and not new_game_request.HasField("record")

    def archive_game(self) -> str:
        """Store the record and its tally line, and return a message with the record's path."""
        record = self.reply.record
        record.assisted_seats[:] = [record.player_seat] if self.save.assisted else []
        path = store_finished_game(self.save.name, record, self.view.outcome)
        return self.describe_record_path(path)

    def apply_reply(self, reply: GameReply) -> None:
        """Set the session's state and its title from `reply`."""
        super().apply_reply(reply)
        self.title = f"Funjai {self.reference.level_titles[reply.level]}"

    def start_game(self, argument: str = "") -> None:
        """Start and save a game at the level that `argument` names, by default the previous game's level."""
        request = self.next_game_request
        if argument:
            level = self.reference.parse_level(argument)
        elif self.save.steps:
            level = self.reply.level
        else:
            level = request.level
        if self._is_first_game:
            welcome = self.translator.translate("welcome")
            if level != pb.LEVEL_BEGINNER:
                welcome += "\n" + self.translator.translate("welcome_easier")
            self.screen.print_output(welcome)
            self._is_first_game = False
        record = request.record if request.HasField("record") else None
        seed = request.seed if request.HasField("seed") else None
        starter = pb.SIDE_UNSPECIFIED if record else request.starter
        reply = self.client.new_game(level, starter, seed, record=record, player_name=request.player_name)
        # The seed and the record apply to one game only.
        self.next_game_request = pb.NewGameRequest(
            level=reply.level, starter=request.starter, player_name=request.player_name
        )
        self.begin_save()
        self.apply_reply(reply)
        self._retried_view = reply.view if record else None
        self.save_steps([reply.game])
        if reply.deal_description:
            self.screen.print_output(reply.deal_description, "dim")

    def make_move(self, move: pb.Move | str) -> None:
        """Play `move` and the bot's reply, unless the player reverts it after the tutor's warning.

        The first move of a retry is graded, and can be reverted if it is an inaccuracy or worse.
        """
        reply = self.client.play_turn(self.reply.game, move)
        is_retry = self.view == self._retried_view
        if not (self._tutor_enabled or is_retry):
            self.record_turn(reply)
            return
        # The grade is printed before the move's consequences, as they reveal hidden cards.
        adviser = self.get_adviser(self.view, reply.events[0].move)
        decision = adviser.judge_move(reply.events[0].move)
        if self._tutor_enabled:
            self.mark_assisted()  # The absence of a warning is information too.
        is_undo_offered = decision.grade >= (pb.GRADE_INACCURACY if is_retry else pb.GRADE_BLUNDER)
        if is_retry or is_undo_offered:
            renderer = advice.DecisionRenderer(self.translator, decision)
            self.screen.print_output(renderer.render_grade(with_drawbacks=is_undo_offered))
        if is_undo_offered and self._confirm_undo(adviser):
            self.discussed_view = self.view
        else:
            self.record_turn(reply)

    def _confirm_undo(self, adviser: Adviser) -> bool:
        """Return whether the player reverts the graded move. Until then, `adviser` answers questions."""
        prompt, completions = (
            self.translator.translate("confirm_undo"),
            list_question_completions(self.translator),
        )
        while question := parse_question(line := self.screen.read_input(prompt, completions)):
            with report_errors(self.screen):
                self.screen.print_output(adviser.answer_question(question)[1])
                self.mark_assisted()
        return commands.parse_choice(line, "yes", "no") != "no"

    def handle_extra_command(self, command: str, argument: str) -> bool:
        """Run `tutor` with its optional yes or no `argument`, or `resign`. Return whether the game ended."""
        if command == "tutor":
            choice = commands.parse_choice(argument, "yes", "no")
            self._tutor_enabled = choice == "yes" if choice else not self._tutor_enabled
            self.screen.print_output(
                self.translator.translate("tutor_on" if self._tutor_enabled else "tutor_off")
            )
            return False
        return self.prompt_resignation()

    def finish_game(self) -> bool:
        """Archive the game, print its review and the tally, and return whether another game was started."""
        screen, review = self.screen, self.archive_and_review()
        screen.print_output(f"{self.describe_outcome()} {self._format_tally()}", "bold")
        self.next_game_request.level = self.reply.level
        return screen.is_interactive and self._prompt_next_game(review)

    def _format_tally(self) -> str:
        """Return the results of all finished games by level. Print a warning about unreadable lines."""
        translate = self.translator.translate
        try:
            tally = read_tally()
        except OSError as error:
            return translate("results_unreadable", cause=error)
        if tally.unreadable_line_count:
            warning = translate(
                "results_invalid_lines", path=get_tally_path(), count=tally.unreadable_line_count
            )
            self.screen.print_unwrapped(warning, "yellow")
        sentences = []
        for message_key, assisted in (("results", False), ("results_assisted", True)):
            level_results = []
            for level, title in self.reference.level_titles.items():
                counts = [tally.game_counts[assisted, level, outcome] for outcome in _OUTCOMES]
                if any(counts):
                    level_results.append(f"{title} {'-'.join(map(str, counts))}")
            if level_results:
                sentences.append(translate(message_key, levels=", ".join(level_results)))
        return " ".join(sentences)

    def _prompt_next_game(self, review: GradedGame | None) -> bool:
        """Offer another game, or to step through `review`. Return whether a game was started."""
        level_names = self.reference.level_names
        prompt = self.translator.translate("ask_play_again")
        while True:
            answer = self.screen.read_input(prompt, level_names.split(", "))
            choice = commands.parse_choice(answer, "yes", "no", "quit", "review", "mistake", "analyze")
            if choice in ("no", "quit"):
                return False
            if not choice and parse_question(answer):
                self.screen.print_error(self.translator.translate("ask_in_review"))
                continue
            if choice == "analyze":
                analysis = build_game_analysis(self.client, self.reply.record)
                open_analysis(self.client, self.screen, self.reference, analysis, self.grading_budget)
                continue
            if choice in ("review", "mistake"):
                if review is None:
                    continue
                retry_record = ReviewStepper(
                    self.client,
                    self.screen,
                    self.reference,
                    review,
                    self.reply.record.player_seat,
                    self.grading_budget,
                ).run_prompt_loop(start_at_mistake=choice == "mistake")
                if retry_record is None:
                    continue
                self.next_game_request.record.CopyFrom(retry_record)
            try:
                self.start_game("" if choice else answer)
                return True
            except commands.InvalidInputError as error:
                self.screen.print_error(str(error))
