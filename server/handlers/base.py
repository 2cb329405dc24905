"""The dependencies and the request decoding that the handler groups have in common."""

from funjai.engine import Game, GameOver, View
from funjai.proto import funjai_pb2 as pb
from funjai.server.scheduler import Scheduler
from funjai.server.tokens import GameTokenCodec
from funjai.system.user_text import sanitize_line
from funjai.wire import decode
from funjai.wire.errors import InvalidRequestError, with_field_path

PositionRequest = (
    pb.SuggestMoveRequest
    | pb.AnalyzeRequest
    | pb.JudgeMoveRequest
    | pb.ListThreatsRequest
    | pb.PreviewLineRequest
)


class BaseHandlers:
    """The base class of the handler groups. A handler validates its request before it queues a search."""

    def __init__(self, token_codec: GameTokenCodec, scheduler: Scheduler) -> None:
        self._token_codec, self._scheduler, self._limits = token_codec, scheduler, scheduler.limits

    def _load_view(self, request: PositionRequest) -> View:
        """Return the view in `request` or in its game token, with `me` to move. Raise GameOver if final."""
        field_name = request.WhichOneof("position")
        if field_name is None:
            raise InvalidRequestError("REQUIRED", "view or game")
        if field_name == "view":
            view = decode.mover_view_from_proto(request.view)
            is_over = view.over
        else:
            bot_game = self._token_codec.decrypt_game(request.game)
            view, is_over = bot_game.view, bot_game.over
        with with_field_path(field_name):
            if is_over:
                raise GameOver
        return view

    def _load_record(
        self, request: pb.ReviewGameRequest | pb.ReplayGameRequest
    ) -> tuple[pb.GameRecord, Game]:
        """Return the request's record, with its `ending` filled in and its text sanitized, and its game."""
        field_name = request.WhichOneof("source")
        if field_name is None:
            raise InvalidRequestError("REQUIRED", "record or game")
        if field_name == "record":
            record = request.record
        else:
            record = self._token_codec.decrypt_game(request.game).build_record()
        game = decode.game(record, field_name)
        record.ending = decode.get_ending(record, game)
        record.names[:] = map(sanitize_line, record.names[:])
        record.forfeit_cause = sanitize_line(record.forfeit_cause)
        return record, game
