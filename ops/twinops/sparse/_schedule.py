"""The order in which the pairs are worked through.

Adding each product into its output row is slow, as it reads and writes the row once for every tap.
So the outputs are cut into blocks. A block's products are written tap by tap into one buffer that
stays in the cache, and then each output row sums its own "bag" of them in a single pass.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

# A tap that reads this share of the inputs multiplies the others too, which is cheaper than gathering.
_SHARE_READ_IN_PLACE = 0.95
# A lone block is the output itself. Up to this many, the copy saved outweighs the larger buffer.
_BLOCKS_TO_MERGE = 3


class Block(NamedTuple):
    """Tap `t` multiplies the input rows `sources[t]` and appends `lengths[t]` products to the buffer.

    The `i`-th of the `outputs` then sums the products `bags[bag_starts[i]:bag_starts[i + 1]]`.
    """

    outputs: slice
    sources: tuple[Tensor | slice, ...]
    lengths: list[int]
    bags: Tensor
    bag_starts: Tensor


class _Runs(NamedTuple):
    """One tap's work: what it multiplies in each block, and each pair's place among all its products."""

    sources: Sequence[Tensor | slice]
    bounds: Tensor
    places: Tensor


def pairs_per_tap(device: torch.device) -> int:
    """The rows of one matrix product. A CPU wants them in its cache; a GPU wants few launches."""
    return 2**10 if device.type == "cpu" else 2**17


def blocks(sources: Tensor, targets: Tensor, counts: list[int], inputs: int, outputs: int) -> list[Block]:
    """The arguments are the fields of `Pairs`, with at least one pair."""
    bag_starts = pad(targets.bincount(minlength=outputs).cumsum(0), (1, 0))
    budget = len(counts) * pairs_per_tap(targets.device)
    if len(targets) <= _BLOCKS_TO_MERGE * budget:
        budget = len(targets)
    edges = torch.searchsorted(
        bag_starts, torch.arange(0, len(targets) + budget, budget, device=targets.device)
    )
    edges[-1] = outputs

    tap_sources, tap_targets = sources.split_with_sizes(counts), targets.split_with_sizes(counts)
    cuts = torch.stack([torch.searchsorted(rows, edges) for rows in tap_targets])
    runs = [_runs(rows, tap_cuts, inputs) for rows, tap_cuts in zip(tap_sources, cuts, strict=True)]
    bounds = torch.stack([tap.bounds for tap in runs])
    places = torch.cat([tap.places for tap in runs])
    bags = _bags(tap_targets, _buffer_rows(places, bounds, cuts), bag_starts)

    spans = itertools.pairwise(edges.tolist())
    block_sources = zip(*(tap.sources for tap in runs), strict=True)
    block_lengths = bounds.diff().t().tolist()
    block_bags = bags.split_with_sizes(cuts.diff().sum(0).tolist())
    schedule = []
    for (first, end), rows, lengths, bag in zip(spans, block_sources, block_lengths, block_bags, strict=True):
        starts = bag_starts[first : end + 1]
        schedule.append(Block(slice(first, end), rows, lengths, bag, starts - starts[0]))
    return schedule


def _runs(sources: Tensor, cuts: Tensor, inputs: int) -> _Runs:
    """Cut one tap's `sources` into blocks."""
    if len(sources) < _SHARE_READ_IN_PLACE * inputs:
        gathered = sources.split_with_sizes(cuts.diff().tolist())
        return _Runs(gathered, cuts, places=torch.arange(len(sources), device=sources.device))
    bounds = pad(sources, (0, 1), value=inputs).index_select(0, cuts)
    in_place = [slice(start, stop) for start, stop in itertools.pairwise(bounds.tolist())]
    return _Runs(in_place, bounds, places=sources)


def _buffer_rows(places: Tensor, bounds: Tensor, cuts: Tensor) -> Tensor:
    """For every pair, its row in its block's buffer. `bounds` and `cuts` are [taps, blocks + 1]."""
    run_ends_in_buffer = bounds.diff().cumsum(0)
    shifts = run_ends_in_buffer - bounds[:, 1:]
    return shifts.flatten().repeat_interleave(cuts.diff().flatten(), output_size=len(places)).add_(places)


def _bags(targets: Sequence[Tensor], buffer_rows: Tensor, bag_starts: Tensor) -> Tensor:
    """Sort `buffer_rows` by target. Counting does it in linear time, as no tap has a target twice."""
    next_free = bag_starts.clone()
    slots = []
    for tap_targets in targets:
        slots.append(next_free.index_select(0, tap_targets))
        next_free.scatter_(0, tap_targets, slots[-1] + 1)
    return torch.empty_like(buffer_rows).scatter_(0, torch.cat(slots), buffer_rows)
