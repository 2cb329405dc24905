"""The handlers that play a game, and that replay a record."""

import random
import secrets
from dataclasses import replace
from typing import Any

from funjai.engine import Game, GameOver
from funjai.engine.tracking import build_event
from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, SearchConfig
from funjai.search.levels import MIDDLE_LEVEL
from funjai.server.bot_game import BotGame, derive_seed
from funjai.server.call_context import CallContext
from funjai.server.errors import ServerError
from funjai.server.handlers import two_players
from funjai.server.handlers.base import BaseHandlers
from funjai.server.search_session import SearchSession
from funjai.server.two_player_game import TwoPlayerGame
from funjai.wire import decode, encode, moves
from funjai.wire.errors import InvalidRequestError, with_field_path


def _deal_game(request: pb.NewGameRequest, seed: int | None) -> tuple[Game, int]:
    """Return a game dealt from `seed`, and the player's seat, which is random without `request.starter`."""
    if request.HasField("player_seat"):
        raise InvalidRequestError("REQUIRED", "record")
    if request.starter:
        is_player_first = decode.is_me(request.starter, "starter")
    else:
        # Changing this string would change the starter of every seeded game.
        is_player_first = random.Random(None if seed is None else f"lots {seed}").random() < 0.5
    return Game.deal(seed), 0 if is_player_first else 1


def _resume_game(request: pb.NewGameRequest) -> tuple[Game, int]:
    """Return the game of `request.record`, and the player's seat, which defaults to the seat to move."""
    if request.starter:
        raise InvalidRequestError("NOT_WITH", "starter", other="record")
    game = decode.game(request.record)
    if request.HasField("player_seat"):
        return game, decode.validate_seat(request.player_seat, "playerSeat")
    return game, request.record.player_seat if request.record.HasField("player_seat") else game.turn


