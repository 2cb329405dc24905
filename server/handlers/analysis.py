"""The handlers that analyze a position."""

from dataclasses import replace
from typing import Any

from funjai.coach.advice import explain_candidates
from funjai.coach.threats import create_threat_config, list_threats
from funjai.engine.preview import preview_line
from funjai.engine.view import check_range
from funjai.proto import funjai_pb2 as pb
from funjai.search import STRONGEST, Bot, Budget, Search, SearchConfig
from funjai.server.call_context import CallContext
from funjai.server.handlers.base import BaseHandlers
from funjai.server.search_session import SearchSession
from funjai.wire import advice, decode
from funjai.wire.errors import with_field_path
from funjai.wire.moves import build_position_fields
from funjai.wire.preview import preview_step_to_proto
from funjai.wire.reasons import threats_to_proto

# The interval between the responses of Analyze.
DEFAULT_INTERVAL_MS = 200
MIN_INTERVAL_MS = 10
MAX_INTERVAL_MS = 60_000


def _explain_search(search: Search, session: SearchSession, call: CallContext) -> dict[str, Any]:
    """Return the response fields `move`, `candidates` and `stats` for the current state of `search`."""
    analysis = search.build_analysis()
    explanations = explain_candidates(search, analysis)
    return advice.build_hint_fields(
        call.translator, search.config.view, analysis, explanations, session.stop_reason
    )


class AnalysisHandlers(BaseHandlers):
    """Handles SuggestMove, Analyze, ListThreats and PreviewLine."""

    def _resolve_search_config(
        self, request: pb.SuggestMoveRequest | pb.AnalyzeRequest, budget: Budget, bot: Bot
    ) -> SearchConfig:
        """Return the search of the position and the moves in `request`, within the server's limits."""
        view = self._load_view(request)
        with with_field_path("moves"):
            root_moves = decode.moves_from_proto(request.moves)
            return SearchConfig.resolve(view, budget, bot, root_moves, self._limits.search_limits)

    def SuggestMove(self, request: pb.SuggestMoveRequest, call: CallContext) -> pb.SuggestMoveResponse:
        """Search the request's position, and return the selected move and all explained candidates."""
        budget = decode.budget_from_proto(request.budget)
        config = self._resolve_search_config(
            request, budget, decode.level_from_proto(request.level, STRONGEST)
        )
        with SearchSession(self._scheduler, call, config) as session:
            # The explanation runs while the core is held, so that it does not slow the next search.
            return pb.SuggestMoveResponse(**_explain_search(session.run_search(config), session, call))

    def Analyze(self, request: pb.AnalyzeRequest, call: CallContext) -> pb.AnalyzeResponse:
        """Search the request's position, send an update every `interval_ms`, and return the final result."""
        budget = decode.budget_from_proto(request.budget)
        if not budget.has_limit:
            budget = replace(budget, simulations=self._limits.max_simulations)
        config = self._resolve_search_config(request, budget, STRONGEST)
        interval_ms = request.interval_ms if request.HasField("interval_ms") else DEFAULT_INTERVAL_MS
        check_range("intervalMs", interval_ms, MAX_INTERVAL_MS, MIN_INTERVAL_MS)

        def send_progress(search: Search) -> None:
            """Send the current result of `search` as an intermediate response."""
            call.send_update(pb.AnalyzeResponse(**_explain_search(search, session, call)))

        with SearchSession(self._scheduler, call, config) as session:
            search = session.run_search(config, interval_ms / 1000, send_progress)
            return pb.AnalyzeResponse(**_explain_search(search, session, call), final=True)

    def ListThreats(self, request: pb.ListThreatsRequest, call: CallContext) -> pb.ListThreatsResponse:
        """Return the opponent's likely replies to the request's move, or to a pass."""
        view = self._load_view(request)
        move = decode.parse_requested_move(request, view) if request.WhichOneof("choice") else None
        with with_field_path("move"):
            config = create_threat_config(view, move, self._limits.search_limits)
        with SearchSession(self._scheduler, call, config) as session:
            threats = list_threats(config, session.run_search)
        return threats_to_proto(call.translator, view, move, threats)

    def PreviewLine(self, request: pb.PreviewLineRequest, call: CallContext) -> pb.PreviewLineResponse:
        """Return the request's position, and the one after each of its moves."""
        view = self._load_view(request)
        with with_field_path("moves"):
            moves = decode.moves_from_proto(request.moves)
        start = pb.Position(**build_position_fields(call.translator, view, True))
        steps = preview_line(view, moves)
        return pb.PreviewLineResponse(
            positions=[start, *(preview_step_to_proto(call.translator, step) for step in steps)]
        )
