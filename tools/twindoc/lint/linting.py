"""The whole job in one call: find the files, lint them, and set aside what the baseline accepts."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from twindoc.findings import Finding
from twindoc.findings.baseline import Baseline, BaselineUse
from twindoc.lint.batch.many_files import lint_files
from twindoc.lint.options import Choice, LintOptions
from twindoc.lint.passed_over import passed_over
from twindoc.lint.report import FileResult, LintReport
from twindoc.project.discovery import Reason, discover
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.readers import SUFFIXES
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace, has_faults_in

if TYPE_CHECKING:
    from twindoc.workspace.changes import Changes


class LintRequest(NamedTuple):
    choice: Choice
    paths: Sequence[Path] = ()
    jobs: int = 1
    changes: Changes | None = None  # with these, only what they touch is reported


def baseline_file(settings: Settings) -> Path:
    return settings.root / settings.section("lint", LintOptions).baseline


def open_baseline(settings: Settings, use: BaselineUse = "apply") -> Baseline:
    return Baseline(baseline_file(settings), use)


def files_to_lint(settings: Settings, named: Sequence[Path], left: list[tuple[str, Reason]]) -> list[Path]:
    """`left` gains the files that are passed over."""
    listed = [settings.root / path for path in settings.section("lint", LintOptions).paths]
    roots = named or listed or settings.own_folders
    paths = discover(roots, SUFFIXES, settings.exclude, left)
    # A commit hook may name only files that the settings exclude.
    if not paths and not all(root.is_file() for root in roots):
        where, kinds = ", ".join(map(shown, roots)), ", ".join(SUFFIXES)
        raise TwindocError(Text(f"no {kinds} file in {where}", f"{where} 中没有 {'、'.join(SUFFIXES)} 文件"))
    return paths


def lint(workspace: Workspace, request: LintRequest, baseline: Baseline) -> LintReport:
    choice, left = request.choice, list[tuple[str, Reason]]()
    paths = files_to_lint(workspace.settings, request.paths, left)
    workspace.check_package()
    workspace.ask(has_faults_in, "zh")  # a broken verdict is one error, not one for each page
    if changes := request.changes:  # only linting a file tells what its result rests on
        results = lint_files(workspace, choice._replace(fixing="none"), paths, request.jobs)
        by_path = zip(paths, results, strict=True)
        paths = [path for path, result in by_path if changes.touch(result.evidence, workspace.library)]
    report = against(baseline, lint_files(workspace, choice, paths, request.jobs), choice.language)
    report.passed_over = passed_over(left)
    return report


def against(baseline: Baseline, results: list[FileResult], language: Language) -> LintReport:
    report, before = LintReport(language), len(baseline)
    for result in results:
        if result.error:
            report.unreadable.append(result.error)
            continue
        baseline.note_readable(result.path)
        if baseline.use == "write":
            old, new = result.findings, list[Finding]()
        else:
            old, new = baseline.split(result.path, result.findings)
        report.files += 1
        report.reported += new
        report.accepted += len(old)
        report.fixed += result.fixed
        report.diff += result.diff
        if before or old:
            baseline.replace(result.path, old, result.rules.__contains__)
    if baseline.use == "apply":
        report.mended = before - len(baseline)
    baseline.excuse_unreadable(report)
    return report
