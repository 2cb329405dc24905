"""Closes connections of the gRPC port.

gRPC has no API for that, and at its connection limit it refuses new clients while idle ones stay. So this
module finds the port's sockets among the process's file descriptors and shuts them down. gRPC then reads
end of file, and releases the connection. Windows cannot list a process's sockets: there it does nothing.
"""

import os
import socket
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from urllib.parse import unquote

Peer = tuple[str, int]  # A client's IP address and TCP port.


def _normalize_peer(host: str, port: int) -> Peer:
    """Return a peer without the IPv6 zone and the IPv4-mapped prefix of `host`."""
    return host.partition("%")[0].removeprefix("::ffff:"), port


@lru_cache(maxsize=256)
def parse_peer(uri: str) -> Peer:
    """Parse gRPC's `ipv4:HOST:PORT` or `ipv6:[HOST]:PORT`. A closed connection may have neither form."""
    host, _, port = unquote(uri).partition(":")[2].rpartition(":")
    return _normalize_peer(host.strip("[]"), int(port) if port.isdecimal() else 0)


def _list_descriptors() -> list[int]:
    """Return the process's open file descriptors in ascending order, or none if /dev/fd is missing."""
    try:
        return sorted(map(int, os.listdir("/dev/fd")))  # noqa: PTH208
    except OSError:
        return []


@contextmanager
def _borrow_socket(descriptor: int) -> Iterator[socket.socket]:
    """Yield a socket object for `descriptor` that does not close it."""
    connection = socket.socket(fileno=descriptor)
    try:
        yield connection
    finally:
        connection.detach()


class ConnectionTable:
    """Keeps a quarter of `max_connections` free for new clients, by closing idle connections."""

    def __init__(self, max_connections: int) -> None:
        self.port = 0  # The listening port. Set it once that is bound.
        self._max_connections, self._reserve_count = max_connections, max_connections // 4
        self._peers = OrderedDict[Peer, None]()  # The least recently used is first.

    def record_use(self, peer: Peer) -> None:
        """Mark `peer` as the most recently used connection."""
        self._peers[peer] = None
        self._peers.move_to_end(peer)
        if len(self._peers) > 2 * self._max_connections:
            self._peers.popitem(last=False)

    def close_connections(
        self, stalled_peers: set[Peer], busy_peers: set[Peer], peers_with_calls: set[Peer]
    ) -> list[Peer]:
        """Close `stalled_peers` and the idle connections over the limit, and return the closed peers.

        `busy_peers` are never evicted, and `peers_with_calls` only after those with no open call.
        """
        descriptors, target_count = _list_descriptors(), self._max_connections - self._reserve_count
        if not stalled_peers and len(descriptors) <= target_count:
            return []
        descriptor_by_peer = {peer: fd for fd in descriptors if (peer := self._get_peer(fd))}
        known_peers = [peer for peer in self._peers if peer in descriptor_by_peer]
        self._peers = OrderedDict.fromkeys([*known_peers, *descriptor_by_peer])

        # The newest connections are exempt, since their clients may be about to call.
        old_peers = list(self._peers)[: -self._reserve_count]
        idle_peers = [peer for peer in old_peers if peer not in busy_peers]
        idle_peers.sort(key=lambda peer: peer in peers_with_calls)
        evicted_peers = idle_peers[: max(0, len(descriptor_by_peer) - target_count)]

        closed_peers = []
        for peer in stalled_peers.union(evicted_peers) & descriptor_by_peer.keys():
            descriptor = descriptor_by_peer[peer]
            if self._get_peer(descriptor) == peer:  # gRPC's threads may have reused the descriptor.
                with suppress(OSError), _borrow_socket(descriptor) as connection:
                    connection.shutdown(socket.SHUT_RDWR)
                    closed_peers.append(peer)
        return closed_peers

    def _get_peer(self, descriptor: int) -> Peer | None:
        """Return the client of `descriptor`, or None if that is not a connection to `self.port`."""
        with suppress(OSError), _borrow_socket(descriptor) as connection:
            is_ip_socket = connection.family in (socket.AF_INET, socket.AF_INET6)
            if is_ip_socket and connection.getsockname()[1] == self.port:
                return _normalize_peer(*connection.getpeername()[:2])
        return None
