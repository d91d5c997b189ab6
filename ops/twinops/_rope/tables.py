"""The standard tables of sines and cosines, for a caller who brings none."""

import functools

import torch
from torch import Tensor

from twinops._precision import working_dtype
from twinops._rope.operands import Angles


def computed(q: Tensor, length: int, position_ids: Tensor | None, base: float, interleaved: bool) -> Angles:
    options = q.shape[3], float(base), interleaved, working_dtype(q.dtype)
    if position_ids is None:
        return Angles(*_leading_tables(length, q.device, *options), rows=None)
    # Each token gets a row of its own, so a far position costs no more than a near one.
    rows = torch.arange(position_ids.numel(), device=q.device).view(position_ids.shape)
    return Angles(*_tables(position_ids.flatten(), *options), rows)


def spread(lo: Tensor, hi: Tensor, interleaved: bool) -> Tensor:
    """Lay out the first and the second elements of the pairs along one axis."""
    return torch.stack([lo, hi], dim=-1 if interleaved else -2).flatten(-2)


@functools.lru_cache(maxsize=4)  # every layer of a model asks for the same tables
@torch.inference_mode(False)  # autograd could not save tables that were first made in inference mode
def _leading_tables(
    length: int, device: torch.device, width: int, base: float, interleaved: bool, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    return _tables(torch.arange(length, device=device), width, base, interleaved, dtype)


def _tables(
    positions: Tensor, width: int, base: float, interleaved: bool, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    # In float32 the angle at position 100,000 would be off by thousandths of a radian.
    exponents = torch.arange(0, width, 2, dtype=torch.float64, device=positions.device) / -width
    angles = torch.outer(positions.double(), base**exponents)
    sin, cos = angles.sin().to(dtype), angles.cos().to(dtype)
    return spread(sin, sin, interleaved), spread(cos, cos, interleaved)
