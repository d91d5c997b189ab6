"""How alike two texts are, and which Chinese sentences say which English ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise, product
from typing import NamedTuple

from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stems

ALIKE = 0.3  # from this likeness up, two texts pair wherever they stand
_ORDER = 0.15  # how much being in the same place counts, beside likeness
_TELLING = 12  # a stem that is in more texts than this does not propose pairs


class Bag(NamedTuple):
    """What a text says, in English stems."""

    words: frozenset[frozenset[str]]  # for each word, the stems that it may stand for
    stems: frozenset[str]

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> Bag:
        latin = [frozenset((stem,)) for stem in stems(text)]
        return cls.of_words([*latin, *filter(None, map(lexicon.english, lexicon.words(text)))])

    @classmethod
    def of_words(cls, words: Sequence[frozenset[str]]) -> Bag:
        return cls(frozenset(words), frozenset().union(*words))

    def plus(self, other: Bag) -> Bag:
        return Bag(self.words | other.words, self.stems | other.stems)

    def found_in(self, other: Bag) -> int:
        return len(self.words) - sum(map(other.stems.isdisjoint, self.words))

    def likeness(self, other: Bag) -> float:
        """The share of the words of both that the other has too."""
        if self.stems.isdisjoint(other.stems):
            return 0
        return (self.found_in(other) + other.found_in(self)) / (len(self.words) + len(other.words))


class Link(NamedTuple):
    """Some neighbouring Chinese texts and the English ones that say the same, by their indexes."""

    chinese: range
    english: range
    likeness: float  # from 0 to 1; under 0.3, little but their places speaks for it


def align(chinese: Sequence[str], english: Sequence[str], lexicon: Lexicon) -> list[Link]:
    """For the clauses or sentences of a passage. Links come in the Chinese order, and may cross.

    A text is in one link at most. One that is in none has no counterpart.
    """
    ours, theirs = ([Bag.of(text, lexicon) for text in side] for side in (chinese, english))
    return align_bags(ours, theirs)


def align_bags(chinese: Sequence[Bag], english: Sequence[Bag]) -> list[Link]:
    if len(chinese) == len(english) == 1:  # as most are
        return [Link(range(1), range(1), chinese[0].likeness(english[0]))]
    matching = _Matching(chinese, english)
    matching.pair_the_alike()
    matching.merge_neighbours()
    matching.fill_gaps()
    return sorted(set(matching.links[0].values()), key=lambda link: link.chinese.start)


def likely_pairs(chinese: Sequence[Bag], english: Sequence[Bag]) -> list[tuple[int, int]]:
    """Those that share a rare stem or stand near each other, which keeps a long text's cost in step."""
    if len(english) <= _TELLING:
        return list(product(range(len(chinese)), range(len(english))))
    holders = defaultdict(list)
    for index, bag in enumerate(english):
        for stem in bag.stems:
            holders[stem].append(index)
    found = []
    for ours, bag in enumerate(chinese):
        middle = ours * len(english) // len(chinese)
        near = range(max(0, middle - _TELLING // 2), min(len(english), middle + _TELLING // 2))
        sharing = (holders[stem] for stem in bag.stems if len(holders[stem]) <= _TELLING)
        found += [(ours, theirs) for theirs in set(near).union(*sharing)]
    return found


class _Matching:
    """Whatever comes in twos is the Chinese, then the English."""

    def __init__(self, chinese: Sequence[Bag], english: Sequence[Bag]) -> None:
        self.bags = chinese, english
        self.links: tuple[dict[int, Link], dict[int, Link]] = {}, {}

    def pair_the_alike(self) -> None:
        chinese, english = self.bags
        ranked = []
        for ours, theirs in likely_pairs(chinese, english):
            likeness = chinese[ours].likeness(english[theirs])
            distance = abs((ours + 0.5) / len(chinese) - (theirs + 0.5) / len(english))
            if likeness >= ALIKE:
                ranked.append((_ORDER * distance - likeness, ours, theirs, likeness))
        for _, ours, theirs, likeness in sorted(ranked):
            if ours not in self.links[0] and theirs not in self.links[1]:
                self._add(Link(range(ours, ours + 1), range(theirs, theirs + 1), likeness))

    def merge_neighbours(self) -> None:
        """A text that is left over joins the link beside it, if they are then more alike."""
        for side in (0, 1):
            count, links = len(self.bags[side]), self.links[side]
            for index in (*range(count), *reversed(range(count))):
                if index not in links:
                    beside = [links[each] for each in (index - 1, index + 1) if each in links]
                    grown = [(self._grown(link, side, index), link) for link in beside]
                    best = max(grown, key=lambda each: each[0].likeness - each[1].likeness, default=None)
                    if best and best[0].likeness > best[1].likeness:
                        self._add(best[0])

    def _grown(self, link: Link, side: int, index: int) -> Link:
        ranges = [link.chinese, link.english]
        ranges[side] = range(min(index, ranges[side].start), max(index + 1, ranges[side].stop))
        return self._link(*ranges)

    def fill_gaps(self) -> None:
        """As many texts on each side, left over between the same neighbours, pair in order."""
        english_gaps = {gap.start: gap for gap in self._gaps(1)}
        for gap in self._gaps(0):
            before, after = self.links[0].get(gap.start - 1), self.links[0].get(gap.stop)
            other = english_gaps.get(before.english.stop if before else 0, range(0))
            if len(other) == len(gap) and other.stop == (after.english.start if after else len(self.bags[1])):
                for ours, theirs in zip(gap, other, strict=True):
                    self._add(self._link(range(ours, ours + 1), range(theirs, theirs + 1)))

    def _gaps(self, side: int) -> list[range]:
        taken = [-1, *sorted(self.links[side]), len(self.bags[side])]
        return [gap for last, following in pairwise(taken) if (gap := range(last + 1, following))]

    def _link(self, ours: range, theirs: range) -> Link:
        chinese = reduce(Bag.plus, self.bags[0][ours.start : ours.stop])
        english = reduce(Bag.plus, self.bags[1][theirs.start : theirs.stop])
        return Link(ours, theirs, chinese.likeness(english))

    def _add(self, link: Link) -> None:
        self.links[0].update(dict.fromkeys(link.chinese, link))
        self.links[1].update(dict.fromkeys(link.english, link))
