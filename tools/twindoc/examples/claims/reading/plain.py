"""Prose with the differences of markup, punctuation and spacing taken out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from twindoc.document import InlineKind, Run
from twindoc.text.lines import Line

_SAME = str.maketrans('（）［］，：；“”‘’"−–—＊\n', "()[],:;'''''---* ")
_WIDE = r"[^\x00-\x7f]"
_NOISE = re.compile(rf"[`$]|\\(?=[_*. ])|\\(?:left|right)\b|(?<={_WIDE}) +| +(?={_WIDE})|(?<= ) +")
_END = re.compile(r"[。;]|(?<!\.)(?<!\be\.g)(?<!\bi\.e)\.(?: |$|(?=[^\x00-\x7f]))")
_BRACKET_OR_COMMA = re.compile(r"[][(),]")


def plain(runs: Sequence[Run]) -> Line:
    """Each run ends a sentence, unless it ends with a colon. No space stands beside a Chinese character."""
    pieces = []
    for run in runs:
        pieces.append(_without_markup(run))
        joint = " " if run.text.rstrip().endswith((":", "：")) else "。"
        pieces.append(Line.near(joint, run.offsets[-1]))
    line = Line.join(pieces, "")
    line = Line(line.text.translate(_SAME), line.offsets)
    return without(line, [match.span() for match in _NOISE.finditer(line.text)])


def _without_markup(run: Run) -> Line:
    gone = []
    for inline in run.inlines:
        if inline.kind is not InlineKind.BROKEN:
            start, end = inline.prose or inline.content
            gone += [(inline.start, start), (end, inline.end)]
    return without(run, sorted(gone))


def without(line: Line, spans: list[tuple[int, int]]) -> Line:
    pieces, position = [], 0
    for start, end in spans:
        pieces.append(line.cut(position, max(start, position)))
        position = max(end, position)
    return Line.join([*pieces, line.cut(position)], "")


def sentences(text: Line) -> Iterator[Line]:
    start = 0
    for end in _END.finditer(text.text + "。"):
        sentence = text.cut(min(start, end.start()), end.start()).strip()
        start = end.end()
        if sentence.text:
            yield sentence


def clause_spans(text: str) -> Iterator[tuple[int, int]]:
    """Commas part clauses, except within brackets."""
    depth = start = 0
    for mark in _BRACKET_OR_COMMA.finditer(text):
        if mark[0] != ",":
            depth = depth + 1 if mark[0] in "([" else max(0, depth - 1)
        elif not depth:
            yield start, mark.start()
            start = mark.end()
    yield start, len(text)


def items(text: str) -> list[str]:
    """Of a list whose brackets have been taken off."""
    return [item for start, end in clause_spans(text) if (item := text[start:end].strip())]


def clause_before(text: str, position: int) -> str:
    """The words that lead up to a place, from the start of its clause."""
    start = max(start for start, _ in clause_spans(text) if start <= position)
    return text[start:position].lstrip()


def pattern(source: str) -> re.Pattern[str]:
    """For plain text, in which a Latin word ends where Chinese begins."""
    return re.compile(source, re.ASCII | re.IGNORECASE)
