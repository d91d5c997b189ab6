"""Adds, moves and removes the pieces of a translation, as was done to its original in the same markup."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from twindoc.document import Document
from twindoc.project.messages import Text
from twindoc.text.source import Edit, Source, Span
from twindoc.translate.fill.marks import with_marks
from twindoc.translate.fill.pieces import Piece, pieces_of
from twindoc.translate.fill.prose import edits_of, reread
from twindoc.translate.fill.revising import BY_HAND, NOT_FOUND, Revision
from twindoc.translate.fill.translator import Way

_BOX_EDGE = re.compile(
    r"(?P<closing>^[ >]*[/:]{3,} *$|</(?:div|details)>)|^[ >]*(?:///|:::)|<(?:div|details)\b", re.MULTILINE
)
_REDONE = Text("someone seems to have updated the translation: check it", "译文似乎已经有人更新过，请核对")


class _Hunk(NamedTuple):
    """What went and came between two pieces that the translation has."""

    gone: list[Piece]
    come: list[Piece]
    between: slice  # of the translation's pieces


def merged(revision: Revision, original: Document, is_edited: bool) -> Source:
    """`is_edited`: the translation has changed since it was accepted, so it may have what is new already."""
    in_place, merge = dict(revision.ways), _Merge(revision)
    merge.restructure(original, is_edited)
    if source := merge.written():
        return source
    revision.ways = in_place
    if source := _Merge(revision).written():
        return source
    revision.ways = dict.fromkeys(in_place, BY_HAND)
    return revision.page.source


class _Merge:
    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._removed: set[Piece] = set()
        self._added: dict[int, list[Piece]] = defaultdict(list)  # before the piece of this index

    def restructure(self, original: Document, is_edited: bool) -> None:
        revision, hunks = self._revision, []
        uses = Counter(chain(*revision.counterparts.values()))
        movable = {old: own for old, own in revision.counterparts.items() if own and uses[own[0]] == 1}
        known = {old.key: own for old, own in movable.items()}
        for hunk in self._hunks():
            between = revision.own[hunk.between]
            if [each.key for each in between] == [each.key for each in hunk.come]:
                revision.ways |= dict.fromkeys(hunk.gone + hunk.come, "carried")
            elif is_edited and not all(each in uses for each in between):
                revision.ways |= dict.fromkeys(hunk.gone + hunk.come, _REDONE)
            else:
                hunks.append(hunk)
        went = defaultdict(list)  # pieces that are alike may each have a translation of their own
        for old in (old for hunk in hunks for old in hunk.gone if old in movable):
            went[old.key].append(old)
        origins = {new: went[new.key].pop(0) for hunk in hunks for new in hunk.come if went[new.key]}
        marked = pieces_of(reread(original, with_marks(original, revision.into))) if hunks else []
        today = [new for _, new in revision.steps if new]
        if len(marked) != len(today):  # there is nothing to do, or a mark has broken a block
            return
        drafts, reused = dict(zip(today, marked, strict=True)), set(origins.values())
        for hunk in hunks:
            self._remove(hunk, reused)
            for new in hunk.come:
                first, *more = movable[origins[new]] if new in origins else known.get(new.key, [drafts[new]])
                self._added[hunk.between.stop] += [replace(first, gap=new.gap, shape=new.shape), *more]
                revision.ways[new] = "moved" if new.key in known and new.prose else "carried"

    def _hunks(self) -> Iterator[_Hunk]:
        index = {piece: index for index, piece in enumerate(self._revision.own)}
        gone, come, start = list[Piece](), list[Piece](), 0
        for old, new in self._revision.steps:
            if not (old and new):
                gone += [old] if old else []
                come += [new] if new else []
            elif own := self._revision.counterparts[old]:
                if gone or come:
                    yield _Hunk(gone, come, slice(start, max(start, index[own[0]])))
                gone, come, start = [], [], index[own[-1]] + 1
        if gone or come:
            yield _Hunk(gone, come, slice(start, len(index)))

    def _remove(self, hunk: _Hunk, reused: set[Piece]) -> None:
        """What has moved goes in any case. The rest goes as a whole, so that a box keeps both its ends."""
        revision, between = self._revision, self._revision.own[hunk.between]
        paired = {own: old for old in hunk.gone for own in revision.counterparts[old]}
        is_all_paired = all(revision.counterparts[old] for old in hunk.gone)
        going = [each for each in between if each in paired or not is_all_paired]
        copies = {own for own, old in paired.items() if old in reused or old.key == own.key}
        way: Way | Text = "carried" if paired.keys() <= set(between) else NOT_FOUND
        if way == "carried" and not copies.issuperset(going):
            former = " ".join(old.text for old in hunk.gone if old not in reused)
            lost = " ".join(own.text for own in going if own not in paired or paired[own] not in reused)
            way = revision.translator.may_delete(former, lost, revision.into)
        self._removed.update(() if isinstance(way, Text) else going)
        for old in hunk.gone:
            if old.shape and old in reused:
                self._removed.update(revision.counterparts[old])
                del revision.ways[old]
            else:
                revision.ways[old] = way

    def written(self) -> Source | None:
        """None if a piece would not lie where the original has it, or a box would lose an end."""
        revision, row = self._revision, self._row()
        source, end = revision.page.source, revision.own[-1].body.span().end
        source = replace(source, text="".join(each.gap + each.text for each in row) + source.text[end:])
        found = pieces_of(reread(revision.page, source))
        shapes = [wanted.shape or each.shape for wanted, each in zip(row, found, strict=False)]
        if len(found) != len(row) or shapes != [each.shape for each in found]:
            return None
        old, new = ([each for each in side if each] for side in zip(*revision.steps, strict=True))
        opened = _open_boxes(found) - _open_boxes(revision.own)
        return source if opened in (0, _open_boxes(new) - _open_boxes(old)) else None

    def _row(self) -> list[Piece]:
        """Each with the text, the gap and the shape that it is to have."""
        revision, row = self._revision, []
        kept = ((old, new) for old, new in revision.steps if old and new and revision.counterparts[old])
        originals = {revision.counterparts[old][0]: (old, new) for old, new in kept}
        for index, (before, own) in enumerate(pairwise([None, *revision.own, None])):
            row += [replace(each, text=each.body.text) for each in self._added[index]]
            if own and own not in self._removed:
                old, new = originals.get(own, (own, own))
                gap = new.gap if self._added[index] or before in self._removed else own.gap
                shape = new.shape if own in originals and old.shape == own.shape else ()
                row.append(replace(own, text=self._revised(own), gap=gap, shape=shape))
        for index, piece in enumerate(row):  # what was first has no gap, and what is first now needs none
            piece.gap = (piece.gap if "\n" in piece.gap else "\n\n") if index else revision.own[0].gap
        return row

    def _revised(self, piece: Piece) -> str:
        """The other rows of a table in Markdown are not realigned, for they may come and go."""
        page, (start, end) = self._revision.page, piece.body.span()
        edits = edits_of(page, self._revision.changes.get(piece, ()))
        own = (Edit(Span(a - start, b - start), text) for (a, b), text in edits if start <= a <= end)
        return replace(page.source, text=piece.body.text).edited(own).text


def _open_boxes(pieces: Iterable[Piece]) -> int:
    texts = (each.body.text for each in pieces if each.kind != "code")
    return sum(-1 if edge["closing"] else 1 for text in texts for edge in _BOX_EDGE.finditer(text))
