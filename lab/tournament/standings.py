"""The finished deals of a tournament, and the identity of the code that played them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from funjai.lab.arena.identity import Component, Identity, describe_changes
from funjai.lab.arena.match import DealResult, Match
from funjai.lab.arena.results import REPORT_NOTICE
from funjai.lab.tournament.directory import read_pairings, read_seed
from funjai.lab.tournament.schedule import Pairing


class Standings:
    """The results so far between the players `names`. `baseline_simulations` is as in Match."""

    def __init__(self, names: Sequence[str], seed: int, baseline_simulations: int | None) -> None:
        self.names, self.seed, self.baseline_simulations = list(names), seed, baseline_simulations
        self.deals: dict[Pairing, list[DealResult]] = {}
        self.identity = Identity([{} for _ in range(len(names) + 1)])
        self.notice: str | None = None  # what a reader must know about the code that played the saved deals

    def record_identity(self, match: Match) -> None:
        """Add the components of `match` that belong to `names` or Funjai. Raise ValueError on a conflict."""
        *player_components, funjai_components = match.identity.components
        components_by_name = dict(zip(match.names, player_components, strict=True))
        observed: list[Iterable[Component]] = [
            components_by_name.get(name, {}).items() for name in self.names
        ]
        if changes := self.identity.merge_components([*observed, funjai_components.items()]):
            raise ValueError(
                f"{describe_changes(changes, self.names)} differs between pairings, and one rating cannot "
                "cover two versions"
            )

    def add_deal(self, pairing: Pairing, result: DealResult) -> None:
        """Count `result` for `pairing`."""
        self.deals.setdefault(pairing, []).append(result.remove_records())


def read_standings(directory: Path, baseline_simulations: int | None) -> Standings:
    """Return all deals saved in `directory`, without loading players or writing."""
    if not (pairings := read_pairings(directory, baseline_simulations)):
        raise ValueError(f"{directory} holds no finished deal")
    names = sorted({name for saved in pairings for name in saved.match.names})
    standings = Standings(names, read_seed(directory), baseline_simulations)
    standings.notice = REPORT_NOTICE
    for saved in pairings:
        standings.record_identity(saved.match)
        standings.deals[saved.match.names] = list(saved.load_deals())
    return standings
