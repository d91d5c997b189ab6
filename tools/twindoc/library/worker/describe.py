"""Tells what an object is: its signature, its docstring and where it is defined."""

from __future__ import annotations

import enum
import functools
import inspect
import os
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from .resolve import Broken, Missing, resolve

_STARS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
_reported: set[str] = set()
_modules_seen = 0


def describe(name: str) -> dict[str, Any]:
    try:
        found, owner = resolve(name)
    except Missing as missing:
        return {"missing": missing.depth}
    except Broken as broken:
        return {"module": broken.module, "error": broken.error}
    kind = _kind(found, owner)
    definition = _definition(found)
    module = definition.__name__ if kind == "module" else _text(definition, "__module__")
    code = getattr(definition, "__code__", None) if inspect.isfunction(definition) else None
    file = code.co_filename if code else getattr(sys.modules.get(module), "__file__", None)
    unbound = kind == "method" and not inspect.ismethod(found) and not _is_static(owner, name)
    return {
        "kind": kind,
        "parameters": _parameters(found, unbound) if callable(found) else None,
        "docstring": _docstring(found, kind),
        "module": module,
        "qualname": "" if kind == "module" else _text(definition, "__qualname__"),
        "file": str(Path(file).absolute()) if file and file.endswith(".py") else None,
        "line": code.co_firstlineno if code else None,
    }


def names(owner: str) -> list[str]:
    """What a module or class holds; for no owner, the modules that can be imported."""
    if not owner:
        return [module.name for module in pkgutil.iter_modules()]
    found, _ = resolve(owner)
    folders = getattr(found, "__path__", []) if inspect.ismodule(found) else []
    return dir(found) + [module.name for module in pkgutil.iter_modules(folders)]


def new_files() -> list[str]:
    """The files loaded since the last call, and the folders in which new modules could appear."""
    global _modules_seen
    if len(sys.modules) == _modules_seen:
        return []
    _modules_seen = len(sys.modules)
    files = {entry for entry in sys.path if entry.endswith("-packages")}
    for module in list(sys.modules.values()):
        with suppress(Exception):  # lazy modules raise all sorts when touched
            attributes = vars(module)
            files.update(map(os.fspath, attributes.get("__path__", [])))
            files.add(os.fspath(attributes["__file__"]))
    new = files - _reported
    _reported.update(new)
    return sorted(new)


def _kind(found: Any, owner: Any) -> str:
    if inspect.ismodule(found):
        return "module"
    if isinstance(found, functools.cached_property) or inspect.isdatadescriptor(found):
        return "property"
    if inspect.isclass(_definition(found)):  # also when a decorator has made it a function
        return "class"
    if inspect.isroutine(_definition(found)):
        return "method" if inspect.isclass(owner) else "function"
    return "data"


def _definition(found: Any) -> Any:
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


def _text(definition: Any, attribute: str) -> str:
    value = getattr(definition, attribute, None)
    return value if isinstance(value, str) else str(getattr(type(definition), attribute))


def _is_static(owner: Any, name: str) -> bool:
    return isinstance(inspect.getattr_static(owner, name.rpartition(".")[2], None), staticmethod)


def _docstring(found: Any, kind: str) -> str:
    if kind == "class":  # a base class's docstring would show another API's examples
        parts = [found.__doc__]
        if inspect.isfunction(constructor := vars(found).get("__init__")):
            parts.append(constructor.__doc__)
    elif isinstance(found, functools.partial) and "__doc__" not in vars(found):
        parts = [found.func.__doc__]
    elif kind == "data" and type(found).__module__ == "builtins":
        parts = []
    else:
        parts = [inspect.getdoc(found) if found.__doc__ is None else found.__doc__]
    texts = [inspect.cleandoc(part) for part in parts if isinstance(part, str)]
    return "\n\n".join(dict.fromkeys(texts))


def _parameters(found: Any, unbound: bool) -> list[tuple[str, str | None]] | None:
    if isinstance(found, enum.EnumMeta):  # its signature is that of Enum's factory
        return None
    try:
        listed = list(inspect.signature(found).parameters.values())
    except (TypeError, ValueError):
        return None
    if unbound and listed and listed[0].kind.name not in _STARS:
        del listed[0]
    return [
        (
            _STARS.get(each.kind.name, "") + each.name,
            None if each.default is each.empty else _repr(each.default),
        )
        for each in listed
    ]


def _repr(value: Any) -> str:
    try:
        return repr(value)
    except Exception:
        return f"<{type(value).__name__}>"
