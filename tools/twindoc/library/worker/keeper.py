"""Watches one job from outside: holds it to its limits, then ends every process that it started."""

from __future__ import annotations

import ctypes
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from .spawn import spawn, ticks

_PR_SET_CHILD_SUBREAPER = 36


def keep(folder: str) -> None:
    job = json.loads(Path(folder, "job.json").read_text())
    if sys.platform == "linux":  # orphans come to this process, even those that left the session
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    process = spawn("execute.execute", folder, fresh=job["fresh"])
    try:
        ending = _watch(process, job, Path(folder))
    finally:
        _end_all(process.pid)
    with suppress(OSError):
        Path(folder, "ending").write_text(json.dumps(ending))


def _watch(process: Any, job: dict[str, Any], folder: Path) -> dict[str, Any]:
    current, since = -1, 0.0
    for now in ticks():
        # The job adds a byte to `finished` after each example, and each has a time limit of its own.
        if (finished := min(_size(folder / "finished"), len(job["timeouts"]) - 1)) != current:
            current, since = finished, now
        if (status := process.poll()) is not None:
            return {"status": status, "seconds": now - since}
        if now - since > job["timeouts"][current]:
            return {"limit": "time", "seconds": now - since}
        if _size(folder / "stdout") + _size(folder / "stderr") > job["max_output"]:
            return {"limit": "output", "seconds": now - since}
        if sys.platform != "win32" and os.getppid() != job["worker"]:  # twindoc was interrupted or killed
            break
    return {}


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _end_all(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False)
        return
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)
    with suppress(ChildProcessError):  # raised when no child is left
        for _ in ticks():
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            for child in _children():
                with suppress(OSError):
                    os.kill(child, signal.SIGKILL)


def _children() -> list[int]:
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(status.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(status.parent.name))
    return found
