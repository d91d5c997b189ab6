"""The rotation in torch ops, with the output as the only temporary of the input's size."""

import torch
from torch import Tensor

from twinops._precision import working_dtype
from twinops._rope.tables import Angles


def rotate(x: Tensor, angles: Angles, interleaved: bool, transposed: bool, out: Tensor) -> None:
    dtype = working_dtype(x.dtype)
    sin, cos = (_per_token(table, angles.rows).to(dtype) for table in (angles.sin, angles.cos))
    turn = _turn_neighbours if interleaved else _turn_halves
    if dtype == x.dtype:
        turn(x, sin, cos, transposed, out)
    else:
        wide = torch.empty_like(out, dtype=dtype)
        turn(x.to(dtype), sin, cos, transposed, wide)
        out.copy_(wide)


def _per_token(table: Tensor, rows: Tensor | None) -> Tensor:
    """Shape a table so that it broadcasts over the heads."""
    if rows is not None:
        table = table.index_select(0, rows.flatten()).view(*rows.shape, table.shape[1])
    return table.unsqueeze(-2)


def _turn_halves(x: Tensor, sin: Tensor, cos: Tensor, transposed: bool, out: Tensor) -> None:
    torch.mul(x, cos, out=out)
    (x_lo, x_hi), (sin_lo, sin_hi), (out_lo, out_hi) = (t.tensor_split(2, dim=-1) for t in (x, sin, out))
    out_lo.addcmul_(x_hi, sin_hi if transposed else sin_lo, value=1 if transposed else -1)
    out_hi.addcmul_(x_lo, sin_lo if transposed else sin_hi, value=-1 if transposed else 1)


def _turn_neighbours(x: Tensor, sin: Tensor, cos: Tensor, transposed: bool, out: Tensor) -> None:
    """Strided arithmetic is not vectorised, so swap the neighbours once and compute on whole rows."""
    signed_sin = sin * sin.new_tensor([-1, 1]).repeat(sin.shape[-1] // 2)
    if transposed:
        signed_sin = _swap_neighbours(signed_sin, signed_sin.new_empty(signed_sin.shape))
    _swap_neighbours(x, out).mul_(signed_sin).addcmul_(x, cos)


def _swap_neighbours(x: Tensor, out: Tensor) -> Tensor:
    # Building complex numbers is torch's fastest way to interleave two tensors.
    torch.complex(x[..., 1::2], x[..., ::2], out=out.view(out.dtype.to_complex()))
    return out
