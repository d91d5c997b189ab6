"""From cells, which number the whole grid in (n, h, w) order, to rows, which number only active sites."""

from collections.abc import Sequence

import torch
from torch import Tensor

# A table with an entry for every cell is many times faster than sorting or searching. It is used only
# while it stays within a constant factor of the work, so that cost never follows the grid.
_TABLE_ENTRIES_PER_LOOKUP = 64


def number(sites: Tensor, grid: Sequence[int]) -> Tensor:
    """Return the cell of each site."""
    cells, *inner = sites.unbind()
    for coordinates, length in zip(inner, grid[1:], strict=True):
        cells = coordinates.add(cells, alpha=length)
    return cells


def distinct(cells: Tensor, grid_cells: int) -> tuple[Tensor, Tensor]:
    """Return the distinct cells in order, and the row among them of each given cell."""
    if not _table_pays(cells, grid_cells):
        ordered, order = cells.sort(stable=True)  # the stable sort gains most from runs already in order
        active, ordered_rows = ordered.unique_consecutive(return_inverse=True)  # type: ignore[no-untyped-call]
        return active, torch.empty_like(cells).scatter_(0, order, ordered_rows)
    seen = torch.zeros(grid_cells, dtype=torch.bool, device=cells.device).scatter_(0, cells, True)
    active = seen.nonzero().squeeze(1)
    return active, _look_up(active, cells, grid_cells).long()


def find(active: Tensor, cells: Tensor, grid_cells: int) -> Tensor:
    """Return the row of each cell among the sorted `active` cells, or -1 where it is not one of them."""
    if _table_pays(cells, grid_cells):
        return _look_up(active, cells, grid_cells)
    rows = torch.searchsorted(active, cells).clamp_(max=len(active) - 1)
    return rows.masked_fill_(active.index_select(0, rows) != cells, -1)


def _table_pays(cells: Tensor, grid_cells: int) -> bool:
    return grid_cells <= _TABLE_ENTRIES_PER_LOOKUP * len(cells) and grid_cells < 2**31


def _look_up(active: Tensor, cells: Tensor, grid_cells: int) -> Tensor:
    table = torch.full((grid_cells,), -1, dtype=torch.int32, device=cells.device)
    table.scatter_(0, active, torch.arange(len(active), dtype=torch.int32, device=cells.device))
    return table.index_select(0, cells)
