"""A text file as it was saved, and positions in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\r|\n")


class Span(NamedTuple):
    """Offsets into a source's text, in characters; `end` is one past the last."""

    start: int
    end: int


class Edit(NamedTuple):
    span: Span
    text: str


@dataclass(frozen=True)
class Source:
    """`text` keeps its line ends and tabs, so writing it back changes no other byte."""

    path: Path
    text: str
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    is_guessed: bool = False  # its encoding; a wrong guess would garble whatever is written in it

    def edited(self, edits: Iterable[Edit]) -> Source:
        """A copy with these edits, which must not overlap."""
        pieces, done = [], 0
        for (start, end), text in sorted(edits):
            pieces += [self.text[done:start], text]
            done = end
        return replace(self, text="".join(pieces) + self.text[done:])

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    @cached_property
    def lines(self) -> list[str]:
        """Without their line ends."""
        return _LINE_END.split(self.text)

    def line_number(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line_span(self, number: int) -> Span:
        start = self.line_starts[number - 1]
        return Span(start, start + len(self.lines[number - 1]))

    def line_at(self, offset: int) -> Span:
        return self.line_span(self.line_number(offset))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both counted from 1."""
        number = self.line_number(offset)
        return number, offset - self.line_starts[number - 1] + 1

    def line_end(self, offset: int) -> str:
        """The line end in use just before an offset."""
        previous = self.line_span(max(1, self.line_number(offset) - 1))
        end = _LINE_END.match(self.text, previous.end)
        return end[0] if end else "\n"

    def encoded(self) -> bytes:
        return self.byte_order_mark + self.text.encode(self.encoding)

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]


def unified_diff(path: str, old: Source, new: Source) -> str:
    import difflib  # few runs need it

    lines = difflib.unified_diff(_with_ends(old), _with_ends(new), path, path)
    unended = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + unended for line in lines)


def _with_ends(source: Source) -> list[str]:
    mark = "\ufeff" if source.byte_order_mark else ""
    return re.findall(r".*\n|.+", mark + source.text)
