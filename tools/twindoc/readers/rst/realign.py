"""Keeps titles' underlines and tables' borders in line with edited text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from twindoc.document import Block, Document, Kind
from twindoc.text.lines import Change, Line
from twindoc.text.memos import memo
from twindoc.text.source import Source
from twindoc.text.width import width


def realign(document: Document, block: Block, changes: Sequence[Change]) -> list[Change]:
    if block.kind is Kind.TABLE and not block.name:
        return list(_borders(*_table(document.source, block), changes))
    if block.kind is Kind.TITLE and block.run and block.parent and block.parent.kind is Kind.SECTION:
        return list(_underlines(document, block.run, changes))
    return []


def _within(line: Line, changes: Sequence[Change]) -> list[Change]:
    start, end = line.span()
    return [change for change in changes if start <= change.span.start <= end]


def _growth(change: Change) -> int:
    return width(change.text) - width(change.old)


def _underlines(document: Document, title: Line, changes: Sequence[Change]) -> Iterator[Change]:
    """An underline that fitted exactly still does; a longer one grows only if it must."""
    growth = sum(map(_growth, _within(title, changes)))
    if not growth:
        return
    index = document.line_index(title.start)
    below = document.lines[min(index + 1, len(document.lines) - 1)]
    over, under = document.lines[max(0, index - 1)].strip(), below.strip()
    needed = width(document.lines[index].text) - below.indent
    length = len(under.text)
    if length == needed or needed < length < needed + growth:
        for line in (over, under) if over.text == under.text else (under,):
            if not _within(line, changes):
                yield Change(line, 0, len(line.text), under.text[0] * (needed + growth))


@memo(1)  # each fix to a table asks again
def _table(source: Source, block: Block) -> tuple[list[_Row], list[int]]:
    """Its rows, and the columns at which its cells end."""
    lines = [line.strip() for line in block.lines if line.text]
    is_grid = lines[0].text.startswith("+")
    margin = min(source.position(line.start)[1] for line in lines)
    rows = [_Row(line, source.position(line.start)[1] - margin, is_grid) for line in lines]
    if not is_grid:  # the last column of a simple table has no edge
        return rows, [match.end() for match in re.finditer("=+", lines[0].text)][:-1]
    rules = (line.text for line in lines if line.text[0] == "+")
    return rows, sorted({match.start() for rule in rules for match in re.finditer(r"(?<=[-=])\+", rule)})


def _borders(rows: list[_Row], edges: list[int], changes: Sequence[Change]) -> Iterator[Change]:
    """A cell's padding takes up what it can; past that, its whole column widens."""
    starts = [row.line.start for row in rows]
    grown: Counter[tuple[int, int]] = Counter()  # by row and edge
    for change in changes:
        number = bisect_right(starts, change.span.start) - 1
        edge = rows[number].edge_after(rows[number].column_at(change.span.end), edges)
        if edge is not None:
            grown[number, edge] += _growth(change)
    widened = dict.fromkeys(edges, 0)
    for (number, edge), growth in grown.items():
        widened[edge] = max(widened[edge], growth - rows[number].slack(edge))

    affected = range(len(rows)) if any(widened.values()) else {number for number, _ in grown}
    for number in affected:
        row = rows[number]
        padding: Counter[int] = Counter()
        for edge in edges:  # in a cell that spans columns, the room goes to its end
            if (own := row.edge_after(edge, edges)) is not None:
                padding[own] += widened[edge] - grown[number, edge]
        for edge, amount in padding.items():
            if amount and (index := row.index_of(edge)) < len(row.line.text):
                fill = row.line.text[index - 1] if row.is_rule(index) else " "
                yield Change(row.line, index + min(amount, 0), index, fill * amount)


class _Row:
    """One line of a table, measured in columns."""

    def __init__(self, line: Line, indent: int, is_grid: bool) -> None:
        self.line, self._is_grid = line, is_grid
        self._columns = list(accumulate(map(width, line.text), initial=indent))

    def index_of(self, column: int) -> int:
        return min(bisect_left(self._columns, column), len(self.line.text))

    def column_at(self, offset: int) -> int:
        return self._columns[min(bisect_left(self.line.offsets, offset), len(self.line.text))]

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
        spaces = len(before) - len(before.rstrip(" "))
        return max(0, spaces - self._is_grid) + max(0, edge - self._columns[-1])

    def is_rule(self, index: int) -> bool:
        before = self.line.text[:index]
        if self._is_grid:
            return bool(re.search(r"\+[-=]+$", before))
        return before.endswith(("-", "=")) and set(self.line.text) <= set("-= ")
