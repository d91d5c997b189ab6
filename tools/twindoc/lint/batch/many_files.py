"""Lints many files: on all cores, and only those whose results may have changed."""

from __future__ import annotations

from pathlib import Path

from twindoc.lint.batch.results import FileResult, ResultCache
from twindoc.lint.options import Choice
from twindoc.workspace.workspace import Workspace

_FILES_PER_PROCESS = 20  # fewer do not repay starting one


def lint_files(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int = 1) -> list[FileResult]:
    if not workspace.use_cache or choice.fixing != "none":
        return _lint_afresh(workspace, choice, paths, jobs)
    cache = ResultCache(workspace, choice)
    known = {path: result for path in paths if (result := cache.recall(path))}
    pending = [path for path in paths if path not in known]
    if pending or not paths:  # with no file, the choice of rules must still be checked
        fresh = dict(zip(pending, _lint_afresh(workspace, choice, pending, jobs), strict=True))
        cache.store(fresh)
        known |= fresh
    return [known[path] for path in paths]


def _lint_afresh(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int) -> list[FileResult]:
    from twindoc.lint.batch.one_file import FileLinter  # the rules are slow to import

    linter = FileLinter(workspace, choice)
    jobs = min(jobs, len(paths) // _FILES_PER_PROCESS)
    if jobs < 2:
        return list(map(linter.lint, paths))
    from twindoc.lint.batch.parallel import in_parallel

    return in_parallel(workspace, choice, paths, jobs)
