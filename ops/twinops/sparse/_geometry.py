"""How a kernel slides over the grid, from the many ways of writing stride, dilation and padding."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from twinops import _checks as checks

Size = int | Sequence[int]
PaddingForm = str | int | Sequence[int] | Sequence[Sequence[int]]
Sides = tuple[int, int]


class Slide(NamedTuple):
    """Along one axis, tap `a` of output `i` reads input `i * stride - before + a * dilation`."""

    taps: int
    stride: int
    dilation: int
    before: int
    outputs: int


Geometry = tuple[Slide, ...]  # height, then width


def regular(
    grid: Sequence[int], kernel: Sequence[int], stride: Size, padding: PaddingForm, dilation: Size
) -> Geometry:
    slides = []
    axes = zip(
        grid,
        kernel,
        size_pair("stride", stride),
        size_pair("dilation", dilation),
        padding_sides(padding),
        strict=True,
    )
    for length, taps, step, spacing, sides in axes:
        span = spacing * (taps - 1) + 1
        if sides is None:
            outputs = -(-length // step)
            before = max((outputs - 1) * step + span - length, 0) // 2
        else:
            outputs = (length + sum(sides) - span) // step + 1
            before = sides[0]
            if outputs < 1:
                raise ValueError(
                    f"weight's kernel {list(kernel)} with dilation {dilation!r} does not fit "
                    f"the grid {list(grid)} of x with padding {padding!r}"
                )
        slides.append(Slide(taps, step, spacing, before, outputs))
    return tuple(slides)


def submanifold(grid: Sequence[int], kernel: Sequence[int], dilation: Size) -> Geometry:
    # Any dilation beyond the grid misses it alike, and a huge one would overflow the cell numbers.
    spacings = map(min, size_pair("dilation", dilation), grid)
    axes = zip(grid, kernel, spacings, strict=True)
    return tuple(Slide(taps, 1, spacing, taps // 2 * spacing, length) for length, taps, spacing in axes)


def size_pair(name: str, value: Size) -> tuple[int, int]:
    """Return (height, width) from one positive integer or two."""
    if isinstance(value, list | tuple):
        return checks.integer_pair(name, value, minimum=1)
    size = checks.integer(name, value, minimum=1)
    return size, size


def padding_sides(padding: Any) -> tuple[Sides, Sides] | tuple[None, None]:
    """Return (top, bottom) and (left, right). For "SAME" both are None: they depend on the grid."""
    match padding:
        case str() if padding.upper() == "SAME":
            return None, None
        case str() if padding.upper() == "VALID":
            amounts = [0] * 4
        case [[0, 0], [top, bottom], [left, right], [0, 0]]:
            amounts = [top, bottom, left, right]
        case [height, width] if _is_flat(padding):
            amounts = [height, height, width, width]
        case [_, _, _, _] if _is_flat(padding):
            amounts = list(padding)
        case str() | [*_]:
            raise ValueError(
                'padding must be "SAME", "VALID", an integer, [height, width], [top, bottom, left, right] '
                f"or [[0, 0], [top, bottom], [left, right], [0, 0]], got {padding!r}"
            )
        case _:
            amounts = [padding] * 4
    top, bottom, left, right = (checks.integer("padding", amount, minimum=0) for amount in amounts)
    return (top, bottom), (left, right)


def _is_flat(entries: Sequence[object]) -> bool:
    return not any(isinstance(entry, Sequence) for entry in entries)
