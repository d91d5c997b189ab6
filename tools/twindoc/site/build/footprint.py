"""Notes each file and folder that a language's process looks at, whoever's code does the looking."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from twindoc.library import Library
from twindoc.project import cache

UNKNOWABLE = {"": None}  # no stamp equals it: for what is in no file, such as the output of a command

_UNAUDITED = (os, "stat"), (Path, "stat"), (os.path, "exists"), (os.path, "isfile"), (os.path, "isdir")
_OUTSIDE = ("subprocess.Popen", "os.system", "os.posix_spawn", "socket.getaddrinfo", "socket.connect")
_WORKER = repr(str(cache.OWN_CODE / "library/worker/__main__.py"))  # it tells what it has read
_PASSING = re.compile(rf"/dev/(?!shm/)|/proc/|/sys/|{re.escape(str(cache.FOLDER.resolve()))}")
_OWN = os.path.dirname(os.__file__), f"{cache.OWN_CODE}{os.sep}"  # Python's and twindoc's

stamps: dict[str, list[int] | None] = {}  # from before each was read; a listed folder ends in a separator
opened: set[str] = set()  # since it was last cleared


def listen() -> None:
    for owner, name in _UNAUDITED:
        setattr(owner, name, _noting(getattr(owner, name)))
    os.supports_follow_symlinks.add(os.stat)  # where shutil looks for it
    sys.addaudithook(_hear)


def _noting(look: Callable[..., Any]) -> Callable[..., Any]:
    def look_and_note(path: Any, *arguments: Any, **options: Any) -> Any:
        _note(path)
        return look(path, *arguments, **options)

    return look_and_note


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
        opened.add(_note(arguments[0]))
    elif event in ("os.listdir", "os.scandir"):
        _note(arguments[0] or ".", os.sep)
    elif event in _OUTSIDE and _WORKER not in repr(arguments):
        stamps.update(UNKNOWABLE)


def _note(given: Any, ending: str = "") -> str:
    """Gives the path; none for what is no input."""
    with suppress(TypeError, ValueError, OSError):  # such as a descriptor
        path = os.path.abspath(given) + ending
        path = source_from_cache(path) if path.endswith(".pyc") else path
        if not _PASSING.match(path):
            if path not in stamps:
                stamps[path] = None  # first, for stamping looks at it too
                stamps[path] = cache.stamp(path)
            return str(path)
    return ""


def note_library(library: Library) -> None:
    if not library.is_settled():  # which looks at every file that the answers rest on
        stamps.update(UNKNOWABLE)


def inputs() -> dict[str, list[int] | None]:
    """Without the folders that were only passed through, which change whenever a file in them is saved."""
    noted = list(stamps.items())
    return {path: stamp for path, stamp in noted if path.endswith(os.sep) or not os.path.isdir(path)}


def uninstalled(paths: Iterable[str]) -> list[str]:
    """The cache's seal answers for the others."""
    others = (path for path in paths if path and not path.startswith(_OWN))
    return [path for path in others if not re.search("(site|dist)-packages", path)]
