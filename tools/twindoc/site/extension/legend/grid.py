"""Where a tensor's cells go: two axes make a grid, and any others make a grid of such grids."""

from collections.abc import Sequence
from math import ceil

from twindoc.site.extension.legend.facts import Index, Panel

CELL = 28
GAP = 12  # between blocks
HEADER = 16  # above a block, for its index
LABEL_LETTER = 6  # the widths of a letter
CODE_LETTER = 8
_PADDING = 6
WIDE = 560  # more than this would take much scrolling on a phone


class Grid:
    def __init__(self, panel: Panel, names: Sequence[str]) -> None:
        axes = list(range(len(panel.shape)))
        if {"H", "W"} <= set(names):
            inner = [names.index("H"), names.index("W")]
        elif panel.sparse_axes >= 2:  # its sites are the picture
            inner = axes[: panel.sparse_axes][-2:]
        elif len(axes) == 4 and panel.shape[2:] == [1, 1] != panel.shape[:2]:  # not a heap of single cells
            inner = axes[:2]
        else:
            inner = axes[-2:]
        self.inner = inner  # the axes that run down and across a block; a single one runs across
        self.outer = [axis for axis in axes if axis not in inner]  # the axes that pick a block
        self.shape = panel.shape
        self._last_index = tuple(length - 1 for length in panel.shape)
        longest = max((len(cell.value or "") for cell in panel.cells.values()), default=0)
        self.cell_width = max(CELL, CODE_LETTER * longest + _PADDING)

    def _lengths(self, axes: list[int]) -> tuple[int, int]:
        *_, rows, columns = 1, 1, *(self.shape[axis] for axis in axes)
        return rows, columns

    def _block_step(self) -> tuple[int, int]:
        rows, columns = self._lengths(self.inner)
        width = max(columns * self.cell_width, LABEL_LETTER * len(self.block_label(self._last_index)))
        return width + GAP, rows * CELL + GAP + HEADER * bool(self.outer)

    def _blocks_per_line(self) -> int:
        columns = self._lengths(self.outer)[1]
        fit = max(1, (WIDE + GAP) // self._block_step()[0])
        lines = max(1, ceil(columns / fit))
        return max(1, ceil(columns / lines))

    def block_label(self, index: Index) -> str:
        """As one would index the tensor to get the block."""
        if not self.outer:
            return ""
        parts = [str(position) if axis in self.outer else ":" for axis, position in enumerate(index)]
        return f"[{','.join(parts)}]"

    def starts_block(self, index: Index) -> bool:
        return bool(self.outer) and not any(index[axis] for axis in self.inner)

    def corner(self, index: Index) -> tuple[int, int]:
        *_, block_row, block_column = 0, 0, *(index[axis] for axis in self.outer)
        *_, row, column = 0, 0, *(index[axis] for axis in self.inner)
        per_line = self._blocks_per_line()
        line = block_row * ceil(self._lengths(self.outer)[1] / per_line) + block_column // per_line
        across, down = self._block_step()
        x = block_column % per_line * across + column * self.cell_width
        return x, line * down + HEADER * bool(self.outer) + row * CELL

    @property
    def size(self) -> tuple[int, int]:
        if 0 in self.shape:
            return CELL, CELL
        bottom = self.corner(self._last_index)[1] + CELL
        return self._blocks_per_line() * self._block_step()[0] - GAP, bottom
