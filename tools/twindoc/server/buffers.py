"""What the editor has open, and the way between its positions and a file's offsets."""

from __future__ import annotations

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from lsprotocol import types
from rapidfuzz.distance import Postfix, Prefix

from twindoc.readers import notebook
from twindoc.text.lines import Line, unescaped
from twindoc.text.source import Edit, Source, Span

_MARK = "\ufeff"  # the byte order mark, which some editors send
_ESCAPE = re.compile(r"\\u\w{4}|\\.")  # as `json.dumps` writes them: each is one character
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
                span = Span(part.offset(change.range.start), part.offset(change.range.end))
            part = replace(part, source=part.source.edited([Edit(span, change.text)]))
        return replace(part, version=version)

    def offset(self, position: types.Position) -> int:
        """A position past the end, of its line or of the text, stands for that end."""
        if position.line >= len(self.source.lines):
            return len(self.source.text)
        line = self.source.lines[position.line]
        column = bisect_left(range(len(line)), position.character, key=lambda n: self._units(line[:n]))
        return self.source.line_starts[position.line] + column

    def position(self, offset: int) -> types.Position:
        line, column = self.source.position(offset)
        return types.Position(line - 1, self._units(self.source.lines[line - 1][: column - 1]))

    def edits_to(self, text: str) -> list[types.TextEdit]:
        """Small ones, so that the cursor and the editor's marks stay where they are."""
        olds, news = _lines_with_ends(self.source), _lines_with_ends(Source(Path(), text))
        starts, edits = [*self.source.line_starts, len(self.source.text)], []
        for tag, first, end, new_first, new_end in SequenceMatcher(None, olds, news).get_opcodes():
            if end - first != new_end - new_first:
                edits.append(Edit(Span(starts[first], starts[end]), "".join(news[new_first:new_end])))
            elif tag != "equal":
                for line, new in zip(range(first, end), news[new_first:new_end], strict=True):
                    if olds[line] != new:
                        edits.append(difference(olds[line], new, starts[line]))
        return [types.TextEdit(types.Range(*map(self.position, span)), new) for span, new in edits]

    def _units(self, text: str) -> int:
        codec, size = _UNITS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size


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
    def _offsets(self) -> dict[EditorText, Sequence[int]]:
        """Where each character of each part, and its end, stand in `source`."""
        if not self.has_cells:
            return {self.parts[0]: range(-len(self._mark), len(self.source.text) + 1)}
        offsets = {}
        for part, cell in zip(self.parts, notebook.load(self.source)["cells"], strict=True):
            strings = (Line.at(self.source.text[each.written], each.written.start) for each in cell["source"])
            offsets[part] = Line.join([unescaped(each, _ESCAPE) for each in strings], "").offsets
        return offsets

    @property
    def _mark(self) -> str:
        return _MARK if self.parts[0].source.text.startswith(_MARK) else ""

    def part(self, uri: str) -> EditorText:
        return next(each for each in self.parts if each.uri == uri)

    def offset(self, uri: str, position: types.Position) -> int:
        part = self.part(uri)
        return max(0, self._offsets[part][part.offset(position)])

    def place(self, span: Span) -> tuple[EditorText, types.Range]:
        index = bisect_right(self.parts, span.start, key=lambda part: self._offsets[part][0])
        part = self.parts[max(0, index - 1)]
        start, end = (max(0, bisect_right(self._offsets[part], each) - 1) for each in span)
        return part, types.Range(part.position(start), part.position(end))

    def edits_to(self, text: str) -> Edits:
        """What the editor must do for `source` to become this text."""
        if self.has_cells:
            texts = ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
        else:
            texts = [self._mark + text]
        pairs = zip(self.parts, texts, strict=True)
        return {part: part.edits_to(new) for part, new in pairs if new != part.source.text}


def difference(old: str, new: str, offset: int = 0) -> Edit:
    """The one edit that makes the old text, which stands at an offset, the new."""
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    return Edit(Span(offset + start, offset + len(old) - end), new[start : len(new) - end])


def _lines_with_ends(source: Source) -> list[str]:
    return [source.text[start:end] for start, end in pairwise([*source.line_starts, len(source.text)])]
