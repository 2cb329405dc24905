"""A tournament's directory: `tournament.json`, and an arena's results directory for each pairing."""

import json
import re
from pathlib import Path

from funjai.lab.arena.identity import compute_digest
from funjai.lab.arena.match import Match
from funjai.lab.arena.results import RESULTS_FILE, RESULTS_VERSION, SavedMatch, parse_results, prepare_results
from funjai.system.files import write_atomically

TOURNAMENT_VERSION = 1
TOURNAMENT_FILE = "tournament.json"
_MAX_SLUG_LENGTH = 24  # Keeps paths short for Windows.
_NAME_DIGEST_LENGTH = 8


def _get_pairing_directory(directory: Path, names: tuple[str, str]) -> Path:
    """Return the directory of the match between `names`. A digest makes its name unique."""
    slugs = (re.sub("[^a-z0-9]+", "-", name.lower())[-_MAX_SLUG_LENGTH:].strip("-") for name in names)
    digest = compute_digest(json.dumps(names).encode())[:_NAME_DIGEST_LENGTH]
    return directory / f"{'_'.join(slugs)}_{digest}"


def read_seed(directory: Path) -> int:
    """Return the seed of the tournament in `directory`. Raise ValueError if its file is corrupt or newer."""
    path = directory / TOURNAMENT_FILE
    try:
        header = json.loads(path.read_bytes())
        if (version := header["version"]) == TOURNAMENT_VERSION:
            return int(header["seed"])
    except FileNotFoundError:
        raise ValueError(f"{directory} holds no tournament: it has no {TOURNAMENT_FILE}") from None
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise ValueError(f"{path} is not a tournament's file; it was left as it is") from None
    raise ValueError(f"{path} has format version {version}, and this release reads {TOURNAMENT_VERSION}")


def prepare_directory(directory: Path, seed: int) -> None:
    """Check that the tournament in `directory` has `seed`, or start one there."""
    if not (directory / TOURNAMENT_FILE).exists():
        if (directory / RESULTS_FILE).exists():
            raise ValueError(f"{directory} holds an arena match: give --save another directory")
        with write_atomically(directory / TOURNAMENT_FILE) as file:
            file.write(json.dumps({"version": TOURNAMENT_VERSION, "seed": seed}).encode() + b"\n")
    elif (saved_seed := read_seed(directory)) != seed:
        raise ValueError(f"{directory} holds a tournament with --seed {saved_seed}; it was left as it is")


def read_pairings(directory: Path, baseline_simulations: int | None) -> list[SavedMatch]:
    """Return the pairings in `directory` that have a finished deal. `baseline_simulations` is as in Match."""
    seed, pairings = read_seed(directory), []
    for path in sorted(directory.glob(f"*/{RESULTS_FILE}")):
        if not path.stat().st_size:
            continue
        saved = parse_results(path.parent, baseline_simulations)
        first, second = names = saved.match.names
        is_pairing = first < second and path.parent == _get_pairing_directory(directory, names)
        if not is_pairing or (saved.match.seed, saved.version) != (seed, RESULTS_VERSION):
            raise ValueError(f"{path.parent} is not a pairing of this tournament: move it out of {directory}")
        if saved.deals:
            pairings.append(saved)
    return pairings


def open_pairing(directory: Path, match: Match) -> SavedMatch:
    """Return the saved results of `match` in the tournament's `directory`, which start empty."""
    (pairing_directory := _get_pairing_directory(directory, match.names)).mkdir(exist_ok=True)
    return prepare_results(pairing_directory, match)
