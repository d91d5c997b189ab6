"""Revises a page by the paragraphs of its record, where the original's lines are unknown or of no use.

So it is with a docstring, a notebook, and a page in another markup.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from twindoc.alignment.passages import api_units, units_of
from twindoc.api.record import Api
from twindoc.document import Document, Kind, Run
from twindoc.text.lines import Change, Line
from twindoc.text.source import Source
from twindoc.translate.fill.marks import mark_for
from twindoc.translate.fill.pieces import Piece
from twindoc.translate.fill.prose import edits_of, parsed, part_of
from twindoc.translate.fill.revising import Revision
from twindoc.translate.status.parts import OWNER, Parts, paragraphs

_TOP = (Kind.ROOT, Kind.FRAGMENT, Kind.SECTION, Kind.DECLARATION)


def by_scope(parts: Parts) -> dict[str, Parts]:
    """Each part of a docstring is one. A page's sections make one, for their titles may change."""
    scopes: dict[str, Parts] = defaultdict(dict)
    for name, text in parts.items():
        scopes[name if OWNER.match(name) else ""][name] = text
    return scopes


def recorded_pieces(parts: Parts, page: Document, prose: Mapping[str, Run] | None = None) -> Iterator[Piece]:
    """A record holds code and types too, which only the `prose` of today's original tells apart."""
    for name, part in parts.items():
        for text in paragraphs(part):
            runs = [parsed(text, page.markup)] if prose is None or text in prose else []
            yield Piece("prose", text, body=Line.at(text, 0), prose=runs, part=name)


def parts_of(pieces: list[Piece]) -> Parts:
    texts = defaultdict(list)
    for piece in pieces:
        texts[piece.part].append(piece.text)
    return {name: "\n".join(each) for name, each in texts.items()}


def own_pieces(page: Document, apis: list[Api], scope: str) -> Iterator[Piece]:
    """Those of the page that translate a scope."""
    name, _, part = scope.partition(": ")
    section, _, parameter = ("aside" if part == "examples" else part).partition(" ")
    wanted = section, parameter.lstrip("*") if section == "parameter" else ""
    units = [] if scope else list(units_of([page.root]))
    for api in (api for api in apis if api.name == name):
        units = [unit for unit in api_units(api) if (unit.section, unit.name) == wanted]
        if section == "signature":
            yield Piece("prose", api.signature.line.text, body=api.signature.line.cut(0))
    for unit in units:
        for index, run in enumerate(unit.runs):
            words = part_of(run, 0 if index else unit.start, len(run.text))
            yield Piece("prose", words.text, body=words.cut(0), prose=[words])
        if unit.kind == "formula" and unit.block.lines:
            yield Piece("prose", unit.text, body=Line.join(unit.block.lines))


def revised(revision: Revision, prose: Mapping[str, Run], is_edited: bool) -> Source:
    """A plain paragraph is added after the one that it follows, with a mark. No other block comes or goes."""
    page, neighbour = revision.page, None
    changes = [change for each in revision.changes.values() for change in each]
    former = {each.text for each in revision.counterparts}
    for old, new in revision.steps:
        if old:
            own = revision.counterparts[old]
            neighbour = own[-1].prose[0] if own and own[-1].prose else None
        elif new and new.text not in former and neighbour and _is_plain(neighbour) and not is_edited:
            if (run := prose.get(new.text)) and _is_plain(run) and _follows_a_paragraph(run):
                gap = "\n\n" + " " * page.line_at(neighbour.start).indent
                text, end = gap + mark_for(run, revision.into) + new.text, len(neighbour.text)
                changes.append(Change(neighbour, end, end, text))
                revision.ways[new] = "carried"
            neighbour = None
    return page.source.edited(edits_of(page, changes))


def _is_plain(run: Run) -> bool:
    """A paragraph that is in no list, note or table."""
    return run.block.kind is Kind.PARAGRAPH and all(each.kind in _TOP for each in run.block.ancestors())


def _follows_a_paragraph(run: Run) -> bool:
    siblings = run.block.parent.children if run.block.parent else [run.block]
    index = siblings.index(run.block)
    return index > 0 and siblings[index - 1].run is not None
