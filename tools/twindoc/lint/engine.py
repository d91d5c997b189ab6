"""Runs the rules on one file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.api.record import Api, read_apis
from twindoc.lint.config import Config
from twindoc.lint.outside import Outside
from twindoc.lint.rule import Change, Fault, Rule
from twindoc.lint.rules.markup_comments import UNUSED_SUPPRESSION
from twindoc.lint.subject import Subject
from twindoc.lint.vocabulary import Vocabulary
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.pages.prose import Run
from twindoc.project.language import Text
from twindoc.project.source import Edit, Source, Span


class Report(NamedTuple):
    span: Span
    rule: Rule
    message: Text
    edits: tuple[Edit, ...]
    safe: bool


class Examined(NamedTuple):
    source: Source
    pages: list[Page]  # a Python file has one for each docstring
    reports: list[Report]


class Engine:
    def __init__(self, config: Config) -> None:
        self.config = config
        self._vocabulary = Vocabulary(config.glossary)

    def examine(self, source: Source, outside: Outside) -> Examined:
        rules = sorted(self.config.rules_for(source.path), key=lambda rule: rule.name == UNUSED_SUPPRESSION)
        is_python = source.path.suffix == ".py"
        pages, reports = [], {}
        for page, apis in self._read(source, is_python):
            pages.append(page)
            subject = Subject(page, apis, self.config.style, self._vocabulary, outside, rules, is_python)
            reads = ("all",) if is_python else ("all", "pages", "chinese" if page.is_chinese else "")
            for rule in (rule for rule in rules if rule.reads in reads):
                for fault in rule.check(subject):
                    if not subject.suppressions.cover(rule.name, fault.span):
                        reports[fault.span, rule.name, fault.message] = _report(subject, rule, fault)
        return Examined(source, pages, [reports[key] for key in sorted(reports)])

    def _read(self, source: Source, is_python: bool) -> Iterator[tuple[Page, list[Api]]]:
        if is_python:
            from twindoc.api.docstring import public_docstrings  # brings in Sphinx, which pages do without

            yield from public_docstrings(source)
        else:
            page = parse(source)
            yield page, read_apis(page, self.config.style)


def _report(subject: Subject, rule: Rule, fault: Fault) -> Report:
    source, changes = subject.page.source, fault.changes
    # Quotes and backslashes mean something else inside a Python string.
    risky = subject.is_docstring and any(re.search(r"""['"\\\n]""", change.text) for change in changes)
    if risky or not all(_is_written(source, change) for change in changes):
        changes = ()
    edits = []
    for line, start, end, text in changes:
        span = line.span(start, end)
        edits.append(Edit(span, text.replace("\n", source.line_end(span.start)) if "\n" in text else text))
    safe = fault.safe and (rule.family == "markup" or not any(map(_is_in_link, changes)))
    return Report(fault.span, rule, fault.message, tuple(edits), safe)


def _is_written(source: Source, change: Change) -> bool:
    """Does the text round a change stand in the file as the rule saw it? Generated text does not."""
    line, start, end, _ = change
    start -= bool(line.text[start - 1 : start].strip())
    end += bool(line.text[end : end + 1].strip())
    return (
        "\n" not in line.text[start:end]
        and source[line.span(start, end)].split() == line.text[start:end].split()
    )


def _is_in_link(change: Change) -> bool:
    """A link's text is also its name, which other links may use."""
    inlines = change.line.inlines if isinstance(change.line, Run) else ()
    return any(
        each.start < change.start < each.end and each.kind in ("reference", "role") for each in inlines
    )
