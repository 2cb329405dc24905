"""The load of every worker process, in shared memory, from which they enforce one set of limits.

Each worker writes only its own entries, so there is no lock that a killed worker could hold.
"""

import mmap

_CLIENT_BUCKET_COUNT = 1 << 14  # Two clients share a bucket, and so a limit, with the inverse probability.
_ITEM_BYTES = 8


def _allocate_column(item_count: int) -> "memoryview[int]":
    """Return `item_count` zeros in memory that is shared with the processes that are forked later."""
    return memoryview(mmap.mmap(-1, item_count * _ITEM_BYTES)).cast("q")


class WorkerTable:
    """Counters by worker index. Create it before the workers are forked."""

    def __init__(self, worker_count: int = 1) -> None:
        self.worker_count = worker_count
        self.stages = _allocate_column(worker_count)  # How far each worker of the first set has started.
        self.pids = _allocate_column(worker_count)
        self.permit_counts = _allocate_column(worker_count)
        self.queued_counts = _allocate_column(worker_count)
        self.busy_core_counts = _allocate_column(worker_count)
        self.core_nanoseconds = _allocate_column(worker_count)  # A total, which outlasts its worker.
        self._client_permit_counts = _allocate_column(worker_count * _CLIENT_BUCKET_COUNT)

    def get_client_permit_counts(self, client: str) -> "memoryview[int]":
        """Return the writable permit counts of `client`, by worker. Forks have the same `hash`."""
        start = hash(client) % _CLIENT_BUCKET_COUNT * self.worker_count
        return self._client_permit_counts[start : start + self.worker_count]

    def clear_worker(self, worker_index: int) -> None:
        """Release all that the worker at `worker_index`, which has exited, was holding."""
        for column in (self.pids, self.permit_counts, self.queued_counts, self.busy_core_counts):
            column[worker_index] = 0
        for index in range(worker_index, len(self._client_permit_counts), self.worker_count):
            self._client_permit_counts[index] = 0
