"""Prose with the differences of markup, punctuation and spacing taken out."""

import re
from collections.abc import Iterator, Sequence

from twindoc.document import InlineKind, Run
from twindoc.language.sentences import sentence_spans, spans_between
from twindoc.text.lines import Line

_SAME = str.maketrans('（）［］，：；“”‘’"−–—＊\n', "()[],:;'''''---* ")
_WIDE = r"[^\x00-\x7f]"
_NOISE = re.compile(rf"[`$]|\\(?=[_*. ])|\\(?:left|right)\b|(?<={_WIDE}) +| +(?={_WIDE})|(?<= ) +")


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
    """Without their stops. A semicolon ends one too."""
    for start, end in sentence_spans(text.text):
        sentence = text.cut(start, start + len(text.text[start:end].rstrip("。.")))
        parts = (sentence.cut(*span).strip() for span in spans_between(";", sentence.text))
        yield from (part for part in parts if part.text)


def clause_before(text: str, position: int) -> str:
    """The words that lead up to a place, from the start of its clause."""
    start = max(start for start, _ in spans_between(",", text) if start <= position)
    return text[start:position].lstrip()


def pattern(source: str) -> re.Pattern[str]:
    """For plain text, in which a Latin word ends where Chinese begins."""
    return re.compile(source, re.ASCII | re.IGNORECASE)
