"""Imports the library once, then starts jobs and hands back their records."""

from __future__ import annotations

import sys
import threading
import time
from typing import Any

from .. import evidence
from ..lifetime import adopt_orphans, children, end_children
from ..resolve import Broken, Missing, resolve
from .running_job import RunningJob

_SHORTEST_PAUSE = 0.002  # seconds; most examples end within milliseconds
_PAUSE_GROWTH = 0.1  # as a share of the time waited so far

_running: list[RunningJob] = []
_helpers: set[int] = set()  # processes that the library started as it loaded


def preload(module: str) -> str | None:
    """Import a module for the forks to share. Returns the error, if it is there but fails to load."""
    evidence.listen()  # the claims' cache rests on what the import reads
    try:
        resolve(module)
    except Broken as broken:
        return broken.error
    except Missing:  # the examples that import it will say so
        pass
    finally:
        evidence.take()
    return None


def is_as_imported(package: str) -> bool:
    """Has this process loaded the package, and no more of it than `import package` does?"""
    loaded = list(sys.modules)  # a module moves to the end when it has finished loading
    if package not in loaded:
        return False
    return not any(name.startswith(f"{package}.") for name in loaded[loaded.index(package) :])


def can_fork() -> bool:
    """A fork has none of its parent's threads, and macOS's own libraries do not survive one."""
    return sys.platform == "linux" and threading.active_count() == 1


def start(job: dict[str, Any]) -> str:
    if not _running:
        adopt_orphans()
        _helpers.update(children())
    _running.append(RunningJob(job))
    return str(_running[-1].folder)


def wait(seconds: float) -> dict[str, Any] | None:
    """The record of one job that is over, or None if none ends so soon."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < seconds:
        for job in _running:
            if ending := job.ending():
                _stop(job)
                return job.record(ending)
        time.sleep(_SHORTEST_PAUSE + waited * _PAUSE_GROWTH)
    return None


def stop_all() -> None:
    while _running:
        _stop(_running[0])


def _stop(job: RunningJob) -> None:
    _running.remove(job)
    job.stop()
    end_children(spared=_helpers | {other.process.pid for other in _running})
