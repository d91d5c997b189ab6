"""Tells whether a file or a folder has changed. The worker and the rest of twindoc both go by this."""

from __future__ import annotations

import os
import sys
import zlib
from typing import Any

_LISTING = os.sep  # ends a path whose names count, rather than its times


def listing(folder: str) -> str:
    """For a folder of the project's own, whose times change whenever an editor saves a file in it."""
    return os.path.join(folder, "")


def stamp(path: str) -> list[Any] | None:
    """None if there is no such thing."""
    try:
        if path.endswith(_LISTING):
            names = sorted(name for name in os.listdir(path) if not name.startswith((".", "__pycache__")))
            return [[name, os.path.exists(os.path.join(path, name, "__init__.py"))] for name in names]
        status = os.stat(path)
        return [status.st_mtime_ns, status.st_ctime_ns, status.st_size, *_checksum_on_windows(path)]
    except (OSError, ValueError):
        return None


def _checksum_on_windows(path: str) -> list[int]:
    """There ctime is the file's birth, and mtime can be set back. What is installed is too much to read."""
    is_own = path.endswith(".py") and "site-packages" not in path
    if sys.platform != "win32" or not is_own:
        return []
    with open(path, "rb") as file:
        return [zlib.crc32(file.read())]
