"""Whether a translation is close enough to its English to serve on another page."""

from __future__ import annotations

from twindoc.alignment import Lexicon, stems
from twindoc.text.characters import HAS_HAN
from twindoc.translate.memory.slots import without_values

# Words that a faithful translation adds or drops freely.
_LIGHT_CHINESE = frozenset("的了是为在将把对于与和或个该其之中上下时则即会所被并且有以这此地得来可及到从一它者用使表示指定明进行")
_LIGHT_ENGLISH = frozenset(stems("use set specify indicate represent mean value given one when note"))
_WORDS_PER_SLIP = 7  # the lexicon has gaps, so a long sentence may have a word that it cannot pair


def says_the_same(chinese: str, english: str, lexicon: Lexicon) -> bool:
    wanted = set(stems(without_values(english))) - _LIGHT_ENGLISH
    dropped = wanted.difference(stems(chinese), *map(lexicon.english, lexicon.words(chinese)))
    slips = max(len(dropped), len(added_words(chinese, english, lexicon)))
    return bool(HAS_HAN.search(chinese)) and slips <= len(wanted) // _WORDS_PER_SLIP


def added_words(chinese: str, english: str, lexicon: Lexicon) -> set[str]:
    """The words of a translation for which its English has none."""
    theirs = set(stems(english))
    added = {word for word in lexicon.words(chinese) if theirs.isdisjoint(lexicon.english(word))}
    latin = set(stems(without_values(chinese))) - theirs
    return {word for word in added if not _LIGHT_CHINESE.issuperset(word)} | latin
