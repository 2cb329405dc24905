"""The per-call state that a handler receives, independent of the transport."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from funjai.i18n import Translator, negotiate_translator

# The part of a call's timeout that is reserved for sending its response is the smaller of these.
_RESPONSE_TIME_FRACTION = 0.25
_MAX_RESPONSE_SECONDS = 0.1


class ThreadRequired(Exception):
    """A handler on the event loop has reached a search that is too long for it. It is rerun on a thread."""


@dataclass
class CallContext:
    """The metadata, deadline and progress of one call."""

    transport_name: str  # "grpc" or "http".
    method_name: str
    headers: Mapping[str, Any]
    deadline: float  # The `time.monotonic` value at which searches must stop.
    client: str = ""  # The client's IP address.
    is_on_event_loop: bool = False  # The handler must not block, and raises `ThreadRequired` instead.
    # Sends an intermediate response of a stream, or returns False if the client is slow. It never blocks.
    send_update: Callable[[Any], bool] = lambda _: False
    simulation_count: int = 0
    is_cancelled: bool = False  # Set by the event loop, and polled by the search.
    is_pending: bool = False  # The handler runs, or waits for a thread or for the first compilation.
    start_time: float = field(default_factory=time.perf_counter)

    @cached_property
    def translator(self) -> Translator:
        """The translator for the call's Accept-Language header."""
        return negotiate_translator(self.headers.get("accept-language", ""))


def compute_search_deadline(now: float, timeout_seconds: float | None) -> float:
    """Return the time at which searches must stop so that the response is sent within `timeout_seconds`."""
    if timeout_seconds is None:
        return math.inf
    return now + timeout_seconds - min(_MAX_RESPONSE_SECONDS, _RESPONSE_TIME_FRACTION * timeout_seconds)
