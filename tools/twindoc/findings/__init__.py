"""What a check reports."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from twindoc.project.messages import Language, Text, TwindocError

Severity = Literal["error", "warning"]
SEVERITY_NAMES = {"error": Text("error", "错误"), "warning": Text("warning", "警告")}

OWN_FAILURE = "twindoc/failure"  # in place of a rule's name, where a rule or a reader has raised

Replacement = tuple[int, int, int, int, str]  # four places like a finding's, and the new text


class Finding(NamedTuple):
    """Lines and columns count characters from 1; `end_column` is one past the last.

    All fields are plain data, so that a finding goes to JSON, a cache or another process as it is.
    """

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    safe: bool = False
    edits: tuple[Replacement, ...] = ()  # the fix
    source_line: str = ""
    withheld: str = ""  # why the fix that the rule proposed is not offered
    cell: int = 0  # of a notebook, counted from 1
    subject: str = ""  # "kind name", for a finding that the baseline knows by what it is about

    @classmethod
    def on_line(cls, path: str, line: int, rule: str, severity: Severity, message: str) -> Finding:
        return cls(path, max(line, 1), 1, max(line, 1), 1, rule, severity, message)


@dataclass
class Report(ABC):
    """The result of lint, examples, status or a build. Each output format is a function of some reports."""

    language: Language
    unreadable: list[TwindocError] = field(default_factory=list)  # what could not be checked, and why
    examined: tuple[str, ...] = ()  # the kinds of subject of which none was left out
    excused: frozenset[str] = frozenset()  # the subjects that the baseline accepts
    accepted: int = 0  # findings
    broken: int = 0  # files that cannot be read, and that it accepts so
    mended: int = 0  # accepted once, and gone now

    @property
    @abstractmethod
    def findings(self) -> list[Finding]:
        """All that is wrong."""

    @abstractmethod
    def summary(self) -> Text: ...

    @abstractmethod
    def as_text(self) -> str: ...

    @abstractmethod
    def as_data(self) -> dict[str, Any]:
        """Its keys in the JSON report."""

    def about(self, rule: str) -> Text:
        """What one of its rules asks for."""
        return Text(rule, rule)

    @property
    def new(self) -> list[Finding]:
        """The findings that the baseline does not accept."""
        return [finding for finding in self.findings if finding.subject not in self.excused]

    def fails(self, strict: bool) -> bool:
        return any(strict or each.severity == "error" for each in self.new)

    def baseline_remarks(self) -> Text:
        accepted = " The baseline accepts {}.", "基线接受了 {} 处。"
        broken = (
            " Passed over {} that the baseline accepts as unreadable.",
            "跳过了基线中记为无法读取的 {} 个文件。",
        )
        mended = " --prune-baseline drops {} now mended.", "--prune-baseline 可移除已修复的 {} 处。"
        return remarks_on([(self.accepted, *accepted), (self.broken, *broken), (self.mended, *mended)])


def remarks_on(numbers: list[tuple[int, str, str]]) -> Text:
    """Each number that is not zero, in its English and its Chinese sentence."""
    said = [(en.format(number), zh.format(number)) for number, en, zh in numbers if number]
    return Text("".join(en for en, _ in said), "".join(zh for _, zh in said))


def tally(findings: list[Finding]) -> tuple[int, int]:
    """How many errors, and how many warnings."""
    errors = sum(finding.severity == "error" for finding in findings)
    return errors, len(findings) - errors
