"""Annotations as readers should see them, and what the names in them stand for."""

from __future__ import annotations

import inspect
import re
import sys
import typing

from .source import imported_for_checkers

QUOTED = r"""'[^']*'|"[^"]*\""""
_NAME = re.compile(rf"{QUOTED}|(?P<name>[A-Za-z_][\w.]*)")
_ENUM_MEMBER = re.compile(r"<([\w.]+): [^<>]*>")
_FORWARD = re.compile(rf"Literal\[[^\]]*\]|ForwardRef\(({QUOTED})\)|(?<=[\[ ])({QUOTED})(?=[\],])")


class TypeSpeller:
    """Spells one object's annotations. `meanings` gathers the full name of each name in them."""

    def __init__(self) -> None:
        self.meanings: dict[str, str] = {}

    def spell(self, annotation: str, module: str) -> str:
        text = _FORWARD.sub(_unquoted, _ENUM_MEMBER.sub(r"\1", annotation.strip("'\"")))
        text = re.sub(r"(?<![\w\]])[~+-](?=[A-Za-z_])", "", text)  # how a type variable prints
        return _NAME.sub(lambda match: self._name(match["name"], module) if match["name"] else match[0], text)

    def _name(self, written: str, module: str) -> str:
        if written == "NoneType":
            return "None"
        above, _, short = written.rpartition(".")
        if above in sys.modules:  # a class prints with the module that defines it, which is often private
            if self.meanings.setdefault(short, written) == written:
                return short
        elif full := _meaning(written, module):
            self.meanings[written] = full
        return written


def _unquoted(match: re.Match[str]) -> str:
    quoted = match[1] or match[2]
    return quoted[1:-1] if quoted else match[0]


def _meaning(written: str, module: str) -> str:
    first, dot, rest = written.partition(".")
    value = getattr(sys.modules.get(module), "__dict__", {}).get(first)
    if inspect.ismodule(value):
        return value.__name__ + dot + rest
    if first in typing.__all__ and (value is None or value is getattr(typing, first)):
        return imported_for_checkers(module).get(first, f"typing.{first}") + dot + rest
    if inspect.isclass(value) and not typing.get_args(value):  # an alias such as list[int] is no class
        return f"{value.__module__}.{value.__qualname__}{dot}{rest}".removeprefix("builtins.")
    imported = imported_for_checkers(module).get(first)
    return imported + dot + rest if imported else ""
