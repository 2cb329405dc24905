"""`POST /profile`: exchanges a browser's changed items for those that its profile gained meanwhile.

The request is `{session, cursor, writes: [{key, text}]}` and the reply `{session, rows, hasMore}`, where
`rows` are those with a sequence after `cursor`. A write is ignored if its row is among them: the page then
merges that row and writes again. If `session` is not the current one, the exchange starts over from cursor 0.
"""

import hashlib
import ipaddress
import json
import logging
import secrets
import sqlite3
from typing import Any, NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from funjai.server.auth import has_bearer_token
from funjai.server.profiles.database import open_profile
from funjai.server.profiles.terminal_games import convert_terminal_games
from funjai.system.files import get_data_directory

DATABASE_FILE_NAME = "profiles.sqlite3"
OWNER_PROFILE = "owner"
MAX_REQUEST_BYTES = 8 * 2**20
MAX_GUEST_BYTES = 32 * 2**20  # Per guest. It holds over 5,000 games with their puzzles.
MAX_FILE_BYTES_FOR_GUESTS = 2**30  # Above this database size, only the owner can add data.
_REPLY_BATCH_BYTES = 2**20
_MAX_CURSOR = 2**53
_COOKIE_NAME = "funjai-profile"
_COOKIE_MAX_AGE_SECONDS = 400 * 24 * 3600  # The browsers' maximum. Every reply renews it.
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")

logger = logging.getLogger("funjai")


class SyncRequest(NamedTuple):
    """The validated body of a request. `texts_by_key` holds its writes."""

    session: str
    cursor: int
    texts_by_key: dict[str, str]


async def _read_sync_request(request: Request) -> SyncRequest:
    """Read and validate the body of `request`. Raise HTTPException if it is invalid or too large."""
    if request.method != "POST":
        raise HTTPException(405, "the method must be POST", {"Allow": "POST"})
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"the request is larger than {MAX_REQUEST_BYTES} bytes")
    try:
        content = json.loads(body)
        texts_by_key = {write["key"]: write["text"] for write in content["writes"]}
        "".join([content["session"], *texts_by_key, *texts_by_key.values()]).encode()  # Validates UTF-8.
        if isinstance(content["cursor"], int) and 0 <= content["cursor"] < _MAX_CURSOR:
            return SyncRequest(content["session"], content["cursor"], texts_by_key)
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise HTTPException(400, "the request must be JSON with session, cursor and writes")


class ProfileApp:
    """An ASGI application. The HTTP server has checked the host, the origin and the bearer token."""

    def __init__(self, owner_token: str | None) -> None:
        """Identify the owner by `owner_token`, which is None if the server listens on loopback only."""
        self._owner_token = owner_token
        self._session_salt = secrets.token_hex()
        self._last_logged_error = ""

    def _is_owner(self, request: Request) -> bool:
        """Return whether `request` is local, unproxied and has the owner's token.

        A tunnel or a proxy makes another device appear local, so the peer address alone is insufficient.
        """
        if not request.client or any(name in request.headers for name in _PROXY_HEADERS):
            return False
        has_token = self._owner_token is None or has_bearer_token(request.headers, self._owner_token)
        return has_token and ipaddress.ip_address(request.client.host).is_loopback

    def _exchange_rows(self, profile_name: str, request: SyncRequest) -> dict[str, Any]:
        """Apply the writes of `request` to the profile `profile_name`, and return the JSON reply."""
        session = hashlib.sha256(f"{self._session_salt} {profile_name}".encode()).hexdigest()
        cursor, writes = (request.cursor, request.texts_by_key) if request.session == session else (0, {})
        with open_profile(get_data_directory() / DATABASE_FILE_NAME, profile_name) as profile:
            if writes:
                byte_count_before = profile.count_bytes()
                profile.write_rows(writes, cursor)
                byte_count = profile.count_bytes()
                is_full = (
                    byte_count > MAX_GUEST_BYTES or profile.count_file_bytes() > MAX_FILE_BYTES_FOR_GUESTS
                )
                if profile_name != OWNER_PROFILE and is_full and byte_count > byte_count_before:
                    raise HTTPException(507, "this guest's profile is full")
            elif profile_name == OWNER_PROFILE:
                profile.write_rows(dict(convert_terminal_games(profile.list_keys())), cursor)
            rows, has_more = profile.read_rows(cursor, _REPLY_BATCH_BYTES)
        return {"session": session, "rows": [row._asdict() for row in rows], "hasMore": has_more}

    async def _build_response(self, request: Request) -> Response:
        """Synchronize the profile of the client of `request`, and return the response with its cookie."""
        sync_request = await _read_sync_request(request)
        # A cookie that the server sets is shared by all ports, and is exempt from Safari's 7-day limit.
        guest_secret = request.cookies.get(_COOKIE_NAME) or secrets.token_urlsafe()
        is_owner = self._is_owner(request)
        profile_name = OWNER_PROFILE if is_owner else hashlib.sha256(guest_secret.encode()).hexdigest()
        try:
            reply = await run_in_threadpool(self._exchange_rows, profile_name, sync_request)
        except (OSError, sqlite3.Error) as error:
            if str(error) != self._last_logged_error:
                logger.error("Histories are kept in the browser only: %s: %s", DATABASE_FILE_NAME, error)
            self._last_logged_error = str(error)
            raise HTTPException(507, "the profile cannot be stored; the server's log has the cause") from None
        response = JSONResponse(reply, headers={"Cache-Control": "no-store"})
        if not is_owner:
            response.set_cookie(
                _COOKIE_NAME,
                guest_secret,
                _COOKIE_MAX_AGE_SECONDS,
                path="/profile",
                httponly=True,
                samesite="strict",
            )
        return response

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._build_response(Request(scope, receive))
        except HTTPException as error:
            response = JSONResponse({"message": error.detail}, error.status_code, error.headers)
        except ClientDisconnect:
            return
        await response(scope, receive, send)
