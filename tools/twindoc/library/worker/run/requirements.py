"""Decides the conditions in `+REQUIRES(...)`, `:skipif:` and `:pyversion:`."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from contextlib import suppress

from .. import adapters

_VARIABLE = re.compile(r"(?P<name>\w*)(?:(?P<test>[=!]=)(?P<value>.*))?")
_VERSION = re.compile(r"\s*(?P<test>[<>]=?|[=!~]=)\s*(?P<version>\d+(?:\.\d+)*)(?P<any>\.\*)?\s*")


def gpu_adapters(imports: list[str]) -> list[adapters.Adapter]:
    """The libraries of these modules that can use a GPU here."""
    for module in imports:
        with suppress(Exception):  # the example's own import will report it
            importlib.import_module(module)
    return [adapter for adapter in adapters.loaded() if adapter.has_gpu()]


def is_met(condition: str, imports: list[str]) -> bool:
    kind, _, subject = condition.partition(":")
    if kind == "unless":
        return not eval(subject, dict(vars(sys.modules["__main__"])))
    if kind == "python":
        return _is_this_python(subject)
    if kind.lower() == "module":
        with suppress(Exception):
            return importlib.util.find_spec(subject) is not None
        return False
    if kind.lower() == "env" and subject.upper() in ("GPU", "CUDA"):
        return bool(gpu_adapters(imports))
    if kind.lower() == "env" and (variable := _VARIABLE.fullmatch(subject)):
        value = os.environ.get(variable["name"])
        if variable["test"]:
            return (value == variable["value"]) == (variable["test"] == "==")
        return bool(value) or subject.upper() == "CPU"
    return condition.lower() in (sys.platform, os.name, sys.implementation.name, "py3")


def _is_this_python(specifier: str) -> bool:
    """One clause of PEP 440, such as `>= 3.10`."""
    clause = _VERSION.fullmatch(specifier)
    if not clause:
        raise ValueError(f"{specifier!r} is not a version specifier")
    own, named = tuple(sys.version_info[:3]), tuple(map(int, clause["version"].split(".")))
    if clause["test"] == "~=":
        return own >= named and own[: len(named) - 1] == named[:-1]
    own, named = (own[: len(named)], named) if clause["any"] else (own, (*named, 0, 0)[:3])
    if clause["test"] == "!=":
        return own != named
    relation = "=" if own == named else "<" if own < named else ">"
    return relation in clause["test"]
