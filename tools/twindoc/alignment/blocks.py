"""Which blocks of a Chinese page say which of the English one. This is the only pairing of blocks.

Parameters pair by name. The other blocks of a section pair in order, held in place by those that are
plainly alike: headings, code, formulas and prose with the same names in it. What is left may have moved.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import pairwise
from math import log
from typing import Generic, Literal, TypeVar

from twindoc.alignment.matching import ALIKE, Bag, likely_pairs
from twindoc.language.lexicon import Lexicon
from twindoc.text.characters import count_han

UnitKind = Literal["heading", "prose", "code", "formula", "table", "figure"]

_PLAINLY_ALIKE = 0.5  # the likeness from which two blocks pair wherever they stand
_FAINTLY_ALIKE = 0.15  # enough for two blocks that adjoin a pair
_IN_ORDER = 0.3  # what a pair gains by keeping the order, beside its likeness
_SAME_FORM = 0.1  # and by two blocks of one kind, in one setting
_PER_MISMATCH = 0.3  # what it loses for each unit of `_mismatch`
_MOST_MISMATCH = 0.9  # of a pair that has little but its place to show: one is 2.5 times as long
_LETTERS_PER_HAN = 3
_SLACK = 40  # letters, so that two short texts are of like length
_REACH = 12  # blocks, from the path through the anchors; this keeps a long page's cost in step


@dataclass(eq=False)
class Unit:
    """What pairing knows of a block, be it of a page's source or of its HTML."""

    kind: UnitKind
    text: str
    member: str = ""  # of the page's subject, that it is about
    section: str = ""  # the role of a standard one
    name: str = ""  # of the parameter that it describes
    setting: str = ""  # such as a list or a note

    @property
    def form(self) -> tuple[UnitKind, str]:
        return self.kind, self.setting


_Unit = TypeVar("_Unit", bound=Unit)
_Place = tuple[int, int]  # of a Chinese unit and an English one, among those of a section


@dataclass(eq=False)
class Group(Generic[_Unit]):
    """Neighbours that say the same as those on the other side. Either side may be empty."""

    chinese: list[_Unit]
    english: list[_Unit]
    likeness: float = 0  # from 0 to 1; under `ALIKE`, little but their places speaks for it


def pair_units(chinese: Sequence[_Unit], english: Sequence[_Unit], lexicon: Lexicon) -> list[Group[_Unit]]:
    """Every unit is in one group. They come in the Chinese order, and lone English after its neighbour."""
    pairing = _Pairing[_Unit](lexicon)
    theirs = _by_name(english)
    for key, unit in _by_name(chinese).items():
        if key in theirs:
            pairing.add(Group([unit], [theirs[key]], 1))
    for ours, others in _alike_in(("member", "section"), pairing.left(chinese), pairing.left(english)):
        pairing.pair_in_order(ours, others, is_in_place=True)
    for ours, others in _alike_in(("member",), pairing.left(chinese), pairing.left(english)):
        pairing.pair_moved(ours, others)
    pairing.pair_followers(chinese, english)
    return pairing.listed(chinese, english)


def _by_name(units: Iterable[_Unit]) -> dict[Hashable, _Unit]:
    """The second of a name pairs with the second."""
    seen: Counter[Hashable] = Counter()
    found: dict[Hashable, _Unit] = {}
    for unit in (each for each in units if each.name):
        key = unit.member, unit.section, unit.name
        found[key, seen[key]] = unit
        seen[key] += 1
    return found


def _alike_in(fields: Sequence[str], *sides: list[_Unit]) -> list[list[list[_Unit]]]:
    """The Chinese and the English units that agree in some fields, where there are both."""
    found: dict[Hashable, list[list[_Unit]]] = defaultdict(lambda: [[], []])
    for index, side in enumerate(sides):
        for unit in side:
            found[tuple(getattr(unit, field) for field in fields)][index].append(unit)
    return list(filter(all, found.values()))


