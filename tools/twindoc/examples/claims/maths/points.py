"""Chooses the points at which a formula is compared with its op."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from twindoc.examples.claims.maths.parser import Term, Values, evaluate

Point = dict[str, float]

# In eighths, which are exact in float32, so that the op and the formula see the same number.
_SPREAD = [eighths / 8 for eighths in (6, -12, 16, -2, 1, 26, -22, 0, 8, -8, 3, 60, -52, 10, 7, 164, -136)]
_HALVINGS = 50  # of the gap in which a branch changes
_STEP_BITS = 7  # a point beside an edge differs from it in this binary digit
_SCAN = sorted([0.0, *(sign * 2.0**power for sign in (-1, 1) for power in range(-20, 21))])


def points(variables: Sequence[str], branches: Sequence[Term], constants: Values) -> list[Point]:
    """A spread of values, and then each side of every place where a branch changes."""
    found: list[Point] = [{} for _ in _SPREAD]
    for (row, point), (column, name) in product(enumerate(found), enumerate(variables)):
        point[name] = _SPREAD[(row * (column + 1) + 4 * column) % len(_SPREAD)]  # each in an order of its own
    for start in found[:2]:
        for name in variables:
            edges = {edge for branch in branches for edge in _zeros(branch, {**constants, **start}, name)}
            values = [value for edge in sorted(edges) for value in _round_about(edge)]
            values += [(low + high) / 2 for low, high in pairwise(sorted(edges))]
            found += [start | {name: value} for value in values]
    return list({tuple(point.values()): point for point in found}.values())


def _zeros(branch: Term, values: Values, name: str) -> Iterator[float]:
    def is_positive(value: float) -> bool | None:
        at = evaluate(branch, {**values, name: value})
        return None if at is None else at > 0

    for (low, below), (high, above) in pairwise((value, is_positive(value)) for value in _SCAN):
        if {below, above} == {True, False}:
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if is_positive(middle) == below else (low, middle)
            yield round(low, 12)


def _round_about(edge: float) -> list[float]:
    """The edge itself only if it is exact, for rounding might put it on either side."""
    step = 2.0 ** (math.frexp(edge)[1] - _STEP_BITS)
    nearest = round(edge / step) * step
    return [nearest - step, nearest + step, *([edge] if edge == nearest else [])]
