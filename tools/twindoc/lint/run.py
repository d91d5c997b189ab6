"""The whole job in one call: find the files, lint them, and set aside what the baseline accepts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from twindoc.findings import Finding
from twindoc.library import Library
from twindoc.lint.baseline import Baseline
from twindoc.lint.config import LintOptions
from twindoc.lint.files import lint_files
from twindoc.lint.linter import Linter, Result
from twindoc.lint.outside import oracle
from twindoc.project.files import SUFFIXES, discover, shown
from twindoc.project.language import Text, TwindocError, count
from twindoc.project.settings import Settings

if TYPE_CHECKING:
    from twindoc.api.changes import Changes

BaselineUse = Literal["apply", "ignore", "write", "prune"]


@dataclass(frozen=True)
class Request:
    settings: Settings
    linter: Linter
    paths: Sequence[Path] = ()
    jobs: int = 1
    use_cache: bool = True
    baseline: BaselineUse = "apply"
    changes: Changes | None = None  # with these, only what they touch is linted


@dataclass
class Outcome:
    results: list[Result]
    findings: list[Finding] = field(default_factory=list)  # those that the baseline does not accept
    accepted: int = 0
    mended: int = 0  # accepted once, and gone now

    @property
    def unreadable(self) -> list[Text]:
        return [result.error for result in self.results if result.error]

    @property
    def fixed(self) -> int:
        return sum(result.fixed for result in self.results)

    def fails(self, strict: bool) -> bool:
        return any(strict or finding.severity == "error" for finding in self.findings)

    def summary(self) -> Text:
        errors = sum(finding.severity == "error" for finding in self.findings)
        warnings, files = len(self.findings) - errors, len(self.results) - len(self.unreadable)
        fixes = [finding.safe for finding in self.findings if finding.edits]
        text = Text(
            f"{count(errors, 'error')} and {count(warnings, 'warning')} in {count(files, 'file')}.",
            f"检查了 {files} 个文件：{errors} 个错误，{warnings} 个警告。",
        )
        for number, en, zh in (
            (self.fixed, " Fixed {}.", "已修复 {} 处。"),
            (fixes.count(True), " --fix mends {}.", "--fix 可修复 {} 处。"),
            (
                fixes.count(False),
                " --fix --unsafe-fixes mends {} more.",
                "再加 --unsafe-fixes 可多修复 {} 处。",
            ),
            (self.accepted, " The baseline accepts {}.", "基线接受了 {} 处。"),
            (
                self.mended,
                " --prune-baseline drops {} now mended.",
                "--prune-baseline 可移除已修复的 {} 处。",
            ),
        ):
            text = text.then(Text(en.format(number), zh.format(number))) if number else text
        return text


def lint(request: Request) -> Outcome:
    settings = request.settings
    options = settings.section("lint", LintOptions)
    roots = request.paths or [settings.root / path for path in options.paths] or [settings.source]
    paths = discover(roots, SUFFIXES, settings.exclude)
    # A commit hook may name only files that the settings exclude.
    if not paths and not all(root.is_file() for root in roots):
        where = ", ".join(map(shown, roots))
        raise TwindocError(Text(f"no .rst or .py file in {where}", f"{where} 中没有 .rst 或 .py 文件"))
    baseline = Baseline(settings.root / options.baseline, read=request.baseline != "ignore")
    with Library(settings.python, settings.path, request.use_cache) as library:
        if settings.package:
            library.describe(settings.package)  # one clear error if it does not import
        if request.changes:
            paths = [path for path in paths if request.changes.affects_file(path, library)]
        results = lint_files(request.linter, paths, oracle(library), request.jobs, request.use_cache)
    return _against(baseline, results, request)


def _against(baseline: Baseline, results: list[Result], request: Request) -> Outcome:
    outcome, before = Outcome(results), len(baseline)
    for result in (result for result in results if not result.error):
        old, new = (
            (result.findings, [])
            if request.baseline == "write"
            else baseline.split(result.path, result.findings)
        )
        outcome.findings += new
        outcome.accepted += len(old)
        if before or old:
            baseline.replace(result.path, old, request.linter.config.runs)
    if request.baseline == "write" or (request.baseline == "prune" and baseline.file.exists()):
        baseline.write()
    else:
        outcome.mended = before - len(baseline)
    return outcome
