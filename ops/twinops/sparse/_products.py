"""The arithmetic of a sparse convolution: gather rows, multiply by a tap, sum for each output."""

from collections.abc import Sequence

import torch
from torch import Tensor

from twinops.sparse import _huge_pages, _schedule
from twinops.sparse._pairs import Pairs

# Up to here, a CPU adds the products into their rows sooner than it could work out a schedule.
_FEW_PAIRS = 2**13


def convolve(values: Tensor, taps: Tensor, bias: Tensor | None, pairs: Pairs) -> Tensor:
    """Map `values` [inputs, C] through `taps` [kH * kW, C, M] to [outputs, M]."""
    values, matrices = values.contiguous(), taps.contiguous().unbind()
    few = _FEW_PAIRS if values.is_cpu else 0
    if len(pairs.sources) > few and values.is_floating_point() and taps.shape[2]:
        out = _sum_in_bags(values, matrices, pairs)
    else:
        out = _add_into_rows(values, matrices, pairs)
    return out if bias is None else out.add_(bias)


def correlate(values: Tensor, grad: Tensor, pairs: Pairs) -> Tensor:
    """The gradient of the taps: for each, the sum over its pairs of an input row times a row of `grad`."""
    values, grad = values.contiguous(), grad.contiguous()
    chunk = _schedule.pairs_per_tap(values.device)
    out = values.new_zeros(len(pairs.counts), values.shape[1], grad.shape[1])
    tap_sources = pairs.sources.split_with_sizes(pairs.counts)
    tap_targets = pairs.targets.split_with_sizes(pairs.counts)
    for total, sources, targets in zip(out, tap_sources, tap_targets, strict=True):
        for start in range(0, len(sources), chunk):
            part = slice(start, start + chunk)
            total.addmm_(values.index_select(0, sources[part]).mH, grad.index_select(0, targets[part]))
    if pairs.centre is not None:
        out[pairs.centre].addmm_(values.mH, grad)
    return out


def _add_into_rows(values: Tensor, matrices: Sequence[Tensor], pairs: Pairs) -> Tensor:
    width = matrices[0].shape[1]
    out = _huge_pages.new_rows(values, pairs.outputs, width)
    if pairs.centre is None:
        out.zero_()
    else:
        torch.mm(values, matrices[pairs.centre], out=out)
    products = values.new_empty(len(pairs.sources), width)
    _multiply(values, pairs.sources.split_with_sizes(pairs.counts), matrices, pairs.counts, products)
    return out.index_add_(0, pairs.targets, products)


def _sum_in_bags(values: Tensor, matrices: Sequence[Tensor], pairs: Pairs) -> Tensor:
    width = matrices[0].shape[1]
    buffer = values.new_empty(max(sum(block.lengths) for block in pairs.blocks), width)

    def sum_block(block: _schedule.Block) -> Tensor:
        _multiply(values, block.sources, matrices, block.lengths, buffer[: sum(block.lengths)])
        sums, *_ = torch.embedding_bag(buffer, block.bags, block.bag_starts, include_last_offset=True)
        return sums if pairs.centre is None else sums.addmm_(values[block.outputs], matrices[pairs.centre])

    if len(pairs.blocks) == 1:
        return sum_block(pairs.blocks[0])
    out = _huge_pages.new_rows(values, pairs.outputs, width)
    for block in pairs.blocks:
        out[block.outputs] = sum_block(block)
    return out


def _multiply(
    values: Tensor,
    sources: Sequence[Tensor | slice],
    matrices: Sequence[Tensor],
    lengths: list[int],
    out: Tensor,
) -> None:
    """Write each tap's products to `out`, one tap after another."""
    for rows, matrix, length, products in zip(
        sources, matrices, lengths, out.split_with_sizes(lengths), strict=True
    ):
        if length:
            gathered = values[rows] if isinstance(rows, slice) else values.index_select(0, rows)
            torch.mm(gathered, matrix, out=products)
