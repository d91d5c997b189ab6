"""What a build says: progress on stderr, problems on stdout."""

from __future__ import annotations

import json
import sys
import threading
import time
from collections import Counter
from collections.abc import Collection

from twindoc.findings import SEVERITY_NAMES
from twindoc.project.files import shown
from twindoc.project.language import Language, Text, count
from twindoc.site.driver.job import Problem, Progress

_STAGES = {"reading": Text("reading", "读取"), "writing": Text("writing", "生成")}


class ProgressLine:
    """One line that is redrawn on a terminal; in a log, a line every few seconds."""

    def __init__(self, messages: Language) -> None:
        self._messages = messages
        self._states: dict[Language, str] = {}
        self._redraws = sys.stderr.isatty()
        self._shown = time.monotonic()
        self._lock = threading.Lock()

    def show(self, language: Language, progress: Progress) -> None:
        stage = _STAGES[progress.stage].say(self._messages)
        with self._lock:
            self._states[language] = f"{language}: {stage} {progress.done}/{progress.total}"
            if time.monotonic() - self._shown > (0.1 if self._redraws else 2):
                self._shown = time.monotonic()
                line = "   ".join(self._states.values())
                print(
                    f"\r{line}\x1b[K" if self._redraws else f"{line}\n", end="", file=sys.stderr, flush=True
                )

    def clear(self) -> None:
        if self._redraws:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def problem_line(problem: Problem, messages: Language) -> str:
    place = "".join(f"{part}:" for part in (problem.path and shown(problem.path), problem.line) if part)
    first, *rest = problem.message.split("\n")
    heading = f"{place} {SEVERITY_NAMES[problem.severity].say(messages)}: {first} [{problem.kind}]"
    return "\n    ".join([heading.lstrip(), *rest])


def as_text(problems: Collection[Problem], messages: Language) -> str:
    lines = [problem_line(problem, messages) for problem in problems]
    if problems:
        kinds = Counter(problem.kind for problem in problems)
        lines += ["", *(f"{number:6}  {kind}" for kind, number in kinds.most_common())]
    return "\n".join([*lines, total(problems).say(messages)])


def total(problems: Collection[Problem]) -> Text:
    errors = sum(problem.severity == "error" for problem in problems)
    warnings = len(problems) - errors
    return Text(
        f"{count(errors, 'error')}, {count(warnings, 'warning')}", f"{errors} 个错误，{warnings} 个警告"
    )


def as_json(problems: Collection[Problem]) -> str:
    rows = [
        {
            **problem._asdict(),
            "path": shown(problem.path) if problem.path else None,
            "line": problem.line or None,
        }
        for problem in problems
    ]
    kinds = dict(Counter(problem.kind for problem in problems).most_common())
    return json.dumps({"version": 1, "problems": rows, "kinds": kinds}, ensure_ascii=False, indent=1)
