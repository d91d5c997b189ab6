"""Descriptions of the library's objects, cached until its files change."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from twindoc.library.description import Description
from twindoc.project import cache
from twindoc.project.language import Text, TwindocError, did_you_mean, nearest

if TYPE_CHECKING:
    from twindoc.library.process import Worker


class NotFound(TwindocError):
    """The name leads nowhere. `missing` is false when it exists but its module fails to import."""

    def __init__(self, text: Text, missing: bool = True) -> None:
        super().__init__(text)
        self.missing = missing


class Library:
    """The worker starts at the first question that the cache cannot answer."""

    def __init__(self, python: str | None = None, path: Sequence[str] = (), use_cache: bool = True) -> None:
        self.python = python or sys.executable
        self.path = [str(Path(entry).absolute()) for entry in path]
        self._worker: Worker | None = None
        self._owner = os.getpid()
        self._use_cache = use_cache
        self._cache_name = "library-" + cache.digest(
            Path(shutil.which(self.python) or self.python).absolute(),
            self.path,
            Path.cwd(),
            os.environ.get("PYTHONPATH"),
        )
        stored = cache.load(self._cache_name) if use_cache else {}
        if any(cache.stamp(file) != stamp for file, stamp in stored.get("stamps", {}).items()):
            stored = {}
        self._stamps: dict[str, list[int]] = stored.get("stamps", {})
        self._answers: dict[str, Any] = stored.get("answers", {})

    def describe(self, name: str) -> Description:
        answer = self.ask("describe.describe", name)
        if "error" in answer:
            raise NotFound(
                Text(
                    f"{self.python} cannot import {answer['module']}: {answer['error']}",
                    f"{self.python} 无法导入 {answer['module']}：{answer['error']}",
                ),
                missing=False,
            )
        if "missing" in answer:
            raise NotFound(self._why_missing(name, answer["missing"]))
        return Description.from_json(name, answer)

    def look_up(self, name: str) -> Description | Text | None:
        """The object, or why there is none. None when its module fails to import, and nobody can tell."""
        try:
            return self.describe(name)
        except NotFound as error:
            return error.text if error.missing else None

    def _why_missing(self, name: str, depth: int) -> Text:
        parts = name.split(".")
        owner, part = ".".join(parts[:depth]), parts[depth]
        if meant := nearest(part, self.ask("describe.names", owner), cutoff=0.6 if owner else 0.8):
            meant = ".".join([*parts[:depth], meant, *parts[depth + 1 :]])
        if owner:
            cause = Text(f"{owner} has no {part}", f"{owner} 中没有 {part}")
        else:
            cause = Text(
                f"{self.python} has no module named {part}", f"{self.python} 中没有名为 {part} 的模块"
            )
        return cause.then(did_you_mean(meant))

    def ask(self, function: str, name: str) -> Any:
        """Call a worker function whose answer depends only on the library's files."""
        key = f"{function} {name}"
        if key not in self._answers:
            if self._worker is None or self._owner != os.getpid():  # a fork must not share the pipes
                self._worker, self._owner = self._start(self.path), os.getpid()
            worker, self._worker = self._worker, None  # if it dies, the next question starts another
            answer = worker.call(function, name)
            self._stamps |= {file: cache.stamp(file) for file in worker.call("describe.new_files")}
            self._answers[key], self._worker = answer, worker
        return self._answers[key]

    def worker_for(self, package: str | None, path: Sequence[str]) -> Worker:
        """Lends the worker, which saves importing the package a second time.

        It gives a new one if describing has loaded anything that an example should have to import itself.
        """
        worker = self._worker
        if worker and package and list(path) == self.path and worker.call("pool.is_as_imported", package):
            return worker
        return self._start(path)

    def _start(self, path: Sequence[str]) -> Worker:
        from twindoc.library.process import Worker  # a run that the cache answers starts sooner without it

        return Worker(self.python, path)

    def close(self) -> None:
        if self._worker is None or self._owner != os.getpid():
            return
        self._worker.close()
        self._worker = None
        if self._use_cache:
            other = cache.load(self._cache_name)  # a run beside this one may have learnt other things
            if all(cache.stamp(file) == stamp for file, stamp in other.get("stamps", {}).items()):
                self._stamps = other.get("stamps", {}) | self._stamps
                self._answers = other.get("answers", {}) | self._answers
            # A module that failed to load left no files to watch, so such answers are not kept.
            answers = {key: answer for key, answer in self._answers.items() if not _failed(answer)}
            cache.store(self._cache_name, {"stamps": self._stamps, "answers": answers})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _failed(answer: Any) -> bool:
    return isinstance(answer, dict) and ("error" in answer or answer.get("missing") == 0)
