"""The differentiable rotation, on whichever implementation suits the device."""

import functools
import importlib.util
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from twinops._rope import eager
from twinops._rope.tables import Angles


def rotate(x: Tensor, angles: Angles, interleaved: bool, transposed: bool = False) -> Tensor:
    """Rotate `x` [B, S, heads, D]. The map is linear, so its gradient is the `transposed` map."""
    if x.requires_grad and torch.is_grad_enabled():
        out: Tensor = _Rotate.apply(x, *angles, interleaved, transposed)  # type: ignore[no-untyped-call]
        return out
    return _compute(x, angles, interleaved, transposed)


def _compute(x: Tensor, angles: Angles, interleaved: bool, transposed: bool) -> Tensor:
    batch, length, heads, width = x.shape
    # Keep the order of the first two axes in memory, so that time-major data stays contiguous.
    row = heads * width
    outer_strides = (row, batch * row) if x.stride(0) < x.stride(1) else (length * row, row)
    out = x.new_empty_strided(x.shape, (*outer_strides, width, 1))
    if out.numel():
        _implementation(x.device.type)(x, angles, interleaved, transposed, out)
    return out


@functools.cache
def _implementation(device_type: str) -> Callable[[Tensor, Angles, bool, bool, Tensor], None]:
    if device_type == "cuda" and importlib.util.find_spec("triton"):
        from twinops._rope import fused

        return fused.rotate
    return eager.rotate


class _Rotate(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any,
        x: Tensor,
        sin: Tensor,
        cos: Tensor,
        rows: Tensor | None,
        interleaved: bool,
        transposed: bool,
    ) -> Tensor:
        ctx.save_for_backward(sin, cos, rows)
        ctx.interleaved, ctx.transposed = interleaved, transposed
        return _compute(x, Angles(sin, cos, rows), interleaved, transposed)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        grad_x = rotate(grad, Angles(*ctx.saved_tensors), ctx.interleaved, not ctx.transposed)
        return grad_x, None, None, None, None, None
