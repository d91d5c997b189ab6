"""The rotation in torch ops: out = partners * signed_sin + x * cos.

Arithmetic on half a row, or on every other element, is slow. So the partners are put in place once, in
the output itself, and the arithmetic runs there on whole rows.
"""

import torch
from torch import Tensor

from twinops import _streams
from twinops._precision import working_dtype
from twinops._rope.operands import Angles, Mode
from twinops._rope.pairing import join


def rotate(x: Tensor, angles: Angles, mode: Mode, out: Tensor) -> None:
    dtype = working_dtype(x.dtype)
    if dtype != x.dtype:
        wide_out = torch.empty_like(out, dtype=dtype)
        rotate(x.to(dtype), angles, mode, wide_out)
        out.copy_(wide_out)
        return
    sin, cos = angles.per_token(mode.time_major)
    if cos.dtype != dtype:
        cos = cos.to(dtype)
    signed_sin = sin * _signs(x.device, x.shape[3], mode.interleaved, dtype)
    if mode.transposed:
        signed_sin = _partners(signed_sin, mode.interleaved, out=signed_sin.new_empty(sin.shape))
    _partners(x, mode.interleaved, out).mul_(signed_sin).addcmul_(x, cos)


def _partners(x: Tensor, interleaved: bool, out: Tensor) -> Tensor:
    """Write `x` to the contiguous `out` with the two elements of each pair swapped."""
    if interleaved:
        # Building complex numbers is torch's fastest way to interleave two tensors.
        lo, hi = x.view(*x.shape[:-1], -1, 2).unbind(-1)
        torch.complex(hi, lo, out=out.view(out.dtype.to_complex()))
    else:
        halves = (-1, 2, x.shape[-1] // 2)
        torch.index_select(x.reshape(halves), 1, _second_then_first(x.device), out=out.view(halves))
    return out


@_streams.cached
def _signs(device: torch.device, width: int, interleaved: bool, dtype: torch.dtype) -> Tensor:
    ones = torch.ones(width // 2, dtype=dtype, device=device)
    return join(-ones, ones, interleaved)


@_streams.cached
def _second_then_first(device: torch.device) -> Tensor:
    return torch.arange(1, -1, -1, device=device)  # a CUDA graph could not capture a copy from the host
