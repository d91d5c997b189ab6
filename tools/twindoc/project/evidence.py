"""Results that are kept between runs, each with the evidence that it rests on."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twindoc.project import cache
from twindoc.project.files import shown


class EvidenceMemo:
    """Plain data by key, for as long as its evidence holds and `version` stays the same."""

    def __init__(self, name: str, version: str = "", shards: int = 1, is_kept: bool = True) -> None:
        self._name, self._version, self._count, self._is_kept = name, version, shards, is_kept
        self._shards: dict[str, dict[str, Any]] = {}
        self._changed: set[str] = set()

    def _shard_of(self, key: str) -> str:
        name = f"{self._name}-{zlib.crc32(key.encode(errors='replace')) % self._count}"
        if name not in self._shards:
            self._shards[name] = cache.load(name).get(self._version, {})
        return name

    def recall(self, key: str, still_holds: Callable[[Any], bool]) -> tuple[Any, Any] | None:
        """The result and its evidence."""
        entry: tuple[Any, Any] | None = self._shards[self._shard_of(key)].get(key)
        return entry if entry and still_holds(entry[1]) else None

    def note(self, key: str, result: Any, evidence: Any) -> None:
        self._changed.add(name := self._shard_of(key))
        self._shards[name][key] = result, evidence

    def of_file(self, file: Path, work_out: Callable[[Path], Any]) -> Any:
        """For a result that rests on one file's content alone. Unless `is_kept`, it is always worked out."""
        if not self._is_kept:
            return work_out(file)
        key, content = shown(file), cache.content_digest(file)
        if entry := self.recall(key, content.__eq__):
            return entry[0]
        result = work_out(file)
        if content == cache.content_digest(file):  # or it was saved meanwhile
            self.note(key, result, content)
        return result

    def store(self) -> None:
        for name in self._changed:
            cache.store(name, {self._version: self._shards[name]})
