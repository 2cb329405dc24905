"""Training: generations of self-play and learning, with a gate that selects the best weights."""

import io
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from funjai.engine.rng import create_rng
from funjai.lab.arena.match import Match, play_match
from funjai.lab.arena.players import BotPlayer
from funjai.lab.arena.statistics import Estimate
from funjai.lab.training.checkpoint import Checkpoint, Metadata
from funjai.lab.training.directory import (
    BEST_NAME,
    CHECKPOINT_NAME,
    RunDirectory,
    get_candidate_name,
    get_positions_name,
)
from funjai.lab.training.examples import sample_batch
from funjai.lab.training.learner import Learner
from funjai.lab.training.model import create_initial_weights
from funjai.lab.training.selfplay import Sample, self_play
from funjai.lab.workers import Workers, get_task_result
from funjai.network.weights import Shape, Weights, find_non_finite_tensor, load_weights, save_weights
from funjai.search import STRONGEST, Budget, NetworkEvaluator

POSITIONS_PER_TASK = 5_000
REPLAY_WINDOW_GENERATIONS = 20  # Training samples the positions of this many recent generations.
EXAMPLES_PER_POSITION = 4  # The mean number of times that a position is sampled.
WARM_UP_GENERATIONS = 8  # The full learning rate on the first few positions would degrade --start.
INITIAL_SIMULATIONS = 12
GATE_SIMULATIONS = 100
_TARGET_FIELDS = "win_probability", "lead", "policy_weights"  # Of a Sample.
_SELF_PLAY_STREAM, _BATCH_STREAM, _GATE_STREAM = range(3)  # Independent random streams of a generation.


@dataclass(frozen=True)
class TrainingConfig:
    """The options of a run. Equal options give equal weights on the same kind of processor."""

    shape: Shape
    start: Weights | None
    seed: int
    generations: int
    positions: int  # Per generation.
    simulations: int  # Per move.
    peak_rate: float
    gate_every: int
    gate_deals: int

    def get_options(self) -> dict[str, Any]:
        """Return the options by the flags of `funjai train`, with the digest of `start` as --start."""
        values = vars(self) | vars(self.shape) | {"start": self.start and self.start.digest}
        values["rate"] = values.pop("peak_rate")
        return {f"--{name.replace('_', '-')}": value for name, value in values.items() if name != "shape"}

    def compute_learning_rate(self, generation: int) -> float:
        """Return the learning rate at index `generation`: a linear decay, with a warm-up after --start."""
        warmup_factor = min(1, (generation + 1) / WARM_UP_GENERATIONS) if self.start else 1
        return self.peak_rate * warmup_factor * (1 - generation / self.generations)

    def compute_simulation_count(self, generation: int) -> int:
        """Return the simulations per move at index `generation`.

        The count ramps up in a run from random weights, since a weak network gains more from many games than
        from deep searches.
        """
        initial_count = self.simulations if self.start else min(INITIAL_SIMULATIONS, self.simulations)
        return round(initial_count + (self.simulations - initial_count) * (generation + 1) / self.generations)


@dataclass(frozen=True)
class GenerationReport:
    """The outcome of one completed generation."""

    generation: int  # The number of completed generations.
    losses: dict[str, float]
    gate_estimate: Estimate | None = None  # The result against the last weights that passed.
    gate_passed: bool = False


def _encode_weights(weights: Weights) -> bytes:
    """Return the content of a weights file for `weights`."""
    save_weights(content := io.BytesIO(), weights)
    return content.getvalue()


def _decode_weights(content: bytes) -> Weights:
    """Return the weights in `content`, the bytes of a weights file."""
    return load_weights(io.BytesIO(content))


def _get_layouts(arrays: list[np.ndarray]) -> list[tuple[tuple[int, ...], np.dtype]]:
    """Return the shape and dtype of every array in `arrays`."""
    return [(array.shape, array.dtype) for array in arrays]


