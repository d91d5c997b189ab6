"""A function's overloads. They come from its source, for Python keeps them only since 3.11."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from . import source
from .annotations import TypeSpeller

Spell = Callable[[str], str]


def overloads(function: Any, kind: str, types: TypeSpeller) -> list[tuple[str, str]]:
    """The parameters of each, and its result."""
    if not inspect.isfunction(function):
        return []
    spell = partial(types.spell, module=function.__module__)
    found = []
    for node in source.overloads(function.__module__, function.__qualname__):
        listed = _parameters(node.args, spell)
        if kind != "function" and listed and listed[0].partition(":")[0] in ("self", "cls"):
            del listed[0]
        result = source.type_text(node.returns) if node.returns and kind != "class" else ""
        found.append((", ".join(listed).removeprefix("/, "), spell(result)))
    return found


def _parameters(node: ast.arguments, spell: Spell) -> list[str]:
    positional = [*node.posonlyargs, *node.args]
    defaults = [*[None] * (len(positional) - len(node.defaults)), *node.defaults]
    parameter = partial(_parameter, spell)
    listed = list(map(parameter, positional, defaults))
    if node.posonlyargs:
        listed.insert(len(node.posonlyargs), "/")
    if node.vararg or node.kwonlyargs:
        listed.append("*" + (parameter(node.vararg) if node.vararg else ""))
    listed += map(parameter, node.kwonlyargs, node.kw_defaults)
    if node.kwarg:
        listed.append("**" + parameter(node.kwarg))
    return listed


def _parameter(spell: Spell, node: ast.arg, default: ast.expr | None = None) -> str:
    text = f"{node.arg}: {spell(source.type_text(node.annotation))}" if node.annotation else node.arg
    return f"{text} = {ast.unparse(default)}" if default else text
