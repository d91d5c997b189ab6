"""Python's own parser, for code that may be broken."""

from __future__ import annotations

import ast
import warnings


def tree_or_empty(code: str | bytes) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code)
    except (SyntaxError, ValueError):
        return ast.Module([], [])
