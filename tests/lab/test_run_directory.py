"""Ownership, validation and crash recovery of a training directory."""

import errno
import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest
from servers import FUNJAI_EXECUTABLE, run_funjai

from funjai.lab.training import run as run_module
from funjai.lab.training.directory import LOCK_NAME, STAGING_NAME
from funjai.lab.training.learner import Learner
from funjai.lab.training.model import create_initial_weights
from funjai.lab.training.run import TrainingConfig, TrainingRun
from funjai.lab.workers import Workers
from funjai.network.weights import SHIPPED_WEIGHTS_PATH, Shape, load_weights, save_weights

SHAPE = Shape(64, 64, 64, 0)
START = create_initial_weights(SHAPE, 7)
CONFIG = TrainingConfig(
    SHAPE, START, 1, 4, positions=50, simulations=2, peak_rate=0.001, gate_every=2, gate_deals=1
)


def shift_weights(learner, sample_batch, example_count, learning_rate):
    """Replace `Learner.train_on_examples` by a fast shift that depends on the batch and the learning rate."""
    shift = np.float32(learning_rate * (1 + sample_batch(16)["lead"].std()))
    learner.restore_state([array + shift if array.dtype.kind == "f" else array for array in learner.arrays])
    return {"lead": float(shift)}


def pass_gate(run, workers, candidate_content):
    """Replace `TrainingRun._run_gate`: promote `candidate_content` without a match."""
    run._promote_weights(candidate_content)
    return None, True


@pytest.fixture(autouse=True)
def _quick_generations(monkeypatch):
    """Make each gate replace best.npz, and positions expire within 4 generations."""
    monkeypatch.setattr(Learner, "train_on_examples", shift_weights)
    monkeypatch.setattr(TrainingRun, "_run_gate", pass_gate)
    monkeypatch.setattr(run_module, "REPLAY_WINDOW_GENERATIONS", 3)


def run_training(directory, config=CONFIG, generation_count=None):
    """Train `generation_count` more generations in `directory`, or all, and return their numbers."""
    with ThreadPoolExecutor(1) as executor:
        reports = TrainingRun(directory, config).train(Workers(executor, 1))
        generations = [report.generation for report in islice(reports, generation_count)]
        reports.close()
    return generations


def read_files(directory):
    """Return the content of all files under `directory` by relative path, without the lock file."""
    paths = (path for path in directory.rglob("*") if path.is_file() and path.name != LOCK_NAME)
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def assert_refused(directory, *expected_parts, config=CONFIG):
    """Assert that training in `directory` raises an error with `expected_parts`, and writes nothing."""
    before = read_files(directory)
    with pytest.raises(ValueError) as caught:
        run_training(directory, config)
    assert all(str(part) in str(caught.value) for part in expected_parts), caught.value
    assert read_files(directory) == before


def rewrite_checkpoint(directory, change):
    """Apply `change`, which mutates a dict of arrays, to the checkpoint in `directory`."""
    with np.load(path := directory / "checkpoint.npz") as archive:
        arrays = dict(archive)
    change(arrays)
    np.savez(path, **arrays)


@pytest.fixture
def stopped_directory(tmp_path):
    """The directory of a run that stopped after its first gate."""
    run_training(tmp_path / "stopped", generation_count=2)
    return tmp_path / "stopped"


@pytest.fixture
def finished_files(tmp_path):
    """The files of an uninterrupted run, by name."""
    run_training(tmp_path / "finished")
    return read_files(tmp_path / "finished")


def test_a_finished_run_keeps_its_weights_and_only_the_recent_positions(finished_files):
    names = "best.npz checkpoint.npz generation-2.npz generation-4.npz positions-2.bin positions-3.bin"
    assert sorted(finished_files) == names.split()
    assert (
        finished_files["best.npz"] == finished_files["generation-4.npz"] != finished_files["generation-2.npz"]
    )


@pytest.mark.parametrize("start", [None, START], ids=["random", "start"])
@pytest.mark.parametrize("name", ["best.npz", "generation-2.npz", "positions-0.bin", "checkpoint.npz"])
def test_a_new_run_refuses_a_file_that_it_did_not_write(tmp_path, name, start):
    shutil.copy(SHIPPED_WEIGHTS_PATH, tmp_path / name)
    assert_refused(tmp_path, tmp_path / name, "another directory", config=replace(CONFIG, start=start))


