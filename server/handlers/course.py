"""The handler of the strategy course."""

from functools import cache

from funjai.proto import funjai_pb2 as pb
from funjai.server.call_context import CallContext
from funjai.server.handlers.base import BaseHandlers
from funjai.wire.course import build_course

_get_course = cache(build_course)  # A response is shared, so do not modify it.


class CourseHandlers(BaseHandlers):
    """Handles GetCourse."""

    def GetCourse(self, request: pb.GetCourseRequest, call: CallContext) -> pb.GetCourseResponse:
        """Return the lessons and their exercises, in the language of `call`."""
        return _get_course(call.translator.language)
