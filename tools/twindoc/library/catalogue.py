"""Descriptions of the library's objects, cached until its files or the environment variables change."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twindoc.library.description import Description
from twindoc.project import cache
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.text.spelling import nearest

if TYPE_CHECKING:
    from twindoc.library.process import Worker

# A shell changes these from one command to the next, and Sphinx sets the last while it builds.
_PASSING = ("_", "OLDPWD", "SHLVL", "DOCUTILSCONFIG")
# How alike a name must be to be suggested. Among all installed modules, chance likeness is common.
_LIKE_A_MEMBER, _LIKE_A_MODULE = 0.6, 0.8


class NotFound(TwindocError):
    """The name leads nowhere. `missing` is false when it exists but its module fails to import."""

    def __init__(self, text: Text, missing: bool = True) -> None:
        super().__init__(text)
        self.missing = missing


def cannot_import(python: str, module: str, error: str) -> Text:
    return Text(f"{python} cannot import {module}: {error}", f"{python} 无法导入 {module}：{error}")


def environment() -> str:
    """Of all the variables, for compiled code may read any. Only a digest is kept: they may hold secrets."""
    return cache.digest(sorted(item for item in os.environ.items() if item[0] not in _PASSING))


@dataclass
class Known:
    """Answers that hold together, until any file or variable that they rest on changes."""

    answers: dict[str, Any] = field(default_factory=dict)
    stamps: dict[str, Any] = field(default_factory=dict)  # of the files and folders that they rest on
    environment: str = field(default_factory=environment)

    @classmethod
    def load(cls, name: str) -> Known:
        known = cls(**cache.load(name))
        return known if known.is_current() else cls()

    def add_stamps(self, stamps: dict[str, Any]) -> None:
        for path, then in stamps.items():
            self.stamps.setdefault(path, then)  # earlier answers rest on the earlier stamp

    def is_current(self) -> bool:
        if self.environment != environment():
            return False
        return all(cache.stamp_or_listing(path) == then for path, then in self.stamps.items())


class Library(AbstractContextManager["Library"]):
    """The worker starts at the first question that the cache cannot answer."""

    def __init__(self, python: str | None = None, path: Sequence[str] = (), use_cache: bool = True) -> None:
        self.python = python or sys.executable
        self.path = [str(Path(entry).absolute()) for entry in path]
        self._worker: Worker | None = None
        self._owner = os.getpid()
        self._use_cache, self._has_learnt = use_cache, False
        self._fatal: dict[str, TwindocError] = {}
        executable = Path(shutil.which(self.python) or self.python).absolute()
        self._cache_name = "library-" + cache.digest(executable, self.path, Path.cwd())
        self._known: Known | None = None  # loaded at the first question

    def refresh(self) -> None:
        """Forget whatever may have changed since the library was asked."""
        if not (self._worker and self._known and self.is_current()):
            self.forget()

    def is_current(self) -> bool:
        """Are the files and the variables as they were when it was asked?"""
        return self._known is None or self._known.is_current()

    def is_settled(self) -> bool:
        """Is it current, and would a later run have all its answers from the cache?"""
        answers = self._known.answers.values() if self._known else ()
        return self.is_current() and not self._fatal and not any(map(_failed, answers))

    def has_read(self, files: Iterable[Path]) -> bool:
        """Does an answer so far rest on any of these files?"""
        return any(str(file) in self._knowledge().stamps for file in files)

    def forget(self) -> None:
        self.close()
        self._known = None
        self._fatal.clear()

    def _stored(self) -> Known:
        return Known.load(self._cache_name) if self._use_cache else Known()

    def _knowledge(self) -> Known:
        self._known = self._known or self._stored()
        return self._known

    def describe(self, name: str) -> Description:
        """A package that kills or hangs the worker is tried once, not once for each of its names."""
        package = name.partition(".")[0]
        if package in self._fatal:
            raise self._fatal[package]
        try:
            self.ask("describe.description:describe", package)
        except TwindocError as error:
            self._fatal[package] = error
            raise
        answer = self.ask("describe.description:describe", name)
        if "error" in answer:
            raise NotFound(cannot_import(self.python, answer["module"], answer["error"]), missing=False)
        if "missing" in answer:
            raise NotFound(self._why_missing(name, answer["missing"]))
        return Description.from_json(name, answer)

    def look_up(self, name: str) -> Description | Text | None:
        """The object, or why there is none. None when its module fails to import, and nobody can tell."""
        try:
            return self.describe(name)
        except NotFound as error:
            return error.text if error.missing else None

    def public_apis(self, name: str) -> list[Description]:
        """A module or class, and all that is public under it. Each comes once, under its shortest name."""
        self.describe(name)  # says why, if there is no such thing
        return [self.describe(each) for each in self.ask("describe.public:names", name)]

    def _why_missing(self, name: str, depth: int) -> Text:
        parts = name.split(".")
        owner, part = ".".join(parts[:depth]), parts[depth]
        cutoff = _LIKE_A_MEMBER if owner else _LIKE_A_MODULE
        if meant := nearest(part, self.ask("describe.description:names", owner), cutoff):
            meant = ".".join([*parts[:depth], meant, *parts[depth + 1 :]])
        if owner:
            cause = Text(f"{owner} has no {part}", f"{owner} 中没有 {part}")
        else:
            python = self.python
            cause = Text(f"{python} has no module named {part}", f"{python} 中没有名为 {part} 的模块")
        return cause.then(did_you_mean(meant))

    def ask(self, function: str, name: str) -> Any:
        """Call a worker function whose answer depends only on the library's files and the variables."""
        key, answers = f"{function} {name}", self._knowledge().answers
        if key not in answers:
            answers[key] = self._ask_worker(function, name)
        return answers[key]

    def _ask_worker(self, function: str, name: str) -> Any:
        if self._worker is None or self._owner != os.getpid():  # a fork must not share the pipes
            self._worker, self._owner = self._start(self.path), os.getpid()
        worker, self._worker = self._worker, None  # if it dies, the next question starts another
        answer, stamps = worker.call("evidence:answer", name, function)
        self._knowledge().add_stamps(stamps)
        self._worker, self._has_learnt = worker, True
        return answer

    def lend_worker(self, package: str | None, path: Sequence[str]) -> Worker:
        """Hands over the worker, which saves importing the package a second time.

        It gives a new one if describing has loaded anything that an example should have to import itself.
        """
        worker = self._worker
        if worker and package and list(path) == self.path and worker.call("run.pool:is_as_imported", package):
            self._worker = None
            return worker
        return self._start(path)

    def _start(self, path: Sequence[str]) -> Worker:
        from twindoc.library.process import Worker  # a run that the cache answers starts sooner without it

        return Worker(self.python, path)

    def close(self) -> None:
        if self._owner != os.getpid():
            return
        if self._worker:
            self._worker.close()
            self._worker = None
        if self._use_cache and self._has_learnt:
            self._has_learnt = False
            own, other = self._knowledge(), self._stored()  # a run beside this one may have learnt more
            # An import may fail for a reason that is in no file, so such answers are not kept.
            merged = other.answers | own.answers
            answers = {key: answer for key, answer in merged.items() if not _failed(answer)}
            if own.environment == other.environment:  # a conf.py may have set a variable meanwhile
                cache.store(self._cache_name, vars(Known(answers, other.stamps | own.stamps)))

    def __exit__(self, *_: object) -> None:
        self.close()


def _failed(answer: Any) -> bool:
    return isinstance(answer, dict) and ("error" in answer or answer.get("missing") == 0)
