"""A site's folder: one build in it at a time, and nothing left in it that the sources no longer give."""

from __future__ import annotations

import json
import sys
from collections.abc import Set
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import Language, Text

_LOCK = ".twindoc-lock"
LIST = ".twindoc-files"


def exclusive(out: Path, messages: Language) -> AbstractContextManager[object]:
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / _LOCK)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        waiting = Text(
            f"Waiting for another build into {shown(out)} to end", f"正在等待 {shown(out)} 中的另一次构建结束"
        )
        print(waiting.say(messages), file=sys.stderr, flush=True)
        return lock.acquire()


def keep_only(folder: Path, names: Set[str]) -> None:
    """Delete what an earlier build listed and this one does not."""
    for name in _listed(folder) - names:
        remove(folder, name)
    write_if_changed(folder / LIST, json.dumps({"files": sorted(names)}))


def _listed(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return set(map(str, json.loads((folder / LIST).read_bytes())["files"]))
    return set()


def remove(top: Path, name: str) -> None:
    """With the folders that it leaves empty."""
    folder = (top / name).parent
    if not folder.resolve().is_relative_to(top.resolve()):
        return
    (top / name).unlink(missing_ok=True)
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent


def write_if_changed(file: Path, text: str) -> None:
    """An unchanged file keeps its time, so it need not be read again."""
    data = text.encode(errors="replace")
    with suppress(OSError):
        if file.read_bytes() == data:
            return
    write_atomically(file, data, durable=False)
