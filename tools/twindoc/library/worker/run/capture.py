"""Collects what a statement writes, by file descriptor, so that the output of C code is seen too."""

from __future__ import annotations

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

MAX_OUTPUT = 4 << 20  # bytes, of one job

# In text mode Windows would add a second carriage return to the one that Python writes.
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_LINE_END = re.compile(r"(?<!\r)\r+\n")


class Capture:
    def __init__(self, folder: Path) -> None:
        self._libc = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
        self._readers = {}
        for descriptor, name in enumerate(("stdout", "stderr"), 1):
            os.dup2(os.open(folder / name, _APPEND), descriptor)
            self._readers[name] = (folder / name).open("rb", buffering=0)
        # The same objects stay in place, for the library's loggers hold them already.
        self._streams = [sys.stdout, sys.stderr]
        for stream in self._streams:
            with suppress(AttributeError):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]

    def take(self, name: str) -> str:
        """What has come on "stdout" or "stderr" since the last call."""
        for stream in (*self._streams, sys.stdout, sys.stderr):
            with suppress(Exception):  # the example may have closed or replaced it
                stream.flush()
        self._libc.fflush(None)
        return _LINE_END.sub("\n", self._readers[name].read(MAX_OUTPUT).decode(errors="replace"))

    @property
    def flooded(self) -> bool:
        return sum(reader.tell() for reader in self._readers.values()) >= MAX_OUTPUT
