"""The cells of a table's rows, and keeping a table that was aligned in line with edited text."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from twindoc.document import Block, Document, Kind
from twindoc.text.lines import Change, Line, changed
from twindoc.text.memos import memo
from twindoc.text.width import width

_WALL = re.compile(r"(?<!\\)\|")


def cells_of(row: Line) -> list[Line]:
    """With their padding. The outer walls may be left out."""
    row = row.strip()
    walls = [-1, *(wall.start() for wall in _WALL.finditer(row.text)), len(row.text)]
    found = [row.cut(left + 1, right) for left, right in pairwise(walls)]
    return found[not found[0].text : len(found) - (not found[-1].text)]


def realign(document: Document, block: Block, changes: Sequence[Change]) -> list[Change]:
    columns, measure = _aligned_columns(block)
    return [change for column in columns for change in _padded(column, changes, measure)]


@memo(1)  # each fix to a table asks again
def _aligned_columns(block: Block) -> tuple[list[tuple[Line, ...]], Callable[[str], int]]:
    rows = list(map(cells_of, block.lines)) if block.kind is Kind.TABLE else []
    columns = list(zip(*rows, strict=True)) if len(set(map(len, rows))) == 1 else []
    for measure in (width, len):  # some formatters count a Chinese character as one column
        if all(len({measure(cell.text) for cell in column}) == 1 for column in columns):
            return columns, measure
    return [], width


def _padded(
    column: Sequence[Line], changes: Sequence[Change], measure: Callable[[str], int]
) -> Iterator[Change]:
    """A cell's padding takes up what it can; past that, its whole column widens."""
    texts = changed(column, changes)
    room = max(measure(column[0].text), *(measure(text) - _spare(text) for text in texts))
    for number, (cell, text) in enumerate(zip(column, texts, strict=True)):
        amount = room - measure(text)
        if not amount:
            continue
        if number == 1:  # the row of dashes, whose colons must stay at its ends
            yield Change(cell, cell.text.index("-") + 1, cell.text.index("-") + 1, "-" * amount)
        elif amount > 0:
            place = 0 if cell.indent > 1 and not cell.text.endswith("  ") else len(cell.text)
            yield Change(cell, place, place, " " * amount)
        else:
            after = min(-amount, max(0, len(cell.text) - len(cell.text.rstrip(" ")) - 1))
            yield Change(cell, len(cell.text) - after, len(cell.text), "")
            if before := -amount - after:
                yield Change(cell, 0, before, "")


def _spare(text: str) -> int:
    """One space stays beside each wall."""
    if not text.strip():
        return 0
    return sum(max(0, len(text) - len(bare) - 1) for bare in (text.lstrip(" "), text.rstrip(" ")))
