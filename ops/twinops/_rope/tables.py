"""The standard tables of sines and cosines, for a caller who brings none."""

import torch
from torch import Tensor

from twinops import _streams
from twinops._precision import working_dtype
from twinops._rope.operands import Angles, Mode
from twinops._rope.pairing import join


def at_positions(x: Tensor, position_ids: Tensor, base: float, mode: Mode) -> Angles:
    """Each token gets a row of its own, so a far position costs no more than a near one."""
    rows = torch.arange(position_ids.numel(), device=x.device).view(position_ids.shape)
    sin, cos = _tables(position_ids.flatten(), x.shape[3], base, mode.interleaved, working_dtype(x.dtype))
    return Angles(sin, cos, rows)


def in_order(x: Tensor, base: float, mode: Mode, *, cached: bool) -> Angles:
    """The tables for the positions 0, 1, 2 and so on."""
    length = x.shape[0 if mode.time_major else 1]
    build = _cached_leading if cached else _leading
    sin, cos = build(x.device, length, x.shape[3], base, mode.interleaved, working_dtype(x.dtype))
    return Angles(sin, cos, rows=None)


def _leading(
    device: torch.device, length: int, width: int, base: float, interleaved: bool, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    return _tables(torch.arange(length, device=device), width, base, interleaved, dtype)


_cached_leading = _streams.cached(_leading)  # every layer of a model asks for the same tables


def _tables(
    positions: Tensor, width: int, base: float, interleaved: bool, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    # In float32 the angle at position 100,000 would be off by thousandths of a radian.
    device = positions.device
    if device.type == "mps":  # which has no float64
        positions = positions.cpu()
    exponents = torch.arange(0, width, 2, dtype=torch.float64, device=positions.device) / -width
    angles = torch.outer(positions.double(), base**exponents)
    sin = angles.sin().to(dtype).to(device)
    cos = angles.cos().to(dtype).to(device)
    return join(sin, sin, interleaved), join(cos, cos, interleaved)
