"""What rules may ask about the world beyond the page.

Each answer is noted, so that a cached result is used only while its answers still hold.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from twindoc.library import Description, Library, NotFound
from twindoc.project.cache import digest
from twindoc.project.language import Text

Oracle = Callable[[str, str], Any]


def oracle(library: Library) -> Oracle:
    def answer(question: str, subject: str) -> Any:
        if question == "exists":
            try:
                return Path(subject).exists()
            except (OSError, ValueError):
                return False
        try:
            return library.describe(subject)
        except NotFound as error:
            return error.text if error.missing else None

    return answer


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

    def _noted(self, question: str, subject: str) -> Any:
        answer = self._ask(question, subject)
        self.asked[question, subject] = digest(answer)
        return answer
