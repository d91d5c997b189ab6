"""Carries positions through docutils.

docutils keeps a source name beside every line, however it slices and dedents them. Here the located line
stands in for that name, as its origin; whatever docutils makes of the line is a suffix of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from docutils.statemachine import StringList
from docutils.utils import column_indices

from twindoc.text.lines import Line

_PAD = "\0"  # docutils puts one after each wide character of a table


class Lines(StringList):
    @classmethod
    def of(cls, lines: Sequence[Line]) -> Lines:
        origins: list[Any] = list(zip(lines, range(len(lines)), strict=True))
        return cls([line.text for line in lines], items=origins)

    def get_2D_block(self, top: int, left: int, bottom: int, right: int, strip_indent: bool = True) -> Any:
        """Cut out a table cell, whose lines are origins of their own."""
        cell = super().get_2D_block(top, left, bottom, right, strip_indent)
        for index, text in enumerate(cell.data):
            origin, number = cell.items[index]
            padded = self.data[top + index]
            columns = column_indices(padded)
            start = max(0, padded.find(text, columns[left] if left < len(columns) else left))
            row = within(origin, padded.replace(_PAD, ""))
            start = min(start - padded.count(_PAD, 0, start), len(row.text))
            piece = row.cut(start, min(start + len(text.replace(_PAD, "")), len(row.text)))
            cell.items[index] = cast(str, piece), number
        return cell


def within(origin: Any, text: str) -> Line:
    """The end of the origin's line that docutils has cut this text from."""
    line: Line = origin
    if text == line.text:
        return line
    start = line.text.rfind(text)
    return line.cut(start, start + len(text)) if start >= 0 else Line.near(text, line.start)


def located(lines: StringList) -> list[Line]:
    return [within(origin, text) for text, (origin, _) in zip(lines.data, lines.items, strict=True)]
