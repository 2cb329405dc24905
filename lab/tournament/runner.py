"""Plays a tournament's pairings as arena matches, and saves and resumes them."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from funjai.lab.arena.identity import FUNJAI_COMPONENTS, describe_changes
from funjai.lab.arena.match import DealResult, Match, play_deals
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.players import Player
from funjai.lab.arena.results import SavedMatch, find_changes, lock_directory
from funjai.lab.tournament.directory import open_pairing, prepare_directory, read_pairings
from funjai.lab.tournament.schedule import Pairing, iterate_deals, list_pairings
from funjai.lab.tournament.standings import Standings
from funjai.lab.workers import Workers


def _parse_players(names: Sequence[str]) -> dict[str, Player]:
    """Return the player for each spec in `names`. Raise ValueError, with the spec, if one is invalid."""
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"the player {name} is given {count} times: each must differ in its text")
    players = {}
    for name in names:
        try:
            players[name] = parse_player(name)
        except ValueError as error:
            raise ValueError(f"player {name}: {error}") from None
    return players


class Tournament:
    """A round robin or a gauntlet of `deal_count` deals a pairing. `standings` names the players."""

    def __init__(self, standings: Standings, deal_count: int, is_gauntlet: bool) -> None:
        """Check, identify and compile the players."""
        self.standings, self._deal_count = standings, deal_count
        self._players = _parse_players(standings.names)
        components = {name: player.check_playable() for name, player in self._players.items()}
        self._matches: dict[Pairing, Match] = {}
        self._saved_matches: dict[Pairing, SavedMatch] = {}
        for pairing in list_pairings(standings.names, is_gauntlet):
            players = [self._players[name] for name in pairing]
            match = self._matches[pairing] = Match(
                pairing, players, standings.seed, standings.baseline_simulations
            )
            match.record_components([*(components[name] for name in pairing), FUNJAI_COMPONENTS])
            standings.record_identity(match)
        match.compile_baseline()

    @property
    def total_deal_count(self) -> int:
        """The deals of all scheduled pairings."""
        return len(self._matches) * self._deal_count

    @property
    def finished_deal_count(self) -> int:
        """How many of `total_deal_count` are finished."""
        return sum(len(self.standings.deals.get(pairing, ())) for pairing in self._matches)

    def _check_unchanged(self, directory: Path, pairings: Sequence[SavedMatch]) -> None:
        """Raise ValueError if Funjai or a player is not what played `pairings`, against any opponent."""
        names = self.standings.names
        saved_standings = Standings(names, self.standings.seed, None)
        for saved in pairings:
            saved_standings.record_identity(saved.match)
        saved_identity = saved_standings.identity
        changes = find_changes(saved_identity, self.standings.identity, list(self._players.values()))
        if changes := [(index, name) for index, name in changes if saved_identity.components[index]]:
            raise ValueError(
                f"{directory} cannot be resumed: {describe_changes(changes, names)} changed since it was saved; "
                "it was left as it is. Enter a changed bot under a new file name, give --save a new directory, "
                f"or read this one with: funjai tournament --report {directory}"
            )

    @contextmanager
    def open_directory(self, directory: Path) -> Iterator[None]:
        """Lock `directory`, and save to it. Its deals between any two of the players count, scheduled or not."""
        standings = self.standings
        with lock_directory(directory):
            prepare_directory(directory, standings.seed)
            pairings = read_pairings(directory, standings.baseline_simulations)
            self._check_unchanged(directory, pairings)
            for pairing, match in self._matches.items():
                saved = self._saved_matches[pairing] = open_pairing(directory, match)
                self._matches[pairing] = saved.match
                standings.notice = standings.notice or saved.notice
            deals = {}
            for saved in pairings:
                standings.record_identity(saved.match)
                if self._players.keys() >= set(saved.match.names):
                    deals[saved.match.names] = list(saved.load_deals(self._deal_count))
            standings.deals = {pairing: results for pairing, results in deals.items() if results}
            yield

    def play_remaining_deals(self, workers: Workers) -> Generator[DealResult, None, None]:
        """Play the unfinished deals, and yield each once it is saved and in `standings`."""
        standings = self.standings
        finished = [{result.deal for result in standings.deals.get(pairing, ())} for pairing in self._matches]
        schedule = iterate_deals(finished, self._deal_count)
        matches = list(self._matches.values())
        with closing(play_deals(matches, schedule, workers, bool(self._saved_matches))) as results:
            for match, result in results:
                standings.record_identity(match)
                if self._saved_matches:
                    self._saved_matches[match.names].append_deal(result)
                standings.add_deal(match.names, result)
                yield result
