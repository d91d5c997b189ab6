"""Lints one file, and fixes it if asked."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from twindoc.findings import Finding
from twindoc.lint.config import Config, Fixing
from twindoc.lint.engine import Engine
from twindoc.lint.excerpt import finding
from twindoc.lint.fixing import fix
from twindoc.lint.outside import Oracle, Outside
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError
from twindoc.project.source import Source


@dataclass
class Result:
    path: str
    findings: list[Finding] = field(default_factory=list)
    fixed: int = 0
    diff: str = ""
    error: Text | None = None  # why the file could not be read or written
    asked: list[tuple[str, str, str]] = field(default_factory=list)


@dataclass
class Linter:
    config: Config
    fixing: Fixing = "none"
    write: bool = True  # when false, fixes go into the result's diff

    def __post_init__(self) -> None:
        self._engine = Engine(self.config)

    def lint(self, path: Path, ask: Oracle) -> Result:
        result = Result(shown(path))
        outside = Outside(ask, self.config.package, self.config.has_prolog)
        try:
            source = Source.read(path)
            examined = self._engine.examine(source, outside)
            if self.fixing != "none":
                examined, result.fixed = fix(
                    examined, lambda new: self._engine.examine(new, outside), self.fixing == "all"
                )
            if result.fixed and self.write:
                examined.source.replace(source)
            elif result.fixed:
                result.diff = _diff(result.path, source, examined.source)
        except TwindocError as error:
            return Result(result.path, error=error.text)
        result.findings = [
            finding(result.path, examined.source, each, self.config.language) for each in examined.reports
        ]
        result.asked = [(*question, answer) for question, answer in outside.asked.items()]
        return result


def _diff(path: str, old: Source, new: Source) -> str:
    import difflib

    lines = difflib.unified_diff(_with_ends(old), _with_ends(new), path, path)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _with_ends(source: Source) -> list[str]:
    *lines, last = source.text.split("\n")
    return [f"{line}\n" for line in lines] + [last] * bool(last)