@pytest.mark.parametrize("name", ["best.npz", "generation-4.npz", "positions-2.bin"])
def test_a_resumed_run_refuses_a_foreign_file_until_it_is_moved_away(stopped_directory, finished_files, name):
    shutil.copy(SHIPPED_WEIGHTS_PATH, stopped_directory / name)
    assert_refused(stopped_directory, stopped_directory / name, "Move it")
    (stopped_directory / name).unlink()
    assert run_training(stopped_directory) == [3, 4]
    assert read_files(stopped_directory) == finished_files


def test_earlier_best_weights_that_the_user_restored_are_not_overwritten(stopped_directory):
    run_training(stopped_directory)
    shutil.copy(stopped_directory / "generation-2.npz", stopped_directory / "best.npz")
    assert_refused(stopped_directory, stopped_directory / "best.npz")
    (stopped_directory / "best.npz").unlink()
    assert run_training(stopped_directory) == []
    assert (stopped_directory / "best.npz").read_bytes() == (
        stopped_directory / "generation-4.npz"
    ).read_bytes()


@pytest.mark.parametrize("name", ["best.npz", "generation-2.npz"])
def test_weights_that_appear_during_a_run_are_not_overwritten(tmp_path, name):
    with ThreadPoolExecutor(1) as executor, pytest.raises(ValueError, match=f"{name} is not what this run"):
        for _ in TrainingRun(tmp_path, CONFIG).train(Workers(executor, 1)):
            shutil.copy(SHIPPED_WEIGHTS_PATH, tmp_path / name)
    assert (tmp_path / name).read_bytes() == SHIPPED_WEIGHTS_PATH.read_bytes()


DAMAGE_FUNCTIONS = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "truncated": lambda path: os.truncate(path, path.stat().st_size - 1001),
    "last sample lost": lambda path: os.truncate(
        path, path.stat().st_size - run_module.Sample.dtype.itemsize
    ),
    "one bit": lambda path: path.write_bytes(flip_bit(path.read_bytes(), path.stat().st_size // 2)),
}


def flip_bit(content, offset):
    """Return `content` with the lowest bit of the byte at `offset` inverted."""
    return content[:offset] + bytes([content[offset] ^ 1]) + content[offset + 1 :]


@pytest.mark.parametrize("damage", DAMAGE_FUNCTIONS.values(), ids=DAMAGE_FUNCTIONS)
@pytest.mark.parametrize("name", ["positions-0.bin", "checkpoint.npz"])
def test_a_damaged_file_is_refused_by_name(stopped_directory, name, damage):
    damage(stopped_directory / name)
    assert_refused(stopped_directory, stopped_directory / name, f"--start {stopped_directory / 'best.npz'}")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda arrays: arrays.update(identity=json.dumps({"version": 3})), "resumes format version 3"),
        (lambda arrays: arrays.update(identity="{"), "not a training checkpoint"),
        (lambda arrays: arrays.pop("arr_3"), "its arrays do not fit"),
        (lambda arrays: arrays["arr_3"].fill(np.nan), "its arrays are not finite"),
    ],
)
def test_an_unusable_checkpoint_is_refused_with_its_cause(stopped_directory, change, cause):
    rewrite_checkpoint(stopped_directory, change)
    assert_refused(
        stopped_directory,
        stopped_directory / "checkpoint.npz",
        cause,
        f"--start {stopped_directory / 'best.npz'}",
    )


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ({"seed": 2, "peak_rate": 0.5}, "--seed 1, not 2; --rate 0.001, not 0.5"),
        ({"shape": replace(SHAPE, kind_width=128)}, "--kind-width 64, not 128"),
        ({"start": create_initial_weights(SHAPE, 8)}, "other --start weights"),
        ({"start": None}, "--start weights"),
    ],
)
def test_another_config_is_refused_with_the_options_that_differ(stopped_directory, change, difference):
    assert_refused(
        stopped_directory, f"holds another run, which has {difference}.", config=replace(CONFIG, **change)
    )


