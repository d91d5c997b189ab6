"""Finds where each output cell came from, knowing nothing of the op.

Values cannot tell: they repeat, and a zero may be data or padding. So each input cell is changed
in turn, and the call is made again. An output cell that changes depends on that cell; one that
takes on the new value was moved from it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from .cells import Cells, Index

Cell = tuple[int, Index]  # which tensor, and where in it
Run = Callable[[list[Any]], list[Cells]]

_FAR = 101  # a value that no index of a drawable tensor can take
_NEAR = 1 / 64  # a relative step that even bfloat16 can hold


def trace(inputs: list[Cells], outputs: list[Cells], run: Run) -> dict[Cell, list[Cell]]:
    """The sources of the output cells that have any. Indices, masks and weights are not sources."""
    # Each source, and how often its value came through.
    depends: dict[Cell, Counter[Cell]] = defaultdict(Counter)
    for source, value, changed in _experiments(inputs, run):
        for number, (before, after) in enumerate(zip(outputs, changed)):
            for index, old in before.values.items():
                new = after.values.get(index, old)
                if not _same(old, new):
                    follows = _same(new, value) and _same(old, inputs[source[0]].values[source[1]])
                    depends[number, index][source] += follows

    moved: dict[Cell, Cell] = {}
    uses: Counter[Cell] = Counter()  # among equal values, as after a sort, each takes its own
    for cell, sources in sorted(depends.items()):
        best = min(sources, key=lambda source: (-sources[source], source[0], uses[source]))
        if sources[best]:
            moved[cell] = best
            uses[best] += 1
    givers = {source[0] for source in moved.values()}
    computed = {
        cell[0]
        for cell, sources in depends.items()
        if cell not in moved and any(source[0] in givers for source in sources)
    }
    # Beside an output that is only moved data, a computed one is bookkeeping, like a sort's indices.
    if moves := {cell: [source] for cell, source in moved.items() if cell[0] not in computed}:
        return moves

    # The op computes. Its data is the first input that matters, and any other of that shape.
    first = min((source[0] for sources in depends.values() for source in sources), default=0)
    data = {number for number, each in enumerate(inputs) if each.shape == inputs[first].shape}
    found = {cell: [source for source in sources if source[0] in data] for cell, sources in depends.items()}
    return {cell: sources for cell, sources in found.items() if sources}


def _experiments(inputs: list[Cells], run: Run) -> Iterator[tuple[Cell, Any, list[Cells]]]:
    for number, tensor in enumerate(inputs):
        for index, old in tensor.values.items():
            for value in _other_values(old):
                try:
                    arguments = [each.copy((index, value) if each is tensor else None) for each in inputs]
                    stored = Cells(arguments[number]).values[index]  # the dtype may round it
                    yield (number, index), stored, run(arguments)
                except Exception:  # an index out of range, say: that change tells nothing
                    continue


def _other_values(value: Any) -> list[Any]:
    """Two near ones, which keep a sort's order, and a far one."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return ["#"]
    if value != value or abs(value) == float("inf"):
        return [0, 1, _FAR]
    step = 1 if isinstance(value, int) else _NEAR * max(abs(value), 1)
    return [value + step, value - step, _FAR + 2 if value == _FAR else _FAR]


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, bool) != isinstance(other, bool):  # a mask's True is not the data's 1
        return False
    return bool(one == other or (one != one and other != other))
