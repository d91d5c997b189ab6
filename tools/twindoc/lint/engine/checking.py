"""Runs the rules on one file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from twindoc import readers
from twindoc.api.style import Style
from twindoc.document import Document, InlineKind, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import Prose
from twindoc.lint.engine.rule import Fault, Rule, Stage
from twindoc.lint.engine.selection import Selection
from twindoc.lint.engine.verifying import verify
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.lint.options import Choice
from twindoc.lint.rules.review.verdicts import DOUBT
from twindoc.project.messages import Text, TwindocError, own_failure
from twindoc.text.lines import Change
from twindoc.text.memos import memo
from twindoc.text.quotes import squeezed
from twindoc.text.source import Source, Span
from twindoc.workspace.dialects import SPHINX
from twindoc.workspace.workspace import Workspace

_ORIGIN = re.compile(r"(?:\.\./)*(\S+\.\w+):\d+")
_REACH = 6  # characters on each side of a fault, by which it is known again

RuleFault = tuple[Rule, Fault]
Failures = dict[str, Text]  # by the exception, for several rules may stumble on what they share


class Checker:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self.workspace = workspace
        self.selection = Selection(workspace.settings, choice)
        self._hidden = () if choice.doubts else (DOUBT,)

    def check(self, source: Source) -> Checked:
        rules = self.selection.rules_for(source.path)
        documents = readers.read(source, self.workspace.settings.boxes)
        failures: Failures = {}
        violations = [each for document in documents for each in self._check(document, rules, failures)]
        violations.sort(key=lambda each: (each.span, each.rule.name, each.message))
        return Checked(source, documents, violations, list(failures.values()))

    def _check(self, document: Document, rules: list[Rule], failures: Failures) -> list[Violation]:
        context = Context(document, self.workspace, rules)
        suited = [rule for rule in rules if rule.reads(document)]
        if document.owner and context.dialect != SPHINX:  # no other generator reads a docstring as reST
            suited = [rule for rule in suited if rule.family != "markup"]
        found = {}
        for rule, fault in _faults(context, suited, failures):
            if context.suppressions.cover(rule.name, fault.span) or rule.name in self._hidden:
                continue
            if rule.compares or not _is_copied(self.workspace, document, fault.span):
                safe = fault.safe and (rule.stage is Stage.MARKUP or not any(map(_is_in_link, fault.changes)))
                violation = Violation(document, fault.span, rule, fault.message, fault.changes, safe)
                found[fault.span, rule.name, fault.message] = violation
        violations = list(found.values())
        verify([each for each in violations if each.changes], context)
        return violations


def _faults(context: Context, rules: Sequence[Rule], failures: Failures) -> Iterator[RuleFault]:
    if prose_rules := tuple([rule for rule in rules if rule.reads_prose]):
        for run, prose in context.chinese.items():
            found, failed = _prose_faults(prose, prose_rules, context.style)
            failures |= failed
            for rule, fault in found:
                changes = tuple(change._replace(line=run) for change in fault.changes)
                yield rule, fault._replace(span=run.span(*fault.span), changes=changes)
    yield from _asked([rule for rule in rules if not rule.reads_prose], failures, context)


@memo()
def _prose_faults(prose: Prose, rules: tuple[Rule, ...], style: Style) -> tuple[list[RuleFault], Failures]:
    failures: Failures = {}
    return list(_asked(rules, failures, prose, style)), failures


def _asked(rules: Sequence[Rule], failures: Failures, *arguments: object) -> Iterator[RuleFault]:
    """A rule that raises does not stop the others."""
    for rule in rules:
        try:
            for fault in list(rule.check(*arguments)):
                yield rule, fault
        except TwindocError:
            raise
        except Exception as error:
            cause = own_failure(error, Text(f"the rule {rule.name}", f"规则 {rule.name} "))
            failures.setdefault(repr(error), cause)


def _is_copied(workspace: Workspace, document: Document, span: Span) -> bool:
    """A msgid repeats a page's text. A fault in both is reported on the page, where it can be mended."""
    entry = document.fragment_at(span.start)
    origin = entry and entry.options.get("side") == "msgid" and _ORIGIN.search(entry.options["origins"])
    if not entry or not origin or not (page := _squeezed_page(workspace, document, origin[1])):
        return False
    places = (pair for line in entry.lines for pair in zip(line.text, line.offsets, strict=False))
    near = "".join(character for character, offset in places if abs(offset - span.start) <= _REACH)
    return squeezed(near) in page


@memo(4)  # each fault asks again
def _squeezed_page(workspace: Workspace, catalogue: Document, name: str) -> str:
    pages = filter(workspace.exists, (folder / name for folder in catalogue.source.path.absolute().parents))
    with suppress(TwindocError, StopIteration):
        return squeezed(workspace.source(next(pages)).text)
    return ""


def _is_in_link(change: Change) -> bool:
    """A link's text is also its name, which other links may use."""
    return isinstance(change.line, Run) and change.start in _places_in_links(change.line)


@memo(16)
def _places_in_links(run: Run) -> set[int]:
    links = (each for each in run.inlines if each.kind in (InlineKind.LINK, InlineKind.ROLE))
    return {place for link in links for place in range(link.start + 1, link.end)}
