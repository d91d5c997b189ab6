"""Lints text that stands in for a file, such as standard input. The file itself is never written."""

from dataclasses import replace
from pathlib import Path

from twindoc.findings.baseline import Baseline
from twindoc.lint.batch.one_file import FileLinter
from twindoc.lint.linting import against
from twindoc.lint.options import Choice
from twindoc.lint.passed_over import REASONS
from twindoc.lint.report import LintReport
from twindoc.project.discovery import check_type, matches
from twindoc.project.files import decode
from twindoc.readers import SUFFIXES
from twindoc.workspace.saving import encoded
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


def lint_given(
    settings: Settings, choice: Choice, baseline: Baseline, path: Path, data: bytes, use_cache: bool
) -> tuple[LintReport, bytes]:
    """The report, and the text as fixed."""
    check_type(path, SUFFIXES)
    if matches(path.resolve().as_posix(), settings.exclude):
        return LintReport(choice.language, passed_over={REASONS["excluded"]: 1}), data
    source = decode(path, data)
    with Workspace(settings, use_cache=use_cache) as workspace:
        workspace.buffers[path.absolute()] = source.text
        workspace.check_package()
        result, edited = FileLinter(workspace, choice).lint_source(source)
    data = encoded(edited, source) if result.fixed else data
    return replace(against(baseline, [result], choice.language), mended=0), data
