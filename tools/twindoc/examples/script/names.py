"""The names that a step binds and mentions."""

from __future__ import annotations

import ast
import re
import warnings

ANY_NAME = "*"  # as a star import may bind


def mentioned_names(code: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


def parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return None


def bound_names(code: str) -> set[str]:
    """Code that this Python cannot parse may bind any name that it mentions."""
    tree = parsed(code)
    if tree is None:
        return mentioned_names(code)
    names, pending = set(), list[ast.AST](tree.body)
    while pending:
        node = pending.pop()
        match node:
            case ast.Name(name, ast.Store()):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
                inner = (each for each in ast.walk(node) if isinstance(each, ast.Global))
                names.update(name for each in inner for name in each.names)
            case _:
                pending += ast.iter_child_nodes(node)
    return names
