"""Keeps Sphinx's warnings by the step that raised them, so that a build which skips the step repeats them."""

import errno
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import get_node_location, is_suppressed_warning

from twindoc.api.locate import locate_docstring
from twindoc.library.details import look_up_details
from twindoc.project.messages import TwindocError
from twindoc.site.build.job import BuildProblem
from twindoc.site.build.sphinx.sources import Sources
from twindoc.site.extension.copy_from import DOCSTRING_OF
from twindoc.site.extension.workspaces import workspace_of
from twindoc.workspace.workspace import Workspace

_WORD = re.compile("[a-z]+")
_WORDS_IN_KIND = 4
_PLACE = re.compile(rf"(?P<path>.*?)(?::{DOCSTRING_OF}(?P<name>[^:]*))?(?::(?P<line>\d*))?", re.DOTALL)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in _NO_ROOM


class WarningLog(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.steps: dict[tuple[str, str], list[BuildProblem]] = {}  # by the step's name and its page
        self.app = app
        self._records: list[logging.LogRecord] = []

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
            self.steps[name, page] = problems
        finally:
            self._records = outer

    def _raise_write_error(self) -> None:
        """Sphinx only warns of a file that it could not write, and goes on."""
        for error in (argument for record in self._records for argument in record.args or ()):
            if not isinstance(error, OSError):
                continue
            if is_disk_full(error) or Path(error.filename or "").is_relative_to(self.app.outdir):
                raise error

    def of_kind(self, kind: str) -> Iterator[tuple[str, str]]:
        """The page and the message of each problem whose kind begins so."""
        for (_, page), problems in self.steps.items():
            for problem in problems:
                if problem.kind.startswith(kind):
                    yield page, problem.message

    def forget(self, page: str) -> None:
        for name in ("reading", "writing"):
            self.steps.pop((name, page), None)

    def problems(self) -> list[BuildProblem]:
        return sorted({problem for problems in self.steps.values() for problem in problems})

    def _counts(self, record: logging.LogRecord) -> bool:
        return not is_suppressed_warning(*_type_of(record), self.app.config.suppress_warnings)

    def _problem(self, record: logging.LogRecord, page: str) -> BuildProblem:
        # Not `record.getMessage`, to which Sphinx adds the place and the level.
        message = logging.LogRecord.getMessage(record).strip().partition("\n\n")[0]
        kind = ".".join(filter(None, _type_of(record)))
        message = message.removesuffix(f" [{kind}]")
        if kind in ("", "docutils"):  # those have only their opening words to tell them apart
            kind = f"{kind or 'sphinx'}.{_opening_words(message) or 'other'}"
        place = _PLACE.fullmatch(_as_text(getattr(record, "location", None) or page))
        assert place
        if place["name"]:
            message += f" ({DOCSTRING_OF}{place['name']})"
        path, line = self._editable(place["path"], int(place["line"] or 0), place["name"])
        return BuildProblem(
            path, line, "error" if record.levelno >= logging.ERROR else "warning", kind, message
        )

    def _editable(self, path: str, line: int, docstring_of: str | None) -> tuple[str, int]:
        """The file that a person would edit: never one that was generated."""
        sources = self.app.env.project
        assert isinstance(sources, Sources)
        if docstring_of:
            if places := _docstring_places(workspace_of(self.app.env), docstring_of):
                return places[min(line, len(places)) - 1]
            line = 0
        page = Path(path).as_posix().removeprefix(f"{sources.store.as_posix()}/").removesuffix(".rst")
        if generated := sources.generated.get(page):
            return generated.origin
        return str(sources.files.get(path, path)), line


def _type_of(record: logging.LogRecord) -> tuple[str, str]:
    return getattr(record, "type", ""), getattr(record, "subtype", "")


def _opening_words(message: str) -> str:
    clause = re.split("[:;.]", message.lower().replace("-", " "))[0]
    return "_".join(takewhile(_WORD.fullmatch, clause.split()[:_WORDS_IN_KIND]))


def _as_text(location: str | tuple[str, int | None] | nodes.Node) -> str:
    if isinstance(location, nodes.Node):
        return get_node_location(location) or ""
    return f"{location[0]}:{location[1] or ''}" if isinstance(location, tuple) else str(location)


def _docstring_places(workspace: Workspace, name: str) -> list[tuple[str, int]]:
    """The file and line of each of its lines; none if it is kept elsewhere, as compiled code's is."""
    with suppress(TwindocError):
        described = look_up_details(workspace.library, name)  # which reading has asked for already
        if located := locate_docstring(described) if described else None:
            source, lines = located
            there = [line.text.strip() in source[source.line_at(line.start)] for line in lines if line.text]
            if sum(there) > len(there) / 2:  # or it was put together as the library ran
                return [(str(source.path), source.line_number(line.start)) for line in lines]
    return []
