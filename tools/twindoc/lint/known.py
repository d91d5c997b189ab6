"""The linter's cache."""

from __future__ import annotations

import os
import time
import zlib
from pathlib import Path
from typing import Any

from twindoc.findings import Finding
from twindoc.lint.config import Config
from twindoc.lint.linter import Result
from twindoc.lint.outside import Oracle, summary
from twindoc.project import cache

_SHARDS = 32
_SETTLED = 2e9  # nanoseconds after which a file cannot change again under the same time stamp


class Known:
    """Earlier results, in many small files so that one edited page rewrites little."""

    def __init__(self, config: Config) -> None:
        self._config = cache.digest(config, Path.cwd())
        self._shards: dict[str, dict[str, Any]] = {}
        self._seen: dict[Path, tuple[list[int], str]] = {}

    def _shard(self, path: str) -> tuple[str, dict[str, Any]]:
        name = f"lint-{zlib.crc32(os.fsencode(path)) % _SHARDS}"
        if name not in self._shards:
            stored = cache.load(name)
            self._shards[name] = stored["files"] if stored.get("config") == self._config else {}
        return name, self._shards[name]

    def recall(self, path: Path, ask: Oracle) -> Result | None:
        """A file is the same if its stamp is, or else its content: a checkout changes only the stamp."""
        entry, stamp = self._shard(str(path))[1].get(str(path)), cache.stamp(path)
        content = (
            entry["content"] if entry and stamp and entry["stamp"] == stamp else cache.content_digest(path)
        )
        if entry and entry["content"] == content and _still_hold(entry["asked"], ask):
            return Result(entry["path"], list(map(Finding._make, entry["findings"])))
        self._seen[path] = stamp, content
        return None

    def store(self, results: dict[Path, Result]) -> None:
        changed = set()
        for path, result in results.items():
            stamp, content = self._seen[path]
            if not result.error and stamp and cache.stamp(path) == stamp:  # not saved again meanwhile
                name, shard = self._shard(str(path))
                shard[str(path)] = {
                    "stamp": stamp if time.time_ns() - stamp[0] > _SETTLED else [],
                    "content": content,
                    "path": result.path,
                    "findings": list(map(tuple, result.findings)),
                    "asked": result.asked,
                }
                changed.add(name)
        for name in changed:
            cache.store(name, {"config": self._config, "files": self._shards[name]})


def _still_hold(asked: list[tuple[str, str, str]], ask: Oracle) -> bool:
    return all(summary(ask(question, subject)) == answer for question, subject, answer in asked)
