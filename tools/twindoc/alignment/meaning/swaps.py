"""Places where the two languages say rival things: 最大 against "min", 2 against 3, True against False."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from twindoc.alignment.meaning.mentions import Mention, mentions
from twindoc.alignment.meaning.negation import OTHERWISE, negators
from twindoc.alignment.meaning.reading import Difference, Neighbours, Placed, Reading, alike
from twindoc.api.defaults import same_value
from twindoc.language.opposites import FREE, TERMS, Notion
from twindoc.project.messages import Text

_AGREEING = 0.3  # so much better must a rival fit a place than a mention that agrees
_SAME_PLACE = 0.3
_VERY_PLACE = 0.72
_MOST = 40  # mentions of one group; more is a table of data
_KINDS = {"number": "number", "rank": "number", "list": "number", "sign": "number", "truth": "negation"}


class _Said:
    """A mention in its passage."""

    def __init__(self, mention: Mention, where: Placed) -> None:
        self.start, self.end, self.group, self.value, self.is_firm = mention
        self.sentence, self.span = where.sentence, where.span(self.start, self.end)
        self.text = self.sentence.text[self.start : self.end]

    @cached_property
    def neighbours(self) -> Neighbours:
        return self.sentence.neighbours(self.start, self.end)

    def fit(self, other: _Said) -> float:
        return alike(self.neighbours, other.neighbours)

    @property
    def opens(self) -> bool:
        """Is it among the first words of its sentence?"""
        before = [word for word in self.sentence.words if word.stems and word.end <= self.start]
        return len(before) < 2 and not self.sentence.clause_at(self.start)

    @property
    def is_denied(self) -> bool:
        clause = self.sentence.clauses[self.sentence.clause_at(self.start)]
        return bool(negators(self.sentence.text[clause.start : self.start]))

    @property
    def is_denial(self) -> bool:
        """Is what follows from it a negation?"""
        return bool(negators(self.sentence.text[self.end :]))

    @property
    def operands(self) -> tuple[frozenset[str], frozenset[str]]:
        words, none = [word for word in self.sentence.words if word.stems], frozenset[str]()
        left = next((word.stems for word in reversed(words) if word.end <= self.start), none)
        return left, next((word.stems for word in words if word.start >= self.end), none)

    @property
    def bound(self) -> tuple[str, float] | None:
        """Of a number after a comparison: its direction, and the first whole number that passes."""
        signs = mentions(self.sentence).get("sign", ())
        sign = next((each.value for each in signs if 0 <= self.start - each.end <= 2), "")
        if not sign or not self.value.endswith(".0") or self.value.count(".") > 1:
            return None
        return sign[0], float(self.value) + {">": 1, "<": -1}.get(sign, 0)

    def is_beside(self, rival: _Said) -> bool:
        """Is the rival's notion here as well, in looser words?"""
        words = self.sentence.words
        at = next((index for index, word in enumerate(words) if word.end > self.start), 0)
        near = [word for word in words[max(0, at - 3) : at + 4] if word.clause == words[at].clause]
        others = [word for word in near if not self.start <= word.start < self.end]
        if self.group == TERMS:  # a term may have more translations than the glossary gives
            own = [word for word in rival.sentence.words if rival.start <= word.start < rival.end]
            return any(not word.stems.isdisjoint(self.sentence.bag.stems) for word in own)
        text = " ".join(word.text for word in others)
        return self.sentence.lexicon.opposites.may_say(text, Notion(rival.group, rival.value))


def swaps(reading: Reading) -> Iterator[Difference]:
    for pairing in reading.pairings:
        chinese, english = (_firm(side) for side in (pairing.chinese, pairing.english))
        for group in sorted(
            {group for group, _ in chinese - english} & {group for group, _ in english - chinese}
        ):
            ours, theirs = _said(pairing.chinese, group), _said(pairing.english, group)
            for one, other in _rivals_in_one_place(ours, theirs) if len(ours + theirs) <= _MOST else ():
                if not _is_mispaired(one, other, reading) and not _agree_after_all(one, other):
                    yield _difference(one, other)
    # "If False, there is no bias" against 为 True 时不学习: however freely worded, one of them is wrong.
    ours, theirs = (_said(side, "truth") for side in (reading.chinese, reading.english))
    is_denial = all(each.is_firm and each.is_denial for each in ours + theirs)
    if len(ours) == len(theirs) == 1 and ours[0].value != theirs[0].value and is_denial:
        yield _difference(ours[0], theirs[0])


