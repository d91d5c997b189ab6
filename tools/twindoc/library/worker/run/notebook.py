"""As much of a notebook's kernel as it takes to reproduce a cell's text output."""

from __future__ import annotations

import ast
import builtins
import importlib
import re
from contextlib import suppress


def prepare(tree: ast.Module, source: str) -> None:
    """The last value is echoed, unless a semicolon follows it."""
    if "display" in source:  # what it shows is not compared
        vars(builtins)["display"] = _show_nothing
        with suppress(ImportError):
            vars(importlib.import_module("IPython.display"))["display"] = _show_nothing
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        line = source.split("\n")[(last.end_lineno or 0) - 1].encode()
        if not re.match(rb"\s*;", line[last.end_col_offset :]):
            hook = ast.parse("__import__('sys').displayhook", mode="eval").body
            for node in ast.walk(hook):
                ast.copy_location(node, last)
            last.value = ast.copy_location(ast.Call(hook, [last.value], []), last)


def _show_nothing(*_: object, **__: object) -> None:
    pass


def as_text(value: object) -> str:
    try:
        return str(importlib.import_module("IPython.lib.pretty").pretty(value))
    except ImportError:
        return re.sub(r"<class '([\w.]+)'>", r"\1", repr(value)).replace(" object at 0x", " at 0x")
