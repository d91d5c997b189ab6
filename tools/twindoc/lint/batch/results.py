"""What linting a file gives, and the cache that keeps it for as long as its evidence holds."""

from __future__ import annotations

import os
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from twindoc.findings import Finding
from twindoc.lint.options import Choice
from twindoc.project import cache
from twindoc.project.messages import TwindocError
from twindoc.workspace.workspace import Evidence, Workspace

_SHARDS = 32  # many small files, so that one edited page rewrites little


class FileResult(NamedTuple):
    path: str  # as reports show it
    findings: list[Finding]
    evidence: Evidence
    rules: Sequence[str] = ()  # that have found all that they can
    fixed: int = 0
    diff: str = ""
    error: TwindocError | None = None  # why the file could not be read or written


class ResultCache:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        settings = workspace.settings
        glossaries = list(map(cache.content_digest, settings.glossaries))
        self._key = cache.digest(settings, glossaries, choice, Path.cwd())
        self._workspace = workspace
        self._shards: dict[str, dict[str, Any]] = {}
        self._today: Evidence = {}

    def _shard(self, path: Path) -> tuple[str, dict[str, Any]]:
        name = f"lint-{zlib.crc32(os.fsencode(path)) % _SHARDS}"
        if name not in self._shards:
            stored = cache.load(name)
            self._shards[name] = stored["files"] if stored.get("key") == self._key else {}
        return name, self._shards[name]

    def recall(self, path: Path) -> FileResult | None:
        entry = self._shard(path)[1].get(str(path))
        if entry is None:
            return None
        name, findings, evidence, rules = entry
        if not self._workspace.still_holds(evidence, self._today):
            return None
        return FileResult(name, list(map(Finding._make, findings)), evidence, rules.split())

    def store(self, results: dict[Path, FileResult]) -> None:
        changed = set()
        for path, result in results.items():
            if not result.error:
                name, shard = self._shard(path)
                rules = sys.intern(" ".join(result.rules))  # stored once for the whole shard
                shard[str(path)] = result.path, list(map(tuple, result.findings)), result.evidence, rules
                changed.add(name)
        for name in changed:
            cache.store(name, {"key": self._key, "files": self._shards[name]})
