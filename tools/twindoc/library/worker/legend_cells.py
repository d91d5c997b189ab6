"""A tensor's cells, one by one, in whichever library it comes from."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from .adapters import Adapter, adapter_for

Index = tuple[int, ...]


class Cells:
    """`values` has the stored cells: all of a dense tensor's, and a sparse tensor's active ones."""

    def __init__(self, tensor: Any) -> None:
        adapter = adapter_for(tensor)
        assert adapter
        self.adapter: Adapter = adapter
        self.tensor = tensor
        self.shape = adapter.shape(tensor)
        self.dtype = adapter.dtype(tensor)
        self._sparse = _as_coo(adapter, tensor)
        self.sparse_axes = 0
        if self._sparse is None:
            self._places = {index: index for index in indices(self.shape)}
            stored = adapter.values(tensor)
        else:
            coordinates = adapter.values(self._sparse.indices())
            self.sparse_axes = len(coordinates)
            self._places = {
                (*site, *inner): (row, *inner)
                for row, site in enumerate(zip(*coordinates))  # noqa: B905 - Python 3.9
                for inner in indices(self.shape[self.sparse_axes :])
            }
            stored = adapter.values(self._sparse.values()) if self._places else []
        self.values = {index: _at(stored, place) for index, place in self._places.items()}

    def copy(self, change: tuple[Index, Any] | None = None) -> Any:
        """A new tensor, which an in-place op may spoil, with one cell changed or none."""
        stored = self.tensor if self._sparse is None else self._sparse.values()
        library = self.adapter.library
        fresh = (
            library.array(stored) if self.adapter.name == "numpy" else self.adapter.cast(stored, self.dtype)
        )
        if change:
            fresh[self._places[change[0]]] = change[1]
        if self._sparse is None:
            return fresh
        if self.adapter.name == "paddle":
            coo = library.sparse.sparse_coo_tensor(self._sparse.indices(), fresh, self.shape)
            return coo if self.tensor.is_sparse_coo() else coo.to_sparse_csr()
        coo = library.sparse_coo_tensor(self._sparse.indices(), fresh, self.shape).coalesce()
        return coo.to_sparse(layout=self.tensor.layout)


def indices(shape: list[int]) -> Iterator[Index]:
    return itertools.product(*map(range, shape))


def _at(nested: Any, index: Index) -> Any:
    for position in index:
        nested = nested[position]
    return nested


def _as_coo(adapter: Adapter, tensor: Any) -> Any:
    """None for a dense tensor."""
    if adapter.name == "torch" and tensor.layout != adapter.library.strided:
        return tensor.detach().to_sparse_coo().coalesce()
    if adapter.name == "paddle" and tensor.is_sparse():
        return tensor if tensor.is_sparse_coo() else tensor.to_sparse_coo(len(tensor.shape))
    return None
