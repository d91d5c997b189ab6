"""Findings as text and as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator

from twindoc.findings import Finding
from twindoc.project.language import Language, Text, count

_SEVERITY = {"error": Text("error", "错误"), "warning": Text("warning", "警告")}


def as_json(findings: list[Finding]) -> Iterator[str]:
    """One finding a line."""
    fields = Finding._fields[: Finding._fields.index("excerpt")]
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield '{"version": 1, "findings": ['
    for index, finding in enumerate(findings):
        yield (",\n" if index else "\n") + encode(dict(zip(fields, finding, strict=False)))
    yield "]}\n"


def as_text(findings: list[Finding], language: Language) -> Iterator[str]:
    severities = {name: text.say(language) for name, text in _SEVERITY.items()}
    for path, line, column, _, _, rule, severity, message, _, excerpt in findings:
        yield f"{path}:{line}:{column}: {severities[severity]} {rule}: {message}\n{excerpt}\n\n"


def summary(findings: list[Finding], files: int, fixed: int) -> Text:
    errors = sum(finding.severity == "error" for finding in findings)
    warnings = len(findings) - errors
    fixes = [finding.fix["safe"] for finding in findings if finding.fix]
    safe, unsafe = fixes.count(True), fixes.count(False)
    text = Text(
        f"{count(errors, 'error')} and {count(warnings, 'warning')} in {count(files, 'file')}.",
        f"检查了 {files} 个文件：{errors} 个错误，{warnings} 个警告。",
    )
    if fixed:
        text = text.then(Text(f" Fixed {fixed}.", f"已修复 {fixed} 处。"))
    if safe:
        text = text.then(Text(f" --fix mends {safe}.", f"--fix 可修复 {safe} 处。"))
    if unsafe:
        text = text.then(
            Text(f" --fix --unsafe-fixes mends {unsafe} more.", f"再加 --unsafe-fixes 可多修复 {unsafe} 处。")
        )
    return text
