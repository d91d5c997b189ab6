"""Lints many files: on all cores, and only those whose results may have changed."""

import sys
from functools import partial
from pathlib import Path

from twindoc.findings import Finding
from twindoc.lint.options import Choice
from twindoc.lint.report import FileResult
from twindoc.workspace.workspace import Workspace

_FILES_PER_PROCESS = 20  # fewer do not repay starting one


def lint_files(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int = 1) -> list[FileResult]:
    if not workspace.use_cache or choice.fixing != "none":
        return _lint_afresh(workspace, choice, paths, jobs)
    memo, still_holds = workspace.memo("lint", choice), partial(workspace.still_holds, today={})
    known = {}
    for path in paths:
        if entry := memo.recall(str(path), still_holds):
            (name, findings, rules), evidence = entry
            known[path] = FileResult(name, list(map(Finding._make, findings)), evidence, rules.split())
    pending = [path for path in paths if path not in known]
    if pending or not paths:  # with no file, the choice of rules must still be checked
        for path, result in zip(pending, _lint_afresh(workspace, choice, pending, jobs), strict=True):
            known[path] = result
            if not result.error:
                rules = sys.intern(" ".join(result.rules))  # stored once for the whole shard
                memo.note(str(path), (result.path, list(map(tuple, result.findings)), rules), result.evidence)
        memo.store()
    return [known[path] for path in paths]


def _lint_afresh(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int) -> list[FileResult]:
    from twindoc.lint.batch.one_file import FileLinter  # the rules are slow to import

    linter = FileLinter(workspace, choice)
    jobs = min(jobs, len(paths) // _FILES_PER_PROCESS)
    if jobs < 2:
        return list(map(linter.lint, paths))
    from twindoc.lint.batch.parallel import in_parallel

    return in_parallel(workspace, choice, paths, jobs)
