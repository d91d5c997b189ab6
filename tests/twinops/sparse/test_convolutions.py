import math

import numpy as np
import pytest
import torch
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.twinops import reference
from tests.twinops.sparse.inputs import assert_holds, by_site, coo, scattered, sparse_tensors
from tests.twinops.support import (
    HALF_DTYPES,
    as_array,
    assert_differentiable,
    assert_rounded_once,
    leaf,
    rejected,
    seeded,
    tensors,
)
from twinops.sparse import _cells, _products, _schedule, conv2d, subm_conv2d

each_op = pytest.mark.parametrize("op", [conv2d, subm_conv2d])
sizes = st.tuples(st.integers(1, 3), st.integers(1, 3))


@pytest.fixture(scope="class", params=["as tuned", "as if huge"])
def _each_strategy(request):
    """Also take, on small inputs, the paths of large ones: no lookup table, and many blocks."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "as if huge":
            patch.setattr(_cells, "_TABLE_ENTRIES_PER_LOOKUP", 0)
            patch.setattr(_products, "_FEW_PAIRS", 0)
            patch.setattr(_schedule, "pairs_per_tap", lambda device: 2)
        yield


def draw_operands(draw, device):
    x = draw(sparse_tensors(device))
    kernel, outputs = draw(st.tuples(st.integers(1, 4), st.integers(1, 4))), draw(st.integers(1, 3))
    weight = draw(tensors((*kernel, x.shape[3], outputs), device))
    bias = draw(st.none() | tensors((outputs,), device))
    return x, weight, bias, np.zeros(outputs) if bias is None else as_array(bias)


@pytest.mark.usefixtures("_each_strategy")
class TestOnEachStrategy:
    @settings(seeded, max_examples=100)
    @given(data=st.data(), stride=sizes, padding=st.tuples(*[st.integers(0, 3)] * 4), dilation=sizes)
    def test_conv2d_matches_the_reference(self, device, data, stride, padding, dilation):
        x, weight, bias, bias_array = draw_operands(data.draw, device)
        padded = x.shape[1] + sum(padding[:2]), x.shape[2] + sum(padding[2:])
        assume(all(d * (k - 1) < n for d, k, n in zip(dilation, weight.shape, padded, strict=False)))
        expected, grid = reference.conv2d(
            by_site(x), x.shape[1:3], as_array(weight), bias_array, stride, padding, dilation
        )
        got = conv2d(x, weight, bias, stride, padding, dilation)
        assert (got.shape, got.device) == ((len(x), *grid, weight.shape[3]), x.device)
        assert_holds(got, expected)

    @settings(seeded, max_examples=100)
    @given(data=st.data(), dilation=sizes, key=st.sampled_from([None, "shared"]))
    def test_subm_conv2d_matches_the_reference(self, device, data, dilation, key):
        x, weight, bias, bias_array = draw_operands(data.draw, device)
        got = subm_conv2d(x, weight, bias, dilation=dilation, key=key)
        assert (got.shape, got.device) == ((*x.shape[:3], weight.shape[3]), x.device)
        assert_holds(got, reference.subm_conv2d(by_site(x), as_array(weight), bias_array, dilation))

    @each_op
    @pytest.mark.parametrize(("kernel", "stride"), [((3, 3), 1), ((2, 3), 2)])
    def test_gradient_with_unsorted_and_duplicate_sites(self, device, op, kernel, stride):
        sites = [[1, 2, 2], [0, 1, 1], [0, 0, 1], [0, 1, 1], [0, 2, 0], [0, 1, 2]]

        def convolve(values, weight, bias):
            return op(coo(sites, values, (2, 3, 3)), weight, bias, stride, padding=1).values()

        shapes = (6, 2), (*kernel, 2, 1), (1,)
        assert_differentiable(convolve, *(leaf(*shape, device=device) for shape in shapes))


@each_op
def test_many_sites_match_the_masked_dense_convolution(device, op):
    dense = scattered((2, 60, 70), 5000, 3, device).to_dense().requires_grad_()
    weight, bias = leaf(3, 3, 3, 4, device=device), leaf(4, device=device)
    active = dense.any(-1, keepdim=True)
    got = op(dense.to_sparse(3), weight, bias, padding=1).to_dense()

    reached = active if op is subm_conv2d else torch.max_pool2d(active[..., 0].double(), 3, 1, 1)[..., None]
    nchw = (dense * active).permute(0, 3, 1, 2)
    expected = torch.conv2d(nchw, weight.permute(3, 2, 0, 1), bias, padding=1).permute(0, 2, 3, 1) * reached
    torch.testing.assert_close(got, expected)
    grad = torch.randn_like(got)
    torch.testing.assert_close(
        *(torch.autograd.grad(y, (dense, weight, bias), grad) for y in (got, expected))
    )


@pytest.mark.parametrize(
    ("form", "options", "sides"),
    [
        (2, {}, [2, 2, 2, 2]),
        ([1, 2], {}, [1, 1, 2, 2]),
        (((0, 0), (1, 0), (2, 3), (0, 0)), {}, [1, 0, 2, 3]),
        ("valid", {}, [0, 0, 0, 0]),
        ("SAME", {}, [1, 1, 0, 1]),
        ("Same", {"stride": 2}, [1, 1, 0, 0]),
        ("SAME", {"stride": [4, 4]}, [1, 1, 0, 0]),
        ("SAME", {"stride": 3}, [0, 1, 0, 0]),
        ("SAME", {"dilation": 3}, [3, 3, 1, 2]),
    ],
)
def test_every_form_of_padding(form, options, sides):
    x, weight = scattered((1, 5, 6), 12, 2), torch.randn(3, 2, 2, 2).double()
    torch.testing.assert_close(*(conv2d(x, weight, padding=padding, **options) for padding in (form, sides)))


def test_subm_conv2d_ignores_stride_and_padding():
    x, weight = scattered((1, 5, 6), 12, 2), torch.randn(3, 3, 2, 2).double()
    torch.testing.assert_close(subm_conv2d(x, weight, stride=2, padding=4), subm_conv2d(x, weight))


def test_a_dilation_beyond_the_grid_leaves_only_the_centre_tap():
    x, weight = scattered((2, 5, 6), 30, 2), torch.randn(3, 3, 2, 2).double()
    torch.testing.assert_close(subm_conv2d(x, weight, dilation=2**40), subm_conv2d(x, weight[1:2, 1:2]))


@pytest.mark.parametrize(
    ("op", "values"), [(conv2d, [1, 1, 1, 1, 6, 6, 6, 6, 2, 2]), (subm_conv2d, [1, 6, 6])]
)
def test_cost_does_not_follow_the_grid(device, op, values):
    last = 10**9 - 1
    sites = [[0, 0, 0], [1, last, last - 1], [1, last, last]]
    x = coo(sites, torch.tensor([[1.0], [2.0], [4.0]], device=device), (2, last + 1, last + 1))
    got = op(x, torch.ones(3, 3, 1, 1, device=device), padding=1)
    assert sorted(got.values().flatten().tolist()) == sorted(values)
    assert got.indices()[:, -1].tolist() == sites[-1]


@each_op
def test_the_output_has_sites_of_its_own(op):
    x = coo([[0, 0, 2]], torch.ones(1, 1), (1, 3, 3)).coalesce()
    op(x, torch.ones(1, 1, 1, 1)).transpose_(1, 2)
    assert x.indices().t().tolist() == [[0, 0, 2]]


def test_an_output_large_enough_for_huge_pages():
    x = scattered((1, 40, 40), 1200, 1).coalesce()
    weight = torch.randn(1, 1, 1, 1024, dtype=x.dtype)
    torch.testing.assert_close(conv2d(x, weight).values(), x.values() * weight.flatten())


@each_op
def test_stored_zeros_are_active(op):
    got = op(coo([[0, 1, 1]], torch.zeros(1, 1), (1, 3, 3)), torch.ones(1, 1, 1, 1))
    assert (got.indices().t().tolist(), got.values().tolist()) == ([[0, 1, 1]], [[0]])


@each_op
@pytest.mark.parametrize(
    ("batch", "count", "inputs", "outputs"), [(0, 0, 2, 2), (1, 0, 2, 2), (1, 1, 0, 2), (1, 1, 2, 0)]
)
def test_empty_operands_give_zero_gradients(device, op, batch, count, inputs, outputs):
    values, weight = leaf(count, inputs, device=device), leaf(3, 3, inputs, outputs, device=device)
    got = op(coo([[0, 1, 1]] * count, values, (batch, 4, 4)), weight, padding=1)
    assert got.shape == (batch, 4, 4, outputs)
    got.values().sum().backward()
    assert torch.equal(weight.grad, torch.zeros_like(weight))


@each_op
@pytest.mark.parametrize("dtype", HALF_DTYPES)
def test_16_bits_are_rounded_once(device, op, dtype):
    sites = torch.randint(4, (200, 3))  # many duplicates, whose sum must not be rounded either
    operands = [torch.randn(shape, device=device).to(dtype) for shape in [(200, 8), (3, 3, 8, 4), (4,)]]

    def run(precision):
        values, weight, bias = leaves = [x.to(precision).detach().requires_grad_() for x in operands]
        out = op(coo(sites, values, (4, 4, 4)), weight, bias).values()
        return out, *torch.autograd.grad(out.sum(), leaves)

    for got, exact in zip(run(dtype), run(torch.float64), strict=True):
        assert got.dtype == dtype
        assert_rounded_once(got, exact)


@each_op
@pytest.mark.parametrize(("dtype", "unit"), [(torch.int64, 1), (torch.complex128, 1j)])
def test_integers_and_complex_numbers(op, dtype, unit):
    sites, values, weight = (
        torch.randint(4, (20, 3)),
        torch.randint(9, (20, 2)),
        torch.randint(9, (3, 3, 2, 2)),
    )
    got = op(coo(sites, values.to(dtype) * unit, (4, 4, 4)), weight.to(dtype))
    expected = op(coo(sites, values.double(), (4, 4, 4)), weight.double())
    assert torch.equal(got.values(), expected.values().to(dtype) * unit)


def test_a_nan_reaches_only_its_neighbours():
    x = coo([[0, 0, 0], [0, 0, 1], [0, 0, 3]], torch.tensor([[math.nan], [1.0], [1.0]]), (1, 1, 4))
    assert subm_conv2d(x, torch.ones(3, 3, 1, 1)).values().isnan().flatten().tolist() == [True, True, False]


def outside(*sites):
    values = torch.ones(len(sites), 2)
    return torch.sparse_coo_tensor(torch.tensor(sites).t(), values, (1, 4, 4, 2), check_invariants=False)


@each_op
@pytest.mark.parametrize(
    ("change", "error", "value"),
    [
        ({"x": None}, TypeError, "NoneType"),
        ({"x": torch.ones(1, 4, 4, 2)}, TypeError, "strided"),
        ({"x": torch.ones(1, 4, 4, 2).to_sparse()}, ValueError, "4 sparse axes"),
        ({"x": torch.ones(1, 4, 4, 2).bool().to_sparse(3)}, TypeError, "bool"),
        ({"x": outside([0, 1, 4])}, ValueError, "[0, 1, 4]"),
        ({"x": outside([0, 1, 0], [0, 0, 4], [0, 1, 0])}, ValueError, "[0, 1, 4]"),
        ({"x": outside([0, -1, 0])}, ValueError, "[0, -1, 0]"),
        ({"weight": torch.ones(3, 2, 2)}, ValueError, "[3, 2, 2]"),
        ({"weight": torch.ones(3, 3, 1, 2)}, ValueError, "[3, 3, 1, 2]"),
        ({"weight": torch.ones(0, 3, 2, 2)}, ValueError, "[0, 3, 2, 2]"),
        ({"weight": torch.ones(3, 3, 2, 2).double()}, ValueError, "float64"),
        ({"bias": torch.ones(1)}, ValueError, "[1]"),
        ({"stride": 0}, ValueError, "0"),
        ({"stride": [1, 1, 1]}, ValueError, "[1, 1, 1]"),
        ({"dilation": (1, -1)}, ValueError, "-1"),
        ({"padding": -1}, ValueError, "-1"),
        ({"padding": 1.0}, TypeError, "1.0"),
        ({"padding": "full"}, ValueError, "'full'"),
        ({"padding": [1]}, ValueError, "[1]"),
        ({"padding": [[1, 1], [1, 1]]}, ValueError, "[[1, 1], [1, 1]]"),
        ({"padding": [[1, 1], [0, 0], [0, 0], [0, 0]]}, ValueError, "[[1, 1], [0, 0]"),
        ({"groups": 2}, ValueError, "2"),
        ({"data_format": "NCHW"}, ValueError, "'NCHW'"),
    ],
)
def test_rejects(op, change, error, value):
    with rejected(error, *change, value):
        op(**{"x": torch.ones(1, 4, 4, 2).to_sparse(3), "weight": torch.ones(3, 3, 2, 2)} | change)


def test_conv2d_rejects_a_kernel_that_does_not_fit():
    with rejected(ValueError, "weight", "[5, 1]"):
        conv2d(torch.ones(1, 4, 4, 2).to_sparse(3), torch.ones(5, 1, 2, 2))
