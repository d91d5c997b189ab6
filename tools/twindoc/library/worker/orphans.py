"""Ends every process that an example started, even one that left its session.

On Linux an example's process adopts its own orphans while it lives, and the worker adopts them when it dies.
So any child that the worker did not start belongs to an example that is over.
On Windows a job object does this: see `lifetime`.
"""

from __future__ import annotations

import ctypes
import os
import signal
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def adopt_orphans() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    """On Linux, have this process killed when the thread that started it ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def end_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def end_children(spared: Collection[int]) -> None:
    while strays := children() - set(spared):  # each that dies may leave children of its own
        for pid in strays:
            try:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            except OSError:  # not ours to end
                spared = [*spared, pid]


def children() -> set[int]:
    if sys.platform != "linux":
        return set()
    own = os.getpid()
    with suppress(OSError):
        return set(map(int, Path(f"/proc/{own}/task/{own}/children").read_text().split()))
    found = set()  # not every kernel keeps that list
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(status.read_bytes().rpartition(b")")[2].split()[1]) == own:
                found.add(int(status.parent.name))
    return found
