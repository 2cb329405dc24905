"""The cache of compiled code."""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import pytest

from funjai.engine.jit import cache
from funjai.engine.jit.decorators import kernel

SCRIPT = """
from funjai.engine.game import _call_compute_margin
from funjai.engine.state import State
_call_compute_margin(State.create_record(), 0)
print("loaded" if _call_compute_margin.stats.cache_hits else "compiled")
"""


def test_each_processor_target_has_a_separate_cache_entry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_CPU_")}
    environment |= dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "HOME"), str(tmp_path))
    outcomes = [
        subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment | target, text=True).strip()
        for target in ({}, {"NUMBA_CPU_NAME": "generic"}, {})
    ]
    assert outcomes == ["compiled", "compiled", "loaded"]


def create_file(path, modification_time, byte_count=100):
    """Create a sparse file of `byte_count` bytes with `modification_time` at `path`, and return `path`."""
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.truncate(path, byte_count)
    os.utime(path, (modification_time, modification_time))
    return path


def run_cached_kernel():
    """Run a small kernel with a new dispatcher, and return whether it was loaded from the cache."""

    def increment(value):
        return value + 1

    increment.__module__ = "funjai.test"
    dispatcher = kernel(increment)
    assert dispatcher(1) == 2
    return bool(dispatcher.stats.cache_hits)


def test_a_save_evicts_the_least_recently_used_entries_of_all_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_get_cache_root", lambda: tmp_path)
    old_entry, recent_entry = (
        create_file(tmp_path / (digit * 16) / "entry", int(digit), cache._MAX_CACHE_BYTES // 2)
        for digit in "12"
    )
    assert not run_cached_kernel()
    assert recent_entry.exists() and not old_entry.parent.exists()

    (own_entry,) = (tmp_path / cache._CORE_DIGEST).iterdir()
    os.utime(own_entry, (0, 0))
    assert run_cached_kernel()  # This load makes it the most recently used entry.
    cache._prune_cache(tmp_path, own_entry.stat().st_size)
    assert list(tmp_path.glob("*/*")) == [own_entry]


def test_pruning_keeps_files_that_are_not_in_a_version_directory(tmp_path):
    other_files = [create_file(tmp_path / name, 0) for name in ("keys", "play/save.json", "a" * 16)]
    (tmp_path / ("b" * 16)).symlink_to(tmp_path / "play")
    cache._prune_cache(tmp_path, 0)
    assert all(path.exists() for path in other_files)


def test_concurrent_pruning_keeps_the_newest_entries(tmp_path):
    entries = [create_file(tmp_path / f"{index // 4:016x}" / str(index), index) for index in range(200)]
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(cache._prune_cache, [tmp_path] * 4, [800] * 4))
    assert set(tmp_path.glob("*/*")) == set(entries[-8:])


@pytest.mark.parametrize("package", ["numba", "llvmlite"])
def test_the_version_range_of_a_package_with_private_apis_is_the_tested_minor_release(package):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    major, minor = map(int, version(package).split(".")[:2])
    assert f"{package}>={major}.{minor},<{major}.{minor + 1}" in project["dependencies"]
