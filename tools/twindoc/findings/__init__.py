"""What a check reports."""

from __future__ import annotations

from typing import Literal, NamedTuple

from twindoc.project.language import Text

Severity = Literal["error", "warning"]
SEVERITY_NAMES = {"error": Text("error", "错误"), "warning": Text("warning", "警告")}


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
    safe: bool
    edits: tuple[tuple[int, int, int, int, str], ...]  # the fix: four places like those above, and the text
    excerpt: str  # the line, the marks under the fault, and the line as fixed
    fingerprint: str  # the same wherever the line moves
