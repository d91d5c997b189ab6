"""Where an object was written, whatever wraps or re-exports it."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType
from typing import Any


def definition_of(found: Any) -> Any:
    """The function behind a property, a partial, a bound method or a decorator."""
    if isinstance(found, property):
        found = found.fget
    if isinstance(found, (functools.cached_property, functools.partial, functools.partialmethod)):
        found = found.func
    if inspect.ismethod(found):
        found = found.__func__
    with suppress(Exception):
        return found if inspect.isclass(found) or inspect.ismodule(found) else inspect.unwrap(found)
    return found


def parameters_of(function: Any) -> list[inspect.Parameter]:
    """Empty where Python cannot tell, as for most compiled code."""
    with suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters.values())
    return []


def comes_from(value: Any, package: str) -> bool:
    return str(getattr(definition_of(value), "__module__", "")).partition(".")[0] == package


def own_methods(found: type) -> Iterator[FunctionType]:
    """A class may claim the module that re-exports it, but these know where they were written."""
    for member in vars(found).values():
        is_own = inspect.isfunction(member) and member.__qualname__.startswith(f"{found.__qualname__}.")
        if is_own and not hasattr(member, "__wrapped__"):
            yield member
