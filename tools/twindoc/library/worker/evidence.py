"""Notes what an answer rests on: each file that was read, and each folder in which a name was sought."""

from __future__ import annotations

import gc
import os
import pkgutil
import sys
import sysconfig
from contextlib import suppress
from typing import Any

from ...project.cache import HIDDEN, is_package, stamp_or_listing

_WRITING = os.O_WRONLY | os.O_RDWR
_VOLATILE = ("/dev/", "/proc/", "/sys/", os.getcwd())  # the last is the worker's own folder
_INSTALLED = (sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"))

_seen: set[str] = set()
_new: dict[str, Any] = {}  # the stamps since the last `take`
_taken: dict[str, Any] = {}
_modules: set[str] = set()  # those that were loaded at the last `take`
_is_noting: bool | None = None


def answer(subject: str, request: str) -> tuple[Any, dict[str, Any]]:
    """The result of a request, with the stamps that no earlier answer gave."""
    function = pkgutil.resolve_name(f"{__package__}.{request}")
    listen()
    return function(subject), take()


def listen() -> None:
    global _is_noting
    if _is_noting is None:  # a hook cannot be removed, so it is added once
        sys.addaudithook(_hear)
    _is_noting = True


def take() -> dict[str, Any]:
    """Stop noting, and give the stamps that are new."""
    global _is_noting
    _is_noting = False
    if len(_modules) != len(sys.modules):
        _note_modules()
        gc.freeze()  # or the collector would go through the library again and again, and each fork copy it
    stamps = dict(_new)
    _new.clear()
    _taken.update(stamps)
    return stamps


def taken() -> dict[str, Any]:
    """All the stamps that `take` has given in this process."""
    return _taken


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """A file is stamped before it is read, so that one which is saved meanwhile counts as changed."""
    if not _is_noting or event not in ("open", "os.listdir", "os.scandir"):
        return
    with suppress(TypeError, OSError):  # a descriptor, or a working directory that is gone
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if event != "open":
            _note_folder(path)
        elif arguments[2] & _WRITING:  # a log, say, which is new at every import
            _seen.add(path)
            _new.pop(path, None)
        elif not path.endswith(".pyc"):
            _note(path)


def _note(path: str) -> None:
    if path not in _seen and not path.startswith(_VOLATILE):
        _seen.add(path)
        _new[path] = stamp_or_listing(path)


def _note_folder(folder: str) -> None:
    """The project's own folders go by their names, for their times change whenever an editor saves a file."""
    _note(folder if _is_installed(folder) else os.path.join(folder, ""))


def _is_installed(path: str) -> bool:
    return "-packages" in path or path.startswith(_INSTALLED)


def _note_modules() -> None:
    """What no event tells of: compiled modules, and folders that were listed before the first question."""
    for entry in sys.path:
        _note_folder(os.path.abspath(entry))
    for name in sys.modules.keys() - _modules:
        with suppress(Exception):  # lazy modules raise all sorts when touched
            attributes = vars(sys.modules[name])
            for folder in attributes.get("__path__", []):
                _note_package(os.path.abspath(folder))
            _note(os.path.abspath(attributes["__file__"]))
    _modules.clear()
    _modules.update(sys.modules)


def _note_package(folder: str) -> None:
    """A package that is being worked on may ask whether a data file exists, or read one from C."""
    _note_folder(folder)
    if _is_installed(folder):
        return
    for parent, folders, files in os.walk(folder):
        visible = [name for name in folders if not name.startswith(HIDDEN)]
        folders[:] = [name for name in visible if not is_package(os.path.join(parent, name))]
        _note_folder(parent)
        for name in files:
            if not name.startswith(".") and not name.endswith(".py"):
                _note(os.path.join(parent, name))
