"""A page as a row of pieces of whole lines, and how the row of an original has changed."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from twindoc.alignment.blocks import Unit, pair_units
from twindoc.alignment.passages import units_of
from twindoc.document import Block, Document, Kind, Run
from twindoc.language.lexicon import Lexicon
from twindoc.text.lines import Line, unwrapped
from twindoc.text.source import Source, Span
from twindoc.translate.fill.prose import is_drawn, prose_of

_ADORNMENT = re.compile(r"\s*([^\w\s])\1+\s*")


@dataclass(eq=False, kw_only=True)
class Piece(Unit):
    """A paragraph, a title, a table's row, a block of code, or any other line."""

    body: Line
    prose: Sequence[Run] = ()
    gap: str = ""  # between it and the piece before
    shape: tuple[Kind, ...] = ()  # the blocks that it lies in; none for a line of syntax
    part: str = ""  # of the record, if it comes from one

    @property
    def key(self) -> tuple[str, int]:
        """The same however its prose is wrapped."""
        return self.text, self.body.indent


Step = tuple[Piece | None, Piece | None]  # the old and the new; one is None for a piece that came or went


def pieces_of(page: Document) -> list[Piece]:
    """With their gaps they make up the whole text, but for the space at its end."""
    source, prose = page.source, prose_of(page)
    units = {unit.block: unit for unit in units_of([page.root])}
    drawn = [table for table in page.all(Kind.TABLE) if page.markup == "rst" and is_drawn(table)]
    wholes = [*(block for block, unit in units.items() if not unit.runs), *page.all(Kind.COMMENT), *drawn]
    extents = [(_lines(source, block, block.span), block) for block in wholes]
    extents += [(_lines(source, run.block, run.span()), run.block) for run in prose]
    for number, line in enumerate(source.lines, 1):
        extents += [(source.line_span(number), Block(Kind.OTHER))] if line.strip() else []
    pieces, done, starts = [], 0, [run.start for run in prose]
    for (start, end), block in sorted(extents, key=lambda each: (each[0].start, -each[0].end)):
        if start < done or start == end:
            continue
        own = prose[bisect_left(starts, start) : bisect_left(starts, end)]
        body, unit = Line.at(source.text[start:end], start), units.get(block) or Unit("table", "")
        shape = tuple(each.kind for each in block.ancestors())
        piece = Piece(unit.kind, unwrapped(body.text) if own else body.text, setting=unit.setting, body=body)
        piece.prose, piece.gap = own, source.text[done:start]
        piece.shape = tuple(kind for kind in shape if kind is not Kind.SECTION or block.kind is Kind.TITLE)
        pieces.append(piece)
        done = end
    return pieces


def _lines(source: Source, block: Block, span: Span) -> Span:
    """The whole lines of a span, with a title's underline and overline."""
    first, last = source.line_number(span.start), source.line_number(max(span.start, span.end - 1))
    below = "".join(source.lines[last : last + 1])
    may_be_underlined = block.kind is Kind.TITLE and not source.lines[first - 1].startswith("#")
    if may_be_underlined and _ADORNMENT.fullmatch(below):
        first, last = first - (first > 1 and source.lines[first - 2] == below), last + 1
    return Span(source.line_span(first).start, source.line_span(last).end)


def steps_between(old: list[Piece], new: list[Piece], lexicon: Lexicon) -> Iterator[Step]:
    """In the order of both, with what went before what came. A piece that has moved does both."""
    matcher = SequenceMatcher(None, [each.key for each in old], [each.key for each in new], autojunk=False)
    stretches = [(kind, old[a:b], new[c:d]) for kind, a, b, c, d in matcher.get_opcodes()]
    went = {each.key for kind, gone, _ in stretches if kind != "equal" for each in gone if each.shape}
    moved = went & {each.key for kind, _, come in stretches if kind != "equal" for each in come}
    for kind, gone, come in stretches:
        if kind == "equal":
            yield from zip(gone, come, strict=True)
            continue
        before, after = ([each for each in side if each.key not in moved] for side in (gone, come))
        groups = (each for each in pair_units(before, after, lexicon) if each.chinese and each.english)
        partners = {each.english[0]: each.chinese[0] for each in groups}
        index, done, added = {piece: index for index, piece in enumerate(gone)}, 0, list[Step]()
        for piece in come:
            place = index[partners[piece]] if piece in partners else -1
            if place < done:
                added.append((None, piece))
                continue
            yield from [*((each, None) for each in gone[done:place]), *added, (gone[place], piece)]
            done, added = place + 1, []
        yield from [*((each, None) for each in gone[done:]), *added]
