"""Reports for GitHub: annotations and SARIF. Their paths start at the top of the repository."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from twindoc import __version__
from twindoc.findings import Finding, Report
from twindoc.project.files import path_in_repository

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_DESCRIPTION = 1000  # GitHub's limit
_REGION = ("startLine", "startColumn", "endLine", "endColumn")


def as_annotations(reports: Sequence[Report]) -> str:
    """Workflow commands. All text is escaped, so a page cannot issue one of its own."""
    return "".join(f"{line}\n" for report in reports for line in _annotations(report))


def _annotations(report: Report) -> Iterator[str]:
    for error in report.unreadable:
        yield f"::error title=twindoc::{_escaped(error.text.say(report.language))}"
    # GitHub shows ten of each level on the page, and in the log nothing but the message.
    for each in report.new:
        path = path_in_repository(each.path)
        place: dict[str, object] = {"file": path, "line": each.line, "endLine": each.end_line}
        if each.line == each.end_line:  # GitHub takes columns only then, and includes the last
            place |= {"col": each.column, "endColumn": max(each.column, each.end_column - 1)}
        place["title"] = each.rule
        properties = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in place.items())
        message = each.message if each.path in each.message else f"{path}:{each.line}: {each.message}"
        yield f"::{each.severity} {properties}::{_escaped(message)}"


def _escaped(text: str, more: str = "") -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in f"%\r\n{more}"})


def as_sarif(reports: Sequence[Report]) -> str:
    rules = {finding.rule: report for report in reports for finding in report.new}
    causes = [error.text.say(report.language) for report in reports for error in report.unreadable]
    invocation = {
        "executionSuccessful": not causes,
        "toolExecutionNotifications": [{"level": "error", "message": _message(cause)} for cause in causes],
    }
    described = [_rule(rule, rules[rule]) for rule in sorted(rules)]
    run = {
        "tool": {"driver": {"name": "twindoc", "version": __version__, "rules": described}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for report in reports for finding in report.new],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False) + "\n"


def _rule(name: str, report: Report) -> dict[str, Any]:
    about = report.about(name)
    own = about.say(report.language)
    return {
        "id": name,
        "shortDescription": {"text": name},
        "fullDescription": {"text": own[:_LONGEST_DESCRIPTION]},
        "help": {"text": f"{about.en}\n\n{about.zh}"},
    }


def _message(text: str) -> dict[str, str]:
    """SARIF reads brackets as links and braces as placeholders."""
    return {"text": text.translate(str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"}))}


def _result(finding: Finding) -> dict[str, Any]:
    file = {"uri": quote(path_in_repository(finding.path), errors="surrogateescape")}
    region = _region(finding.line, finding.column, finding.end_line, finding.end_column)
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }
    if finding.edits:
        replacements = [
            {"deletedRegion": _region(*edit[:4]), "insertedContent": {"text": edit[4]}}
            for edit in finding.edits
        ]
        changes = [{"artifactLocation": file, "replacements": replacements}]
        description, properties = _message(finding.message), {"safe": finding.safe}
        result["fixes"] = [{"description": description, "artifactChanges": changes, "properties": properties}]
    return result


def _region(*places: int) -> dict[str, int]:
    return dict(zip(_REGION, places, strict=True))
