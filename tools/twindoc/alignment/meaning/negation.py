"""A negation that only one language has, in a clause that is otherwise the same."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.alignment.matching import Bag
from twindoc.alignment.meaning.reading import Difference, Pairing, Placed, Reading, Sentence, bag_of
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.text.source import Span

_NEGATOR = re.compile(
    r"(?<![或者得])不(?!(?<=是不)是|(?<=可不)可|(?<=会不)会|[同停过仅但断少足管论然等一久错变妨止失]"
    r"|[大小低高少多]于|.?超过)|(?<!有)没有|无[法需须]|并非|切?勿|n['’]t\b"
    r"|\b(?:[Cc]annot|[Nn]ever|(?<!or )[Nn]ot?(?!\s+(?:only|matter|equal|exceed|(?:be\s+)?\w+\s+than)|\.))\b",
    re.ASCII,
)
# What may carry a negation's meaning without being one.
NEGATIVE = re.compile(
    r"[不没无未非否勿别禁免缺仅只才除忽略错误失异空难拒止少]|跳过|保持|可选|而是|取消|相反|之前|[以之]外"
    r"|n['’]t\b|!=|\\neq|\b(?:not?|cannot|never|nothing|neither|nor|non(?!e\b)\w*|none\W+of|without|unless"
    r"|only|instead|rather|otherwise|else|empty|false|off|most|whether|free|left|until|before|outside|beyond"
    r"|too|any|either|than|zero|de-|yet|still|whole|kept|same|\w*less"
    r"|(?:un(?!i[tof]|der)|dis(?!t|p|cr)|i[mlr](?:m|pos|l|r|pr)|mal"
    r"|in(?:val|com|con[sv]|cor|dep|eff|fin|act|suf|acc|var|vis|ex|ap|se)"
    r"|except|ignor|skip|omit|exclu|avoid|prevent|fail|miss|lack|absen|differ|vary|varie|distinct|optional"
    r"|stop|remain|leave|forbid|prohibit|refus|reject|deprecat|error|few|remov|drop|discard|hid|wrong|silent"
    r"|oppos|difficult|isolat)\w*)\b",
    re.ASCII | re.IGNORECASE,
)
_PREFIXED = re.compile(
    "[不未没无非]|^(?:un|i[nmlr]|dis|non)"
)  # a word with its own negation: 不足, "incorrect"
_CONDITION = re.compile(r"如果|若|当|[^同实临]时(?![间候刻区])|\b(?:[Ii]f|[Ww]hen)\b")
OTHERWISE = re.compile("否则|反之|[Oo]therwise|else|instead")
_ALIKE = 0.55
_AUXILIARY = re.compile(r"[不没有会能可以要再被应该需是对\s]*")
_GAINED = Text("only the Chinese has this negation", "只有中文有这个否定词")
_LOST = Text("the English denies this, and the Chinese does not", "英文在此处是否定的，中文却是肯定的")


def negators(text: str) -> list[re.Match[str]]:
    return list(_NEGATOR.finditer(text))


def negations(reading: Reading) -> Iterator[Difference]:
    found = {each: negators(each.sentence.text) for each in reading.chinese + reading.english}

    def surplus(sides: Reading | Pairing) -> int:
        return sum(len(found[each]) for each in sides.chinese) - sum(
            len(found[each]) for each in sides.english
        )

    overall = surplus(reading)
    is_gained = overall > 0
    for pairing in (
        each for each in reading.pairings if surplus(each) * overall > 0 and abs(surplus(each)) < 3
    ):
        own, others = (pairing.chinese, pairing.english) if is_gained else (pairing.english, pairing.chinese)
        if _negatives(others) >= _negatives(own) or _truths(own) != _truths(others):
            continue
        for where, negator in ((each, negator) for each in own for negator in found[each]):
            # A condition may be told from its other side, and then what follows from it differs too.
            if _CONDITION.search(where.sentence.clause(negator.start())) and pairing.likeness < 0.9:
                continue
            if affirmed := _affirmed(where.sentence, negator, others):
                denied = where.span(*negator.span())
                if is_gained:
                    yield Difference("negation", _GAINED, denied, affirmed)
                else:
                    yield Difference("negation", _LOST, affirmed, denied)


def _truths(sentences: list[Placed]) -> frozenset[str]:
    return bag_of(sentences).stems.intersection(stems("true false"))


def _negatives(sentences: list[Placed]) -> int:
    return sum(len(NEGATIVE.findall(each.sentence.text)) for each in sentences)


def _affirmed(sentence: Sentence, negator: re.Match[str], others: list[Placed]) -> Span | None:
    """Where the other language has the word that is denied, with nothing negative about it."""
    number, lexicon = sentence.clause_at(negator.start()), sentence.lexicon
    following = [word for word in sentence.words if word.end > negator.end() and word.clause == number]
    if negator[0].isascii():
        is_aside = sentence.text.endswith(("(", "have ", "has "), 0, negator.start())
        denied = [word.stems for word in following if word.stems and not is_aside][:1]
    else:  # 不安全的, 无法 and 而不是 are as likely to be one English word as two
        verbs = [word for word in following if not _AUXILIARY.fullmatch(word.text)][:1]
        is_phrase = (
            negator[0][0] in "没无"
            or any(word.text == "的" for word in following[:3])
            or sentence.text.endswith("而", 0, negator.start())
        )
        denied = [word.stems - {"not", "no"} for word in verbs if not is_phrase and len(word.text) > 1]
    clause = Bag.of(_NEGATOR.sub(" ", sentence.clause(negator.start())), lexicon)
    fits = [
        (clause.likeness(Bag.of(each.sentence.clause(word.start), lexicon)), each, word)
        for each in others
        for word in each.sentence.words
        if any(word.stems & meaning for meaning in denied)
    ]
    if not fits:
        return None
    fit, where, word = max(fits, key=lambda each: each[0])
    if _PREFIXED.search(word.text) and NEGATIVE.search(word.text):
        return None
    is_plain = not NEGATIVE.search(where.sentence.clause(word.start).replace(word.text, "")) and not negators(
        where.sentence.text[: word.start]
    )
    return where.span(word.start, word.end) if fit >= _ALIKE and is_plain else None
