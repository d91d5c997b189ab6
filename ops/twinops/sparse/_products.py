"""The arithmetic of a sparse convolution: gather rows, multiply by a tap, sum for each output."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from twinops.sparse import _schedule
from twinops.sparse._pairs import Pairs
from twinops.sparse._schedule import Block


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
            convolve(grad, taps.mH, ctx.pairs.reversed) if needs_values else None,
            _tap_gradients(values.contiguous(), grad, ctx.pairs) if needs_taps else None,
            None,
        )


def _sum_products(values: Tensor, taps: Tensor, pairs: Pairs) -> Tensor:
    width = taps.shape[2]
    if not pairs.blocks or not width:
        return values.new_zeros(pairs.outputs, width)
    matrices = taps.contiguous().unbind()
    buffer = values.new_empty(max(block.bags.shape[0] for block in pairs.blocks), width)

    def sum_block(block: Block) -> Tensor:
        for tap, sources, products in block.runs:
            rows = values[sources] if isinstance(sources, slice) else values.index_select(0, sources)
            torch.mm(rows, matrices[tap], out=buffer[products])
        return _sum_bags(buffer, block)

    if len(pairs.blocks) == 1:
        return sum_block(pairs.blocks[0])
    out = values.new_empty(pairs.outputs, width)
    for block in pairs.blocks:
        out[block.outputs] = sum_block(block)
    return out


def _sum_bags(products: Tensor, block: Block) -> Tensor:
    if products.is_floating_point():
        return embedding_bag(block.bags, products, block.bag_starts, mode="sum", include_last_offset=True)
    sizes = block.bag_starts.diff()
    sums = products.new_zeros(len(sizes), products.shape[1])
    return sums.index_add_(0, torch.repeat_interleave(sizes), products[block.bags])


def _tap_gradients(values: Tensor, grad: Tensor, pairs: Pairs) -> Tensor:
    chunk = _schedule.pairs_per_tap(values.device)
    gradients = []
    for sources, targets in zip(pairs.sources, pairs.targets, strict=True):
        total = values.new_zeros(values.shape[1], grad.shape[1])
        for start in range(0, len(sources), chunk):
            part = slice(start, start + chunk)
            total.addmm_(values.index_select(0, sources[part]).mH, grad.index_select(0, targets[part]))
        gradients.append(total)
    return torch.stack(gradients)
