"""A benchmark run of players: its samples, as they are stored."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, PositiveInt, ValidationError

from funjai.lab.bench.hardware import Hardware

RUN_FORMAT, RUN_VERSION = "funjai-bench-run", 1
ALL_STAGES = "all"
_MAX_SAMPLE = 1e30  # Far above any measurement, and low enough that no variance overflows.

# The figures that have one sample for each repeat. All but the rate are means over the positions.
Figure = Literal["ms", "simulations", "simulations_per_s", "mean_depth", "max_depth"]
Samples = Annotated[list[Annotated[float, Field(gt=0, lt=_MAX_SAMPLE)]], Field(min_length=1)]
Losses = Annotated[list[Annotated[float, Field(ge=0, le=100)]], Field(min_length=1)]


class Limits(BaseModel, frozen=True):
    """The budget of each move. With neither `time_ms` nor `simulations`, the player's default applies."""

    time_ms: PositiveInt | None
    simulations: PositiveInt | None
    threads: PositiveInt

    def __str__(self) -> str:
        parts = [
            self.time_ms and f"{self.time_ms:,} ms",
            self.simulations and f"{self.simulations:,} simulations",
            self.threads > 1 and f"{self.threads} threads",
        ]
        return ", ".join(part for part in parts if part) or "default"


class Series(BaseModel):
    """The samples of one player at one budget."""

    budget: Limits
    # By stage or ALL_STAGES, then by figure: a value for each repeat. A figure is absent unless reported.
    samples: dict[str, dict[Figure, Samples]]
    losses: dict[str, Losses]  # By stage: each position's mean over the repeats. Empty without a reference.
    move_count: PositiveInt
    overrun_count: int

    def get_samples(self, figure: Figure, stage: str = ALL_STAGES) -> list[float]:
        """Return the samples of `figure` at `stage`, or an empty list if the player does not report it."""
        return self.samples.get(stage, {}).get(figure, [])

    def get_losses(self, stage: str = ALL_STAGES) -> list[float]:
        """Return the loss of each position of `stage`."""
        return [
            loss for name, losses in self.losses.items() if stage in (name, ALL_STAGES) for loss in losses
        ]


class PlayerRun(BaseModel):
    """A player's series, in ascending time for each thread count. `error` is what stopped it, if anything."""

    player: str
    components: dict[
        str, str | None
    ] = {}  # Digests of its settings, weights and code, or a server's version.
    error: str | None = None
    series: list[Series] = []

    def group_series(self) -> dict[int, list[Series]]:
        """Return the series by thread count."""
        groups = dict[int, list[Series]]()
        for series in self.series:
            groups.setdefault(series.budget.threads, []).append(series)
        return groups


class SuiteDescription(BaseModel):
    """The positions of a run. Only runs with the same `digest` are comparable."""

    name: str
    digest: str
    position_counts: dict[str, PositiveInt]  # By stage.
    reference: str | None

    def __str__(self) -> str:
        return (
            f"{self.name} ({', '.join(f'{count} {stage}' for stage, count in self.position_counts.items())})"
        )


class Run(BaseModel):
    """Everything that one `funjai bench PLAYER...` measured."""

    format: str = RUN_FORMAT
    version: int = RUN_VERSION
    funjai_version: str
    date: AwareDatetime
    hardware: Hardware
    suite: SuiteDescription
    seed: int
    repeats: PositiveInt  # As requested. An interrupted run has fewer samples.
    target_depth: Annotated[float, Field(gt=0, lt=_MAX_SAMPLE)] | None
    interrupted: bool = False
    players: Annotated[list[PlayerRun], Field(min_length=1)]

    @property
    def is_complete(self) -> bool:
        """Whether every player has all of its samples."""
        return not (self.interrupted or any(player.error for player in self.players))


def load_run(path: Path) -> Run:
    """Read the output of `funjai bench PLAYER... --json` or `--save`. Raise ValueError if it is invalid."""
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not a saved bench run: it is not JSON: {error}") from None
    if not isinstance(content, dict) or content.get("format") != RUN_FORMAT:
        raise ValueError(f"{path} is not a saved bench run, which `funjai bench PLAYER... --save` writes")
    if content.get("version") != RUN_VERSION:
        raise ValueError(f"{path} has version {content.get('version')}, and this release reads {RUN_VERSION}")
    try:
        return Run.model_validate(content)
    except ValidationError as error:
        details = error.errors()[0]
        raise ValueError(
            f"{path} is invalid at {'.'.join(map(str, details['loc']))}: {details['msg']}"
        ) from None
