"""How the English of a stale page has changed, in pieces that can be translated one by one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from twindoc.language.sentences import sentences
from twindoc.translate.status.parts import OWNER, Parts, unbroken

_DIRECTIVE = re.compile(r"^(?:\[[\w:-]+\] )+")
_SIMILAR = 0.5


class RecordedSentence(NamedTuple):
    part: str
    paragraph: int
    text: str

    @property
    def words(self) -> str:
        return _DIRECTIVE.sub("", self.text)

    def is_beside(self, other: RecordedSentence) -> bool:
        return self[:2] == other[:2]


class Revision(NamedTuple):
    """Indexes of old sentences, and of those that replace them. Each lies within one paragraph."""

    old: range
    new: range
    destination: int | None = None  # among the old sentences, if these have only moved


class EnglishChange(NamedTuple):
    """One part of a docstring, or all the sections of the twin page, whose names change with their titles."""

    name: str  # empty for the twin page
    old: list[RecordedSentence]
    new: list[RecordedSentence]

    def revisions(self) -> Iterator[Revision]:
        """What has moved neither replaces anything nor is replaced."""
        return self._revisions(without=self._moved())

    def moves(self) -> list[range]:
        """The new sentences that the old English has in another place."""
        others = {each.text for each in self.new} - self._moved()
        return [each for _, new in self._differences() for each in _groups(self.new, new, others)]

    def move(self, new: range) -> Revision:
        """It goes after the sentence that it now follows. `old` is empty if either is not there just once."""
        old = self._find(new)
        neighbour = self._find(range(new.start - 1, new.start)) if new.start else range(0)
        return Revision(old if neighbour or not new.start else range(0), new, neighbour.stop)

    def since(self, accepted: Parts) -> EnglishChange:
        return self._replace(old=_sentences(accepted)[self.name])

    def _find(self, new: range) -> range:
        wanted, texts = [self.new[index].text for index in new], [each.text for each in self.old]
        starts = [start for start in range(len(texts)) if texts[start : start + len(new)] == wanted]
        return range(starts[0], starts[0] + len(new)) if len(starts) == 1 else range(0)

    def _moved(self) -> set[str]:
        differences = self._differences()
        gone = {self.old[index].text for old, _ in differences for index in old}
        return gone & {self.new[index].text for _, new in differences for index in new}

    def _differences(self) -> list[tuple[range, range]]:
        old, new = ([each.text for each in side] for side in (self.old, self.new))
        opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return [(range(*ends[:2]), range(*ends[2:])) for kind, *ends in opcodes if kind != "equal"]

    def _revisions(self, without: Container[str] = ()) -> Iterator[Revision]:
        for old, new in self._differences():
            gone, come = _groups(self.old, old, without), _groups(self.new, new, without)
            if len(gone) == len(come):
                yield from map(Revision, gone, come)
                continue
            for each in gone:
                text = words_of(self.old, each)
                ratios = (SequenceMatcher(None, text, words_of(self.new, other)).ratio() for other in come)
                index = next((index for index, ratio in enumerate(ratios) if ratio >= _SIMILAR), None)
                if index is None:
                    place = come[0].start if come else new.stop
                    yield Revision(each, range(place, place))
                else:
                    yield from (Revision(range(each.start, each.start), other) for other in come[:index])
                    yield Revision(each, come[index])
                    come = come[index + 1 :]
            yield from (Revision(range(old.stop, old.stop), other) for other in come)

    def settled(self, accepted: Parts, revision: Revision) -> Parts:
        """The accepted English, once one revision is made."""
        old, new, destination = revision
        place = old.start if destination is None else destination
        before = [each for index, each in enumerate(self.old[:place]) if index not in old]
        after = [each for index, each in enumerate(self.old[place:], place) if index not in old]
        revised = self._replace(old=[*before, *self.new[new.start : new.stop], *after])
        # All goes by today's names of the parts, what is still to be redone too.
        kept = list(self.new)
        for gone, come, _ in reversed(list(revised._revisions())):  # a move both goes and comes
            near = self.new[come.start if come else max(0, come.start - 1)] if self.new else None
            part, paragraph = near[:2] if near else revised.old[gone.start][:2]
            kept[come.start : come.stop] = [
                RecordedSentence(part, paragraph if come else -1 - each.paragraph, each.text)
                for each in revised.old[gone.start : gone.stop]
            ]
        parts = {name: text for name, text in accepted.items() if _scope_of(name) != self.name}
        for last, each in zip([None, *kept], kept, strict=False):
            is_joined = last and last.is_beside(each) and len(sentences(f"{last.text} {each.text}")) == 2
            parts[each.part] = (parts.get(each.part, "") + (" " if is_joined else "\n") + each.text).strip()
        return parts


def stale_scopes(accepted: Parts, english: Parts) -> list[EnglishChange]:
    old, new = unbroken(accepted), unbroken(english)
    names = dict.fromkeys(_scope_of(name) for name in new | old if old.get(name) != new.get(name))
    before, after = _sentences(accepted), _sentences(english)
    return [EnglishChange(name, before[name], after[name]) for name in names]


def words_of(side: Sequence[RecordedSentence], indexes: range) -> str:
    return " ".join(side[index].words for index in indexes)


def _scope_of(part: str) -> str:
    return part if OWNER.match(part) else ""


def _sentences(parts: Parts) -> dict[str, list[RecordedSentence]]:
    found: dict[str, list[RecordedSentence]] = defaultdict(list)
    for name, text in parts.items():
        for number, paragraph in enumerate(text.split("\n")):
            found[_scope_of(name)] += [RecordedSentence(name, number, each) for each in sentences(paragraph)]
    return found


def _groups(side: Sequence[RecordedSentence], indexes: range, without: Container[str]) -> list[range]:
    """By paragraph. A sentence that is left out parts its neighbours."""
    by_paragraph = groupby(indexes, lambda index: (side[index][:2], side[index].text in without))
    groups = (list(group) for (_, is_left_out), group in by_paragraph if not is_left_out)
    return [range(group[0], group[-1] + 1) for group in groups]
