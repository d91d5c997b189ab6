"""From a report to a finding: lines and columns, and the line with its fault underlined."""

from __future__ import annotations

import re
import zlib
from functools import cache

from docutils.utils import column_width

from twindoc.findings import Finding
from twindoc.lint.engine import Report
from twindoc.project.language import Language, Text
from twindoc.project.source import Source, Span

_CONTEXT = 24  # characters on each side: pages often hold a whole paragraph on one line
_LONGEST = 60
_NEIGHBOURS = 12
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029]")
_width = cache(column_width)  # of one character
_FIX = {True: Text("   fix", "  修改"), False: Text("  fix?", "  建议")}


def finding(path: str, source: Source, report: Report, language: Language) -> Finding:
    return Finding(
        path,
        *source.position(report.span.start),
        *source.position(report.span.end),
        report.rule.name,
        report.rule.severity,
        _printable(report.message.say(language)),
        report.safe,
        tuple((*source.position(a), *source.position(b), text) for (a, b), text in report.edits),
        _excerpt(source, report, language),
        _fingerprint(source, report.span),
    )


def _fingerprint(source: Source, span: Span) -> str:
    """Checksums of the text before, in and after the fault, on its first line. Baselines store these."""
    line = source.line_at(span.start)
    end = min(span.end, line.end)
    before, inside, after = (
        "".join(source.text[a:b].split())
        for a, b in ((line.start, span.start), (span.start, end), (end, line.end))
    )
    pieces = before[-_NEIGHBOURS:], inside, after[:_NEIGHBOURS]
    return "-".join(f"{zlib.crc32(piece.encode()) & 0xFFFFFF:06x}" for piece in pieces)


def _excerpt(source: Source, report: Report, language: Language) -> str:
    start = report.span.start
    line = source.line_at(start)
    end = max(start, min(report.span.end, line.end, start + _LONGEST))
    first, last = max(line.start, start - _CONTEXT), min(line.end, end + _CONTEXT)
    lead, trail = "..." * (first > line.start), "..." * (last < line.end)
    text = _printable(source.text[first:last])
    marks = " " * (len(lead) + sum(map(_width, text[: start - first])))
    marks += "^" * max(1, sum(map(_width, text[start - first : end - first])))
    rows = [f"{source.line_number(start):>6} | {lead}{text}{trail}", f"       | {marks}"]
    edits = [(a, b, new) for (a, b), new in report.edits if first <= a and b <= last]
    if edits and all(new.isprintable() for _, _, new in edits):
        for a, b, new in sorted(edits, reverse=True):
            text = text[: a - first] + new + text[b - first :]
        rows.append(f"{_FIX[report.safe].say(language)} | {lead}{text}{trail}")
    return "\n".join(rows)


def _printable(text: str) -> str:
    """At equal length, and with nothing that a terminal would obey."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)
