"""The guest token: a bearer token in a file, which outlasts restarts and is revoked by replacing it."""

import secrets
from pathlib import Path

from funjai.system.files import write_atomically

_HEADER = "# Funjai guest token, format 1. `funjai guest-link --revoke` replaces it."
_TOKEN_BYTES = 16


def get_guest_token_path(key_path: Path) -> Path:
    """Return the path of the guest token's file, which is beside the key file at `key_path`."""
    return key_path.with_name(f"{key_path.name}.guest")


def write_guest_token(path: Path, overwrite: bool) -> None:
    """Write a new token to `path` atomically. Unless `overwrite`, an existing file is left unchanged."""
    if overwrite or not path.exists():
        with write_atomically(path, overwrite) as file:
            file.write(f"{_HEADER}\n{secrets.token_urlsafe(_TOKEN_BYTES)}\n".encode())


def read_guest_token(path: Path) -> str:
    """Return the token in the file `path`. Raise ValueError if it does not hold exactly one."""
    lines = path.read_text("utf-8-sig", "replace").splitlines()
    words = [word for line in lines if not line.lstrip().startswith("#") for word in line.split()]
    if len(words) != 1 or not words[0].isascii():
        raise ValueError(
            f"{path} does not hold one guest token: replace it with `funjai guest-link --revoke`"
        )
    return words[0]
