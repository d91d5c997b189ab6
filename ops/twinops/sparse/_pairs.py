"""Which input row meets which output row through each tap of the kernel."""

from typing import NamedTuple

import torch
from torch import Tensor

from twinops.sparse import _cells
from twinops.sparse._geometry import Geometry, Slide


class Pairs(NamedTuple):
    """Tap `t` carries input rows `sources[t]` to output rows `targets[t]`. Both rise strictly."""

    sources: tuple[Tensor, ...]
    targets: tuple[Tensor, ...]
    inputs: int
    outputs: int

    def reversed(self) -> "Pairs":
        return Pairs(self.targets, self.sources, self.outputs, self.inputs)


def regular(sites: Tensor, batch: int, geometry: Geometry) -> tuple[Tensor, Pairs]:
    """Return the output sites that the sorted input `sites` reach, and the pairs."""
    height, width = (slide.outputs for slide in geometry)
    cells, lands = _landings(sites, geometry)
    kept, sources, counts = _select(lands)
    active, targets = _cells.distinct(cells.index_select(0, kept), batch * height * width)
    lines = active // width
    images = lines // height
    out_sites = torch.stack([images, lines - images * height, active - lines * width])
    return out_sites, Pairs(
        sources.split_with_sizes(counts), targets.split_with_sizes(counts), sites.shape[1], len(active)
    )


def submanifold(sites: Tensor, batch: int, geometry: Geometry) -> Pairs:
    """Return the pairs among the sorted `sites`, which are both the inputs and the outputs."""
    height, width = (slide.outputs for slide in geometry)
    active = (sites[0] * height + sites[1]) * width + sites[2]
    cells, lands = _landings(sites, geometry)
    rows = _cells.find(active, cells, batch * height * width)
    kept, sources, counts = _select(lands & (rows.view_as(lands) >= 0))
    return Pairs(
        sources.split_with_sizes(counts),
        rows.index_select(0, kept).split_with_sizes(counts),
        len(active),
        len(active),
    )


def _landings(sites: Tensor, geometry: Geometry) -> tuple[Tensor, Tensor]:
    """For every tap and site: the output cell it feeds (flattened), and whether there is one."""
    vertical, horizontal = geometry
    i, lands_i = _along_axis(sites[1], vertical)
    j, lands_j = _along_axis(sites[2], horizontal)
    line_starts = (sites[0] * vertical.outputs + i) * horizontal.outputs
    return (line_starts[:, None] + j).flatten(), (lands_i[:, None] & lands_j).flatten(0, 1)


def _along_axis(coordinates: Tensor, slide: Slide) -> tuple[Tensor, Tensor]:
    """Solve the slide's equation for the output. Where it has no solution, give a harmless one."""
    shifts = slide.before - slide.dilation * torch.arange(slide.taps, device=coordinates.device)
    scaled = coordinates + shifts[:, None]
    if slide.stride == 1:
        outputs = scaled.clamp(0, slide.outputs - 1)
        return outputs, outputs == scaled
    outputs = (scaled // slide.stride).clamp_(0, slide.outputs - 1)
    return outputs, outputs * slide.stride == scaled


def _select(chosen: Tensor) -> tuple[Tensor, Tensor, list[int]]:
    """For the true entries of a [taps, sites] mask: flat positions, site rows and the count per tap."""
    taps, sites = chosen.shape
    positions = chosen.flatten().nonzero().squeeze(1)
    tap_starts = torch.arange(taps + 1, device=chosen.device) * sites
    return positions, positions % max(sites, 1), torch.searchsorted(positions, tap_starts).diff().tolist()
