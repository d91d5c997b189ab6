"""The report as JUnit XML."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from twindoc.examples.report.report import ExamplesReport
from twindoc.examples.report.text import explain, printable


def as_junit(report: ExamplesReport) -> str:
    language = report.language
    results = report.as_tests()
    verdicts = Counter(result.verdict for result in results)
    root = Element("testsuites")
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
    for result in results:
        where = {"file": result.path, "line": result.line}
        names = {"classname": result.name, "name": result.title}
        case = _add(suite, "testcase", **names, time=f"{result.seconds:.3f}", **where)
        if result.verdict == "fail":
            _add(case, "failure", explain(result, language), message=result.reason.say(language))
        elif result.verdict == "skip":
            _add(case, "skipped", message=result.reason.say(language))
        if result.warnings:
            _add(case, "system-err", "\n".join(each.say(language) for each in result.warnings))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    element = SubElement(parent, tag, {key: printable(str(value)) for key, value in attributes.items()})
    element.text = printable(text)
    return element
