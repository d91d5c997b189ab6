"""What `twindoc check` found, as one comment on a pull request."""

import os
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from twindoc.examples.report.text import printable
from twindoc.findings import SEVERITY_NAMES, Finding, Report
from twindoc.project import markdown
from twindoc.project.files import path_in_repository
from twindoc.project.messages import Language, Text

_MOST = 30  # findings, or links to previews
_MOST_IN_FILE = 8
_MOST_UNREADABLE = 5
_MOST_LINES = 12  # of one finding
_MOST_READ = 20_000  # characters of one finding
_LONGEST = 1500  # characters of one finding: with the above, far below GitHub's limit of 65,536
_INSTALLED = re.compile(r"""(?<![^\s"'(（])[^\s"'(（]*[/\\](?:site|dist)-packages[/\\]""")


def comment(reports: Sequence[Report], done: Sequence[Report], strict: bool, previews: list[str]) -> str:
    """`done` are the reports of the steps that ran to their end."""
    language = reports[0].language
    unreadable = [error.text for report in reports for error in report.unreadable]
    failed = unreadable or any(report.fails(strict) for report in reports)
    verdict = Text("checks failed", "检查未通过") if failed else Text("checks passed", "检查通过")
    findings = [finding for report in done for finding in report.new]
    blocks = [
        f"## twindoc: {verdict.say(language)}",
        *(markdown.block(_cleaned(cause.say(language))) for cause in unreadable[:_MOST_UNREADABLE]),
        "\n".join(f"- {line}" for report in done for line in report.summary().say(language).splitlines()),
        *_by_file(findings, language),
    ]
    if previews:
        listed = [*previews[:_MOST], _more(len(previews) - _MOST, language)]
        blocks += [f"### {Text('Preview', '预览').say(language)}", "\n".join(listed).strip()]
    return "\n\n".join(filter(None, blocks)) + "\n"


def preview_links(address: str, names: list[tuple[str, str]]) -> list[str]:
    base = quote(address.rstrip("/"), safe=":/%?=&~@+")
    return [
        f"- {markdown.code(zh)}: [中文]({base}/zh/{quote(zh)}.html) · [English]({base}/en/{quote(en)}.html)"
        for zh, en in names
    ]


def _by_file(findings: list[Finding], language: Language) -> Iterator[str]:
    """Where not all fit, errors go before warnings."""
    files: dict[str, list[Finding]] = defaultdict(list)
    listed = 0
    for finding in sorted(findings, key=lambda each: each.severity):
        if listed < _MOST and len(files[finding.path]) < _MOST_IN_FILE:
            files[finding.path].append(finding)
            listed += 1
    for path, own in files.items():
        yield f"### {markdown.code(_cleaned(path_in_repository(path)))}"
        yield "\n".join(_item(each, language) for each in sorted(own, key=lambda each: each.line))
    yield _more(len(findings) - listed, language).strip()


def _item(finding: Finding, language: Language) -> str:
    place = Text(f"line {finding.line}", f"第 {finding.line} 行").say(language)
    if address := _address(finding):
        place = f"[{place}]({address})"
    head = f"- {place}: {SEVERITY_NAMES[finding.severity].say(language)} {markdown.code(finding.rule)}"
    message = _cleaned(finding.message)
    if "\n" not in message:
        return f"{head} {markdown.code(message)}"
    return f"{head}\n{textwrap.indent(markdown.block(message), '  ')}"


def _address(finding: Finding) -> str | None:
    """GitHub Actions tells where the commit is shown. Elsewhere the link counts from the repository's top."""
    path = path_in_repository(finding.path)
    if _INSTALLED.search(finding.path) or path.startswith("../") or os.path.isabs(path):
        return None
    server, repository, commit = (os.getenv(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA"))
    top = f"{server or 'https://github.com'}/{repository}/blob/{commit}/" if repository and commit else ""
    return f"{top}{quote(path, errors='surrogateescape')}?plain=1#L{finding.line}"


def _cleaned(text: str) -> str:
    """A file of an installed package is named as within the package. Of a long text, both ends matter."""
    lines = _INSTALLED.sub("", printable(text[:_MOST_READ])).splitlines()
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES // 2], "…", *lines[-_MOST_LINES // 2 :]]
    return "\n".join(lines)[:_LONGEST]


def _more(number: int, language: Language) -> str:
    return Text(f"\n… and {number} more.", f"\n……另有 {number} 项。").say(language) if number > 0 else ""
