"""The names that a step binds and mentions."""

from __future__ import annotations

import ast
import re

from twindoc.readers.python.trees import parsed

ANY_NAME = "*"  # as a star import may bind


def mentioned_names(code: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


def bound_names(code: str) -> set[str]:
    """Code that this Python cannot parse may bind any name that it mentions."""
    tree = parsed(code)
    if tree is None:
        return mentioned_names(code)
    names, pending = set(), list[ast.AST](tree.body)
    while pending:
        node = pending.pop()
        names.update(bound_by(node))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.update(
                name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names
            )
        else:
            pending += ast.iter_child_nodes(node)
    return names


def bound_by(node: ast.AST) -> list[str]:
    """By this very node, and not by those within it."""
    match node:
        case (
            ast.Name(name, ast.Store())
            | ast.FunctionDef(name)
            | ast.AsyncFunctionDef(name)
            | ast.ClassDef(name)
        ):
            return [name]
        case ast.alias(name, alias):
            return [alias or name.partition(".")[0]]
    return []
