"""The formats of reports, and those that need no more than a few lines."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from twindoc.findings import Finding, Report
from twindoc.findings.colour import coloured_if_wanted
from twindoc.findings.github import as_annotations, as_sarif
from twindoc.project.cache import digest
from twindoc.project.files import path_in_repository

_PLACE = ("line", "column", "end_line", "end_column")


def as_text(reports: Sequence[Report]) -> str:
    return coloured_if_wanted("\n\n".join(report.as_text() for report in reports) + "\n")


def as_record(finding: Finding) -> dict[str, Any]:
    record = {key: getattr(finding, key) for key in ("path", *_PLACE, "rule", "severity", "message")}
    edits = [dict(zip((*_PLACE, "text"), edit, strict=True)) for edit in finding.edits]
    fix = {"safe": finding.safe, "edits": edits} if edits else None
    return record | {"fix": fix, "withheld": finding.withheld or None, "cell": finding.cell or None}


def as_json(reports: Sequence[Report]) -> str:
    data: dict[str, Any] = {"version": 1}
    for report in reports:
        data |= report.as_data()
    return json.dumps(data, ensure_ascii=False) + "\n"


def as_code_quality(reports: Sequence[Report]) -> str:
    """GitLab tells old from new by the fingerprint, so that holds no line number."""
    issues = []
    seen: Counter[str] = Counter()
    for each in (finding for report in reports for finding in report.new):
        path = path_in_repository(each.path)
        key = repr((path, each.rule, each.message, each.source_line))
        seen[key] += 1
        issue = {
            "check_name": each.rule,
            "description": each.message,
            "fingerprint": digest(key, seen[key]),
            "severity": "major" if each.severity == "error" else "minor",
            "location": {"path": path, "lines": {"begin": each.line}},
        }
        issues.append(issue)
    return json.dumps(issues, ensure_ascii=False) + "\n"


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_annotations,
    "gitlab": as_code_quality,
    "sarif": as_sarif,
}
