"""What linting gives: a result for each file, and one report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from twindoc.findings import SEVERITY_NAMES, Finding, Report, remarks_on, tally
from twindoc.findings.excerpt import explain, phrases
from twindoc.findings.formats import as_record
from twindoc.lint.passed_over import say_passed_over
from twindoc.project.messages import Text, TwindocError, count
from twindoc.text.width import width
from twindoc.workspace.workspace import Evidence

_HEADINGS = Text("findings  --fix  unsafe  level    rule", "  问题数   修复    建议  级别     规则")


class FileResult(NamedTuple):
    path: str  # as reports show it
    findings: list[Finding]
    evidence: Evidence
    rules: Sequence[str] = ()  # that have found all that they can
    fixed: int = 0
    diff: str = ""
    error: TwindocError | None = None  # why the file could not be read or written


@dataclass
class LintReport(Report):
    files: int = 0
    reported: list[Finding] = field(default_factory=list)  # without those that the baseline accepts
    fixed: int = 0
    diff: str = ""
    passed_over: dict[Text, int] = field(default_factory=dict)
    by_rule: bool = False  # the text is a table of counts

    @property
    def findings(self) -> list[Finding]:
        return self.reported

    def absorb(self, other: LintReport) -> None:
        """Add the report on another project."""
        self.reported += other.reported
        self.unreadable += other.unreadable
        self.passed_over = dict(Counter(self.passed_over) + Counter(other.passed_over))
        for name in ("files", "accepted", "broken", "mended", "fixed", "diff"):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def about(self, rule: str) -> Text:
        from twindoc.lint.rules import RULES  # slow to import, and only SARIF asks

        return RULES[rule].summary if rule in RULES else super().about(rule)

    def as_text(self) -> str:
        if self.by_rule and self.findings:
            blocks = [self._table()]
        else:
            blocks = [explain(phrase, self.language) for phrase in phrases(self.findings)]
        return "\n\n".join([*blocks, self.summary().say(self.language)])

    def _table(self) -> str:
        """The commonest rule first."""
        by_rule: dict[str, list[Finding]] = defaultdict(list)
        for finding in self.findings:
            by_rule[finding.rule].append(finding)
        rows = [_HEADINGS.say(self.language)]
        for rule, found in sorted(by_rule.items(), key=lambda each: (-len(each[1]), each[0])):
            fixes = Counter(finding.safe for finding in found if finding.edits)
            level = SEVERITY_NAMES[found[0].severity].say(self.language)
            padding = " " * (9 - width(level))
            rows.append(f"{len(found):8}{fixes[True]:7}{fixes[False]:8}  {level}{padding}{rule}")
        return "\n".join(rows)

    def as_data(self) -> dict[str, Any]:
        left = [{"reason": why.say(self.language), "files": files} for why, files in self.passed_over.items()]
        return {"findings": list(map(as_record, self.new)), "passed_over": left}

    def summary(self) -> Text:
        errors, warnings = tally(self.findings)
        text = Text(
            f"{count(errors, 'error')} and {count(warnings, 'warning')} in {count(self.files, 'file')}.",
            f"检查了 {self.files} 个文件：{errors} 个错误，{warnings} 个警告。",
        )
        are_safe = [finding.safe for finding in self.findings if finding.edits]
        fixed = self.fixed, " Fixed {}.", "已修复 {} 处。"
        safe = are_safe.count(True), " --fix mends {}.", "--fix 可修复 {} 处。"
        unsafe = (
            are_safe.count(False),
            " --fix --unsafe-fixes mends {} more.",
            "再加 --unsafe-fixes 可多修复 {} 处。",
        )
        return text.then(remarks_on([fixed, safe, unsafe])).then(self.what_was_left())

    def what_was_left(self) -> Text:
        """By the baseline, and unread."""
        text = self.baseline_remarks()
        return (
            text.then(Text("\n", "\n")).then(say_passed_over(self.passed_over)) if self.passed_over else text
        )
