"""The size limits, concurrency limits and timeouts of a server."""

from dataclasses import dataclass, field

from funjai.search.config import SearchLimits
from funjai.system.cores import count_usable_cores
from funjai.wire import server_defaults

MAX_MESSAGE_BYTES = 64 * 1024
# For each worker. It applies separately to unanswered requests, unread gRPC responses, Watch streams and a
# port's connections.
MAX_OPEN_CALLS = 2048
MAX_READING_GRPC_CALLS = 256  # Calls that wait for a request message. gRPC buffers up to 1 MiB for each.
CLIENT_TIMEOUT_SECONDS = 5  # The time for which a client may neither send its request nor read a response.
MIN_UPLOAD_BYTES_PER_SECOND = 1024  # An HTTP request that is slower uses up CLIENT_TIMEOUT_SECONDS.
GRPC_IDLE_TIMEOUT_SECONDS = 300  # For a connection with no call, and a reflection stream with no request.
LONG_SEARCH_SECONDS = 1.0  # A call that requests more core time is shortened under load.
_EXTRA_THREAD_COUNT = 32  # These run calls that do not search, and reject searches over the limit.


@dataclass(frozen=True)
class Limits:
    """The limits that an operator can configure. `max_time_ms` is per call, `max_simulations` per search."""

    cores: int = field(default_factory=count_usable_cores)
    max_time_ms: int = server_defaults.MAX_TIME_MS
    max_simulations: int = server_defaults.MAX_SIMULATIONS
    searches_per_core: int = server_defaults.SEARCHES_PER_CORE
    searches_per_client: int | None = None

    @property
    def max_searches(self) -> int:
        """The maximum number of calls that search or wait for a core."""
        return self.searches_per_core * self.cores

    @property
    def max_client_searches(self) -> int:
        """The maximum number of those calls from one client."""
        return self.searches_per_client or server_defaults.CLIENT_SEARCHES_PER_CORE * self.cores

    @property
    def thread_pool_size(self) -> int:
        """The size of the thread pool that runs the handlers of both ports."""
        return self.max_searches + _EXTRA_THREAD_COUNT

    @property
    def search_limits(self) -> SearchLimits:
        """The maximum simulation count and thread count of one search."""
        return SearchLimits(self.max_simulations, self.cores)
