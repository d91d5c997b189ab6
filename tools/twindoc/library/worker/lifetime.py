"""Ends the worker with twindoc, even while the library hangs, and an example's processes with the example.

A process may leave its session. So on Linux an example's process adopts its own orphans while it lives, and
the worker adopts them when it dies: any child that the worker did not start belongs to an example that is
over. On Windows a job object does this.
"""

from __future__ import annotations

import ctypes
import os
import random
import select
import shutil
import signal
import struct
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

_TICK = 0.3  # seconds between looks at whether twindoc is still there
_SIGNALLED = 128  # a shell's status for death by a signal, less the signal's number

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101
_JOB_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x0400  # rather than wait behind a dialog box

first_random_state: object = None  # the worker's, before it imports anything of the library


def guard(folder: str) -> None:
    """Returns in a child. This process stays behind to end the child's offspring and to remove the folder.

    A thread would not do: it needs the GIL, which the library may hold, and it makes forks unsafe.
    """
    global first_random_state
    if sys.platform == "win32":
        bind_to_this_process(os.getpid())
        return
    parent = os.getppid()
    adopt_orphans()
    child = os.fork()
    if not child:
        die_with_parent()
        first_random_state = random.getstate()
        return
    requests = select.poll()
    requests.register(0, select.POLLHUP)
    is_abandoned = False

    def stop(*_: object) -> None:
        with suppress(OSError):
            os.kill(child, signal.SIGKILL)

    def tick(*_: object) -> None:
        nonlocal is_abandoned
        if is_abandoned:  # since the last tick, so the child has had time to end by itself
            stop()
        is_abandoned = os.getppid() != parent or bool(requests.poll(0))

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    signal.setitimer(signal.ITIMER_REAL, 0)
    end_children(spared=())
    shutil.rmtree(folder, ignore_errors=True)
    if os.getppid() != parent:  # nobody else is left to end the group
        os.killpg(0, signal.SIGKILL)
    os._exit(status if status >= 0 else _SIGNALLED - status)


def bind_to_this_process(pid: int) -> None:
    """On Windows: that process and all that it goes on to start are ended when this one ends.

    They are put in a job object, whose only handle is left open here.
    """
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, flags, *[0] * 16)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        kernel.SetInformationJobObject(job, _JOB_EXTENDED_LIMITS, limits, len(limits))
        process = ctypes.c_void_p(kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)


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
