"""Runs the rules on one file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from twindoc import readers
from twindoc.api.style import Style
from twindoc.document import Document, InlineKind, Run
from twindoc.document.document import Markup
from twindoc.glossary.vocabulary import Vocabulary
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import Prose
from twindoc.lint.engine.rule import Change, Fault, Rule, Stage
from twindoc.lint.engine.selection import Selection
from twindoc.lint.options import Choice
from twindoc.lint.rules.markup.suppressions import UNUSED_SUPPRESSION
from twindoc.project.messages import Language, Text
from twindoc.text.source import Edit, Source, Span
from twindoc.workspace.workspace import Workspace


class Violation(NamedTuple):
    """A rule's fault, with its fix as edits to the file."""

    span: Span
    rule: Rule
    message: Text
    edits: tuple[Edit, ...]
    safe: bool


class Checked(NamedTuple):
    source: Source
    documents: list[Document]
    violations: list[Violation]


class Checker:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self.workspace = workspace
        self.selection = Selection(workspace.settings, choice)
        self._vocabulary = Vocabulary(workspace.glossary)

    def check(self, source: Source) -> Checked:
        rules, documents = self.selection.rules_for(source.path), readers.read(source)
        found = {}
        for document in documents:
            context = Context(document, self.workspace, self._vocabulary, rules)
            language: Language = "zh" if document.is_chinese else "en"
            suited = _suited(rules, language, document.markup, is_page=not document.owner)
            for rule, fault in _faults(context, suited):
                if not context.suppressions.cover(rule.name, fault.span):
                    found[fault.span, rule.name, fault.message] = _violation(source, rule, fault)
        return Checked(source, documents, [found[key] for key in sorted(found)])


@cache
def _suited(rules: tuple[Rule, ...], language: Language, markup: Markup, is_page: bool) -> list[Rule]:
    """The rule on unused suppressions goes last, when the others have used theirs."""
    suited = [rule for rule in rules if rule.reads(language, markup, is_page)]
    return sorted(suited, key=lambda rule: rule.name == UNUSED_SUPPRESSION)


def _faults(context: Context, rules: Sequence[Rule]) -> Iterator[tuple[Rule, Fault]]:
    if prose_rules := tuple([rule for rule in rules if rule.reads_prose]):
        for run, prose in context.chinese.items():
            for rule, fault in _prose_faults(prose, prose_rules, context.style):
                changes = tuple(change._replace(line=run) for change in fault.changes)
                yield rule, Fault(run.span(*fault.span), fault.message, changes, fault.safe)
    for rule in rules:
        if not rule.reads_prose:
            for fault in rule.check(context):
                yield rule, fault


@lru_cache(maxsize=4096)
def _prose_faults(prose: Prose, rules: tuple[Rule, ...], style: Style) -> list[tuple[Rule, Fault]]:
    return [(rule, fault) for rule in rules for fault in rule.check(prose, style)]


def _violation(source: Source, rule: Rule, fault: Fault) -> Violation:
    edits = [_edit(source, change) for change in fault.changes]
    safe = fault.safe and (rule.stage is Stage.MARKUP or not any(map(_is_in_link, fault.changes)))
    return Violation(fault.span, rule, fault.message, tuple(filter(None, edits)) if all(edits) else (), safe)


def _edit(source: Source, change: Change) -> Edit | None:
    span = change.line.span(change.start, change.end)
    text = readers.container_of(source.path).encode(source, span.start, change.text)
    return Edit(span, text) if text is not None and _is_written(source, change) else None


def _is_written(source: Source, change: Change) -> bool:
    """Does the text round a change stand in the file as the rule saw it? Generated text does not."""
    line, start, end, _ = change
    if line.text[start - 1 : start].strip():
        start -= 1
    if line.text[end : end + 1].strip():
        end += 1
    seen = line.text[start:end]
    return "\n" not in seen and source[line.span(start, end)].split() == seen.split()


def _is_in_link(change: Change) -> bool:
    """A link's text is also its name, which other links may use."""
    inlines = change.line.inlines if isinstance(change.line, Run) else ()
    links = (each for each in inlines if each.kind in (InlineKind.LINK, InlineKind.ROLE))
    return any(link.start < change.start < link.end for link in links)
