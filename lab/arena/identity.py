"""What played a match: digests of Funjai's code, and of each player's code, weights and settings."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

# A name such as "weights" or "file strategy.py", and a digest or a short value. The value is None for a file
# that the bot itself writes, which is its state and may change.
Component = tuple[str, str | None]

FILE_PREFIX = "file "
MISSING_FILE = "missing"  # replaces the digest of a file that could not be read
DIGEST_LENGTH = 16  # hexadecimal digits
_MAX_LISTED_CHANGES = 5
_PLAYING_CODE_PATTERNS = (
    "engine/**/*.py",
    "network/**/*.py",
    "search/**/*.py",
    "lab/arena/match.py",
    "lab/arena/bot_arguments.py",
    "lab/arena/bot_context.py",
    "lab/arena/bot_host.py",
    "lab/arena/players.py",
    "lab/arena/player_spec.py",
    "lab/arena/python_player.py",
    "lab/arena/remote_player.py",
)


def compute_digest(data: bytes) -> str:
    """Return the first DIGEST_LENGTH hexadecimal digits of the SHA-256 of `data`."""
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def compute_file_digest(path: Path) -> str:
    """Return the digest of the file at `path`, or MISSING_FILE if it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]
    return MISSING_FILE


def _list_funjai_components() -> tuple[Component, ...]:
    """Hash the shipped weights, and the code that deals and plays, with CRLF line endings read as LF."""
    root = Path(__file__).parents[2]
    digests = {
        FILE_PREFIX + path.relative_to(root).as_posix(): compute_digest(
            path.read_bytes().replace(b"\r\n", b"\n")
        )
        for pattern in _PLAYING_CODE_PATTERNS
        for path in root.glob(pattern)
    }
    return (*sorted(digests.items()), ("shipped weights", compute_file_digest(root / "network/weights.npz")))


# Computed at import, so that it describes the code that this process runs, even after an upgrade on disk.
FUNJAI_COMPONENTS = _list_funjai_components()


@dataclass
class Identity:
    """The components that a match has used so far. It grows when a bot reads a file for the first time."""

    # By owner: each player, then Funjai.
    components: Sequence[dict[str, str | None]] = field(default_factory=lambda: ({}, {}, {}))

    def merge_components(self, observed: Sequence[Iterable[Component]]) -> list[tuple[int, str]]:
        """Add the `observed` components of each owner, and return no conflicts.

        If any contradicts a known one, add nothing and return the conflicts as (owner index, name).
        """
        merged, conflicts = [dict(known) for known in self.components], set()
        for owner_index, (known, components) in enumerate(zip(merged, observed, strict=True)):
            for name, value in components:
                if value is None:
                    known[name] = None
                elif known.setdefault(name, value) != value:
                    conflicts.add((owner_index, name))
        changed = sorted((index, name) for index, name in conflicts if merged[index][name] is not None)
        if not changed:
            self.components = merged
        return changed

    def compute_player_digests(self) -> list[str] | None:
        """Return a digest for each player, of its components and Funjai's. None if nothing is recorded."""
        if not any(self.components):
            return None
        *players, funjai = (
            sorted((name, value) for name, value in known.items() if value is not None)
            for known in self.components
        )
        return [compute_digest(json.dumps([player, funjai]).encode()) for player in players]


def describe_changes(changes: Sequence[tuple[int, str]], player_names: Sequence[str]) -> str:
    """Format the (owner index, component name) pairs of `changes` for an error message."""
    owners = *player_names, "Funjai"
    text = "; ".join(f"{name} of {owners[index]}" for index, name in changes[:_MAX_LISTED_CHANGES])
    omitted_count = len(changes) - _MAX_LISTED_CHANGES
    return f"{text}; and {omitted_count} more" if omitted_count > 0 else text