def _difference(one: _Said, other: _Said) -> Difference:
    ours, theirs = (" ".join(each.text.split()) for each in (one, other))
    message = Text(
        f'the Chinese says "{ours}" where the English says "{theirs}"',
        f"中文写的是“{ours}”，英文却是“{theirs}”",
    )
    return Difference(_KINDS.get(one.group, "opposite"), message, one.span, other.span)


def _firm(sentences: list[Placed]) -> Counter[tuple[str, str]]:
    found = (each for placed in sentences for group in mentions(placed.sentence).values() for each in group)
    return Counter([(each.group, each.value) for each in found if each.is_firm])


def _said(sentences: list[Placed], group: str) -> list[_Said]:
    return [_Said(mention, each) for each in sentences for mention in mentions(each.sentence).get(group, ())]


def _rivals_in_one_place(ours: list[_Said], theirs: list[_Said]) -> Iterator[tuple[_Said, _Said]]:
    """Mentions pair off by their neighbours. Those that agree are favoured, and more so the firm ones."""
    ranked = []
    for one, other in product(ours, theirs):
        if one.value == other.value:
            favour = _AGREEING if one.is_firm == other.is_firm or one.group in _KINDS else 0
            ranked.append((one.fit(other) + favour, one, other))
        elif _are_rivals(one, other):
            ranked.append((one.fit(other), one, other))
    taken: set[_Said] = set()
    for fit, one, other in sorted(ranked, key=lambda each: -each[0]):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            if one.value != other.value and fit >= _fit_needed(one, other, ours, theirs):
                yield one, other


def _fit_needed(one: _Said, other: _Said, ours: list[_Said], theirs: list[_Said]) -> float:
    if not one.group.startswith(FREE):
        return _SAME_PLACE
    is_clean = all(each.value != other.value for each in ours) and all(
        each.value != one.value for each in theirs
    )
    if one.group == TERMS:
        return _VERY_PLACE if is_clean else 2
    return 0.45 if is_clean and one.opens and other.opens else _VERY_PLACE


def _are_rivals(one: _Said, other: _Said) -> bool:
    if not (one.is_firm and other.is_firm):
        return False
    if one.group != "list":
        return True
    # Either language may name the axes as it likes, so only lists of the same names can be compared.
    short, long = sorted((each.value[1:-1].split(",") for each in (one, other)), key=len)
    if any(".." in each or each == "*" for each in short + long):
        return False
    if len(short) < len(long):
        return len(long) - len(short) == 1 and {*short} <= {*long}
    is_pair_of_words = len(short) == 2 and min(map(len, short)) > 3  # these may come in either order
    is_reordered = sorted(short) == sorted(long) and (short == long or not is_pair_of_words)
    return is_reordered or (
        all(each.isalpha() for each in short + long) and ({*short} < {*long} or {*long} < {*short})
    )


def _is_mispaired(one: _Said, other: _Said, reading: Reading) -> bool:
    """The whole passage says the same, or one of the two has a better counterpart elsewhere in it."""
    ours, theirs = _said(reading.chinese, one.group), _said(reading.english, one.group)
    counts = [Counter(each.value for each in side if each.is_firm) for side in (ours, theirs)]
    if counts[0][one.value] <= counts[1][one.value] and counts[1][other.value] <= counts[0][other.value]:
        return True
    fit = one.fit(other)
    return any(
        each.value == said.value and each.is_firm and said.fit(each) >= fit
        for said, side in ((one, theirs), (other, ours))
        for each in side
    )


def _agree_after_all(one: _Said, other: _Said) -> bool:
    if one.group == "sign":  # `0 < x` is x 大于 0
        if one.is_denied != other.is_denied:
            return True
        (left, right), (other_left, other_right) = one.operands, other.operands
        if one.value[0] == other.value[0]:  # and "more than 1" is 大于等于二
            return not right & other_right and all(
                any(map(str.isdigit, each)) for each in (right, other_right)
            )
        return bool(left & other_right or right & other_left) and not right & other_right
    if one.group == "truth":  # "if False, it is not kept" is 为 True 时保留
        has_else = {bool(OTHERWISE.search(each.sentence.text)) for each in (one, other)}
        return one.is_denial != other.is_denial or (len(has_else) > 1 and one.fit(other) < _VERY_PLACE)
    if one.group == "number":  # and `n -1` is `n - 1`
        if one.bound and one.bound == other.bound:
            return True
        has_minus = all("-" in each.sentence.text[max(0, each.start - 2) : each.end] for each in (one, other))
        return same_value(one.value, other.value) or (
            has_minus and one.text.lstrip("-") == other.text.lstrip("-")
        )
    if one.group in _KINDS:
        return False
    return one.is_denied != other.is_denied or one.is_beside(other) or other.is_beside(one)
