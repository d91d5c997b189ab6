"""Sentences that say the same, but for one place: 最大 against "min", 2 against 3, True against False."""

import re
from collections import defaultdict
from collections.abc import Iterator

from twindoc.alignment.meaning.mentions import AMOUNT, LIST, RANK, SHARE, TRUTH, Mention, mentions
from twindoc.alignment.meaning.reading import CLOSE, Difference, Pairing, Placed, Reading, bag_of, text_of
from twindoc.api.defaults import same_value
from twindoc.language.cues import DENIAL, OTHERWISE
from twindoc.language.opposites import FREE, may_say
from twindoc.project.messages import Text
from twindoc.text.patterns import lazy

# How alike the words round two mentions are, from 0 to 1.
_SAME_PLACE = 0.5
_VERY_SAME_PLACE = 0.8  # asked of words that translators add and drop freely
_KINDS = {AMOUNT: "number", SHARE: "number", RANK: "number", LIST: "number", TRUTH: "negation"}
_SUBJECT = lazy(r"[`*]+-*([A-Za-z_.-]+)", re.ASCII)  # the name that opens an entry
_RUN_ON = lazy(r"\n *\w+: ")  # entries with no stop between them
_DENIAL = lazy(DENIAL, re.ASCII)
_OTHERWISE = lazy(OTHERWISE, re.ASCII)
_TURNS_ROUND = lazy(rf"{DENIAL}|[不非无]|最大[限程]度|\bno[tn]?\b", re.ASCII)
_INCLUSIVE = lazy(r"等于|以[上下]|至[少多]|最[少多]|[<>] ?=|[≤≥]|equal|least|most|\bor (?:more|less|fewer)")


def swaps(reading: Reading) -> Iterator[Difference]:
    """One of each kind in a sentence at most: a shape and its number of axes are wrong together."""
    for pairing in reading.pairings:
        ours = _unanswered(pairing.chinese, pairing.english)
        theirs = _unanswered(pairing.english, pairing.chinese)
        found = []
        for group in sorted(ours):
            match ours[group], theirs[group]:  # with more, the sentence was written afresh
                case [one], [other] if _contradict(one, other, pairing):
                    found.append(_difference(one, other, _is_sure(one, other, pairing, reading)))
        yield from {each.kind: each for each in sorted(found, key=lambda each: each.is_sure)}.values()


def _values(sentences: list[Placed]) -> set[str]:
    return {each.value for sentence in sentences for each in mentions(sentence)}


def _unanswered(own: list[Placed], others: list[Placed]) -> defaultdict[str, list[Mention]]:
    """By group, the mentions whose value the other language does not have."""
    said, found = _values(others), defaultdict(list)
    for sentence in own:
        for each in mentions(sentence):
            if each.is_firm and each.value not in said:
                found[each.group].append(each)
    return found


def _difference(one: Mention, other: Mention, is_sure: bool) -> Difference:
    message = Text(
        f'the Chinese says "{one.text}" where the English says "{other.text}"',
        f"中文写的是“{one.text}”，英文却是“{other.text}”",
    )
    return Difference(_KINDS.get(one.group, "opposite"), message, one.span, other.span, is_sure)


def _contradict(one: Mention, other: Mention, pairing: Pairing) -> bool:
    if one.group == LIST:
        return _lists_differ(one.value[1:-1].split(","), other.value[1:-1].split(","))
    if one.group == TRUTH:  # "if False, it is not kept" is 为 True 时保留
        chinese, english = text_of(pairing.chinese), text_of(pairing.english)
        return _in_both_or_neither(_DENIAL, chinese, english) and not _OTHERWISE.search(
            f"{chinese} {english}"
        )
    if one.group in _KINDS:  # "more than 1" is 至少 2
        is_rounded = same_value(one.value, other.value)
        return not is_rounded and _in_both_or_neither(_INCLUSIVE, one.clause, other.clause)
    if _TURNS_ROUND.search(f"{one.clause} {other.clause}"):  # "open" is 未关闭
        return False
    return not _says(pairing.english, one) and not _says(pairing.chinese, other)


def _in_both_or_neither(cue: re.Pattern[str], chinese: str, english: str) -> bool:
    return bool(cue.search(chinese)) == bool(cue.search(english))


def _lists_differ(ours: list[str], theirs: list[str]) -> bool:
    """Either language may name the axes as it likes, so only lists of the same names can be compared."""
    short, long = sorted((ours, theirs), key=len)
    if short == long:  # but for their brackets
        return True
    is_shape = len(long) > 2 and "*" not in long
    return is_shape and (
        sorted(short) == sorted(long) or (len(short) + 1 == len(long) and {*short} < {*long})
    )


def _says(sentences: list[Placed], mention: Mention) -> bool:
    """In any words, however loose."""
    words = (word for word in mention.where.sentence.words if mention.start <= word.start < mention.end)
    said = bag_of(sentences).stems
    return may_say(text_of(sentences), mention.value) or any(word.stems & said for word in words)


def _is_sure(one: Mention, other: Mention, pairing: Pairing, reading: Reading) -> bool:
    if pairing.likeness < CLOSE or _may_be_mispaired(one, other, reading):
        return False
    needed = _VERY_SAME_PLACE if one.group.startswith(FREE) else _SAME_PLACE
    return one.group in (LIST, RANK) or one.neighbours.likeness(other.neighbours) >= needed


def _may_be_mispaired(one: Mention, other: Mention, reading: Reading) -> bool:
    """The cases of a passage, and the entries of a list, are worded alike."""
    subjects = [_SUBJECT.match(each.where.sentence.text) for each in (one, other)]
    if len({subject[1] for subject in subjects if subject}) > 1 or _RUN_ON.search(other.where.sentence.text):
        return True
    return one.value in _values(reading.english) and other.value in _values(reading.chinese)