@pytest.mark.parametrize("start", [None, START], ids=["random", "start"])
def test_a_run_resumes_exactly_with_its_own_best_weights_as_start(tmp_path, start):
    config, uninterrupted, resumed = replace(CONFIG, start=start), tmp_path / "whole", tmp_path / "resumed"
    run_training(uninterrupted, config)
    run_training(resumed, config, 2)
    assert run_training(resumed, replace(config, start=load_weights(resumed / "best.npz")), 1) == [3]
    assert run_training(resumed, config) == [4]
    assert read_files(resumed) == read_files(uninterrupted)


def test_a_run_resumes_exactly_after_a_kill_before_any_change_to_its_directory(
    tmp_path, finished_files, monkeypatch
):
    directory, snapshots = tmp_path / "run", []

    def wrap_with_snapshot(function):
        """Return a wrapper of `function` that first appends the directory's files to `snapshots`."""

        def call_after_snapshot(*arguments, **options):
            if (files := read_files(directory)) not in snapshots:
                snapshots.append(files)
            return function(*arguments, **options)

        return call_after_snapshot

    with monkeypatch.context() as patch:
        for name in ("fsync", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, wrap_with_snapshot(getattr(os, name)))
        run_training(directory)
    assert len(snapshots) > 8 * CONFIG.generations
    for files in snapshots:
        shutil.rmtree(directory)
        (directory / STAGING_NAME).mkdir(parents=True)
        for name, content in files.items():
            (directory / name).write_bytes(content)
        start = load_weights(directory / "best.npz") if "best.npz" in files else START
        run_training(directory, replace(CONFIG, start=start))
        assert read_files(directory) == finished_files, sorted(files)


def test_a_full_disk_names_the_file_and_the_run_resumes_exactly(tmp_path, finished_files, monkeypatch):
    failed_names = set()
    for write_count in range(7):  # the writes of the first two generations
        directory, calls = tmp_path / str(write_count), count()

        def fail_when_full(_, calls=calls, write_count=write_count):
            """Replace `os.fsync`: raise ENOSPC after `write_count` calls."""
            if next(calls) >= write_count:
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space left") as caught:
            patch.setattr(os, "fsync", fail_when_full)
            run_training(directory)
        failed_names.add(os.path.relpath(caught.value.filename, directory))
        run_training(directory)
        assert read_files(directory) == finished_files
    assert failed_names >= {"positions-1.bin", "generation-2.npz", "best.npz", "checkpoint.npz"}


@pytest.mark.parametrize(
    ("loss", "shift", "subject"),
    [
        (np.nan, 0, "the lead loss"),
        (np.inf, 0, "the lead loss"),
        (0, np.nan, "the optimiser's state"),
        (0, 70_000, "as float16,"),
    ],
)
def test_a_diverged_generation_is_not_stored(stopped_directory, monkeypatch, loss, shift, subject):
    def add_shift(learner, *_):
        """Add `shift` to all of the learner's arrays, and report `loss`."""
        learner.restore_state([array + np.float32(shift) for array in learner.arrays])
        return {"lead": loss}

    run_training(stopped_directory, generation_count=1)
    monkeypatch.setattr(Learner, "train_on_examples", add_shift)
    assert_refused(stopped_directory, "generation 4 diverged", f"{subject} is not finite")


def test_a_second_run_is_refused_until_the_first_is_killed(tmp_path):
    directory, start_path = tmp_path / "run", tmp_path / "start.npz"
    with start_path.open("wb") as file:
        save_weights(file, START)
    config = replace(CONFIG, start=load_weights(start_path), generations=10**6)
    options = config.get_options() | {"--start": start_path, "--jobs": 1}
    arguments = ["train", directory, *(f"{flag}={value}" for flag, value in options.items())]
    with subprocess.Popen([FUNJAI_EXECUTABLE, *arguments], stdout=subprocess.PIPE, text=True) as first:
        try:
            assert first.stdout.readline().startswith("generation 1 ")
            second = run_funjai(*arguments)
        finally:
            first.kill()
    assert (second.returncode, second.stderr) == (1, f"funjai: another training run is using {directory}\n")
    (resumed := TrainingRun(directory, config)).close()
    assert resumed.generation >= 1
