"""Completes a typed move at a real table, by prompting for the cards that it revealed."""

from funjai.clients.client import Client, ServiceError
from funjai.clients.terminal.errors import report_service_error
from funjai.clients.terminal.prompter import Cards, Prompter
from funjai.clients.terminal.screen import Screen
from funjai.proto import funjai_pb2 as pb

# The prompt for the cards whose count the error reason says is wrong.
QUESTION_BY_COUNT_REASON = {"NIGHT_COUNT": "ask_night", "REVEALED_COUNT": "ask_revealed"}


class MoveEntry:
    """Enters moves. The exceptions of `prompter` pass through."""

    def __init__(self, client: Client, screen: Screen, prompter: Prompter) -> None:
        self._client, self._screen, self._prompter = client, screen, prompter

    def _prompt_ambiguous_move(
        self, view: pb.View, side: pb.Side.ValueType, move_texts: list[str]
    ) -> pb.Move:
        """Return the move that the player selects among those of `side` in `view` with `move_texts`."""
        move_list = self._client.list_moves(view, side)
        matches = [
            (move, note.description)
            for move, note in zip(move_list.legal_moves, move_list.move_notes, strict=True)
            if note.text in move_texts
        ]
        return matches[self._prompter.prompt_index([description for _, description in matches])][0]

    def advance_view(
        self, view: pb.View, side: pb.Side.ValueType, move: pb.Move | str
    ) -> pb.AdvanceViewResponse:
        """Return the position after `side` plays `move` in `view`. Prompt for cards that the server needs."""
        cards_by_reason: dict[str, Cards] = {reason: [] for reason in QUESTION_BY_COUNT_REASON}
        prompted_reason, expected_count = "", ""
        while True:
            try:
                return self._client.advance_view(
                    view, side, move, cards_by_reason["REVEALED_COUNT"], cards_by_reason["NIGHT_COUNT"]
                )
            except ServiceError as error:
                if error.reason == "AMBIGUOUS":
                    move = self._prompt_ambiguous_move(view, side, error.facts["choices"].split(", "))
                    continue
                if (
                    error.reason in cards_by_reason
                    and error.reason != prompted_reason
                    and error.facts["field"] != "text"
                ):
                    prompted_reason = error.reason
                    expected_count = error.facts["expected"]
                elif prompted_reason:
                    report_service_error(self._screen, error)
                else:
                    raise
            cards_by_reason[prompted_reason] = self._prompter.prompt_cards(
                QUESTION_BY_COUNT_REASON[prompted_reason], count=expected_count
            )
