"""The arena player for a gRPC server."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from time import perf_counter
from typing import Self

from funjai.clients import Client, ServiceError
from funjai.engine import FungiError, View
from funjai.engine.moves import MAX_DECISIONS
from funjai.lab.arena.bot_process import (
    Forfeit,
)
from funjai.lab.arena.identity import Component, compute_digest
from funjai.lab.arena.players import Decision, History, WorkerPlayer, extend_timeout
from funjai.proto import funjai_pb2 as pb
from funjai.search import (
    Budget,
)
from funjai.wire import decode, encode


@dataclass(frozen=True)
class RemotePlayer(WorkerPlayer):
    """Plays the move that a server's SuggestMove returns within `timeout` seconds."""

    address: str
    tls: bool
    budget: Budget
    timeout: float
    level: pb.Level.ValueType

    def with_budget(self, budget: Budget) -> Self:
        """Return this player with `budget`, and with a timeout that allows it."""
        return replace(self, budget=budget, timeout=extend_timeout(self.timeout, budget))

    def _fetch_components(self) -> list[Component]:
        """Return the settings and the server's reported version. May raise ServiceError."""
        try:
            version = _get_client(self).get_info().version
        except ServiceError as error:
            if error.reason != "UNIMPLEMENTED":
                raise
            version = ""
        return [("settings", compute_digest(repr(self).encode())), ("server version", version)]

    def check_playable(self) -> Collection[Component]:
        """Return the server's components. Raise ValueError if it is unreachable or rejects the token."""
        try:
            return self._fetch_components()
        except ServiceError as error:
            if error.reason in ("UNAVAILABLE", "UNAUTHENTICATED"):
                raise ValueError(f"cannot use the server at {self.address}: {error}") from None
            return ()

    def list_components(self) -> Collection[Component]:
        """Return the settings and the server's version, or nothing if the server fails."""
        with suppress(ServiceError):  # a server that fails forfeits its games, with the cause
            return self._fetch_components()
        return ()

    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Request a move for `view` with `seed`. Raise Forfeit on an RPC error or an invalid move."""
        start_time, limits = perf_counter(), self.budget
        budget = pb.Budget(
            time_ms=limits.time_ms, simulations=limits.simulations, threads=limits.threads, seed=seed
        )
        moves = map(encode.move, view.legal_moves)
        try:
            response = _get_client(self).suggest_move(encode.view(view), budget, moves, self.level)
            decision = Decision(decode.move(response.move), perf_counter() - start_time)
        except ServiceError as error:
            is_timeout = error.reason == "DEADLINE_EXCEEDED"
            raise Forfeit(
                f"time-out after {self.timeout:g} s" if is_timeout else f"{error.code.name}: {error}"
            ) from None
        except FungiError as error:
            raise Forfeit(f"illegal move: {error}") from None
        if not (stats := response.stats).simulations:
            return decision
        if not 0 < stats.mean_depth <= MAX_DECISIONS:  # not set, or not a depth
            return decision._replace(simulations=stats.simulations)
        return decision._replace(
            simulations=stats.simulations, mean_depth=stats.mean_depth, max_depth=stats.max_depth or None
        )


@cache
def _get_client(player: RemotePlayer) -> Client:
    """Return this process's cached client for the server of `player`."""
    return Client(
        player.address, tls=player.tls, token=os.environ.get("FUNJAI_TOKEN"), timeout=player.timeout
    )
