import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import twinops
from tests.twinops import reference
from tests.twinops.support import (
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
@given(
    data=st.data(), shape=st.lists(st.integers(0, 3), max_size=3), count=st.integers(0, 7), dtype=any_dtype
)
def test_matches_the_reference(device, data, shape, count, dtype):
    x = data.draw(tensors(shape, device, dtype))
    axes = [data.draw(st.integers(-rank - 1, rank)) for rank in range(len(shape), len(shape) + count)]
    assert_same(twinops.unsqueeze(x, axes), reference.unsqueeze(as_array(x), axes), like=x)


@pytest.mark.parametrize(
    ("axis", "shape"),
    [
        (1, (2, 1, 3)),
        (np.int64(-1), (2, 3, 1)),
        (torch.tensor(0), (1, 2, 3)),
        (torch.tensor([2, 0], dtype=torch.int32), (1, 2, 3, 1)),
        ((torch.tensor(0), 2), (1, 2, 1, 3)),
    ],
)
def test_every_form_of_axis(axis, shape):
    assert twinops.unsqueeze(torch.ones(2, 3), axis).shape == shape


def test_is_a_view_even_of_non_contiguous_input():
    x = torch.zeros(2, 3)
    twinops.unsqueeze(x.t(), [0, -1])[0, 2, 1] = 7
    assert x[1, 2] == 7


def test_gradient(device):
    assert_differentiable(lambda x: twinops.unsqueeze(x, [2, 0]), leaf(2, 3, device=device))


@pytest.mark.parametrize(
    ("axis", "error", "value"),
    [
        (3, ValueError, "got 3"),
        ([3, 0], ValueError, "got 3"),
        ([0, -5], ValueError, "-5"),
        (torch.zeros(1, 1, dtype=torch.int64), ValueError, "[1, 1]"),
        (1.0, TypeError, "1.0"),
        (torch.tensor([1.0]), TypeError, "1.0"),
        ([torch.tensor(True)], TypeError, "True"),
        ("0", TypeError, "'0'"),
    ],
)
def test_rejects(axis, error, value):
    with rejected(error, "axis", value):
        twinops.unsqueeze(torch.ones(2, 3), axis)
