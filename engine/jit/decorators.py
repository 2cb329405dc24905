"""Decorators that compile a function with Numba, using the options that all compiled code shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from funjai.engine.jit.cache import DiskCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so Numba's reference counting (`_nrt`) is disabled.
# Without `fastmath`, floating-point operations round as IEEE 754 says, and so alike on every processor.
_NUMBA_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function, cached: bool = True) -> Function:
    """Compile `function` as an entry point for Python callers, which releases the GIL while it runs.

    If `cached` is true and `function` belongs to this package, its machine code is cached on disk.
    """
    dispatcher = numba.njit(nogil=True, **_NUMBA_OPTIONS)(function)
    if cached and function.__module__.startswith("funjai."):
        dispatcher._cache = DiskCache(function)
    return cast(Function, dispatcher)


def bypass_dispatch(dispatcher: Function) -> Function:
    """Wrap the kernel `dispatcher` so that calls skip Numba's type dispatch, which is slow for records.

    Every call must pass the same argument types as the first. That is not checked.
    """
    entry_point = None

    def call_entry_point(*arguments: Any) -> Any:
        """Call the machine code, which the first call compiles for the types of `arguments`."""
        nonlocal entry_point
        if entry_point is None:
            entry_point = cast(Any, dispatcher).compile(tuple(map(numba.typeof, arguments)))
        return entry_point(*arguments)

    return cast(Function, call_entry_point)


def inline(function: Function) -> Function:
    """Inline `function` into its compiled callers. A call from Python runs it uncompiled."""
    return cast(Function, numba.extending.register_jitable(forceinline=True, **_NUMBA_OPTIONS)(function))


@contextmanager
def notify_on_compilation(callback: Callable[[], object]) -> Iterator[None]:
    """Call `callback` at most once, when the `with` block first compiles a kernel that is not cached."""
    call_once = cache(callback)

    class CompilationListener(event.Listener):  # type: ignore[misc]
        def on_start(self, compile_event: Any) -> None:
            """Invoke the callback if `compile_event` is for a function of this package."""
            if compile_event.data["dispatcher"].py_func.__module__.startswith("funjai"):
                call_once()

        def on_end(self, compile_event: Any) -> None:
            """Do nothing. Numba requires this method."""
            pass

    with event.install_listener("numba:compile", CompilationListener()):
        yield
