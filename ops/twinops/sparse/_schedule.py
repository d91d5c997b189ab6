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


class Run(NamedTuple):
    """Input rows that one tap multiplies, and where in the buffer the products go."""

    tap: int
    sources: Tensor | slice
    products: slice


class Block(NamedTuple):
    """The `i`-th of the `outputs` sums the products `bags[bag_starts[i]:bag_starts[i + 1]]`."""

    outputs: slice
    runs: list[Run]
    bags: Tensor
    bag_starts: Tensor


def pairs_per_tap(device: torch.device) -> int:
    """The rows of one matrix product. A CPU wants them in its cache; a GPU wants few launches."""
    return 2**10 if device.type == "cpu" else 2**17


def blocks(sources: Sequence[Tensor], targets: Sequence[Tensor], inputs: int, outputs: int) -> list[Block]:
    all_targets = torch.cat(list(targets))
    total, device = len(all_targets), all_targets.device
    if not total:
        return []
    bag_starts = torch.nn.functional.pad(all_targets.bincount(minlength=outputs).cumsum(0), (1, 0))
    budget = len(targets) * pairs_per_tap(device)
    if total <= budget:  # a small input, for which finding the cuts would cost as much as the products
        runs = _runs(sources, [0] * len(sources), [rows.shape[0] for rows in sources], inputs)
        bags = _bags(targets, torch.arange(total, device=device), bag_starts)
        return [Block(slice(0, outputs), runs, bags, bag_starts)]

    edges = torch.searchsorted(bag_starts, torch.arange(0, total + budget, budget, device=device))
    edges[-1] = outputs
    cuts = torch.stack([torch.searchsorted(tap_targets, edges) for tap_targets in targets])
    bags = _bags(targets, _buffer_rows(cuts.diff(), total), bag_starts)

    schedule = []
    bounds = zip(edges.tolist(), cuts.t().tolist(), strict=True)
    for (first_row, starts), (end_row, stops) in itertools.pairwise(bounds):
        first_pair, end_pair = sum(starts), sum(stops)
        block = Block(
            outputs=slice(first_row, end_row),
            runs=_runs(sources, starts, stops, inputs),
            bags=bags[first_pair:end_pair],
            bag_starts=bag_starts[first_row : end_row + 1] - first_pair,
        )
        schedule.append(block)
    return schedule


def _buffer_rows(run_lengths: Tensor, total: int) -> Tensor:
    """For every pair, tap after tap, its row in its block's buffer. `run_lengths` is [taps, blocks]."""
    lengths = run_lengths.flatten()
    shifts = run_lengths.cumsum(0).flatten() - lengths.cumsum(0)
    return shifts.repeat_interleave(lengths, output_size=total) + torch.arange(total, device=lengths.device)


def _bags(targets: Sequence[Tensor], buffer_rows: Tensor, bag_starts: Tensor) -> Tensor:
    """Sort `buffer_rows` by target. Counting does it in linear time, as no tap has a target twice."""
    next_free = bag_starts.clone()
    places = []
    for tap_targets in targets:
        places.append(next_free.index_select(0, tap_targets))
        next_free.scatter_(0, tap_targets, places[-1] + 1)
    return torch.empty_like(buffer_rows).scatter_(0, torch.cat(places), buffer_rows)


def _runs(sources: Sequence[Tensor], starts: list[int], stops: list[int], inputs: int) -> list[Run]:
    runs, filled = [], 0
    for tap, (tap_sources, start, stop) in enumerate(zip(sources, starts, stops, strict=True)):
        if start < stop:
            # A tap that reads every input reads them in order, so there is nothing to gather.
            rows = slice(start, stop) if tap_sources.shape[0] == inputs else tap_sources[start:stop]
            runs.append(Run(tap, rows, slice(filled, filled + stop - start)))
            filled += stop - start
    return runs
