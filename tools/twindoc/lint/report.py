"""The linter's report."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from twindoc.findings import Finding, Report, tally
from twindoc.findings.excerpt import explain
from twindoc.findings.formats import as_records
from twindoc.project.messages import Text, count


@dataclass
class LintReport(Report):
    files: int = 0
    new: list[Finding] = field(default_factory=list)  # not accepted by the baseline
    accepted: int = 0
    mended: int = 0  # accepted once, and gone now
    fixed: int = 0
    diff: str = ""

    @property
    def findings(self) -> list[Finding]:
        return self.new

    def as_text(self) -> str:
        explained = [explain(finding, self.language) for finding in self.findings]
        return "\n\n".join([*explained, self.summary().say(self.language)])

    def as_data(self) -> dict[str, Any]:
        return {"findings": as_records(self.findings)}

    def summary(self) -> Text:
        errors, warnings = tally(self.findings)
        text = Text(
            f"{count(errors, 'error')} and {count(warnings, 'warning')} in {count(self.files, 'file')}.",
            f"检查了 {self.files} 个文件：{errors} 个错误，{warnings} 个警告。",
        )
        are_safe = [finding.safe for finding in self.findings if finding.edits]
        remarks = [
            (self.fixed, " Fixed {}.", "已修复 {} 处。"),
            (are_safe.count(True), " --fix mends {}.", "--fix 可修复 {} 处。"),
            (
                are_safe.count(False),
                " --fix --unsafe-fixes mends {} more.",
                "再加 --unsafe-fixes 可多修复 {} 处。",
            ),
            (self.accepted, " The baseline accepts {}.", "基线接受了 {} 处。"),
            (
                self.mended,
                " --prune-baseline drops {} now mended.",
                "--prune-baseline 可移除已修复的 {} 处。",
            ),
        ]
        for number, en, zh in remarks:
            if number:
                text = text.then(Text(en.format(number), zh.format(number)))
        return text
