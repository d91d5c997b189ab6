"""Starts a worker function in another process: a fork of this one, or a fresh Python."""

from __future__ import annotations

import importlib
import json
import os
import subprocess
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path


class Fork:
    def __init__(self, function: str, folder: str) -> None:
        self._status: int | None = None
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setsid()
                module, name = function.split(".")
                getattr(importlib.import_module(f".{module}", __package__), name)(folder)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)

    def poll(self) -> int | None:
        if self._status is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status


def spawn(function: str, folder: str, fresh: bool) -> Fork | subprocess.Popen[bytes]:
    """Call `module.function(folder)` in a session of its own."""
    if not fresh:
        return Fork(function, folder)
    process = subprocess.Popen(
        [sys.executable, "-B", str(Path(__file__).with_name("__main__.py")), *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert process.stdin
    with process.stdin as requests:
        requests.write(json.dumps([function, folder]).encode() + b"\n")
    return process


def ticks() -> Iterator[float]:
    """The time, again and again: often at first, for most examples end within milliseconds."""
    start = time.monotonic()
    while True:
        now = time.monotonic()
        yield now
        time.sleep(min(0.002 + (now - start) / 20, 0.02))
