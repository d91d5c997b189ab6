"""What a check reports."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from twindoc.project.messages import Language, Text

Severity = Literal["error", "warning"]
SEVERITY_NAMES = {"error": Text("error", "错误"), "warning": Text("warning", "警告")}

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

    @classmethod
    def on_line(cls, path: str, line: int, rule: str, severity: Severity, message: str) -> Finding:
        return cls(path, max(line, 1), 1, max(line, 1), 1, rule, severity, message)


@dataclass
class Report(ABC):
    """The result of lint, examples, status or a build. Each output format is a function of some reports."""

    language: Language
    unreadable: list[Text] = field(default_factory=list)  # what could not be checked, and why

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

    def fails(self, strict: bool) -> bool:
        return any(strict or finding.severity == "error" for finding in self.findings)


def tally(findings: list[Finding]) -> tuple[int, int]:
    """How many errors, and how many warnings."""
    errors = sum(finding.severity == "error" for finding in findings)
    return errors, len(findings) - errors
