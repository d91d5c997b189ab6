"""What the editor has open, and the way between its positions and a file's offsets."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path

from lsprotocol import types

from twindoc.readers import notebook
from twindoc.text.lines import Line, source_lines
from twindoc.text.source import Edit, Source, Span

_MARK = "\ufeff"  # the byte order mark, which some editors send
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # codec, and bytes


@dataclass(frozen=True, eq=False)
class EditorText:
    """One text of the editor's: a file, or a notebook's cell.

    pygls would keep these too, but it ends lines at form feeds and the like, which editors do not.
    """

    uri: str
    version: int
    language: str
    source: Source
    encoding: str  # in whose units the editor counts columns

    def changed(self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> EditorText:
        part = self
        for change in changes:
            span = Span(0, len(part.source.text))
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = Span(part._offset(change.range.start), part._offset(change.range.end))
            part = replace(part, source=part.source.edited([Edit(span, change.text)]))
        return replace(part, version=version)

    def line_and_column(self, position: types.Position) -> tuple[int, int]:
        """In characters, from 0. A position past the end stands for the end."""
        lines, units = self.source.lines, self._units
        if position.line >= len(lines):
            return len(lines) - 1, len(lines[-1])
        line = lines[position.line]
        return position.line, bisect_left(range(len(line)), position.character, key=lambda n: units(line[:n]))

    def position(self, line: int, column: int) -> types.Position:
        return types.Position(line, self._units(self.source.lines[line][:column]))

    def edits_to(self, text: str) -> list[types.TextEdit]:
        """Small ones, so that the cursor and the editor's marks stay where they are."""
        return [
            types.TextEdit(types.Range(*map(self._position_at, span)), new)
            for span, new in _differences(self.source, replace(self.source, text=text))
        ]

    def _units(self, text: str) -> int:
        codec, size = _UNITS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def _offset(self, position: types.Position) -> int:
        line, column = self.line_and_column(position)
        return self.source.line_starts[line] + column

    def _position_at(self, offset: int) -> types.Position:
        line, column = self.source.position(offset)
        return self.position(line - 1, column - 1)


Edits = dict[EditorText, list[types.TextEdit]]


@dataclass(frozen=True, eq=False)
class Buffer:
    """A file as it would be saved."""

    path: Path
    parts: tuple[EditorText, ...]
    has_cells: bool = False

    @cached_property
    def source(self) -> Source:
        if not self.has_cells:
            return Source(self.path, self.parts[0].source.text.removeprefix(_MARK))
        # Laid out as Jupyter does it, since the baseline knows a finding by its line.
        cells = [
            {
                "cell_type": "markdown" if part.language == "markdown" else "code",
                "source": _lines_with_ends(part.source),
            }
            for part in self.parts
        ]
        return Source(self.path, json.dumps({"cells": cells}, ensure_ascii=False, indent=1))

    @cached_property
    def _lines(self) -> dict[EditorText, list[Line]]:
        """Each part's, with their places in `source`."""
        if self.has_cells:
            cells = zip(self.parts, notebook.load(self.source)["cells"], strict=True)
            return {part: notebook.located(self.source, cell["source"]) for part, cell in cells}
        first, *others = source_lines(self.source)
        if self._mark:
            first = Line.join([Line.near(_MARK, 0), first], "")
        return {self.parts[0]: [first, *others]}

    @property
    def _mark(self) -> str:
        return _MARK if self.parts[0].source.text.startswith(_MARK) else ""

    def part(self, uri: str) -> EditorText:
        return next(each for each in self.parts if each.uri == uri)

    def offset(self, uri: str, position: types.Position) -> int:
        part = self.part(uri)
        line, column = part.line_and_column(position)
        return self._lines[part][line].offsets[column]

    def place(self, span: Span) -> tuple[EditorText, types.Range]:
        index = bisect_right(self.parts, span.start, key=lambda part: self._lines[part][0].start)
        part = self.parts[max(0, index - 1)]
        return part, types.Range(self._position(part, span.start), self._position(part, span.end))

    def _position(self, part: EditorText, offset: int) -> types.Position:
        lines = self._lines[part]
        line = max(0, bisect_right(lines, offset, key=lambda each: each.start) - 1)
        return part.position(line, max(0, bisect_right(lines[line].offsets, offset) - 1))

    def edits_to(self, text: str) -> Edits:
        """What the editor must do for `source` to become this text."""
        if self.has_cells:
            texts = ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
        else:
            texts = [self._mark + text]
        pairs = zip(self.parts, texts, strict=True)
        return {part: part.edits_to(new) for part, new in pairs if new != part.source.text}


def difference(old: str, new: str) -> Edit:
    """The one edit that makes the old text the new."""
    start = len(commonprefix([old, new]))  # noqa: RUF071 (these are texts, not paths)
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
    return Edit(Span(start, len(old) - end), new[start : len(new) - end])


def _differences(old: Source, new: Source) -> Iterator[Edit]:
    olds, news = _lines_with_ends(old), _lines_with_ends(new)
    for tag, first, end, new_first, new_end in SequenceMatcher(None, olds, news).get_opcodes():
        if tag == "equal":
            continue
        start = old.line_starts[first] if first < len(olds) else len(old.text)
        before, after = olds[first:end], news[new_first:new_end]
        if len(before) != len(after):
            yield Edit(Span(start, start + sum(map(len, before))), "".join(after))
            continue
        for line, new_line in zip(before, after, strict=True):
            (left, right), text = difference(line, new_line)
            if line != new_line:
                yield Edit(Span(start + left, start + right), text)
            start += len(line)


def _lines_with_ends(source: Source) -> list[str]:
    return [source.text[start:end] for start, end in pairwise([*source.line_starts, len(source.text)])]
