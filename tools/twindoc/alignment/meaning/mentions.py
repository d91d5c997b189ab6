"""What a sentence says that has alternatives: a number, a shape, a sign, True or False, an opposite."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from twindoc.alignment.meaning.reading import Neighbours, Placed, Sentence, alike
from twindoc.language.cues import IF
from twindoc.language.numerals import NUMERALS, VAGUE_NUMERALS
from twindoc.language.opposites import LATIN
from twindoc.text.characters import HAS_HAN
from twindoc.text.memos import memo

# The groups besides those of the opposites.
NUMBER, RANK, LIST, SIGN, TRUTH = "number", "rank", "list", "sign", "truth"

_VALUES = NUMERALS | VAGUE_NUMERALS
_DIGITS = re.compile(
    r"(?=[-\d])(?:(?<![\w)）\]}-])-)?(?<![\w.])(?<!\d:)(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:\.\d+)*)(?:[eE][-+]?\d+)?"
    r"(?=(?:[Ddx]|st|nd|rd|th)?\b)",
    re.ASCII,
)
_NOT_PROSE = re.compile(r"https?://[!-~]+|(?<=\]\()[^)\s]+|^[1-9]\d?(?:\.\d\d?)+ ")  # address, section number
_CHINESE_NUMERAL = re.compile(f"[{''.join(word for word in _VALUES if not word.isascii())}]+")
_MEASURE_WORDS = tuple("个种倍次位条层元阶")
_AXES = re.compile(r"`* ?-? ?(?:[Dd]\b|维|dim)", re.ASCII)
# After digits: they are part of a fraction or of a larger number, or they number an item.
_NO_AMOUNT = re.compile(r"\.? ?/|(?<=^\d)\.$|(?<=\d\.\d)\.\s|(?<=[(（]\d)[)）] ?\w|[ ]?[万亿千百]")
_PICKS_AN_AXIS = ("第", "第 ", "后", "每", "某", "这", "该", "同", "哪", "任", "意", "小", "少", "多")

_MORE, _LESS = "(?:greater|larger|bigger|more|higher)", "(?:less|smaller|fewer|lower)"
_NOT = r"(?:不(?:能|得|可以?|应该?|会)?|(?:not?|n't)\s+(?:be\s+)?)"
_SIGNS = {
    ">=": rf"[大高]于或?者?等于|等于或者?[大高]于|> ?=|≥|\\geq?\b|{_NOT}(?:[小低少]于|{_LESS} than)"
    rf"|{_MORE} (?:than )?(?:or )?equal|equal (?:to |with )?or {_MORE}",
    "<=": rf"[小低]于或?者?等于|等于或者?[小低]于|< ?=|=<|≤|\\leq?\b|{_NOT}(?:[大高多]于|超过|{_MORE} than)"
    rf"|{_NOT}exceed|{_LESS} (?:than )?(?:or )?equal|equal (?:to |with )?or {_LESS}",
    ">": rf"[大高多]于|超过|(?<![-=>])>(?![>`])|\\gt\b|{_MORE} than|exceeds?",
    "<": rf"[小低少]于|<(?![-<]|[\w/.:#-]+>)|\\lt\b|{_LESS} than",
}
_SIGN = re.compile("|".join(f"({pattern})" for pattern in _SIGNS.values()).replace(" than", r"\s+than"))
_MAYBE_SIGN = re.compile(r"[<>≤≥]|[大小高低多少]于|超过|\\[lg][et]|than|equal|exceed")  # a quick test
_LISTED = re.compile(r"[\[(（](?:[\w\s\\{}*+./-]{1,30}[,，]){1,7}[\w\s\\{}*+./-]{1,30}[\])）]", re.ASCII)
_LIST_LAYOUT = re.compile(r"\\[a-z]+\{|[\s\\{}_]|\.0\b")
_NARROW = str.maketrans("（），", "(),")

_CONDITION = re.compile(rf"{IF}|时|则|表示|^\W*(?:True|False)\b|\b(?:means?|indicates?|[Ss]et)\b")
_DEFAULT = re.compile(
    r"(?:默认|缺省|[Dd]efault)(?:值|s| value)?\s*(?:[为是:：=]|is|to|)\s*:?\s*(?::\w+:)?\W*$"
)
_IN_NAME = re.compile(r"[\w`'\"]|\.\w", re.ASCII)


@dataclass(eq=False)
class Mention:
    where: Placed
    start: int  # in the sentence
    end: int
    group: str  # of the values that exclude each other
    value: str
    is_firm: bool = True  # else it may confirm what the other language says, but not contradict it

    @property
    def sentence(self) -> Sentence:
        return self.where.sentence

    @property
    def text(self) -> str:
        return " ".join(self.sentence.text[self.start : self.end].split())

    @cached_property
    def neighbours(self) -> Neighbours:
        return self.sentence.neighbours(self.start, self.end)

    def fit(self, other: Mention) -> float:
        return alike(self.neighbours, other.neighbours)


@memo()
def mentions(where: Placed) -> list[Mention]:
    return [*_in_signs(where), *_in_chinese(where), *_in_latin(where)]


def _in_signs(where: Placed) -> Iterator[Mention]:
    text = _NOT_PROSE.sub(lambda match: " " * len(match[0]), where.sentence.text)
    for match in _DIGITS.finditer(text):
        is_amount = not _NO_AMOUNT.match(text, match.end()) and not text.endswith("/", 0, match.start())
        digits = match[0].replace(",", "")
        is_version = digits.count(".") > 1
        yield from _number(where, *match.span(), digits if is_version else float(digits), is_amount)
    for match in _LISTED.finditer(text):
        plain = _LIST_LAYOUT.sub("", match[0]).translate(_NARROW).lower()
        is_half_open = plain[0] + plain[-1] in ("[)", "(]")
        yield Mention(where, *match.span(), LIST, plain if is_half_open else f"[{plain[1:-1]}]")
    if _MAYBE_SIGN.search(text):
        for match in _SIGN.finditer(text):
            sign = next(sign for sign, written in zip(_SIGNS, match.groups(), strict=True) if written)
            yield Mention(where, *match.span(), SIGN, sign)


def _number(where: Placed, start: int, end: int, value: float | str, is_amount: bool) -> Iterator[Mention]:
    """A rank contradicts only a rank, though 二维 may confirm "2 axes"."""
    text, said = where.sentence.text, value if isinstance(value, str) else repr(float(value))
    word, has_axes = text[start:end].lower(), bool(_AXES.match(text, end))
    is_definite = word in NUMERALS or word not in VAGUE_NUMERALS
    is_count = is_definite and not text.endswith(_PICKS_AN_AXIS, 0, start)
    yield Mention(where, start, end, RANK, said, has_axes and is_count)
    yield Mention(where, start, end, NUMBER, said, is_amount and not has_axes)


def _in_chinese(where: Placed) -> Iterator[Mention]:
    text, lexicon = where.sentence.text, where.sentence.lexicon
    for match in _CHINESE_NUMERAL.finditer(text):
        is_counted = match[0] in NUMERALS and text.startswith(_MEASURE_WORDS, match.end())
        for place, word in enumerate(match[0], match.start()):
            is_amount = is_counted and word not in VAGUE_NUMERALS
            yield from _number(where, place, place + 1, _VALUES[word], is_amount)
    for start, word in lexicon.placed_words(text):
        end = start + len(word)
        if not text.startswith(("程度", "限度"), end):  # 最大程度地降低 is "minimize"
            yield from (Mention(where, start, end, *notion) for notion in lexicon.opposites.within(word))


def _in_latin(where: Placed) -> Iterator[Mention]:
    text, firm = where.sentence.text, where.sentence.lexicon.opposites.firm
    is_english, last, last_start = not HAS_HAN.search(text), "", 0
    for match in LATIN.finditer(text):
        word, start = match[0].lower(), match.start()
        phrase, phrase_start = (f"{last}_{word}", last_start) if f"{last}_{word}" in firm else (word, start)
        last, last_start = word, start
        if word in ("true", "false") and not _DEFAULT.search(text, 0, start):
            yield Mention(where, *match.span(), TRUTH, word, bool(_CONDITION.search(text)))
        if phrase not in firm and word not in _VALUES:
            continue
        in_name = _IN_NAME.match(text, match.end()) or text.endswith(tuple("_`.'\""), 0, phrase_start)
        is_prose = is_english and not in_name
        for notion in firm.get(phrase, ()):
            yield Mention(where, phrase_start, match.end(), *notion, is_prose)
        if word in _VALUES:
            is_whole = word not in VAGUE_NUMERALS and not text.endswith(("ty ", "ty-"), 0, start)  # forty-two
            yield from _number(where, *match.span(), _VALUES[word], is_prose and is_whole)
