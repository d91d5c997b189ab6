"""Finds the Chinese that a change in the English concerns, or says why nobody can be sure of it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from twindoc.alignment.blocks import Unit, pair_units
from twindoc.alignment.matching import ALIKE, Link, align
from twindoc.alignment.passages import api_units, units_of
from twindoc.api.record import Api
from twindoc.document import Document, Kind, Run
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import clause_spans, sentence_spans
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.translate.fill.revisions import EnglishChange, RecordedSentence, Revision, words_of
from twindoc.translate.memory.fidelity import added_words

_OWN_WORDS = 3  # that the English lacks, in a clause of the translator's own
_OWN_SHARE = 0.7  # of that clause's words
_TOP = (Kind.ROOT, Kind.FRAGMENT, Kind.SECTION, Kind.DECLARATION)

_NOT_FOUND = Text("cannot tell which Chinese says this", "无法确定它对应哪一句中文")
_NO_PLACE = Text("cannot tell where this belongs", "无法确定它应放在哪里")
_SAYS_MORE = Text("the Chinese says more than its English did", "中文比原来的英文多说了一些内容")
_GONE = Text(
    "its English has gone; delete the Chinese if it should go too",
    "对应的英文已删除；如果中文也不再需要，请手动删除",
)
_MOVED = Text("its English has moved: move it by hand", "对应的英文换了位置，请手动移动")
_REDONE = Text("someone seems to have updated the Chinese: check it", "中文似乎已经有人更新过，请核对")


class Stretch(NamedTuple):
    run: Run
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.run.text[self.start : self.end]


class Place(NamedTuple):
    """Where the Chinese of some new sentences goes, in place of that of some old ones."""

    stretch: Stretch
    old: range
    new: range
    is_paragraph: bool = False  # one comes at the stretch
    moved: Run | None = None  # that paragraph, if the page has it elsewhere


@dataclass(eq=False, kw_only=True)
class _Paragraph(Unit):
    start: int  # among the sentences
    stop: int


def prose_of(scope: EnglishChange, page: Document, apis: Sequence[Api]) -> list[Stretch]:
    """The Chinese that translates a scope."""
    name, _, part = scope.name.partition(": ")
    api = next((api for api in apis if api.name == name), None)
    if not api:
        units = [] if name else list(units_of([page.root]))
    else:
        section, _, parameter = part.partition(" ")
        key = parameter.lstrip("*") if section == "parameter" else ""
        wanted = "aside" if section == "examples" else section, key
        units = [unit for unit in api_units(api) if (unit.section, unit.name) == wanted]
    return [
        Stretch(run, 0 if index else unit.start, len(run.text))
        for unit in units
        for index, run in enumerate(unit.runs)
    ]


class Locator:
    def __init__(
        self, scope: EnglishChange, prose: Sequence[Stretch], lexicon: Lexicon, is_edited: bool
    ) -> None:
        """`is_edited`: the Chinese has changed since it was accepted, so it may be up to date already."""
        self._scope, self._prose, self._lexicon, self._is_edited = scope, prose, lexicon, is_edited
        self._chinese = [
            Stretch(each.run, each.start + start, each.start + end)
            for each in prose
            for start, end in sentence_spans(each.text)
        ]
        self._old, self._new = self._links(scope.old), self._links(scope.new)

    def _links(self, english: Sequence[RecordedSentence]) -> dict[int, Link]:
        """By each English sentence, within its passage. A record's English is no page, so it pairs anew."""
        ours, theirs = [each.text for each in self._chinese], [each.words for each in english]
        paragraphs = (
            _paragraphs(ours, [each.run for each in self._chinese]),
            _paragraphs(theirs, [(each.part, each.paragraph) for each in english]),
        )
        links: dict[int, Link] = {}
        for group in pair_units(*paragraphs, self._lexicon):
            if not (group.chinese and group.english):
                continue
            zh, en = (range(side[0].start, side[-1].stop) for side in (group.chinese, group.english))
            for link in align(ours[zh.start : zh.stop], theirs[en.start : en.stop], self._lexicon):
                own_zh = zh[link.chinese.start : link.chinese.stop]
                own_en = en[link.english.start : link.english.stop]
                links |= dict.fromkeys(own_en, Link(own_zh, own_en, link.likeness))
        return links

    def place(self, revision: Revision) -> Place | Text:
        old, new, destination = revision
        if destination is not None:
            return self._moving(old, new, destination)
        if self._has_lost_a_sentence(old, new):
            return _GONE
        if self._is_edited and self._is_redone(old, new):
            return _REDONE
        return self._replacing(old, new) if old else self._adding(old, new)

    def start_of(self, old: range) -> Stretch | None:
        """Where the Chinese of some old sentences begins, or else all of it."""
        link = self._sure(old.start) if old else None
        return self._chinese[link.chinese.start] if link else next(iter(self._prose), None)

    def _has_lost_a_sentence(self, old: range, new: range) -> bool:
        """Fewer sentences may be a rewording, but only if most words of each old one are still there."""
        if len(old) <= len(new):
            return False
        kept = set(stems(words_of(self._scope.new, new)))
        sentences = (set(stems(self._scope.old[index].words)) for index in old)
        return any(len(each - kept) >= len(each & kept) for each in sentences)

    def _moving(self, old: range, new: range, destination: int) -> Place | Text:
        source = self._replacing(old, new) if old else _MOVED
        target = self._adding(range(destination, destination), new)
        if isinstance(source, Text) or isinstance(target, Text):
            return _MOVED
        run = source.stretch.run
        is_whole_paragraph = source.old == old and source.stretch.text == run.text and is_plain(run)
        if not (is_whole_paragraph and target.is_paragraph):
            return _MOVED
        return target._replace(old=old, moved=run)

    def _is_redone(self, old: range, new: range) -> bool:
        """Some Chinese fits the new English, and no worse than it fits any of the old."""
        for link in filter(None, map(self._new.get, new)):
            former = (each.likeness for each in self._old.values() if {*each.chinese} & {*link.chinese})
            if link.likeness >= max(ALIKE, max(former, default=0)):
                return True
        return False

    def _replacing(self, old: range, new: range) -> Place | Text:
        scope, links = self._scope, [link for index in old if (link := self._sure(index))]
        if len(links) < len(old):
            return _NOT_FOUND
        ours = sorted({index for link in links for index in link.chinese})
        first, last = self._chinese[ours[0]], self._chinese[ours[-1]]
        # One Chinese sentence may say several English ones, and then they are all redone.
        start, stop = min(link.english.start for link in links), max(link.english.stop for link in links)
        wider = range(new.start - (old.start - start), new.stop + stop - old.stop)
        if wider.start < 0 or wider.stop > len(scope.new):
            return _NOT_FOUND
        was = [range(start, old.start), range(old.stop, stop)]
        now = [range(wider.start, new.start), range(new.stop, wider.stop)]
        is_whole = [words_of(scope.old, each) for each in was] == [words_of(scope.new, each) for each in now]
        # A neighbour that has no Chinese of its own may be said within this.
        beside = [each for each in (start - 1, stop) if self._are_beside(each, start)]
        is_apart = all(each in self._old for each in beside) and self._are_beside(start, stop - 1)
        if not (is_whole and is_apart and first.run is last.run and len(ours) == ours[-1] - ours[0] + 1):
            return _NOT_FOUND
        stretch = Stretch(first.run, first.start, last.end)
        if self._says_more(stretch.text, words_of(scope.old, range(start, stop))):
            return _SAYS_MORE
        return Place(stretch, range(start, stop), wider)

    def _says_more(self, chinese: str, english: str) -> bool:
        """It has a clause of the translator's own, which a new translation would lose."""
        for clause in (chinese[start:end] for start, end in clause_spans(chinese)):
            added = added_words(clause, english, self._lexicon)
            if len(added) >= max(_OWN_WORDS, _OWN_SHARE * len(self._lexicon.words(clause))):
                return True
        return False

    def _adding(self, old: range, new: range) -> Place | Text:
        english, first = self._scope.new, self._scope.new[new.start]
        before, after = self._sure(old.start - 1), self._sure(old.start)
        last = self._chinese[before.chinese[-1]] if before else None
        following = self._chinese[after.chinese[0]] if after else None
        # A neighbour that has itself moved or changed does not show the place.
        former = self._scope.old
        follows = words_of(english, range(max(0, new.start - 1), new.start))
        precedes = words_of(english, range(new.stop, min(len(english), new.stop + 1)))
        may_follow = before and former[old.start - 1].words == follows
        may_precede = after and (former[old.start].words == precedes or old.start == new.start == 0)
        if new.start and english[new.start - 1].is_beside(first):
            stretch, is_paragraph = last and last._replace(start=last.end), False
        elif new.stop < len(english) and english[new.stop].is_beside(first):
            stretch, is_paragraph = following and following._replace(end=following.start), False
        elif last and may_follow and last.end == len(last.run.text) and is_plain(last.run):
            stretch, is_paragraph = last._replace(start=last.end), True
        elif following and may_precede and not following.start and is_plain(following.run):
            stretch, is_paragraph = following._replace(end=0), True
        else:
            return _NO_PLACE
        return Place(stretch, old, new, is_paragraph) if stretch else _NO_PLACE

    def _sure(self, index: int) -> Link | None:
        link = self._old.get(index)
        is_only_one = len(self._chinese) == len(self._scope.old) == 1
        return link if link and (link.likeness >= ALIKE or is_only_one) else None

    def _are_beside(self, one: int, other: int) -> bool:
        old = self._scope.old
        return 0 <= one < len(old) and old[one].is_beside(old[other])


def _paragraphs(sentences: list[str], owners: list[Hashable]) -> list[_Paragraph]:
    starts = [index for index, owner in enumerate(owners) if not index or owner != owners[index - 1]]
    return [
        _Paragraph("prose", " ".join(sentences[start:stop]), start=start, stop=stop)
        for start, stop in pairwise([*starts, len(owners)])
    ]


def is_plain(run: Run) -> bool:
    """A paragraph that is in no list, note or table."""
    return run.block.kind is Kind.PARAGRAPH and all(each.kind in _TOP for each in run.block.ancestors())