class _Pairing(Generic[_Unit]):
    def __init__(self, lexicon: Lexicon) -> None:
        self._bag = cache(lambda text: Bag.of(text, lexicon))
        self._group_of: dict[_Unit, Group[_Unit]] = {}

    def add(self, group: Group[_Unit]) -> None:
        self._group_of |= dict.fromkeys(group.chinese + group.english, group)

    def left(self, units: Iterable[_Unit]) -> list[_Unit]:
        return [unit for unit in units if unit not in self._group_of]

    def listed(self, chinese: Sequence[_Unit], english: Sequence[_Unit]) -> list[Group[_Unit]]:
        following: dict[Group[_Unit] | None, list[Group[_Unit]]] = defaultdict(list)
        last = None
        for unit in english:
            if unit in self._group_of:
                last = self._group_of[unit]
            else:
                following[last].append(Group([], [unit]))
        groups = dict.fromkeys(self._group_of.get(unit) or Group([unit], []) for unit in chinese)
        return following[None] + [each for group in groups for each in (group, *following[group])]

    def pair_moved(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """Each round takes the longest stretch that has moved as a whole."""
        while self.pair_in_order(chinese, english, is_in_place=False):
            chinese, english = self.left(chinese), self.left(english)

    def pair_followers(self, chinese: Sequence[_Unit], english: Sequence[_Unit]) -> None:
        """What follows a pair on both sides has moved with it, and need not be so plainly alike."""
        next_of = dict(pairwise(english))
        for before, ours in pairwise(chinese):
            group = self._group_of.get(before)
            theirs = next_of.get(group.english[-1]) if group else None
            if theirs and len(self.left([ours, theirs])) == 2 and ours.form == theirs.form:
                follower = self._group([ours], [theirs])
                if follower.likeness >= ALIKE and _may_pair(ours, theirs):
                    self.add(follower)

    def pair_in_order(self, chinese: list[_Unit], english: list[_Unit], is_in_place: bool) -> bool:
        """Did it find any? Units that are not in their places must show more."""
        bags = ([self._bag(unit.text) for unit in side] for side in (chinese, english))
        anchors = {}
        for i, j in likely_pairs(*bags):
            ours, theirs = chinese[i], english[j]
            likeness = self._likeness([ours], [theirs]) if ours.kind == theirs.kind else 0
            if likeness >= _PLAINLY_ALIKE and _may_pair(ours, theirs):
                anchors[i, j] = likeness
        places = _heaviest_chain(anchors)
        if is_in_place:
            rows, columns = {i for i, _ in places}, {j for _, j in places}
            moved = {
                (i, j): likeness for (i, j), likeness in anchors.items() if i not in rows and j not in columns
            }
            near = _near(places, len(chinese), len(english))
            places = _heaviest_chain(self._gains(chinese, english, near, moved))
        groups = [self._group([chinese[i]], [english[j]]) for i, j in places]
        for group in groups:
            self.add(group)
        if is_in_place:
            self._take_in_neighbours(chinese, english)
            self._drop_guesses(chinese, english)
        return bool(places)

    def _group(self, chinese: list[_Unit], english: list[_Unit]) -> Group[_Unit]:
        return Group(chinese, english, self._likeness(chinese, english))

    def _likeness(self, chinese: list[_Unit], english: list[_Unit]) -> float:
        if [unit.text for unit in chinese] == [unit.text for unit in english]:
            return 1
        ours, theirs = (
            reduce(Bag.plus, [self._bag(unit.text) for unit in side]) for side in (chinese, english)
        )
        return ours.likeness(theirs)

    def _gains(
        self,
        chinese: list[_Unit],
        english: list[_Unit],
        places: Iterable[_Place],
        moved: dict[_Place, float],
    ) -> dict[_Place, float]:
        """What each pair is worth. A unit that may have moved takes no poor partner in its place."""
        best: dict[_Unit, float] = defaultdict(float)
        for (i, j), likeness in moved.items():
            for unit in (chinese[i], english[j]):
                best[unit] = max(best[unit], likeness)
        gains = {}
        for i, j in places:
            ours, theirs = chinese[i], english[j]
            likeness = self._likeness([ours], [theirs])
            if not _may_pair(ours, theirs) or (ours.kind != theirs.kind and likeness < _PLAINLY_ALIKE):
                continue
            is_taken = likeness < ALIKE and 2 * likeness < max(best[ours], best[theirs])
            gain = likeness + _IN_ORDER - _PER_MISMATCH * _mismatch([ours], [theirs])
            gain += _SAME_FORM if ours.form == theirs.form else -_SAME_FORM
            if gain > 0 and not is_taken:
                gains[i, j] = gain
        return gains

    def _take_in_neighbours(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """A paragraph that is left joins the group beside it, if both sides then fit better."""
        for side in (chinese, english):
            for beside, unit in (*pairwise(side), *pairwise(side[::-1])):
                group = self._group_of.get(beside)
                is_sequel = (
                    unit.kind == "prose" and unit.form == beside.form and not (unit.name or beside.name)
                )
                if not group or unit in self._group_of or not is_sequel:
                    continue
                own = group.chinese if side is chinese else group.english
                more = [*own, unit] if side.index(beside) < side.index(unit) else [unit, *own]
                grown = (
                    self._group(more, group.english) if side is chinese else self._group(group.chinese, more)
                )
                if _fit(grown) > _fit(group) and grown.likeness > group.likeness:
                    self.add(grown)

    def _drop_guesses(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """A pair that is not alike stays only where its place leaves no doubt."""
        for stretch, is_first, is_last in self._stretches(chinese, english):
            sure = [index for index, group in enumerate(stretch) if group.likeness >= ALIKE]
            first = -1 if is_first else min(sure, default=len(stretch))
            last = len(stretch) if is_last else max(sure, default=-1)
            for index, group in enumerate(stretch):
                is_enclosed = first <= index <= last
                is_held = bool(sure) or is_first or is_last
                is_likely = (
                    group.likeness >= _FAINTLY_ALIKE
                    or group.chinese[0].kind != "prose"
                    or _both_introduce(group)
                )
                fits = _mismatch(group.chinese, group.english) <= _MOST_MISMATCH
                if not (is_enclosed or (is_held and is_likely and fits)):
                    for unit in group.chinese + group.english:
                        del self._group_of[unit]

    def _stretches(
        self, chinese: list[_Unit], english: list[_Unit]
    ) -> list[tuple[list[Group[_Unit]], bool, bool]]:
        """The rows of groups with nothing between them, and whether each opens and closes the section."""
        next_of = {unit: following for side in (chinese, english) for unit, following in pairwise(side)}
        rows: list[list[Group[_Unit]]] = []
        for group in dict.fromkeys(filter(None, map(self._group_of.get, chinese))):
            ends = (rows[-1][-1].chinese[-1], rows[-1][-1].english[-1]) if rows else ()
            if [next_of.get(unit) for unit in ends] == [group.chinese[0], group.english[0]]:
                rows[-1].append(group)
            else:
                rows.append([group])
        opening, closing = [chinese[0], english[0]], [chinese[-1], english[-1]]
        return [
            (
                row,
                [row[0].chinese[0], row[0].english[0]] == opening,
                [row[-1].chinese[-1], row[-1].english[-1]] == closing,
            )
            for row in rows
        ]


def _may_pair(ours: Unit, theirs: Unit) -> bool:
    """A parameter's description may have been written amiss, but then it still has the name in it."""
    if bool(ours.name) != bool(theirs.name):
        return ours.name in theirs.text and theirs.name in ours.text
    return True


def _both_introduce(group: Group[_Unit]) -> bool:
    return all(side[-1].text.rstrip("* ").endswith((":", "：")) for side in (group.chinese, group.english))


def _mismatch(chinese: Sequence[Unit], english: Sequence[Unit]) -> float:
    """How unlike their lengths are: the logarithm of the longer over the shorter."""
    if chinese[0].kind != "prose":
        return 0
    ours, theirs = (_SLACK + sum(_letters(unit.text) for unit in side) for side in (chinese, english))
    return abs(log(ours / theirs))


def _letters(text: str) -> int:
    return len(text) + (_LETTERS_PER_HAN - 1) * count_han(text)


def _fit(group: Group[_Unit]) -> float:
    return group.likeness - _PER_MISMATCH * _mismatch(group.chinese, group.english)


def _near(anchors: list[_Place], rows: int, columns: int) -> set[_Place]:
    """The places within reach of the path from corner to corner through the anchors."""
    found = set(anchors)
    for (top, left), (bottom, right) in pairwise([(-1, -1), *anchors, (rows, columns)]):
        for i in range(max(0, top), min(rows, bottom + 1)):
            middle = left + (i - top) * (right - left) // (bottom - top)
            first, last = max(0, left, middle - _REACH), min(columns - 1, right, middle + _REACH)
            found.update((i, j) for j in range(first, last + 1))
    return found


def _heaviest_chain(weights: dict[_Place, float]) -> list[_Place]:
    """The places, each later than the last on both sides, whose weights add up to the most."""
    columns, totals = [-1], [0.0]  # both rise: the best total of a chain that ends in each column
    ends: list[_Place | None] = [None]
    before: dict[_Place, _Place | None] = {}
    for place in sorted(weights, key=lambda place: (place[0], -place[1])):
        index = bisect_left(columns, place[1])
        total = totals[index - 1] + weights[place]
        if columns[index : index + 1] == [place[1]] and totals[index] >= total:
            continue
        before[place] = ends[index - 1]
        beaten = slice(index, bisect_left(totals, total + 1e-9, index))
        columns[beaten], totals[beaten], ends[beaten] = [place[1]], [total], [place]
    chain, end = [], ends[-1]
    while end:
        chain.append(end)
        end = before[end]
    return chain[::-1]
