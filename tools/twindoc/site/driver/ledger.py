"""Keeps Sphinx's warnings by the step that raised them, so that a build which skips the step repeats them."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import takewhile

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import get_node_location, is_suppressed_warning

from twindoc.api.locate import locate_docstring
from twindoc.library import Description
from twindoc.project.cache import stamp
from twindoc.project.language import TwindocError
from twindoc.site.copy_from import DOCSTRING_OF
from twindoc.site.driver.job import Problem
from twindoc.site.driver.sources import Sources
from twindoc.site.session import session_of

_WORD = re.compile("[a-z]+")
_PLACE = re.compile(rf"(?P<path>.*?)(?::{DOCSTRING_OF}(?P<name>[^:]*))?(?::(?P<line>\d*))?")


class Ledger(logging.Handler):
    def __init__(self, steps: dict[str, list[Problem]]) -> None:
        super().__init__(logging.WARNING)
        self.steps = steps
        self.app: Sphinx | None = None  # once it is set up
        self._records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "in_ledger"):  # Sphinx holds warnings back and then sends them again
            record.in_ledger = True
            self._records.append(record)

    @contextmanager
    def step(self, name: str, page: str = "") -> Iterator[None]:
        """What is logged within takes the place of what this step logged the last time."""
        outer, self._records = self._records, []
        try:
            yield
            problems = [self._problem(record, page) for record in self._records if self._counts(record)]
            self.steps[f"{name} {page}"] = problems
        finally:
            self._records = outer

    def pages(self) -> set[str]:
        return {step.partition(" ")[2] for step in self.steps} - {""}

    def has(self, page: str, kind: str) -> bool:
        """Did reading the page raise a problem whose kind begins so?"""
        return any(problem.kind.startswith(kind) for problem in self.steps.get(f"reading {page}", ()))

    def forget(self, page: str) -> None:
        for name in ("reading", "writing"):
            self.steps.pop(f"{name} {page}", None)

    def problems(self) -> list[Problem]:
        return sorted({problem for problems in self.steps.values() for problem in problems})

    def _counts(self, record: logging.LogRecord) -> bool:
        assert self.app
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        return not is_suppressed_warning(*kind, self.app.config.suppress_warnings)

    def _problem(self, record: logging.LogRecord, page: str) -> Problem:
        # Not `record.getMessage`, to which Sphinx adds the place and the level.
        message = logging.LogRecord.getMessage(record).strip().partition("\n\n")[0]
        kind = ".".join(filter(None, [getattr(record, "type", ""), getattr(record, "subtype", "")]))
        message = message.removesuffix(f" [{kind}]")
        if kind in ("", "docutils"):  # those have only their opening words to tell them apart
            opening = re.split("[:;.]", message.lower().replace("-", " "))[0].split()[:4]
            kind = f"{kind or 'sphinx'}.{'_'.join(takewhile(_WORD.fullmatch, opening)) or 'other'}"
        path, line = self._place(getattr(record, "location", None) or page)
        return Problem(path, line, "error" if record.levelno >= logging.ERROR else "warning", kind, message)

    def _place(self, location: str | tuple[str, int | None] | nodes.Node) -> tuple[str, int]:
        """The file that a person would edit: never one that was generated."""
        assert self.app
        env = self.app.env
        if isinstance(location, nodes.Node):
            location = get_node_location(location) or ""
        elif isinstance(location, tuple):
            location = f"{location[0]}:{location[1] or ''}"
        place = _PLACE.fullmatch(location.replace("\n", " "))
        assert place and isinstance(env.project, Sources)
        path, line = place["path"], int(place["line"] or 0)
        if place["name"]:
            with suppress(TwindocError):
                description = session_of(env).describe(place["name"])
                if numbers := _line_numbers(description, tuple(stamp(description.file or ""))):
                    return str(description.file), numbers[min(line, len(numbers)) - 1]
            line = 0
        page = path.removeprefix(f"{env.project.store}/").removesuffix(".rst")
        if generated := env.project.generated.get(page):
            return self._place(generated.origin) if generated.origin else ("", 0)
        return str(env.project.files.get(path, path)), line


@lru_cache(maxsize=8)  # a docstring's faults come together
def _line_numbers(description: Description, _stamp: tuple[int, ...]) -> list[int]:
    located = locate_docstring(description)
    return [located[0].line_number(line.start) for line in located[1]] if located else []
