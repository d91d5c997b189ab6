"""The differentiable rotation: the operator `twinops::rotate`, or the formula where torch must see inside."""

from typing import Any

import torch
from torch import Tensor

from twinops import _tracing
from twinops._rope import formula, kernels, tables
from twinops._rope.operands import Angles, Mode
from twinops._uncompiled import uncompiled

torch.library.define(
    "twinops::rotate",
    "(Tensor x, Tensor? sin, Tensor? cos, Tensor? rows, float base,"
    " bool interleaved, bool time_major, bool transposed) -> Tensor",
)


def rotate(x: Tensor, angles: Angles | None, base: float, mode: Mode) -> Tensor:
    """With no `angles`, the tokens are in order and turn by the standard angles for `base`."""
    if _is_transformed(x):
        if angles is None:
            angles = tables.in_order(x, base, mode, cached=False)
        return formula.rotate(x, angles, mode)
    sin, cos, rows = angles or (None, None, None)
    run = torch.ops.twinops.rotate.default if _needs_dispatcher(x) else _kernel
    out: Tensor = run(x, sin, cos, rows, base, *mode)
    return out


def _is_transformed(x: Tensor) -> bool:
    """A graph should hold torch's own ops, and `torch.library` has no rule for tangents or `torch.func`."""
    in_graph = torch.compiler.is_compiling() or _tracing.in_jit_trace()
    return in_graph or _tracing.in_func_transform() or _tracing.has_tangent(x)


def _needs_dispatcher(x: Tensor) -> bool:
    """Plain inference on a CPU goes round it, as its trip through Python costs a tenth of a 4 MB call."""
    return not _tracing.is_plain_cpu(x) or (x.requires_grad and torch.is_grad_enabled())


@uncompiled
def _kernel(
    x: Tensor, sin: Tensor | None, cos: Tensor | None, rows: Tensor | None, base: float, *flags: bool
) -> Tensor:
    mode = Mode(*flags)
    if sin is None or cos is None:
        return kernels.rotate(x, tables.in_order(x, base, mode, cached=True), mode)
    return kernels.rotate(x, Angles(sin, cos, rows), mode)


def _fake(x: Tensor, *_: object) -> Tensor:
    return x.new_empty(x.shape)


def _setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
    _, sin, cos, rows, ctx.base, interleaved, time_major, transposed = inputs
    ctx.save_for_backward(sin, cos, rows)
    ctx.mode = Mode(interleaved, time_major, not transposed)


def _backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
    """The map is linear, so its gradient is the transposed map and the input need not be saved."""
    sin, cos, rows = ctx.saved_tensors
    angles = None if sin is None else Angles(sin, cos, rows)
    return rotate(grad, angles, ctx.base, ctx.mode), *[None] * 7


torch.library.impl("twinops::rotate", "default", _kernel)
torch.library.register_fake("twinops::rotate", _fake)
torch.library.register_autograd("twinops::rotate", _backward, setup_context=_setup_context)
