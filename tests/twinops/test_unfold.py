import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import twinops
from tests.twinops import reference
from tests.twinops.support import (
    HALF_DTYPES,
    any_dtype,
    as_array,
    assert_differentiable,
    assert_same,
    leaf,
    rejected,
    seeded,
    tensors,
)


@seeded
@given(data=st.data(), shape=st.lists(st.integers(0, 6), min_size=1, max_size=3), dtype=any_dtype)
def test_matches_the_reference(device, data, shape, dtype):
    x = data.draw(tensors(shape, device, dtype))
    axis = data.draw(st.integers(-len(shape), len(shape) - 1))
    size, step = data.draw(st.integers(0, shape[axis])), data.draw(st.integers(1, 4))
    assert_same(twinops.unfold(x, axis, size, step), reference.unfold(as_array(x), axis, size, step), like=x)


def test_is_a_view():
    x = torch.zeros(5)
    twinops.unfold(x, 0, 2, 2)[1] = 7
    assert x.tolist() == [0, 0, 7, 7, 0]


def test_a_scalar_is_one_window():
    assert twinops.unfold(torch.tensor(3), 0, 1, 1).tolist() == [3]


@pytest.mark.parametrize(("size", "step"), [(3, 1), (2, 2), (1, 3), (5, 1)])
def test_gradient(device, size, step):
    assert_differentiable(lambda x: twinops.unfold(x, 0, size, step), leaf(5, 2, device=device))


@pytest.mark.parametrize("dtype", HALF_DTYPES)
@pytest.mark.parametrize("compiled", [False, True])
def test_overlapping_gradients_are_summed_in_float32(device, dtype, compiled):
    """Adding ones in 16 bits stalls at 256 (bfloat16) or at 2048 (float16)."""
    x = torch.zeros(4607, dtype=dtype, device=device, requires_grad=True)
    unfold = torch.compile(twinops.unfold, backend="aot_eager", fullgraph=True, disable=not compiled)
    unfold(x, 0, 2304, 1).sum().backward()
    assert x.grad.max() == 2304
    assert torch.func.grad(lambda x: twinops.unfold(x, 0, 2304, 1).sum())(x).max() == 2304


def write_to_the_base(x):
    base = x * 1
    windows = twinops.unfold(base, 0, 3, 1)
    base.mul_(2)
    return windows.square().sum()


def write_to_a_window(x):
    base = x * 1
    twinops.unfold(base, 0, 3, 1)[1].mul_(2)
    return base.square().sum()


@pytest.mark.parametrize("dtype", HALF_DTYPES)
@pytest.mark.parametrize("loss", [write_to_the_base, write_to_a_window])
def test_16_bit_windows_take_writes_as_float32_ones_do(dtype, loss):
    x = torch.arange(6, dtype=dtype, requires_grad=True)
    expected = torch.func.grad(loss)(x.float()).to(dtype)
    assert torch.equal(*torch.autograd.grad(loss(x), x), expected)
    assert torch.equal(torch.func.grad(loss)(x), expected)


@pytest.mark.parametrize(
    ("change", "error", "value"),
    [
        ({"x": [1, 2]}, TypeError, "list"),
        ({"x": torch.ones(5).to_sparse()}, TypeError, "sparse_coo"),
        ({"axis": -2}, ValueError, "-2"),
        ({"axis": 1}, ValueError, "got 1"),
        ({"size": 6}, ValueError, "6"),
        ({"size": -1}, ValueError, "-1"),
        ({"size": 2.0}, TypeError, "2.0"),
        ({"step": 0}, ValueError, "0"),
        ({"step": True}, TypeError, "True"),
    ],
)
def test_rejects(change, error, value):
    with rejected(error, *change, value):
        twinops.unfold(**{"x": torch.ones(5), "axis": 0, "size": 2, "step": 1} | change)
