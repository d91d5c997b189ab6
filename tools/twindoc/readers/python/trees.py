"""Python's own parser, for code that may be broken."""

import ast
import warnings
from contextlib import suppress
from symtable import SymbolTable, symtable


def parse_quietly(code: str | bytes) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of escapes such as \d
        return ast.parse(code)


def parsed(code: str | bytes) -> ast.Module | None:
    try:
        return parse_quietly(code)
    except (SyntaxError, ValueError, RecursionError):
        return None


def symbol_table(code: str) -> SymbolTable | None:
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError):
        warnings.simplefilter("ignore")
        return symtable(code, "<code>", "exec")
    return None


def tree_or_empty(code: str | bytes) -> ast.Module:
    return parsed(code) or ast.Module([], [])
