"""English sentences that the Chinese lacks.

One is lacking when no Chinese sentence pairs with it, none of the words that set it apart is there, and the
Chinese has too few words to spare to have said them another way.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from twindoc.alignment.meaning.reading import GRAMMAR, Difference, Placed, Reading, bag_of, text_of
from twindoc.api.dtypes import NAME
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.text.characters import HAN
from twindoc.text.memos import memo
from twindoc.text.patterns import lazy

_NOT_NEEDED = lazy(
    r"\b(?:see|refer|details|follows|following|below|above|examples?|instead)\b"  # it points elsewhere
    r"|https?://|\]\(|\buseful\b|^:"  # a link, advice, a stray field
    rf"|^\W*(?:the )?default|[{HAN}]"  # what the declaration shows, or what is Chinese already
    r"|^(?:initiali[sz]e|construct)",  # the stock line of a constructor, which ends its class's docstring
    re.IGNORECASE,
)
# A name, a number, a condition or a limit. Other sentences are summed up more freely.
_FACT = lazy(r"[`$\d]|\b(?:if|when|unless|only|must|should)\b", re.IGNORECASE)
_POINTER = lazy("参见|参考|参阅|详见")
# A text that gives a default or data types, and describes nothing.
UNDESCRIBED = lazy(f"(?:(?:默认|缺省)值?[为是]?[^{HAN}]+|数据类型[为是]?[^{HAN}]+)+")
_TERM = lazy(r"``[^`]+``|(?::\w+:)?`[^`]+`|\$[^$]+\$|\[[^\]]*\]|[\w.|/]*\w", re.ASCII)
_DTYPE = lazy(NAME)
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
_CHARACTERS_TO_A_WORD = 2
# How many terms a translation may lose, beyond the Chinese words to spare.
_SLACK, _SLACK_OF_A_FACT = 3, 1
_MESSAGE = Text("a sentence of the English is missing near these words", "这些文字附近漏译了一句英文")

Term = frozenset[str]


def omissions(reading: Reading, given: frozenset[str]) -> Iterator[Difference]:
    """`given` are stems that the reader knows anyway, such as those of the API's name."""
    is_abridged = _POINTER.search(text_of(reading.chinese)) or "deprecated" in text_of(reading.english)
    if is_abridged or not reading.chinese:
        return
    said, place = bag_of(reading.chinese).stems, reading.chinese[0]
    if UNDESCRIBED.fullmatch(text_of(reading.chinese)):
        for summary in reading.english[:1]:
            text = summary.sentence.text
            is_default = any(code in text_of(reading.chinese) for code in re.findall("`[^`]+`", text))
            if absent(terms(text), said) and not (is_default or _NOT_NEEDED.search(text)):
                yield Difference("dropped", _MESSAGE, place.span(), summary.span())
        return
    chinese_of = {each: pairing.chinese[-1] for pairing in reading.pairings for each in pairing.english}
    spare = _spare_words(reading.chinese, bag_of(reading.english).stems | given)
    uses = Counter(stem for each in reading.english for stem in each.sentence.bag.stems)
    for english in reading.english:
        place = chinese_of.get(english, place)
        is_summed_up = english is reading.english[0] and spare >= 1  # one word of jargon may say a summary
        if english in chinese_of or is_summed_up or not is_needed(english.sentence.text):
            continue
        own = {term for term in terms(english.sentence.text, given) if any(uses[stem] == 1 for stem in term)}
        slack = _SLACK_OF_A_FACT if _FACT.search(english.sentence.text) else _SLACK
        if len(own) > spare + slack and absent(own, said) == own:
            yield Difference("dropped", _MESSAGE, place.span(), english.span())


def is_needed(english: str) -> bool:
    """Is it a whole sentence, with something of its own to say?"""
    return english.endswith(".") and not _NOT_NEEDED.search(english)


@memo()
def terms(text: str, given: frozenset[str] = frozenset()) -> frozenset[Term]:
    """The stems of each telling word. A name or a formula is one term, and data types are compared apart."""
    found = (frozenset(stems(term)) - LIGHT - given for term in _TERM.findall(_DTYPE.sub("", text)))
    return frozenset(filter(None, found))


def absent(wanted: Iterable[Term], said: frozenset[str]) -> set[Term]:
    return {term for term in wanted if len(term - said) > len(term & said)}


def _spare_words(chinese: list[Placed], english: frozenset[str]) -> float:
    """Those that translate no English word."""
    words = (word for each in chinese for word in each.sentence.words if word.stems.isdisjoint(english))
    characters = sum(len(word.text) for word in words if not word.text.isascii() and word.text not in GRAMMAR)
    return characters / _CHARACTERS_TO_A_WORD
