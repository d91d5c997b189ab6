"""The arithmetic of a sparse convolution: gather rows, multiply by a tap, add into the output."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from twinops.sparse._pairs import Pairs

# Elements gathered at a time. A CPU wants them in its L2 cache; a GPU wants few launches.
_CPU_CHUNK = 2**16
_GPU_CHUNK = 2**26


def convolve(values: Tensor, taps: Tensor, pairs: Pairs) -> Tensor:
    """Map `values` [inputs, C] through `taps` [kH * kW, C, M] to [outputs, M]."""
    out: Tensor = _Convolve.apply(values, taps, pairs)  # type: ignore[no-untyped-call]
    return out


class _Convolve(torch.autograd.Function):
    """Saves only its inputs, where autograd would keep a gathered row for every pair."""

    @staticmethod
    def forward(ctx: Any, values: Tensor, taps: Tensor, pairs: Pairs) -> Tensor:
        ctx.save_for_backward(values, taps)
        ctx.pairs = pairs
        return _sum_products(values.contiguous(), taps, pairs)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        values, taps = ctx.saved_tensors
        needs_values, needs_taps, _ = ctx.needs_input_grad
        grad = grad.contiguous()
        return (
            convolve(grad, taps.mH, ctx.pairs.reversed()) if needs_values else None,
            _tap_gradients(values.contiguous(), grad, ctx.pairs) if needs_taps else None,
            None,
        )


def _sum_products(values: Tensor, taps: Tensor, pairs: Pairs) -> Tensor:
    matrices = taps.unbind()
    out = values.new_zeros(pairs.outputs, taps.shape[2])
    for tap, sources, targets in _chunks(pairs, max(taps.shape[1:]), values.device):
        out.index_add_(0, targets, values.index_select(0, sources) @ matrices[tap])
    return out


def _tap_gradients(values: Tensor, grad: Tensor, pairs: Pairs) -> Tensor:
    sums = [values.new_zeros(values.shape[1], grad.shape[1])] * len(pairs.sources)
    for tap, sources, targets in _chunks(pairs, max(sums[0].shape), values.device):
        sums[tap] = sums[tap].addmm(values.index_select(0, sources).mH, grad.index_select(0, targets))
    return torch.stack(sums)


def _chunks(pairs: Pairs, width: int, device: torch.device) -> Iterator[tuple[int, Tensor, Tensor]]:
    """Cut every tap into equally many pieces, and visit the taps in turn while their rows are in cache."""
    budget = _CPU_CHUNK if device.type == "cpu" else _GPU_CHUNK
    lengths = [sources.shape[0] for sources in pairs.sources]
    pieces = 1 + max(lengths) * width // budget
    for piece in range(pieces):
        for tap, length in enumerate(lengths):
            start, stop = length * piece // pieces, length * (piece + 1) // pieces
            if start < stop:
                yield tap, pairs.sources[tap][start:stop], pairs.targets[tap][start:stop]
