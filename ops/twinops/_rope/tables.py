"""The sines and cosines of each token."""

from typing import NamedTuple

import torch
from torch import Tensor

from twinops._precision import working_dtype


class Angles(NamedTuple):
    """Tables [L, D], and the row [B, S] of each token. With no rows, token `s` reads row `s`."""

    sin: Tensor
    cos: Tensor
    rows: Tensor | None


def given(sin: Tensor, cos: Tensor, position_ids: Tensor | None) -> Angles:
    return Angles(sin.detach().flatten(0, -2), cos.detach().flatten(0, -2), position_ids)


def computed(q: Tensor, position_ids: Tensor | None, base: float, interleaved: bool) -> Angles:
    """Tables for a batch-major `q`. With `position_ids` each token gets a row, however far its position."""
    _, length, _, width = q.shape
    if position_ids is None:
        positions, rows = torch.arange(length, device=q.device), None
    else:
        positions = position_ids.flatten()
        rows = torch.arange(len(positions), device=q.device).view(position_ids.shape)
    # In float32 the angle at position 100,000 would be off by thousandths of a radian.
    exponents = torch.arange(0, width, 2, dtype=torch.float64, device=q.device) / -width
    angles = torch.outer(positions.double(), float(base) ** exponents)

    def table(per_pair: Tensor) -> Tensor:
        return torch.stack([per_pair.to(working_dtype(q.dtype))] * 2, dim=2 if interleaved else 1).flatten(1)

    return Angles(table(angles.sin()), table(angles.cos()), rows)
