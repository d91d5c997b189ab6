"""A finding as people read it: its line, with the fault underlined, and the line as fixed."""

from __future__ import annotations

import re

from twindoc.findings import SEVERITY_NAMES, Finding
from twindoc.project.messages import Language, Text
from twindoc.text.width import width

_CONTEXT = 24  # characters on each side: pages often hold a whole paragraph on one line
_LONGEST = 60
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029]")
_WITHHELD = Text("no fix | ", "不修改 | ")
_FIX = {True: Text("   fix", "  修改"), False: Text("  fix?", "  建议")}


def explain(finding: Finding, language: Language) -> str:
    severity = SEVERITY_NAMES[finding.severity].say(language)
    place = f"{finding.path}:{finding.line}:{finding.column}"
    cell = (
        Text(f" (cell {finding.cell})", f"（第 {finding.cell} 个单元格）").say(language)
        if finding.cell
        else ""
    )
    lines = [f"{place}: {severity} {finding.rule}: {finding.message}{cell}", _excerpt(finding, language)]
    if finding.withheld:
        lines.append(_WITHHELD.say(language) + finding.withheld)
    return "\n".join(lines)


def _excerpt(finding: Finding, language: Language) -> str:
    line, start = finding.source_line, finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    end = max(start, min(end, start + _LONGEST))
    first, last = max(0, start - _CONTEXT), end + _CONTEXT
    lead, trail = "..." if first else "", "..." if last < len(line) else ""
    text = printable(line[first:last])
    marks = " " * width(lead + text[: start - first]) + "^" * max(1, width(text[start - first : end - first]))
    excerpt = f"{finding.line:>6} | {lead}{text}{trail}\n       | {marks}"

    edits = [
        (column - 1 - first, end_column - 1 - first, new)
        for number, column, end_number, end_column, new in finding.edits
        if number == end_number == finding.line and first < column and end_column - 1 <= last
    ]
    if not edits or not all(new.isprintable() for _, _, new in edits):
        return excerpt
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return f"{excerpt}\n{_FIX[finding.safe].say(language)} | {lead}{text}{trail}"


def printable(text: str) -> str:
    """At equal length, and with nothing that a terminal would obey."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)
