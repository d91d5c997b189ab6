"""Lists what a module offers its users."""

from __future__ import annotations

import inspect
import pkgutil
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .describe import _definition
from .resolve import Broken, Missing, resolve
from .visibility import is_public, is_public_module


def names(root: str) -> list[str]:
    """Public modules, functions, classes and members under a module, each once, by its shortest name."""
    package = root.partition(".")[0]
    found: dict[int, tuple[str, Any]] = {}  # holding the object keeps its id unique
    waiting = deque([root])
    while waiting:
        name = waiting.popleft()
        try:
            value = resolve(name)[0]
        except (Missing, Broken):  # such as a module that needs an optional dependency
            continue
        identity = value.__func__ if inspect.ismethod(value) else value
        if id(identity) not in found:
            found[id(identity)] = name, identity
            waiting.extend(f"{name}.{member}" for member in _members(name, value, package))
    return [name for name, _ in found.values()]


def top_level(root: str) -> list[str]:
    """The functions and classes that a module and its submodules offer, each by its shortest name.

    In a package that lists its API in `__all__`, a submodule that lists nothing is taken to be internal.
    """
    package = root.partition(".")[0]
    lists_its_api = hasattr(resolve(package)[0], "__all__")
    found: dict[int, tuple[str, Any]] = {}
    waiting = deque([(root, True)])
    while waiting:
        name, is_listed = waiting.popleft()
        try:
            value = resolve(name)[0]
        except (Missing, Broken):
            continue
        if id(value) in found:
            continue
        if not inspect.ismodule(value):
            found[id(value)] = name, value
        elif is_listed or not lists_its_api or getattr(value, "__all__", None):
            found[id(value)] = "", value
            listed = getattr(value, "__all__", ())
            waiting.extend(
                (f"{name}.{member}", member in listed) for member in _members(name, value, package)
            )
    return [name for name, _ in found.values() if name and is_public(name.partition(".")[2])]


def _members(name: str, owner: Any, package: str) -> Iterator[str]:
    if inspect.isclass(owner):
        for base in owner.__mro__:
            if base is owner or _comes_from(base, package):
                yield from (key for key, value in vars(base).items() if is_public(key) and _is_api(value))
    elif inspect.ismodule(owner):
        declared = getattr(owner, "__all__", None)
        for key in filter(is_public, dir(owner)) if declared is None else declared:
            with suppress(Exception):  # lazy modules raise all sorts when touched
                value = getattr(owner, key)
                if inspect.ismodule(value):
                    if value.__name__.startswith(f"{name}."):
                        yield key
                elif _is_api(value) and (declared is not None or _comes_from(value, package)):
                    yield key
        for module in pkgutil.iter_modules(getattr(owner, "__path__", [])):
            if is_public_module(module.name):
                yield module.name


def _is_api(value: Any) -> bool:
    return callable(value) or inspect.isroutine(value) or inspect.isdatadescriptor(value)


def _comes_from(value: Any, package: str) -> bool:
    return str(getattr(_definition(value), "__module__", "")).partition(".")[0] == package
