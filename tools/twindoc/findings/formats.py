"""The formats of reports, and the two that need no more than a few lines."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any

from twindoc.findings import Finding, Report
from twindoc.findings.colour import coloured_if_wanted
from twindoc.findings.github import as_annotations, as_sarif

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


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_annotations,
    "sarif": as_sarif,
}
