"""Tells whether a file or a folder has changed. The worker and the rest of twindoc both go by this."""

from __future__ import annotations

import os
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
    except (OSError, ValueError):
        return None
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]
