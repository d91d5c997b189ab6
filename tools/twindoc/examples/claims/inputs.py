"""Other shapes and dtypes for the inputs of a call, within what the page allows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count, zip_longest

from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, first_tensors
from twindoc.examples.claims.probing.changes import cast, changed, ones
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.reading.shapes import AT_LEAST, Axes, Lengths, ranks, shapes, shapes_of

Shapes = Mapping[str, Sequence[int]]  # by argument

_DISTINCT = ((2, 3, 5, 7, 4, 6), (4, 6, 8, 10, 2, 12))  # the second for ops that halve or pool
_LARGEST = 1 << 16  # elements
_LIMITS_RANK = pattern(
    r"向量|矩阵|方阵|标量|图[像片]|\d ?-?D\b|维(?!度)|\b(?:vector|matri|scalar|image|dimensional)"
)
_LIMITS_SHAPE = pattern(r"形状|维|大小|尺寸|长度|相同|一致|\b(?:shape|size|dim|length|same|like)")
_SAME_SHAPES = pattern(
    r"(?:形状|维度|大小)[^,。]{0,6}(?:相同|一致)|相同的?(?:形状|维度|大小)|same (?:shape|size)"
)
_BROADCASTS = pattern("广播|broadcast")


class Inputs:
    """The tensors of a call, and what the page says of their shapes."""

    def __init__(self, page: Page, call: ExampleCall) -> None:
        self._page, self._call = page, call
        self._shapes = {name: tensor.shape for name, tensor in call.tensors.items()}
        self._said = {name: " ".join(each.text for each in page.about(name, call)) for name in call.tensors}
        self._axes: dict[str, list[Axes]] = {}  # by argument, the stated shapes that the example's own fits
        for name in call.tensors:
            said = [each for excerpt in page.about(name, call) for each in excerpt.assertions]
            holding = [line for line, condition in said if condition.may_hold(call.defaults | call.arguments)]
            stated = [axes for line in holding for axes, _ in shapes(line.text)]
            if not stated and name == call.main_input:
                stated = [axes for text in page.described for axes, _ in shapes_of(text, r"输入|\binput")]
            if fitting := [axes for axes in stated if axes.has_rank(len(self._shapes[name]))]:
                self._axes[name] = fitting

    def readings(self, arguments: Arguments) -> list[Arguments]:
        """What the names of numbers and axes stand for, in each reading of the inputs' shapes."""
        choices = range(max(map(len, self._axes.values()), default=1))
        return [self._call.numbers(arguments) | self._lengths(arguments, choice)[0] for choice in choices]

    def _lengths(self, arguments: Arguments, choice: int = 0) -> tuple[Lengths, set[str]]:
        """What each name stands for, and the names that stand for two things.

        `choice` picks among shapes that are given as alternatives.
        """
        found: Lengths = {}
        clashing = set()
        tensors = first_tensors(arguments)
        for name, stated in self._axes.items():
            laid = stated[min(choice, len(stated) - 1)].laid_over(tensors[name].shape)
            if laid is None:
                clashing.add(f"the rank of {name}")
            for axis, length in laid or ():
                if found.setdefault(axis, int(axis) if axis.isdecimal() else length) != length:
                    clashing.add(axis)
        return {axis: length for axis, length in found.items() if axis not in clashing}, clashing

    def resized(self) -> Iterator[Probe]:
        """The call as it is, and then in other shapes."""
        call = self._call
        yield Probe(call, [call.arguments])
        if not call.main_input or not all(tensor.is_dense for tensor in call.tensors.values()):
            return
        if {"int" in tensor.dtype for tensor in call.tensors.values()} == {True, False}:
            return  # the integers are indices or lengths, which would no longer fit
        clashing = self._lengths(call.arguments)[1]
        for plans in self._plans():
            variants = [self._with(plan) for plan in plans if self._keeps_ties(plan)]
            variants = [each for each in variants if self._lengths(each)[1] <= clashing and _is_small(each)]
            if variants:
                yield Probe(call, variants)

    def _keeps_ties(self, plan: Shapes) -> bool:
        """A tensor that stays as it is may need a length that the plan changes."""
        left = {length for name, shape in self._shapes.items() if name not in plan for length in shape}
        pairs = (pair for name, new in plan.items() for pair in zip_longest(self._shapes[name], new))
        return not any(old in left and old != new for old, new in pairs)

    def _with(self, plan: Shapes) -> Arguments:
        arguments = self._call.arguments
        for name, shape in plan.items():
            arguments = changed(arguments, [name], partial(ones, shape=shape))
        return arguments

    def _plans(self) -> Iterator[list[Shapes]]:
        """Each list holds ways to reach one aim."""
        main = self._call.main_input
        shape, alike = self._shapes[main], self._call.of_same("shape", main)
        if 0 < len(shape) <= len(_DISTINCT[0]):
            by_position: list[Shapes] = [dict.fromkeys(alike, lengths[: len(shape)]) for lengths in _DISTINCT]
            yield [self._by_name(), *by_position] if self._axes else by_position
            yield [dict.fromkeys(alike, (1, *shape[1:]))]
        for axis, old in enumerate(shape):
            unused = next(length for length in count(old + 1) if length not in shape)
            plans: list[Shapes] = []
            for new in (unused, 2 * old):
                plans.append(dict.fromkeys(alike, (*shape[:axis], new, *shape[axis + 1 :])))
                plans.append({k: [new if n == old else n for n in v] for k, v in self._shapes.items()})
            yield plans
        for rank in {2, 3} - {len(shape)}:
            if all(self._allows_rank(name, rank) for name in alike):
                yield [dict.fromkeys(alike, _DISTINCT[0][:rank])]
        has_two_axes = len(shape) > 1 or (shape and all(self._allows_rank(name, 2) for name in alike))
        if len(alike) == 2 and has_two_axes and self._may_broadcast(alike):
            kept = (1,) * (len(shape) - 2)
            yield [{alike[0]: (*kept, 2, 1), alike[1]: (*kept, 1, 3)}]

    def _by_name(self) -> Shapes:
        """A length of its own for each named axis."""
        fresh = count(2)
        lengths: dict[str, list[int]] = {}
        plan = {}
        for name, (axes, *_) in self._axes.items():
            laid = axes.laid_over(self._shapes[name]) or []
            for axis, old in laid:
                if axis.isdecimal() or isinstance(self._call.value(axis), int):
                    lengths[axis] = [old] if isinstance(old, int) else list(old)
                elif axis not in lengths:
                    lengths[axis] = [next(fresh) for _ in (old if isinstance(old, tuple) else [old])]
            for other in self._call.of_same("shape", name):
                if other == name or other not in self._axes:
                    plan[other] = [length for axis, _ in laid for length in lengths[axis]]
        return plan

    def _allows_rank(self, name: str, rank: int) -> bool:
        said = self._said[name]
        if name in self._axes:
            axes = self._axes[name][0]  # whether a star may stand for no axis is seldom said
            return rank >= len(axes) and axes.has_rank(rank) and not ranks(said)
        if stated := ranks(said):
            return rank in stated or (rank > max(stated) and bool(AT_LEAST.search(said)))
        return not _LIMITS_RANK.search(said.replace("多维", "")) and not any(shapes(said))

    def _may_broadcast(self, names: list[str]) -> bool:
        """Unless the page ties their shapes together."""
        said = " ".join(self._said[name] for name in names)
        description = " ".join(each.text for each in self._page.excerpts if each.role == "description")
        is_tied = _LIMITS_SHAPE.search(said.replace("多维", "")) or _SAME_SHAPES.search(description)
        return bool(_BROADCASTS.search(said)) or (not is_tied and all(self._said[name] for name in names))


def _is_small(arguments: Arguments) -> bool:
    return all(tensor.size <= _LARGEST for tensor in first_tensors(arguments).values())


def recast(call: ExampleCall, argument: str, dtypes: list[str]) -> Iterator[Probe]:
    """The inputs that match the argument are cast with it, so that none promotes another."""
    for dtype in dtypes:
        if dtype != call.tensors[argument].dtype:
            yield Probe(call, [cast(call.arguments, call.of_same("dtype", argument), dtype)])


def in_every_dtype(page: Page, call: ExampleCall, argument: str, otherwise: list[str]) -> Iterator[Probe]:
    """In those that the page lists for the argument. Nothing if the caller has chosen that of the result."""
    if call.arguments.get("dtype") not in (None, call.defaults.get("dtype")) or "out" in call.tensors:
        return
    listed = page.dtypes_of(argument, call) if argument else []
    if not listed or call.tensors[argument].dtype in listed:
        yield Probe(call, [call.arguments])
    yield from recast(call, argument, listed or otherwise)
