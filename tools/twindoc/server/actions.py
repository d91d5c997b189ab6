"""Code actions: one fix, all the safe ones, and switching a rule off."""

from collections.abc import Iterator

from lsprotocol import types

from twindoc.findings.excerpt import printable
from twindoc.project.messages import Text
from twindoc.server.buffers import Edits
from twindoc.server.linted import Linted
from twindoc.server.silencing import silenced
from twindoc.text.source import Source, Span

_QUICK_FIX = "quickfix"
# On saving a notebook, VS Code asks each cell for the first, and drops it if it edits any other cell.
_FIX_ALL = "source.fixAll.twindoc"
_FIX_NOTEBOOK = f"notebook.{_FIX_ALL}"
KINDS = [_QUICK_FIX, _FIX_ALL, _FIX_NOTEBOOK]

_MOST_FIXES = 50  # a selection may take in the whole page
_MOST_SILENCED = 3  # each is tried, which takes a run of the linter
_FIX = {True: Text("Fix: ", "修复："), False: Text("Fix, if the meaning stays: ", "修复（可能改变含义）：")}
_FIX_ALL_TITLE = Text("Apply all safe fixes", "应用所有安全的修复")
_FIX_NOTEBOOK_TITLE = Text("Apply all safe fixes in every cell", "在所有单元格中应用安全的修复")


def actions(
    linted: Linted, params: types.CodeActionParams, client: types.ClientCapabilities
) -> list[types.CodeAction]:
    uri, context = params.text_document.uri, params.context
    found: list[types.CodeAction] = []

    def is_wanted(kind: str) -> bool:
        if context.only:
            return any(f"{kind}.".startswith(each + ".") for each in context.only)
        # Fixing all is too slow for the requests that an editor makes whenever the cursor moves.
        return kind == _QUICK_FIX or context.trigger_kind != types.CodeActionTriggerKind.Automatic

    def offer(kind: str, title: Text, edits: Edits, is_preferred: bool = False) -> None:
        if edits:
            name, edit = title.say(linted.language), _edit(edits, client)
            found.append(types.CodeAction(name, kind, is_preferred=is_preferred or None, edit=edit))

    if is_wanted(_QUICK_FIX):
        start, end = (linted.buffer.offset(uri, each) for each in (params.range.start, params.range.end))
        for title, result, is_safe in _quick_fixes(linted, Span(start, end)):
            offer(_QUICK_FIX, title, linted.buffer.edits_to(result.text), is_safe)
    if is_wanted(_FIX_ALL):
        own = {part: edits for part, edits in linted.safe_fixes.items() if part.uri == uri}
        offer(_FIX_ALL, _FIX_ALL_TITLE, own)
    if linted.buffer.has_cells and is_wanted(_FIX_NOTEBOOK):
        offer(_FIX_NOTEBOOK, _FIX_NOTEBOOK_TITLE, linted.safe_fixes)
    return found


def _quick_fixes(linted: Linted, span: Span) -> Iterator[tuple[Text, Source, bool]]:
    """Each with its title, and whether it is a safe fix."""
    violations = linted.violations_in(span)
    for each in [each for each in violations if each.edits][:_MOST_FIXES]:
        title = _FIX[each.safe].then(Text(*map(printable, each.message)))
        yield title, each.document.source.edited(each.edits), each.safe
    first_of_rule = {each.rule.name: each for each in reversed(violations)}
    for name, each in sorted(first_of_rule.items())[:_MOST_SILENCED]:
        if found := silenced(linted, each):
            where, result = found
            yield Text(f"Ignore {name} {where.en}", f"{where.zh}忽略 {name}"), result, False


def _edit(edits: Edits, client: types.ClientCapabilities) -> types.WorkspaceEdit:
    """With its version, an edit is refused if the text has changed meanwhile."""
    support = client.workspace.workspace_edit if client.workspace else None
    if not (support and support.document_changes):
        return types.WorkspaceEdit({part.uri: own for part, own in edits.items()})
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(part.uri, part.version), own)
            for part, own in edits.items()
        ]
    )