class GameHandlers(BaseHandlers):
    """Handles NewGame, PlayTurn, GetGame and ReplayGame."""

    def _resolve_bot_config(self, bot_game: BotGame, budget: Budget) -> SearchConfig:
        """Return the search for the bot's next move. It contains only the bot's view."""
        if budget.seed is None:
            budget = replace(budget, seed=bot_game.search_seed)
        bot_view = bot_game.game.view(bot_game.game.turn)
        return SearchConfig.resolve(bot_view, budget, bot_game.bot, limits=self._limits.search_limits)

    def _play_bot_moves(self, bot_game: BotGame, budget: Budget, call: CallContext) -> pb.Cut.ValueType:
        """Play the bot's moves until the player's turn or the game's end, and return the stop reason."""
        if not bot_game.is_bot_turn:
            return pb.CUT_UNSPECIFIED
        config = self._resolve_bot_config(bot_game, budget)
        # A game at the default budget is reproducible, so load must not truncate its searches.
        with SearchSession(
            self._scheduler, call, config, require_full_budget=not budget.has_limit
        ) as session:
            bot_game.play_move(session.run_search(config).select_move())
            while bot_game.is_bot_turn:
                config = self._resolve_bot_config(bot_game, budget)
                bot_game.play_move(session.run_search(config).select_move())
        return session.stop_reason

    def _build_game_fields(self, bot_game: BotGame, call: CallContext) -> dict[str, Any]:
        """Return the response fields that NewGame, PlayTurn and GetGame have in common."""
        view_message = encode.view(bot_game.view)
        event_messages = []
        for event in bot_game.events:
            event_view = view_message if event.after is bot_game.view else encode.view(event.after)
            event_messages.append(
                moves.event_to_proto(call.translator, event, moves.BOT_GAME_ACTORS, event_view)
            )
        if bot_game.has_resigned:
            view_message.outcome = pb.OUTCOME_LOSS
        fields = {
            "game": self._token_codec.encrypt_game(bot_game),
            "view": view_message,
            "events": event_messages,
            "level": encode.level_to_proto(bot_game.bot),
        }
        if bot_game.over:
            return fields | {"record": bot_game.build_record()}
        return fields | {"next": pb.SIDE_ME, **moves.build_move_list_fields(call.translator, bot_game.view)}

    def NewGame(self, request: pb.NewGameRequest, call: CallContext) -> pb.NewGameResponse:
        """Deal a game or resume `request.record`, and return its token and state at the player's turn."""
        if request.two_players:
            return pb.NewGameResponse(**two_players.start_game(request, self._token_codec, call))
        two_players.reject_fields(request, ("view", "names", "opponent_cards", "next_cards"), "ONLY_WITH")
        if request.record.HasField("start"):
            raise InvalidRequestError("ONLY_WITH", "record.start", other="twoPlayers")
        budget = decode.budget_from_proto(request.budget)
        seed = request.seed if request.HasField("seed") else None
        game, seat = _resume_game(request) if request.HasField("record") else _deal_game(request, seed)
        default_bot = decode.level_from_proto(request.record.level, MIDDLE_LEVEL, "record.level")
        bot = decode.level_from_proto(request.level, default_bot)
        bot_seed = secrets.randbits(32) if seed is None else derive_seed(seed, "bot")
        bot_game = BotGame(game, seat, bot, bot_seed, decode.sanitize_name(request.player_name, "playerName"))
        if request.HasField("record"):
            bot_game.inherited_move_count = len(game.movers)
        deal_description = "" if game.movers else moves.describe_deal(call.translator, game, seat)
        stop_reason = self._play_bot_moves(bot_game, budget, call)
        return pb.NewGameResponse(
            **self._build_game_fields(bot_game, call), cut=stop_reason, deal_description=deal_description
        )

    def PlayTurn(self, request: pb.PlayTurnRequest, call: CallContext) -> pb.PlayTurnResponse:
        """Apply the player's move or resignation and the bot's moves, and return the new token and state."""
        bot_game = self._token_codec.decrypt_game(request.game)
        budget = decode.budget_from_proto(request.budget)
        with with_field_path("game"):
            if bot_game.over:
                raise GameOver
        if isinstance(bot_game, TwoPlayerGame):
            return pb.PlayTurnResponse(**two_players.play_turn(bot_game, request, self._token_codec, call))
        bot_game.has_resigned = request.HasField("resign")
        if not bot_game.has_resigned:
            move = decode.parse_requested_move(request, bot_game.view)
            with with_field_path("move"):
                bot_game.play_move(move)
        stop_reason = self._play_bot_moves(bot_game, budget, call)
        return pb.PlayTurnResponse(**self._build_game_fields(bot_game, call), cut=stop_reason)

    def GetGame(self, request: pb.GetGameRequest, call: CallContext) -> pb.GetGameResponse:
        """Return the state that the token `request.game` stores, with the events of its last turn."""
        bot_game = self._token_codec.decrypt_game(request.game)
        seat = decode.validate_seat(request.seat, "seat") if request.HasField("seat") else None
        if isinstance(bot_game, TwoPlayerGame):
            return pb.GetGameResponse(**two_players.get_game(bot_game, seat, self._token_codec, call))
        if seat not in (None, bot_game.player_seat):
            raise ServerError("SECRET_SEAT", "seat")
        if not bot_game.has_resigned:
            bot_game.replay_last_turn()
        return pb.GetGameResponse(**self._build_game_fields(bot_game, call))

    def ReplayGame(self, request: pb.ReplayGameRequest, call: CallContext) -> pb.ReplayGameResponse:
        """Return every position of the request's record or token, as `request.seat` observed it."""
        record, final_game = self._load_record(request)
        seat = decode.validate_seat(request.seat, "seat") if request.HasField("seat") else record.player_seat
        if request.game and not (record.ending or record.two_players) and seat != record.player_seat:
            raise ServerError("SECRET_SEAT", "seat")
        actors = moves.get_record_actors(call.translator, record, seat)
        game = final_game.before(0)
        view = game.view(seat)
        response = pb.ReplayGameResponse(
            deal_description=""
            if record.HasField("start")
            else moves.describe_deal(call.translator, game, seat)
        )
        response.positions.add(**moves.build_position_fields(call.translator, view, game.turn == seat))
        for move in final_game.moves:
            previous_view, is_my_move = view, game.turn == seat
            game.play(move)
            view = game.view(seat)
            event = build_event(previous_view, view, move, is_my_move)
            response.positions.add(
                **moves.build_position_fields(call.translator, view, game.turn == seat, event, actors)
            )
        if record.HasField("resigned_seat"):
            last_position = response.positions[-1]
            last_position.next, last_position.discarding = pb.SIDE_UNSPECIFIED, False
            last_position.view.outcome = pb.OUTCOME_LOSS if record.resigned_seat == seat else pb.OUTCOME_WIN
        return response
