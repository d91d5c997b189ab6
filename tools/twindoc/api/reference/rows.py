"""Lines of reST that remember which line of which docstring they came from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from twindoc.readers.python.napoleon import as_regular_rst
from twindoc.text.lines import Line
from twindoc.text.source import Source

_FOOTNOTE = re.compile(r"^ *\.\. \[(\d+)\]", re.MULTILINE)


class Row(NamedTuple):
    text: str
    owner: str = ""  # of the docstring; empty for a line that nobody wrote
    line: int = 0  # the docstring's first is 0

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def saying(self, text: str) -> Row:
        return self._replace(text=text)

    def cut(self, start: int) -> Row:
        return self.saying(self.text[start:])


BLANK = Row("")


def rows_of(text: str, owner: str = "", line: int = 0) -> list[Row]:
    return [Row(each, owner, line) for each in text.split("\n")]


def text_of(rows: Iterable[Row]) -> str:
    return "\n".join(row.text for row in rows)


def converted(source: Source, lines: Sequence[Line]) -> list[Row]:
    """Some lines of a docstring, in any of the three styles, as plain reST. Its path is its owner's name."""
    name, rst = str(source.path), as_regular_rst(lines)
    rows = [Row(line.text.rstrip(), name, source.line_number(line.start) - 1) for line in rst]
    # Each docstring counts its footnotes from 1, and a page may hold several docstrings.
    for number in _FOOTNOTE.findall(source.text):
        mention = re.compile(rf"\[{number}\](?=_)|(?<=\.\. )\[{number}\]")
        label = f"[#{name.rpartition('.')[2].strip('_') or 'note'}-{number}]"
        rows = [row.saying(mention.sub(label, row.text)) for row in rows]
    return rows


def indented(rows: Iterable[Row], margin: int = 3) -> list[Row]:
    return [row.saying(" " * margin + row.text) if row.text else row for row in rows]


def joined(blocks: Iterable[Sequence[Row]]) -> list[Row]:
    """With a blank line between each two."""
    return [row for block in blocks if block for row in (BLANK, *block)][1:]
