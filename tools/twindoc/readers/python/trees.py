"""Python's own parser, for code that may be broken."""

from __future__ import annotations

import ast
import warnings


def parse_quietly(code: str | bytes) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of escapes such as \d
        return ast.parse(code)


def parsed(code: str | bytes) -> ast.Module | None:
    try:
        return parse_quietly(code)
    except (SyntaxError, ValueError, RecursionError):
        return None


def tree_or_empty(code: str | bytes) -> ast.Module:
    return parsed(code) or ast.Module([], [])
