"""Where the two languages contradict each other: 最大 against "min", 2 against 3, True against False."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from twindoc.alignment.meaning.mentions import LIST, NUMBER, RANK, SIGN, TRUTH, Mention, mentions
from twindoc.alignment.meaning.reading import Difference, Placed, Reading
from twindoc.api.defaults import same_value
from twindoc.language.cues import NEGATOR, OTHERWISE
from twindoc.language.opposites import FREE, GLOSSARY, may_say
from twindoc.project.messages import Text

# How alike the neighbours of two mentions are, from 0 to 1.
_SAME_PLACE = 0.3
_VERY_SAME_PLACE = 0.72  # asked of words that translators add and drop freely
_FAVOUR = 0.3  # added where the two agree
_MOST_MENTIONS = 40  # of one group; more is a table of data
_NEAR_WORDS = 3  # on either side
_GAP = 2  # characters between a sign and its number
_LONGEST_SYMBOL = 3  # characters; a longer name in a list is a word
_KINDS = {NUMBER: "number", RANK: "number", LIST: "number", SIGN: "number", TRUTH: "negation"}
_OTHERWISE = re.compile(f"{OTHERWISE}|instead")


def swaps(reading: Reading) -> Iterator[Difference]:
    for pairing in reading.pairings:
        chinese, english = _firm(pairing.chinese), _firm(pairing.english)
        groups = {group for group, _ in chinese - english} & {group for group, _ in english - chinese}
        for group in sorted(groups):
            for one, other in _conflicts(_of(group, pairing.chinese), _of(group, pairing.english)):
                if not _is_mispaired(one, other, reading) and not _agree_after_all(one, other):
                    yield _difference(one, other)
    # "If False, there is no bias" against 为 True 时不学习: however freely worded, one of them is wrong.
    match _of(TRUTH, reading.chinese), _of(TRUTH, reading.english):
        case [one], [other] if _contradict(one, other) and _precedes_not(one) and _precedes_not(other):
            yield _difference(one, other)


def _difference(one: Mention, other: Mention) -> Difference:
    message = Text(
        f'the Chinese says "{one.text}" where the English says "{other.text}"',
        f"中文写的是“{one.text}”，英文却是“{other.text}”",
    )
    spans = (each.where.span(each.start, each.end) for each in (one, other))
    return Difference(_KINDS.get(one.group, "opposite"), message, *spans)


def _firm(sentences: list[Placed]) -> Counter[tuple[str, str]]:
    return Counter((each.group, each.value) for one in sentences for each in mentions(one) if each.is_firm)


def _of(group: str, sentences: list[Placed]) -> list[Mention]:
    return [each for one in sentences for each in mentions(one) if each.group == group]


def _conflicts(ours: list[Mention], theirs: list[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Mentions pair off by their neighbours. Those that agree are favoured, unless just one word is firm."""
    if len(ours + theirs) > _MOST_MENTIONS:
        return
    fits = {}
    for one, other in product(ours, theirs):
        if one.value == other.value:
            is_favoured = one.is_firm == other.is_firm or one.group in _KINDS
            fits[one, other] = one.fit(other) + (_FAVOUR if is_favoured else 0)
        elif _contradict(one, other):
            fits[one, other] = one.fit(other)
    taken: set[Mention] = set()
    for one, other in sorted(fits, key=fits.__getitem__, reverse=True):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            needed = _VERY_SAME_PLACE if one.group.startswith((FREE, GLOSSARY)) else _SAME_PLACE
            if one.value != other.value and fits[one, other] >= needed:
                yield one, other


def _contradict(one: Mention, other: Mention) -> bool:
    if one.value == other.value or not (one.is_firm and other.is_firm):
        return False
    if one.group != LIST:
        return True
    # Either language may name the axes as it likes, so only lists of the same names can be compared.
    short, long = sorted((each.value[1:-1].split(",") for each in (one, other)), key=len)
    if len(short) < len(long):
        return len(long) == len(short) + 1 and {*short} <= {*long} and "*" not in long
    is_pair_of_words = len(short) == 2 and min(map(len, short)) > _LONGEST_SYMBOL  # in either order
    return short == long or (sorted(short) == sorted(long) and not is_pair_of_words)


