"""Tells what an object is: its signature, its docstring and where it is defined."""

from __future__ import annotations

import enum
import functools
import inspect
import pkgutil
import sys
from pathlib import Path
from typing import Any

from ..resolve import Broken, Missing, resolve
from .definitions import definition_of, own_methods

_STARS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


def describe(name: str) -> dict[str, Any]:
    try:
        found, owner = resolve(name)
    except Missing as missing:
        return {"missing": missing.depth}
    except Broken as broken:
        return {"module": broken.module, "error": broken.error}
    kind = _kind(found, owner)
    definition = definition_of(found)
    module = definition.__name__ if kind == "module" else text_attribute(definition, "__module__")
    code = getattr(definition, "__code__", None) if inspect.isfunction(definition) else None
    file = code.co_filename if code else _file_of(definition, module)
    unbound = kind == "method" and not inspect.ismethod(found) and not is_static(owner, name)
    return {
        "kind": kind,
        **signature_of(found, unbound),
        "docstring": _docstring(found, kind),
        "inherits_docstring": kind != "class" and found.__doc__ is None,
        "module": module,
        "qualname": "" if kind == "module" else text_attribute(definition, "__qualname__"),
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
    if inspect.isclass(definition_of(found)):  # also when a decorator has made it a function
        return "class"
    if inspect.isroutine(definition_of(found)):
        return "method" if inspect.isclass(owner) else "function"
    return "data"


def _file_of(definition: Any, module: str) -> str | None:
    for method in own_methods(definition) if inspect.isclass(definition) else ():
        if method.__code__.co_filename.endswith(".py"):  # a dataclass's generated methods have no file
            return method.__code__.co_filename
    return getattr(sys.modules.get(module), "__file__", None)


def text_attribute(definition: Any, attribute: str) -> str:
    value = getattr(definition, attribute, None)
    return value if isinstance(value, str) else str(getattr(type(definition), attribute))


def is_static(owner: Any, name: str) -> bool:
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
    # The `\r` of `\rho` in a string that is not raw must not end a line.
    texts = [inspect.cleandoc(part.replace("\r", " ")) for part in parts if isinstance(part, str)]
    return "\n\n".join(dict.fromkeys(texts))


def signature_of(found: Any, unbound: bool) -> dict[str, Any]:
    unknown: dict[str, Any] = {"parameters": None, "annotations": {}}
    if not callable(found) or isinstance(found, enum.EnumMeta):  # whose signature is that of Enum's factory
        return unknown
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):
        return unknown
    listed = list(signature.parameters.values())
    first = _spelled(listed[0]) if listed else "*"
    if (unbound and not first.startswith("*")) or (inspect.isclass(found) and first == "self"):
        del listed[0]
    before_slash = [each.name for each in listed if each.kind is each.POSITIONAL_ONLY]
    after_star = [each.name for each in listed if each.kind is each.KEYWORD_ONLY]
    has_args = any(each.kind is each.VAR_POSITIONAL for each in listed)
    defaults = [None if each.default is each.empty else safe_repr(each.default) for each in listed]
    annotations = {each.name: each.annotation for each in listed} | {"return": signature.return_annotation}
    return {
        "parameters": list(zip(map(_spelled, listed), defaults)),
        "positional_only": before_slash[-1] if before_slash else None,
        "keyword_only": after_star[0] if after_star and not has_args else None,
        "annotations": {
            name: kind if isinstance(kind, str) else inspect.formatannotation(kind)
            for name, kind in annotations.items()
            if kind is not signature.empty
        },
    }


def _spelled(parameter: inspect.Parameter) -> str:
    return _STARS.get(parameter.kind.name, "") + parameter.name


def safe_repr(value: Any) -> str:
    try:
        return repr(value)
    except Exception:
        return f"<{type(value).__name__}>"
