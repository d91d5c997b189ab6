"""Findings as people read them: the line, with the faults underlined, and the line as fixed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from twindoc.findings import SEVERITY_NAMES, Finding
from twindoc.project.messages import Language, Text
from twindoc.text.width import width

_CONTEXT = 24  # characters on each side: pages often hold a whole paragraph on one line
_LONGEST = 60  # characters that are underlined
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029]")
_PHRASE_END = re.compile(r"[，。；：！？]|[,.;:!?](?![!-~])")
_WITHHELD = Text("no fix | ", "不修改 | ")
_FIX = {True: Text("   fix", "  修改"), False: Text("  fix?", "  建议")}

Phrase = list[Finding]


def phrases(findings: Iterable[Finding]) -> list[Phrase]:
    """Neighbours whose fixes can be shown in one line go together. Any other finding is by itself."""
    found: list[Phrase] = []
    for finding in findings:
        if found and _joins(found[-1], finding):
            found[-1].append(finding)
        else:
            found.append([finding])
    return found


def _joins(phrase: Phrase, finding: Finding) -> bool:
    first, both = phrase[0], [*phrase, finding]
    if (first.path, first.line, first.safe) != (finding.path, finding.end_line, finding.safe):
        return False
    if finding.end_column - first.column > _LONGEST or not all(map(_is_fixed_in_place, both)):
        return False
    places = sorted((edit[1], edit[3]) for each in both for edit in each.edits if edit[0] == first.line)
    are_apart = all(end < start for (_, end), (start, _) in pairwise(places))
    ending = _PHRASE_END.search(first.source_line, first.column - 1)
    return are_apart and not (ending and ending.end() < finding.column)


def _is_fixed_in_place(finding: Finding) -> bool:
    own = [edit for edit in finding.edits if edit[0] == finding.line == finding.end_line]
    return bool(own) and all(edit[2] == finding.line and edit[4].isprintable() for edit in own)


def explain(phrase: Phrase, language: Language) -> str:
    alike: dict[tuple[str, str], Phrase] = defaultdict(list)
    for finding in phrase:
        alike[finding.rule, finding.message].append(finding)
    lines = [_headline(first, 1 + len(others), language) for first, *others in alike.values()]
    lines.append(_excerpt(phrase, language))
    if phrase[0].withheld:
        lines.append(_WITHHELD.say(language) + phrase[0].withheld)
    return "\n".join(lines)


def _headline(finding: Finding, places: int, language: Language) -> str:
    severity, message = SEVERITY_NAMES[finding.severity].say(language), finding.message
    if places > 1:
        message += Text(f" ({places} places)", f"（{places} 处）").say(language)
    if finding.cell:
        message += Text(f" (cell {finding.cell})", f"（第 {finding.cell} 个单元格）").say(language)
    return f"{finding.path}:{finding.line}:{finding.column}: {severity} {finding.rule}: {message}"


def _extent(finding: Finding) -> tuple[int, int]:
    start = finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(finding.source_line)
    return start, max(start, min(end, start + _LONGEST))


def _excerpt(phrase: Phrase, language: Language) -> str:
    finding, extents = phrase[0], list(map(_extent, phrase))
    line = finding.source_line
    first, last = max(0, extents[0][0] - _CONTEXT), max(end for _, end in extents) + _CONTEXT
    lead, trail = "..." if first else "", "..." if last < len(line) else ""
    text, marks = printable(line[first:last]), ""
    for start, end in extents:
        indent = width(lead + text[: start - first])
        marks = marks.ljust(indent).ljust(indent + max(1, width(text[start - first : end - first])), "^")
    excerpt = f"{finding.line:>6} | {lead}{text}{trail}\n       | {marks}"

    edits = [
        (column - 1 - first, end_column - 1 - first, new)
        for each in phrase
        for number, column, end_number, end_column, new in each.edits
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
