"""English sentences that the Chinese lacks.

One is lacking when the words that set it apart are absent, and the Chinese round it has nothing to spare
that might say them another way.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from twindoc.alignment.meaning.reading import GRAMMAR, Difference, Pairing, Placed, Reading, bag_of
from twindoc.api.dtypes import NAME
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_BOILERPLATE = re.compile(
    r"\b(?:[Ss]ee|[Rr]efer(?:ences?)?|(?:[Mm]ore|[Ff]or|further) (?:details?|information)"
    r"|no need|as follows?|(?:shown|described|listed|example|figure|image) (?:below|above)|deprecated"
    r"|instead(?=\W*$)|will be removed|[Ee]xamples?(?!,))\b|^\W*(?:[Tt]he )?[Dd]efaults?\b[^,]{0,40}$|https?://|:\W*$|^\W*$|^:(?:param|return)"
    r"|^(?:It(?:'s| is) u|U)seful\b|^Reason:|^Otherwise\b[^.]{0,60}\.?$|^\w+\(self\b"
)
_ASIDE = re.compile(r"\([^()]*\)")
_POINTER = re.compile("参见|参考|参阅|详见")
_ONLY_DEFAULT = re.compile("(?:默认|缺省)[^，,；]*")
_TERM = re.compile(r"``[^`]+``|(?::\w+:)?`[^`]+`|\$[^$]+\$|\[[^\]]*\]|[\w.|/]*\w", re.ASCII)
_DTYPE = re.compile(NAME)
# Words that a translator may leave out at no loss.
LIGHT = frozenset(
    stems(
        """api interface function method class object callable construct operator operation op layer tensor
        variable input output out result return value data type dtype use given specify provide compute
        calculate perform apply represent indicate mean contain support default optional parameter argument
        set if when must one any each all some note user need want get make take like now current new
        following based corresponding instance n d whether"""
    )
)
_CHARACTERS_TO_A_WORD = 1.9
_MESSAGE = Text("the Chinese lacks this sentence", "中文缺少这句话")
_NO_PAIRING = Pairing([], [], 0)

Term = frozenset[str]


def omissions(reading: Reading, given: frozenset[str] = frozenset()) -> Iterator[Difference]:
    """`given` are stems that the reader knows anyway, such as those of the API's name."""
    judge = _Judge(reading, given)
    # A short text that points to another page leaves the details to that.
    points = len(reading.chinese) < 4 and any(_POINTER.search(each.sentence.text) for each in reading.chinese)
    place = reading.chinese[0].span() if reading.chinese else Span(0, 0)
    for index, english in enumerate(reading.english[:1] if points else reading.english):
        if pairing := judge.pairing_of.get(english):
            place = pairing.chinese[-1].span()
        if judge.is_lacking(index) and not is_boilerplate(english.sentence.text):
            yield Difference("dropped", _MESSAGE, place, english.span())


def is_boilerplate(english: str) -> bool:
    return bool(_BOILERPLATE.search(_ASIDE.sub("", english)))


@memo()
def terms(text: str, given: frozenset[str] = frozenset()) -> frozenset[Term]:
    """The stems of each telling word. A name or a formula is one term, and data types are compared apart."""
    found = (frozenset(stems(term)) - LIGHT - given for term in _TERM.findall(_DTYPE.sub("", text)))
    return frozenset(filter(None, found))


def absent(wanted: Iterable[Term], said: frozenset[str]) -> set[Term]:
    return {term for term in wanted if 2 * len(term - said) > len(term)}


