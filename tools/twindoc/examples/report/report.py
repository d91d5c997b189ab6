"""The report on a run of examples."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from twindoc.examples.claims.verdicts import claim_fields, claims_summary
from twindoc.examples.model import Bare, Result, Verdict
from twindoc.examples.report.text import explain, headline, printable
from twindoc.findings import Finding, Report
from twindoc.project.messages import Text, count

_NO_EXAMPLE = Text("has no example", "没有示例")


@dataclass
class ExamplesReport(Report):
    results: list[Result] = field(default_factory=list)
    without_example: list[Bare] = field(default_factory=list)

    def _with(self, verdict: Verdict) -> list[Result]:
        return [result for result in self.results if result.verdict == verdict]

    @property
    def findings(self) -> list[Finding]:
        found, language = [], self.language
        for result in self.results:
            place = result.path, result.line
            if result.verdict == "fail":
                found.append(Finding.on_line(*place, "examples/failed", "error", explain(result, language)))
            for warning in result.warnings:
                found.append(Finding.on_line(*place, "examples/warning", "warning", warning.say(language)))
        for name, path, line in self.without_example:
            message = f"{name} {_NO_EXAMPLE.say(language)}"
            found.append(Finding.on_line(path, line, "examples/none", "warning", message))
        return found

    def as_text(self) -> str:
        """Failures come last, next to the totals, where the eye falls."""
        lines, language = [], self.language
        fragments: dict[str, list[Result]] = defaultdict(list)
        for result in self._with("skip"):
            if result.is_fragment:
                fragments[result.name].append(result)
            else:
                lines.append(
                    headline(result.path, result.line, "skip", result.title, result.reason, language)
                )
        for first, *others in fragments.values():  # one line for each page, since guides are full of them
            more = Text(f" (and {len(others)} more in this page)", f"（本页另有 {len(others)} 个）")
            reason = first.reason.then(more) if others else first.reason
            lines.append(headline(first.path, first.line, "skip", first.title, reason, language))
        for result in self.results:
            for warning in result.warnings:
                lines.append(headline(result.path, result.line, "warning", result.title, warning, language))
        for name, path, line in self.without_example:
            lines.append(headline(path, line, "warning", name, _NO_EXAMPLE, language))
        for result in self._with("fail"):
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
                "detail": explain(result, language) if result.verdict == "fail" else "",
                **claim_fields(result),
            }
            for result in self.results
        ]
        bare = [{"object": name, "path": path, "line": line} for name, path, line in self.without_example]
        return {"examples": examples, "without_example": bare}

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
        return text.then(claims_summary(self.results))
