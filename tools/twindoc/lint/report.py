"""The linter's report."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from twindoc.findings import Finding, Report, remarks_on, tally
from twindoc.findings.excerpt import explain
from twindoc.findings.formats import as_records
from twindoc.lint.passed_over import say_passed_over
from twindoc.project.messages import Text, count


@dataclass
class LintReport(Report):
    files: int = 0
    reported: list[Finding] = field(default_factory=list)  # without those that the baseline accepts
    fixed: int = 0
    diff: str = ""
    passed_over: dict[Text, int] = field(default_factory=dict)

    @property
    def findings(self) -> list[Finding]:
        return self.reported

    def absorb(self, other: LintReport) -> None:
        """Add the report on another project. Its baseline may be of another edition than this one's."""
        self.reported += [
            each._replace(edition=self.edition + (not other.counts(each))) for each in other.reported
        ]
        self.unreadable += other.unreadable
        self.passed_over = dict(Counter(self.passed_over) + Counter(other.passed_over))
        for name in ("files", "accepted", "mended", "fixed", "diff"):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def about(self, rule: str) -> Text:
        from twindoc.lint.rules import RULES  # slow to import, and only SARIF asks

        return RULES[rule].summary

    def as_text(self) -> str:
        explained = [explain(finding, self.language) for finding in self.findings]
        return "\n\n".join([*explained, self.summary().say(self.language)])

    def as_data(self) -> dict[str, Any]:
        left = [
            {"reason": reason.say(self.language), "files": files}
            for reason, files in self.passed_over.items()
        ]
        return {"findings": as_records(self), "passed_over": left}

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
        ]
        text = text.then(remarks_on(remarks)).then(self.baseline_remarks())
        return (
            text.then(Text("\n", "\n")).then(say_passed_over(self.passed_over)) if self.passed_over else text
        )
