"""The configuration of a server."""

import ipaddress
import socket
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from funjai.server.client_identity import Network
from funjai.server.limits import Limits
from funjai.wire import server_defaults

if TYPE_CHECKING:
    from starlette.types import ASGIApp


def _is_loopback(host: str) -> bool:
    """Return whether `host` resolves to loopback addresses only. Raise ValueError if it has none."""
    try:
        address_infos = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        raise ValueError(f"cannot listen on {host}: no such host") from None
    return all(ipaddress.ip_address(address[0]).is_loopback for *_, address in address_infos)


@dataclass(frozen=True)
class Settings:
    """The addresses, credentials and limits of a server. An invalid combination raises ValueError."""

    host: str = server_defaults.HOST
    port: int = 0  # The gRPC port. 0 selects a free port.
    http_port: int | None = None
    metrics_port: int | None = None
    origins: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    limits: Limits = field(default_factory=Limits)
    allow_anyone: bool = False
    grpc_enabled: bool = True
    always_check_host_header: bool = False  # Reject an untrusted Host even with a token or TLS.
    owner_token: str | None = field(default=None, repr=False)  # Accepted wherever `token` is required.
    guest_token_path: Path | None = None  # Its token is accepted too. It is read for each call.
    trusted_proxies: tuple[Network, ...] = ()
    shares_ports: bool = False  # Other workers listen on the same ports.
    profile_app: "ASGIApp | None" = None  # Handles authenticated, same-origin requests for /profile.

    def __post_init__(self) -> None:
        if self.token is not None and not (self.token.isascii() and self.token.split() == [self.token]):
            raise ValueError("--token or FUNJAI_TOKEN must be one word of ASCII characters, and not empty")
        if not (_is_loopback(self.host) or self.requires_token or self.allow_anyone):
            raise ValueError(
                f"--host '{self.host}' is open to the network: set --token, --guests or --allow-anyone"
            )
        if bool(self.tls_cert) != bool(self.tls_key):
            raise ValueError("--tls-cert and --tls-key go together")
        if self.tls_cert:
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
                    self.tls_cert, self.tls_key, password=""
                )
            except OSError as error:
                raise ValueError(
                    f"{self.tls_cert} and {self.tls_key} are no certificate and key: {error}"
                ) from None

    @property
    def requires_token(self) -> bool:
        """Whether a call must have a bearer token."""
        return bool(self.token or self.guest_token_path)

    def format_address(self, port: int) -> str:
        """Return `host:port`, with an IPv6 host in brackets."""
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"

    def create_listener(self, port: int) -> socket.socket:
        """Return a TCP socket that listens on `host` and `port`. Raise ValueError if it cannot be bound."""
        is_ipv6 = ":" in self.host
        try:
            listener = socket.create_server(
                (self.host, port),
                family=socket.AF_INET6 if is_ipv6 else socket.AF_INET,
                reuse_port=self.shares_ports,
                dualstack_ipv6=is_ipv6,  # As gRPC does: `::` accepts IPv4 too.
            )
        except OSError as error:
            cause = str(error.strerror).partition(" (while attempting")[0]
            raise ValueError(f"cannot listen on {self.format_address(port)}: {cause}") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener
