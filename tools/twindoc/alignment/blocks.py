"""Which blocks of a Chinese page say which of the English one. This is the only pairing of blocks.

Parameters pair by name. The other blocks of a section pair in order, held in place by those that are
plainly alike: headings, code, formulas and prose with the same names in it. What is left may have moved.
"""

from collections import Counter, defaultdict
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
_TELLING_WORDS = 5  # that paragraphs of different sections must share too: short ones are alike by chance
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
    for ours, others in _split(pairing.left(chinese), pairing.left(english), attrgetter("member", "section")):
        pairing.pair_in_order(ours, others)
        pairing.drop_guesses(ours, others)
    for ours, others in _split(pairing.left(chinese), pairing.left(english), attrgetter("member")):
        pairing.pair_moved(ours, others)
    pairing.pair_neighbours(chinese, english, step=1)
    pairing.pair_neighbours(chinese, english, step=-1)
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


def _split(
    chinese: list[_Unit], english: list[_Unit], key: Callable[[Unit], Hashable]
) -> list[tuple[list[_Unit], list[_Unit]]]:
    """The Chinese and the English units of each key that both have."""
    found: dict[Hashable, tuple[list[_Unit], list[_Unit]]] = defaultdict(lambda: ([], []))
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
        self._take_in_neighbours(chinese, english)  # before a guess can take one of them
        for pair in pairs:
            if self._are_left(*pair.chinese, *pair.english):
                self.add(pair)

    def _take_in_neighbours(self, chinese: list[_Unit], english: list[_Unit]) -> None:
        """A paragraph that is left joins the group beside it, if both sides then fit better."""
        for side, step in product((chinese, english), (1, -1)):
            for beside, unit in pairwise(side[::step]):
                group = self._group_of.get(beside)
                if not group or unit in self._group_of or not _are_paragraphs(beside, unit):
                    continue
                own = group.chinese if side is chinese else group.english
                more = [*own, unit] if step == 1 else [unit, *own]
                sides = (more, group.english) if side is chinese else (group.chinese, more)
                grown = self._group(*sides)
                is_more_alike = grown.likeness > group.likeness and unit.form == beside.form
                is_said = self._is_said_in(unit, group.english if side is chinese else group.chinese)
                is_nearer_in_length = _mismatch(*sides) < _mismatch(group.chinese, group.english)
                if (is_more_alike and _fit(grown) > _fit(group)) or (is_said and is_nearer_in_length):
                    self.add(grown)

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
            ours, theirs = chinese[i], english[j]
            shared = self._bag(ours.text).found_in(self._bag(theirs.text))
            is_telling = ours.kind != "prose" or ours.section == theirs.section or shared >= _TELLING_WORDS
            if is_telling and self._are_left(ours, theirs):
                self.add(self._group([ours], [theirs]))

    def pair_neighbours(self, chinese: Sequence[_Unit], english: Sequence[_Unit], step: int) -> None:
        """What stands next to a pair on both sides has moved with it, and need not be so plainly alike."""
        next_of = dict(pairwise(english[::step]))
        for beside, ours in pairwise(chinese[::step]):
            group = self._group_of.get(beside)
            theirs = next_of.get(group.english[::step][-1]) if group else None
            if theirs and self._are_left(ours, theirs) and ours.form == theirs.form:
                pair = self._group([ours], [theirs])
                if pair.likeness >= ALIKE and _may_pair(ours, theirs):
                    self.add(pair)

    def _is_said_in(self, unit: _Unit, others: list[_Unit]) -> bool:
        own, said = self._bag(unit.text), reduce(Bag.plus, [self._bag(each.text) for each in others])
        return own.found_in(said) >= max(2, _MOSTLY * len(own.words))

    def _are_left(self, *units: _Unit) -> bool:
        return self._group_of.keys().isdisjoint(units)

    def _plainly_alike(self, chinese: list[_Unit], english: list[_Unit]) -> dict[Cell, float]:
        found = {}
        for i, j in likely_pairs(*([self._bag(unit.text) for unit in side] for side in (chinese, english))):
            ours, theirs = chinese[i], english[j]
            if ours.kind == theirs.kind and _may_pair(ours, theirs):
                found[i, j] = self._group([ours], [theirs]).likeness
        return {cell: likeness for cell, likeness in found.items() if likeness >= _PLAINLY_ALIKE}

    def _group(self, chinese: list[_Unit], english: list[_Unit]) -> Group[_Unit]:
        ours, theirs = [unit.text for unit in chinese], [unit.text for unit in english]
        if ours == theirs:
            return Group(chinese, english, 1)
        bag, other = reduce(Bag.plus, map(self._bag, ours)), reduce(Bag.plus, map(self._bag, theirs))
        return Group(chinese, english, bag.likeness(other))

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
    is_same_form = ours.form == theirs.form and ours.introduces == theirs.introduces
    return _fit(pair) + _IN_ORDER + (_SAME_FORM if is_same_form else -_OTHER_FORM)


def _are_paragraphs(*units: Unit) -> bool:
    return all(unit.kind == "prose" and not unit.name for unit in units)


def _may_pair(ours: Unit, theirs: Unit) -> bool:
    """A parameter's description may have been written amiss, but then it still has the name in it."""
    if bool(ours.name) != bool(theirs.name):
        return ours.name in theirs.text and theirs.name in ours.text
    return True


def _is_plausible(group: Group[_Unit]) -> bool:
    """Enough for a pair at the loose end of a row."""
    both_introduce = group.chinese[-1].introduces and group.english[-1].introduces
    is_likely = group.likeness >= _FAINTLY_ALIKE or group.chinese[0].kind != "prose" or both_introduce
    return is_likely and _mismatch(group.chinese, group.english) <= _MOST_MISMATCH


def _mismatch(chinese: Sequence[Unit], english: Sequence[Unit]) -> float:
    """How unlike their lengths are: the logarithm of the longer over the shorter."""
    if chinese[0].kind != "prose":
        return 0
    ours, theirs = (_SLACK + sum(unit.letters for unit in side) for side in (chinese, english))
    return abs(log(ours / theirs))


def _fit(group: Group[_Unit]) -> float:
    return group.likeness - _PER_MISMATCH * _mismatch(group.chinese, group.english)
