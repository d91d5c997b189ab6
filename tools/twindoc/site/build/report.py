"""The report on a build."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from twindoc.findings import SEVERITY_NAMES, Finding, Report, tally
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, count
from twindoc.site.build.job import BuildProblem, Outcome


def problem_line(problem: BuildProblem, messages: Language) -> str:
    path = problem.path and shown(problem.path)
    place = "".join(f"{part}:" for part in (path, problem.line) if part)
    first, *rest = problem.message.split("\n")
    heading = f"{place} {SEVERITY_NAMES[problem.severity].say(messages)}: {first} [{problem.kind}]"
    return "\n    ".join([heading.lstrip(), *rest])


@dataclass
class BuildReport(Report):
    problems: list[BuildProblem] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return [
            Finding.on_line(shown(path or "."), line, kind, severity, message)
            for path, line, severity, kind, message in self.problems
        ]

    def _kinds(self) -> dict[str, int]:
        return dict(Counter(problem.kind for problem in self.problems).most_common())

    def summary(self) -> Text:
        errors, warnings = tally(self.findings)
        return Text(
            f"{count(errors, 'error')}, {count(warnings, 'warning')}", f"{errors} 个错误，{warnings} 个警告"
        )

    def as_text(self) -> str:
        lines = [problem_line(problem, self.language) for problem in self.problems]
        if lines:
            lines += ["", *(f"{number:6}  {kind}" for kind, number in self._kinds().items())]
        return "\n".join([*lines, self.summary().say(self.language)])

    def as_data(self) -> dict[str, Any]:
        rows = [
            {
                **problem._asdict(),
                "path": shown(problem.path) if problem.path else None,
                "line": problem.line or None,
            }
            for problem in self.problems
        ]
        return {"problems": rows, "kinds": self._kinds()}


def report_on(outcomes: dict[Language, Outcome], messages: Language) -> BuildReport:
    """A fault in a docstring or in conf.py is met by both languages, and told once."""
    problems = {problem for outcome in outcomes.values() for problem in outcome.problems}
    return BuildReport(messages, problems=sorted(problems))
