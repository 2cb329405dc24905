"""Startup in unusual environments, and the integrity of written files."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from servers import FUNJAI_EXECUTABLE, run_funjai

from funjai.server.keys import add_key, read_keys
from funjai.system.files import get_cache_directory, remove_stale_temp_files

VIEW_PATH = Path(__file__).parents[1] / "examples/view.json"
SMALL_KERNEL_SCRIPT = """
from funjai.engine.game import _call_compute_margin
from funjai.engine.state import State
print(_call_compute_margin(State.create_record(), 0))
"""
NO_HOME_SCRIPT = """
import os, pwd
os.environ.pop("XDG_DATA_HOME", 0); os.environ.pop("HOME", 0)
def raise_key_error(_): raise KeyError
pwd.getpwuid = raise_key_error
"""


def run_python(script, **options):
    """Run `script` in a new interpreter, and return its stdout and stderr."""
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, **options)
    return process.stdout, process.stderr


def test_a_corrupt_compile_cache_or_a_full_disk_only_causes_recompilation(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # On a full disk, Python stores truncated bytecode.
    full_disk_options = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))}
    assert (
        run_python(SMALL_KERNEL_SCRIPT, **full_disk_options) == run_python(SMALL_KERNEL_SCRIPT) == ("0\n", "")
    )
    (cache_file,) = tmp_path.glob("funjai/*/*")
    valid_bytes = cache_file.read_bytes()
    for corrupt_bytes in (b"", valid_bytes[:-100], valid_bytes[:2000] + bytes(50) + valid_bytes[2050:]):
        cache_file.write_bytes(corrupt_bytes)
        assert run_python(SMALL_KERNEL_SCRIPT) == ("0\n", "")
        assert cache_file.read_bytes() != corrupt_bytes


def test_a_game_needs_no_home_and_no_temporary_directory(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        NO_HOME_SCRIPT + "import tempfile; tempfile.tempdir = '/nowhere'"
    )
    env = {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(get_cache_directory().parent)}
    process = run_funjai("play", "--seed", 5, "--first", "me", stdin_text="1\n", env=env)
    assert (process.returncode, process.stderr) == (0, "")
    assert (
        "Moon" in process.stdout
        and "no home directory" in process.stdout
        and "is not saved" in process.stdout
    )
    assert run_python(NO_HOME_SCRIPT + SMALL_KERNEL_SCRIPT) == ("0\n", "")


def test_a_closed_stdin_is_the_end_of_input(server, data_directory):
    command = [FUNJAI_EXECUTABLE, "play", "--server", server.address]
    process = subprocess.run(command, capture_output=True, text=True, preexec_fn=lambda: os.close(0))
    assert (process.returncode, process.stderr) == (0, "")


def test_korean_output_to_a_pipe_is_utf8_with_any_code_page(server):
    env = {"PYTHONIOENCODING": "cp1252"}
    assert "승률" in run_funjai("hint", VIEW_PATH, "--lang", "ko", "--server", server.address, env=env).stdout


def test_key_rotation_follows_a_symlink_and_keeps_the_owner_and_mode(tmp_path):
    (old_key,) = read_keys(target := tmp_path / "keys")
    owner = (1234, 1234) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(target, *owner)
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to(target)
    add_key(link, is_primary=True)
    assert (link.is_symlink(), read_keys(target)[1:]) == (True, [old_key])
    assert (target.stat().st_uid, target.stat().st_gid, target.stat().st_mode & 0o777) == (*owner, 0o640)


def test_only_the_temp_files_of_exited_processes_are_removed(tmp_path):
    names = [f".draft-{os.getpid()}-a", ".draft-99999999-a", ".draft-abc"]
    for name in names:
        (tmp_path / name).touch()
    remove_stale_temp_files(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == names[:1]


@pytest.mark.parametrize(
    ("options", "env", "expected_hint"),
    [
        ((), {"FUNJAI_TOKEN": ""}, "not empty"),
        (("--host", "0.0.0.0"), {}, "--allow-anyone"),
        (("--host", ""), {}, "--allow-anyone"),
        ((), {"FUNJAI_PORT": "tcp://127.0.0.1:1"}, "enableServiceLinks: false"),
    ],
)
def test_an_unsafe_or_conflicting_setting_is_rejected_with_a_hint(options, env, expected_hint):
    process = run_funjai("serve", *options, env=env)
    assert process.returncode and not process.stdout
    assert expected_hint in process.stderr


def test_control_sequences_in_input_are_not_echoed(server, tmp_path, data_directory):
    clear_screen, server_options = "\x1b[2J", ("--server", server.address)
    (view_path := tmp_path / "view.json").write_text('{"\\u001b[2J": 1}')
    (data_directory / "play").mkdir(parents=True)
    (data_directory / "play" / f"{clear_screen}.json").touch()
    for arguments in (
        ("hint", clear_screen),
        ("hint", view_path),
        (f"--{clear_screen}",),
        ("play", *server_options),
        ("arena", clear_screen, "x"),
    ):
        process = run_funjai(*arguments, stdin_text=f"{clear_screen}\ntake {clear_screen}\n")
        assert "[2" in process.stdout + process.stderr
        assert "\x1b" not in process.stdout + process.stderr
