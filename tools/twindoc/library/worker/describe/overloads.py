"""A function's overloads. They come from its source, for Python keeps them only since 3.11."""

from __future__ import annotations

import ast
import copy
import inspect
import re
from typing import Any

from . import source
from .annotations import QUOTED, TypeSpeller

_EQUALS = re.compile(rf"({QUOTED})|(?<![=!<>])=(?!=)")


def overloads(function: Any, kind: str, types: TypeSpeller) -> list[tuple[str, str]]:
    """The parameters of each, and its result."""
    if kind == "property" or not inspect.isfunction(function):  # nobody passes a getter arguments
        return []
    module, found = function.__module__, []
    for node in source.overloads(module, function.__qualname__):
        arguments = copy.deepcopy(node.args)  # the tree is shared
        leading = arguments.posonlyargs or arguments.args
        if kind != "function" and leading and leading[0].arg in ("self", "cls"):
            del leading[0]
        for each in ast.walk(arguments):
            if isinstance(each, ast.arg) and each.annotation:
                each.annotation = ast.Name(types.spell(source.type_text(each.annotation), module))
        listed = _EQUALS.sub(lambda match: match[1] or " = ", ast.unparse(arguments))
        result = source.type_text(node.returns) if node.returns and kind != "class" else ""
        found.append((listed, types.spell(result, module)))
    return found
