"""What rules may ask about the world beyond the page.

Each answer is noted, so that a cached result is used only while its answers still hold.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twindoc.api.pairing import twin_file
from twindoc.library import Description, Library
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.project.cache import content_digest, digest, stamp
from twindoc.project.language import Text, TwindocError
from twindoc.project.source import Source

Oracle = Callable[[str, str], Any]


def oracle(library: Library) -> Oracle:
    answers = {**_OF_FILES, "describe": library.look_up}
    return lambda question, subject: answers[question](subject)


def _twin(path: str) -> tuple[str, str] | None:
    twin = twin_file(path)
    return (str(twin), content_digest(twin)) if twin else None


_OF_FILES: dict[str, Callable[[str], Any]] = {"exists": os.path.exists, "stamp": stamp, "twin": _twin}


def summary(answer: object) -> str:
    """What a cache keeps of an answer."""
    return "" if answer is None else digest(answer)


class Outside:
    def __init__(self, ask: Oracle, package: str | None, has_prolog: bool) -> None:
        self._ask = ask
        self.package = package
        self.has_prolog = has_prolog  # conf.py adds text to every page, which may define names
        self.asked: dict[tuple[str, str], str] = {}

    def exists(self, path: Path) -> bool:
        return bool(self._noted("exists", str(path)))

    def describe(self, name: str) -> Description | Text | None:
        """The object, or why there is none. None when nobody can tell: it is not the package's, say."""
        if not self.package or not f"{name}.".startswith(f"{self.package}."):
            return None
        answer: Description | Text | None = self._noted("describe", name)
        return answer

    def is_api(self, name: str) -> bool:
        found = self.describe(name)
        return isinstance(found, Description) and found.kind in ("function", "class", "method")

    def describe_with_file(self, name: str) -> Description | Text | None:
        """For findings that give a line of the object's file, which may move."""
        found = self.describe(name)
        if isinstance(found, Description) and found.file:
            self._noted("stamp", found.file)
        return found

    def twin(self, path: Path) -> Page | None:
        """One that cannot be read is reported when it is linted itself."""
        found = self._noted("twin", str(path))
        try:
            page = parse(Source.read(Path(found[0]))) if found else None
        except TwindocError:
            return None
        return page if page and not page.is_chinese else None

    def _noted(self, question: str, subject: str) -> Any:
        answer = self._ask(question, subject) if question == "describe" else _OF_FILES[question](subject)
        self.asked[question, subject] = summary(answer)
        return answer
