"""The part of NewGame, PlayTurn and GetGame that serves games between two people."""

import random
from collections.abc import Iterable
from typing import Any

from funjai.engine import Game
from funjai.engine.hidden_cards import sample_hidden_cards
from funjai.proto import funjai_pb2 as pb
from funjai.server.call_context import CallContext
from funjai.server.tokens import GameTokenCodec
from funjai.server.two_player_game import TwoPlayerGame
from funjai.wire import decode, encode, moves
from funjai.wire.errors import InvalidRequestError, with_field_path


def reject_fields(
    request: pb.NewGameRequest, names: Iterable[str], reason: str, other: str = "twoPlayers"
) -> None:
    """Raise the error `reason` for the first of the fields `names` that `request` sets, naming `other`."""
    for field, _ in request.ListFields():
        if field.name in names:
            raise InvalidRequestError(reason, field.json_name, other=other)


def _sample_record(request: pb.NewGameRequest, seed: int | None) -> pb.GameRecord:
    """Return the record, with no moves yet, of a deal that agrees with `request.view`."""
    view, rng = decode.view(request.view), random.SystemRandom() if seed is None else random.Random(seed)
    opponent_cards = decode.cards_from_proto(request.opponent_cards, "opponentCards")
    cards = sample_hidden_cards(
        view, rng, opponent_cards, decode.cards_from_proto(request.next_cards, "nextCards")
    )
    start = pb.GameRecord.Start(
        view=encode.view(view),
        opponent_cards=encode.cards_to_proto(cards.opponent_cards),
        opponent_first=not decode.is_me(request.starter or pb.SIDE_ME, "starter"),
    )
    return pb.GameRecord(
        version=decode.STARTED_RECORD_VERSION,
        deck=encode.cards_to_proto(cards.deck),
        night_deck=encode.cards_to_proto(cards.night_deck),
        start=start,
    )


def _create_record(request: pb.NewGameRequest) -> pb.GameRecord:
    """Return the record that the game of `request` starts with."""
    reject_fields(request, ("level", "budget", "player_seat", "player_name"), "NOT_WITH")
    seed = request.seed if request.HasField("seed") else None
    if request.HasField("view"):
        reject_fields(request, ["record"], "NOT_WITH", "view")
        return _sample_record(request, seed)
    reject_fields(request, ("starter", "opponent_cards", "next_cards"), "ONLY_WITH", "view")
    if not request.HasField("record"):
        return encode.record(Game.deal(seed).record)
    source = request.record
    decode.game(source)
    return pb.GameRecord(
        version=source.version,
        deck=source.deck,
        night_deck=source.night_deck,
        moves=source.moves,
        names=source.names,
        inherited_move_count=len(source.moves),
        start=source.start if source.HasField("start") else None,
    )


def _build_fields(
    game: TwoPlayerGame, seat: int, first_event_index: int, codec: GameTokenCodec, call: CallContext
) -> dict[str, Any]:
    """Return the response fields for `seat`, with the events of the moves from `first_event_index` on."""
    record, view, translator = game.build_record(), game.game.view(seat), call.translator
    actors, view_message = moves.get_record_actors(translator, record, seat), encode.view(view)
    if record.HasField("resigned_seat"):
        view_message.outcome = pb.OUTCOME_LOSS if record.resigned_seat == seat else pb.OUTCOME_WIN
    events = game.list_events(seat, first_event_index)
    fields = {
        "game": codec.encrypt_two_player_game(game),
        "view": view_message,
        "events": [
            moves.event_to_proto(translator, event, actors, encode.view(event.after)) for event in events
        ],
        "seat": seat,
        "names": moves.list_player_names(translator, record),
        "sampled": game.find_sampled_cards(seat) if record.HasField("start") else None,
    }
    if game.over:
        return fields | {"record": record}
    if seat != game.active_seat:
        return fields | {"next": pb.SIDE_OPPONENT}
    return fields | {"next": pb.SIDE_ME, **moves.build_move_list_fields(translator, view)}


def start_game(request: pb.NewGameRequest, codec: GameTokenCodec, call: CallContext) -> dict[str, Any]:
    """Return the response fields of NewGame."""
    record = _create_record(request)
    if len(request.names) not in (0, 2):
        raise InvalidRequestError("WRONG_LENGTH", "names", count=len(request.names), expected=2)
    record.names[:] = [decode.sanitize_name(name, "names") for name in request.names or record.names]
    record.two_players = True
    game = TwoPlayerGame(record)
    fields = _build_fields(game, game.active_seat, len(record.moves), codec, call)
    if not (record.moves or record.HasField("start")):
        fields["deal_description"] = moves.describe_deal(
            call.translator, game.game, game.active_seat, fields["names"]
        )
    return fields


def play_turn(
    game: TwoPlayerGame, request: pb.PlayTurnRequest, codec: GameTokenCodec, call: CallContext
) -> dict[str, Any]:
    """Apply the request's move or resignation to the unfinished `game`, and return the response fields."""
    move_count = len(game.game.movers)
    if request.HasField("resign"):
        game.resign()
    else:
        move = decode.parse_requested_move(request, game.view)
        with with_field_path("move"):
            game.play_move(move)
    return _build_fields(game, game.active_seat, move_count, codec, call)


def get_game(
    game: TwoPlayerGame, seat: int | None, codec: GameTokenCodec, call: CallContext
) -> dict[str, Any]:
    """Return the response fields of GetGame for `seat`, with the events since its last move."""
    seat = game.active_seat if seat is None else seat
    last_index = max((index for index, mover in enumerate(game.game.movers) if mover == seat), default=0)
    return _build_fields(game, seat, last_index, codec, call)
