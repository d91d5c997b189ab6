"""The differentiable rotation, on whichever implementation suits the device."""

import functools
import importlib.util
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from twinops._rope import eager
from twinops._rope.operands import Angles, Mode


def rotate(x: Tensor, angles: Angles, mode: Mode) -> Tensor:
    if x.requires_grad and torch.is_grad_enabled():
        recorded: Tensor = _Rotate.apply(x, angles, mode)  # type: ignore[no-untyped-call]
        return recorded
    out = x.new_empty(x.shape)
    if out.numel():
        _implementation(x.device.type)(x, angles, mode, out)
    return out


@functools.cache
def _implementation(device_type: str) -> Callable[[Tensor, Angles, Mode, Tensor], None]:
    if device_type == "cuda" and importlib.util.find_spec("triton"):
        from twinops._rope import fused

        return fused.rotate
    return eager.rotate


class _Rotate(torch.autograd.Function):
    """The map is linear, so its gradient is the transposed map and the input need not be saved."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, angles: Angles, mode: Mode) -> Tensor:
        ctx.save_for_backward(*angles)
        ctx.gradient_mode = mode._replace(transposed=not mode.transposed)
        return rotate(x, angles, mode)  # autograd is off in here

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        return rotate(grad, Angles(*ctx.saved_tensors), ctx.gradient_mode), None, None
