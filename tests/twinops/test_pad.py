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

shapes = st.tuples(*[st.sampled_from([2, 3, 1, 0])] * 4)
amounts = st.tuples(*[st.tuples(st.integers(0, 2), st.integers(0, 2))] * 3)
PADDING = twinops.Padding((1, 0), (0, 2), (1, 1))


@seeded
@given(data=st.data(), shape=shapes, amounts=amounts, dtype=any_dtype)
def test_pad_matches_the_reference(device, data, shape, amounts, dtype):
    x = data.draw(tensors(shape, device, dtype))
    assert_same(twinops.pad(x, twinops.Padding(*amounts)), reference.pad(as_array(x), *amounts), like=x)


@seeded
@given(data=st.data(), shape=shapes, amounts=amounts, dtype=any_dtype)
def test_crop_matches_the_reference(device, data, shape, amounts, dtype):
    padded = [length + sum(sides) for length, sides in zip(shape, [(), *amounts], strict=True)]
    x = data.draw(tensors(padded, device, dtype))
    assert_same(twinops.crop(x, twinops.Padding(*amounts)), reference.crop(as_array(x), *amounts), like=x)


@pytest.mark.parametrize(("op", "adjoint"), [(twinops.pad, twinops.crop), (twinops.crop, twinops.pad)])
def test_each_is_the_gradient_of_the_other(device, op, adjoint):
    x = leaf(1, 2, 3, 3, device=device)
    assert_differentiable(lambda x: op(x, PADDING), x)
    y = op(x, PADDING)
    grad = torch.randn_like(y)
    y.backward(grad)
    assert torch.equal(x.grad, adjoint(grad, PADDING))


@pytest.mark.parametrize("op", [twinops.pad, twinops.crop])
def test_no_padding_is_still_a_copy(op):
    x = torch.ones(1, 1, 2, 2)
    op(x, twinops.Padding()).zero_()
    assert x.all()


def test_padding_is_a_value():
    assert {twinops.Padding([1, 2])} == {twinops.Padding(channels=(1, 2))}
    with pytest.raises(AttributeError):
        PADDING.width = (0, 0)


@pytest.mark.parametrize(
    ("field", "error", "value"),
    [
        ({"channels": (0, -1)}, ValueError, "-1"),
        ({"height": (1, 2, 3)}, ValueError, "(1, 2, 3)"),
        ({"width": 1}, TypeError, "1"),
        ({"width": (0.5, 0)}, TypeError, "0.5"),
    ],
)
def test_padding_rejects(field, error, value):
    with rejected(error, *field, value):
        twinops.Padding(**field)


@pytest.mark.parametrize("op", [twinops.pad, twinops.crop])
def test_ops_reject(op):
    with rejected(ValueError, "x", "[4, 4]"):
        op(torch.ones(4, 4), PADDING)
    with rejected(TypeError, "padding", "(1, 1)"):
        op(torch.ones(1, 4, 4, 4), (1, 1))


def test_crop_rejects_more_than_there_is():
    with rejected(ValueError, "padding.height", "(0, 2)"):
        twinops.crop(torch.ones(1, 4, 1, 4), PADDING)
