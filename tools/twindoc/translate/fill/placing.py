"""Puts new words into a page, and leaves its structure as it was."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from twindoc import readers
from twindoc.document import Document, Kind, Markup, Run
from twindoc.text.lines import Change
from twindoc.text.source import Edit, Source, Span


def markup_at(page: Document, run: Run) -> Markup:
    return "rst" if any(block.name == "eval-rst" for block in run.block.ancestors()) else page.markup


def placed(page: Document, run: Run, changes: Sequence[Change]) -> Source | None:
    """With underlines and borders realigned. None for text that wraps within a drawn table."""
    source, edits = page.source, []
    table = next((each for each in run.block.ancestors() if each.kind is Kind.TABLE and not each.name), None)
    holder = run.block if run.block.kind is Kind.TITLE else table
    realigned = readers.reader_of(markup_at(page, run)).realign(page, holder, changes) if holder else []
    for change in (*changes, *realigned):
        if "\n" not in change.old:
            found = readers.edits_for(source, change)
        else:  # its lines become one
            text = readers.container_of(source.path).encode(source, change.span.start, change.text)
            found = None if holder or text is None else [Edit(change.span, text)]
        if found is None:
            return None
        edits += found
    return source.edited(edits)


def insertion(source: Source, paragraph: str, neighbour: Run, comes_after: bool) -> Edit:
    gap = source.line_end(neighbour.start) * 2 + _margin(source, neighbour)
    if comes_after:
        end = source.line_at(neighbour.span().end).end
        return Edit(Span(end, end), gap + paragraph)
    return Edit(Span(neighbour.start, neighbour.start), paragraph + gap)


def with_moved(page: Document, paragraph: Run, neighbour: Run, comes_after: bool) -> Source | None:
    """Byte for byte. None if any other block would change by it."""
    source = page.source
    if neighbour is paragraph or _margin(source, paragraph) != _margin(source, neighbour):
        return None
    end = source.line_at(paragraph.span().end).end
    above = source.text[: paragraph.start].rstrip()
    if above:  # it goes with the blank lines before it
        gone = Span(source.line_at(len(above)).end, end)
    else:
        gone = Span(paragraph.start, len(source.text) - len(source.text[end:].lstrip()))
    added = insertion(source, source.text[paragraph.start : end], neighbour, comes_after)
    edited = source.edited([added, Edit(gone, "")])
    return edited if _blocks(readers.read(edited)[0]) == _blocks(readers.read(source)[0]) else None


def _margin(source: Source, run: Run) -> str:
    return source.text[source.line_at(run.start).start : run.start]


def _blocks(page: Document) -> Counter[tuple[Kind, str]]:
    return Counter((block.kind, block.run.text if block.run else "") for block in page.blocks)
