"""Tells what an object is: its signature, its docstring and where it is defined."""

from __future__ import annotations

import enum
import functools
import inspect
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from .resolve import Broken, Missing, resolve

_STARS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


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
    file = code.co_filename if code else _file_of(definition, module)
    unbound = kind == "method" and not inspect.ismethod(found) and not _is_static(owner, name)
    return {
        "kind": kind,
        **_signature(found, unbound),
        "docstring": _docstring(found, kind),
        "inherits_docstring": kind != "class" and found.__doc__ is None,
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


def _file_of(definition: Any, module: str) -> str | None:
    """A class may claim the module that re-exports it, but its methods know where they were written."""
    for member in vars(definition).values() if inspect.isclass(definition) else ():
        is_own = inspect.isfunction(member) and member.__qualname__.startswith(f"{definition.__qualname__}.")
        if is_own and not hasattr(member, "__wrapped__") and member.__code__.co_filename.endswith(".py"):
            return str(member.__code__.co_filename)
    return getattr(sys.modules.get(module), "__file__", None)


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


def _signature(found: Any, unbound: bool) -> dict[str, Any]:
    unknown: dict[str, Any] = {"parameters": None, "keyword_only": None, "annotations": {}}
    if not callable(found) or isinstance(found, enum.EnumMeta):  # whose signature is that of Enum's factory
        return unknown
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):
        return unknown
    listed = list(signature.parameters.values())
    if (
        listed
        and listed[0].kind.name not in _STARS
        and (unbound or (inspect.isclass(found) and listed[0].name == "self"))
    ):
        del listed[0]
    after_star = next((each for each in listed if each.kind.name in ("VAR_POSITIONAL", "KEYWORD_ONLY")), None)
    annotations = {each.name: each.annotation for each in listed} | {"return": signature.return_annotation}
    return {
        "parameters": [
            (
                _STARS.get(each.kind.name, "") + each.name,
                None if each.default is each.empty else _repr(each.default),
            )
            for each in listed
        ],
        "keyword_only": after_star.name if after_star and after_star.kind.name == "KEYWORD_ONLY" else None,
        "annotations": {
            name: kind if isinstance(kind, str) else inspect.formatannotation(kind)
            for name, kind in annotations.items()
            if kind is not signature.empty
        },
    }


def _repr(value: Any) -> str:
    try:
        return repr(value)
    except Exception:
        return f"<{type(value).__name__}>"
