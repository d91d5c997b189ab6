"""Carries positions through docutils.

docutils keeps a source name beside every line, however it slices and dedents them. Here that name is an
`Origin`, which holds the located line; whatever docutils makes of the line is a suffix of it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from docutils.statemachine import StringList
from docutils.utils import column_indices

from twindoc.pages.lines import Line

_PAD = "\0"  # docutils puts one after each wide character of a table


class Origin(str):
    __slots__ = ("line",)
    line: Line

    @classmethod
    def of(cls, line: Line) -> Origin:
        origin = cls("page")
        origin.line = line
        return origin


class Lines(StringList):
    @classmethod
    def of(cls, lines: Iterable[Line]) -> Lines:
        lines = list(lines)
        return cls(
            [line.text for line in lines], items=[(Origin.of(line), n) for n, line in enumerate(lines)]
        )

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
            cell.items[index] = Origin.of(piece), number
        return cell


def within(origin: Any, text: str) -> Line:
    """The end of the origin's line that docutils has cut this text from."""
    line: Line = origin.line
    if text == line.text:
        return line
    start = line.text.rfind(text)
    return line.cut(start, start + len(text)) if start >= 0 else Line.near(text, line.start)


def located(lines: StringList) -> list[Line]:
    return [within(origin, text) for text, (origin, _) in zip(lines.data, lines.items, strict=True)]
