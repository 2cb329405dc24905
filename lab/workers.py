"""Worker pools for the lab's commands: local processes or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

import psutil

from funjai.lab.arena.supervisor import is_process_running
from funjai.system.cores import count_usable_cores
from funjai.system.memory import raise_gc_threshold

Task = TypeVar("Task")
Result = TypeVar("Result")
_POLL_INTERVAL_SECONDS = 1.0
_CLEANUP_TIMEOUT_SECONDS = 10.0


class WorkersLostError(OSError):
    """A worker process or the cluster's scheduler died."""


def get_task_result(task: Future[Result]) -> Result:
    """Wait for `task` and return its result. Errors but ValueError and OSError become WorkersLostError."""
    try:
        return task.result()
    except (ValueError, OSError):
        raise
    except Exception as error:  # Executors raise different errors for a worker that died.
        raise WorkersLostError(f"a worker was lost: {type(error).__name__}: {error}") from None


@dataclass(frozen=True)
class Workers:
    """An executor, and the `count` of tasks that it runs concurrently."""

    executor: Executor
    count: int
    is_connected: Callable[[], bool] = lambda: True
    # Calls a function once on each worker of a cluster. Local workers are killed with their children.
    run_cleanup: Callable[[Callable[[], None]], None] = lambda cleanup: None

    def map_unordered(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield `function(task)` for all `tasks`, in order of completion.

        At most 2 * `count` tasks are submitted at a time, so stopping early wastes little work.
        """
        remaining, running = iter(tasks), set[Future[Result]]()
        try:
            while True:
                running |= {
                    self.executor.submit(function, task)
                    for task in islice(remaining, 2 * self.count - len(running))
                }
                if not running:
                    return
                done, running = wait(running, _POLL_INTERVAL_SECONDS, FIRST_COMPLETED)
                if not self.is_connected():
                    raise WorkersLostError("the cluster's scheduler was lost")
                yield from map(get_task_result, done)
        except BrokenExecutor as error:
            raise WorkersLostError(f"a worker was lost: {error}") from None
        finally:
            for future in running:
                future.cancel()


def _init_worker_process() -> None:
    """Ignore SIGINT, which the parent handles, and exit when the parent does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise_gc_threshold()

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _kill_workers(processes: Iterable[BaseProcess]) -> None:
    """Kill `processes`, then terminate their children, which supervise bots, and wait for those to exit."""
    children: list[psutil.Process] = []
    for process in processes:
        with suppress(psutil.Error):
            children += psutil.Process(process.pid).children()
        process.kill()
    for child in children:
        with suppress(psutil.Error):
            child.terminate()
    deadline = time.monotonic() + _CLEANUP_TIMEOUT_SECONDS
    while any(map(is_process_running, children)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _run_cluster_cleanup(client: Any, cleanup: Callable[[], None]) -> None:
    """Call `cleanup` on every worker of the Dask `client` that still responds."""
    if client.status == "running":

        def run_on_workers() -> None:
            with suppress(Exception):  # Dask has many errors for a lost connection; the results still count
                client.run(cleanup, on_error="ignore")

        (thread := threading.Thread(target=run_on_workers, daemon=True)).start()  # `run` has no timeout
        thread.join(_CLEANUP_TIMEOUT_SECONDS)


@contextmanager
def open_worker_pool(cluster: str | None = None, jobs: int | None = None) -> Iterator[Workers]:
    """Yield the workers of the Dask scheduler at the address `cluster`, or else local processes.

    `jobs` is the number of concurrent tasks. It defaults to the cluster's threads or the usable cores.
    """
    if cluster:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError("--cluster needs Dask: install Funjai with its [cluster] extra") from None
        for name in ("distributed", "distributed.client"):  # a loss is reported once, with its cause
            logging.getLogger(name).setLevel(logging.CRITICAL)
        with Client(cluster, timeout=10, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
            worker_count = jobs or sum(client.nthreads().values())
            yield Workers(
                client.get_executor(pure=False),
                worker_count,
                lambda: client.status == "running",
                partial(_run_cluster_cleanup, client),
            )
        return
    worker_count, earlier_children = jobs or count_usable_cores(), set(multiprocessing.active_children())
    # Spawned, not forked: gRPC and JAX both have threads by now.
    with ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _init_worker_process
    ) as pool:
        try:
            yield Workers(pool, worker_count)
        finally:
            _kill_workers(set(multiprocessing.active_children()) - earlier_children)
