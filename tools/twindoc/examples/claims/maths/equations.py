"""The equations of a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.language.tex import Tokens, closing, is_name, split, tokenize, trimmed


class Equation(NamedTuple):
    """`name = …`, `name(a, b) = …` or `name[i, j] = …`."""

    name: str
    bracket: str
    arguments: list[Tokens]
    right: Tokens


def equations(tex: str) -> Iterator[Equation]:
    """Of `a = b = c`, both `a = b` and `a = c`. Of `(a, b) = c`, `a = c[0]` and `b = c[1]`."""
    for paragraph in re.split(r"\n\s*\n", tex):
        for row in _rows(trimmed(tokenize(paragraph))):
            statement = split(trimmed(row), [","])[0]  # a comma sets off a remark, such as `i = 1, …, N`
            left, *sides = map(trimmed, split(statement, ["="]))
            for side in sides:
                yield from _equations(left, side)


def _rows(tokens: Tokens) -> list[Tokens]:
    """A row that does not say what it defines goes on from the one before."""
    rows: list[Tokens] = []
    for row in split(tokens, ["⏎"]):
        left, *sides = split(row, ["="])
        if rows and not (sides and trimmed(left)):
            rows[-1] += row
        elif row:
            rows.append(row)
    return rows


def _equations(left: Tokens, right: Tokens) -> Iterator[Equation]:
    match left:
        case [name] if is_name(name):
            yield Equation(name, "", [], right)
        case [name, "(" | "[" as bracket, *inner, _] if is_name(name) and closing(left, 1) == len(left) - 1:
            yield Equation(name, bracket, split(inner, [",", ";"]), right)
        case ["(", *inner, ")"] if all(map(is_name, inner[::2])):
            for index, name in enumerate(inner[::2]):
                yield Equation(name, "", [], [*right, "[", str(index), "]"])
