"""A site's folder: one build in it at a time, and nothing left in it that the sources no longer give."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import Language, Text

_LOCK = ".twindoc-lock"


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


def files_under(folder: Path, entries: Iterable[str]) -> dict[str, Path]:
    """The files of a setting such as `html_static_path`, by the names that their copies get."""
    files = {}
    for entry in (folder / each for each in entries):
        if entry.is_file():
            files[entry.name] = entry
        for below, _, names in os.walk(entry, followlinks=True):
            for file in (Path(below, name) for name in names):
                files[file.relative_to(entry).as_posix()] = file
    return files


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


def data_script(variable: str, data: object) -> str:
    """A page opened from a file may load a script, but not fetch anything."""
    return f"{variable}={json.dumps(data, ensure_ascii=False, separators=(',', ':'))};\n"


def write_if_changed(file: Path, text: str) -> None:
    """An unchanged file keeps its time, so it need not be read again."""
    data = text.encode(errors="replace")
    with suppress(OSError):
        if file.read_bytes() == data:
            return
    write_atomically(file, data, durable=False)
