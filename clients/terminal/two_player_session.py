"""`funjai play --two-players`: two people who share one terminal."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from funjai.clients.client import Client, GameReply
from funjai.clients.local import PrivateServer
from funjai.clients.terminal import commands, options
from funjai.clients.terminal.analysis_board import open_analysis
from funjai.clients.terminal.analysis_tree import build_game_analysis
from funjai.clients.terminal.board import describe_named_outcome, list_observer_names
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.review_stepper import ReviewStepper
from funjai.clients.terminal.saves import SavedGame
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.tally import store_record
from funjai.clients.terminal.token_session import TokenSession
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import SpellingIndex, normalize_phrase

_SEATS = (0, 1)


class TwoPlayerOptions(NamedTuple):
    """The command line's options. "me" is the first of `names`, and "opponent" the second."""

    names: tuple[str, str]  # An empty one is asked for, or gets a default.
    starter: pb.Side.ValueType
    seed: int | None
    hints: str | None  # Who may ask for hints, as `parse_hint_seats` reads it.


def parse_hint_seats(
    translator: TerminalTranslator, text: str, names: Sequence[str], own_seat: int
) -> list[int]:
    """Return the seats that `text` names: one of `names`, me, opponent, both or nobody."""
    seats_by_choice = {"me": [own_seat], "opponent": [1 - own_seat], "both": [*_SEATS], "nobody": []}
    word = normalize_phrase(text).replace(" ", "")
    name_index = SpellingIndex({name: seat for seat, name in enumerate(names)})
    if word not in name_index.meaning_by_spelling and (
        choice := commands.parse_exact_choice(text, *seats_by_choice)
    ):
        return seats_by_choice[choice]
    if (seat := name_index.find_unique(word)) is None:
        raise commands.InvalidInputError(translator.translate("unknown_hint_seats", names=", ".join(names)))
    return [seat]


