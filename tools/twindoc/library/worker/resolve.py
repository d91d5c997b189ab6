"""From a dotted name to the object, through re-exports and aliases."""

from __future__ import annotations

import importlib
import inspect
from contextlib import suppress
from typing import Any


class Missing(Exception):
    def __init__(self, depth: int) -> None:
        self.depth = depth  # how many parts of the name do exist


class Broken(Exception):
    def __init__(self, module: str, error: BaseException) -> None:
        self.module = module
        self.error = f"{type(error).__name__}: {error}"


def resolve(name: str) -> tuple[Any, Any]:
    """The object, and the module or class that holds it."""
    parts = name.split(".")
    owner = found = None
    for depth in range(len(parts)):
        owner, found = found, _step(found, parts[: depth + 1])
    return found, owner


def _step(owner: Any, parts: list[str]) -> Any:
    *above, part = parts
    name = ".".join(parts)
    if not part.isidentifier() or part == "__main__":  # importing that would run a program
        raise Missing(len(above))
    try:
        if above:
            with suppress(AttributeError):
                return getattr(owner, part)
            if inspect.ismodule(owner):
                name = f"{owner.__name__}.{part}"
        return importlib.import_module(name)
    except BaseException as error:  # a library may even call sys.exit while it loads
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise Missing(len(above)) from None
        raise Broken(name, error) from None
