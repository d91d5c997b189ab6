"""Keeps Sphinx's warnings by the step that raised them, so that a build which skips the step repeats them."""

from __future__ import annotations

import errno
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Literal, TypeGuard

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import get_node_location, is_suppressed_warning

from twindoc.api.locate import locate_docstring
from twindoc.project.messages import TwindocError
from twindoc.site.build.job import BuildProblem
from twindoc.site.build.sphinx.sources import Sources
from twindoc.site.extension.copy_from import DOCSTRING_OF
from twindoc.site.extension.workspaces import workspace_of
from twindoc.workspace.workspace import Workspace

_WORD = re.compile("[a-z]+")
_PLACE = re.compile(rf"(?P<path>.*?)(?::{DOCSTRING_OF}(?P<name>[^:]*))?(?::(?P<line>\d*))?", re.DOTALL)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_disk_full(error: object) -> TypeGuard[OSError]:
    return isinstance(error, OSError) and error.errno in _NO_ROOM


class WarningLog(logging.Handler):
    def __init__(self, steps: dict[str, list[BuildProblem]]) -> None:
        super().__init__(logging.WARNING)
        self.steps = steps
        self.app: Sphinx | None = None  # once it is set up
        self._records: list[logging.LogRecord] = []
        self._docstrings: dict[str, list[tuple[str, int]]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "is_logged"):  # Sphinx holds warnings back and then sends them again
            record.is_logged = True
            self._records.append(record)

    @contextmanager
    def step(self, name: str, page: str = "") -> Iterator[None]:
        """What is logged within takes the place of what this step logged the last time."""
        outer, self._records = self._records, []
        try:
            yield
            self._raise_write_error()
            problems = [self._problem(record, page) for record in self._records if self._counts(record)]
            self.steps[f"{name} {page}"] = problems
        finally:
            self._records = outer
            self._docstrings.clear()

    def _raise_write_error(self) -> None:
        """Sphinx only warns of a file that it could not write, and goes on."""
        assert self.app
        for error in (argument for record in self._records for argument in record.args or ()):
            if is_disk_full(error):
                raise error
            if isinstance(error, OSError) and Path(error.filename or "").is_relative_to(self.app.outdir):
                raise error

    def duplicates(self) -> Iterator[tuple[str, str]]:
        """Each page that declares a name again, with the message, which names the other page."""
        for step, problems in self.steps.items():
            for problem in problems:
                if problem.kind.startswith("sphinx.duplicate"):
                    yield step.partition(" ")[2], problem.message

    def pages(self) -> set[str]:
        return {step.partition(" ")[2] for step in self.steps} - {""}

    def has(self, page: str, kind: str) -> bool:
        """Did reading the page raise a problem whose kind begins so?"""
        return any(problem.kind.startswith(kind) for problem in self.steps.get(f"reading {page}", ()))

    def forget(self, page: str) -> None:
        for name in ("reading", "writing"):
            self.steps.pop(f"{name} {page}", None)

    def problems(self) -> list[BuildProblem]:
        return sorted({problem for problems in self.steps.values() for problem in problems})

    def _counts(self, record: logging.LogRecord) -> bool:
        assert self.app
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        return not is_suppressed_warning(*kind, self.app.config.suppress_warnings)

    def _problem(self, record: logging.LogRecord, page: str) -> BuildProblem:
        # Not `record.getMessage`, to which Sphinx adds the place and the level.
        message = logging.LogRecord.getMessage(record).strip().partition("\n\n")[0]
        kind = ".".join(filter(None, [getattr(record, "type", ""), getattr(record, "subtype", "")]))
        message = message.removesuffix(f" [{kind}]")
        if kind in ("", "docutils"):  # those have only their opening words to tell them apart
            opening = re.split("[:;.]", message.lower().replace("-", " "))[0].split()[:4]
            kind = f"{kind or 'sphinx'}.{'_'.join(takewhile(_WORD.fullmatch, opening)) or 'other'}"
        place = _PLACE.fullmatch(_as_text(getattr(record, "location", None) or page))
        assert place
        if place["name"]:
            message += f" ({DOCSTRING_OF}{place['name']})"
        severity: Literal["error", "warning"] = "error" if record.levelno >= logging.ERROR else "warning"
        return BuildProblem(
            *self._editable(place["path"], int(place["line"] or 0), place["name"]), severity, kind, message
        )

    def _editable(self, path: str, line: int, docstring_of: str | None) -> tuple[str, int]:
        """The file that a person would edit: never one that was generated."""
        assert self.app
        sources = self.app.env.project
        assert isinstance(sources, Sources)
        if docstring_of:
            if docstring_of not in self._docstrings:
                self._docstrings[docstring_of] = _docstring_places(workspace_of(self.app.env), docstring_of)
            if places := self._docstrings[docstring_of]:
                return places[min(line, len(places)) - 1]
            line = 0
        page = Path(path).as_posix().removeprefix(f"{sources.store.as_posix()}/").removesuffix(".rst")
        if generated := sources.generated.get(page):
            file, _, number = generated.origin.rpartition(":")
            return file, int(number or 0)
        return str(sources.files.get(path, path)), line


def _as_text(location: str | tuple[str, int | None] | nodes.Node) -> str:
    if isinstance(location, nodes.Node):
        return get_node_location(location) or ""
    return f"{location[0]}:{location[1] or ''}" if isinstance(location, tuple) else str(location)


def _docstring_places(workspace: Workspace, name: str) -> list[tuple[str, int]]:
    """The file and line of each of its lines; none if it is kept elsewhere, as compiled code's is."""
    with suppress(TwindocError):
        if located := locate_docstring(workspace.library.describe(name)):
            source, lines = located
            there = [line.text.strip() in source[source.line_at(line.start)] for line in lines if line.text]
            if 2 * sum(there) > len(there):
                return [(str(source.path), source.line_number(line.start)) for line in lines]
    return []
