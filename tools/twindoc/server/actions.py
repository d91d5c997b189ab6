"""Code actions: one fix, all the safe ones, and switching a rule off."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from twindoc.findings.excerpt import printable
from twindoc.lint.engine.fixing import Fixer
from twindoc.project.messages import Text
from twindoc.server.linted import Linted
from twindoc.server.silencing import silenced
from twindoc.text.source import Source, Span

FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.twindoc"

_QUICK_FIX = types.CodeActionKind.QuickFix.value
_MOST_FIXES = 50  # a selection may take in the whole page
_MOST_SILENCED = 3  # each is tried, which takes a run of the linter
_FIX = {True: Text("Fix: ", "修复："), False: Text("Fix, if the meaning stays: ", "修复（可能改变含义）：")}


class _Offer(NamedTuple):
    title: Text
    kind: str
    result: Source
    is_preferred: bool = False


def actions(linted: Linted, params: types.CodeActionParams, can_version: bool) -> list[types.CodeAction]:
    def is_wanted(kind: str) -> bool:
        only = params.context.only
        return not only or any(f"{kind}.".startswith(each + ".") for each in only)

    uri, offers = params.text_document.uri, list[_Offer]()
    if is_wanted(_QUICK_FIX):
        start, end = (linted.buffer.offset(uri, each) for each in (params.range.start, params.range.end))
        offers += _quick_fixes(linted, Span(start, end))
    # Fixing all is too slow for the requests that an editor makes whenever the cursor moves.
    is_asked_for = params.context.only or params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    if is_wanted(FIX_ALL) and is_asked_for:
        offers += _all_fixes(linted)
    return [
        types.CodeAction(
            offer.title.say(linted.language),
            offer.kind,
            is_preferred=offer.is_preferred or None,
            edit=_edit(linted, offer.result, can_version),
        )
        for offer in offers
    ]


def _quick_fixes(linted: Linted, span: Span) -> Iterator[_Offer]:
    violations = linted.violations_in(span)
    for each in [each for each in violations if each.edits][:_MOST_FIXES]:
        title = _FIX[each.safe].then(Text(*map(printable, each.message)))
        yield _Offer(title, _QUICK_FIX, each.document.source.edited(each.edits), each.safe)
    first_of_rule = {each.rule.name: each for each in reversed(violations)}
    for name, each in sorted(first_of_rule.items())[:_MOST_SILENCED]:
        if found := silenced(linted, each):
            where, result = found
            yield _Offer(Text(f"Ignore {name} {where.en}", f"{where.zh}忽略 {name}"), _QUICK_FIX, result)


def _all_fixes(linted: Linted) -> Iterator[_Offer]:
    """What `lint --fix` would write."""
    project, checked = linted.project, linted.checked
    if project and checked and any(each.safe and each.edits for each in checked.violations):
        check = project.checker.check
        after, fixed = Fixer(check, unsafe=False).fix(check(checked.source))
        if fixed:
            yield _Offer(Text("Apply all safe fixes", "应用所有安全的修复"), FIX_ALL, after.source)


def _edit(linted: Linted, result: Source, can_version: bool) -> types.WorkspaceEdit:
    """With its version, an edit is refused if the text has changed meanwhile."""
    edits = linted.buffer.edits_to(result.text)
    if not can_version:
        return types.WorkspaceEdit({part.uri: own for part, own in edits.items()})
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(part.uri, part.version), own)
            for part, own in edits.items()
        ]
    )
