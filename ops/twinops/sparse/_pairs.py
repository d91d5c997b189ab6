"""Which input row meets which output row through each tap of the kernel."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from twinops.sparse import _cells, _schedule
from twinops.sparse._geometry import Geometry, Slide


@dataclass(frozen=True, eq=False)
class Pairs:
    """Which input rows each tap carries to which output rows.

    `sources` and `targets` list the pairs tap after tap, `counts[t]` of them for tap `t`, and rise strictly
    within a tap. The `centre` tap, if there is one, carries every row to itself and lists no pair.
    """

    sources: Tensor
    targets: Tensor
    counts: list[int]
    inputs: int
    outputs: int
    centre: int | None = None

    @cached_property
    def blocks(self) -> list[_schedule.Block]:
        return _schedule.blocks(self.sources, self.targets, self.counts, self.inputs, self.outputs)

    @cached_property
    def reversed(self) -> "Pairs":
        return Pairs(self.targets, self.sources, self.counts, self.outputs, self.inputs, self.centre)


def regular(sites: Tensor, batch: int, geometry: Geometry) -> tuple[Tensor, Pairs]:
    """Return the output sites that the sorted input `sites` reach, and the pairs."""
    height, width = (slide.outputs for slide in geometry)
    cells, lands = _landings(sites, geometry)
    kept, sources, counts = _select(lands)
    active, targets = _cells.distinct(cells.flatten().index_select(0, kept), batch * height * width)
    lines = active // width
    images = lines // height
    out_sites = torch.stack([images, lines - images * height, active - lines * width])
    return out_sites, Pairs(sources, targets, counts, sites.shape[1], len(active))


def submanifold(sites: Tensor, batch: int, geometry: Geometry) -> Pairs:
    """Return the pairs among the sorted `sites`, which are both the inputs and the outputs."""
    # A border as wide as the kernel's reach keeps every neighbour inside its own line and image.
    vertical, horizontal = geometry
    height, width = (slide.outputs + slide.before for slide in geometry)
    active = _cells.number(sites, (batch, height, width)).add_(vertical.before * width + horizontal.before)
    steps = [down * width + right for down in _shifts(vertical) for right in _shifts(horizontal)]
    mirrored = vertical.taps % 2 and horizontal.taps % 2
    if mirrored:
        steps = steps[: len(steps) // 2]
    cells = active + active.new_tensor(steps)[:, None]
    grid_cells = (batch * height + 2 * vertical.before) * width + 2 * horizontal.before
    rows = _cells.find(active, cells.flatten(), grid_cells)
    kept, sources, counts = _select(rows.view_as(cells) >= 0)
    targets = rows.index_select(0, kept).long()
    pairs = Pairs(sources, targets, counts, len(active), len(active))
    return _with_mirror_image(pairs) if mirrored else pairs


def _with_mirror_image(half: Pairs) -> Pairs:
    """Add the centre tap and those after it, which mirror those before it with the two rows swapped."""
    sources = torch.cat([half.sources, *reversed(half.targets.split_with_sizes(half.counts))])
    targets = torch.cat([half.targets, *reversed(half.sources.split_with_sizes(half.counts))])
    counts = [*half.counts, 0, *reversed(half.counts)]
    return Pairs(sources, targets, counts, half.inputs, half.outputs, centre=len(half.counts))


def _shifts(slide: Slide) -> list[int]:
    """How far each tap moves an input, before the stride divides it."""
    return [slide.before - tap * slide.dilation for tap in range(slide.taps)]


def _landings(sites: Tensor, geometry: Geometry) -> tuple[Tensor, Tensor]:
    """For every tap and site: the output cell that it feeds, and whether there is one."""
    vertical, horizontal = geometry
    n, h, w = sites.unbind()
    i, lands_i = _along_axis(h, vertical)
    j, lands_j = _along_axis(w, horizontal)
    line_starts = i.add_(n, alpha=vertical.outputs).mul_(horizontal.outputs)
    return (line_starts[:, None] + j).flatten(0, 1), (lands_i[:, None] & lands_j).flatten(0, 1)


def _along_axis(coordinates: Tensor, slide: Slide) -> tuple[Tensor, Tensor]:
    """Solve the slide's equation for the output. Where it has no solution, give a harmless one."""
    scaled = coordinates + coordinates.new_tensor(_shifts(slide))[:, None]
    if slide.stride == 1:
        outputs = scaled.clamp(0, slide.outputs - 1)
        return outputs, outputs == scaled
    outputs = (scaled // slide.stride).clamp_(0, slide.outputs - 1)
    return outputs, outputs * slide.stride == scaled


def _select(chosen: Tensor) -> tuple[Tensor, Tensor, list[int]]:
    """For the true entries of a [taps, sites] mask: their flat positions, their sites, each tap's count."""
    taps, sites = chosen.shape
    positions = chosen.flatten().nonzero().squeeze(1)
    tap_starts = torch.arange(taps + 1, device=chosen.device) * sites
    counts = torch.searchsorted(positions, tap_starts).diff().tolist()
    return positions, positions % max(sites, 1), counts
