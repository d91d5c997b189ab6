"""What `twindoc check` found, as one comment on a pull request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from twindoc.examples.report.report import ExamplesReport
from twindoc.examples.report.text import printable
from twindoc.findings import Report
from twindoc.findings.excerpt import explain
from twindoc.lint.report import LintReport
from twindoc.project import markdown
from twindoc.project.messages import Language, Text
from twindoc.translate.report import StatusReport, task

# GitHub refuses a comment of over 65,536 characters; each of the four parts keeps within its share.
_PART_SIZE = 15_000
_TITLES: dict[type[Report], Text] = {
    LintReport: Text("Findings", "问题"),
    ExamplesReport: Text("Examples", "示例"),
    StatusReport: Text("Translations", "翻译"),
}


def comment(reports: Sequence[Report], done: Sequence[Report], strict: bool, previews: list[str]) -> str:
    """`done` are the reports of the steps that ran to their end."""
    language = reports[0].language
    unreadable = [cause for report in reports for cause in report.unreadable]
    failed = unreadable or any(report.fails(strict) for report in reports)
    verdict = Text("checks failed", "检查未通过") if failed else Text("checks passed", "检查通过")
    blocks = [f"## twindoc: {verdict.say(language)}"]
    blocks += [markdown.block(cause.say(language)[:500]) for cause in unreadable[:5]]
    for report in done:
        blocks += [f"### {_TITLES[type(report)].say(language)}", report.summary().say(language)]
        blocks.append("\n".join(_within_size(_items(report), language)))
    if previews:
        blocks += [
            f"### {Text('Preview', '预览').say(language)}",
            "\n".join(_within_size(previews, language)),
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def preview_links(address: str, names: list[tuple[str, str]]) -> list[str]:
    base = quote(address.rstrip("/"), safe=":/%?=&~@+")
    return [
        f"- {markdown.code(zh)}: [中文]({base}/zh/{quote(zh)}.html) · [English]({base}/en/{quote(en)}.html)"
        for zh, en in names
    ]


def _items(report: Report) -> list[str]:
    if isinstance(report, StatusReport):
        rows = zip(report.failing, report.findings, strict=True)
        return [
            markdown.block(each.message) if row.changes else task(row, report.language) for row, each in rows
        ]
    findings = sorted(report.findings, key=lambda finding: finding.severity)
    if isinstance(report, LintReport):
        return [markdown.block(explain(each, report.language)) for each in findings]
    return [markdown.block(printable(each.message)) for each in findings if each.severity == "error"]


def _within_size(items: list[str], language: Language) -> Iterator[str]:
    size = 0
    for index, item in enumerate(items):
        size += len(item) + 1
        if size > _PART_SIZE:
            more = len(items) - index
            yield Text(f"\n… and {more} more.", f"\n……另有 {more} 项。").say(language)
            return
        yield item
