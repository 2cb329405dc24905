"""The handlers that grade a move or a whole game."""

from collections.abc import Callable
from dataclasses import replace

from funjai.coach import grading
from funjai.coach.review import review_game, summarize_table
from funjai.engine import View
from funjai.engine.tracking import check_move_legal
from funjai.proto import funjai_pb2 as pb
from funjai.search import Budget, SearchConfig
from funjai.server.call_context import CallContext
from funjai.server.errors import ServerError
from funjai.server.handlers.base import BaseHandlers
from funjai.server.handlers.tracking import replay_table
from funjai.server.search_session import SearchSession
from funjai.wire import advice, decode
from funjai.wire.errors import InvalidRequestError

_MIN_UPDATE_SECONDS = 0.05


class ReviewHandlers(BaseHandlers):
    """Handles JudgeMove, ReviewGame, ReviewTable and StreamReview."""

    def _create_grading_session(
        self, view: View, budget: Budget, call: CallContext, decision_count: int
    ) -> SearchSession:
        """Return a session that grades `decision_count` positions like `view` with `budget`."""
        limits = self._limits.search_limits
        simulation_count = budget.simulations or limits.max_simulations
        if not budget.has_limit:
            simulation_count = grading.TYPICAL_SIMULATIONS // grading.SEARCHES_PER_BUDGET
        config = replace(
            SearchConfig.resolve(view, budget),
            max_simulations=min(simulation_count, limits.max_simulations),
            allow_early_stop=False,
        )
        search_count = grading.SEARCHES_PER_BUDGET * decision_count
        return SearchSession(self._scheduler, call, config, search_count, require_full_budget=True)

    def JudgeMove(self, request: pb.JudgeMoveRequest, call: CallContext) -> pb.JudgeMoveResponse:
        """Return the grade of the request's move, compared with the best move of its position."""
        view, budget = self._load_view(request), decode.budget_from_proto(request.budget)
        if bool(request.text) == request.HasField("move"):
            raise InvalidRequestError("ONLY_ONE" if request.text else "REQUIRED", "move or text")
        move = decode.parse_move_text(request.text, view) if request.text else decode.move(request.move)
        check_move_legal(view, move, mine=True)
        with self._create_grading_session(view, budget, call, decision_count=1) as session:
            evaluation = grading.evaluate_move(
                view, move, budget, session.run_search, limits=self._limits.search_limits
            )
        return pb.JudgeMoveResponse(decision=advice.evaluation_to_proto(call.translator, evaluation))

    def _review_game(
        self,
        request: pb.ReviewGameRequest,
        call: CallContext,
        on_decision: Callable[[pb.Decision, int], object],
    ) -> pb.ReviewGameResponse:
        """Return the review without its decisions. `on_decision` gets each, with their total count."""
        record, game = self._load_record(request)
        # The response includes both decks, so a token of an unfinished game is never accepted.
        if not (record.ending or (request.allow_unfinished and request.HasField("record"))):
            raise ServerError("GAME_NOT_OVER", str(request.WhichOneof("source")))
        reader_seat = decode.validate_seat(request.seat, "seat") if request.HasField("seat") else None
        budget, seats = decode.budget_from_proto(request.budget), enumerate(game.movers)

        def report_evaluation(evaluation: grading.MoveEvaluation) -> None:
            """Pass the message of `evaluation`, of the next move, to `on_decision`."""
            move_index, seat = next(seats)
            decision = advice.evaluation_to_proto(
                call.translator, evaluation, seat, reader_seat in (None, seat)
            )
            decision.move_index = move_index
            on_decision(decision, len(record.moves))

        session = self._create_grading_session(game.before(0).view(0), budget, call, len(record.moves))
        budget = session.fit_budget(budget)
        with session:
            review = review_game(
                game,
                budget,
                session.run_search,
                record.inherited_move_count,
                limits=self._limits.search_limits,
                on_evaluation=report_evaluation,
            )
        return pb.ReviewGameResponse(
            record=record,
            scores=game.scores,
            players=[
                advice.performance_to_proto(call.translator, performance, record, seat)
                for seat, performance in enumerate(review.performances)
            ],
            cut=session.stop_reason,
        )

    def ReviewGame(self, request: pb.ReviewGameRequest, call: CallContext) -> pb.ReviewGameResponse:
        """Return the grade of every move of the request's game, and a summary for both players."""
        decisions: list[pb.Decision] = []
        response = self._review_game(request, call, lambda decision, _: decisions.append(decision))
        response.decisions.extend(decisions)
        return response

    def _review_table(
        self,
        request: pb.ReviewTableRequest,
        call: CallContext,
        on_decision: Callable[[pb.Decision, int], object],
    ) -> pb.ReviewTableResponse:
        """Return the review without its decisions. `on_decision` gets each, with their total count."""
        initial_view, _, events = replay_table(request)
        views, evaluations = [initial_view, *(event.after for event in events)], []
        move_indices = [index for index, event in enumerate(events) if event.mine]
        budget, stop_reason = decode.budget_from_proto(request.budget), pb.CUT_UNSPECIFIED
        if move_indices:
            session = self._create_grading_session(views[move_indices[0]], budget, call, len(move_indices))
            budget = session.fit_budget(budget)
            with session:
                for index in move_indices:
                    evaluations.append(
                        grading.evaluate_move(
                            views[index],
                            events[index].move,
                            budget,
                            session.run_search,
                            limits=self._limits.search_limits,
                        )
                    )
                    decision = advice.evaluation_to_proto(call.translator, evaluations[-1])
                    decision.move_index = index
                    on_decision(decision, len(move_indices))
            stop_reason = session.stop_reason
        performance = summarize_table(evaluations, views[-1])
        return pb.ReviewTableResponse(
            player=advice.table_performance_to_proto(call.translator, performance, views[-1]), cut=stop_reason
        )

    def ReviewTable(self, request: pb.ReviewTableRequest, call: CallContext) -> pb.ReviewTableResponse:
        """Return the grade of every move of `me` in the request's log, and a summary."""
        decisions: list[pb.Decision] = []
        response = self._review_table(request, call, lambda decision, _: decisions.append(decision))
        response.decisions.extend(decisions)
        return response

    def StreamReview(self, request: pb.StreamReviewRequest, call: CallContext) -> pb.StreamReviewResponse:
        """Send the decisions as they are graded. Return those that are not sent yet, with the summary."""
        response, update_time = pb.StreamReviewResponse(), 0.0

        def send_decisions(decision: pb.Decision, decision_count: int) -> None:
            """Add `decision` to the unsent ones, and send them if an update is due and the client reads."""
            nonlocal response, update_time
            response.decisions.append(decision)
            response.decision_count, now = decision_count, self._scheduler.clock()
            if now >= update_time and call.send_update(response):
                response, update_time = (
                    pb.StreamReviewResponse(decision_count=decision_count),
                    now + _MIN_UPDATE_SECONDS,
                )

        if request.HasField("table"):
            table_summary = self._review_table(request.table, call, send_decisions)
            response.table_summary.CopyFrom(table_summary)
        else:
            summary = self._review_game(request.review, call, send_decisions)
            response.summary.CopyFrom(summary)
        return response
