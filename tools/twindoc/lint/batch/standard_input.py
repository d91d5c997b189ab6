"""Lints text that stands in for a file, such as standard input. The file itself is never written."""

from dataclasses import replace
from pathlib import Path

from twindoc.findings.baseline import Baseline
from twindoc.lint.batch.one_file import FileLinter, findings_of
from twindoc.lint.linting import against
from twindoc.lint.options import Choice
from twindoc.lint.passed_over import REASONS
from twindoc.lint.report import FileResult, LintReport
from twindoc.project.discovery import matches
from twindoc.project.files import decode, error_at, shown
from twindoc.project.messages import Text
from twindoc.readers import SUFFIXES
from twindoc.text.source import unified_diff
from twindoc.workspace.saving import encoded
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


def lint_given(
    settings: Settings, choice: Choice, baseline: Baseline, path: Path, data: bytes, use_cache: bool
) -> tuple[LintReport, bytes]:
    """The report, and the text as fixed."""
    if path.suffix.lower() not in SUFFIXES:
        kinds = ", ".join(SUFFIXES)
        raise error_at(path, None, Text(f"only {kinds} files are read", f"只能读取 {kinds} 文件"))
    if matches(path.resolve().as_posix(), settings.exclude):
        return LintReport(choice.language, passed_over={REASONS["excluded"]: 1}), data
    source = decode(path, data)
    with Workspace(settings, use_cache=use_cache) as workspace:
        workspace.buffers[path.absolute()] = source.text
        workspace.check_package()
        checked, fixed = FileLinter(workspace, choice).check_and_fix(source)
    name = shown(path)
    findings = findings_of(name, checked, choice.language)
    result = FileResult(name, findings, {}, (), fixed, unified_diff(name, source, checked.source))
    data = encoded(checked.source, source) if fixed else data
    return replace(against(baseline, [result], choice.language), mended=0), data
