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
    results = {path: result for path in paths if known and (result := known.recall(path, ask))}
    pending = [path for path in paths if path not in results]
    jobs = min(jobs, len(pending) // _FILES_PER_PROCESS)
    if jobs > 1:
        from twindoc.lint.parallel import in_parallel  # slow to import, and often not needed

        results |= zip(pending, in_parallel(linter.lint, pending, ask, jobs), strict=True)
    else:
        results |= {path: linter.lint(path, ask) for path in pending}
    if known:
        known.store({path: results[path] for path in pending})
    return [results[path] for path in paths]
