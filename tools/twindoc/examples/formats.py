"""The reports for programs: JSON and JUnit XML."""

from __future__ import annotations

import json
from collections import Counter
from xml.etree import ElementTree

from twindoc.examples.model import Report
from twindoc.examples.report import explain, printable
from twindoc.project.language import Language


def as_json(report: Report, language: Language) -> str:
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
            "detail": explain(result, language) if result.verdict == "fail" else "",
        }
        for result in report.results
    ]
    bare = [{"object": name, "path": path, "line": line} for name, path, line in report.without_example]
    return json.dumps(
        {"version": 1, "examples": examples, "without_example": bare}, ensure_ascii=False, indent=1
    )


def as_junit(report: Report, language: Language) -> str:
    verdicts = Counter(result.verdict for result in report.results)
    root = ElementTree.Element("testsuites")
    suite = _add(
        root,
        "testsuite",
        name="twindoc examples",
        tests=len(report.results),
        failures=verdicts["fail"],
        errors=0,
        skipped=verdicts["skip"],
        time=f"{sum(result.seconds for result in report.results):.3f}",
    )
    for result in report.results:
        where = {"file": result.path, "line": result.line}
        case = _add(
            suite, "testcase", classname=result.name, name=result.title, time=f"{result.seconds:.3f}", **where
        )
        if result.verdict == "fail":
            _add(case, "failure", message=result.reason.say(language)).text = printable(
                explain(result, language)
            )
        elif result.verdict == "skip":
            _add(case, "skipped", message=result.reason.say(language))
        if result.warnings:
            _add(case, "system-err").text = printable(
                "\n".join(each.say(language) for each in result.warnings)
            )
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode")


def _add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(
        parent, tag, {key: printable(str(value)) for key, value in attributes.items()}
    )
