"""Text that remembers where each of its characters came from."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from twindoc.text.source import Source, Span

_HasText = TypeVar("_HasText", bound=Any)
_TAB = 8  # columns
_CONTROLS = re.compile("[\0\v\f\r\x1c-\x1e\x85\u2028\u2029]")


class Escape(int):
    """The offset of a character that the file spells with several, such as `\\n`."""

    end: int


def _end_of(offset: int) -> int:
    return offset.end if type(offset) is Escape else offset + 1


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
        return Span(self.offsets[start], max(self.offsets[start], _end_of(self.offsets[end - 1])))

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
                offsets += [offset] * (_TAB - len(offsets) % _TAB if character == "\t" else 1)
            return Line(text.expandtabs(), [*offsets, self.offsets[len(text)]])
        return Line(text, offsets[: len(text) + 1])


class Change(NamedTuple):
    """Put `text` in place of some characters of a line. Both are as read, not as the file has them."""

    line: Line
    start: int
    end: int
    text: str

    @property
    def old(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.line.span(self.start, self.end)

    def stretches(self) -> list[Span]:
        """Where the old characters stand. Quotes or a margin may part them."""
        spans = [self.line.span(self.start, self.start)]
        for offset in self.line.offsets[self.start : self.end]:
            if offset <= spans[-1].end:
                spans[-1] = Span(spans[-1].start, _end_of(offset))
            else:
                spans.append(Span(offset, _end_of(offset)))
        return spans

    def is_written(self, source: Source) -> bool:
        """Does the text in and beside it stand in the file? Generated text does not."""
        first = max(0, self.start - 1)
        around = self.line.cut(first, min(len(self.line.text), self.end + 1))
        places = [pair for pair in zip(around.text, around.offsets, strict=False) if not pair[0].isspace()]
        is_there = all(type(at) is Escape or source.text.startswith(seen, at) for seen, at in places)
        return is_there and "\n" not in self.old and len({at for _, at in places}) == len(places)


def changed(lines: Iterable[Line], changes: Iterable[Change]) -> list[str]:
    """The text of each line after changes, which may have been made through other cuts of the same text."""
    pending = sorted((change.span.start, change.old, change.text) for change in changes)
    places = [place for place, _, _ in pending]
    texts = []
    for line in lines:
        text = line.text
        own = pending[bisect_left(places, line.start) : bisect_right(places, line.offsets[-1])]
        for place, old, new in reversed(own if line.start < line.offsets[-1] else []):
            start = text.find(old, bisect_left(line.offsets, place))
            text = text if start < 0 else text[:start] + new + text[start + len(old) :]
        texts.append(text)
    return texts


def _as_in_python(escape: str) -> str:
    return codecs.decode(re.sub(r"\r\n?", "\n", escape), "unicode_escape")


def unescaped(written: Line, escapes: re.Pattern[str], meaning: Callable[[str], str] = _as_in_python) -> Line:
    """The value of a string, from what stands between its quotes."""
    pieces, done = [], 0
    for match in escapes.finditer(written.text):
        offset = Escape(written.offsets[match.start()])
        offset.end = written.offsets[match.end()]
        pieces += [written.cut(done, match.start()), Line.near(meaning(match[0]), offset)]
        done = match.end()
    return Line.join([*pieces, written.cut(done)], "")


def unwrapped(text: str) -> str:
    """Between Chinese characters, the end of a line is no space."""
    return " ".join(re.sub(r"(?<=[^\0-\x7f])\s*\n\s*(?=[^\0-\x7f])", "", text).split())


def source_lines(source: Source) -> list[Line]:
    return list(map(Line.at, source.lines, source.line_starts))


def dedented(lines: Sequence[_HasText]) -> list[_HasText]:
    margin = min((line.indent for line in lines if line.text), default=0)
    return [line.cut(min(margin, len(line.text))) for line in lines]


def trimmed(lines: Sequence[_HasText]) -> list[_HasText]:
    """Without the blank lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.text]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []
