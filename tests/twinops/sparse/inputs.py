"""Sparse tensors for the tests, and their form for the reference."""

import torch
from hypothesis import strategies as st

from tests.twinops.support import as_array, assert_close, tensors


def coo(sites, values, grid):
    indices = torch.as_tensor(sites, dtype=torch.int64, device=values.device).reshape(-1, 3).t()
    return torch.sparse_coo_tensor(indices, values, (*grid, values.shape[1]), check_invariants=True)


def scattered(grid, count, channels, device="cpu", dtype=torch.float64):
    """`count` random sites, in no order and perhaps with duplicates."""
    sites = torch.stack([torch.randint(length, (count,)) for length in grid], dim=1)
    return coo(sites, torch.randn(count, channels).to(device, dtype), grid)


@st.composite
def sparse_tensors(draw, device):
    grid = draw(st.tuples(st.integers(1, 3), st.integers(1, 7), st.integers(1, 7)))
    count = draw(st.sampled_from([25, 8, 2, 1, 0]))
    random = draw(st.randoms(use_true_random=True))
    sites = [[random.randrange(length) for length in grid] for _ in range(count)]
    return coo(sites, draw(tensors((count, draw(st.integers(1, 3))), device)), grid)


def by_site(x):
    summed = {}
    for site, row in zip(map(tuple, x._indices().t().tolist()), as_array(x._values()), strict=True):
        summed[site] = summed.get(site, 0) + row
    return summed


def assert_holds(got, expected):
    assert got.is_coalesced()
    assert list(map(tuple, got.indices().t().tolist())) == sorted(expected)
    for row, site in zip(got.values(), sorted(expected), strict=True):
        assert_close(row, expected[site])
