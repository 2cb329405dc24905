"""Garbage collector settings for Funjai's own processes."""

import atexit
import gc

_GC_THRESHOLD = 50_000  # Net allocations between two collections of the youngest generation.


def raise_gc_threshold() -> None:
    """Make garbage collection less frequent, and skip it at exit.

    Importing Numba allocates so many objects that the default threshold slows startup and shutdown.
    """
    gc.set_threshold(_GC_THRESHOLD)
    atexit.register(gc.freeze)
