"""Matches between two players: each deal is played from both seats."""

import random
from collections.abc import Collection, Container, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from google.protobuf import json_format

from funjai.coach.variance_reduction import compute_game_correction
from funjai.engine import Game, Record
from funjai.lab.arena.bot_process import Forfeit
from funjai.lab.arena.identity import FUNJAI_COMPONENTS, Component, Identity, describe_changes
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import Decision, Player, Session
from funjai.lab.arena.search_totals import SearchTotals
from funjai.lab.workers import Workers
from funjai.proto import funjai_pb2 as pb
from funjai.search.network_evaluator import SHIPPED_EVALUATOR
from funjai.system.user_text import sanitize_line
from funjai.wire import encode
from funjai.wire.decode import MAX_FORFEIT_CAUSE_LENGTH, MAX_NAME_LENGTH


@dataclass(frozen=True)
class Match:
    """The players and settings of a match, and the identity of the code that has played it."""

    names: tuple[str, str]
    players: Sequence[Player]  # Pickled for the workers with their weights. Empty in a read-only match.
    seed: int = 0
    # The value of --luck: the search size for variance reduction, or None for no variance reduction.
    baseline_simulations: int | None = None
    identity: Identity = field(default_factory=Identity)

    @classmethod
    def from_player_specs(
        cls, first: str, second: str, seed: int = 0, baseline_simulations: int | None = None
    ) -> "Match":
        """Return a match of the player specs `first` and `second`, checked, identified and compiled."""
        match = cls((first, second), (parse_player(first), parse_player(second)), seed, baseline_simulations)
        match.record_components([*(player.check_playable() for player in match.players), FUNJAI_COMPONENTS])
        match.compile_baseline()
        return match

    def compile_baseline(self) -> None:
        """Compile the chance correction if the match needs it: once, before any worker has to."""
        if self.baseline_simulations is not None:
            compute_game_correction(Game.deal(0).record, SHIPPED_EVALUATOR, 0, 0)

    def record_components(self, components: Sequence[Collection[Component]]) -> None:
        """Add `components`, by owner, to the identity. Raise ValueError if any contradicts it."""
        if changes := self.identity.merge_components(components):
            raise ValueError(
                f"the match is stopped: {describe_changes(changes, self.names)} changed during it or differs "
                "on a worker. No deal played with the other version is counted."
            )

    def compute_chance_correction(self, record: Record, deal: int, first_seat: int) -> list[float]:
        """Return what the draws of `record` added to the first player's result and lead.

        The baseline is always the shipped evaluator. Any is unbiased, and one that belongs to neither player
        gives the same values whatever the players' order, and for players that have no evaluator.
        """
        if self.baseline_simulations is None:
            return [0.0, 0.0]
        correction = compute_game_correction(
            record, SHIPPED_EVALUATOR, self.baseline_simulations, self.seed ^ deal << 8
        )
        return [-value if first_seat else value for value in correction]


@dataclass(frozen=True)
class GameResult:
    """One game, with the field names of results.jsonl. Pairs list the match's first player first."""

    first_seat: int  # The seat of the first player.
    result: float  # For the first player: 1, 0.5 or 0.
    points: Sequence[int]
    seconds: Sequence[float]
    moves: Sequence[int]
    forfeit: str | None
    record: dict[str, Any] | None
    luck: Sequence[float] = (0, 0)  # The chance corrections of the first player's result and lead.
    judge: int | None = None  # The `Match.baseline_simulations` with which `luck` was computed.
    searches: Sequence[SearchTotals] | None = None  # None in format versions 1 and 2.


@dataclass(frozen=True)
class DealResult:
    """The two games of the deal with index `deal`."""

    deal: int
    games: Sequence[GameResult]

    def remove_records(self) -> "DealResult":
        """Return a copy without the games' records."""
        return replace(self, games=[replace(game, record=None) for game in self.games])

    @property
    def result(self) -> float:
        """The first player's mean result, from 0 to 1."""
        return sum(game.result for game in self.games) / 2

    @property
    def adjusted_result(self) -> float:
        """The first player's mean result minus the chance correction."""
        return self.result - sum(game.luck[0] for game in self.games) / 2

    @property
    def adjusted_lead(self) -> float:
        """The first player's mean lead in points minus the chance correction."""
        return sum(game.points[0] - game.points[1] - game.luck[1] for game in self.games) / 2


