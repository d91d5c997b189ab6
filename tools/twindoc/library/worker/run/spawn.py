"""Starts the process for a job, in a session of its own: a fork of this one, or a fresh Python."""

from __future__ import annotations

import json
import os
import random
import signal
import subprocess
import sys
import traceback
from pathlib import Path

from .. import lifetime
from .execute import execute


class Fork:
    """As much of `subprocess.Popen` as the pool needs."""

    def __init__(self, folder: str) -> None:
        self._status: int | None = None
        sys.stdout.flush()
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

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def kill(self) -> None:
        if self._status is None:
            os.kill(self.pid, signal.SIGKILL)

    def _reap(self, options: int) -> int | None:
        if self._status is None:
            pid, status = os.waitpid(self.pid, options)
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status


def start_fresh(folder: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-B", str(Path(__file__).parents[1] / "__main__.py"), "", *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert process.stdin
    with process.stdin as requests:
        requests.write(json.dumps(["execute.execute", folder]).encode() + b"\n")
    return process
