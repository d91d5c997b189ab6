"""Chooses the points at which a formula is compared with its op."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from twindoc.examples.claims.maths.parser import UNDEFINED, Term, Values

Point = dict[str, float]

# Each is exact in float32, so that the op and the formula see the same number.
_SPREAD = (
    0.75,
    -1.5,
    2.0,
    -0.25,
    0.125,
    3.25,
    -2.75,
    0.0,
    1.0,
    -1.0,
    0.375,
    7.5,
    -6.5,
    1.25,
    0.875,
    20.5,
    -17.0,
)
_SCAN = sorted([0.0, *(sign * 2.0**power for sign in (-1, 1) for power in range(-20, 21))])


def evaluate(term: Term, values: Values) -> float | None:
    """None where it is not defined."""
    try:
        value = float(term(values))
    except UNDEFINED:
        return None
    return value if math.isfinite(value) else None


def points(variables: Sequence[str], branches: Sequence[Term], constants: Values) -> list[Point]:
    """A spread of values, and then each side of every place where a branch changes."""
    found = [
        {
            name: _SPREAD[(row * (column + 1) + 4 * column) % len(_SPREAD)]
            for column, name in enumerate(variables)
        }
        for row in range(len(_SPREAD))
    ]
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
            for _ in range(50):
                middle = (low + high) / 2
                low, high = (middle, high) if is_positive(middle) == below else (low, middle)
            yield round(low, 12)


def _round_about(edge: float) -> list[float]:
    """The edge itself only if it is exact, for rounding might put it on either side."""
    step = 2.0 ** (math.frexp(edge)[1] - 7)
    nearest = round(edge / step) * step
    return [nearest - step, nearest + step, *([edge] if edge == nearest else [])]
