"""The evaluation of one position of the analysis board, which improves while the prompt waits."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Event, Thread

from funjai.clients.client import Client, ServiceError
from funjai.clients.terminal.language import TerminalTranslator
from funjai.proto import funjai_pb2 as pb

_MAX_MOVES_SHOWN = 3
_DEFAULT_STREAMING_BUDGET = pb.Budget(time_ms=10_000)
_DEFAULT_BLOCKING_BUDGET = pb.Budget(time_ms=500)
_INTERVAL_MS = 150


class Evaluation:
    """Searches `view` within `budget`, for the player `name` who is to move."""

    def __init__(
        self,
        client: Client,
        translator: TerminalTranslator,
        view: pb.View,
        name: str,
        budget: pb.Budget | None,
    ) -> None:
        self._client, self._translator, self._name, self._budget = client, translator, name, budget
        self.view = view
        self.latest = pb.AnalyzeResponse()  # The result with the most simulations so far.
        self._is_complete, self._error_message = False, ""

    def _run_search(self, default_budget: pb.Budget, stop_event: Event) -> None:
        """Update `latest` until the search ends or `stop_event` is set."""
        responses = self._client.analyze(self.view, self._budget or default_budget, interval_ms=_INTERVAL_MS)
        try:
            with closing(responses):
                for response in responses:
                    if stop_event.is_set():
                        return
                    if response.stats.simulations >= self.latest.stats.simulations:
                        self.latest = response
            self._is_complete = True
        except ServiceError as error:
            if not stop_event.is_set():
                self._error_message = self._translator.format_error(error, self._client.address)

    def wait_for_result(self) -> None:
        """Search briefly, unless there is a result."""
        if not self.latest.candidates:
            self._run_search(_DEFAULT_BLOCKING_BUDGET, Event())

    @contextmanager
    def search_in_background(self) -> Iterator[None]:
        """Search on another thread during the block, unless a search has run to its end."""
        stop_event, self._error_message = Event(), ""
        if not self._is_complete:
            Thread(target=self._run_search, args=(_DEFAULT_STREAMING_BUDGET, stop_event), daemon=True).start()
        try:
            yield
        finally:
            stop_event.set()

    def format_result(self) -> str:
        """Return a heading and a line for each of the best moves."""
        latest, translate = self.latest, self._translator.translate
        if not latest.candidates:
            return self._error_message or translate("evaluating")
        heading = translate(
            "evaluation_solved" if latest.stats.solved else "evaluation_heading",
            name=self._name,
            simulations=latest.stats.simulations,
        )
        lines = [
            f"{item.win_probability:6.1%} {item.expected_lead:+5.1f} [{item.typed}] {item.description}"
            for item in latest.candidates
            if not item.same_as
        ]
        return "\n".join([heading, *lines[:_MAX_MOVES_SHOWN]])