class TrainingRun:
    """A new or resumed run in `directory`, which it locks until `train` ends or `close` is called."""

    def __init__(self, directory: Path, config: TrainingConfig) -> None:
        self._config, self._options = config, config.get_options()
        self._learner = Learner(create_initial_weights(config.shape, config.seed, config.start))
        # Self-play runs a generation ahead of learning, so that neither waits for the other.
        self._self_play_weights = self._learner.weights
        self.generation, self._best_content, self._best_digests = 0, b"", list[str]()
        self._directory = RunDirectory(directory)
        try:
            if checkpoint := self._directory.load_checkpoint():
                self._check_options(checkpoint.metadata)
                self._restore_checkpoint(checkpoint)
            elif config.start:
                self._promote_weights(_encode_weights(config.start))
            self._directory.recover_commit(checkpoint)
            names = map(
                get_positions_name,
                range(max(0, self.generation - REPLAY_WINDOW_GENERATIONS + 1), self.generation),
            )
            self._replay_window = deque(
                (np.fromfile(directory / name, Sample.dtype) for name in names), REPLAY_WINDOW_GENERATIONS
            )
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Release the directory's lock."""
        self._directory.close()

    @property
    def best_weights_path(self) -> Path:
        """The path of the run's best.npz."""
        return self._directory.path / BEST_NAME

    def _check_options(self, metadata: Metadata) -> None:
        """Raise ValueError unless the options are those of `metadata`, or --start is the run's best.npz."""
        given, stored = dict(self._options), dict(metadata.options)
        given_start, stored_start = given.pop("--start"), stored.pop("--start")
        differences = [
            f"{flag} {value}, not {given.get(flag)}"
            for flag, value in stored.items()
            if value != given.get(flag)
        ]
        if given_start not in (stored_start, *metadata.best_digests):
            if not stored_start:
                differences.append("no --start")
            elif given_start:
                differences.append("other --start weights")
            else:
                differences.append("--start weights")
        if differences:
            raise ValueError(
                f"{self._directory.path} holds another run, which has {'; '.join(differences)}. "
                "Repeat its options to resume it, or use another directory"
            )

    def _restore_checkpoint(self, checkpoint: Checkpoint) -> None:
        """Load the state of `checkpoint`. Raise ValueError if its arrays do not fit or are not finite."""
        stored = [*checkpoint.learner_arrays, *checkpoint.playing_tensors.values()]
        if _get_layouts(stored) != _get_layouts(
            [*self._learner.arrays, *self._self_play_weights.tensors.values()]
        ):
            cause = "its arrays do not fit the installed versions of Funjai and Optax"
            raise self._directory.build_resume_error(CHECKPOINT_NAME, cause)
        if not all(np.isfinite(array).all() for array in stored):
            raise self._directory.build_resume_error(CHECKPOINT_NAME, "its arrays are not finite")
        metadata = checkpoint.metadata
        self._learner.restore_state(checkpoint.learner_arrays)
        self._self_play_weights = Weights(self._config.shape, checkpoint.playing_tensors)
        self.generation, self._options = metadata.generation, metadata.options
        self._best_content, self._best_digests = checkpoint.best_content, metadata.best_digests
        if not metadata.options["--start"]:  # the schedules of a run from random weights still apply
            self._config = replace(self._config, start=None)

    def _promote_weights(self, content: bytes) -> None:
        """Make the weights file `content` the best, which the next commit writes to best.npz."""
        self._best_content = content
        self._best_digests.append(_decode_weights(content).digest)

    def _check_finite(self, losses: dict[str, float]) -> None:
        """Raise ValueError if this generation produced a NaN or an infinity."""
        arrays: list[tuple[str, Any]] = [
            *((f"the self-play target '{name}'", self._replay_window[-1][name]) for name in _TARGET_FIELDS),
            *((f"the {name} loss", loss) for name, loss in losses.items()),
            *(("the optimiser's state", array) for array in self._learner.arrays),
        ]
        subject = next((name for name, array in arrays if not np.isfinite(array).all()), None)
        if not subject and (tensor_name := find_non_finite_tensor(self._learner.weights)):
            subject = f"the tensor {tensor_name}, as float16,"
        if subject:
            raise ValueError(
                f"generation {self.generation + 1} diverged and was not saved: {subject} is not finite. "
                + (f"{self._directory.describe_restart()}. " if self.generation else "")
                + "Try a lower --rate"
            )

    def _commit_generation(self, candidate_content: bytes | None) -> None:
        """Store the last generation, with the weights file `candidate_content` if it had a gate."""
        files = {get_positions_name(self.generation - 1): self._replay_window[-1].view(np.uint8).tobytes()}
        if candidate_content:
            files[get_candidate_name(self.generation)] = candidate_content
        metadata = Metadata(self._options, self.generation, self._best_digests)
        checkpoint = Checkpoint(
            metadata, self._learner.arrays, self._self_play_weights.tensors, self._best_content
        )
        self._directory.commit_checkpoint(
            checkpoint, files, [get_positions_name(self.generation - REPLAY_WINDOW_GENERATIONS)]
        )

    def _derive_seed(self, *stream_key: int) -> int:
        """Return a 64-bit seed derived from the run's seed and the integers `stream_key`."""
        return int(np.random.SeedSequence([self._config.seed, *stream_key]).generate_state(1, np.uint64)[0])

    def _submit_self_play(
        self, workers: Workers, generation: int, weights: Weights
    ) -> list[Future[np.ndarray]]:
        """Submit the self-play of index `generation` with `weights`, and return futures of `Sample` arrays.

        The list is empty past the last generation.
        """
        config = self._config
        starts = range(0, config.positions if generation < config.generations else 0, POSITIONS_PER_TASK)
        return [
            workers.executor.submit(
                self_play,
                NetworkEvaluator(weights),
                config.compute_simulation_count(generation),
                min(POSITIONS_PER_TASK, config.positions - start),
                self._derive_seed(generation, _SELF_PLAY_STREAM, start),
            )
            for start in starts
        ]

    def _run_gate(self, workers: Workers, candidate_content: bytes) -> tuple[Estimate | None, bool]:
        """Promote the weights file `candidate_content` unless it loses a match to the best weights.

        Return the match's estimate, or None if there are no best weights yet, and whether it was promoted.
        """
        estimate = None
        if self._best_content:
            players = [
                BotPlayer(
                    replace(STRONGEST, evaluator=NetworkEvaluator(_decode_weights(content)), endgames=False),
                    Budget(None, GATE_SIMULATIONS),
                )
                for content in (candidate_content, self._best_content)
            ]
            match = Match(
                ("new", "best"),
                (players[0], players[1]),
                seed=self._derive_seed(self.generation, _GATE_STREAM) % 2**32,
            )
            deals = sorted(play_match(match, self._config.gate_deals, workers), key=lambda deal: deal.deal)
            estimate = Estimate.from_results([deal.result for deal in deals])
        passed = estimate is None or estimate.mean >= 0.5
        if passed:
            self._promote_weights(candidate_content)
        return estimate, passed

    def train(self, workers: Workers) -> Iterator[GenerationReport]:
        """Run the remaining generations on `workers`, yield each once it is stored, and release the lock."""
        with closing(self):
            yield from self._run_generations(workers)

    def _run_generations(self, workers: Workers) -> Iterator[GenerationReport]:
        """Play, train, gate and commit every remaining generation, and yield its report."""
        config = self._config
        # This fills the kernel cache once for all of this machine's workers.
        self_play(NetworkEvaluator(self._self_play_weights), 1, 1, 0)
        tasks = self._submit_self_play(workers, self.generation, self._self_play_weights)
        while (generation := self.generation) < config.generations:
            self._self_play_weights = self._learner.weights
            next_tasks = self._submit_self_play(workers, generation + 1, self._self_play_weights)
            self._replay_window.append(
                np.concatenate([get_task_result(task).view(np.uint8) for task in tasks]).view(Sample.dtype)
            )
            sample_examples = partial(
                sample_batch, self._replay_window, create_rng(self._derive_seed(generation, _BATCH_STREAM))
            )
            losses = self._learner.train_on_examples(
                sample_examples,
                EXAMPLES_PER_POSITION * config.positions,
                config.compute_learning_rate(generation),
            )
            self._check_finite(losses)
            self.generation, tasks = generation + 1, next_tasks
            has_gate = self.generation % config.gate_every == 0 or self.generation == config.generations
            candidate_content = _encode_weights(self._learner.weights) if has_gate else None
            estimate, passed = (
                self._run_gate(workers, candidate_content) if candidate_content else (None, False)
            )
            self._commit_generation(candidate_content)
            yield GenerationReport(self.generation, losses, estimate, passed)
