"""Whether a translation is close enough to its English to serve on another page."""

import re
from collections import Counter
from itertools import chain

from twindoc.api.defaults import stated_defaults
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stems
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line
from twindoc.translate.memory.slots import without_values

# Words that a faithful translation adds or drops freely.
_LIGHT_CHINESE = re.compile(
    "(?:[的了是为在将把对于与和或个该其之中上下时则即会所被并且有以这此地得来可及到从一它者用"
    "当按若要应请内给些待也条种做值数型类哪不无需]|使用|表示|指[定明示]|进行|必须|通过|作为|支持|包括|具体|我们)+"
)
_LIGHT_ENGLISH = frozenset(
    stems(
        "use set specify indicate represent mean value given one when note no not thus either follow perform"
    )
)
_WORDS_PER_SLIP = 5  # the lexicon has gaps, so a longer sentence may have a word that it cannot pair
_REPEATS_PER_CLAUSE = 3  # Chinese need not repeat a word, but so many lost repeats make a lost clause
_WORDS_PER_CLAUSE = 2


def slips(chinese: str, english: str, lexicon: Lexicon) -> int | None:
    """How many words it adds or drops. None if it does not say the same."""
    words = lexicon.words(chinese.replace("默认", "默认 "))  # or 默认为 is read as 认为
    if " or " in english and " and " not in english and "和" in words:
        return None
    if stated_defaults(Line.at(english, 0)) and not stated_defaults(Line.at(chinese, 0)):
        return None  # a draft would state it again
    wanted = Counter(stem for stem in stems(without_values(english)) if stem not in _LIGHT_ENGLISH)
    said = Counter(chain(stems(chinese), *map(lexicon.english, words)))
    lost_repeats = [stem for stem in wanted - said if stem in said]
    lost_clauses = len(lost_repeats) // _REPEATS_PER_CLAUSE
    dropped = len(wanted.keys() - said) + lost_clauses * _WORDS_PER_CLAUSE
    count = max(dropped, len(_added_words(chinese, words, english, lexicon)))
    return count if HAS_HAN.search(chinese) and count <= len(wanted) // _WORDS_PER_SLIP else None


def _added_words(chinese: str, words: list[str], english: str, lexicon: Lexicon) -> set[str]:
    """The words of a translation for which its English has none."""
    theirs = set(stems(english))
    added = {word for word in words if theirs.isdisjoint(lexicon.english(word))}
    latin = set(stems(without_values(chinese))) - theirs
    return {word for word in added if not _LIGHT_CHINESE.fullmatch(word)} | latin
