"""What a rule is: one function that yields faults, and whose docstring is its manual page."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from twindoc.findings import Severity
from twindoc.pages.lines import Line
from twindoc.project.language import Text
from twindoc.project.source import Span

if TYPE_CHECKING:
    from twindoc.lint.subject import Subject


class Change(NamedTuple):
    """Put `text` in place of some characters of a line or run."""

    line: Line
    start: int
    end: int
    text: str


class Fault(NamedTuple):
    span: Span
    message: Text
    changes: tuple[Change, ...] = ()
    safe: bool = True  # false when the fix could change the meaning


def fault(
    line: Line, start: int, end: int, message: Text, fix: str | None = None, safe: bool = True
) -> Fault:
    """A fault in some characters, with the text that should replace them."""
    return Fault(
        line.span(start, end), message, () if fix is None else (Change(line, start, end, fix),), safe
    )


def whole(line: Line, message: Text, fix: str | None = None, safe: bool = True) -> Fault:
    return fault(line, 0, len(line.text), message, fix, safe)


Check = Callable[["Subject"], Iterable[Fault]]


@dataclass(frozen=True)
class Rule:
    name: str
    check: Check
    severity: Severity
    reads: Literal["chinese", "pages", "all"]  # "all" includes docstrings
    needs_package: bool

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def summary(self) -> Text:
        english, chinese = self._manual()[0].strip().split("\n\n")
        return Text(" ".join(english.split("\n")), "".join(chinese.split("\n")))

    @property
    def wrong(self) -> str:
        return self._manual()[1]

    @property
    def right(self) -> str:
        return self._manual()[2]

    def _manual(self) -> list[str]:
        parts = (inspect.getdoc(self.check) or "").replace("\nRight::\n", "\nWrong::\n").split("\nWrong::\n")
        return [textwrap.dedent(part).strip("\n") + "\n" for part in parts]


RULES: dict[str, Rule] = {}


def rule(
    name: str,
    severity: Severity = "error",
    *,
    reads: Literal["chinese", "pages", "all"] = "chinese",
    needs_package: bool = False,
) -> Callable[[Check], Check]:
    """Register a rule. Its docstring: an English paragraph, a Chinese one, `Wrong::` and `Right::`."""

    def register(check: Check) -> Check:
        RULES[name] = Rule(name, check, severity, reads, needs_package)
        return check

    return register
