"""A tensor's cells, one by one, in whichever library it comes from."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

from ..adapters import adapter_for

Index = tuple[int, ...]


class Cells:
    """`values` has the stored cells: all of a dense tensor's, and a sparse tensor's active ones."""

    def __init__(self, tensor: Any) -> None:
        adapter = adapter_for(tensor)
        assert adapter
        self._adapter, self._tensor = adapter, tensor
        self.shape = adapter.shape(tensor)
        self.sparse_axes = 0
        if adapter.is_dense(tensor):
            self._stored = tensor
            self._places = {index: index for index in indices(self.shape)}
        else:
            coo = adapter.as_coo(tensor)
            coordinates = adapter.values(coo.indices())
            self.sparse_axes = len(coordinates)
            self._stored = coo.values()
            self._places = {
                (*site, *inner): (row, *inner)
                for row, site in enumerate(zip(*coordinates))
                for inner in indices(self.shape[self.sparse_axes :])
            }
        nested = adapter.values(self._stored) if self._places else []
        self.values = {index: reduce(getitem, place, nested) for index, place in self._places.items()}

    def copy(self, change: tuple[Index, Any] | None = None) -> Any:
        """A new tensor, which an in-place op may spoil, with one cell changed or none."""
        fresh = self._adapter.cast(self._stored, self._adapter.dtype(self._tensor))
        if change:
            index, value = change
            fresh[self._places[index]] = value
        return fresh if self._stored is self._tensor else self._adapter.with_values(self._tensor, fresh)


def indices(shape: list[int]) -> Iterator[Index]:
    return itertools.product(*map(range, shape))
