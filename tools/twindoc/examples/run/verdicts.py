"""From the record of a run to verdicts."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from twindoc.examples.compare.output import (
    Output,
    Raised,
    bears_out,
    expects,
    nearest_rendering,
    shows_exception,
)
from twindoc.examples.compare.tokens import first_difference
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.run.requests import MAX_OUTPUT, Job, Record
from twindoc.examples.script.steps import Step
from twindoc.project.files import shown
from twindoc.project.messages import Text

_WINDOWS_CRASHES = 0xC0000000  # and up
_AFTER_FAILURE = Text("an earlier block of the page failed", "本页前面的代码块未能运行完")
_AFTER_SKIP = Text("it needs a block of the page that was skipped", "它依赖本页中被跳过的代码块")
_NOT_IMPORTED = Text(
    "; import it in the example, or set module-globals = true as doctest would have it",
    "；请在示例中导入，或设置 module-globals = true 以沿用 doctest 的做法",
)


def judge(job: Job, record: Record) -> Iterator[Result]:
    """One result for each example of the job."""
    events = iter(record.events)
    excuse: Text | None = None  # for a name that an earlier block should have defined
    ended = False
    for example in job.examples:
        if ended:
            yield Result.of(example, "skip", _AFTER_FAILURE)
            continue
        trial = _Trial(example, job, record)
        ended = not trial.follow(events)
        result = trial.result()
        if excuse and len(result.failures) == 1 and trial.crash and trial.crash.type == "NameError":
            result = Result.of(example, "skip", excuse)
        elif trial.crash:
            excuse = _AFTER_FAILURE
        elif trial.unmet:
            excuse = excuse or _AFTER_SKIP
        yield result


def skipped_whole(example: Example) -> Result | None:
    """The result of an example whose directives leave nothing worth running."""
    script = example.script
    reasons = [step.skip for step in script.steps if step.skip is not None]
    if not reasons or not all(step.is_import for step in script.runnable):
        return None
    reason = Text(reasons[0], reasons[0]) if reasons[0] else Text("marked +SKIP", "标记了 +SKIP")
    return replace(Result.of(example, "skip", reason), warnings=tuple(script.warnings))


class _Trial:
    def __init__(self, example: Example, job: Job, record: Record) -> None:
        self.example, self.job, self.record = example, job, record
        self.failures: list[Failure] = []
        self.unmet: list[str] = []
        self.crash: Raised | None = None
        self.checked = False
        self.summary: dict[str, Any] = {"seconds": record.ending.get("seconds", 0.0), "used": True}
        self._pending: list[Output] = []

    def follow(self, events: Iterator[dict[str, Any]]) -> bool:
        """Read the example's events. False if its process ended first."""
        steps = iter([*[None] * len(self.job.setup_before(self.example)), *self.example.script.runnable])
        for event in events:
            if "seconds" in event:
                self.summary = event
                return True
            if "flooded" in event:
                return self._ended(next(steps, None), {"limit": "output"})
            step = next(steps, None)
            if "unmet" in event:
                self.unmet += event["unmet"]
            elif not self.crash:
                self._check(step, Output.from_json(event))
        return self._ended(next(steps, None), self.record.ending)

    def _check(self, step: Step | None, output: Output) -> None:
        """`step` is None for the settings' setup code."""
        error = output.error
        if step is None:
            if error:
                self.crash = error
                cause = Text(f"the setup code raised {error.text}", f"setup 代码抛出 {error.text}")
                self.failures.append(Failure(self.example.line, cause, raised=True))
            return
        outputs = [*self._pending, output]
        self._pending = [] if any(step.shown) else outputs
        self.checked |= step.is_checked and any(line.strip(". ")[:1] not in ("", "#") for line in step.shown)
        if error:
            any_message = "IGNORE_EXCEPTION_DETAIL" in step.flags or not step.is_checked
            if not expects(step.shown, error, any_message):
                self.crash = error
                self.failures.append(self._raised(step, error))
        elif step.is_checked and not bears_out(outputs, step.shown):
            printed = nearest_rendering(outputs, step.shown)
            if shows_exception(step.shown):
                index, cause = 0, Text("the exception shown was not raised", "没有抛出文档所示的异常")
            else:
                index = first_difference(step.shown, printed)
                cause = Text("the output differs from what is shown", "实际输出与文档所示不同")
            self.failures.append(Failure(self.example.line_number(step.end + index), cause, step, printed))

    def _raised(self, step: Step, error: Raised) -> Failure:
        headline, *more = error.text.strip().split("\n")
        cause = Text(f"raised {headline}", f"抛出 {headline}")
        if self._lacks_a_global(error):
            cause = cause.then(_NOT_IMPORTED)
        trace = [*filter(str.strip, [*more[-8:], error.cause.partition("\n")[0]])]
        trace += [f"{shown(file)}:{line} ({function})" for file, line, function in error.frames]
        line = self.example.line_number(min(step.first + error.line, step.end - 1))
        return Failure(line, cause, step, raised=True, trace=tuple(trace))

    def _lacks_a_global(self, error: Raised) -> bool:
        missing = re.search(r"'(\w+)'", error.message) if error.type == "NameError" else None
        if not missing or not self.example.module or self.job.options.module_globals:
            return False
        binding = rf"^(?:(?:def|class) {missing[1]}\b|(?:from|import) .*\b{missing[1]}\b)"
        return bool(re.search(binding, self.example.source.text, re.MULTILINE))

    def _ended(self, step: Step | None, ending: dict[str, Any]) -> bool:
        if not self.crash:
            line = self.example.line_number(step.first if step else 0)
            last_words = ending.get("stderr", "").splitlines()[-3:] if "status" in ending else []
            cause = _why_ended(ending, self.job.timeout(self.example))
            self.failures.append(Failure(line, cause, step, raised=True, trace=tuple(last_words)))
        return False

    def result(self) -> Result:
        example = self.example
        result = replace(
            Result.of(example, "pass"),
            seconds=self.summary["seconds"],
            checked=self.checked,
            warnings=tuple(example.script.warnings),
        )
        if self.failures:
            line, reason, *_ = self.failures[0]
            return replace(result, verdict="fail", line=line, reason=reason, failures=tuple(self.failures))
        if self.unmet:
            needs = ", ".join(dict.fromkeys(self.unmet))
            return replace(result, verdict="skip", reason=Text(f"requires {needs}", f"需要 {needs}"))
        if not self.summary["used"] and self.job.is_watched(example):
            unused = Text(f"the example never uses {example.name}", f"示例没有用到 {example.name}")
            result = replace(result, warnings=(*result.warnings, unused))
        return skipped_whole(example) or result


def _why_ended(ending: dict[str, Any], timeout: float) -> Text:
    if ending.get("limit") == "time":
        return Text(f"timed out after {timeout:g} s", f"运行超时（{timeout:g} 秒）")
    if ending.get("limit") == "output":
        return Text(f"printed more than {MAX_OUTPUT >> 20} MiB of output", f"输出超过 {MAX_OUTPUT >> 20} MiB")
    status = ending.get("status", 1)
    if status >= _WINDOWS_CRASHES:
        return Text(f"the process crashed with status 0x{status:X}", f"进程崩溃，状态码为 0x{status:X}")
    if status >= 0:
        return Text(f"the process exited with status {status}", f"进程中途退出，状态码为 {status}")
    name = next((each.name for each in signal.Signals if each == -status), -status)
    return Text(f"the process crashed with signal {name}", f"进程因信号 {name} 崩溃")
