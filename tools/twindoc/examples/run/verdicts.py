"""From the record of a run to verdicts."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from twindoc.examples.compare.output import Output, Raised, bears_out, expects, nearest_text, shows_exception
from twindoc.examples.compare.tokens import Comparison, first_difference
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.run.fragments import AFTER_FAILURE, AFTER_FRAGMENT, AFTER_SKIP, SessionNames
from twindoc.examples.run.requests import Job, JobRecord
from twindoc.examples.script.steps import ANNOTATED, MAY_RAISE, Step
from twindoc.library.worker.run.capture import MAX_OUTPUT
from twindoc.project.files import shown
from twindoc.project.messages import Text

_WINDOWS_CRASHES = 0xC0000000  # and up
_MESSAGE_LINES = 8  # the last of a long exception
_STDERR_LINES = 3  # the last that a process wrote before it died
_NOT_IMPORTED = Text(
    "; import it in the example, or set module-globals = true as doctest would have it",
    "；请在示例中导入，或设置 module-globals = true 以沿用 doctest 的做法",
)


def judge(job: Job, record: JobRecord) -> Iterator[Result]:
    """One result for each example of the job."""
    events = iter(record.events)
    names = SessionNames()
    ended = False
    for example in job.examples:
        if example.skip:
            names.lose(example.script.steps, AFTER_FRAGMENT if example.may_be_fragment else AFTER_SKIP)
            yield _skipped(example, example.skip)
        elif ended:
            yield Result.of(example, "skip", AFTER_FAILURE.reason)
        else:
            run = _ExampleRun(example, job, record)
            ended = not run.follow(events)
            result = _in_session(run, names) if example.session else run.result()
            ended |= example.is_setup and result.verdict == "fail"
            yield result


def _in_session(run: _ExampleRun, names: SessionNames) -> Result:
    example, result, why = run.example, run.result(), AFTER_SKIP
    names.bind(run.done)
    if run.crash:
        why, step = AFTER_FAILURE, run.failures[0].step
        excuse = names.excuse(step, run.crash, example.may_be_fragment) if step else None
        if excuse and len(run.failures) == 1:
            result = Result.of(example, "skip", excuse.reason)
            result = replace(result, is_fragment=excuse.is_fragment, warnings=excuse.warnings)
            why = AFTER_FRAGMENT if excuse.is_fragment else excuse
        else:
            names.note_reported(run.crash)
    done = set(run.done)
    names.lose([step for step in example.script.steps if step not in done], why)
    return result


def _skipped(example: Example, reason: Text) -> Result:
    return replace(Result.of(example, "skip", reason), is_fragment=example.may_be_fragment)


def skipped_whole(example: Example) -> Result | None:
    """The result of an example whose markup or directives leave nothing worth running."""
    if example.skip:
        return _skipped(example, example.skip)
    script = example.script
    reasons = [step.skip for step in script.steps if step.skip is not None]
    if not reasons or not all(step.is_import for step in script.runnable):
        return None
    reason = Text(reasons[0], reasons[0]) if reasons[0] else Text("marked +SKIP", "标记了 +SKIP")
    return replace(Result.of(example, "skip", reason), warnings=tuple(script.warnings))


class _ExampleRun:
    def __init__(self, example: Example, job: Job, record: JobRecord) -> None:
        self.example, self.job, self.record = example, job, record
        self.failures: list[Failure] = []
        self.unmet: list[str] = []
        self.done: list[Step] = []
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
            step = next(steps, None)
            if "unmet" in event:
                self.unmet += event["unmet"]
            elif not self.crash:
                error = Raised(**event["error"]) if event["error"] else None
                self._check(step, Output(event["pieces"], event["stderr"], error))
        if not self.crash:
            self.failures.append(self._ended(next(steps, None)))
        return False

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
        shows_text = any(line.strip(". ")[:1] not in ("", "#") for line in step.shown)  # not just `...`
        self.checked |= step.is_checked and shows_text
        how = Comparison(
            wildcards="ELLIPSIS" in step.flags,
            any_spacing=not step.flags.isdisjoint(("NORMALIZE_WHITESPACE", "IGNORE_WHITESPACE")),
            by_value=self.job.options.compare == "values",
            remarks=step.mode == "prompt" or ANNOTATED in step.flags,
        )
        any_message = "IGNORE_EXCEPTION_DETAIL" in step.flags or how.by_value or not step.is_checked
        if error and MAY_RAISE not in step.flags and not expects(step.shown, error, any_message, how):
            self.crash = error
            self.failures.append(self._raised(step, error))
            return
        self.done.append(step)
        if not error and step.is_checked and not bears_out(outputs, step.shown, how):
            self.failures.append(self._differs(step, outputs, how))

    def _differs(self, step: Step, outputs: list[Output], how: Comparison) -> Failure:
        printed, pieces = nearest_text(outputs, step.shown), tuple(outputs[-1].pieces)
        if not any(step.shown):
            index, cause = step.end - 1, Text("it prints, but no output is shown", "有输出，但文档中没有写出")
        elif shows_exception(step.shown):
            index, cause = step.end, Text("the exception shown was not raised", "没有抛出文档所示的异常")
        else:
            index = step.end + first_difference(step.shown, printed, how)
            cause = Text("the output differs from what is shown", "实际输出与文档所示不同")
        return Failure(self.example.line_number(index), cause, step, printed, comparison=how, pieces=pieces)

    def _raised(self, step: Step, error: Raised) -> Failure:
        headline, *more = error.text.strip().split("\n")
        cause = Text(f"raised {headline}", f"抛出 {headline}")
        if self._lacks_a_global(error):
            cause = cause.then(_NOT_IMPORTED)
        trace = [*filter(str.strip, [*more[-_MESSAGE_LINES:], error.cause.partition("\n")[0]])]
        trace += [f"{shown(file)}:{line} ({function})" for file, line, function in error.frames]
        line = self.example.line_number(min(step.first + error.line, step.end - 1))
        return Failure(line, cause, step, raised=True, trace=tuple(trace))

    def _lacks_a_global(self, error: Raised) -> bool:
        missing = error.undefined_name
        if not missing or not self.example.module or self.job.options.module_globals:
            return False
        binding = rf"^(?:(?:def|class) {missing}\b|(?:from|import) .*\b{missing}\b)"
        return bool(re.search(binding, self.example.source.text, re.MULTILINE))

    def _ended(self, step: Step | None) -> Failure:
        line, ending = self.example.line_number(step.first if step else 0), self.record.ending
        last_words = ending.get("stderr", "").splitlines()[-_STDERR_LINES:] if "status" in ending else []
        cause = _why_ended(ending, self.job.timeout(self.example))
        return Failure(line, cause, step, raised=True, trace=tuple(last_words))

    def result(self) -> Result:
        example = self.example
        result = replace(
            Result.of(example, "pass"),
            seconds=self.summary["seconds"],
            checked=self.checked,
            warnings=(*example.warnings, *example.script.warnings),
        )
        if self.failures:
            return result.failing(*self.failures)
        if self.unmet:
            return replace(result, verdict="skip", reason=_why_unmet(self.unmet))
        if not self.summary["used"] and self.job.is_watched(example):
            unused = Text(f"the example never uses {example.name}", f"示例没有用到 {example.name}")
            result = replace(result, warnings=(*result.warnings, unused))
        return skipped_whole(example) or result


def _why_unmet(needs: list[str]) -> Text:
    kind, _, condition = needs[0].partition(":")
    if kind == "unless":
        return Text(f"its condition holds: {condition}", f"满足跳过条件：{condition}")
    listed = ", ".join(dict.fromkeys(needs))
    return Text(f"requires {listed}", f"需要 {listed}")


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
