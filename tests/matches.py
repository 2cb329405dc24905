"""Running arena matches in tests."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from textwrap import dedent

import pytest
from servers import FUNJAI_EXECUTABLE, run_funjai
from typer.testing import CliRunner

from funjai.cli.main import app
from funjai.lab.arena.match import Match, play_match
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.workers import Workers

TIMEOUT_SECONDS = 200


def reject_json_constant(name):
    """Fail on the constant `name`, such as NaN, which Python's JSON parser otherwise accepts."""
    raise AssertionError(f"{name} is not valid JSON")


def parse_summary(output):
    """Parse `output`, the text of `funjai arena --json`, as strict JSON."""
    return json.loads(output, parse_constant=reject_json_constant)


def invoke_command(*arguments):
    """Run `funjai` with `arguments` in this process, on a worker thread, and return Typer's result.

    This saves the startup of two processes. `run_arena_process` also covers them, and the pickling of tasks.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("funjai.lab.workers.open_worker_pool", lambda cluster, jobs: open_thread_worker())
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def run_arena(*arguments):
    """Return the JSON summary of a successful `funjai arena` in this process."""
    return parse_summary(invoke_command("arena", *arguments, "--json").stdout)


def run_arena_process(*arguments, jobs=1):
    """Return the JSON summary of a successful `funjai arena` process that runs `jobs` tasks at a time."""
    completed = run_funjai("arena", *arguments, "--jobs", jobs, "--json")
    assert completed.returncode == 0, completed.stderr
    return parse_summary(completed.stdout)


def get_arena_error(*arguments):
    """Return the one-line error of a `funjai arena` that reports no result."""
    completed = run_funjai("arena", *arguments, "--jobs", 1, "--json")
    assert (completed.returncode, completed.stdout, completed.stderr.count("\n")) == (1, "", 1), completed
    return completed.stderr


@contextmanager
def open_thread_worker():
    """Yield one worker that is a thread of this process, which starts faster than a process."""
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, 1, run_cleanup=lambda cleanup: cleanup())


def play_one_deal(first, second="random"):
    """Return both games of deal 0, with their records. The check before a match is skipped."""
    match = Match((first, second), (parse_player(first), parse_player(second)))
    with open_thread_worker() as workers:
        (deal,) = play_match(match, 1, workers, keep_records=True)
    return deal.games


def write_file(path, text):
    """Write the dedented `text` to `path`, creating its directories. Return the path as a string."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text), encoding="utf-8")
    return str(path)


def wait_until(condition):
    """Poll until `condition()` is true. Fail after TIMEOUT_SECONDS."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_for_results(directory, line_count):
    """Wait until results.jsonl in `directory` has at least `line_count` lines."""
    path = directory / "results.jsonl"
    wait_until(lambda: path.exists() and path.read_text().count("\n") >= line_count)


def restore_sigint():
    """Restore the default action of SIGINT, which a shell disables for its background jobs."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def start_endless_match(*arguments, subcommand="arena"):
    """Yield the process of a match that runs until it is stopped. It leads a process group."""
    command = [FUNJAI_EXECUTABLE, subcommand, *map(str, arguments), "--deals", "10000000", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, preexec_fn=restore_sigint, process_group=0, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def start_cluster(directory, worker_directories, thread_count=1):
    """Yield the address, the scheduler and the workers of a Dask cluster on loopback."""
    from distributed import Client

    scheduler_file = directory / "scheduler.json"

    def start_dask(working_directory, *arguments):
        """Start `dask` with `arguments` in `working_directory`, and return its process."""
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", scheduler_file]
        if arguments[0] == "worker":
            command += ["--local-directory", directory]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=working_directory)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = start_dask(directory, "scheduler", "--port", "0")
        options = "worker", "--nthreads", str(thread_count), "--no-nanny"
        workers = [start_dask(working_directory, *options) for working_directory in worker_directories]
        with Client(scheduler_file=str(scheduler_file), timeout=TIMEOUT_SECONDS) as client:
            client.wait_for_workers(len(workers), timeout=TIMEOUT_SECONDS)
            address = client.scheduler.address
        yield address, scheduler, workers
