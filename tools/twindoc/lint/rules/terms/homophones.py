"""Wrong characters: a clause is far likelier with others that sound the same, or with one fewer."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import log
from pathlib import Path
from typing import NamedTuple

from twindoc.alignment.meaning.omissions import LIGHT
from twindoc.alignment.meaning.reading import GRAMMAR
from twindoc.document import CODE, MARK
from twindoc.language.lexicon import Lexicon, read_words
from twindoc.language.stems import stems
from twindoc.lint.engine.prose import VALUE
from twindoc.text.characters import HAN
from twindoc.text.memos import memo

_LATIN = rf"[A-Za-z\d{CODE}{VALUE}][\w{CODE}{VALUE}\s.-]*"
_PIECE = re.compile(rf"(?P<han>[{HAN}]+)|(?P<latin>{_LATIN})|[^\s{MARK}]", re.ASCII)
_RARE = 12  # two characters that follow each other less often than this are looked into
_COMMON_CHARACTER = 1500  # a rarer one is not judged by itself
_RARE_CHARACTER = 500  # nor is a rarer one judged when doubled
_LOWEST_COUNT = 2.8  # of a pair in followers.txt; each comma there doubles it
_CORPUS, _SMOOTHING = 3e6, 20  # characters that were counted, and what is added to each count
_COHESION = 0.05  # the share of a character's uses that it must have beside another, to make a word with it
_LEAST_ODDS = 6  # of a reading that is looked into
_DOUBLED_RIGHTLY = "点面步些等种个一两常往渐仅刚看试想说读慢好统长处层次时多大小高远方行列字类"
# These may come before a word that begins with them, such as 对端 or 向量, which the lexicon may lack.
_PREPOSITIONS = "使对从向由以"
_STAND_ALONE = "是在将与和于能会要有外中上下内后前值库图元为此并"
# Words of grammar: the only characters that are proposed by themselves.
PROPOSED_ALONE = "的在是为于与和中时以已将会再有到之其该及即则或就都也从由它个值"
_BEGIN_NO_WORD = ".A的了个是在和与或该"  # a mark, Latin, or these
_JOINS_FREELY = "一两几每各万亿得"  # with any measure word or any verb, so that a new pair proves nothing

# The least odds and fit of a slip that is reported, by what else speaks for it.
_DOUBLED = 0, 5
_ONE_CHARACTER = 7.5, 80
_IN_THE_ENGLISH = 7, 0
_ELSEWHERE_ON_PAGE = 9, 5
_ON_API_PAGE = 12.5, 10
_REAL_WORD = 2  # further odds, where what is written is a word too


class Evidence(NamedTuple):
    stems: frozenset[str] = frozenset()  # of the English
    unsaid: frozenset[str] = frozenset()  # those that it has more often than the Chinese has a word for them


@memo(16)
def evidence_of(chinese: str, english: str, lexicon: Lexicon) -> Evidence:
    found = Counter(stems(english))
    said = Counter(stem for word in lexicon.words(chinese) for stem in lexicon.english(word))
    return Evidence(frozenset(found), frozenset(found - said))


class Slip(NamedTuple):
    start: int
    end: int
    meant: str
    odds: float  # how much likelier the clause becomes, as a natural logarithm
    fit: float  # how often what is meant has been seen beside its neighbours: the rarer of the two

    def is_sure(self, written: str, english: Evidence, lexicon: Lexicon, reference: str) -> bool:
        """`reference` is the page's prose, if it is an API's. A guide has everyday words, which the counts
        hardly know, so there the English must have what is meant, and one character must be right."""
        if len(written) > len(self.meant):
            return self._reaches(*_DOUBLED) and self.meant not in _PREPOSITIONS
        if written[0] in _JOINS_FREELY or (written[0] in _PREPOSITIONS and not reference):
            return False
        if len(written) == 1:
            is_common = _total(written) >= _COMMON_CHARACTER and written not in PROPOSED_ALONE + "他"
            return is_common and self._reaches(*_ONE_CHARACTER)
        changed = [old for old, new in zip(written, self.meant, strict=True) if old != new]
        if any(lexicon.english(each) & english.stems for each in (written, *changed)):
            return False
        doubt = _REAL_WORD if written in lexicon else 0
        if self.is_in_english(english, lexicon):
            return self._reaches(*_IN_THE_ENGLISH, doubt) and (bool(reference) or len(changed) == 1)
        if not reference or any(
            each in PROPOSED_ALONE + "自等人" for each in changed
        ):  # more likely two words
            return False
        if self.meant in reference and self._reaches(*_ELSEWHERE_ON_PAGE, doubt):
            return True
        meaning = lexicon.english(self.meant)
        if english.stems and meaning and not meaning & LIGHT and GRAMMAR.isdisjoint(self.meant):
            return False  # the English would have shown it
        return self._reaches(*_ON_API_PAGE)

    def _reaches(self, odds: float, fit: float, doubt: float = 0) -> bool:
        return self.odds >= odds + doubt and self.fit >= fit

    def is_in_english(self, english: Evidence, lexicon: Lexicon) -> bool:
        return not english.unsaid.isdisjoint(lexicon.translations(self.meant)[:2])


def skeleton(text: str) -> tuple[str, list[int]]:
    """The characters, with A for whatever is Latin and . for a mark; and the place of each."""
    pieces, places = ["."], [0]
    for match in _PIECE.finditer(text):
        is_han = match.lastgroup == "han"
        pieces.append(match[0] if is_han else "A" if match.lastgroup else ".")
        places += range(*match.span()) if is_han else [match.start()]
    return "".join(pieces) + ".", [*places, len(text)]


@cache
def table(name: str) -> dict[str, str]:
    """A shipped file's lines, by their first word."""
    return read_words(Path(__file__).with_name(name))