def _is_mispaired(one: Mention, other: Mention, reading: Reading) -> bool:
    """Has either a counterpart elsewhere in the passage that agrees with it, and fits as well?"""
    return any(
        each.value == mention.value and each.is_firm and mention.fit(each) >= one.fit(other)
        for mention, side in ((one, reading.english), (other, reading.chinese))
        for each in _of(one.group, side)
    )


def _agree_after_all(one: Mention, other: Mention) -> bool:
    if one.group == TRUTH:  # "if False, it is not kept" is 为 True 时保留
        one_has_else = len({bool(_OTHERWISE.search(each.sentence.text)) for each in (one, other)}) > 1
        is_other_branch = one_has_else and one.fit(other) < _VERY_SAME_PLACE
        return is_other_branch or _precedes_not(one) != _precedes_not(other)
    if one.group == NUMBER:
        return same_value(one.value, other.value) or not _readings(one).isdisjoint(_readings(other))
    if one.group in (RANK, LIST):
        return False
    if _follows_not(one) != _follows_not(other):
        return True
    if one.group == SIGN:
        return _signs_agree(one, other)
    return _is_said_beside(one, other) or _is_said_beside(other, one)


def _follows_not(mention: Mention) -> bool:
    clause = mention.sentence.clauses[mention.sentence.clause_at(mention.start)]
    return bool(NEGATOR.search(mention.sentence.text[clause.start : mention.start]))


def _precedes_not(mention: Mention) -> bool:
    return bool(NEGATOR.search(mention.sentence.text[mention.end :]))


def _readings(number: Mention) -> set[str]:
    """What it says together with a sign before it: `n -1` is `n - 1`, and "more than 1" is 大于等于二."""
    found = set()
    if "-" in number.sentence.text[max(0, number.start - _GAP) : number.end]:
        found.add(f"minus {number.text.lstrip('-')}")
    for sign in _of(SIGN, [number.where]):
        if 0 <= number.start - sign.end <= _GAP and number.value.count(".") == 1:
            first_to_pass = float(number.value) + {">": 1, "<": -1}.get(sign.value, 0)
            found.add(f"{sign.value[0]} {first_to_pass}")
    return found


def _signs_agree(one: Mention, other: Mention) -> bool:
    (left, right), (other_left, other_right) = _operands(one), _operands(other)
    if right & other_right:
        return False
    if one.value[0] == other.value[0]:  # > against >=, each before another number, which is judged instead
        return any(map(str.isdigit, right)) and any(map(str.isdigit, other_right))
    return bool(left & other_right or right & other_left)  # `0 < x` is x 大于 0


def _operands(sign: Mention) -> list[frozenset[str]]:
    return [side[0].stems if side else frozenset() for side in sign.sentence.sides(sign.start, sign.end)]


def _is_said_beside(mention: Mention, other: Mention) -> bool:
    """Is what the other language says here as well, in looser words?"""
    if mention.group == GLOSSARY:  # a term may have more translations than the glossary gives
        own = [word for word in other.sentence.words if other.start <= word.start < other.end]
        return any(not word.stems.isdisjoint(mention.sentence.bag.stems) for word in own)
    words = mention.sentence.words
    at = next((index for index, word in enumerate(words) if word.end > mention.start), 0)
    near = words[max(0, at - _NEAR_WORDS) : at + _NEAR_WORDS + 1]
    in_clause = [word for word in near if word.clause == words[at].clause]
    beside = [word for word in in_clause if not mention.start <= word.start < mention.end]
    return may_say(" ".join(word.text for word in beside), other.value)
