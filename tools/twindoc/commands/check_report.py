"""The three parts of `twindoc check` as one report."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from twindoc.examples import formats as example_formats
from twindoc.examples import report as example_report
from twindoc.examples.model import Report
from twindoc.findings import Finding, Severity, formats
from twindoc.lint.run import Outcome
from twindoc.project import markdown
from twindoc.project.language import Language, Text
from twindoc.translate import report as status_report
from twindoc.translate.status import Status

# GitHub refuses a comment of over 65,536 characters; each of the four parts keeps within its share.
_PART_SIZE = 15_000


@dataclass
class Checked:
    strict: bool
    preview_url: str
    lint: Outcome | None = None  # None for a step that was skipped, or could not run
    examples: Report | None = None
    status: Status | None = None
    previews: list[tuple[str, str]] = field(default_factory=list)
    errors: list[Text] = field(default_factory=list)

    @property
    def problems(self) -> list[Text]:
        parts = (part for part in (self.lint, self.examples, self.status) if part)
        return list(dict.fromkeys([*self.errors, *(text for part in parts for text in part.unreadable)]))

    @property
    def fails(self) -> bool:
        return bool(
            (self.lint and self.lint.fails(self.strict))
            or (self.examples and self.examples.status(self.strict))
            or (self.status and self.status.failing)
        )

    def findings(self, language: Language) -> list[Finding]:
        """Everything that has a place, for the formats that know only findings."""
        found = list(self.lint.findings) if self.lint else []
        for result in self.examples.results if self.examples else ():
            if result.verdict == "fail":
                found.append(
                    _at(
                        result.path,
                        result.line,
                        "examples/failed",
                        "error",
                        example_report.explain(result, language),
                    )
                )
            found += [
                _at(result.path, result.line, "examples/warning", "warning", w.say(language))
                for w in result.warnings
            ]
        for name, path, line in self.examples.without_example if self.examples else ():
            message = Text(f"{name} has no example", f"{name} 没有示例").say(language)
            found.append(_at(path, line, "examples/none", "warning", message))
        for row in self.status.failing if self.status else ():
            found.append(
                _at(
                    row.path,
                    1,
                    f"translations/{row.state}",
                    "error",
                    "\n".join(status_report.explain(row, language)),
                )
            )
        return found


def _at(path: str, line: int, rule: str, severity: Severity, message: str) -> Finding:
    return Finding(path, max(line, 1), 1, max(line, 1), 1, rule, severity, message, False, (), "", "")


def as_text(checked: Checked, language: Language) -> str:
    parts = []
    if checked.lint:
        parts.append(formats.as_text(checked.lint.findings, language) + checked.lint.summary().say(language))
    if checked.examples:
        parts.append(example_report.as_text(checked.examples, language))
    if checked.status:
        lines = [line for row in checked.status.failing for line in status_report.explain(row, language)]
        parts.append("\n".join([*lines, status_report.summary(checked.status).say(language)]))
    return "\n\n".join(parts) + "\n"


def as_json(checked: Checked, language: Language) -> str:
    report = {"version": 1, "findings": formats.as_records(checked.lint.findings if checked.lint else [])}
    report |= json.loads(example_formats.as_json(checked.examples or Report(), language))
    report |= json.loads(status_report.as_json(checked.status or Status(), language))
    return json.dumps(report, ensure_ascii=False) + "\n"


def as_markdown(checked: Checked, language: Language) -> str:
    failed = checked.fails or checked.problems
    verdict = Text("checks failed", "检查未通过") if failed else Text("checks passed", "检查通过")
    blocks = [f"## twindoc: {verdict.say(language)}"]
    blocks += [markdown.block(problem.say(language)[:500]) for problem in checked.problems[:5]]
    for title, summary, items in _parts(checked, language):
        blocks += [
            f"### {title.say(language)}",
            summary.say(language),
            "\n".join(_within_size(items, language)),
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _parts(checked: Checked, language: Language) -> Iterator[tuple[Text, Text, list[str]]]:
    if lint := checked.lint:
        findings = sorted(lint.findings, key=lambda finding: finding.severity)
        items = [markdown.block(formats.as_text([each], language).strip()) for each in findings]
        yield Text("Findings", "问题"), lint.summary(), items
    if examples := checked.examples:
        failed = (result for result in examples.results if result.verdict == "fail")
        items = [
            markdown.block(example_report.printable(example_report.explain(each, language)))
            for each in failed
        ]
        yield Text("Examples", "示例"), example_report.summary(examples), items
    if status := checked.status:
        items = [
            markdown.block("\n".join(status_report.explain(row, language)))
            if row.changes
            else status_report.task(row, language)
            for row in status.failing
        ]
        yield Text("Translations", "翻译"), status_report.summary(status), items
    if checked.previews:
        base = quote(checked.preview_url.rstrip("/"), safe=":/%?=&~@+")
        link = "- {}: [中文]({base}/zh/{}.html) · [English]({base}/en/{}.html)"
        items = [
            link.format(markdown.code(zh), quote(zh), quote(en), base=base) for zh, en in checked.previews
        ]
        yield Text("Preview", "预览"), Text("", ""), items


def _within_size(items: list[str], language: Language) -> Iterator[str]:
    size = 0
    for index, item in enumerate(items):
        if (size := size + len(item) + 1) > _PART_SIZE:
            more = len(items) - index
            yield Text(f"\n… and {more} more.", f"\n……另有 {more} 项。").say(language)
            return
        yield item


FORMATS: dict[str, Callable[[Checked, Language], str]] = {
    "text": as_text,
    "json": as_json,
    "markdown": as_markdown,
    "github": lambda checked, language: formats.as_github(checked.findings(language), language),
    "sarif": lambda checked, language: formats.as_sarif(checked.findings(language), language),
}
