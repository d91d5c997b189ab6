"""English sentences that the Chinese lacks.

One is lacking when the words that set it apart are absent, and the Chinese round it has nothing to spare
that might say them another way.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from twindoc.alignment.meaning.reading import GRAMMAR, Difference, Pairing, Placed, Reading, bag_of
from twindoc.api.dtypes import NAME
from twindoc.language.sentences import BREAK
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_BOILERPLATE = re.compile(
    r"\b(?:[Ss]ee|[Rr]efer(?:ences?)?|(?:[Mm]ore|[Ff]or|further) (?:details?|information)"
    r"|no need|as follows?|(?:shown|described|listed|example|figure|image) (?:below|above)|deprecated"
    r"|instead(?=\W*$)|will be removed|[Ee]xamples?(?!,))\b|^\W*(?:[Tt]he )?[Dd]efaults?\b[^,]{0,40}$|https?://|:\W*$|^\W*$|^:(?:param|return)"
    r"|^(?:It(?:'s| is) u|U)seful\b|^Otherwise\b[^.]{0,60}\.?$|^\w+\(self\b"
)
_ASIDE = re.compile(r"\([^()]*\)")
_POINTER = re.compile("参见|参考|参阅|详见")
_LONGEST_POINTER = 3  # sentences. So short a text that points to another page leaves the details to that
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
# Sizes, in English words.
_CHARACTERS_TO_A_WORD = 1.9
_EMPTY_WORD = 0.3  # such as "the"
_SHORTEST_SENTENCE = 4
# What shows that a sentence is lacking.
_LEAST_OWN_TERMS = 2  # absent ones that no other sentence has
_LEAST_SHARE = 0.6  # of such terms
_MOST_ROOM = 0.35  # of its size, what the Chinese round it has to spare
_LEAST_TERMS = 3  # absent ones, beyond the Chinese words to spare
_LEAST_TERMS_IF_PAIRED = 6  # a sentence that has a counterpart of its own is at worst abridged
_PAIRED = 0.2  # the likeness of such a counterpart
_MESSAGE = Text("the Chinese lacks this sentence", "中文缺少这句话")

Term = frozenset[str]


def omissions(reading: Reading, given: frozenset[str] = frozenset()) -> Iterator[Difference]:
    """`given` are stems that the reader knows anyway, such as those of the API's name."""
    judge = _Judge(reading, given)
    is_short = len(reading.chinese) <= _LONGEST_POINTER
    points = is_short and any(_POINTER.search(each.sentence.text) for each in reading.chinese)
    place = reading.chinese[0].span() if reading.chinese else Span(0, 0)
    for index, english in enumerate(reading.english[:1] if points else reading.english):
        if pairing := judge.pairing_of.get(english):
            place = pairing.chinese[-1].span()
        in_notice = "deprecated" in reading.english_text[: english.start].rpartition(BREAK)[2]
        if judge.is_lacking(index) and not is_boilerplate(english.sentence.text) and not in_notice:
            yield Difference("dropped", _MESSAGE, place, english.span())


def is_boilerplate(english: str) -> bool:
    return bool(_BOILERPLATE.search(_ASIDE.sub("", english)))


@memo()
def terms(text: str, given: frozenset[str] = frozenset()) -> frozenset[Term]:
    """The stems of each telling word. A name or a formula is one term, and data types are compared apart."""
    found = (frozenset(stems(term)) - LIGHT - given for term in _TERM.findall(_DTYPE.sub("", text)))
    return frozenset(filter(None, found))


def absent(wanted: Iterable[Term], said: frozenset[str]) -> set[Term]:
    return {term for term in wanted if len(term - said) > len(term & said)}


class _Judge:
    def __init__(self, reading: Reading, given: frozenset[str]) -> None:
        self.reading, self.given = reading, given
        self.said = bag_of(reading.chinese).stems | given
        self.uses = Counter(stem for each in reading.english for stem in each.sentence.bag.stems)
        self.pairing_of = {each: pairing for pairing in reading.pairings for each in pairing.english}
        paired = {each for pairing in reading.pairings for each in pairing.chinese}
        self.unpaired = [each for each in reading.chinese if each not in paired]

    def is_lacking(self, index: int) -> bool:
        reading, english = self.reading, self.reading.english[index]
        text, size = english.sentence.text, _size([english])
        if index == 0:
            only_default = all(_ONLY_DEFAULT.fullmatch(each.sentence.text) for each in reading.chinese)
            if only_default and "default" not in text.lower():
                return len(english.sentence.bag.stems - self.said) > 1
            if reading.chinese and self._has_own_opening():
                return False
        wanted = terms(text, self.given)
        lacking = absent(wanted, self.said)
        own = {term for term in wanted if any(self.uses[stem] == 1 for stem in term)}
        if len(lacking & own) < max(_LEAST_OWN_TERMS, _LEAST_SHARE * len(own)):
            return False
        if _size(reading.chinese) > _size(reading.english):  # it is written freely, and may say anything
            return False
        beside = reading.english[max(0, index - 1) : index + 2]
        near = [pairing for pairing in reading.pairings if any(each in pairing.english for each in beside)]
        pairing = self.pairing_of.get(english)
        if not pairing and size >= _SHORTEST_SENTENCE and self._room(near) <= _MOST_ROOM * size:
            return True
        is_paired = pairing and len(pairing.english) == 1 and pairing.likeness >= _PAIRED
        needed = _LEAST_TERMS_IF_PAIRED if is_paired else _LEAST_TERMS
        known = [term for term in lacking if term <= reading.lexicon.stems]
        return len(lacking) - self._spare(near, english) >= needed and len(known) > 1

    def _has_own_opening(self) -> bool:
        """Summaries are reworded most freely. The first is lacking only if the Chinese opens with another."""
        first, (summary, *rest) = self.reading.chinese[0], self.reading.english
        if summary in self.pairing_of and self.pairing_of[summary].chinese == [first]:
            return True
        later = bag_of(rest).stems
        if (summary.sentence.bag.stems - later - LIGHT) & first.sentence.bag.stems:
            return True
        return all(word.stems.isdisjoint(later) for word in first.sentence.words if word.clause == 0)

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
            1 if word.stems and word.stems.isdisjoint(LIGHT) else _EMPTY_WORD
            for word in words
            if word.stems.isdisjoint(self.uses) and word.text not in GRAMMAR
        )


def _size(sentences: list[Placed]) -> float:
    return sum(
        (1 if word.stems else _EMPTY_WORD) if word.text.isascii() else len(word.text) / _CHARACTERS_TO_A_WORD
        for each in sentences
        for word in each.sentence.words
    )
