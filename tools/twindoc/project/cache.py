"""Results that are kept between runs. Losing them costs only time, so no failure here is an error.

The worker imports this for `stamp`, so it must load on Python 3.9 with the standard library alone.
"""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(".twindoc_cache")
OWN_CODE = Path(__file__).parents[1]
HIDDEN = (".", "__pycache__")  # how the names start that a listing leaves out
_LARGEST_CHECKSUMMED = 4 << 20  # bytes


def digest(*parts: object) -> str:
    return _checksum(repr(parts).encode(errors="backslashreplace"))


def content_digest(path: Path | str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return _checksum(file.readall())
    except OSError:
        return ""


def _checksum(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def stamp(path: Path | str) -> list[int]:
    """Changes whenever the file does. Empty if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return []
    facts = [status.st_mtime_ns, status.st_ctime_ns, status.st_size]
    # On Windows ctime is the file's birth, and mtime can be set back. What is installed is too much to read.
    if sys.platform == "win32" and status.st_size <= _LARGEST_CHECKSUMMED and "-packages" not in str(path):
        facts.append(int(content_digest(path) or "0", 16))
    return facts


def stamp_or_listing(path: str) -> list[Any] | None:
    """For a path that ends in a separator, the names in that folder and which of them are packages."""
    if not path.endswith(os.sep):
        return stamp(path)
    try:
        names = sorted(name for name in os.listdir(path) if not name.startswith(HIDDEN))
    except (OSError, ValueError):
        return None
    return [[name, is_package(os.path.join(path, name))] for name in names]


def is_package(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, "__init__.py"))


@cache
def _installation() -> str:
    """By content, for CI installs twindoc afresh at every run. Other packages go by their versions."""
    files: list[str] = []
    for folder, _, names in os.walk(OWN_CODE):
        if not folder.endswith("__pycache__"):
            files += (f"{folder}/{name}" for name in names)
    folders = (folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder))
    packages = {name for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info")}
    return digest(sys.version, sorted(map(content_digest, files)), sorted(packages))


def load(name: str) -> dict[str, Any]:
    """What this twindoc stored under the name; empty if it is missing or damaged."""
    with suppress(OSError):
        seal, _, data = (FOLDER / name).read_bytes().partition(b"\n")
        if seal == _seal(data):
            return dict(marshal.loads(data))
    return {}


def store(name: str, content: dict[str, Any]) -> None:
    """Plain data only. It loads three times as fast as JSON, and the seal keeps out what is damaged."""
    from twindoc.project.files import write_atomically  # here, for the worker could not import these
    from twindoc.project.messages import TwindocError

    data = marshal.dumps(content)
    with suppress(OSError, TwindocError):
        write_atomically(made_folder() / name, _seal(data) + b"\n" + data, durable=False)


def made_folder() -> Path:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / ".gitignore").write_text("*\n")
    return FOLDER


def _seal(data: bytes) -> bytes:
    return (_installation() + _checksum(data)).encode()
