"""The linter's cache."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any

from twindoc.findings import Finding
from twindoc.lint.config import Config
from twindoc.lint.linter import Result
from twindoc.lint.outside import Oracle
from twindoc.project import cache


class Known:
    """Earlier results, in many small files so that one edited page rewrites little."""

    _SHARDS = 32

    def __init__(self, config: Config) -> None:
        self._config = cache.digest(config, Path.cwd())
        self._shards: dict[str, dict[str, Any]] = {}
        self._contents: dict[Path, str] = {}

    def _shard(self, path: Path) -> tuple[str, dict[str, Any]]:
        name = f"lint-{zlib.crc32(bytes(path)) % self._SHARDS}"
        if name not in self._shards:
            stored = cache.load(name)
            self._shards[name] = stored["files"] if stored.get("config") == self._config else {}
        return name, self._shards[name]

    def recall(self, path: Path, ask: Oracle) -> Result | None:
        self._contents[path] = content = cache.content_digest(path)
        entry = self._shard(path)[1].get(str(path))
        if not entry or entry["content"] != content:
            return None
        if any(
            cache.digest(ask(question, subject)) != answer for question, subject, answer in entry["asked"]
        ):
            return None
        return Result(entry["path"], list(map(Finding._make, entry["findings"])))

    def store(self, results: dict[Path, Result]) -> None:
        changed = set()
        for path, result in results.items():
            if (
                not result.error and cache.content_digest(path) == self._contents[path]
            ):  # not saved again meanwhile
                name, shard = self._shard(path)
                shard[str(path)] = {
                    "content": self._contents[path],
                    "path": result.path,
                    "findings": result.findings,
                    "asked": result.asked,
                }
                changed.add(name)
        for name in changed:
            cache.store(name, {"config": self._config, "files": self._shards[name]})
