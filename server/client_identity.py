"""Identifies the client of a call by its IP address, also behind reverse proxies."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network


def parse_trusted_proxies(texts: Iterable[str]) -> tuple[Network, ...]:
    """Return the networks in `texts`, each a comma-separated list. Raise ValueError for an invalid one."""
    networks = []
    for text in (part.strip() for option_value in texts for part in option_value.split(",")):
        try:
            networks.append(ip_network(text, strict=False))
        except ValueError:
            raise ValueError(
                f"--trusted-proxy must be an IP address or a CIDR network, not '{text}'"
            ) from None
    return tuple(networks)


@lru_cache(maxsize=256)
def _parse_hop(text: str, trusted_proxies: tuple[Network, ...]) -> tuple[str, bool]:
    """Return the normalized address in `text`, and whether it is a trusted proxy's. Raise ValueError."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return str(address), any(address in network for network in trusted_proxies)


def identify_client(peer_host: str, forwarded_for: str, trusted_proxies: tuple[Network, ...]) -> str:
    """Return the nearest address that is no trusted proxy: `peer_host`, or one of `forwarded_for`.

    Each proxy appends its own peer to X-Forwarded-For. The entries before those are the client's own text.
    """
    client = peer_host
    for hop in (peer_host, *reversed(forwarded_for.split(","))):
        try:
            client, is_trusted = _parse_hop(hop.strip(), trusted_proxies)
        except ValueError:
            break
        if not is_trusted:
            break
    return client
