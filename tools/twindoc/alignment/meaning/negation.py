"""A negation that only one language has, in a clause that is otherwise the same."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.alignment.matching import Bag
from twindoc.alignment.meaning.reading import Difference, Placed, Reading, Sentence, bag_of
from twindoc.language.cues import IF, NEGATIVE, NEGATOR
from twindoc.language.stems import stems
from twindoc.project.messages import Text
from twindoc.text.source import Span

_ALIKE_CLAUSES = 0.55
_ALIKE_CONDITIONS = 0.9  # a condition may be told from its other side, and then what follows differs too
_LONGEST_ADJECTIVE = 3  # words, with its 的
_CONDITION = re.compile(rf"{IF}|[^同实临]时(?![间候刻区])")
_AUXILIARY = re.compile(r"[不没有会能可以要再被应该需是对\s]*")
_TRUTHS = frozenset(stems("true false"))
_GAINED = Text("only the Chinese has this negation", "只有中文有这个否定词")
_LOST = Text("the English denies this, and the Chinese does not", "英文在此处是否定的，中文却是肯定的")


def negations(reading: Reading) -> Iterator[Difference]:
    surplus = _count(NEGATOR, reading.chinese) - _count(NEGATOR, reading.english)
    if not surplus:
        return
    for chinese, english, likeness in reading.pairings:
        own, others = (chinese, english) if surplus > 0 else (english, chinese)
        has_more = all(_count(words, own) > _count(words, others) for words in (NEGATOR, NEGATIVE))
        if not has_more or bag_of(own).stems & _TRUTHS != bag_of(others).stems & _TRUTHS:
            continue
        for where in own:
            for negator in NEGATOR.finditer(where.sentence.text):
                if _CONDITION.search(where.sentence.clause(negator.start())) and likeness < _ALIKE_CONDITIONS:
                    continue
                denied, affirmed = where.span(*negator.span()), _affirmed(where.sentence, negator, others)
                if affirmed and surplus > 0:
                    yield Difference("negation", _GAINED, denied, affirmed)
                elif affirmed:
                    yield Difference("negation", _LOST, affirmed, denied)


def _count(words: re.Pattern[str], sentences: list[Placed]) -> int:
    return sum(len(words.findall(each.sentence.text)) for each in sentences)


def _denied(sentence: Sentence, negator: re.Match[str]) -> frozenset[str]:
    """The stems of the word that is denied; empty where the other language may have one word for both."""
    clause = sentence.clause_at(negator.start())
    following = [word for word in sentence.words if word.end > negator.end() and word.clause == clause]
    if negator[0].isascii():
        is_phrase = sentence.text.endswith(("(", "have ", "has "), 0, negator.start())
        words = [word for word in following if word.stems]
    else:  # 无法 is "unable", 不安全的 "unsafe", and 而不是 "over"
        is_adjective = any(word.text == "的" for word in following[:_LONGEST_ADJECTIVE])
        is_phrase = (
            negator[0][0] in "没无" or is_adjective or sentence.text.endswith("而", 0, negator.start())
        )
        words = [word for word in following if not _AUXILIARY.fullmatch(word.text)]
        if words and len(words[0].text) == 1:  # the start of a word that the lexicon lacks
            return frozenset()
    return words[0].stems - {"not", "no"} if words and not is_phrase else frozenset()


def _affirmed(sentence: Sentence, negator: re.Match[str], others: list[Placed]) -> Span | None:
    """Where the other language has the word that is denied, with nothing negative about it."""
    denied, lexicon = _denied(sentence, negator), sentence.lexicon
    clause = Bag.of(NEGATOR.sub(" ", sentence.clause(negator.start())), lexicon)
    places = [(each, word) for each in others for word in each.sentence.words if word.stems & denied]
    fits = [clause.likeness(Bag.of(each.sentence.clause(word.start), lexicon)) for each, word in places]
    if max(fits, default=0) < _ALIKE_CLAUSES:
        return None
    where, word = places[fits.index(max(fits))]
    is_covered = NEGATOR.search(where.sentence.text[: word.start])  # one "not" may serve a whole list
    is_negative = is_covered or NEGATIVE.search(where.sentence.clause(word.start))
    return None if is_negative else where.span(word.start, word.end)
