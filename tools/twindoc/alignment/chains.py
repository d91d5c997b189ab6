"""The best way through a grid of pairs, when both sides must keep their order."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

Cell = tuple[int, int]  # a row and a column: the indexes of a Chinese block and an English one

_REACH = 12  # columns, from the path through the anchors; this keeps a long page's cost in step


def cells_near(anchors: list[Cell], rows: int, columns: int) -> set[Cell]:
    """The cells within reach of the path from corner to corner through the anchors."""
    found = set(anchors)
    for (top, left), (bottom, right) in pairwise([(-1, -1), *anchors, (rows, columns)]):
        for i in range(max(0, top), min(rows, bottom + 1)):
            middle = left + (i - top) * (right - left) // (bottom - top)
            first, last = max(0, left, middle - _REACH), min(columns - 1, right, middle + _REACH)
            found.update((i, j) for j in range(first, last + 1))
    return found


def heaviest_chain(weights: dict[Cell, float]) -> list[Cell]:
    """The cells, each later than the last on both sides, whose weights add up to the most."""
    columns, totals = [-1], [0.0]  # both rise: the best total of a chain that ends in each column
    ends: list[Cell | None] = [None]
    before: dict[Cell, Cell | None] = {}
    for cell in sorted(weights, key=lambda cell: (cell[0], -cell[1])):
        index = bisect_left(columns, cell[1])
        total = totals[index - 1] + weights[cell]
        if columns[index : index + 1] == [cell[1]] and totals[index] >= total:
            continue
        before[cell] = ends[index - 1]
        beaten = slice(index, bisect_right(totals, total, index))
        columns[beaten], totals[beaten], ends[beaten] = [cell[1]], [total], [cell]
    chain, end = [], ends[-1]
    while end:
        chain.append(end)
        end = before[end]
    return chain[::-1]
