"""Which blocks of a Chinese page say which of the English one. This is the only pairing of blocks.

Parameters pair by name. The other blocks of a section pair in order, held in place by those that are
plainly alike. What is left may have moved, or be tied to a neighbour by its place.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import pairwise, product
from math import log
from operator import attrgetter
from typing import Generic, Literal, TypeVar

from twindoc.alignment.chains import Cell, cells_near, heaviest_chain
from twindoc.alignment.matching import ALIKE, Bag, likely_pairs
from twindoc.language.lexicon import Lexicon
from twindoc.text.characters import count_han

UnitKind = Literal["heading", "prose", "code", "formula", "table", "figure"]

_PLAINLY_ALIKE = 0.5  # the likeness from which two blocks pair wherever they stand
_MOSTLY = 0.7  # the share of its words by which a paragraph is said within a longer one
_FAINTLY_ALIKE = 0.15  # enough for two blocks that adjoin a pair
_IN_ORDER = 0.3  # what a pair gains by keeping the order, beside its likeness
_SAME_FORM = 0.1  # and by two blocks of one kind, in one setting
_OTHER_FORM = 0.2  # what it loses otherwise
_PER_MISMATCH = 0.3  # and for each unit of `_mismatch`
_MOST_MISMATCH = 0.9  # of a pair that has little but its place to show: one is 2.5 times as long
_LETTERS_PER_HAN = 3
_SLACK = 40  # letters, so that two short texts are of like length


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

    @property
    def introduces(self) -> bool:
        return self.text.rstrip("* ").endswith((":", "："))

    @cached_property
    def letters(self) -> int:
        """Its length, as it would be in English."""
        return len(self.text) + (_LETTERS_PER_HAN - 1) * count_han(self.text)


_Unit = TypeVar("_Unit", bound=Unit)
# Is asked of a unit, its neighbour, the neighbour's side of a group with the unit in it, and the other side.
_Belongs = Callable[[_Unit, _Unit, list[_Unit], list[_Unit]], bool]


@dataclass(eq=False)
class Group(Generic[_Unit]):
    """Neighbours that say the same as those on the other side. Either side may be empty."""

    chinese: list[_Unit]
    english: list[_Unit]
    likeness: float = 0  # from 0 to 1; under `ALIKE`, little but their places speaks for it


def pair_units(chinese: Sequence[_Unit], english: Sequence[_Unit], lexicon: Lexicon) -> list[Group[_Unit]]:
    """Every unit is in one group. They come in the Chinese order, and lone English after its neighbour."""
    pairing = _Pairing[_Unit](lexicon)
    for ours, others in _split(chinese, english, "member", "section", "name"):
        if ours[0].name:
            for unit, other in zip(ours, others, strict=False):  # the second of a name pairs with the second
                pairing.add(Group([unit], [other], 1))
    sections = _split(pairing.left(chinese), pairing.left(english), "member", "section")
    for ours, others in sections:
        pairing.pair_in_order(ours, others)
        pairing.drop_guesses(ours, others)
    for ours, others in _split(pairing.left(chinese), pairing.left(english), "member"):
        pairing.pair_moved(ours, others)
    for ours, others in sections:
        pairing.pair_openings(ours, others)
        pairing.take_in(ours, others, _is_tied)
    return pairing.listed(chinese, english)


def _split(chinese: Sequence[_Unit], english: Sequence[_Unit], *fields: str) -> list[list[list[_Unit]]]:
    """The Chinese and the English units that agree in these fields, where both have some."""
    key = attrgetter(*fields)
    found: dict[Hashable, list[list[_Unit]]] = defaultdict(lambda: [[], []])
    for side, units in enumerate((chinese, english)):
        for unit in units:
            found[key(unit)][side].append(unit)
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

    def pair_in_order(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        alike = self._plainly_alike(chinese, english)
        anchors = heaviest_chain(alike)
        rows, columns = {i for i, _ in anchors}, {j for _, j in anchors}
        may_have_moved = {
            unit for i, j in alike if i not in rows and j not in columns for unit in (chinese[i], english[j])
        }
        gains = {}
        for i, j in cells_near(anchors, len(chinese), len(english)):
            pair = self._group([chinese[i]], [english[j]])
            has_better = pair.likeness < ALIKE and not may_have_moved.isdisjoint((chinese[i], english[j]))
            if not has_better and (gain := _gain(pair)) > 0:
                gains[i, j] = gain
        pairs = [self._group([chinese[i]], [english[j]]) for i, j in heaviest_chain(gains)]
        for pair in pairs:
            if pair.likeness >= _FAINTLY_ALIKE:
                self.add(pair)
        self.take_in(chinese, english, self._fits_better)  # before a guess can take one of them
        for pair in pairs:
            self._add_if_left(pair)

    def take_in(self, chinese: list[_Unit], english: list[_Unit], belongs: _Belongs[_Unit]) -> None:
        """A paragraph or formula that is left may join the group beside it."""
        place = {unit: index for index, unit in enumerate(chinese + english)}
        for side, step in product((chinese, english), (1, -1)):
            for beside, unit in pairwise(side[::step]):
                group = self._group_of.get(beside)
                if not group or unit in self._group_of or unit.name or beside.name:
                    continue
                if unit.kind != beside.kind or unit.kind not in ("prose", "formula"):
                    continue
                sides = group.chinese, group.english
                own, others = sides if side is chinese else reversed(sides)
                more = sorted([*own, unit], key=place.__getitem__)
                if belongs(unit, beside, more, others):
                    self.add(self._group(more, others) if side is chinese else self._group(others, more))

    def _fits_better(self, unit: _Unit, beside: _Unit, more: list[_Unit], others: list[_Unit]) -> bool:
        own = [each for each in more if each is not unit]
        group, grown = self._group(own, others), self._group(more, others)
        if grown.likeness > group.likeness and _fit(grown) > _fit(group) and unit.form == beside.form:
            return True
        said = self._bag(unit.text)
        is_said = said.found_in(self._bag_of(others)) >= max(2, _MOSTLY * len(said.words))
        return is_said and _mismatch(more, others) <= _mismatch(own, others)

    def pair_openings(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """Both say first what an API does, or what it returns, however unlike their words are."""
        ours, theirs = (list(filter(_may_open, side))[:1] for side in (chinese, english))
        if ours and theirs and self.left(ours + theirs):
            group = self._group_of.get(ours[0]) or self._group_of.get(theirs[0]) or Group([], [])
            if {*chinese, *english}.issuperset(group.chinese + group.english):  # it has not moved
                self.add(self._group(self.left(ours) + group.chinese, self.left(theirs) + group.english))

    def drop_guesses(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """A pair that is not alike stays only where its place leaves no doubt."""
        for row in self._unbroken_rows(chinese, english):
            posts = [index for index, group in enumerate(row) if group.likeness >= ALIKE]
            if row[0].chinese[0] is chinese[0] and row[0].english[0] is english[0]:
                posts.insert(0, -1)
            if row[-1].chinese[-1] is chinese[-1] and row[-1].english[-1] is english[-1]:
                posts.append(len(row))
            for index, group in enumerate(row):
                is_held = posts and (posts[0] <= index <= posts[-1] or _is_plausible(group))
                for unit in () if is_held else group.chinese + group.english:
                    del self._group_of[unit]

    def pair_moved(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        alike = self._plainly_alike(chinese, english)
        for i, j in sorted(alike, key=lambda cell: (-alike[cell], cell)):
            self._add_if_left(Group([chinese[i]], [english[j]], alike[i, j]))

    def _add_if_left(self, pair: Group[_Unit]) -> None:
        if self._group_of.keys().isdisjoint(pair.chinese + pair.english):
            self.add(pair)

    def _plainly_alike(self, chinese: list[_Unit], english: list[_Unit]) -> dict[Cell, float]:
        found = {}
        for i, j in likely_pairs(*([self._bag(unit.text) for unit in side] for side in (chinese, english))):
            ours, theirs = chinese[i], english[j]
            if ours.kind == theirs.kind and _may_pair(ours, theirs):
                found[i, j] = self._group([ours], [theirs]).likeness
        return {cell: likeness for cell, likeness in found.items() if likeness >= _PLAINLY_ALIKE}

    def _group(self, chinese: list[_Unit], english: list[_Unit]) -> Group[_Unit]:
        if [unit.text for unit in chinese] == [unit.text for unit in english]:
            return Group(chinese, english, 1)
        return Group(chinese, english, self._bag_of(chinese).likeness(self._bag_of(english)))

    def _bag_of(self, units: list[_Unit]) -> Bag:
        return reduce(Bag.plus, [self._bag(unit.text) for unit in units])

    def _unbroken_rows(self, chinese: list[_Unit], english: list[_Unit]) -> list[list[Group[_Unit]]]:
        """Of groups that have nothing between them, on either side."""
        next_of = dict([*pairwise(chinese), *pairwise(english)])
        rows: list[list[Group[_Unit]]] = []
        expected: list[_Unit | None] = []
        for group in dict.fromkeys(filter(None, map(self._group_of.get, chinese))):
            if expected != [group.chinese[0], group.english[0]]:
                rows.append([])
            rows[-1].append(group)
            expected = [next_of.get(group.chinese[-1]), next_of.get(group.english[-1])]
        return rows


def _gain(pair: Group[_Unit]) -> float:
    """What it is worth that two units pair in their order."""
    ours, theirs = pair.chinese[0], pair.english[0]
    if not _may_pair(ours, theirs) or (ours.kind != theirs.kind and pair.likeness < _PLAINLY_ALIKE):
        return 0
    return _fit(pair) + _IN_ORDER + (_SAME_FORM if ours.form == theirs.form else -_OTHER_FORM)


def _may_open(unit: Unit) -> bool:
    is_summary = unit.section == "description" and not unit.setting
    return unit.kind == "prose" and (is_summary or unit.section == "returns")


def _is_tied(unit: _Unit, beside: _Unit, more: list[_Unit], others: list[_Unit]) -> bool:
    """Its place alone shows that it belongs: it is more about the result, or a lead-in."""
    if unit.section == "returns":
        return True
    if unit is more[-1]:  # the other side ends with its lead-in
        return unit.introduces and others[-1].introduces and not beside.introduces
    return unit.introduces and beside.setting != unit.setting == others[0].setting  # it needs no list


def _may_pair(ours: Unit, theirs: Unit) -> bool:
    """A parameter's description may have been written amiss, but then it still has the name in it."""
    return bool(ours.name) == bool(theirs.name) or (ours.name in theirs.text and theirs.name in ours.text)


def _is_plausible(group: Group[_Unit]) -> bool:
    """Enough for a pair at the loose end of a row."""
    is_likely = group.likeness >= _FAINTLY_ALIKE or group.chinese[0].kind != "prose"
    return is_likely and _mismatch(group.chinese, group.english) <= _MOST_MISMATCH


def _mismatch(chinese: Sequence[Unit], english: Sequence[Unit]) -> float:
    """How unlike their lengths are: the logarithm of the longer over the shorter."""
    if chinese[0].kind != "prose":
        return 0
    ours, theirs = (_SLACK + sum(unit.letters for unit in side) for side in (chinese, english))
    return abs(log(ours / theirs))


def _fit(group: Group[_Unit]) -> float:
    return group.likeness - _PER_MISMATCH * _mismatch(group.chinese, group.english)
