"""Lints many files: on all cores, and only those that changed."""

from __future__ import annotations

from pathlib import Path

from twindoc.lint.known import Known
from twindoc.lint.linter import Linter, Result
from twindoc.lint.outside import Oracle

_FILES_PER_PROCESS = 20  # fewer do not repay starting one


def lint_files(
    linter: Linter, paths: list[Path], ask: Oracle, jobs: int = 1, use_cache: bool = True
) -> list[Result]:
    known = Known(linter.config) if use_cache and linter.fixing == "none" else None
    results = [known.recall(path, ask) if known else None for path in paths]
    pending = [path for path, result in zip(paths, results, strict=True) if result is None]
    jobs = min(jobs, len(pending) // _FILES_PER_PROCESS)
    if jobs > 1:
        from twindoc.lint.parallel import in_parallel  # slow to import, and often not needed

        fresh = in_parallel(linter.lint, pending, ask, jobs)
    else:
        fresh = [linter.lint(path, ask) for path in pending]
    if known:
        known.store(dict(zip(pending, fresh, strict=True)))
    new = iter(fresh)
    return [result or next(new) for result in results]
