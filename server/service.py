"""The implementation of the service funjai.v1.Funjai."""

from functools import cache
from importlib.metadata import version

from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.search.config import MIN_SIMULATIONS
from funjai.search.worker import get_max_tree_bytes
from funjai.server.call_context import CallContext
from funjai.server.handlers.analysis import AnalysisHandlers
from funjai.server.handlers.course import CourseHandlers
from funjai.server.handlers.game import GameHandlers
from funjai.server.handlers.review import ReviewHandlers
from funjai.server.handlers.tracking import TrackingHandlers
from funjai.server.limits import MAX_MESSAGE_BYTES, Limits
from funjai.wire.reference import build_reference_fields

_VERSION = version("funjai")


@cache
def _build_info(limits: Limits, translator: Translator) -> pb.GetInfoResponse:
    """Return the GetInfo response in the language of `translator`. It is shared, so do not modify it."""
    return pb.GetInfoResponse(
        version=_VERSION,
        limits=pb.Limits(
            max_time_ms=limits.max_time_ms,
            max_simulations=limits.max_simulations,
            max_threads=limits.cores,
            max_message_bytes=MAX_MESSAGE_BYTES,
            max_tree_bytes=get_max_tree_bytes(limits.cores),
            max_searches=limits.max_searches,
            max_long_searches=limits.max_searches,
            sound_simulations=MIN_SIMULATIONS,
        ),
        **build_reference_fields(translator),
    )


class Service(AnalysisHandlers, CourseHandlers, GameHandlers, ReviewHandlers, TrackingHandlers):
    """Combines the handler groups. The dispatcher looks up a handler by the name of its RPC method."""

    def GetInfo(self, request: pb.GetInfoRequest, call: CallContext) -> pb.GetInfoResponse:
        """Return the server's version and limits, and the localized cards, levels and rules."""
        return _build_info(self._limits, call.translator)
