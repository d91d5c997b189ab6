"""A text file as it was saved, and positions in it."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from twindoc.project.files import file_error, shown, write_atomically
from twindoc.project.language import Text, TwindocError

_LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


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

    @classmethod
    def read(cls, path: Path) -> Source:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise file_error(path, error) from None
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        line = 0
        for encoding in [_MARKS[mark]] if mark else ["utf-8", "gb18030"]:
            try:
                return cls(path, data[len(mark) :].decode(encoding), encoding, mark)
            except UnicodeDecodeError as error:
                line = line or data.count(b"\n", 0, error.start) + 1
        where = f"{shown(path)}:{line}"
        raise TwindocError(
            Text(
                f"{where}: not UTF-8, UTF-16 or GB18030 text",
                f"{where}：不是 UTF-8、UTF-16 或 GB18030 编码的文本",
            )
        )

    def write(self) -> None:
        write_atomically(self.path, self.byte_order_mark + self.text.encode(self.encoding))

    def replace(self, original: Source) -> None:
        """Write, unless someone has saved something else since the original was read."""
        if Source.read(self.path).text not in (original.text, self.text):
            where = shown(self.path)
            raise TwindocError(
                Text(f"{where}: changed meanwhile, so left alone", f"{where}：处理期间被修改，未写入")
            )
        self.write()

    def edited(self, edits: Iterable[Edit]) -> Source:
        """A copy with these edits, which must not overlap."""
        pieces, done = [], 0
        for (start, end), text in sorted(edits):
            pieces += [self.text[done:start], text]
            done = end
        return replace(self, text="".join(pieces) + self.text[done:])

    @cached_property
    def lines(self) -> list[Span]:
        """Each line, without its line end."""
        spans, start = [], 0
        for end in _LINE_END.finditer(self.text):
            spans.append(Span(start, end.start()))
            start = end.end()
        return [*spans, Span(start, len(self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self.lines, (offset, len(self.text) + 1))

    def line_at(self, offset: int) -> Span:
        return self.lines[self.line_number(offset) - 1]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both counted from 1."""
        number = self.line_number(offset)
        return number, offset - self.lines[number - 1].start + 1

    def line_end(self, offset: int) -> str:
        """The line end in use just before an offset."""
        previous = self.lines[max(0, self.line_number(offset) - 2)]
        end = _LINE_END.match(self.text, previous.end)
        return end[0] if end else "\n"

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]
