"""Results that rest on more than one file, kept between runs. For those of one file, see `FileMemo`."""

import zlib
from collections.abc import Callable
from typing import Any

from twindoc.project import cache


class EvidenceMemo:
    """Plain data by key, for as long as its evidence holds and `version` stays the same."""

    def __init__(self, name: str, version: str, still_holds: Callable[[Any], bool], shards: int = 1) -> None:
        self._name, self._version, self._still_holds, self._count = name, version, still_holds, shards
        self._shards: dict[str, dict[str, Any]] = {}
        self._changed: set[str] = set()

    def _shard_of(self, key: str) -> str:
        name = f"{self._name}-{zlib.crc32(key.encode(errors='replace')) % self._count}"
        if name not in self._shards:
            self._shards[name] = cache.load(name).get(self._version, {})
        return name

    def recall(self, key: str) -> tuple[Any, Any] | None:
        """The result and its evidence."""
        entry: tuple[Any, Any] | None = self._shards[self._shard_of(key)].get(key)
        return entry if entry and self._still_holds(entry[1]) else None

    def note(self, key: str, result: Any, evidence: Any) -> None:
        self._changed.add(name := self._shard_of(key))
        self._shards[name][key] = result, evidence

    def store(self) -> None:
        for name in self._changed:
            cache.store(name, {self._version: self._shards[name]})
