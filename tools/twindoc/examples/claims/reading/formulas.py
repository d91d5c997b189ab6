"""Finds the equations of a description, and the conditions that lead up to them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from twindoc.document import Block, InlineKind, Kind
from twindoc.examples.claims.maths.equations import Equation, equations
from twindoc.examples.claims.reading.conditions import ALWAYS, UNREADABLE, Condition, statements
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import plain
from twindoc.project.cache import digest
from twindoc.text.lines import Line

_LONGEST = 3000  # characters


class Formula(NamedTuple):
    equation: Equation
    offset: int
    condition: Condition
    is_displayed: bool

    @property
    def mark(self) -> str:
        """Tells it from the page's others, wherever it stands and however it is spaced."""
        return digest(*self.equation)[:6]


@lru_cache(maxsize=16)
def formulas(page: Page) -> list[Formula]:
    found, lead = [], Line.at("", 0)
    for block in (block for outer in page.description for block in outer.walk()):
        if block.run:
            lead = plain([block.run])
        for tex in _maths(block):
            is_displayed = block.kind is Kind.MATH
            before = lead if is_displayed else lead.cut(0, sum(each < tex.start for each in lead.offsets))
            for equation in equations(tex.text):
                found.append(Formula(equation, tex.start, _condition(before, page), is_displayed))
    return found


def _maths(block: Block) -> Iterator[Line]:
    if block.kind is Kind.MATH:
        pieces = [Line.join([*block.argument, *block.body])]
    elif run := block.run:
        pieces = [run.content(each) for each in run.inlines if each.kind is InlineKind.MATH]
    else:
        pieces = []
    return (piece.strip() for piece in pieces if "=" in piece.text and len(piece.text) < _LONGEST)


def _condition(lead: Line, page: Page) -> Condition:
    """That of the sentence which runs into the formula."""
    said = statements(lead, page.choices)
    if not said:
        return ALWAYS
    if said[-1].condition == ALWAYS and re.search(r"阶段|\b(?:during|training)\b", said[-1].text.text, re.I):
        return UNREADABLE
    return said[-1].condition
