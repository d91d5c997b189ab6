"""Runs jobs, several at once, in forks of one worker."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from twindoc.examples.options import Options
from twindoc.examples.run.requests import Job, JobRecord
from twindoc.library.catalogue import cannot_import
from twindoc.library.process import Worker
from twindoc.library.worker.adapters import ADAPTERS
from twindoc.project.files import error_at
from twindoc.project.messages import Text, TwindocError

_EXERCISE_SECONDS = 3.0  # a fork that takes longer over a little work is taken to hang
_WAIT_SECONDS = 0.25  # short, so that the worker soon notices if twindoc is killed
_GRACE_SECONDS = 5  # for the worker to end the jobs that are still running
_NO_GPU = Text(
    "the device is cuda, but the library cannot use a GPU here",
    "指定的设备是 cuda，但该库在本机上无法使用 GPU",
)


class Pool:
    """The worker imports the package and the tensor libraries ahead, if the examples use them."""

    def __init__(
        self, worker: Worker, package: str | None, options: Options, at_once: int, must_import: bool = True
    ) -> None:
        """Without `must_import`, what cannot be imported only fails the examples that need it."""
        self.worker, self.options = worker, options
        self._at_once, self._must_import = at_once, must_import
        self._running: dict[str, Job] = {}  # by folder
        self._shared = list(dict.fromkeys([package, *ADAPTERS] if package else ADAPTERS))
        self._loaded: list[str] = []
        self._forks: bool | None = None

    def run(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, JobRecord]]:
        """In the order in which they end."""
        self._prepare({name for job in jobs for name in job.imports})
        for job in jobs:
            self._start(job, fresh=not self._forks or any(example.script.solo for example in job.examples))
            if len(self._running) >= self._at_once:
                yield self._wait()
        while self._running:
            yield self._wait()

    def _prepare(self, imports: set[str]) -> None:
        new = [name for name in self._shared if name in imports and name not in self._loaded]
        for name in new:
            if not (error := self.worker.call("run.pool:preload", name)):
                self._loaded.append(name)
            elif self._must_import:
                raise TwindocError(cannot_import(self.worker.python, name, error))
        if new or self._forks is None:
            self._forks = self._forks is not False and self._is_fork_safe()
            if self.options.device == "cuda" and not self._exercise(not self._forks).get("gpu"):
                raise TwindocError(_NO_GPU)

    def _is_fork_safe(self) -> bool:
        if self.options.isolation != "auto":
            return self.options.isolation == "fork" and sys.platform != "win32"
        return bool(self.worker.call("run.pool:can_fork") and self._exercise(fresh=False))

    def _exercise(self, fresh: bool) -> dict[str, Any]:
        """Have the libraries do a little work in a child. The answer is empty if they cannot."""
        self._start(Job([], self.options), fresh=fresh, exercise=_EXERCISE_SECONDS, imports=self._loaded)
        return next(iter(self._wait()[1].events), {})

    def _start(self, job: Job, **more: object) -> None:
        folder = self.worker.call("run.pool:start", job.request() | more)
        self._running[folder] = job

    def _wait(self) -> tuple[Job, JobRecord]:
        while not (answer := self.worker.call("run.pool:wait", _WAIT_SECONDS)):
            pass
        job = self._running.pop(answer["folder"])
        if answer["ending"].get("disk_full"):
            raise error_at(Path(tempfile.gettempdir()), None, Text("the disk is full", "磁盘已满"))
        return job, JobRecord(answer["events"], answer["ending"])

    def close(self) -> None:
        self.worker.close(grace=_GRACE_SECONDS if self._running else 0)
