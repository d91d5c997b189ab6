"""Both sparse convolutions, 1×512×512×64→64 with a 3×3 kernel, against spconv and bare matrix products."""

import importlib.util
import itertools
import math
import statistics
from collections.abc import Iterator

import torch
from torch import Tensor

import twinops
from tools.benchmarks.ops.timing import Candidate, Race, print_row
from twinops.sparse import _geometry, _pairs, _products

SIDE, CHANNELS = 512, 64
IN_CACHE_ROWS = 1024


def run(rounds: int) -> None:
    has_spconv = importlib.util.find_spec("spconv") is not None
    if not has_spconv:
        print("spconv is not installed, so its column is empty")
    print_row("", "pairs", "twinops ms", "/ spconv", "cached / GEMM")
    weight = random_weight()
    against_spconv, against_gemm = [], []
    for label, op, x in cases():
        pair_count, candidates = own_candidates(op, x, weight)
        if has_spconv:
            candidates["spconv"] = spconv_candidate(op, x, weight)
        race = Race(candidates, rounds)
        against_spconv.append(race.ratio("twinops", "spconv") if has_spconv else math.nan)
        against_gemm.append(race.ratio("cached", "gemm"))
        print_row(label, str(pair_count), race.milliseconds("twinops"), against_spconv[-1], against_gemm[-1])
    print_row("geometric mean", "", "", *map(statistics.geometric_mean, (against_spconv, against_gemm)))
    print_row("worst", "", "", max(against_spconv), max(against_gemm))


def random_weight() -> Tensor:
    return torch.randn(3, 3, CHANNELS, CHANNELS) / math.sqrt(9 * CHANNELS)


def cases() -> Iterator[tuple[str, str, Tensor]]:
    """Yield a label, the name of an op, and its input."""
    ops, layouts, densities = ["subm_conv2d", "conv2d"], [clustered, uniform], [0.01, 0.05, 0.2]
    for op, layout, density in itertools.product(ops, layouts, densities):
        yield f"{op} {layout.__name__} {density:.0%}", op, sample(layout(), density)


def uniform() -> Tensor:
    return torch.ones(SIDE, SIDE)


def clustered() -> Tensor:
    """Odds like a lidar scan's seen from above: objects and scan rings, thinning out with range."""
    h, w = torch.meshgrid(torch.arange(float(SIDE)), torch.arange(float(SIDE)), indexing="ij")
    distance = torch.hypot(h - SIDE / 2, w - SIDE / 2)
    odds = 0.2 * (distance % 12 < 1) + 0.002
    for centre_h, centre_w, radius in torch.rand(60, 3) * torch.tensor([SIDE, SIDE, 8]):
        odds += 4 * torch.exp(-(torch.hypot(h - centre_h, w - centre_w) / (2 + radius)).square())
    return odds * torch.exp(-distance / 80)


def sample(odds: Tensor, density: float) -> Tensor:
    cells = odds.flatten().multinomial(int(density * SIDE * SIDE)).sort().values
    sites = torch.stack([torch.zeros_like(cells), cells // SIDE, cells % SIDE])
    values = torch.randn(len(cells), CHANNELS)
    return torch.sparse_coo_tensor(sites, values, (1, SIDE, SIDE, CHANNELS), check_invariants=True).coalesce()


def own_candidates(op: str, x: Tensor, weight: Tensor) -> tuple[int, dict[str, Candidate]]:
    geometry = _geometry.regular((SIDE, SIDE), (3, 3), stride=1, padding=1, dilation=1)
    candidates: dict[str, Candidate] = {"twinops": lambda: getattr(twinops.sparse, op)(x, weight, padding=1)}
    if op == "subm_conv2d":
        pairs = _pairs.submanifold(x.indices(), 1, geometry)
        candidates["cached"] = lambda: twinops.sparse.subm_conv2d(x, weight, key="benchmark")
    else:  # conv2d takes no key, so its arithmetic is timed alone
        _, pairs = _pairs.regular(x.indices(), 1, geometry)
        candidates["cached"] = lambda: _products.convolve(x.values(), weight.flatten(0, 1), None, pairs)
    pair_count = len(pairs.sources) + (0 if pairs.centre is None else pairs.inputs)
    candidates["gemm"] = gemm_candidate(pair_count, weight[0, 0])
    return pair_count, candidates


def gemm_candidate(pair_count: int, tap: Tensor) -> Candidate:
    """As many row-by-matrix products as there are pairs, on buffers that stay in the cache."""
    rows, out = torch.randn(2, IN_CACHE_ROWS, CHANNELS)
    whole, rest = divmod(pair_count, IN_CACHE_ROWS)
    blocks = [(rows, out)] * whole + [(rows[:rest], out[:rest])]

    def multiply() -> None:
        for block, product in blocks:
            torch.mm(block, tap, out=product)

    return multiply


def spconv_candidate(op: str, x: Tensor, weight: Tensor) -> Candidate:
    """The same convolution in spconv, from its own input format, after checking that the results agree."""
    import spconv.pytorch as spconv

    layer_type = spconv.SubMConv2d if op == "subm_conv2d" else spconv.SparseConv2d
    layer = layer_type(CHANNELS, CHANNELS, 3, padding=1, bias=False).eval()
    layer.weight.copy_(weight.permute(3, 0, 1, 2))
    values, sites = x.values(), x.indices().t().int().contiguous()

    def convolve() -> spconv.SparseConvTensor:
        return layer(spconv.SparseConvTensor(values, sites, [SIDE, SIDE], 1))

    out = convolve()
    ours = getattr(twinops.sparse, op)(x, weight, padding=1)
    theirs = torch.sparse_coo_tensor(out.indices.t(), out.features, ours.shape, check_invariants=True)
    torch.testing.assert_close(ours, theirs.coalesce(), atol=1e-4, rtol=1e-4)
    return convolve
