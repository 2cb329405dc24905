"""A match's directory: its results and records, written as deals finish, so that the match can resume.

`results.jsonl` is a header line, then a line for each deal. From version 2 the header has an `identity`: the
components of the first player, the second player and Funjai. A deal that adds components lists those in an
`identity` of its own, so a result and the files that it depends on reach the disk together. From version 3
a game has `searches`.
"""

import json
import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from google.protobuf import json_format

from funjai.lab.arena.identity import FILE_PREFIX, MISSING_FILE, Identity, describe_changes
from funjai.lab.arena.match import DealResult, GameResult, Match, play_match
from funjai.lab.arena.players import Player
from funjai.lab.arena.remote_player import RemotePlayer
from funjai.lab.arena.search_totals import SearchTotals
from funjai.lab.workers import Workers
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode

RESULTS_VERSION = 3
RESULTS_FILE = "results.jsonl"

_EARLIER_VERSION_NOTICE = (
    "Saved by an earlier release: these are the results of the code that played then, "
    "which may differ from the code that these players have now."
)
REPORT_NOTICE = "Saved results: they were not checked against the code that these players have now."
_REMOTE_NOTICE = (
    "Includes saved deals of a server, which is checked only by its address and its reported version."
)


@dataclass
class SavedMatch:
    """The contents of a results directory."""

    directory: Path
    version: int
    match: Match
    deals: dict[int, Sequence[GameResult]]
    valid_size: int  # in bytes: the results file without a truncated last line
    notice: str | None = None  # what a reader must know about the code that played the saved deals
    _saved_components: Sequence[dict[str, str | None]] = field(init=False)  # those in the results file

    def __post_init__(self) -> None:
        self._saved_components = self.match.identity.components

    def _get_record_path(self, deal: int, game: GameResult) -> Path:
        """Return the path of the record file of `game`, which belongs to the deal with index `deal`."""
        return self.directory / f"deal-{deal}-seat-{game.first_seat}.json"

    def _update_chance_correction(self, deal: int, game: GameResult) -> GameResult:
        """Return the saved `game` with the chance correction that `self.match` specifies."""
        baseline_simulations = self.match.baseline_simulations
        if baseline_simulations is None:
            return replace(game, luck=(0, 0))
        if game.judge == baseline_simulations:
            return game
        path = self._get_record_path(deal, game)
        try:
            record = decode.game(json_format.Parse(path.read_bytes(), pb.GameRecord())).record
        except (OSError, ValueError, json_format.ParseError):
            raise ValueError(
                f"--luck needs the record of each saved game, and {path} is missing or damaged"
            ) from None
        return replace(
            game,
            luck=self.match.compute_chance_correction(record, deal, game.first_seat),
            judge=baseline_simulations,
        )

    def load_deals(self, deal_count: float = math.inf) -> Generator[DealResult, None, None]:
        """Yield the saved deals whose index is below `deal_count`."""
        for deal, games in self.deals.items():
            if deal < deal_count:
                yield DealResult(deal, [self._update_chance_correction(deal, game) for game in games])

    def resume_match(self, deal_count: int, workers: Workers) -> Generator[DealResult, None, None]:
        """Yield the saved deals below `deal_count`, then play the rest, saving each before its yield."""
        yield from self.load_deals(deal_count)
        if all(deal in self.deals for deal in range(deal_count)):
            return
        if self.version < RESULTS_VERSION:
            raise ValueError(
                f"{self.directory} was saved by an earlier release, with other code than would play now, "
                "so no deal can be added to it; it was left as it is. Give --save a new directory, or read "
                f"this one with: funjai arena --report {self.directory}"
            )
        with closing(play_match(self.match, deal_count, workers, self.deals, keep_records=True)) as results:
            for result in results:
                self.append_deal(result)
                yield result

    def append_deal(self, result: DealResult) -> None:
        """Save `result` with its records, and with the components that the identity has gained."""
        for game in result.games:
            self._get_record_path(result.deal, game).write_text(json.dumps(game.record) + "\n")
        line = asdict(result.remove_records())
        components = self.match.identity.components
        if components != self._saved_components:
            line["identity"] = [
                dict(sorted(current.items() - saved.items()))
                for current, saved in zip(components, self._saved_components, strict=True)
            ]
        with (self.directory / RESULTS_FILE).open("ab") as file:
            file.truncate(self.valid_size)
            self.valid_size += file.write(_encode_line(line))
        self._saved_components = components


def _encode_line(value: dict[str, Any]) -> bytes:
    """Return `value` as one line of JSON."""
    return json.dumps(value, allow_nan=False).encode() + b"\n"


def _parse_searches(value: Any) -> list[SearchTotals] | None:
    """Return the `searches` of a game, if it has any. Raise ValueError or TypeError if they are invalid."""
    if value is None:
        return None
    first, second = (SearchTotals(**totals) for totals in value)
    if not all(math.isfinite(number) and number >= 0 for number in astuple(first) + astuple(second)):
        raise ValueError
    return [first, second]