class _Judge:
    def __init__(self, reading: Reading, given: frozenset[str]) -> None:
        self.reading, self.given = reading, given
        self.said = bag_of(reading.chinese).stems | given
        self.pairing_of = {each: pairing for pairing in reading.pairings for each in pairing.english}
        paired = {each for pairing in reading.pairings for each in pairing.chinese}
        self.unpaired = [each for each in reading.chinese if each not in paired]

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(stem for each in self.reading.english for stem in each.sentence.bag.stems)

    @cached_property
    def is_shorter(self) -> bool:
        """If not, the Chinese was written freely, and may say anything in other words."""
        return _size(self.reading.chinese) <= _size(self.reading.english)

    @cached_property
    def has_own_opening(self) -> bool:
        """Summaries are reworded most freely. The first is lacking only if the Chinese opens with another."""
        first, english = self.reading.chinese[0], self.reading.english
        if first in self.unpaired or self.pairing_of.get(english[0], _NO_PAIRING).chinese == [first]:
            return True
        later = bag_of(english[1:]).stems
        own = english[0].sentence.bag.stems - later - LIGHT
        if not own.isdisjoint(first.sentence.bag.stems):
            return True
        words = [word for word in first.sentence.words if not word.clause and word.text not in GRAMMAR]
        return all(word.stems.isdisjoint(later) for word in words)

    def is_lacking(self, index: int) -> bool:
        reading, english = self.reading, self.reading.english[index]
        is_opening = not index and "default" not in english.sentence.text.lower()
        if is_opening and all(_ONLY_DEFAULT.fullmatch(each.sentence.text) for each in reading.chinese):
            return len(english.sentence.bag.stems - self.said) > 1 and bool(
                reading.chinese or terms(english.sentence.text)
            )
        if not index and reading.chinese and self.has_own_opening:
            return False
        if len(english.sentence.bag.stems - self.said - LIGHT) < 2:
            return False
        wanted = terms(english.sentence.text, self.given)
        own = {term for term in wanted if any(self.uses[stem] == 1 for stem in term)}
        lacking = absent(wanted, self.said)
        if len(lacking & own) < max(2, 0.6 * len(own)) or not self.is_shorter:
            return False
        beside = reading.english[max(0, index - 1) : index + 2]
        near = [pairing for pairing in reading.pairings if any(each in pairing.english for each in beside)]
        pairing = self.pairing_of.get(english)
        if not pairing and self._room(near) <= 0.35 * _size([english]) and _size([english]) >= 4:
            return True
        # A sentence that has a counterpart of its own is at worst abridged, which takes more to show.
        needed = 6 if pairing and len(pairing.english) == 1 and pairing.likeness >= 0.2 else 3
        known = sum(term <= reading.lexicon.stems for term in lacking)
        return (
            known >= 2
            and 2 * len(lacking) >= len(wanted)
            and len(lacking) - self._spare(near, english) >= needed
        )

    def _room(self, near: list[Pairing]) -> float:
        """By how many words the Chinese is longer than the English that it is paired with."""
        return _size(self.unpaired) + sum(max(0, _size(each.chinese) - _size(each.english)) for each in near)

    def _spare(self, near: list[Pairing], english: Placed) -> float:
        """How many Chinese words neither translate an English one, nor may reword another sentence's."""
        spare = self._unexplained(self.unpaired)
        for pairing in near:
            others = (
                terms(each.sentence.text, self.given) for each in pairing.english if each is not english
            )
            reworded = sum(len(absent(each, self.said)) for each in others)
            spare += max(0, self._unexplained(pairing.chinese) - reworded)
        return spare

    def _unexplained(self, chinese: list[Placed]) -> float:
        words = (word for each in chinese for word in each.sentence.words if not word.text.isascii())
        return sum(
            1 if word.stems and word.stems.isdisjoint(LIGHT) else 0.3
            for word in words
            if word.stems.isdisjoint(self.uses) and word.text not in GRAMMAR
        )


def _size(sentences: list[Placed]) -> float:
    """In English words, those such as "the" counting little."""
    return sum(
        (1 if word.stems else 0.3) if word.text.isascii() else len(word.text) / _CHARACTERS_TO_A_WORD
        for each in sentences
        for word in each.sentence.words
    )
