"""A parsed page: blocks, and the runs of inline text in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from twindoc.pages.lines import Line
from twindoc.pages.prose import HAS_HAN, KANA, PENDING, Run
from twindoc.project.source import Source, Span

CODE_DIRECTIVES = ("code", "code-block", "sourcecode")


@dataclass(eq=False, slots=True)
class Block:
    """One docutils element, named as docutils names it; every directive is of the kind "directive"."""

    kind: str
    parent: Block | None = field(default=None, repr=False)
    children: list[Block] = field(default_factory=list)
    run: Run | None = None  # of a paragraph, title, term and the like
    lines: Sequence[Line] = ()  # as written: code, tables, and all that starts with ..
    name: str = ""  # of a directive or target
    argument: Sequence[Line] = ()  # of a directive
    options: dict[str, str] = field(default_factory=dict)
    body: Sequence[Line] = ()
    opaque: bool = False  # an unknown directive: its body may be anything

    def walk(self) -> Iterator[Block]:
        pending = [self]
        while pending:
            yield (block := pending.pop())
            pending += reversed(block.children)

    def ancestors(self) -> Iterator[Block]:
        block = self.parent
        while block:
            yield block
            block = block.parent

    def runs(self) -> list[Run]:
        return [block.run for block in self.walk() if block.run]

    @property
    def span(self) -> Span:
        pieces = [line for block in self.walk() for line in (block.run, *block.lines) if line and line.text]
        spans = [piece.span() for piece in pieces] or [Span(0, 0)]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    @property
    def is_code(self) -> bool:
        is_directive = self.kind == "directive" and self.name in CODE_DIRECTIVES
        return is_directive or self.kind in ("literal_block", "doctest_block")

    @property
    def code(self) -> Sequence[Line]:
        return self.body if self.kind == "directive" else self.lines


class Problem(NamedTuple):
    """One of docutils' own complaints: level 1 is a hint, 2 a warning, 3 and 4 are errors."""

    level: int
    message: str
    span: Span


@dataclass(eq=False)
class Page:
    source: Source
    lines: list[Line]
    root: Block
    problems: list[Problem]

    @cached_property
    def blocks(self) -> list[Block]:
        return list(self.root.walk())

    @cached_property
    def runs(self) -> list[Run]:
        return [block.run for block in self.blocks if block.run]

    def directives(self, *names: str) -> list[Block]:
        return [b for b in self.blocks if b.kind == "directive" and (b.name in names or not names)]

    def line_index(self, offset: int) -> int:
        """Which of `lines` holds a place in the source."""
        starts = self._line_starts
        return starts[max(0, bisect_right(starts, (offset, len(self.lines))) - 1)][1]

    @cached_property
    def _line_starts(self) -> list[tuple[int, int]]:
        # A docstring's lines may have been reordered, and its blank ones made up.
        return sorted((line.start, index) for index, line in enumerate(self.lines) if line.text) or [(0, 0)]

    @cached_property
    def is_chinese(self) -> bool:
        """Chinese, not Japanese, and more than a few words quoted in an English page."""
        prose = " ".join(run.masked for run in self.runs)
        if PENDING in prose:
            return True
        han = sum(map(len, HAS_HAN.findall(prose)))
        return han > 5 * len(KANA.findall(prose)) and han * 4 >= len(re.findall("[A-Za-z]{2,}", prose))
