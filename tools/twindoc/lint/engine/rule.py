"""What a rule is: one function that yields faults, and whose docstring is its manual page."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from twindoc.document.document import Document, Markup
from twindoc.findings import Severity
from twindoc.project.messages import Language, Text, did_you_mean
from twindoc.text.lines import Change, Line
from twindoc.text.source import Span
from twindoc.text.spelling import nearest

if TYPE_CHECKING:
    from twindoc.api.style import Style
    from twindoc.lint.engine.context import Context
    from twindoc.lint.engine.prose import Prose


class Fault(NamedTuple):
    span: Span
    message: Text
    changes: tuple[Change, ...] = ()
    safe: bool = True  # false when the fix could change the meaning


def fault(
    line: Line, start: int, end: int, message: Text, fix: str | None = None, safe: bool = True
) -> Fault:
    """A fault in some characters, with the text that should replace them."""
    changes = () if fix is None else (Change(line, start, end, fix),)
    return Fault(line.span(start, end), message, changes, safe)


def whole(line: Line, message: Text, fix: str | None = None, safe: bool = True) -> Fault:
    return fault(line, 0, len(line.text), message, fix, safe)


class Stage(IntEnum):
    """The order of fixing. Markup decides what is prose, so it is mended before that."""

    VERDICTS = auto()  # before all else, since any edit withdraws them
    MARKUP = auto()
    FORM = auto()
    WORDS = auto()


_STAGES = {"review": Stage.VERDICTS, "markup": Stage.MARKUP} | dict.fromkeys(
    ("punctuation", "spacing", "terms", "untranslated"), Stage.WORDS
)

Check = Callable[["Context"], Iterable[Fault]]
ProseCheck = Callable[["Prose", "Style"], Iterable[Fault]]


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    check: Callable[..., Iterable[Fault]]
    severity: Severity
    reads_prose: bool  # its check is a `ProseCheck`
    language: Language | None  # of the documents that it reads; None for any
    markup: Markup | None
    fixes: bool
    pages_only: bool  # not docstrings
    needs_package: bool

    def reads(self, document: Document) -> bool:
        if self.markup and self.markup != document.markup:
            return False
        if self.language and self.language != ("zh" if document.is_chinese else "en"):
            return False
        if document.is_template and self.stage is not Stage.WORDS and not self.compares:
            return False
        if not document.owner:
            return True
        # Of a private docstring, only the Chinese is checked.
        is_of_chinese = bool(self.language) or self.family == "review"
        return not self.pages_only and (document.owner.is_public or is_of_chinese)

    @cached_property
    def stage(self) -> Stage:
        return _STAGES.get(self.family, Stage.FORM)

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def compares(self) -> bool:
        """The two languages."""
        return self.family in ("parity", "review")

    @property
    def summary(self) -> Text:
        english, chinese = self._manual()[0].strip().split("\n\n")
        return Text(" ".join(english.split("\n")), "".join(chinese.split("\n")))

    @property
    def wrong(self) -> str:
        return self._manual()[1]

    @property
    def right(self) -> str:
        """A first line `...` stands for all of the wrong example but its last line."""
        same = "".join(self.wrong.splitlines(keepends=True)[:-1])
        return re.sub(r"\A\.\.\.\n", lambda _: same, self._manual()[2])

    def _manual(self) -> list[str]:
        parts = (inspect.getdoc(self.check) or "").replace("\nRight::\n", "\nWrong::\n").split("\nWrong::\n")
        return [textwrap.dedent(part).strip("\n") + "\n" for part in parts]


RULES: dict[str, Rule] = {}


def unknown_rule(name: str) -> Text | None:
    known = {*RULES, *(rule.family for rule in RULES.values())}
    if name in known:
        return None
    unknown = Text(f"there is no rule {name}", f"没有名为 {name} 的规则")
    return unknown.then(did_you_mean(nearest(name, sorted(known))))


def rule(
    name: str,
    severity: Severity = "error",
    *,
    language: Language | None = None,
    markup: Markup | None = None,
    fixes: bool = False,
    pages_only: bool = False,
    needs_package: bool = False,
) -> Callable[[Check], Check]:
    """Register a rule. Its docstring: an English paragraph, a Chinese one, `Wrong::` and `Right::`."""

    def register(check: Check) -> Check:
        RULES[name] = Rule(name, check, severity, False, language, markup, fixes, pages_only, needs_package)
        return check

    return register


def prose_rule(
    name: str, severity: Severity = "error", *, fixes: bool = False
) -> Callable[[ProseCheck], ProseCheck]:
    """Register a rule that reads one run of Chinese and nothing else. It is asked once for equal runs."""

    def register(check: ProseCheck) -> ProseCheck:
        RULES[name] = Rule(name, check, severity, True, "zh", None, fixes, False, False)
        return check

    return register