def followers_of(character: str) -> list[tuple[float, str]]:
    """Each count, with the characters that follow about so often."""
    levels = enumerate(table("followers.txt").get(character, "").split(","))
    return [(_LOWEST_COUNT * 2**level, followers) for level, followers in levels]


@cache
def _total(character: str) -> float:
    return sum(count * len(followers) for count, followers in followers_of(character))


@memo(None)
def _count(pair: str) -> float:
    """Read from the line itself, for one page needs few of the pairs."""
    line = table("followers.txt").get(pair[0], "")
    place = line.find(pair[1])
    return 0 if place < 0 else _LOWEST_COUNT * 2 ** line.count(",", 0, place)


@memo(None)
def _surprise(pair: str) -> float:
    kinds = len(table("followers.txt").get(pair[0], ""))
    prior = kinds + _SMOOTHING  # the more kinds of follower, the likelier a new one
    share = (_total(pair[1]) + _SMOOTHING) / _CORPUS
    return -log((_count(pair) + prior * share) / (_total(pair[0]) + prior))


def _surprise_of(text: str) -> float:
    return sum(map(_surprise, map(str.__add__, text, text[1:])))


def _hold_together(pair: str) -> bool:
    """Do the two occur together as a word's characters do? The lexicon may lack that word."""
    return min(pair) > "A" and "的" not in pair and _count(pair) > _COHESION * min(map(_total, pair))


@memo()
def slips_in(text: str, lexicon: Lexicon) -> list[Slip]:
    """The likeliest reading of each odd place in masked prose."""
    bare, places = skeleton(text)
    counts = map(_count, map(str.__add__, bare, bare[1:]))
    odd_places = (index for index, count in enumerate(counts) if count < _RARE)
    tried = {each for index in odd_places for each in _readings(bare, index, lexicon)}
    found = []
    for start, end, meant in tried:
        before, after = bare[start - 1], bare[end]
        odds = _surprise_of(bare[start - 1 : end + 1]) - _surprise_of(before + meant + after)
        is_unbroken = places[end - 1] - places[start] == end - 1 - start  # by markup or a line's end
        if is_unbroken and odds > _LEAST_ODDS and not _breaks_a_word(bare, start, end, meant, lexicon):
            fit = min(_count(before + meant[0]), _count(meant[-1] + after))
            found.append(Slip(places[start], places[end - 1] + 1, meant, odds, fit))
    best: list[Slip] = []
    for slip in sorted(found, key=lambda each: (-round(each.odds, 6), -len(each.meant), each)):
        if not any(slip.start <= other.end and other.start <= slip.end for other in best):
            best.append(slip)
    return sorted(best)


def _breaks_a_word(bare: str, start: int, end: int, meant: str, lexicon: Lexicon) -> bool:
    """What is written may be right because it ends one word, or begins the next."""
    edges = bare[start - 1 : start + 1], bare[end - 1 : end + 1]
    ends, begins = (pair in lexicon or _hold_together(pair) for pair in edges)
    if end - start > len(meant):  # it is doubled
        following = bare[end : end + 2]
        if following[0] == "地" or following == following[0] * 2:  # 默默地, 许许多多
            return True
        if meant in lexicon and meant not in PROPOSED_ALONE:  # a word by itself: 找找, 软件包包含
            return True
        if meant in PROPOSED_ALONE + _STAND_ALONE:
            return ends or (begins and meant in _STAND_ALONE)
        # It may be a verb said twice, or end a word that the lexicon lacks.
        return not begins or bare[start - 1] not in _BEGIN_NO_WORD
    if any(pair in lexicon for pair in edges):
        return True
    return (ends and bare[start] != meant[0]) or (begins and bare[end - 1] != meant[-1])


def _readings(bare: str, index: int, lexicon: Lexicon) -> Iterator[tuple[int, int, str]]:
    for start, size in ((index - 1, 2), (index, 2), (index + 1, 2), (index, 1), (index + 1, 1)):
        for meant in _homophones(bare[start : start + size], lexicon) if start > 0 else ():
            yield start, start + size, meant
    first, second = bare[index], bare[index + 1]
    if first == second > "A" and first not in _DOUBLED_RIGHTLY and _total(first) > _RARE_CHARACTER:
        yield index, index + 2, first


@memo(None)
def _homophones(written: str, lexicon: Lexicon) -> list[str]:
    sounds, alike = table("sounds.txt"), table("homophones.txt")
    readings = product(*(sounds.get(each, "").split() for each in written))
    found = (meant for reading in readings for meant in alike.get("-".join(reading), "").split())
    return [meant for meant in found if meant != written and (len(meant) == 1 or meant in lexicon)]
