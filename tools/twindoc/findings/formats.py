"""Reports as text, JSON, GitHub annotations and SARIF."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any

from twindoc import __version__
from twindoc.findings import Finding, Report

_PLACE = ("line", "column", "end_line", "end_column")


def as_text(reports: Sequence[Report]) -> str:
    return "\n\n".join(report.as_text() for report in reports) + "\n"


def as_records(findings: list[Finding]) -> list[dict[str, Any]]:
    public = Finding._fields[: Finding._fields.index("safe")]
    return [{**dict(zip(public, finding, strict=False)), "fix": _fix(finding)} for finding in findings]


def _fix(finding: Finding) -> dict[str, Any] | None:
    edits = [dict(zip((*_PLACE, "text"), edit, strict=True)) for edit in finding.edits]
    return {"safe": finding.safe, "edits": edits} if edits else None


def as_json(reports: Sequence[Report]) -> str:
    data: dict[str, Any] = {"version": 1}
    for report in reports:
        data |= report.as_data()
    return json.dumps(data, ensure_ascii=False) + "\n"


def _findings(reports: Sequence[Report]) -> list[Finding]:
    return [finding for report in reports for finding in report.findings]


def as_github(reports: Sequence[Report]) -> str:
    """Workflow commands. All text is escaped, so a page cannot issue one of its own."""
    lines = []
    for each in _findings(reports):
        place: dict[str, object] = {"file": each.path, "line": each.line, "endLine": each.end_line}
        if each.line == each.end_line:  # GitHub takes columns only then, and includes the last
            place |= {"col": each.column, "endColumn": max(each.column, each.end_column - 1)}
        properties = ",".join(
            f"{key}={_escaped(str(value), ':,')}" for key, value in (place | {"title": each.rule}).items()
        )
        lines.append(f"::{each.severity} {properties}::{_escaped(each.message)}\n")
    return "".join(lines)


def _escaped(text: str, more: str = "") -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in f"%\r\n{more}"})


def as_sarif(reports: Sequence[Report]) -> str:
    findings = _findings(reports)
    rules = sorted({finding.rule for finding in findings})
    driver = {"name": "twindoc", "version": __version__, "rules": [{"id": rule} for rule in rules]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [*map(_result, findings)],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, ensure_ascii=False) + "\n"


def _result(finding: Finding) -> dict[str, Any]:
    from urllib.parse import quote

    file = {"uri": quote(finding.path, errors="surrogateescape")}
    # SARIF reads brackets as links and braces as placeholders.
    message = finding.message.translate(str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"}))
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": _region(finding._asdict())}}],
    }
    if fix := _fix(finding):
        replacements = [
            {"deletedRegion": _region(edit), "insertedContent": {"text": edit["text"]}}
            for edit in fix["edits"]
        ]
        change = {"artifactLocation": file, "replacements": replacements}
        result["fixes"] = [
            {
                "description": {"text": message},
                "artifactChanges": [change],
                "properties": {"safe": finding.safe},
            }
        ]
    return result


def _region(place: dict[str, Any]) -> dict[str, int]:
    names = {"startLine": "line", "startColumn": "column", "endLine": "end_line", "endColumn": "end_column"}
    return {theirs: place[ours] for theirs, ours in names.items()}


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
}
