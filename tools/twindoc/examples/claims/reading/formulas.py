"""Finds the equations of a description, and the conditions that lead up to them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from twindoc.document import Block, InlineKind, Kind
from twindoc.examples.claims.maths.equations import Equation, equations
from twindoc.examples.claims.maths.tokens import tokenize, trimmed
from twindoc.examples.claims.reading.conditions import ALWAYS, UNREADABLE, Condition, statements
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern, plain
from twindoc.project.cache import digest
from twindoc.text.lines import Line

_LONGEST = 3000  # characters
_INTRODUCES = pattern(r"(?:计算|返回|公式(?:如下|为)?|\b(?:computes|returns|formula(?: is)?))[: 。]*$")
_ENDS_THERE = pattern(r"$|[。.,]|的值| element-?wise")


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
    """An expression with no left side counts as the result's if it is the only one, and is introduced so."""
    found, bare = [], []
    prose = Line.at("", 0)
    for block in (block for outer in page.description for block in outer.walk()):
        if block.run:
            prose = plain([block.run])
        for tex in _maths(block):
            is_displayed = block.kind is Kind.MATH
            lead = prose.cut(0, sum(offset < tex.start for offset in prose.offsets[:-1]))
            said = tex.start, _condition(lead, page), is_displayed
            found += [Formula(equation, *said) for equation in equations(tex.text)]
            tokens = trimmed(tokenize(tex.text))
            if "=" not in tokens and "x" in tokens and len(tokens) > 1:
                rest = prose.cut(sum(offset < tex.offsets[-1] for offset in prose.offsets[:-1]))
                if _INTRODUCES.search(lead.text) and _ENDS_THERE.match(rest.text):
                    bare.append(Formula(Equation("out", "", [], tokens), *said))
    return bare if len(bare) == 1 and not found else found


def _maths(block: Block) -> Iterator[Line]:
    if block.kind is Kind.MATH:
        pieces = [Line.join([*block.argument, *block.body])]
    elif run := block.run:
        pieces = [run.content(each) for each in run.inlines if each.kind is InlineKind.MATH]
    else:
        pieces = []
    return (piece.strip() for piece in pieces if len(piece.text) < _LONGEST)


def _condition(lead: Line, page: Page) -> Condition:
    """That of the sentence which runs into the formula."""
    said = statements(lead, page.choices)
    if not said:
        return ALWAYS
    if said[-1].condition == ALWAYS and re.search(r"阶段|\b(?:during|training)\b", said[-1].text.text, re.I):
        return UNREADABLE
    return said[-1].condition
