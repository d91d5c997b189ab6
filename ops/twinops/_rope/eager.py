"""The rotation in torch ops: out = partners * signed_sin + x * cos.

Arithmetic on half a row, or on every other element, is slow. So the partners are put in place once, in
the output itself, and the arithmetic runs there on whole rows.
"""

import functools

import torch
from torch import Tensor

from twinops._precision import working_dtype
from twinops._rope.operands import Angles, Mode
from twinops._rope.tables import spread


def rotate(x: Tensor, angles: Angles, mode: Mode, out: Tensor) -> None:
    dtype = working_dtype(x.dtype)
    if dtype != x.dtype:
        wide_out = torch.empty_like(out, dtype=dtype)
        rotate(x.to(dtype), Angles(angles.sin.to(dtype), angles.cos.to(dtype), angles.rows), mode, wide_out)
        out.copy_(wide_out)
        return
    sin, cos = (_per_token(table, angles.rows, mode.time_major) for table in (angles.sin, angles.cos))
    signed_sin = sin * _signs(x.shape[3], mode.interleaved, dtype, x.device)
    if mode.transposed:
        signed_sin = _partners(signed_sin, mode.interleaved, out=sin.new_empty(sin.shape))
    _partners(x, mode.interleaved, out).mul_(signed_sin).addcmul_(x, cos)


def _per_token(table: Tensor, rows: Tensor | None, time_major: bool) -> Tensor:
    """Shape a table so that it broadcasts against the input."""
    width = table.shape[-1]
    if rows is None:
        return table.reshape(-1, 1, 1, width) if time_major else table.reshape(-1, 1, width)
    rows = rows.t() if time_major else rows
    return table.reshape(-1, width).index_select(0, rows.flatten()).view(*rows.shape, 1, width)


def _partners(x: Tensor, interleaved: bool, out: Tensor) -> Tensor:
    """Write `x` to the contiguous `out` with the two elements of each pair swapped."""
    if interleaved:
        # Building complex numbers is torch's fastest way to interleave two tensors.
        torch.complex(x[..., 1::2], x[..., ::2], out=out.view(out.dtype.to_complex()))
    else:
        halves = (-1, 2, x.shape[-1] // 2)
        torch.index_select(x.reshape(halves), 1, _second_then_first(x.device), out=out.view(halves))
    return out


@functools.cache
def _signs(width: int, interleaved: bool, dtype: torch.dtype, device: torch.device) -> Tensor:
    ones = torch.ones(width // 2, dtype=dtype, device=device)
    return spread(-ones, ones, interleaved)


@functools.cache
def _second_then_first(device: torch.device) -> Tensor:
    return torch.tensor([1, 0], device=device)
