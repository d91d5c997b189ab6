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

each_format = pytest.mark.parametrize("data_format", ["NCHW", "NHWC"])
lengths = st.sampled_from([2, 3, 16, 1, 0])


@each_format
@seeded
@given(data=st.data(), groups=st.integers(1, 8), dtype=st.just(torch.float32) | any_dtype)
def test_matches_the_reference(device, data_format, data, groups, dtype):
    shape = [data.draw(lengths) * (groups if axis == "C" else 1) for axis in data_format]
    x = data.draw(tensors(shape, device, dtype))
    expected = reference.channel_shuffle(as_array(x), groups, data_format)
    assert_same(twinops.channel_shuffle(x, groups, data_format), expected, like=x)
    x.requires_grad_(dtype.is_floating_point)
    assert_same(twinops.ChannelShuffle(groups, data_format)(x), expected, like=x)


@each_format
@pytest.mark.parametrize("name", ["uint16", "uint32", "uint64", "float8_e4m3fn", "float8_e5m2", "complex32"])
@pytest.mark.filterwarnings("ignore:ComplexHalf")
def test_dtypes_that_torch_can_only_copy(device, data_format, name):
    x = torch.randint(8, (2, 6, 1, 6), device=device).float()
    got = twinops.channel_shuffle(x.to(getattr(torch, name)), 3, data_format)
    assert got.dtype == getattr(torch, name)
    assert torch.equal(got.to(torch.complex64).real, twinops.channel_shuffle(x, 3, data_format))


@each_format
@pytest.mark.parametrize("dtype", [torch.float32, torch.int64, torch.uint16])
def test_one_group_is_still_a_copy(device, data_format, dtype):
    x = torch.ones(2, 2, 2, 2, dtype=dtype, device=device)
    twinops.channel_shuffle(x, 1, data_format).zero_()
    assert x.float().all()


@each_format
@pytest.mark.parametrize(("groups", "channels"), [(2, 6), (3, 6), (4, 64)])
def test_float32_gradient_is_the_inverse_permutation(device, data_format, groups, channels):
    shape = [channels if axis == "C" else 2 for axis in data_format]
    x = torch.randn(shape, device=device, requires_grad=True)
    y = twinops.channel_shuffle(x, groups, data_format)
    assert_same(y, reference.channel_shuffle(as_array(x), groups, data_format), like=x)
    y.backward(y)
    assert torch.equal(x.grad, x)


@each_format
def test_gradient(device, data_format):
    assert_differentiable(
        lambda x: twinops.channel_shuffle(x, 2, data_format), leaf(1, 6, 1, 6, device=device)
    )


@each_format
def test_trains_after_a_call_in_inference_mode(device, data_format):
    x = torch.randn(1, 35, 1, 35, device=device, requires_grad=True)
    with torch.inference_mode():
        twinops.channel_shuffle(x, 5, data_format)
    y = twinops.channel_shuffle(x, 5, data_format)
    y.backward(y)
    assert torch.equal(x.grad, x)


@pytest.mark.parametrize(
    ("change", "error", "value"),
    [
        ({"x": torch.ones(1, 6, 1)}, ValueError, "[1, 6, 1]"),
        ({"groups": 4}, ValueError, "4"),
        ({"groups": 0}, ValueError, "0"),
        ({"groups": 2.0}, TypeError, "2.0"),
        ({"data_format": "nchw"}, ValueError, "'nchw'"),
    ],
)
def test_rejects(change, error, value):
    with rejected(error, *change, value):
        twinops.channel_shuffle(**{"x": torch.ones(1, 6, 1, 1), "groups": 2} | change)


def test_the_layer_checks_its_options_when_built():
    with rejected(ValueError, "groups", "-1"):
        twinops.ChannelShuffle(-1)
    with rejected(ValueError, "data_format", "'CHW'"):
        twinops.ChannelShuffle(2, "CHW")
