"""Text that remembers where each of its characters came from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from twindoc.text.source import Source, Span

_CONTROLS = re.compile("[\0\v\f\x1c-\x1e\x85\u2028\u2029]")


@dataclass(slots=True, eq=False)
class Line:
    """`offsets` has one entry for each character, and one more for the place after the last."""

    text: str
    offsets: Sequence[int]

    @classmethod
    def at(cls, text: str, start: int) -> Line:
        return cls(text, range(start, start + len(text) + 1))

    @classmethod
    def near(cls, text: str, offset: int) -> Line:
        """Generated text, which can be reported at a place but has none of its own."""
        return cls(text, [offset] * (len(text) + 1))

    @classmethod
    def join(cls, lines: Sequence[Line], separator: str = "\n") -> Line:
        if len(lines) == 1:
            return lines[0]
        texts: list[str] = []
        offsets: list[int] = []
        for line in lines:
            if not separator:
                del offsets[-1:]
            texts.append(line.text)
            offsets += line.offsets
        return cls(separator.join(texts), offsets or [0])

    def cut(self, start: int, end: int | None = None) -> Line:
        end = len(self.text) if end is None else end
        return Line(self.text[start:end], self.offsets[start : end + 1])

    def split(self) -> list[Line]:
        return [self.cut(*match.span()) for match in re.finditer("^.*", self.text, re.MULTILINE)]

    def strip(self) -> Line:
        end = len(self.text.rstrip())
        return self.cut(min(self.indent, end), end)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where these characters stand in the source."""
        end = len(self.text) if end is None else end
        if start == end:
            return Span(self.offsets[start], self.offsets[start])
        return Span(self.offsets[start], max(self.offsets[start], self.offsets[end - 1] + 1))

    @property
    def start(self) -> int:
        return self.offsets[0]

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def normalised(self) -> Line:
        """As docutils reads it: tabs expanded, and no space at the end."""
        if self.text.isprintable() and not self.text.endswith(" "):
            return self
        text, offsets = _CONTROLS.sub(" ", self.text).rstrip(), self.offsets
        if "\t" in text:
            offsets = []
            for character, offset in zip(text, self.offsets, strict=False):
                offsets += [offset] * (8 - len(offsets) % 8 if character == "\t" else 1)
            return Line(text.expandtabs(), [*offsets, self.offsets[len(text)]])
        return Line(text, offsets[: len(text) + 1])


def source_lines(source: Source) -> list[Line]:
    return list(map(Line.at, source.lines, source.line_starts))


def dedented(lines: Sequence[Line]) -> list[Line]:
    margin = min((line.indent for line in lines if line.text), default=0)
    return [line.cut(min(margin, len(line.text))) for line in lines]


def trimmed(lines: Sequence[Line]) -> list[Line]:
    """Without the blank lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.text]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []
