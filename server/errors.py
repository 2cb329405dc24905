"""Server errors, and their conversion to a gRPC status with a localized message and an ErrorInfo."""

from google.rpc.error_details_pb2 import ErrorInfo
from grpc import StatusCode

from funjai.engine import FungiError, GameOver
from funjai.i18n import Translator

_STATUS_CODES = {
    "UNREADABLE": StatusCode.INVALID_ARGUMENT,
    "BAD_TOKEN": StatusCode.INVALID_ARGUMENT,
    "GAME_NOT_OVER": StatusCode.FAILED_PRECONDITION,
    "SECRET_SEAT": StatusCode.FAILED_PRECONDITION,
    "TOO_LARGE": StatusCode.RESOURCE_EXHAUSTED,
    "BUSY": StatusCode.RESOURCE_EXHAUSTED,
    "CLIENT_BUSY": StatusCode.RESOURCE_EXHAUSTED,
    "NO_TIME": StatusCode.RESOURCE_EXHAUSTED,
    "OVER_CAP": StatusCode.RESOURCE_EXHAUSTED,
    "STOPPING": StatusCode.UNAVAILABLE,
    "UNAUTHENTICATED": StatusCode.UNAUTHENTICATED,
    "CANCELLED": StatusCode.CANCELLED,
    "FAULT": StatusCode.INTERNAL,
}
# These have a status code that clients retry, but the same request would be refused again.
PERMANENT_REASONS = frozenset({"TOO_LARGE", "OVER_CAP"})


class ServerError(FungiError):
    """An error of the server, rather than of a position or a field. Its reason is in `_STATUS_CODES`."""


def get_status_code(error: FungiError) -> StatusCode:
    """Return the gRPC status code for `error`."""
    if isinstance(error, ServerError):
        return _STATUS_CODES[error.reason]
    return StatusCode.FAILED_PRECONDITION if isinstance(error, GameOver) else StatusCode.INVALID_ARGUMENT


class RpcError(Exception):
    """The status code, localized message and ErrorInfo that a transport sends for a failed call."""

    def __init__(self, error: FungiError, translator: Translator) -> None:
        super().__init__(": ".join(filter(None, (error.field, translator.format_error(error)))))
        self.code, self.reason = get_status_code(error), error.reason
        metadata = {name: str(fact) for name, fact in error.plain_facts.items()} | {"field": error.field}
        self.info = ErrorInfo(reason=error.reason, domain="funjai", metadata=metadata)
