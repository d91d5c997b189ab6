"""What the implementations of the rotation take besides the input."""

from typing import NamedTuple

from torch import Tensor


class Angles(NamedTuple):
    """Tables [L, D] or [1, L, 1, D], and each token's row [B, S]. With no rows, token `s` reads row `s`."""

    sin: Tensor
    cos: Tensor
    rows: Tensor | None

    def per_token(self, time_major: bool) -> tuple[Tensor, Tensor]:
        """Return the sines and the cosines, shaped to broadcast against the input."""
        return _per_token(self.sin, self.rows, time_major), _per_token(self.cos, self.rows, time_major)


class Mode(NamedTuple):
    """How to read the input, and whether to apply the transposed map, which is the gradient."""

    interleaved: bool
    time_major: bool
    transposed: bool = False


def _per_token(table: Tensor, rows: Tensor | None, time_major: bool) -> Tensor:
    if rows is not None:
        rows = rows.t() if time_major else rows
        return table.flatten(0, -2).index_select(0, rows.flatten()).view(*rows.shape, 1, table.shape[-1])
    if time_major:
        return table.flatten(0, -2)[:, None, None]
    return table.unsqueeze(1) if table.dim() == 2 else table
