"""The handlers that track an external game, such as one with physical cards. None of them searches."""

from collections.abc import Sequence

from funjai.engine import Card, FungiError, View, advance_view, build_opening_view
from funjai.engine.correction import redirect_move
from funjai.engine.parsing.card_grammar import parse_cards
from funjai.engine.tracking import Event, build_event, is_my_turn_after
from funjai.i18n.vocabulary import get_vocabulary
from funjai.proto import funjai_pb2 as pb
from funjai.server.call_context import CallContext
from funjai.server.handlers.base import BaseHandlers
from funjai.wire import decode, encode, moves

MAX_CARDS_TEXT_LENGTH = 1000


def _apply_entry(view: View, mine: bool, entry: decode.Entry, expected_cards: Sequence[Card] = ()) -> Event:
    """Return the event of playing `entry` at `view`, by `me` if `mine`.

    If `expected_cards` is not empty, a take is redirected to the slot that holds those cards.
    """
    move, revealed, night_cards = decode.entry_from_proto(entry, view, mine)
    move = redirect_move(view, move, mine, expected_cards)
    return build_event(view, advance_view(view, move, mine, revealed, night_cards), move, mine)


def replay_table(request: pb.ReplayTableRequest | pb.ReviewTableRequest) -> tuple[View, bool, list[Event]]:
    """Return the initial view of `request`, whether `me` moves first, and the event of each entry."""
    initial_view, is_me_first = decode.view(request.view), decode.is_me(request.first, "first")
    view, mine, events = initial_view, is_me_first, []
    for index, entry in enumerate(request.entries):
        try:
            event = _apply_entry(view, mine, entry, decode.cards_from_proto(entry.taken, "taken"))
        except FungiError as error:
            error.field = ".".join(filter(None, (f"entries[{index}]", error.field)))
            error.facts["entry"] = index
            raise
        events.append(event)
        view, mine = event.after, is_my_turn_after(event.after, mine)
    return initial_view, is_me_first, events


class TrackingHandlers(BaseHandlers):
    """Handles ListMoves, OpenView, JoinTable, AdvanceView, ReplayTable and ReadCards."""

    def ListMoves(self, request: pb.ListMovesRequest, call: CallContext) -> pb.ListMovesResponse:
        """Return the moves that `request.side` can make at `request.view`, and the illegal takes."""
        mine = decode.is_me(request.side or pb.SIDE_ME, "side")
        view = decode.mover_view_from_proto(request.view) if mine else decode.view(request.view)
        return pb.ListMovesResponse(
            **moves.build_move_list_fields(call.translator, view, mine), view=encode.view(view)
        )

    def OpenView(self, request: pb.OpenViewRequest, call: CallContext) -> pb.OpenViewResponse:
        """Return the initial view for the forest and the dealt cards in `request`."""
        view = build_opening_view(
            decode.cards_from_proto(request.forest, "forest"),
            decode.cards_from_proto(request.dealt, "dealt"),
            decode.cards_from_proto(request.night_cards, "nightCards"),
            decode.cards_from_proto(request.opponent_shows, "opponentShows"),
        )
        return pb.OpenViewResponse(view=encode.view(view))

    def JoinTable(self, request: pb.JoinTableRequest, call: CallContext) -> pb.JoinTableResponse:
        """Return the view of the game in progress that `request` describes."""
        return pb.JoinTableResponse(view=encode.view(decode.table_from_proto(request)))

    def AdvanceView(self, request: pb.AdvanceViewRequest, call: CallContext) -> pb.AdvanceViewResponse:
        """Return the position after `request.side` plays the request's move at `request.view`."""
        event = _apply_entry(decode.view(request.view), decode.is_me(request.side, "side"), request)
        is_my_turn = is_my_turn_after(event.after, event.mine)
        return pb.AdvanceViewResponse(
            **moves.build_position_fields(call.translator, event.after, is_my_turn, event)
        )

    def ReplayTable(self, request: pb.ReplayTableRequest, call: CallContext) -> pb.ReplayTableResponse:
        """Return the position at `request.view` and the one after every item of `request.entries`."""
        view, mine, events = replay_table(request)
        response = pb.ReplayTableResponse()
        response.positions.add(**moves.build_position_fields(call.translator, view, mine))
        for event in events:
            is_my_turn = is_my_turn_after(event.after, event.mine)
            response.positions.add(
                **moves.build_position_fields(call.translator, event.after, is_my_turn, event)
            )
        return response

    def ReadCards(self, request: pb.ReadCardsRequest, call: CallContext) -> pb.ReadCardsResponse:
        """Parse the typed card list `request.text`, and return the cards or the error of every piece."""
        response = pb.ReadCardsResponse()
        text = decode.validate_text_length(request.text, "text", MAX_CARDS_TEXT_LENGTH)
        for piece in parse_cards(text, get_vocabulary(), request.night):
            response.pieces.add(
                text=piece.text,
                cards=encode.cards_to_proto(piece.cards),
                problem=call.translator.format_error(piece.error) if piece.error else "",
                suggestions=encode.cards_to_proto(piece.suggestions),
            )
        return response
