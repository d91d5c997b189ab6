"""From a report to a finding: lines and columns, and the line with its fault underlined."""

from __future__ import annotations

import re
import zlib
from functools import cache
from typing import Any

from docutils.utils import column_width

from twindoc.findings import Finding
from twindoc.lint.engine import Report
from twindoc.project.language import Language, Text
from twindoc.project.source import Edit, Source, Span

_CONTEXT = 24  # characters on each side: pages often hold a whole paragraph on one line
_LONGEST = 60
_NEIGHBOURS = 12
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029]")
_width = cache(column_width)  # of one character
_FIX = {True: Text("   fix", "  修改"), False: Text("  fix?", "  建议")}


def finding(path: str, source: Source, report: Report, language: Language) -> Finding:
    fix = None
    if report.edits:
        fix = {"safe": report.safe, "edits": [_edit(source, edit) for edit in report.edits]}
    return Finding(
        path,
        *source.position(report.span.start),
        *source.position(report.span.end),
        report.rule.name,
        report.rule.severity,
        _UNPRINTABLE.sub(" ", report.message.say(language)),
        fix,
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


def _edit(source: Source, edit: Edit) -> dict[str, Any]:
    line, column = source.position(edit.span.start)
    end_line, end_column = source.position(edit.span.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column, "text": edit.text}


def _excerpt(source: Source, report: Report, language: Language) -> str:
    start = report.span.start
    line = source.line_at(start)
    end = max(start, min(report.span.end, line.end, start + _LONGEST))
    first, last = max(line.start, start - _CONTEXT), min(line.end, end + _CONTEXT)
    lead, trail = "..." * (first > line.start), "..." * (last < line.end)
    text = _UNPRINTABLE.sub(" ", source.text[first:last])
    marks = " " * (len(lead) + sum(map(_width, text[: start - first])))
    marks += "^" * max(1, sum(map(_width, text[start - first : end - first])))
    rows = [f"{source.line_number(start):>6} | {lead}{text}{trail}", f"       | {marks}"]
    edits = [
        Edit(Span(a - first, b - first), new) for (a, b), new in report.edits if first <= a and b <= last
    ]
    if edits and not any("\n" in edit.text or "\r" in edit.text for edit in edits):
        fixed = _UNPRINTABLE.sub(" ", Source(source.path, text).edited(edits).text)
        rows.append(f"{_FIX[report.safe].say(language)} | {lead}{fixed}{trail}")
    return "\n".join(rows)