def _parse_games(line: dict[str, Any]) -> list[GameResult]:
    """Return the two games of a deal's `line`. Raise ValueError or TypeError if a value is invalid."""
    games = [
        GameResult(**game | {"searches": _parse_searches(game.get("searches"))}) for game in line["games"]
    ]
    pairs = [pair for game in games for pair in (game.points, game.seconds, game.moves, game.luck)]
    if not (
        [game.first_seat for game in games] == [0, 1]
        and all(game.result in (0, 0.5, 1) and isinstance(game.forfeit, str | None) for game in games)
        and all(math.isfinite(first + second) for first, second in pairs)
    ):
        raise ValueError
    return games


def parse_results(directory: Path, baseline_simulations: int | None) -> SavedMatch:
    """Parse the results file in `directory`. Raise ValueError if it is corrupt or of a newer version."""
    path = directory / RESULTS_FILE
    complete_lines, newline, _ = path.read_bytes().rpartition(b"\n")
    try:
        header, *lines = map(json.loads, filter(bytes.strip, complete_lines.splitlines()))
        if (version := header["version"]) in range(1, RESULTS_VERSION + 1):
            (first, second), identity = header["players"], Identity()
            updates = [header["identity"]] if version > 1 else []
            for update in updates + [line["identity"] for line in lines if "identity" in line]:
                if identity.merge_components([components.items() for components in update]):
                    raise ValueError
            match = Match((str(first), str(second)), (), int(header["seed"]), baseline_simulations, identity)
            deals: dict[int, Sequence[GameResult]] = {int(line["deal"]): _parse_games(line) for line in lines}
            notice = _EARLIER_VERSION_NOTICE if version < RESULTS_VERSION else None
            return SavedMatch(directory, version, match, deals, len(complete_lines + newline), notice)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise ValueError(f"{path} is not a file of arena results; it was left as it is") from None
    raise ValueError(f"{path} has format version {version}, and this release reads 1 to {RESULTS_VERSION}")


def read_results(directory: Path, baseline_simulations: int | None = None) -> SavedMatch:
    """Read `directory` without loading players or writing. `baseline_simulations` is as in Match."""
    saved = parse_results(directory, baseline_simulations)
    if not saved.deals:
        raise ValueError(f"{directory} holds no finished deal")
    return replace(saved, notice=saved.notice or REPORT_NOTICE)


def find_changes(saved: Identity, current: Identity, players: Sequence[Player]) -> list[tuple[int, str]]:
    """Return the (owner index, name) of each component of `saved` that differs now. Funjai is the last owner."""
    changes = []
    for index, (old, new) in enumerate(zip(saved.components, current.components, strict=True)):
        for name in sorted(old.keys() | new.keys()):
            if old.get(name, "") is None or new.get(name, "") is None:
                continue  # a file that the bot writes
            if name not in old:  # a file that the bot did not load then, or a server that did not answer
                is_changed = name.startswith(FILE_PREFIX) and new[name] != MISSING_FILE
            elif name in new or index == len(players):
                is_changed = old[name] != new.get(name)
            else:
                is_changed = players[index].read_component(name) not in (old[name], None)
            if is_changed:
                changes.append((index, name))
    return changes


def prepare_results(directory: Path, match: Match) -> SavedMatch:
    """Check that the results in `directory` are those of `match`, or start its results file."""
    path = directory / RESULTS_FILE
    if path.exists() and path.stat().st_size:
        saved = parse_results(directory, match.baseline_simulations)
        if (saved.match.names, saved.match.seed) != (match.names, match.seed):
            raise ValueError(
                f"{path} holds another match ({' against '.join(saved.match.names)}, "
                f"seed {saved.match.seed}); it was left as it is"
            )
        if saved.deals:
            changes = find_changes(saved.match.identity, match.identity, match.players)
            if changes and saved.version == RESULTS_VERSION:  # an earlier version is only reported
                raise ValueError(
                    f"{directory} cannot be resumed: {describe_changes(changes, match.names)} changed since "
                    "it was saved; it was left as it is. Give --save a new directory, or read this one with: "
                    f"funjai arena --report {directory}"
                )
            has_server = any(isinstance(player, RemotePlayer) for player in match.players)
            notice = saved.notice or (_REMOTE_NOTICE if has_server else None)
            return replace(saved, match=replace(match, identity=saved.match.identity), notice=notice)
    header = {"version": RESULTS_VERSION, "players": match.names, "seed": match.seed}
    size = path.write_bytes(_encode_line(header | {"identity": match.identity.components}))
    return SavedMatch(directory, RESULTS_VERSION, match, {}, size)


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Create `directory` and lock it. Raise ValueError if another process has locked it."""
    directory.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(directory / "results.lock", blocking=False).acquire()
    except Timeout:
        raise ValueError(f"another match is writing to {directory}") from None
    with lock:
        yield


@contextmanager
def open_results(directory: Path, match: Match) -> Iterator[SavedMatch]:
    """Lock `directory` for `match`. Raise ValueError if other code, weights or settings played its deals."""
    with lock_directory(directory):
        yield prepare_results(directory, match)
