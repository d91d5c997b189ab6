"""What a sentence says that has alternatives: a number, a shape, True or False, a word with an opposite."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.alignment.matching import Bag
from twindoc.alignment.meaning.reading import Placed
from twindoc.language.numerals import NUMERAL, NUMERALS
from twindoc.language.opposites import notions
from twindoc.text.characters import HAN, HAS_HAN
from twindoc.text.memos import memo
from twindoc.text.patterns import lazy
from twindoc.text.source import Span

# The groups besides those of the opposites.
AMOUNT, SHARE, RANK, LIST, TRUTH = "amount", "share", "rank", "list", "truth"

_NEAR = 3  # telling words, on either side
_NOT_PROSE = lazy(
    r"https?://[!-~]+|(?<=\]\()[^)\s]+|<\w+ [^<>]+>"  # an address, a tag
    r"|^[1-9]\d?(?:\.\d\d?)+ |(?:^|<br>\s*)\d+[.、](?!\d)|(?<!\w)[(（]\d[)）]"  # a section, an item
    r"|(?<![\w`\]])\[\d+\]",  # a citation
    re.ASCII,
)
_NUMBER = lazy(
    r"(?:(?<![\w)）\]}%-])-)?(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:\.\d+)*)(?:e[-+]?\d+)?(?=d?\b)"
    rf"|(?<![a-z])(?:{NUMERAL})(?![a-z])|[零一二两三四五六七八九十]",
    re.ASCII | re.IGNORECASE,
)
_AXES = lazy(r"`* ?-? ?(?:[Dd]\b|维|dim)", re.ASCII)
# A number beside these is a piece of a larger one, of a date or of a fraction; or it is a place in an order.
_PIECE_BEFORE = lazy(rf"(?:\d ?[-–/:. ]|[–−#]|ty[- ]|(?:[第前后图表]|步骤)\W*|{NUMERAL}|[百千万])$")
_PIECE_AFTER = lazy(rf" ?(?:[-–/:. ] ?\d|[十百千万亿年月日]|hundred|thousand|[mb]illion)|{NUMERAL}")
_HYPHEN = lazy(f"(?<=[{HAN}])(?<![为是于到至取或和回])-")  # 版本-3 may well have no minus sign
_REACH = 4  # characters, of what is before it
_MEASURE_WORDS = tuple("个种倍次位条层维")
_LISTED = lazy(r"[\[(（](?:[\w\s\\{}*+/-]{1,30}[,，]){1,7}[\w\s\\{}*+/-]{1,30}[\])）]", re.ASCII)
_LIST_LAYOUT = lazy(r"\\[a-z]+\{|[\s\\{}_]")
_NARROW = str.maketrans("（），", "(),")
_TRUTH = lazy(r"\b(?:true|false)\b", re.ASCII | re.IGNORECASE)
_ENGLISH_WORD = lazy(r"``.+?``|`.+?`|[\w'\"]+(?:[./-][\w'\"]+)*")  # or code, or a name


class Mention(NamedTuple):
    where: Placed
    start: int  # in the sentence
    end: int
    group: str  # of the values that exclude each other
    value: str
    is_firm: bool = True  # else it may confirm what the other language says, but not contradict it

    @property
    def text(self) -> str:
        return " ".join(self.where.sentence.text[self.start : self.end].split())

    @property
    def span(self) -> Span:
        return self.where.span(self.start, self.end)

    @property
    def clause(self) -> str:
        return self.where.sentence.clause(self.start)

    @property
    def neighbours(self) -> Bag:
        words = [word for word in self.where.sentence.words if word.stems]
        before = [word.stems for word in words if word.end <= self.start]
        after = [word.stems for word in words if word.start >= self.end]
        return Bag.of_words(before[-_NEAR:] + after[:_NEAR])


@memo()
def mentions(where: Placed) -> list[Mention]:
    text = _NOT_PROSE.sub(lambda match: " " * len(match[0]), where.sentence.text)
    found = [_number(where, match) for match in _NUMBER.finditer(text)]
    found += [_list(where, match) for match in _LISTED.finditer(text)]
    found += [Mention(where, *match.span(), TRUTH, match[0].lower()) for match in _TRUTH.finditer(text)]
    return [*found, *(_in_chinese(where) if HAS_HAN.search(text) else _in_english(where, text))]


def _number(where: Placed, match: re.Match[str]) -> Mention:
    text, word, (start, end) = match.string, match[0].lower().replace(",", ""), match.span()
    group = AMOUNT
    if _AXES.match(text, end):
        group = RANK
    elif text.startswith(("%", " %", "％"), end):
        group = SHARE
    is_piece = _PIECE_BEFORE.search(text, max(0, start - _REACH), start) or _PIECE_AFTER.match(text, end)
    is_firm = not is_piece and not _HYPHEN.match(text, start)
    if word in NUMERALS:  # "one" is as often an article, and 三 a syllable of a word
        is_firm &= NUMERALS[word] > 1 and (word.isascii() or text.startswith(_MEASURE_WORDS, end))
    word = word.removesuffix(".0")  # version 1.4.0 is 1.4
    is_version = word.count(".") > 1
    value = word if is_version else repr(float(NUMERALS.get(word, word)))
    return Mention(where, start, end, group, value, is_firm)


def _list(where: Placed, match: re.Match[str]) -> Mention:
    """Its brackets count only in a half-open range."""
    plain = _LIST_LAYOUT.sub("", match[0]).translate(_NARROW).lower()
    is_half_open = plain[0] + plain[-1] in ("[)", "(]")
    return Mention(where, *match.span(), LIST, plain if is_half_open else f"[{plain[1:-1]}]")


def _in_chinese(where: Placed) -> Iterator[Mention]:
    """A compound says what it begins with: 最大值 says 最大, but 进行 does not say 行."""
    for start, word in where.sentence.lexicon.placed_words(where.sentence.text):
        for notion in next(filter(None, map(notions().get, (word, word[:3], word[:2]))), []):
            yield Mention(where, start, start + len(word), *notion)


def _in_english(where: Placed, text: str) -> Iterator[Mention]:
    """Only whole words of prose count: a part of `max_size` or of "de-serialize" does not."""
    firm, last, last_start = notions(), "", 0
    for match in _ENGLISH_WORD.finditer(text):
        is_prose = match[0].replace("-", "").isalpha()
        word = match[0].lower().replace("-", "_") if is_prose else ""
        phrase, start = (f"{last}_{word}", last_start) if f"{last}_{word}" in firm else (word, match.start())
        last, last_start = word, match.start()
        yield from (Mention(where, start, match.end(), *notion) for notion in firm.get(phrase, ()))
