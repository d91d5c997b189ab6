"""What linting one file gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from twindoc.findings import Finding
from twindoc.project.messages import TwindocError
from twindoc.workspace.workspace import Evidence


class FileResult(NamedTuple):
    path: str  # as reports show it
    findings: list[Finding]
    evidence: Evidence
    rules: Sequence[str] = ()  # that have found all that they can
    fixed: int = 0
    diff: str = ""
    error: TwindocError | None = None  # why the file could not be read or written
