"""Writes the comment that switches a rule off, as near to the finding as the page allows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from twindoc import readers
from twindoc.document import Block, Document, Kind
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.lint.rules.markup.suppressions import UNUSED_SUPPRESSION
from twindoc.project.messages import Text, TwindocError
from twindoc.readers.catalogue import read_entries
from twindoc.server.linted import Linted
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span

_HERE = Text("here", "在此处")
_IN_FILE = Text("in this file", "在整个文件中")
_IN_DOCSTRING = Text("in this docstring", "在整个文档字符串中")
_NO_PLACE = (Kind.ROOT, Kind.FRAGMENT, Kind.SECTION, Kind.ITEM, Kind.DEFINITION_ITEM)


def silenced(linted: Linted, violation: Violation) -> tuple[Text, Source] | None:
    """Each place is tried, as a fix is: the finding must go, and the page must read as before."""
    if not linted.project or not linted.checked or violation.rule.name == UNUSED_SUPPRESSION:
        return None
    for where, edit in _comments(violation):
        try:
            after = linted.project.checker.check(linted.checked.source.edited([edit]))
        except TwindocError:
            continue
        start = violation.span.start + (len(edit.text) if edit.span.start <= violation.span.start else 0)
        is_left = any((each.rule, each.span.start) == (violation.rule, start) for each in after.violations)
        before, now = (Counter(each.rule for each in state.violations) for state in (linted.checked, after))
        is_only_change = set(before - now) == {violation.rule} and not now - before
        if is_only_change and not is_left and _outline(after) == _outline(linted.checked):
            return where, after.source
    return None


def _outline(checked: Checked) -> list[object]:
    return [
        (
            block.kind,
            len(list(block.ancestors())),
            block.run and block.run.text,
            [line.text for line in block.body],
        )
        for document in checked.documents
        for block in document.blocks
        if block.kind is not Kind.COMMENT and (block.is_code or not block.body or not block.children)
    ]


def _comments(violation: Violation) -> Iterator[tuple[Text, Edit]]:
    """The narrowest first."""
    document, offset, rule = violation.document, violation.span.start, violation.rule.name
    source = document.source
    if readers.is_catalogue(source.path):
        start = _top_of_entry(source, offset)
        yield _HERE, Edit(Span(start, start), f"# twindoc: ignore {rule}{source.line_end(start)}")
        return
    form = "<!-- twindoc: {} -->" if document.markup == "markdown" else ".. twindoc: {}"
    for block in reversed(document.blocks):
        if block.kind in _NO_PLACE:
            continue
        first, last = map(document.line_index, block.span)
        if first <= document.line_index(offset) <= last and _can_follow_comment(document, block, first):
            line = document.lines[first]
            text = f"{form.format(f'ignore {rule}')}\n\n{_margin(document, line)}"
            yield _HERE, _inserted(source, line.offsets[line.indent], text)
    if written := [line for line in document.lines if line.text and line.start < line.offsets[-1]]:
        leftmost = min(written, key=lambda line: (line.indent, line.start))
        margin = _margin(document, leftmost) if document.owner else ""
        end = max(line.offsets[-1] for line in written)
        text = f"\n\n{margin}{form.format(f'ignore-file {rule}')}"
        yield _IN_DOCSTRING if document.owner else _IN_FILE, _inserted(source, end, text)


def _can_follow_comment(document: Document, block: Block, first: int) -> bool:
    """A comment would part a label from what it names, loosen a list, or become a docstring's summary."""
    earlier = reversed(document.blocks[: document.blocks.index(block)])
    previous = next((each for each in earlier if not each.children and each.kind is not Kind.COMMENT), None)
    if previous and previous.kind is Kind.LABEL:
        return False
    if any(each.kind is Kind.ITEM for each in block.ancestors()):
        opens_item = block.parent is not None and block.parent.children[0] is block
        return not opens_item and not document.lines[first - 1].text.strip()
    return not (document.owner and first == 0)


def _margin(document: Document, line: Line) -> str:
    if not document.owner:
        return " " * line.indent
    written = document.source[document.source.line_at(line.offsets[-1])]
    return written[: len(written) - len(written.lstrip())]


def _inserted(source: Source, offset: int, text: str) -> Edit:
    encoded = readers.container_of(source.path).encode(source, offset, text)  # a docstring refuses new lines
    return Edit(Span(offset, offset), encoded or text.replace("\n", source.line_end(offset)))


def _top_of_entry(source: Source, offset: int) -> int:
    tops = (next(chain(entry.comments, *entry.pieces.values())).start for entry in read_entries(source))
    return source.line_at(max((top for top in tops if top <= offset), default=0)).start
