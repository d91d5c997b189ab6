"""A gradient penalty through two sparse convolutions equals that through masked dense ones."""

import pytest
import torch

from tests.twinops.sparse.inputs import coo, scattered
from tests.twinops.support import assert_differentiable, leaf
from twinops.sparse import conv2d, subm_conv2d

GRID = (2, 5, 5)
SITES = torch.tensor([[1, 2, 2], [0, 1, 1], [0, 0, 1], [0, 1, 1], [0, 4, 3], [0, 1, 2]])

INPUTS = {
    "constructor": lambda values: coo(SITES, values, GRID),
    "constructor, then ops": lambda values: (coo(SITES, values, GRID) * 1).coalesce(),
    "to_sparse": lambda values: densify(values).to_sparse(3),
}
# Each gives the sparse output a gradient of another kind.
OUTPUTS = {
    "the same sites": lambda y, other: y.to_dense(),
    "dense": lambda y, other: torch.zeros(y.shape, dtype=y.dtype) + y,
    "other sites": lambda y, other: (y + other).to_dense() - other.to_dense(),
}


def densify(values):
    return values.new_zeros(*GRID, values.shape[1]).index_put(tuple(SITES.t()), values, accumulate=True)


def dense_conv2d(x, weight):
    return torch.conv2d(x.permute(0, 3, 1, 2), weight.permute(3, 2, 0, 1), padding=1).permute(0, 2, 3, 1)


def penalty_gradients(out, leaves):
    loss = out.sin().sum()
    gradients = torch.autograd.grad(loss, leaves, create_graph=True)
    return torch.autograd.grad(loss + sum(gradient.square().sum() for gradient in gradients), leaves)


@pytest.mark.parametrize("way_in", INPUTS)
@pytest.mark.parametrize("way_out", OUTPUTS)
def test_a_gradient_penalty(way_in, way_out):
    values, first, second = leaves = [leaf(*shape, device="cpu") for shape in [(6, 2), *[(3, 3, 2, 2)] * 2]]
    hidden = subm_conv2d(INPUTS[way_in](values), first)
    hidden = coo(hidden.indices().t(), hidden.values().tanh(), GRID)
    got = OUTPUTS[way_out](conv2d(hidden, second, padding=1), scattered(GRID, 20, 2))

    active = densify(torch.ones(6, 1)) > 0
    expected = dense_conv2d(dense_conv2d(densify(values), first).tanh() * active, second)
    torch.testing.assert_close(penalty_gradients(got, leaves), penalty_gradients(expected, leaves))


@pytest.mark.parametrize("count", [0, 4])
def test_a_sparse_gradient_may_lack_sites(count):
    bias = leaf(2, device="cpu")
    y = subm_conv2d(scattered(GRID, 30, 2), torch.ones(1, 1, 2, 2).double(), bias)
    grad = scattered(GRID, count, 2)
    expected = grad.to_dense()[tuple(y.indices())].sum(0)
    torch.testing.assert_close(*torch.autograd.grad(y, bias, grad), expected)


@pytest.mark.parametrize("op", [conv2d, subm_conv2d])
def test_complex_numbers(op):
    values, weight = (
        torch.randn(s, dtype=torch.complex128, requires_grad=True) for s in [(6, 2), (3, 3, 2, 1)]
    )
    assert_differentiable(
        lambda values, weight: op(coo(SITES, values, GRID), weight).values(), values, weight
    )
