"""Decides the conditions in `+REQUIRES(...)`, in PaddlePaddle's and xdoctest's spellings."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from contextlib import suppress

from . import adapters

_VARIABLE = re.compile(r"(?P<name>\w*)(?:(?P<test>[=!]=)(?P<value>.*))?")


def gpu_adapters(imports: list[str]) -> list[adapters.Adapter]:
    """The libraries of these modules that can use a GPU here."""
    for module in imports:
        with suppress(Exception):  # the example's own import will report it
            importlib.import_module(module)
    return [adapter for adapter in adapters.loaded() if adapter.has_gpu()]


def is_met(condition: str, imports: list[str]) -> bool:
    kind, _, subject = condition.partition(":")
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
