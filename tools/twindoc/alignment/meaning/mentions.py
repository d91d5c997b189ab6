"""What a sentence says that has alternatives: a number, a shape, a sign, True or False, an opposite."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.alignment.meaning.reading import Sentence
from twindoc.language.opposites import LATIN
from twindoc.text.characters import HAS_HAN
from twindoc.text.memos import memo

_COUNTS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_NUMERALS: dict[str, float] = {
    **{word: value for words in ("零一二三四五六七八九十", _COUNTS) for value, word in enumerate(words)},
    **{"两": 2, "twice": 2},
}
_VAGUE: dict[str, float] = {  # as often an article or a manner of speaking as an amount
    **{
        "一": 1,
        "one": 1,
        "单": 1,
        "首": 1,
        "双": 2,
        "半": 0.5,
        "half": 0.5,
        "both": 2,
        "double": 2,
        "pair": 2,
    },
    **{
        "first": 1,
        "second": 2,
        "third": 3,
        "fourth": 4,
        "single": 1,
        "once": 1,
        "zeros": 0,
        "ones": 1,
        "unit": 1,
    },
}
_VALUES = _NUMERALS | _VAGUE
_DIGITS = re.compile(
    r"(?=[-\d])(?:(?<![\w)）\]}-])-)?(?<![\w.])(?<!\d:)(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:\.\d+)*)(?:[eE][-+]?\d+)?"
    r"(?=(?:[Ddx]|st|nd|rd|th)?\b)",
    re.ASCII,
)
_ADDRESS = re.compile(r"https?://[!-~]+|(?<=\]\()[^)\s]+")
_NUMERAL = re.compile(f"[{''.join(word for word in _VALUES if not word.isascii())}]+")
_RANK = re.compile(r"`* ?-? ?(?:[Dd]\b|维|dim)", re.ASCII)
_NO_AMOUNT = re.compile(
    r"\.? ?/|(?<=^\d)\.$|(?<=\d\.\d)\.\s|(?<=[(（]\d)[)）] ?\w|[ ]?[万亿千百]"
)  # a fraction, an item
_SECTION_NUMBER = re.compile(r"[1-9]\d?(?:\.\d\d?)+ ")
_NO_RANK = ("第", "第 ", "后", "每", "某", "这", "该", "同", "哪", "任", "意", "小", "少", "多")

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
_MAYBE_SIGN = re.compile(r"[<>≤≥]|[大小高低多少]于|超过|\\[lg][et]|than|equal|exceed")
_LISTED = re.compile(r"[\[(（](?:[\w\s\\{}*+./-]{1,30}[,，]){1,7}[\w\s\\{}*+./-]{1,30}[\])）]", re.ASCII)
_LIST_LAYOUT = re.compile(r"\\[a-z]+\{|[\s\\{}_]|\.0\b")
_NARROW = str.maketrans("（），", "(),")

_TRUTHS = ("true", "false")
_CONDITION = re.compile(
    r"如果|若|当|时|则|表示|^\W*(?:True|False)\b"
    r"|\b(?:[Ii]f|[Ww]hen|means?|indicates?|[Ss]et)\b"
)
_DEFAULT = re.compile(
    r"(?:默认|缺省|[Dd]efault)(?:值|s| value)?\s*(?:[为是:：=]|is|to|)\s*:?\s*(?::\w+:)?\W*$"
)
_IN_NAME = re.compile(r"[\w`'\"]|\.\w", re.ASCII)


class Mention(NamedTuple):
    start: int
    end: int
    group: str  # of the values that exclude each other
    value: str
    is_firm: bool = True  # else it may confirm what the other language says, but not contradict it


@memo()
def mentions(sentence: Sentence) -> dict[str, list[Mention]]:
    """By group."""
    found = defaultdict(list)
    for each in (*_in_signs(sentence.text), *_in_chinese(sentence), *_in_latin(sentence)):
        found[each.group].append(each)
    return dict(found)


def _in_signs(text: str) -> Iterator[Mention]:
    if "//" in text or "](" in text:
        text = _ADDRESS.sub(lambda match: " " * len(match[0]), text)
    numbered = _SECTION_NUMBER.match(text)
    for match in _DIGITS.finditer(text, numbered.end() if numbered else 0):
        is_amount = not _NO_AMOUNT.match(text, match.end()) and not text.endswith("/", 0, match.start())
        digits = match[0].replace(",", "")
        yield from _number(text, *match.span(), digits if digits.count(".") > 1 else float(digits), is_amount)
    for match in _SIGN.finditer(text) if _MAYBE_SIGN.search(text) else ():
        yield Mention(*match.span(), "sign", [*_SIGNS][(match.lastindex or 0) - 1])
    for match in _LISTED.finditer(text):
        plain = _LIST_LAYOUT.sub("", match[0]).translate(_NARROW).lower()
        is_half_open = plain[0] + plain[-1] in ("[)", "(]")
        yield Mention(*match.span(), "list", plain if is_half_open else f"[{plain[1:-1]}]")


def _number(text: str, start: int, end: int, value: float | str, is_amount: bool) -> Iterator[Mention]:
    """A rank contradicts only a rank, though 二维 may confirm "2 axes"."""
    said = value if isinstance(value, str) else repr(float(value))
    is_rank = bool(_RANK.match(text, end))
    counts_axes = text[start:end].lower() not in _VAGUE or text[start:end] in ("一", "one")
    yield Mention(start, end, "rank", said, is_rank and counts_axes and not text.endswith(_NO_RANK, 0, start))
    yield Mention(start, end, "number", said, is_amount and not is_rank)


def _in_chinese(sentence: Sentence) -> Iterator[Mention]:
    text, lexicon = sentence.text, sentence.lexicon
    if text.isascii():
        return
    for match in _NUMERAL.finditer(text):
        is_counted = text.startswith((*"个种倍次位条层元阶",), match.end())
        for place, word in enumerate(match[0], match.start()):
            is_amount = is_counted and match[0] in _NUMERALS and word not in _VAGUE
            yield from _number(text, place, place + 1, _VALUES[word], is_amount)
    for stretch in HAS_HAN.finditer(text):
        start = stretch.start()
        for word in lexicon.cut(stretch[0]):
            end = start + len(word)
            if not text.startswith(("程度", "限度"), end):  # 最大程度地降低 is "minimize"
                for notion in lexicon.opposites.within(word):
                    yield Mention(start, end, *notion)
            start = end


def _in_latin(sentence: Sentence) -> Iterator[Mention]:
    text, firm = sentence.text, sentence.lexicon.opposites.firm
    is_chinese, last, last_start = not text.isascii() and bool(HAS_HAN.search(text)), "", 0
    for match in LATIN.finditer(text):
        word, start = match[0].lower(), match.start()
        phrase, phrase_start = (f"{last}_{word}", last_start) if f"{last}_{word}" in firm else (word, start)
        last, last_start = word, start
        if phrase not in firm and word not in _VALUES and word not in _TRUTHS:
            continue
        in_name = _IN_NAME.match(text, match.end()) or text.endswith((*"_`.'\"",), 0, phrase_start)
        is_prose = not is_chinese and not in_name
        for notion in firm.get(phrase, ()):
            yield Mention(phrase_start, match.end(), *notion, is_prose)
        if word in _VALUES:
            yield from _number(
                text,
                *match.span(),
                _VALUES[word],
                is_prose and word not in _VAGUE and not text.endswith(("ty ", "ty-"), 0, start),
            )
        elif word in _TRUTHS and not _DEFAULT.search(text, max(0, start - 30), start):
            yield Mention(*match.span(), "truth", word, bool(_CONDITION.search(text)))