def _encode_record(match: Match, game: Game, first_seat: int, forfeit_cause: str | None) -> dict[str, Any]:
    """Return the GameRecord of `game` as JSON. With a `forfeit_cause`, the seat to move has forfeited."""
    names_by_seat = match.names[::-1] if first_seat else match.names
    names = [sanitize_line(name)[-MAX_NAME_LENGTH:] for name in names_by_seat]
    record = encode.record(game.record, names=names)
    record.ending = pb.ENDING_COMPLETED
    if forfeit_cause is not None:
        record.ending, record.resigned_seat = pb.ENDING_FORFEITED, game.turn
        record.forfeit_cause = forfeit_cause
    return json_format.MessageToDict(record)


def _play_game(
    match: Match, sessions: Sequence[Session], deal: int, first_seat: int, keep_record: bool
) -> GameResult:
    """Play `deal` with the first of `sessions` in `first_seat`, until the game ends or is forfeited."""
    game = Game.deal(match.seed << 32 | deal)
    # The string seed is hashed, so the search seeds reveal nothing about the deal.
    seeds = random.Random(f"searches {match.seed} {deal}")
    decisions: tuple[list[Decision], ...] = [], []
    cause = None
    while not game.over and cause is None:
        player_index = game.turn ^ first_seat
        seat = game.turn
        history = [(mover == seat, action) for mover, action in zip(game.movers, game.actions, strict=True)]
        try:
            decision = sessions[player_index].decide_move(game.view(seat), seeds.getrandbits(32), history)
        except Forfeit as error:
            cause = str(error)
            break
        decisions[player_index].append(decision)
        try:
            game.play(decision.move)
        except ValueError as error:
            cause = f"illegal move '{decision.move}': {error}"
    if cause is not None:
        cause = sanitize_line(cause)[:MAX_FORFEIT_CAUSE_LENGTH]
    result = game.view(first_seat).result
    return GameResult(
        first_seat,
        float(player_index) if result is None else result,
        (game.scores[first_seat], game.scores[1 - first_seat]),
        [sum(decision.seconds for decision in own_decisions) for own_decisions in decisions],
        [len(own_decisions) for own_decisions in decisions],
        None if cause is None else f"{sanitize_line(match.names[player_index])}: {cause}",
        _encode_record(match, game, first_seat, cause) if keep_record else None,
        match.compute_chance_correction(game.record, deal, first_seat),
        match.baseline_simulations,
        [SearchTotals.from_decisions(decisions[index], match.players[index].budget) for index in (0, 1)],
    )


def _play_and_identify_deal(
    keep_records: bool, task: tuple[int, Match, int]
) -> tuple[int, DealResult, list[Collection[Component]]]:
    """Play both games of `task`, a (match index, match, deal), in this worker.

    Return the match index, the result, and the components that played, by owner.
    """
    match_index, match, deal = task
    with ExitStack() as stack:
        sessions = [stack.enter_context(player.open_session()) for player in match.players]
        games = [_play_game(match, sessions, deal, seat, keep_records) for seat in (0, 1)]
        components = [*(session.list_components() for session in sessions), FUNJAI_COMPONENTS]
        return match_index, DealResult(deal, games), components


def play_deals(
    matches: Sequence[Match], schedule: Iterable[tuple[int, int]], workers: Workers, keep_records: bool
) -> Generator[tuple[Match, DealResult], None, None]:
    """Play each (index in `matches`, deal) of `schedule`, and yield its match and result as it finishes.

    Each deal's components are added to its match's identity. A deal that contradicts it raises ValueError.
    """
    worker_matches = [replace(match, identity=Identity()) for match in matches]
    tasks = ((index, worker_matches[index], deal) for index, deal in schedule)
    try:
        for index, result, components in workers.map_unordered(
            partial(_play_and_identify_deal, keep_records), tasks
        ):
            matches[index].record_components(components)
            yield matches[index], result
    finally:
        for player in {id(player): player for match in matches for player in match.players}.values():
            player.release_resources(workers)


def play_match(
    match: Match,
    deal_count: int,
    workers: Workers,
    finished_deals: Container[int] = (),
    keep_records: bool = False,
) -> Generator[DealResult, None, None]:
    """Yield the result of each deal below `deal_count` and not in `finished_deals`, as `play_deals` does."""
    schedule = ((0, deal) for deal in range(deal_count) if deal not in finished_deals)
    with closing(play_deals([match], schedule, workers, keep_records)) as results:
        yield from (result for _, result in results)