class TwoPlayerSession(TokenSession):
    """Games between two people. A cover hides one player's hand before the other's is shown."""

    save_kind = "two-players"
    help_key = "help_two_players"
    opponent_name_key = "opponent"
    extra_commands = ("resign", "handicap")
    resume_flags = ("--two-players",)

    def __init__(
        self,
        client: Client,
        screen: Screen,
        server: str | None,
        private_server: PrivateServer | None,
        game_options: TwoPlayerOptions,
        grading_budget: pb.Budget | None = None,
    ) -> None:
        super().__init__(client, screen, server, private_server, grading_budget)
        self._options = game_options
        self.title = self.translator.translate("two_players_title")
        self._visible_seat: int | None = None  # The seat whose hand is on the screen.
        self._notice = ""  # Printed after the cover has cleared the screen.

    def _get_seats(self, field: str) -> list[int]:
        """Return the seats in the save's `field`, which is "hintSeats" or "assistedSeats"."""
        seats = self.save.extra_fields.get(field)
        return [seat for seat in _SEATS if isinstance(seats, list) and seat in seats]

    @property
    def prompt(self) -> str:
        """The text of the prompt, which names the player to move."""
        return self.translator.translate("prompt_named", name=self.player_names[0])

    @property
    def hint_refusal(self) -> str:
        """Why the player to move gets no advice, or "" if they may have it."""
        if self.reply.seat in self._get_seats("hintSeats"):
            return ""
        return self.translator.translate("seat_hint_refusal", name=self.player_names[0])

    def mark_assisted(self) -> None:
        """Record in the save that the player to move had assistance."""
        if self.reply.seat not in (seats := self._get_seats("assistedSeats")):
            self.save.extra_fields["assistedSeats"] = [*seats, self.reply.seat]
            self.save_steps(self.save.steps)

    def archive_game(self) -> str:
        """Store the record, without a line in the tally, and return a message with its path."""
        self.reply.record.assisted_seats[:] = self._get_seats("assistedSeats")
        return self.describe_record_path(store_record(self.save.name, self.reply.record))

    def apply_reply(self, reply: GameReply) -> None:
        """Set the session's state and the players' names from `reply`."""
        super().apply_reply(reply)
        self.player_names = list_observer_names(reply)
        self.board_renderer.set_names(*self.player_names)

    def describe_outcome(self) -> str:
        """Return the result of the finished game, with the players' names."""
        return describe_named_outcome(self.translator, self.reply)

    def _prompt_names(self) -> list[str]:
        """Return the names of the options. A terminal prompts for a missing one, which has a default."""
        names = []
        for number, name in enumerate(self._options.names, 1):
            default_name = self.translator.translate("default_name", number=number)
            if not name.strip() and self.screen.is_interactive:
                name = self.screen.read_input(self.translator.translate("ask_name", name=default_name))
            names.append(name.strip() or default_name)
        return names

    def _deal_first_game(self) -> tuple[pb.NewGameResponse, list[int]]:
        """Return the game of the options, and the seats that may ask for hints."""
        names, starter, seed, hints = self._prompt_names(), *self._options[1:]
        own_seat = int(starter == pb.SIDE_OPPONENT) if starter else random.Random(seed).randrange(2)
        names = names[::-1] if own_seat else names
        hint_seats = parse_hint_seats(self.translator, hints, names, own_seat) if hints else []
        return self.client.new_two_player_game(names, seed), hint_seats

    def start_game(self, argument: str = "") -> None:
        """Start and save a game. After the first, the players swap seats and keep their hints."""
        if self.save.steps or self.is_finished():
            reply = self.client.new_two_player_game(self.reply.names[::-1])
            hint_seats = [1 - seat for seat in self._get_seats("hintSeats")]
        else:
            reply, hint_seats = self._deal_first_game()
        self._hide_hand()
        self.begin_save()
        self.save.extra_fields["hintSeats"] = hint_seats
        self.apply_reply(reply)
        self.save_steps([reply.game])
        self._notice = self._describe_hint_seats()

    def resume_game(self, save: SavedGame) -> None:
        """Continue the game of `save`, with the hints of the options if they name any."""
        super().resume_game(save)
        if self._options.hints:
            own_seat = int(self.reply.names[1] == self._options.names[0])
            self._set_hint_seats(self._options.hints, own_seat)
        self._notice = self._describe_hint_seats()

    def _set_hint_seats(self, text: str, own_seat: int) -> None:
        """Allow hints to the seats that `text` names, in which "me" is `own_seat`."""
        seats = parse_hint_seats(self.translator, text, self.reply.names, own_seat)
        self.save.extra_fields["hintSeats"] = seats
        self.save_steps(self.save.steps)

    def _describe_hint_seats(self) -> str:
        """Return a sentence that says who may ask for hints."""
        if names := ", ".join(self.reply.names[seat] for seat in self._get_seats("hintSeats")):
            return self.translator.translate("hint_seats", names=names)
        return self.translator.translate("no_hint_seats")

    def make_move(self, move: pb.Move | str) -> None:
        """Play `move`. The next player's events start with their own last move, and its night cards."""
        reply = self.client.play_turn(self.reply.game, move)
        self.record_turn(self.client.get_game(reply.game))

    def undo_step(self) -> None:
        """Revert the latest turn, which counts as assistance for the player who made it."""
        super().undo_step()
        self._notice = self.translator.translate("turn_undone")

    def handle_extra_command(self, command: str, argument: str) -> bool:
        """Run `resign`, or `handicap` with the players in `argument`. Return whether the game ended."""
        if command == "resign":
            return self.prompt_resignation()
        if argument:
            self._set_hint_seats(argument, self.reply.seat)
            self._notice = self._describe_hint_seats()  # The other player is told at the next cover.
        self.screen.print_output(self._describe_hint_seats())
        return False

    def _hide_hand(self) -> None:
        """Clear the screen if it shows a hand."""
        if self._visible_seat is not None:
            self.screen.clear_private_output()
            self._visible_seat = None

    def _print_cover(self) -> None:
        """Print the scores and the other player's last turn, as the player to move observed them."""
        screen, translate = self.screen, self.translator.translate
        screen.print_output(self.board_renderer.format_header(self.title, self.view), "bold")
        for line in options.render_events(event for event in self.events if event.side == pb.SIDE_OPPONENT):
            screen.print_output(line)
        if self._notice:
            screen.print_output(self._notice)
        self._notice = ""
        screen.print_output(translate("cover", name=self.player_names[0]), "bold")

    def _show_cover(self) -> None:
        """Hide the hand, print only public facts, and wait until the player to move presses Enter."""
        self._hide_hand()
        self._print_cover()
        while line := self.screen.read_input(self.translator.translate("cover_prompt")):
            command, _ = commands.parse_command(line, "undo", "quit")
            if command == "quit":
                raise EOFError
            if command == "undo" and self.execute_command(command, ""):
                self.screen.clear_private_output()
                self._print_cover()
        self._visible_seat = self.reply.seat

    def print_board(self) -> None:
        """Print the board, after the cover if another player is to move."""
        if self.next_side and self.reply.seat != self._visible_seat:
            self._show_cover()
            # A player's first turn says what the dealt baskets, fly agarics and moons did.
            if len(self.save.steps) <= len(_SEATS) and (
                description := self.client.replay_game(self.reply.game, self.reply.seat).deal_description
            ):
                self.screen.print_output(description, "dim")
        elif not self.next_side:
            self._visible_seat = None  # A finished game has no secrets.
        super().print_board()

    def close_session(self) -> None:
        """Hide the hand of an unfinished game, and save it."""
        self._hide_hand()
        super().close_session()

    def finish_game(self) -> bool:
        """Archive the game, print its review for both players, and return whether another was started."""
        screen, review = self.screen, self.archive_and_review()
        screen.print_output(self.describe_outcome(), "bold")
        while screen.is_interactive:
            answer = screen.read_input(self.translator.translate("ask_rematch"))
            choice = commands.parse_choice(answer, "yes", "no", "quit", "review", "mistake", "analyze")
            if choice in ("no", "quit"):
                break
            with report_errors(screen):
                if choice == "yes":
                    self.start_game()
                    return True
                if choice == "analyze":
                    analysis = build_game_analysis(self.client, self.reply.record)
                    open_analysis(self.client, screen, self.reference, analysis, self.grading_budget)
                elif choice and review:
                    stepper = ReviewStepper(
                        self.client, screen, self.reference, review, None, self.grading_budget
                    )
                    stepper.run_prompt_loop(start_at_mistake=choice == "mistake")
        return False
