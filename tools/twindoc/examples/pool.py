"""Runs jobs, several at once, in forks of one worker."""

from __future__ import annotations

import tempfile
import time
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Self

from twindoc.examples.jobs import MAX_OUTPUT, Job, Record
from twindoc.examples.options import Options
from twindoc.library import Worker
from twindoc.library.worker.adapters import ADAPTERS
from twindoc.project.language import Text, TwindocError

_LIBRARIES = [adapter.name for adapter in ADAPTERS]
_PROBE_SECONDS = 3.0
_START_SECONDS = 30.0  # for a GPU's driver


class Pool:
    """`packages` are the documented ones: the worker imports them, and the tensor libraries, ahead."""

    def __init__(
        self, python: str | None, path: Sequence[str], packages: Collection[str], options: Options
    ) -> None:
        self._worker = Worker(python, path)
        self._folder = tempfile.TemporaryDirectory(prefix="twindoc-", ignore_cleanup_errors=True)
        self._packages, self._options = packages, options
        self._loaded: list[str] = []
        self._import_seconds = 0.0
        self._forks: bool | None = None

    def run(self, jobs: Sequence[Job], at_once: int) -> Iterator[tuple[Job, Record]]:
        """In the order in which they end."""
        self._prepare({name for job in jobs for name in job.imports})
        waiting = deque(jobs)
        running: dict[str, Job] = {}
        while waiting or running:
            if waiting and len(running) < at_once:
                job = waiting.popleft()
                fresh = job.is_solo or not self._forks
                running[self._start(job.request(self._allowance(fresh)), fresh)] = job
            else:
                folder, record = self._wait()
                yield running.pop(folder), record

    def _prepare(self, imports: set[str]) -> None:
        # Of several packages none is shared, or one's side effects would reach the other's examples.
        shared = [*self._packages] if len(self._packages) == 1 else []
        new = [name for name in dict.fromkeys(shared + _LIBRARIES) if name in imports - {*self._loaded}]
        start = time.monotonic()
        for name in new:
            if error := self._worker.call("pool.preload", name):
                python = self._worker.python
                raise TwindocError(
                    Text(f"{python} cannot import {name}: {error}", f"{python} 无法导入 {name}：{error}")
                )
        self._loaded += new
        self._import_seconds += time.monotonic() - start
        if new or self._forks is None:
            self._forks = self._forks is not False and self._is_fork_safe()
            if self._options.device == "cuda" and not self._probe(not self._forks, _START_SECONDS).get("gpu"):
                raise TwindocError(
                    Text(
                        "the device is cuda, but the library cannot use a GPU here",
                        "指定的设备是 cuda，但该库在本机上无法使用 GPU",
                    )
                )

    def _is_fork_safe(self) -> bool:
        if self._options.isolation != "auto":
            return self._options.isolation == "fork"
        return bool(self._worker.call("pool.can_fork") and self._probe(False, _PROBE_SECONDS))

    def _probe(self, fresh: bool, seconds: float) -> dict[str, Any]:
        """Have the libraries do a little work in a child. The answer is empty if they cannot."""
        request = {"probe": True, "examples": [], "imports": self._loaded, "gpu": False}
        self._start(
            request | {"timeouts": [seconds + self._allowance(fresh)], "max_output": MAX_OUTPUT}, fresh
        )
        return next(iter(self._wait()[1].events), {})

    def _allowance(self, fresh: bool) -> float:
        return 1 + 2 * self._import_seconds if fresh else 0

    def _start(self, request: dict[str, Any], fresh: bool) -> str:
        return str(self._worker.call("pool.start", request | {"fresh": fresh}, self._folder.name))

    def _wait(self) -> tuple[str, Record]:
        # Short waits, so that the worker soon notices if twindoc is killed.
        while not (answer := self._worker.call("pool.wait", 0.25)):
            pass
        return answer["folder"], Record(answer["events"], answer["ending"])

    def close(self) -> None:
        self._worker.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
