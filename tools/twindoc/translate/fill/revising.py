"""Revises in place each piece of a translation whose original has changed."""

from collections.abc import Iterator

from twindoc.alignment.blocks import pair_units
from twindoc.document import Document
from twindoc.project.messages import Language, Text
from twindoc.text.lines import Change, Line
from twindoc.translate.fill.carrying import PROSE, carried
from twindoc.translate.fill.pieces import Piece, steps_between
from twindoc.translate.fill.prose import WORDS, markup_at
from twindoc.translate.fill.translator import Outcome, Translator, Way, least_sure

NOT_FOUND = Text("cannot tell which part of the translation says this", "无法确定它对应哪一处译文")
BY_HAND = Text("the translation differs here: make this change by hand", "译文在此处有所不同，请手动修改")


class Revision:
    """`own` are the pieces of a page that translate some of an original."""

    def __init__(self, own: list[Piece], page: Document, into: Language, translator: Translator) -> None:
        self.own, self.page, self.into, self.translator = own, page, into, translator
        self.changes: dict[Piece, list[Change]] = {}
        # By each piece that changed, came or went. Of one that changed, the new one counts.
        self.ways: dict[Piece, Way | Text] = {}

    def follow(self, old: list[Piece], new: list[Piece]) -> None:
        """What came or went is left to the caller."""
        self.steps = list(steps_between(old, new, self.translator.lexicon))
        groups = pair_units(self.own, old, self.translator.lexicon)
        self.counterparts = {each: group.chinese for group in groups for each in group.english}
        for before, after in self.steps:
            if not (before and after):
                self.ways |= dict.fromkeys(filter(None, (before, after)), BY_HAND)
            elif before.key != after.key:
                self.ways[after] = self._revise(before, after)

    def settled(self) -> list[Piece]:
        """The original, as far as the translation now follows it."""
        left = {piece for piece, way in self.ways.items() if isinstance(way, Text)}
        return list(filter(None, (old if (new or old) in left else new for old, new in self.steps)))

    def outcomes(self) -> Iterator[Outcome]:
        near = ""
        for old, new in self.steps:
            for own in self.counterparts[old][:1] if old else ():
                near = own.body.text if own.kind != "table" and own not in self.changes else near
            if (piece := new or old) and piece in self.ways:
                yield Outcome(self.ways[piece], piece.text, near)

    def _revise(self, old: Piece, new: Piece) -> Way | Text:
        """Of several pieces that say one, only a change that is not language finds its place."""
        pieces = [each for each in self.counterparts[old] if each not in self.changes]
        if len(pieces) > 1:
            pieces = [each for each in pieces if any(map(carried, old.prose, new.prose, each.prose))]
        if len(pieces) != 1:
            return NOT_FOUND
        own, ways = pieces[0], []
        has_words = new.prose and any(WORDS.search(run.masked) for run in (*old.prose, *new.prose))
        if has_words and not len(old.prose) == len(new.prose) == len(own.prose):
            return BY_HAND
        changes = carried(*(_syntax(each) if has_words else each.body for each in (old, new, own)))
        if changes is None:
            return BY_HAND
        for before, after, run in zip(old.prose, new.prose, own.prose, strict=True) if has_words else ():
            revised = self.translator.revised(before, after, run, markup_at(self.page, run), self.into)
            if isinstance(revised, Text):
                return revised
            changes += revised[0]
            ways.append(revised[1])
        self.changes[own] = changes
        return least_sure(ways)


def _syntax(piece: Piece) -> Line:
    """Its lines without their prose."""
    text, start = piece.body.text, piece.body.start
    for first, last in (run.span() for run in piece.prose):
        text = text[: first - start] + PROSE * (last - first) + text[last - start :]
    return Line(text, piece.body.offsets)
