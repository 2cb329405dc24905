"""The command `fix`: corrects an entry, a card or the initial position of a real table."""

from collections.abc import Sequence
from operator import attrgetter

from funjai.clients.client import Client, ServiceError
from funjai.clients.terminal import commands
from funjai.clients.terminal.card_trace import TracedCard, trace_cards
from funjai.clients.terminal.errors import report_service_error
from funjai.clients.terminal.graded_game import replay_record
from funjai.clients.terminal.prompter import CancelRequested, Prompter
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.table_entry import QUESTION_BY_COUNT_REASON, MoveEntry
from funjai.clients.terminal.table_log import render_log
from funjai.clients.terminal.table_records import build_entry, build_table_record
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import normalize_phrase

_LOCATION_KEYS = {
    "forest": "location_forest",
    "decay": "location_decay",
    "me": "location_me",
    "opponent": "location_opponent",
    "discarded": "location_discarded",
}


class TableCorrection:
    """One correction of the table with `positions`. The exceptions of `prompter` pass through."""

    def __init__(
        self,
        client: Client,
        screen: Screen,
        reference: Reference,
        prompter: Prompter,
        positions: Sequence[pb.Position],
    ) -> None:
        self._client, self._screen, self._reference, self._prompter = client, screen, reference, prompter
        self._translate = screen.translator.translate
        self._positions = positions
        self._record = build_table_record(positions)  # The draft, which the correction edits.

    def prompt_correction(self, target: str) -> list[pb.Position]:
        """Correct `target`, which is an entry's number, a pile or a card. Return the new positions."""
        last_number = len(self._positions) - 1
        if not (phrase := normalize_phrase(target)).isdecimal():
            self._correct_card(self._select_card(phrase))
        elif (number := int(phrase)) > last_number:
            raise commands.InvalidInputError(self._translate("no_such_entry", last=last_number))
        else:
            self._screen.print_output(
                render_log(
                    self._screen.translator, self._reference, self._positions, range(number, number + 1)
                )
            )
            self._screen.print_output(self._translate("fix_cancel_help"), "dim")
            if number:
                self._correct_entry(number)
            else:
                view, self._record.first = self._prompter.prompt_corrected_setup(self._record.view)
                self._record.view.CopyFrom(view)
        positions = self._replay_draft()
        self._print_changed_moves(positions, int(phrase) + 1 if phrase.isdecimal() else 1)
        return positions

    def _correct_entry(self, number: int) -> None:
        """Prompt for the move and the cards of the entry `number`."""
        before, line = self._positions[number - 1], self._prompter.prompt_line("ask_fix")
        move_entry = MoveEntry(self._client, self._screen, self._prompter)
        after = move_entry.advance_view(before.view, before.next, line or self._positions[number].event.move)
        self._record.entries[number - 1].CopyFrom(build_entry(after.event))

    def _describe_card(self, item: TracedCard) -> str:
        """Return the name of `item`, where it is, and the entry that introduced it."""
        location = self._translate(_LOCATION_KEYS[item.location], number=item.pile_number)
        name = self._reference.card_info[item.card].name
        return self._translate("traced_card", card=name, location=location, number=item.entry_number)

    def _select_card(self, phrase: str) -> TracedCard:
        """Return the card that `phrase` names by its pile, its pile and number, or its name."""
        items = trace_cards(self._positions[0].view, [position.event for position in self._positions[1:]])
        pile_word, _, number_text = phrase.partition(" ")
        if pile := commands.parse_exact_choice(pile_word, "forest", "decay", "hand"):
            hand = self._positions[-1].view.me.hand
            items = [
                item
                for item in items
                if (item.location == pile or (pile == "hand" and item.location == "me" and item.card in hand))
            ]
            if number_text and pile != "hand":
                digits = "".join(filter(str.isdecimal, number_text))
                items = [item for item in items if digits and item.pile_number == int(digits)]
        else:
            pieces = self._client.read_cards(phrase).pieces
            cards = {card for piece in pieces for card in piece.cards}
            items = [
                item for item in items if cards & {item.card, self._reference.card_info[item.card].day_card}
            ]
        if not items:
            raise commands.InvalidInputError(
                f"{self._translate('fix_no_card', word=phrase)}\n{self._translate('fix_help')}"
            )
        items.sort(key=lambda item: (list(_LOCATION_KEYS).index(item.location), item.pile_number))
        self._screen.print_output(self._translate("fix_cancel_help"), "dim")
        item = items[self._prompter.prompt_index(list(map(self._describe_card, items))) if items[1:] else 0]
        self._screen.print_output(self._describe_card(item), "bold")
        return item

    def _correct_card(self, item: TracedCard) -> None:
        """Prompt for the card that replaces `item`, where it was introduced and where it was taken."""
        is_night_card = self._reference.card_info[item.card].day_card != item.card
        question = "ask_right_night_card" if is_night_card else "ask_right_card"
        while len(cards := self._prompter.prompt_cards(question)) > 1:
            self._screen.print_error(self._translate("need_one_card"))
        if not cards:
            raise CancelRequested
        record = self._record
        origin = record.entries[item.entry_number - 1] if item.entry_number else record.view
        attrgetter(item.field_path)(origin)[item.field_index] = cards[0]
        if item.taken_at:
            record.entries[item.taken_at[0]].taken[item.taken_at[1]] = cards[0]
        try:
            self._client.replay_table(record.view, record.first, record.entries[: item.entry_number])
        except ServiceError as error:
            report_service_error(self._screen, error)
            self._screen.print_output(self._translate("fix_whole_entry", number=item.entry_number))
            raise CancelRequested from None

    def _replay_draft(self) -> list[pb.Position]:
        """Return the positions of the draft.

        The player is asked before an entry takes other cards and before impossible ones are dropped, and
        for the cards of an entry that now draws more or fewer.
        """
        entries = self._record.entries
        while True:
            try:
                return replay_record(self._client, self._record)
            except ServiceError as error:
                if "entry" not in error.facts:
                    raise
                index, reason = int(error.facts["entry"]), error.reason
                if reason in QUESTION_BY_COUNT_REASON:
                    self._prompt_drawn_cards(index, reason, int(error.facts["expected"]))
                    continue
                report_service_error(self._screen, error)
            question = "fix_accept" if reason == "TAKEN_CHANGED" else "fix_drop"
            parameters = {"number": index + 1, "count": len(entries) - index}
            if self._prompter.prompt_choice(question, "yes", "no", **parameters) == "no":
                raise CancelRequested
            if reason == "TAKEN_CHANGED":
                entries[index].ClearField("taken")
            else:
                del entries[index:]

    def _prompt_drawn_cards(self, index: int, reason: str, count: int) -> None:
        """Replace the night cards or revealed cards, by `reason`, of the entry at `index` with `count`."""
        entry, cards = self._record.entries[index], []
        if count:
            self._screen.print_output(self._translate("fix_other_draws", number=index + 1))
            cards = self._prompter.prompt_cards(QUESTION_BY_COUNT_REASON[reason], count=count)
        (entry.night_cards if reason == "NIGHT_COUNT" else entry.revealed)[:] = cards

    def _print_changed_moves(self, positions: Sequence[pb.Position], first_number: int) -> None:
        """Print the entries of `positions` from `first_number` on whose move or taken cards have changed."""
        for number in range(first_number, len(positions)):
            old_event, event = self._positions[number].event, positions[number].event
            if (old_event.move, old_event.effect.taken) != (event.move, event.effect.taken):
                self._screen.print_output(
                    self._translate("fix_changed", number=number, description=event.description)
                )
