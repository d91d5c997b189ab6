"""Keeps titles' underlines and tables' borders in line with edited text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from twindoc.document import Document, Kind
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span
from twindoc.text.width import width


def realign(document: Document, edits: Sequence[Edit]) -> list[Edit]:
    more: list[Edit] = []
    for title in document.all(Kind.TITLE):
        if title.run and title.parent and title.parent.kind is Kind.SECTION:
            more += _underlines(document, title.run, edits)
    for table in document.all(Kind.TABLE):
        more += _borders(document.source, [line.strip() for line in table.lines if line.text], edits)
    return more


def _within(line: Line, edits: Sequence[Edit]) -> list[Edit]:
    start, end = line.span()
    return [edit for edit in edits if start <= edit.span.start <= end]


def _growth(source: Source, edit: Edit) -> int:
    return width(edit.text) - width(source[edit.span])


def _underlines(document: Document, title: Line, edits: Sequence[Edit]) -> Iterator[Edit]:
    """An underline that fitted exactly still does; a longer one grows only if it must."""
    growth = sum(_growth(document.source, edit) for edit in _within(title, edits))
    if not growth:
        return
    index = document.line_index(title.start)
    under = document.lines[min(index + 1, len(document.lines) - 1)].strip()
    over = document.lines[max(0, index - 1)].strip()
    needed = (
        width(document.lines[index].text) - document.lines[min(index + 1, len(document.lines) - 1)].indent
    )
    length = len(under.text)
    if length == needed or needed < length < needed + growth:
        for line in (over, under) if over.text == under.text else (under,):
            if not _within(line, edits):
                yield Edit(line.span(), under.text[0] * (needed + growth))


def _borders(source: Source, lines: list[Line], edits: Sequence[Edit]) -> Iterator[Edit]:
    """A cell's padding takes up what it can; past that, its whole column widens."""
    if not any(_within(line, edits) for line in lines):
        return
    is_grid = lines[0].text.startswith("+")
    margin = min(source.position(line.start)[1] for line in lines)
    rows = [_Row(line, source.position(line.start)[1] - margin, is_grid) for line in lines]
    if is_grid:
        edges = sorted(
            {
                m.start()
                for line in lines
                if line.text[0] == "+"
                for m in re.finditer(r"(?<=[-=])\+", line.text)
            }
        )
    else:  # the last column of a simple table has no edge
        edges = [match.end() for match in re.finditer("=+", lines[0].text)][:-1]

    grown: Counter[tuple[int, int]] = Counter()  # by row and edge
    for number, row in enumerate(rows):
        for edit in _within(row.line, edits):
            if (edge := row.edge_after(row.column_at(edit.span.end), edges)) is not None:
                grown[number, edge] += _growth(source, edit)
    widened = dict.fromkeys(edges, 0)
    for (number, edge), growth in grown.items():
        widened[edge] = max(widened[edge], growth - rows[number].slack(edge))

    for number, row in enumerate(rows):
        padding: Counter[int] = Counter()
        for edge in edges:  # in a cell that spans columns, the room goes to its end
            if (own := row.edge_after(edge, edges)) is not None:
                padding[own] += widened[edge] - grown[number, edge]
        for edge, amount in padding.items():
            if amount and (index := row.index_of(edge)) < len(row.line.text):
                place = row.line.offsets[index]
                fill = row.line.text[index - 1] if row.is_rule(index) else " "
                yield Edit(Span(place + min(amount, 0), place), fill * amount)


class _Row:
    """One line of a table, measured in columns."""

    def __init__(self, line: Line, indent: int, is_grid: bool) -> None:
        self.line, self._is_grid = line, is_grid
        self._columns = list(accumulate(map(width, line.text), initial=indent))

    def index_of(self, column: int) -> int:
        return next(
            (index for index, each in enumerate(self._columns) if each >= column), len(self.line.text)
        )

    def column_at(self, offset: int) -> int:
        return next(
            (c for c, each in zip(self._columns, self.line.offsets, strict=True) if each >= offset),
            self._columns[-1],
        )

    def edge_after(self, column: int, edges: list[int]) -> int | None:
        walls = ("|", "+") if self._is_grid else (" ", "")
        for edge in edges:
            index = self.index_of(edge)
            if edge >= column and (edge <= self._columns[0] or self.line.text[index : index + 1] in walls):
                return edge
        return None

    def slack(self, edge: int) -> int:
        """The padding that a cell can spare; in a grid, one space stays before the border."""
        before = self.line.text[: self.index_of(edge)]
        return max(0, len(before) - len(before.rstrip(" ")) - self._is_grid) + max(
            0, edge - self._columns[-1]
        )

    def is_rule(self, index: int) -> bool:
        rule = r"\+[-=]+$" if self._is_grid else r"^[-= ]*[-=]$"
        return bool(re.search(rule, self.line.text[:index])) and (
            self._is_grid or set(self.line.text) <= set("-= ")
        )
