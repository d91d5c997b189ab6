"""The products under autograd. The gradients of each are made of the two, and so are differentiable too."""

from typing import Any

import torch
from torch import Tensor

from twinops import _tracing
from twinops._uncompiled import uncompiled
from twinops.sparse import _coo, _products
from twinops.sparse._pairs import Pairs
from twinops.sparse._transforms import ReverseOnly


def convolve(values: Tensor, taps: Tensor, bias: Tensor | None, pairs: Pairs) -> Tensor:
    run = _Convolve.apply if _tracing.is_differentiated(values, taps, bias) else _products.convolve
    return run(values, taps, bias, pairs)


def _convolve_back(grad: Tensor, taps: Tensor, pairs: Pairs) -> Tensor:
    if pairs.centre is None:
        return convolve(grad, taps.mH, None, pairs.reversed)
    return convolve(grad, taps.flip(0).mH, None, pairs)  # each tap's pairs are its mirror's, reversed


def _correlate(values: Tensor, grad: Tensor, pairs: Pairs) -> Tensor:
    run = _Correlate.apply if _tracing.is_differentiated(values, grad) else _products.correlate
    return run(values, grad, pairs)


class _Convolve(ReverseOnly):
    """Saves only its inputs, where autograd would keep a gathered row for every pair."""

    @staticmethod
    def forward(values: Tensor, taps: Tensor, bias: Tensor | None, pairs: Pairs) -> Tensor:
        return _products.convolve(values, taps, bias, pairs)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        values, taps, _, ctx.pairs = inputs
        ctx.save_for_backward(values, taps)

    @staticmethod
    @uncompiled
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        if torch.is_grad_enabled():
            _coo.keep_graph_through_constructors(ctx)
        values, taps = ctx.saved_tensors
        needs_values, needs_taps, needs_bias, _ = ctx.needs_input_grad
        grad = grad.contiguous()
        return (
            _convolve_back(grad, taps, ctx.pairs) if needs_values else None,
            _correlate(values, grad, ctx.pairs) if needs_taps else None,
            grad.sum(0) if needs_bias else None,
            None,
        )


class _Correlate(ReverseOnly):
    @staticmethod
    def forward(values: Tensor, grad: Tensor, pairs: Pairs) -> Tensor:
        return _products.correlate(values, grad, pairs)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        values, grad, ctx.pairs = inputs
        ctx.save_for_backward(values, grad)

    @staticmethod
    @uncompiled
    def backward(ctx: Any, taps: Tensor) -> tuple[Tensor | None, ...]:
        values, grad = ctx.saved_tensors
        needs_values, needs_grad, _ = ctx.needs_input_grad
        return (
            _convolve_back(grad, taps, ctx.pairs) if needs_values else None,
            convolve(values, taps, None, ctx.pairs) if needs_grad else None,
            None,
        )
