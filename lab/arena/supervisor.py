"""The parent of one bot process: `python -m funjai.lab.arena.supervisor OWNER_PID LABEL`.

It runs none of the bot's code, so it still responds while the bot holds the GIL. It kills the bot and all its
descendants when the bot exits, when the process OWNER_PID exits, or when it is terminated itself.
The bot inherits its stdin and stdout, which carry the messages of `bot_host`, so it adds no cost to a move.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO

import psutil

from funjai.system.console import configure_standard_streams, replace_control_characters

_POLL_INTERVAL_SECONDS = 0.05
_OUTPUT_DRAIN_TIMEOUT_SECONDS = 1.0
_MAX_OUTPUT_LINE_BYTES = 2**16
_PR_SET_CHILD_SUBREAPER = 36
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows, with only `LimitFlags` named."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("limit_flags", ctypes.c_uint32),
        ("other_limits", ctypes.c_uint64 * 15),
    )


def is_process_running(process: psutil.Process) -> bool:
    """Return whether `process` is running. One that has exited but has not been reaped is not."""
    try:
        return process.is_running() and (psutil.WINDOWS or process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def _contain_descendants() -> None:
    """Keep descendants killable even if they are orphaned or leave the process group."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    elif sys.platform == "win32":
        # Only this process holds the job's handle, so its exit kills every process in the job.
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateJobObjectW.restype = kernel32.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        limits = _JobLimits(limit_flags=_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
        if not (
            kernel32.SetInformationJobObject(
                job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(kernel32.GetCurrentProcess()))
        ):
            raise ctypes.WinError(ctypes.get_last_error())


def _kill_descendants() -> None:
    """Kill all descendants, repeatedly, since one may start another before it is killed."""
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
        if psutil.wait_procs(descendants, timeout=1)[1]:
            return  # the survivors cannot be killed by this user


def _relay_output(output: IO[bytes], label: str) -> None:
    """Copy the lines of `output` to stderr, each prefixed with `label` and without control characters."""
    while line := output.readline(_MAX_OUTPUT_LINE_BYTES):
        text = line.decode(errors="replace").rstrip("\r\n").expandtabs()
        with suppress(OSError):
            sys.stderr.write(replace_control_characters(f"[{label}] {text}\n"))


def supervise_bot(owner: psutil.Process, label: str) -> None:
    """Run a bot process until it exits, `owner` exits or SIGTERM arrives. Then report its exit code."""
    received_signals: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: received_signals.append(number))
    _contain_descendants()
    bot = subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "funjai.lab.arena.bot_host"],
        stdin=sys.stdin,
        stdout=sys.stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
    )
    relay = threading.Thread(target=_relay_output, args=(bot.stderr, label), daemon=True)
    relay.start()
    while bot.poll() is None and not received_signals and is_process_running(owner):
        time.sleep(_POLL_INTERVAL_SECONDS)
    bot.kill()
    exit_code = bot.wait()
    _kill_descendants()
    relay.join(_OUTPUT_DRAIN_TIMEOUT_SECONDS)
    with suppress(OSError):  # the owner may be gone
        os.write(sys.stdout.fileno(), json.dumps({"exit_code": exit_code}).encode() + b"\n")
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)  # macOS has no subreaper, so orphans are found only by their group


if __name__ == "__main__":
    configure_standard_streams()
    with suppress(psutil.NoSuchProcess):
        supervise_bot(psutil.Process(int(sys.argv[1])), sys.argv[2])
