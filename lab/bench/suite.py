"""A suite of positions: the standard one, or a user's file of views."""

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from google.protobuf import json_format
from pydantic import Field, TypeAdapter, ValidationError

from funjai.clients.files import read_message
from funjai.engine import Move, View
from funjai.lab.arena.identity import compute_digest
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode

STANDARD_SUITE_PATH = Path(__file__).with_name("standard-1.jsonl")
SUITE_FORMAT, SUITE_VERSION = "funjai-bench-suite", 1
MIN_DECK_SIZE_BY_STAGE = {"opening": 46, "middle": 17, "late": 1, "ending": 0}
_WHITESPACE_PATTERN = re.compile(r"\s*")
_VIEW_FIELDS = ("forest", "decay", "discarded", "me", "opponent", "deckSize")
_PLAYER_FIELDS = (
    "hand",
    "unknownDay",
    "unknownNight",
    "sticks",
    "emptyPans",
    "baskets",
    "poisonTurns",
    "dishes",
)
_VALUES_ADAPTER = TypeAdapter(
    dict[str, Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=1)]]
)


def get_stage(view: View) -> str:
    """Return the stage of `view`, a key of MIN_DECK_SIZE_BY_STAGE."""
    return next(stage for stage, min_size in MIN_DECK_SIZE_BY_STAGE.items() if view.deck_size >= min_size)


@dataclass(frozen=True)
class Position:
    """A view, with optional reference `values`: the win probability of each legal move for each seed."""

    view: View
    values: Mapping[Move, Sequence[float]] = field(default_factory=dict)
    number: int = field(default=0, compare=False)  # In its file, from 1.

    def compute_loss(self, move: Move) -> float:
        """Return the percentage points of win probability that `move` loses against the best of `values`."""
        return 100 * (max(map(fmean, self.values.values())) - fmean(self.values[move]))

    def to_json(self) -> str:
        """Return the position's line in a suite file. The view's derived fields are left out."""
        fields = json_format.MessageToDict(encode.view(self.view))
        view = {name: fields[name] for name in _VIEW_FIELDS if name in fields}
        for side in ("me", "opponent"):
            view[side] = {name: view[side][name] for name in _PLAYER_FIELDS if name in view[side]}
        values = {str(move): move_values for move, move_values in self.values.items()}
        return json.dumps({"view": view, "values": values}, separators=(",", ":"))


@dataclass(frozen=True)
class Suite:
    """Named positions. `reference` is the spec of the player that computed their values, if they have any."""

    name: str
    positions: Sequence[Position]
    reference: str | None = None

    def select_positions(self, stages: Collection[str], count_per_stage: int | None) -> "Suite":
        """Return the suite with the first `count_per_stage` positions, or all, of each of `stages`."""
        counts, positions = Counter[str](), []
        for position in self.positions:
            counts[stage := get_stage(position.view)] += 1
            if stage in stages and (count_per_stage is None or counts[stage] <= count_per_stage):
                positions.append(position)
        if not positions:
            raise ValueError(f"{self.name} has no position of the stage {' or '.join(stages)}")
        return replace(self, positions=positions)

    def count_positions(self) -> dict[str, int]:
        """Return the number of positions by stage."""
        return dict(Counter(get_stage(position.view) for position in self.positions))

    def compute_digest(self) -> str:
        """Return a digest of the views and their values, which is independent of the file's layout."""
        return compute_digest("".join(position.to_json() for position in self.positions).encode())

    def to_json_lines(self) -> str:
        """Return the text of a suite file: a header, then a line for each position."""
        header = json.dumps({"format": SUITE_FORMAT, "version": SUITE_VERSION, "reference": self.reference})
        return "".join(f"{line}\n" for line in (header, *map(Position.to_json, self.positions)))


def _iterate_json_values(text: str) -> Iterator[Any]:
    """Yield the consecutive JSON values in `text`. The elements of an array are yielded separately."""
    decoder, offset = json.JSONDecoder(), 0
    while (offset := _WHITESPACE_PATTERN.match(text, offset).end()) < len(text):  # type: ignore[union-attr]
        value, offset = decoder.raw_decode(text, offset)
        yield from value if isinstance(value, list) else [value]


def _parse_position(entry: Any) -> Position:
    """Return the position of `entry`, a JSON view or an object with a `view` and optional `values`."""
    if not isinstance(entry, dict):
        raise ValueError("it is not a JSON object")
    message = read_message(io.BytesIO(json.dumps(entry.get("view", entry)).encode()), pb.View())
    view = decode.mover_view_from_proto(message)
    if view.over or len(view.legal_moves) < 2:
        raise ValueError("its game is over" if view.over else "it has only one legal move")
    try:
        values = _VALUES_ADAPTER.validate_python(entry.get("values", {}))
    except ValidationError:
        raise ValueError("values must have a list of win probabilities, from 0 to 1, for each move") from None
    if not values:
        return Position(view)
    if mismatched_moves := values.keys() ^ set(map(str, view.legal_moves)):
        raise ValueError(f"values and the legal moves differ in '{min(mismatched_moves)}'")
    return Position(view, {move: values[str(move)] for move in view.legal_moves})


def load_suite(path: Path = STANDARD_SUITE_PATH) -> Suite:
    """Read a suite file, or JSON views: one, several in a row, or an array. Raise ValueError if invalid."""
    data = path.read_bytes()
    try:
        entries = list(_iterate_json_values(data.decode(json.detect_encoding(data))))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not JSON: {error}") from None
    reference = None
    if entries and isinstance(header := entries[0], dict) and "format" in header:
        if header["format"] != SUITE_FORMAT:
            raise ValueError(f"{path} has the format {header['format']}, not views or {SUITE_FORMAT}")
        if header.get("version") != SUITE_VERSION:
            raise ValueError(
                f"{path} has version {header.get('version')}, and this release reads {SUITE_VERSION}"
            )
        reference, entries = str(header.get("reference")), entries[1:]
    positions = []
    for number, entry in enumerate(entries, 1):
        try:
            positions.append(replace(_parse_position(entry), number=number))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path}, position {number}: {error}") from None
    if not positions:
        raise ValueError(f"{path} has no positions")
    if len({bool(position.values) for position in positions}) > 1:
        raise ValueError(f"{path} must have values for all of its positions or for none")
    return Suite(path.stem if path == STANDARD_SUITE_PATH else path.name, positions, reference)
