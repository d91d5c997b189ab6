"""One running job, seen from outside and held to its limits.

Its process has a session of its own, and is a fork of this one or a fresh Python.
A job lives in a folder, whose files outlast any crash: `job.json`, the `journal` with a line of JSON for each
event, the captured `stdout` and `stderr`, and the `clock`: each new line of it restarts the timer
with that many seconds.
"""

from __future__ import annotations

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from multiprocessing import popen_fork
from pathlib import Path
from typing import Any

from .. import lifetime
from .capture import MAX_OUTPUT
from .execute import execute

_STDERR_KEPT = 1000  # bytes at its end, which may say why the process died


class RunningJob:
    def __init__(self, job: dict[str, Any]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=""))
        (self.folder / "job.json").write_text(json.dumps(job))
        for name in ("journal", "stdout", "stderr", "clock"):
            (self.folder / name).touch()
        start: Any = _start_fresh if job["fresh"] else _Fork
        self.process = start(str(self.folder))
        self._clock_lines, self._since, self._limit = 0, time.monotonic(), job["start_timeout"]

    def ending(self) -> dict[str, Any] | None:
        """Why the job is over; None while it may go on."""
        with suppress(OSError, IndexError, ValueError):
            *lines, _unfinished = (self.folder / "clock").read_text().split("\n")
            if len(lines) != self._clock_lines:
                self._limit = float(lines[-1])
                self._clock_lines, self._since = len(lines), time.monotonic()
        seconds = time.monotonic() - self._since
        status = self.process.poll()  # first, so that a job which has ended has written all that it will
        with suppress(OSError):  # the example may have removed them
            written = sum((self.folder / name).stat().st_size for name in ("stdout", "stderr"))
            if written >= MAX_OUTPUT:
                return {"limit": "output", "seconds": seconds}
        if status is not None:
            return {"status": status, "seconds": seconds}
        if seconds > self._limit:
            return {"limit": "time", "seconds": seconds}
        return None

    def stop(self) -> None:
        lifetime.end_group(self.process.pid)
        self.process.kill()  # it may be too young to have a group
        self.process.wait()

    def record(self, ending: dict[str, Any]) -> dict[str, Any]:
        """What it left behind. The folder goes."""
        events = []
        with suppress(OSError):  # its output may have been cut short
            ending["disk_full"] = not shutil.disk_usage(self.folder).free
        with suppress(OSError, ValueError):  # the example removed the folder, or died in mid-line
            with (self.folder / "stderr").open("rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - _STDERR_KEPT))
                ending["stderr"] = file.read().decode(errors="replace")
            for line in (self.folder / "journal").read_text().splitlines():
                events.append(json.loads(line))
        shutil.rmtree(self.folder, ignore_errors=True)
        return {"folder": str(self.folder), "events": events, "ending": ending}


class _Fork(popen_fork.Popen):
    """Not a `multiprocessing.Process`, for an example must find itself to be the main one."""

    def _launch(self, folder: str) -> None:
        state = random.getstate()
        self.pid = os.fork()
        if not self.pid:
            try:
                if state != lifetime.first_random_state:  # the package chose a seed, which forking has undone
                    random.setstate(state)
                os.setsid()
                execute(folder)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)


def _start_fresh(folder: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-B", str(Path(__file__).parents[1] / "__main__.py"), "", *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert process.stdin
    with process.stdin as requests:
        requests.write(json.dumps(["run.execute:execute", folder]).encode() + b"\n")
    return process
