"""A typed Python client of the service."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from funjai.clients.local import PrivateAddress
from funjai.proto import funjai_pb2 as pb
from funjai.proto.funjai_pb2_grpc import FunjaiStub

Reply = TypeVar("Reply")
Position = pb.View | str  # A view, or a game token.
GameReply = pb.NewGameResponse | pb.PlayTurnResponse | pb.GetGameResponse

# Every RPC is idempotent, so a call to an unavailable or overloaded server is retried. The server exempts
# a permanent refusal from this policy with the trailer `grpc-retry-pushback-ms`.
_SERVICE_CONFIG = """{
  "loadBalancingConfig": [{"round_robin": {}}],
  "methodConfig": [{"name": [{"service": "funjai.v1.Funjai"}], "retryPolicy": {
    "maxAttempts": 4, "initialBackoff": "0.1s", "maxBackoff": "1s", "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"]}}]}"""


class ServiceError(Exception):
    """A failed RPC, with the status `code` and the `reason` and `facts` of the server's ErrorInfo.

    Without an ErrorInfo, `reason` is the name of `code`.
    """

    def __init__(self, error: grpc.RpcError) -> None:
        super().__init__(error.details())
        info, status = ErrorInfo(), rpc_status.from_call(error)  # type: ignore[arg-type]
        for detail in status.details if status else ():
            detail.Unpack(info)
        self.code: grpc.StatusCode = error.code()
        self.reason: str = info.reason or self.code.name
        self.facts: dict[str, str] = dict(info.metadata)


def _build_oneof_field(value: object, message_field: str, text_field: str) -> dict[str, Any]:
    """Return the keyword argument for a oneof: `text_field` for a string `value`, else `message_field`."""
    return {text_field if isinstance(value, str) else message_field: value}


def _read_stream(stream: Any) -> Generator[Any, None, None]:
    """Yield the responses of the gRPC call `stream`. Closing the generator cancels the call."""
    try:
        yield from stream
    except grpc.RpcError as error:
        raise ServiceError(error) from None
    finally:
        stream.cancel()


class Client:
    """A blocking gRPC client with one method per RPC. A failed call raises ServiceError.

    `address` is any gRPC target: `host:port`, or `ipv4:127.0.0.1:50051,127.0.0.1:50052` for replicas. `token`
    is the bearer token. `tls` trusts the system's certificate authorities; `ca_file` trusts that PEM file
    instead, and implies `tls`. `timeout` is the deadline per call in seconds, and `language` is the language
    of the texts in replies.
    """

    def __init__(
        self,
        address: str,
        *,
        token: str | None = None,
        tls: bool = False,
        ca_file: Path | None = None,
        timeout: float = 60,
        language: str = "en",
    ) -> None:
        options = [
            ("grpc.enable_http_proxy", 0),  # Otherwise `http_proxy` applies to loopback calls too.
            ("grpc.service_config", _SERVICE_CONFIG),
            # A reconnect can reach a dying worker. The next one must come before the retries run out.
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            # Close an idle connection before the server does, which gRPC would log.
            ("grpc.client_idle_timeout_ms", 60_000),
            # Keepalive pings detect an unresponsive replica within seconds, so that calls fail over.
            ("grpc.keepalive_time_ms", 2000),
            ("grpc.keepalive_timeout_ms", 3000),
            ("grpc.http2.ping_timeout_ms", 3000),
            ("grpc.http2.max_pings_without_data", 0),
        ]
        token = address.token if isinstance(address, PrivateAddress) else token
        if tls or ca_file:
            credentials = grpc.ssl_channel_credentials(ca_file.read_bytes() if ca_file else None)
            self._channel = grpc.secure_channel(str(address), credentials, options)
        else:
            self._channel = grpc.insecure_channel(str(address), options)
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("a bearer token has only printable ASCII characters")
        self._stub = FunjaiStub(self._channel)
        self._authorization_metadata = [("authorization", f"Bearer {token}")] if token else []
        self.address, self.timeout, self.language = address, timeout, language

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the gRPC channel."""
        self._channel.close()

    def _call_rpc(self, method: Callable[..., Reply], request: object, language: str | None = None) -> Reply:
        """Call the stub's `method` with `request` and return its reply. `language` overrides the default."""
        metadata = ("accept-language", language or self.language), *self._authorization_metadata
        try:
            return method(request, timeout=self.timeout, metadata=metadata)
        except grpc.RpcError as error:
            raise ServiceError(error) from None

    def suggest_move(
        self,
        position: Position,
        budget: pb.Budget | None = None,
        moves: Iterable[pb.Move] = (),
        level: pb.Level.ValueType = pb.LEVEL_UNSPECIFIED,
    ) -> pb.SuggestMoveResponse:
        """Search `position` within `budget`, and return the move that `level` plays with the candidates.

        If `moves` is not empty, only those moves are searched.
        """
        request = pb.SuggestMoveRequest(
            **_build_oneof_field(position, "view", "game"), budget=budget, moves=moves, level=level
        )
        return self._call_rpc(self._stub.SuggestMove, request)

    def analyze(
        self,
        position: Position,
        budget: pb.Budget | None = None,
        moves: Iterable[pb.Move] = (),
        interval_ms: int | None = None,
    ) -> Generator[pb.AnalyzeResponse, None, None]:
        """Yield the intermediate results of a search of `position` about every `interval_ms`.

        If `moves` is not empty, only those moves are searched. Closing the generator cancels the search.
        """
        fields = _build_oneof_field(position, "view", "game")
        request = pb.AnalyzeRequest(**fields, budget=budget, moves=moves, interval_ms=interval_ms)
        yield from _read_stream(self._call_rpc(self._stub.Analyze, request))

    def new_game(
        self,
        level: pb.Level.ValueType = pb.LEVEL_UNSPECIFIED,
        starter: pb.Side.ValueType = pb.SIDE_UNSPECIFIED,
        seed: int | None = None,
        budget: pb.Budget | None = None,
        record: pb.GameRecord | None = None,
        player_seat: int | None = None,
        player_name: str = "",
    ) -> pb.NewGameResponse:
        """Start a game against the bot at `level`, and return the player's first turn with a game token.

        The game is dealt from `seed`, or continues `record` with the player in `player_seat`.
        """
        request = pb.NewGameRequest(
            level=level,
            starter=starter,
            seed=seed,
            budget=budget,
            record=record,
            player_seat=player_seat,
            player_name=player_name,
        )
        return self._call_rpc(self._stub.NewGame, request)

    def new_two_player_game(
        self,
        names: Iterable[str] = (),
        seed: int | None = None,
        record: pb.GameRecord | None = None,
        view: pb.View | None = None,
        starter: pb.Side.ValueType = pb.SIDE_UNSPECIFIED,
        opponent_cards: Iterable[pb.Card.ValueType] = (),
        next_cards: Iterable[pb.Card.ValueType] = (),
    ) -> pb.NewGameResponse:
        """Start a game with no bot: dealt from `seed`, after `record`, or in a deal that agrees with `view`.

        With `view`, `starter` moves first, the opponent holds `opponent_cards`, and `next_cards` come next.
        """
        request = pb.NewGameRequest(
            two_players=True,
            names=names,
            seed=seed,
            record=record,
            view=view,
            starter=starter,
            opponent_cards=opponent_cards,
            next_cards=next_cards,
        )
        return self._call_rpc(self._stub.NewGame, request)

    def play_turn(
        self, game: str, move: pb.Move | str, budget: pb.Budget | None = None
    ) -> pb.PlayTurnResponse:
        """Play `move`, a message or its text, in the game with the token `game`, and then the bot's turn."""
        request = pb.PlayTurnRequest(game=game, **_build_oneof_field(move, "move", "text"), budget=budget)
        return self._call_rpc(self._stub.PlayTurn, request)

    def resign(self, game: str) -> pb.PlayTurnResponse:
        """Resign the game with the token `game`, and return its final state."""
        return self._call_rpc(self._stub.PlayTurn, pb.PlayTurnRequest(game=game, resign={}))  # type: ignore[arg-type]

    def get_game(self, game: str, seat: int | None = None) -> pb.GetGameResponse:
        """Return the state of the game with the token `game`. In a two-player game, `seat` may observe it."""
        return self._call_rpc(self._stub.GetGame, pb.GetGameRequest(game=game, seat=seat))

    def list_moves(self, view: pb.View, side: pb.Side.ValueType = pb.SIDE_ME) -> pb.ListMovesResponse:
        """Return the legal moves of `side` in `view`, with their descriptions."""
        return self._call_rpc(self._stub.ListMoves, pb.ListMovesRequest(view=view, side=side))

    def review_game(
        self,
        game: pb.GameRecord | str,
        budget: pb.Budget | None = None,
        allow_unfinished: bool = False,
        seat: int | None = None,
        on_progress: Callable[[pb.StreamReviewResponse], object] | None = None,
    ) -> pb.ReviewGameResponse:
        """Return the grade of every decision in `game`, which is a record or a game token.

        The texts address `seat`, or else each mover. `on_progress` gets the decisions as they are graded.
        """
        request = pb.ReviewGameRequest(
            **_build_oneof_field(game, "record", "game"),
            budget=budget,
            allow_unfinished=allow_unfinished,
            seat=seat,
        )
        if not on_progress:
            return self._call_rpc(self._stub.ReviewGame, request)
        responses = self._stream_review(pb.StreamReviewRequest(review=request), on_progress)
        responses[-1].summary.decisions.extend(decision for item in responses for decision in item.decisions)
        return responses[-1].summary

    def review_table(
        self,
        view: pb.View,
        first: pb.Side.ValueType,
        entries: Iterable[pb.ReplayTableRequest.Entry],
        budget: pb.Budget | None = None,
        on_progress: Callable[[pb.StreamReviewResponse], object] | None = None,
    ) -> pb.ReviewTableResponse:
        """Return the grade of every move of `me` in a log that `replay_table` accepts."""
        request = pb.ReviewTableRequest(view=view, first=first, entries=entries, budget=budget)
        if not on_progress:
            return self._call_rpc(self._stub.ReviewTable, request)
        responses = self._stream_review(pb.StreamReviewRequest(table=request), on_progress)
        responses[-1].table_summary.decisions.extend(
            decision for item in responses for decision in item.decisions
        )
        return responses[-1].table_summary

    def _stream_review(
        self, request: pb.StreamReviewRequest, on_progress: Callable[[pb.StreamReviewResponse], object]
    ) -> list[pb.StreamReviewResponse]:
        """Return all the responses to `request`. `on_progress` gets each as it arrives."""
        responses = []
        with closing(_read_stream(self._call_rpc(self._stub.StreamReview, request))) as stream:
            for response in stream:
                responses.append(response)
                on_progress(response)
        return responses

    def judge_move(
        self, position: Position, move: pb.Move | str, budget: pb.Budget | None = None
    ) -> pb.Decision:
        """Return the grade of `move`, a message or its text, in `position`, with the best move."""
        request = pb.JudgeMoveRequest(
            **_build_oneof_field(position, "view", "game"),
            **_build_oneof_field(move, "move", "text"),
            budget=budget,
        )
        return self._call_rpc(self._stub.JudgeMove, request).decision

    def list_threats(self, position: Position, move: pb.Move | str | None = None) -> pb.ListThreatsResponse:
        """Return the opponent's likely next moves in `position`, after `move` or else after a pass."""
        move_field = {} if move is None else _build_oneof_field(move, "move", "text")
        request = pb.ListThreatsRequest(**_build_oneof_field(position, "view", "game"), **move_field)
        return self._call_rpc(self._stub.ListThreats, request)

    def preview_line(self, position: Position, moves: Iterable[pb.Move]) -> pb.PreviewLineResponse:
        """Return `position` and the position after each of `moves`, with unrevealed cards masked."""
        request = pb.PreviewLineRequest(**_build_oneof_field(position, "view", "game"), moves=moves)
        return self._call_rpc(self._stub.PreviewLine, request)

    def get_course(self) -> pb.GetCourseResponse:
        """Return the lessons of the strategy course, with their exercises."""
        return self._call_rpc(self._stub.GetCourse, pb.GetCourseRequest())

    def replay_game(self, game: pb.GameRecord | str, seat: int | None = None) -> pb.ReplayGameResponse:
        """Return the positions of `game`, a record or a game token, as `seat` saw them."""
        return self._call_rpc(
            self._stub.ReplayGame,
            pb.ReplayGameRequest(**_build_oneof_field(game, "record", "game"), seat=seat),
        )

    def open_view(
        self,
        forest: Iterable[pb.Card.ValueType],
        dealt: Iterable[pb.Card.ValueType],
        night_cards: Iterable[pb.Card.ValueType] = (),
        opponent_shows: Iterable[pb.Card.ValueType] = (),
    ) -> pb.View:
        """Return the initial view of a game with real cards, from the `forest` and the `dealt` hand.

        `night_cards` were drawn for dealt moons, and `opponent_shows` are the opponent's revealed cards.
        """
        request = pb.OpenViewRequest(
            forest=forest, dealt=dealt, night_cards=night_cards, opponent_shows=opponent_shows
        )
        return self._call_rpc(self._stub.OpenView, request).view

    def advance_view(
        self,
        view: pb.View,
        side: pb.Side.ValueType,
        move: pb.Move | str,
        revealed: Iterable[pb.Card.ValueType] = (),
        night_cards: Iterable[pb.Card.ValueType] = (),
    ) -> pb.AdvanceViewResponse:
        """Return the position after `side` plays `move`, a message or its text, in `view`.

        `revealed` are the cards that refilled the forest, and `night_cards` those that the player drew.
        """
        fields = _build_oneof_field(move, "move", "text")
        request = pb.AdvanceViewRequest(
            view=view, side=side, **fields, revealed=revealed, night_cards=night_cards
        )
        return self._call_rpc(self._stub.AdvanceView, request)

    def join_table(self, table: pb.JoinTableRequest) -> pb.View:
        """Return the view of the game in progress that `table` describes."""
        return self._call_rpc(self._stub.JoinTable, table).view

    def replay_table(
        self, view: pb.View, first: pb.Side.ValueType, entries: Iterable[pb.ReplayTableRequest.Entry] = ()
    ) -> pb.ReplayTableResponse:
        """Return `view`, with `first` to move, and the position after each of `entries`."""
        return self._call_rpc(
            self._stub.ReplayTable, pb.ReplayTableRequest(view=view, first=first, entries=entries)
        )

    def read_cards(self, text: str, night: bool = False) -> pb.ReadCardsResponse:
        """Parse the card names in `text`. With `night`, a mushroom's name means its night card."""
        return self._call_rpc(self._stub.ReadCards, pb.ReadCardsRequest(text=text, night=night))

    def get_info(self, language: str | None = None) -> pb.GetInfoResponse:
        """Return the server's cards, levels, rules and limits, in `language` or the client's default."""
        return self._call_rpc(self._stub.GetInfo, pb.GetInfoRequest(), language)
