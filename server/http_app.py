"""The ASGI application of the HTTP port: Host and Origin validation, routing, and logging of rejections."""

import time
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from funjai.server import page
from funjai.server.auth import is_authenticated
from funjai.server.connect import IS_LOGGED_KEY, METHODS_BY_PATH, create_connect_app
from funjai.server.dispatcher import Dispatcher, DropReason
from funjai.server.http_server import ConnectionObserver
from funjai.server.settings import Settings

_PROFILE_PATH, _HEALTH_PATH = "/profile", "/healthz"
_READ_METHODS = ("GET", "HEAD")
_CODES_BY_STATUS = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "UNIMPLEMENTED",
    405: "UNIMPLEMENTED",
    429: "RESOURCE_EXHAUSTED",
    499: "CANCELLED",
    504: "DEADLINE_EXCEEDED",
}


def _is_same_origin(headers: Headers) -> bool:
    """Return whether Origin matches Host. The scheme is ignored, since a proxy may terminate TLS."""
    return headers.get("origin", "").partition("://")[2] == headers.get("host")


def _is_foreign_host(http_method: str, headers: Headers, settings: Settings) -> bool:
    """Return whether the Host header indicates DNS rebinding, which would pass the same-origin check."""
    if "host" not in headers or page.is_trusted_host(headers["host"], settings):
        return False
    if settings.always_check_host_header:
        return True
    # A proxy or a DNS name can send any Host. A rebinding site can neither know the token nor pass TLS.
    if settings.requires_token or settings.tls_cert or "*" in settings.origins:
        return False
    return _is_same_origin(headers) or http_method in _READ_METHODS


def _create_forbidden_response(message: str) -> Response:
    """Return a 403 response with `message`, in Connect's JSON error format."""
    return JSONResponse({"code": "permission_denied", "message": message}, 403)


def _route_profile_request(headers: Headers, settings: Settings) -> ASGIApp:
    """Return the application that responds to /profile. It sends no CORS headers."""
    if not is_authenticated(headers, settings):
        error = {"code": "unauthenticated", "message": "authorization: a valid bearer token is required"}
        return JSONResponse(error, 401, {"WWW-Authenticate": "Bearer"})
    if settings.profile_app is None:
        return Response(status_code=204)
    if "origin" in headers and not _is_same_origin(headers):
        return _create_forbidden_response(f"origin: {_PROFILE_PATH} accepts same-origin requests only")
    return settings.profile_app


class HttpApp(ConnectionObserver):
    """Serves the calls, the page and /profile, and logs each failure that does not reach the dispatcher."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self._dispatcher, self._settings, self._page_files = dispatcher, settings, page.load_page_files()
        self._connect_app = CORSMiddleware(
            create_connect_app(dispatcher),
            allow_origins=settings.origins,
            allow_methods=["POST"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin"],
        )

    def _route_request(self, scope: Scope) -> ASGIApp:
        """Return the ASGI application or the response for the request `scope`."""
        if scope["path"] == _HEALTH_PATH and scope["method"] in _READ_METHODS:
            scope[IS_LOGGED_KEY] = True  # A probe may send any Host, and is not logged.
            text, status = ("SERVING\n", 200) if self._dispatcher.is_serving else ("NOT_SERVING\n", 503)
            return PlainTextResponse(text, status, {"Cache-Control": "no-store"})
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if _is_foreign_host(scope["method"], headers, self._settings):
            return _create_forbidden_response(
                "host: it is no address, not localhost, and in no origin of --allow-origin"
            )
        if not (origin is None or _is_same_origin(headers) or self._connect_app.is_allowed_origin(origin)):
            # CORS alone would hide the response from the page, but still run the search.
            return _create_forbidden_response("origin: it is not listed by --allow-origin")
        if scope["path"] == _PROFILE_PATH:
            return _route_profile_request(headers, self._settings)
        if scope["method"] in _READ_METHODS and scope["path"] in self._page_files:
            return self._page_files[scope["path"]].build_response(headers)
        return self._connect_app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start_time, status = time.perf_counter(), 0

        async def record_status(message: Message) -> None:
            """Forward the ASGI `message`, and keep its HTTP status for the log."""
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            with suppress(ClientDisconnect):
                await self._route_request(scope)(scope, receive, record_status)
        finally:
            # The error of a streaming or gRPC-Web call has status 200.
            is_call = scope["method"] == "POST" and scope["path"] != _PROFILE_PATH
            if not scope.get(IS_LOGGED_KEY) and (is_call or status >= 400):
                code = _CODES_BY_STATUS.get(status, "INVALID_ARGUMENT")
                self._log_request(scope, code, f"HTTP_{status}", start_time)

    def _log_request(self, scope: Scope | None, code: str, reason: str, start_time: float) -> None:
        """Log the request `scope` with `code` and `reason`. `scope` is None if it could not be parsed."""
        method = None
        if scope is not None:
            method, scope[IS_LOGGED_KEY] = METHODS_BY_PATH.get(scope["path"]), True
        self._dispatcher.log_call("http", method.name if method else "-", code, reason, start_time)

    def report_invalid_request(self) -> None:
        """Log that a client sent bytes that are not an HTTP request."""
        self._log_request(None, "INVALID_ARGUMENT", "NOT_HTTP", time.perf_counter())

    def report_dropped_connection(self) -> None:
        """Count a connection that the server closed while it waited for the client."""
        self._dispatcher.metrics.record_dropped_connection("http")

    def report_dropped_request(self, scope: Scope | None, reason: DropReason, start_time: float) -> None:
        """Log the unfinished request `scope`, whose connection was closed for `reason`."""
        self._log_request(scope, reason.value.name, reason.name, start_time)
