"""Imports the library once, then starts a keeper for each job and hands back what the job left behind.

A job lives in a folder, whose files outlast any crash: `job.json`, the `journal` with a line of JSON for
each event, the captured `stdout` and `stderr`, and the keeper's `ending`.
"""

from __future__ import annotations

import gc
import json
import os
import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from . import execute, keeper  # noqa: F401 - loaded here, or every fork would compile them anew
from .resolve import Broken, Missing, resolve
from .spawn import spawn, ticks

_running: dict[str, Any] = {}


def preload(module: str) -> str | None:
    """Import a module for the forks to share. Returns the error, if it is there but fails to load."""
    try:
        resolve(module)
    except Broken as broken:
        return broken.error
    except Missing:  # the examples that import it will say so
        pass
    gc.freeze()  # or each fork's collector would touch, and so copy, all of the library's pages
    return None


def can_fork() -> bool:
    """A fork has none of its parent's threads, and macOS's own libraries do not survive one."""
    return sys.platform == "linux" and threading.active_count() == 1


def start(job: dict[str, Any], root: str) -> str:
    folder = tempfile.mkdtemp(prefix="", dir=root)
    Path(folder, "job.json").write_text(json.dumps({**job, "worker": os.getpid()}))
    for name in ("journal", "stdout", "stderr", "ending"):
        Path(folder, name).touch()
    _running[folder] = spawn("keeper.keep", folder, fresh=job["fresh"])
    return folder


def wait(seconds: float) -> dict[str, Any] | None:
    """The record of one job that has ended, or None if none ends so soon."""
    deadline = time.monotonic() + seconds
    for now in ticks():
        for folder, process in _running.items():
            if (status := process.poll()) is not None:
                del _running[folder]
                return _collect(folder, status)
        if now > deadline:
            break
    return None


def _collect(folder: str, status: int) -> dict[str, Any]:
    try:
        ending = json.loads(Path(folder, "ending").read_text() or json.dumps({"status": status or 1}))
        *whole, _torn = Path(folder, "journal").read_text().split("\n")
        with Path(folder, "stderr").open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1000))
            ending["stderr"] = file.read().decode(errors="replace")
    except OSError:  # the example removed the folder
        ending, whole = {"status": status or 1}, []
    shutil.rmtree(folder, ignore_errors=True)
    return {"folder": folder, "events": [json.loads(line) for line in whole], "ending": ending}
