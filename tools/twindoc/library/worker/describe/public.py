"""Lists what a module offers its users."""

from __future__ import annotations

import inspect
import pkgutil
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..resolve import Broken, Missing, resolve
from ..visibility import is_public, is_public_module
from .definitions import comes_from


def names(root: str) -> list[str]:
    """Public modules, functions, classes and members under a module, each once, by its shortest name."""
    return list(_walk(root, lambda *_: True))


def top_level(root: str) -> list[str]:
    """The functions and classes that a module and its submodules offer, each by its shortest name.

    In a package that lists its API in `__all__`, a submodule that lists nothing is taken to be internal.
    """
    lists_its_api = hasattr(resolve(root.partition(".")[0])[0], "__all__")

    def is_public_submodule(name: str, value: Any, owner: Any) -> bool:
        if not inspect.ismodule(value):
            return False
        is_listed = name == root or name.rpartition(".")[2] in getattr(owner, "__all__", ())
        return is_listed or not lists_its_api or bool(getattr(value, "__all__", None))

    apis = [name for name, value in _walk(root, is_public_submodule).items() if not inspect.ismodule(value)]
    return [name for name in apis if is_public(name.partition(".")[2])]


def _walk(root: str, enters: Callable[[str, Any, Any], bool]) -> dict[str, Any]:
    """Breadth first, so the shortest name wins. `enters` is given a name, its object and its owner."""
    package = root.partition(".")[0]
    found: dict[int, tuple[str, Any]] = {}  # holding the object keeps its id unique
    entered = set()
    waiting = deque([root])
    while waiting:
        name = waiting.popleft()
        try:
            value, owner = resolve(name)
        except (Missing, Broken):  # such as a module that needs an optional dependency
            continue
        value = value.__func__ if inspect.ismethod(value) else value
        found.setdefault(id(value), (name, value))
        if id(value) not in entered and enters(name, value, owner):
            entered.add(id(value))
            waiting.extend(f"{name}.{member}" for member in _members(name, value, package))
    return dict(found.values())


def _members(name: str, owner: Any, package: str) -> Iterator[str]:
    if inspect.isclass(owner):
        for base in owner.__mro__:
            if base is owner or comes_from(base, package):
                yield from (key for key, value in vars(base).items() if is_public(key) and _is_api(value))
    elif inspect.ismodule(owner):
        declared = getattr(owner, "__all__", None)
        for key in filter(is_public, dir(owner)) if declared is None else declared:
            with suppress(Exception):  # lazy modules raise all sorts when touched
                value = getattr(owner, key)
                if inspect.ismodule(value):
                    if value.__name__.startswith(f"{name}."):
                        yield key
                elif _is_api(value) and (declared is not None or comes_from(value, package)):
                    yield key
        for module in pkgutil.iter_modules(getattr(owner, "__path__", [])):
            if is_public_module(module.name):
                yield module.name


def _is_api(value: Any) -> bool:
    return callable(value) or inspect.isroutine(value) or inspect.isdatadescriptor(value)
