"""Sliding windows along one axis."""

from typing import Any

import torch
from torch import Tensor

from twinops import _checks as checks
from twinops import _tracing
from twinops._precision import working_dtype

Window = tuple[int, int, int]  # axis, size, step


def unfold(x: Tensor, axis: int, size: int, step: int) -> Tensor:
    r"""Slide a window along one axis of ``x`` and return all the windows.

    An axis of length :math:`n` becomes :math:`\lfloor (n - size) / step \rfloor + 1` windows, and a new
    last axis holds the elements of each window. A tail too short for a window is dropped.

    .. math::

        out[\ldots, w, \ldots, t] = x[\ldots, w \cdot step + t, \ldots]

    For a 1-D ``x``, that is :math:`out[w, t] = x[w \cdot step + t]`.

    The result is a view: it shares memory with ``x``, so a write to either shows in the other. Where
    windows overlap, their gradients add up; an element in no window gets a gradient of 0.

    Args:
        x (Tensor): The input, of any shape and dtype. A 0-D Tensor counts as one axis of length 1 and
            gives a result of shape ``[size]``.
        axis (int): The axis to slide along. A negative value counts from the last axis.
        size (int): The length of a window, from 0 to the length of the axis.
        step (int): The distance between the starts of two neighbouring windows, at least 1.

    Returns:
        Tensor: The windows, with the dtype of ``x`` and one more axis.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> x = torch.arange(8.0, requires_grad=True)
            >>> windows = twinops.unfold(x, axis=0, size=3, step=2)
            >>> print(windows.detach())
            tensor([[0., 1., 2.],
                    [2., 3., 4.],
                    [4., 5., 6.]])
            >>> # 2 and 4 are in two windows; 7 is in none.
            >>> windows.sum().backward()
            >>> print(x.grad)
            tensor([1., 1., 2., 1., 2., 1., 1., 0.])
    """
    checks.dense_tensor("x", x)
    shape = x.shape or (1,)
    axis = checks.axis_among(len(shape), axis)
    size = checks.integer("size", size, minimum=0)
    step = checks.integer("step", step, minimum=1)
    if size > shape[axis]:
        raise ValueError(f"size must be at most {shape[axis]}, the length of axis {axis}, got {size}")
    if step < size and x.requires_grad and working_dtype(x.dtype) != x.dtype:
        return _unfold_16_bits(x, (axis, size, step))  # gradients add up across overlapping windows
    return x.unfold(axis, size, step)


def _unfold_16_bits(x: Tensor, window: Window) -> Tensor:
    """`Tensor.unfold` whose gradient is summed in float32; torch's own rounds after every addition."""
    if torch.compiler.is_dynamo_compiling():
        if _tracing.in_func_transform():  # a compiled transform would lose track of writes to the view
            return x.unfold(*window)
        compiled: Tensor = _CompiledWindows.apply(x, *window)  # type: ignore[no-untyped-call]
        return compiled
    # A hook leaves the view torch's own. Autograd forbids writes to a view that a Function made.
    windows, shape = x.unfold(*window), x.shape
    if windows.grad_fn is not None:
        windows.grad_fn.register_hook(lambda _, grads: (_sum_in_float32(grads[0], shape, window),))
    return windows


def _sum_in_float32(grad: Tensor | None, shape: torch.Size, window: Window) -> Tensor | None:
    if grad is None:
        return None
    summed: Tensor = torch.ops.aten.unfold_backward(grad.float(), shape, *window)
    return summed.to(grad.dtype)


class _CompiledWindows(torch.autograd.Function):
    """The same gradient for the compiler, which cannot trace a hook on a node."""

    @staticmethod
    def forward(x: Tensor, axis: int, size: int, step: int) -> Tensor:
        return x.unfold(axis, size, step)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        ctx.shape, ctx.window = inputs[0].shape, inputs[1:]

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, None, None, None]:
        return _sum_in_float32(grad, ctx.shape, ctx.window), None, None, None
