"""Prompts for the cards of a physical game. The server parses the names and validates the cards."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from funjai.clients.client import Client, ServiceError
from funjai.clients.terminal import commands
from funjai.clients.terminal.errors import CONNECTION_LOST_REASONS, report_service_error
from funjai.clients.terminal.language import format_sentence
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.proto import funjai_pb2 as pb

Cards = list[pb.Card.ValueType]
_MAX_NUMBER = 999
_MAX_PIECE_WORDS = 6
_NIGHT_QUESTIONS = ("ask_night", "ask_right_night_card")
# The question that fills each field of an OpenViewRequest that the server may report as missing.
_DEAL_QUESTION_BY_FIELD = {"dealt": "ask_dealt", "nightCards": "ask_night"}
# The questions of `join`, in order, each with the prefixes of the JoinTableRequest fields that it fills.
_JOIN_FIELDS = {
    "join_forest": ("forest",),
    "join_decay": ("decay",),
    "join_hand": ("me.hand",),
    "join_my_supplies": ("me.sticks", "me.emptyPans", "me.baskets", "me.poisonTurns"),
    "join_my_dishes": ("me.dishes",),
    "join_known": ("opponent.hand",),
    "join_hidden": ("opponent.unknown",),
    "join_their_supplies": (
        "opponent.sticks",
        "opponent.emptyPans",
        "opponent.baskets",
        "opponent.poisonTurns",
    ),
    "join_their_dishes": ("opponent.dishes",),
    "join_discarded": ("discarded",),
    "join_deck": ("deckSize",),
}
_JOIN_NUMBER_COUNTS = {"join_my_supplies": 4, "join_their_supplies": 4, "join_hidden": 2, "join_deck": 1}


class UndoRequested(Exception):
    """The player entered `undo` instead of an answer."""


class CancelRequested(Exception):
    """The player entered `cancel` instead of an answer."""


class JoinRequested(Exception):
    """The player entered `join` instead of the initial forest."""


class Prompter:
    """Prompts until an answer is valid. A `question` parameter is the message key of the prompt."""

    def __init__(self, client: Client, screen: Screen, reference: Reference) -> None:
        self._client = client
        self._screen = screen
        self._translator = screen.translator
        self._reference = reference
        self.can_cancel = False  # Whether there is something to return to. If not, `cancel` acts as `undo`.

    def prompt_line(self, question: str, **parameters: object) -> str:
        """Return the line that answers `question`, which is formatted with `parameters`.

        `undo`, `cancel`, `join` and `quit` raise UndoRequested, CancelRequested, JoinRequested and EOFError.
        """
        card_names = (info.name.lower().split()[0] for info in self._reference.card_info.values())
        completions = list(dict.fromkeys(card_names))
        command_names = ["undo", "cancel", "quit", "help"]
        if question == "ask_forest":
            command_names.append("join")
        prompt = self._translator.translate(question, **parameters)
        while True:
            line = self._screen.read_input(prompt, completions, complete_by_word=True)
            command, _ = commands.parse_command(line, *command_names)
            match command:
                case "cancel" if self.can_cancel:
                    raise CancelRequested
                case "undo" | "cancel":
                    raise UndoRequested
                case "quit":
                    raise EOFError
                case "join":
                    raise JoinRequested
                case "help":
                    self._screen.print_output(self._translator.translate("prompt_help"))
                case _:
                    return line

    def _suggest_text(self, piece: pb.ReadCardsResponse.Piece, night: bool) -> str:
        """Return `piece.text` with one misspelled word replaced by the first suggestion, or else "".

        The other words stay as typed, so only the service binds a count.
        """
        words = piece.text.split()
        if not piece.suggestions or len(words) > _MAX_PIECE_WORDS:
            return ""
        card = piece.suggestions[0]
        name = self._reference.card_info[self._reference.card_info[card].day_card].name
        for index, word in enumerate(words):
            if any(map(str.isdecimal, word)) or not self._is_misspelled(word):
                continue
            text = " ".join([*words[:index], name, *words[index + 1 :]])
            if [set(parsed_piece.cards) for parsed_piece in self._client.read_cards(text, night).pieces] == [
                {card}
            ]:
                return text
        return ""

    def _is_misspelled(self, word: str) -> bool:
        """Return whether the server suggests a correction for `word`."""
        return any(piece.suggestions for piece in self._client.read_cards(word).pieces)

    def parse_cards(self, text: str, night: bool = False) -> Cards:
        """Return the cards in `text`, as night cards if `night`. Prompt again for an invalid piece."""
        cards: Cards = []
        for piece in self._client.read_cards(text, night).pieces:
            cards += piece.cards
            if piece.problem:
                self._screen.print_error(format_sentence(piece.problem))
                suggestion = self._suggest_text(piece, night)
                answer = self.prompt_line(
                    "ask_instead_guess" if suggestion else "ask_instead", word=piece.text, guess=suggestion
                )
                cards += self.parse_cards(answer or suggestion, night)
        return cards

    def prompt_cards(self, question: str, **parameters: object) -> Cards:
        """Return the cards that answer `question`, which is formatted with `parameters`."""
        return self.parse_cards(self.prompt_line(question, **parameters), night=question in _NIGHT_QUESTIONS)

    def prompt_numbers(self, question: str, count: int, **parameters: object) -> list[int]:
        """Return the `count` non-negative integers that answer `question`."""
        while True:
            words = self.prompt_line(question, **parameters).replace(",", " ").split()
            if len(words) == count and all(word.isdecimal() and int(word) <= _MAX_NUMBER for word in words):
                return list(map(int, words))
            self._screen.print_error(self._translator.translate("need_numbers", count=count))

    def prompt_choice(self, question: str, *choices: str, **parameters: object) -> str:
        """Return the one of `choices` that answers `question`."""
        while not (choice := commands.parse_choice(self.prompt_line(question, **parameters), *choices)):
            pass
        return choice

    def prompt_index(self, labels: Sequence[str]) -> int:
        """Print `labels` with numbers, and return the index of the one that the player selects."""
        for number, label in enumerate(labels, 1):
            self._screen.print_output(f"{number:2}  {label}")
        while not 1 <= (number := self.prompt_numbers("ask_which", 1)[0]) <= len(labels):
            pass
        return number - 1

    def _prompt_side(self, question: str) -> pb.Side.ValueType:
        """Return the side that answers `question`."""
        return pb.SIDE_ME if self.prompt_choice(question, "me", "opponent") == "me" else pb.SIDE_OPPONENT

    def prompt_setup(self, is_joining: bool) -> tuple[pb.View, pb.Side.ValueType]:
        """Return the view of a new deal, or of a game in progress if `is_joining`, and who moves first."""
        answers: list[Any] = []
        while True:
            try:
                if is_joining:
                    return self._prompt_game_in_progress(answers), self._prompt_side("ask_next")
                return self._prompt_deal(), self._prompt_side("ask_starter")
            except JoinRequested:
                is_joining = True
            except UndoRequested:
                del answers[-1:]

    def prompt_corrected_setup(self, view: pb.View) -> tuple[pb.View, pb.Side.ValueType]:
        """Return what `prompt_setup` does, after the player has corrected the answers that gave `view`."""
        if not view.decay:  # No turn has been played.
            return self._prompt_deal(list(view.forest)), self._prompt_side("ask_starter")
        answers = _list_join_answers(view)
        self._print_join_answers(answers)
        self._prompt_join_correction(answers)
        return self._prompt_game_in_progress(answers), self._prompt_side("ask_next")

    def _prompt_deal(self, default_forest: Sequence[pb.Card.ValueType] = ()) -> pb.View:
        """Prompt for the initial cards and return the view. An empty forest means `default_forest`.

        OpenView is called after every answer. Its error names the invalid answer or the next missing one.
        """
        questions = ["ask_forest"]
        answers: list[Cards] = []
        expected_count = ""
        while True:
            try:
                if default_forest and not answers:
                    answers.append(self.prompt_cards("ask_forest_again") or list(default_forest))
                else:
                    answers.append(self.prompt_cards(questions[len(answers)], count=expected_count))
            except UndoRequested:
                answers = answers[:-1]
                continue
            answer_by_question = dict(zip(questions, answers, strict=False))
            try:
                view = self._client.open_view(
                    forest=answer_by_question.get("ask_forest", ()),
                    dealt=answer_by_question.get("ask_dealt", ()),
                    night_cards=answer_by_question.get("ask_night", ()),
                    opponent_shows=answer_by_question.get("ask_shows", ()),
                )
                next_question = "ask_shows"
            except ServiceError as error:
                field_question = _DEAL_QUESTION_BY_FIELD.get(error.facts.get("field", ""))
                if field_question is None or field_question in answer_by_question:
                    report_service_error(self._screen, error)
                    answers.pop()
                    continue
                next_question = field_question
                expected_count = error.facts["expected"]
            if next_question in answer_by_question:
                return view
            questions[len(answers) :] = [next_question]

    def _prompt_join_answer(self, question: str) -> Any:
        """Return the answer to a `question` of `_JOIN_FIELDS`: a list of dishes, integers or cards.

        An unknown discard pile is None.
        """
        if question == "join_discarded":
            line = self.prompt_line(question)
            is_unknown = not line or commands.parse_exact_choice(line, "unknown")
            return None if is_unknown else self.parse_cards(line)
        if question.endswith("dishes"):
            dishes = (self.parse_cards(text, night=False) for text in self.prompt_line(question).split("/"))
            return [pb.JoinTableRequest.Pile(cards=cards) for cards in dishes if cards]
        if question in _JOIN_NUMBER_COUNTS:
            return self.prompt_numbers(question, _JOIN_NUMBER_COUNTS[question])
        return self.prompt_cards(question)

    def _format_join_answer(self, question: str, answer: Any) -> str:
        """Return `answer`, a result of `_prompt_join_answer(question)`, as one line."""
        if answer is None:
            return self._translator.get_command_name("unknown")
        if question in _JOIN_NUMBER_COUNTS:
            return " ".join(map(str, answer))
        piles = [pile.cards for pile in answer] if question.endswith("dishes") else [answer]
        return " / ".join(map(self._reference.format_cards, piles)) or self._translator.translate("none")

    def _print_join_answers(self, answers: Sequence[Any]) -> None:
        """Print each question of `_JOIN_FIELDS` with its number and its item of `answers`."""
        for number, (question, answer) in enumerate(zip(_JOIN_FIELDS, answers, strict=True), 1):
            answer_text = self._format_join_answer(question, answer)
            self._screen.print_output(
                f"{number:2} {self._translator.translate(question)}{answer_text}", "dim"
            )

    def _prompt_join_correction(self, answers: list[Any]) -> None:
        """Replace the item of `answers` whose number the player gives."""
        with suppress(UndoRequested):
            if 1 <= (number := self.prompt_numbers("join_again", 1)[0]) <= len(answers):
                answers[number - 1] = self._prompt_join_answer(list(_JOIN_FIELDS)[number - 1])

    def _prompt_game_in_progress(self, answers: list[Any]) -> pb.View:
        """Complete `answers` and return their view. After an error, one answer is entered again."""
        questions = list(_JOIN_FIELDS)
        while len(answers) < len(questions):
            try:
                answers.append(self._prompt_join_answer(questions[len(answers)]))
            except UndoRequested:
                del answers[-1:]
        while True:
            try:
                return self._client.join_table(_build_join_request(answers))
            except ServiceError as error:
                if error.reason in CONNECTION_LOST_REASONS:
                    raise
                self._print_join_answers(answers)
                self._screen.print_error(self._describe_join_error(error))
            self._prompt_join_correction(answers)

    def _describe_join_error(self, error: ServiceError) -> str:
        """Return the cause of `error`, with the number of the answer that fills its field, if any."""
        for number, prefixes in enumerate(_JOIN_FIELDS.values(), 1):
            if error.facts.get("field", "").startswith(prefixes):
                return self._translator.translate(
                    "join_error", number=number, cause=self._translator.format_error(error)
                )
        return self._translator.format_error(error)


def _build_seat(supplies: Sequence[int], **seat_fields: Any) -> pb.JoinTableRequest.Seat:
    """Return a seat with `seat_fields` and `supplies`: counts of sticks, pans, baskets and fly agarics."""
    sticks, empty_pans, baskets, fly_agaric_count = supplies
    return pb.JoinTableRequest.Seat(
        sticks=sticks, empty_pans=empty_pans, baskets=baskets, fly_agaric=fly_agaric_count > 0, **seat_fields
    )


def _build_join_request(answers: Sequence[Any]) -> pb.JoinTableRequest:
    """Return the request for `answers`, which are in the order of `_JOIN_FIELDS`."""
    answer_by_question = dict(zip(_JOIN_FIELDS, answers, strict=True))
    unknown_day, unknown_night = answer_by_question["join_hidden"]
    return pb.JoinTableRequest(
        forest=answer_by_question["join_forest"],
        decay=answer_by_question["join_decay"],
        discarded=answer_by_question["join_discarded"],
        discards_unknown=answer_by_question["join_discarded"] is None,
        me=_build_seat(
            answer_by_question["join_my_supplies"],
            hand=answer_by_question["join_hand"],
            dishes=answer_by_question["join_my_dishes"],
        ),
        opponent=_build_seat(
            answer_by_question["join_their_supplies"],
            hand=answer_by_question["join_known"],
            dishes=answer_by_question["join_their_dishes"],
            unknown_day=unknown_day,
            unknown_night=unknown_night,
        ),
        deck_size=answer_by_question["join_deck"][0],
    )


def _list_join_answers(view: pb.View) -> list[Any]:
    """Return the answers, in the order of `_JOIN_FIELDS`, that describe `view`."""

    def list_supplies(player: pb.Player) -> list[int]:
        """Return the answer about the supplies of `player`."""
        return [player.sticks, player.empty_pans, player.baskets, player.poison_turns]

    def list_dishes(player: pb.Player) -> list[pb.JoinTableRequest.Pile]:
        """Return the answer about the dishes of `player`."""
        return [
            pb.JoinTableRequest.Pile(
                cards=[dish.mushroom] * dish.day
                + ([_get_night_card(dish.mushroom)] if dish.night else [])
                + [pb.CARD_BUTTER] * dish.butter
                + [pb.CARD_CIDER] * dish.cider
            )
            for dish in player.dishes
        ]

    me, opponent = view.me, view.opponent
    # A view lists the fly agarics that are still in effect as discarded.
    active_fly_agarics = Counter({pb.CARD_FLY_AGARIC: me.poison_turns + opponent.poison_turns})
    discarded = list((Counter(view.discarded) - active_fly_agarics).elements())
    return [
        *(list(view.forest), list(view.decay), list(me.hand), list_supplies(me), list_dishes(me)),
        *(list(opponent.hand), [opponent.unknown_day, opponent.unknown_night]),
        *(list_supplies(opponent), list_dishes(opponent)),
        None if view.unknown_discarded else discarded,
        [view.deck_size],
    ]


def _get_night_card(mushroom: pb.Card.ValueType) -> pb.Card.ValueType:
    """Return the night card of the day card `mushroom`."""
    return pb.Card.Value(pb.Card.Name(mushroom).replace("CARD_", "CARD_NIGHT_"))
