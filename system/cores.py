"""The number of CPU cores that are available to this process."""


def count_usable_cores() -> int:
    """Return the number of cores that this process's CPU affinity and cgroup quota allow."""
    import loky  # Imported lazily: it is slow to load, and few commands need it.

    return int(loky.cpu_count())
