"""The service over Connect (JSON or binary) and gRPC-Web, as an ASGI application."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.json_format import MessageToJson
from google.rpc.error_details_pb2 import ErrorInfo
from protobuf.wkt import Any as Packed
from protobuf.wkt import Struct
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from funjai.server.call_context import CallContext
from funjai.server.dispatcher import SERVICE, Dispatcher, get_message_classes
from funjai.server.errors import RpcError
from funjai.server.json_codec import JsonCodec
from funjai.server.limits import MAX_MESSAGE_BYTES

METHODS_BY_PATH = {f"/{SERVICE.full_name}/{method.name}": method for method in SERVICE.methods}
IS_LOGGED_KEY = "funjai.is_logged"  # In an ASGI scope: the request needs no further log line.
_GRPC_WEB_TYPES = ("application/grpc-web", "application/grpc-web+proto", "application/grpc-web+json")
_UNARY_TYPES = ("application/json", "application/proto", *_GRPC_WEB_TYPES)
_STREAM_TYPES = ("application/connect+json", "application/connect+proto", *_GRPC_WEB_TYPES)
_current_scope = ContextVar[Scope]("current_scope")
_current_call = ContextVar[CallContext]("current_call")


class _JsonErrorDetail(ErrorDetail):
    """An error detail whose `value()` Connect serializes as JSON under `debug`, in addition to its bytes."""

    def __init__(self, info: ErrorInfo) -> None:
        type_url = f"type.googleapis.com/{info.DESCRIPTOR.full_name}"
        super().__init__(Packed(type_url=type_url, value=info.SerializeToString()))
        self._json = Struct.from_json(MessageToJson(info))

    def value(self, *_: object) -> Any:
        """Return the ErrorInfo as a JSON struct."""
        return self._json


@contextmanager
def _convert_rpc_error() -> Iterator[None]:
    """Raise the dispatcher's `RpcError`, which it has logged, as a `ConnectError`."""
    try:
        yield
    except RpcError as rpc_error:
        _current_scope.get()[IS_LOGGED_KEY] = True
        code = Code[rpc_error.code.name.replace("CANCELLED", "CANCELED")]
        raise ConnectError(code, str(rpc_error), [_JsonErrorDetail(rpc_error.info)]) from None


class _AuthInterceptor:
    """Opens and authenticates the call before connectrpc reads the request body."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def on_start(self, ctx: RequestContext[Any, Any]) -> None:
        """Create the `CallContext` of the request `ctx`, or raise ConnectError if it is unauthenticated."""
        timeout_seconds = None if ctx.timeout_ms is None else ctx.timeout_ms / 1000
        peer_host, *_ = _current_scope.get()["client"] or [""]
        headers = ctx.request_headers
        forwarded_for = ",".join(headers.getall("x-forwarded-for"))
        with _convert_rpc_error():
            call = self._dispatcher.open_call(
                "http", ctx.method.name, headers, timeout_seconds, peer_host, forwarded_for
            )
        _current_call.set(call)

    async def on_end(self, token: None, ctx: RequestContext[Any, Any], error: Exception | None, /) -> None:
        """Do nothing. The interceptor protocol requires this method."""
        pass


def _create_endpoint(dispatcher: Dispatcher, method: MethodDescriptor) -> Any:
    """Return the connectrpc endpoint that forwards the requests for `method` to `dispatcher`."""

    async def handle_request(request: Any, _: object) -> Any:
        """Return the response to the unary `request`."""
        _current_scope.get()[IS_LOGGED_KEY] = True
        with _convert_rpc_error():
            return await dispatcher.handle_request(request, _current_call.get())

    async def stream_responses(request: Any, _: object) -> AsyncIterator[Any]:
        """Yield the responses to the streaming `request`."""
        _current_scope.get()[IS_LOGGED_KEY] = True
        with _convert_rpc_error():
            async with aclosing(dispatcher.stream_responses(request, _current_call.get())) as responses:
                async for response in responses:
                    yield response

    request_class, response_class = get_message_classes(method)
    info = MethodInfo(
        name=method.name,
        service_name=SERVICE.full_name,
        input=request_class,
        output=response_class,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
    )
    if method.server_streaming:
        return Endpoint.server_stream(info, stream_responses)
    return Endpoint.unary(info, handle_request)


class _ConnectApp(ConnectASGIApplication[Dispatcher]):
    """The connectrpc application, mounted at the service's full name."""

    @property
    def path(self) -> str:
        """The URL path prefix of the service's methods."""
        return f"/{SERVICE.full_name}"


def _check_content_type(method: MethodDescriptor, headers: Headers) -> Response | None:
    """Return a 415 response unless `method` accepts the content type. connectrpc's 415 lists wrong types."""
    types = _STREAM_TYPES if method.server_streaming else _UNARY_TYPES
    if headers.get("content-type", "").partition(";")[0].strip().lower() in types:
        return None
    message = f"content-type: {method.name} takes {', '.join(types)}"
    if method.server_streaming:
        message += ". It streams, so each message is framed; for one reply in plain JSON, call SuggestMove"
    return JSONResponse(
        {"code": "invalid_argument", "message": message}, 415, {"Accept-Post": ", ".join(types)}
    )


def _add_content_length(send: Send) -> Send:
    """Return a `send` for a response that is not streamed, which adds the Content-Length that it lacks.

    Without one, a proxy may pass a truncated body on as complete, and an empty one is a valid message.
    """
    start_message: Message = {}

    async def send_with_length(message: Message) -> None:
        """Hold the ASGI `message` if it starts the response, and send it with the first part of the body."""
        if message["type"] == "http.response.start":
            return start_message.update(message)
        if start_message:
            if not message.get("more_body"):
                length = str(len(message.get("body", b""))).encode()
                headers = [header for header in start_message["headers"] if header[0] != b"content-length"]
                start_message["headers"] = [*headers, (b"content-length", length)]
            await send(dict(start_message))
            start_message.clear()
        await send(message)

    return send_with_length


def create_connect_app(dispatcher: Dispatcher) -> ASGIApp:
    """Return the ASGI application that serves every RPC method through `dispatcher`."""
    connect_app: Any = _ConnectApp(
        service=dispatcher,
        endpoints=lambda _: {
            path: _create_endpoint(dispatcher, method) for path, method in METHODS_BY_PATH.items()
        },
        interceptors=[_AuthInterceptor(dispatcher)],
        read_max_bytes=MAX_MESSAGE_BYTES,
        codecs=[google_protobuf_binary_codec(), JsonCodec()],
    )

    async def handle_request(scope: Scope, receive: Receive, send: Send) -> None:
        """Validate the content type of the ASGI request `scope`, and pass it to connectrpc."""
        _current_scope.set(scope)
        method = METHODS_BY_PATH.get(scope["path"]) if scope["method"] == "POST" else None
        error_response = _check_content_type(method, Headers(scope=scope)) if method else None
        # HTTP header values are Latin-1, but connectrpc decodes them as UTF-8.
        headers = [(name, value.decode("latin-1").encode()) for name, value in scope["headers"]]
        if method and not method.server_streaming:
            send = _add_content_length(send)
        await (error_response or connect_app)({**scope, "headers": headers}, receive, send)

    return handle_request
