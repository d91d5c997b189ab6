"""The report on a run of examples."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from twindoc.examples.claims.verdicts import claim_fields, claims_summary
from twindoc.examples.model import ApiWithoutExample, Failure, Result, left_remark
from twindoc.examples.report.text import explain, headline, printable
from twindoc.findings import SEVERITY_NAMES, Finding, Report
from twindoc.project.messages import Text, count

_SKIPPED = Text("skipped", "跳过")
_WARNING = SEVERITY_NAMES["warning"]
_NO_EXAMPLE = Text("has no example", "没有示例")
_ACCEPTED = Text("it fails, but the baseline accepts that: ", "未通过，但基线已接受：")
_ABOUT = {
    "examples/failed": Text(
        "Each example runs and prints what is shown, and what a page claims of an op is true.",
        "每个示例都能运行，输出与文档所示一致；页面对算子的描述属实。",
    ),
    "examples/warning": Text(
        "An example uses the API that it documents, and all of it can be run.",
        "示例用到了它所说明的 API，并且全部内容都能运行。",
    ),
    "examples/none": Text("Each public function and class has an example.", "每个公开的函数和类都有示例。"),
}


@dataclass
class ExamplesReport(Report):
    results: list[Result] = field(default_factory=list)
    without_example: list[ApiWithoutExample] = field(default_factory=list)
    has_tried_claims: bool = False  # even if none was found
    has_package: bool = False  # with which lint compares the code that is not run
    old_pages: set[str] = field(default_factory=set)  # about other versions, so lint lets them be

    @property
    def findings(self) -> list[Finding]:
        found, language = [], self.language
        for result, faults in self._with_faults():
            for subject, cause in faults.items():
                found.append(self._finding(result, cause)._replace(subject=subject))
        for api in self.without_example:
            message = f"{api.name} {_NO_EXAMPLE.say(language)}"
            finding = Finding.on_line(api.path, api.line, "examples/none", "warning", message)
            found.append(finding._replace(subject=api.subject))
        return found

    def _with_faults(self) -> Iterator[tuple[Result, dict[str, Failure | Text]]]:
        """Each result with its failures and warnings, by subject: what they say, and not where they stand.

        Equal faults are numbered, so that accepting one does not accept the next.
        """
        seen: Counter[str] = Counter()
        for result in self.results:
            faults: dict[str, Failure | Text] = {}
            for cause in result.failures + result.warnings:
                subject = f"{result.kind} {_fault_name(result, cause)}"
                seen[subject] += 1
                number = f" ({seen[subject]})" if seen[subject] > 1 else ""
                faults[subject + number] = cause
            yield result, faults

    def _finding(self, result: Result, cause: Failure | Text) -> Finding:
        if isinstance(cause, Failure):
            message = explain(result.failing(cause), self.language)
            return Finding.on_line(result.path, cause.line, "examples/failed", "error", message)
        message = cause.say(self.language)
        return Finding.on_line(result.path, result.line, "examples/warning", "warning", message)

    def about(self, rule: str) -> Text:
        return _ABOUT[rule]

    def standing(self) -> Iterator[Result]:
        """Each result, with only the failures and warnings that the baseline does not accept."""
        for result, faults in self._with_faults():
            new = [cause for subject, cause in faults.items() if subject not in self.excused]
            failures = [cause for cause in new if isinstance(cause, Failure)]
            warnings = tuple(cause for cause in new if isinstance(cause, Text))
            left = replace(result, failures=(), warnings=warnings)
            yield left.failing(*failures) if failures else left

    def as_tests(self) -> list[Result]:
        """For test runners, to which a failure that does not count is a skip."""
        return [
            replace(each, verdict="skip", reason=_ACCEPTED.then(each.reason)) if each.is_accepted else each
            for each in self.standing()
        ]

    def as_text(self) -> str:
        """Failures come last, next to the totals, where the eye falls."""
        lines, language = [], self.language
        results = list(self.standing())
        fragments: dict[str, list[Result]] = defaultdict(list)
        for result in results:
            if result.is_fragment:
                fragments[result.name].append(result)
            elif result.verdict == "skip" and not result.is_left:  # the summary counts those
                lines.append(
                    headline(result.path, result.line, _SKIPPED, result.title, result.reason, language)
                )
        for first, *others in fragments.values():  # one line for each page, since guides are full of them
            more = Text(f" (and {len(others)} more in this page)", f"（本页另有 {len(others)} 个）")
            reason = first.reason.then(more) if others else first.reason
            lines.append(headline(first.path, first.line, _SKIPPED, first.title, reason, language))
        for result in results:
            for warning in result.warnings:
                lines.append(headline(result.path, result.line, _WARNING, result.title, warning, language))
        for api in self.without_example:
            if api.subject not in self.excused:
                lines.append(headline(api.path, api.line, _WARNING, api.name, _NO_EXAMPLE, language))
        for result in results:
            if result.failures:
                lines += ["", explain(result, language)]
        return printable("\n".join([*lines, "", self.summary().say(language)]).lstrip("\n"))

    def as_data(self) -> dict[str, Any]:
        language = self.language
        examples = [
            {
                "object": result.name,
                "block": result.block,
                "path": result.path,
                "line": result.line,
                "verdict": result.verdict,
                "reason": result.reason.say(language),
                "warnings": [warning.say(language) for warning in result.warnings],
                "seconds": round(result.seconds, 3),
                "kind": result.kind,
                "checks_output": result.checked,
                "fragment": result.is_fragment,
                "left": result.is_left,
                "detail": explain(result, language),
                "accepted": standing.is_accepted,
                **claim_fields(result),
            }
            for result, standing in zip(self.results, self.standing(), strict=True)
        ]
        apis = [{"object": name, "path": path, "line": line} for name, path, line in self.without_example]
        return {"examples": examples, "without_example": apis}

    def summary(self) -> Text:
        examples = [result for result in self.results if result.kind == "example"]
        n = Counter(result.verdict for result in examples)
        unchecked = sum(result.verdict == "pass" and not result.checked for result in examples)
        text = Text(
            f"{count(len(examples), 'example')}: {n['pass']} passed ({unchecked} of them check no output), "
            f"{n['fail']} failed, {n['skip']} skipped",
            f"共 {len(examples)} 个示例：{n['pass']} 个通过（其中 {unchecked} 个未检查输出），"
            f"{n['fail']} 个失败，{n['skip']} 个跳过",
        )
        if fragments := sum(result.is_fragment for result in examples):
            text = text.then(Text(f" ({count(fragments, 'fragment')})", f"（其中 {fragments} 个是代码片段）"))
        if warnings := len(self.without_example) + sum(len(result.warnings) for result in self.results):
            text = text.then(Text(f"; {count(warnings, 'warning')}", f"；{warnings} 条警告"))
        if skipped := [result.example for result in examples if result.verdict == "skip"]:
            written = (each for each in skipped if each and each.text and each.name not in self.old_pages)
            read = len(list(written)) if self.has_package else 0
            ran, unread = len(examples) - len(skipped), len(skipped) - read
            en = f"\n{ran} ran, {read} can only be read by lint, {unread} neither"
            text = text.then(Text(en, f"\n{ran} 个已运行，{read} 个只能靠 lint 检查，{unread} 个无法检查"))
        if left := sum(result.is_left for result in examples):
            text = text.then(Text("\n", "\n")).then(left_remark(left))
        if self.has_tried_claims:
            text = text.then(claims_summary(self.results))
        remarks = self.baseline_remarks()
        return text.then(Text(f"\n{remarks.en.strip()}", f"\n{remarks.zh}")) if remarks.en else text


def _fault_name(result: Result, cause: Failure | Text) -> str:
    """An example's number is left out, for it changes when another is put before it."""
    if result.kind == "claim":
        return result.title
    text = cause.en if isinstance(cause, Text) else _statement(result, cause)
    return f"{result.name} {zlib.crc32(''.join(text.split()).encode(errors='replace')):08x}"


def _statement(result: Result, failure: Failure) -> str:
    example, step = result.example, failure.step
    if not example or not step:
        return example.text if example else result.block
    if failure.raised and step.mode != "prompt":  # of a whole block, the line that raised
        indices = range(step.first, step.end)
        return "".join(example.lines[n].text for n in indices if example.line_number(n) == failure.line)
    return "".join([step.code, *step.shown])
