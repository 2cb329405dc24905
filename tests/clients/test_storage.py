"""The terminal client's saves, keys and tally when files cannot be written."""

import json
import resource
import sys
from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest
from servers import run_funjai
from terminal_helpers import SEEDED_GAME_OPTIONS, enter_line, set_disk_full, spawn_terminal

from funjai.clients.terminal.tally import get_tally_path, read_tally, store_finished_game
from funjai.proto import funjai_pb2 as pb
from funjai.server.keys import DefaultKeys, add_key, read_keys

pytestmark = pytest.mark.usefixtures("data_directory")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


@linux_only
@pytest.mark.parametrize(
    ("language", "failure", "success", "other_process_creates_key_file"),
    [("en", "could not be saved", "The game is saved", False), ("ko", "저장하지 못", "저장했습니다", True)],
)
def test_a_game_begun_on_a_full_disk_resumes_once_space_is_freed(
    data_directory, language, failure, success, other_process_creates_key_file
):
    child = spawn_terminal("play", *SEEDED_GAME_OPTIONS, "--lang", language, disk_full=True)
    enter_line(child, "1", failure)
    assert not (data_directory / "keys").exists()
    other_keys = read_keys(data_directory / "keys") if other_process_creates_key_file else []
    set_disk_full(child, False)
    enter_line(child, "quit", success)
    child.expect(pexpect.EOF)
    assert read_keys(data_directory / "keys")[:-1] == other_keys
    assert "You took Moon (slot 1)" in run_funjai("play", stdin_text="y\n").stdout


def test_a_game_is_reported_unsaved_if_its_key_cannot_be_stored(data_directory):
    data_directory.mkdir()
    (data_directory / "file").touch()
    (data_directory / "keys").symlink_to(data_directory / "file/keys")
    output = run_funjai("play", *SEEDED_GAME_OPTIONS, stdin_text="1\n").stdout
    assert output.endswith("The game as it stands now is not saved.\n")
    assert not list(data_directory.glob("play/*.json"))


def test_a_deleted_key_file_is_restored_but_a_retired_key_is_not(data_directory):
    default_keys, path = DefaultKeys(), data_directory / "keys"
    path.unlink()
    default_keys.store_primary_key()
    assert read_keys(path) == default_keys.keys
    path.unlink()
    replacement_keys = read_keys(path)
    with pytest.raises(ValueError, match="sealing key was removed"):
        default_keys.store_primary_key()
    assert read_keys(path) == replacement_keys


def test_concurrent_additions_lose_no_key(tmp_path):
    read_keys(path := tmp_path / "keys")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: add_key(path, is_primary=False), range(8)))
    assert len(set(read_keys(path))) == 9


def test_rotate_key_refuses_a_missing_key_file(data_directory, tmp_path):
    for options, path in (
        (("--key-file", tmp_path / "typo"), tmp_path / "typo"),
        ((), data_directory / "keys"),
    ):
        result = run_funjai("rotate-key", *options)
        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr == f"funjai: {path}: There is no such key file\n"
    assert not list(tmp_path.iterdir())


def test_the_saved_message_names_the_server_that_can_resume_the_game(server, run_client):
    assert f"'funjai play --server {server.address}' resumes it" in run_client(
        *SEEDED_GAME_OPTIONS, stdin_text="1\n"
    )


@pytest.mark.parametrize("blocked_name", ["records", "tally.jsonl"])
def test_a_save_stays_until_its_record_and_tally_line_are_stored(run_client, data_directory, blocked_name):
    data_directory.mkdir()
    (data_directory / "file").touch()
    (data_directory / blocked_name).symlink_to(data_directory / "file/unwritable")
    output = run_client(*SEEDED_GAME_OPTIONS, stdin_text="resign\ny\n")
    assert "could not be recorded" in output and "funjai review" not in output
    (save,) = data_directory.glob("play/*.json")
    (data_directory / blocked_name).unlink()
    assert run_client(stdin_text="y\n").endswith("Won-lost-drawn: Skilled 0-1-0.\n")
    assert not save.exists()
    assert json.loads((data_directory / "records" / save.name).read_text())["ending"] == "ENDING_RESIGNED"


@linux_only
def test_a_game_that_ends_on_a_full_disk_is_recorded_on_exit(server, data_directory):
    child = spawn_terminal("play", "--server", server.address, *SEEDED_GAME_OPTIONS, disk_full=True)
    enter_line(child, "resign", "\n")
    enter_line(child, "y", "could not be recorded")
    set_disk_full(child, False)
    enter_line(child, "n", "funjai review")
    child.expect(pexpect.EOF)
    assert len(list(data_directory.glob("records/*.json"))) == read_tally().game_counts.total() == 1


def test_a_partial_tally_line_is_rolled_back():
    record = pb.GameRecord(level=pb.LEVEL_SKILLED)
    store_finished_game("first", record, pb.OUTCOME_WIN)
    content = get_tally_path().read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(content) + 10, limits[1]))
    try:
        with pytest.raises(OSError, match=r"tally\.jsonl"):
            store_finished_game("second", record, pb.OUTCOME_WIN)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert get_tally_path().read_bytes() == content
