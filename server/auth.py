"""Bearer-token authentication for the gRPC and HTTP transports."""

import hmac
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from funjai.server.guest_token import read_guest_token
from funjai.server.settings import Settings


def get_bearer_token(headers: Mapping[str, Any]) -> str | None:
    """Return the token of the `authorization: Bearer TOKEN` entry in `headers`, or None if there is none."""
    scheme, _, token = str(headers.get("authorization", "")).partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def has_bearer_token(headers: Mapping[str, Any], expected_token: str | None) -> bool:
    """Return whether `headers` carry `expected_token`, compared in constant time. None matches nothing."""
    token = get_bearer_token(headers)
    if token is None or expected_token is None:
        return False
    return hmac.compare_digest(token.encode(), expected_token.encode())


def is_authenticated(headers: Mapping[str, Any], settings: Settings) -> bool:
    """Return whether `settings` require no token, or `headers` carry one of theirs."""
    if not settings.requires_token:
        return True
    if any(has_bearer_token(headers, token) for token in (settings.token, settings.owner_token)):
        return True
    with suppress(OSError, ValueError):  # A deleted or damaged file admits no guest.
        if settings.guest_token_path:
            return has_bearer_token(headers, read_guest_token(settings.guest_token_path))
    return False
