"""Inputs and comparisons that the tests share."""

import re

import numpy as np
import pytest
import torch
from hypothesis import settings
from hypothesis import strategies as st

from twinops import _channel_shuffle
from twinops._rope import eager, tables
from twinops.sparse import _pair_cache

_CACHES = [
    _channel_shuffle._order,
    eager._signs,
    eager._second_then_first,
    tables._cached_leading,
    _pair_cache._slot,
]

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

HALF_DTYPES = [torch.float16, torch.bfloat16]
any_dtype = st.sampled_from(
    [torch.bool, torch.int8, torch.int64, *HALF_DTYPES, torch.float32, torch.float64, torch.complex64]
)


@st.composite
def tensors(draw, shape, device, dtype=torch.float64):
    """Random values, contiguous or with the axes scrambled in memory, with or without gaps."""
    generator = torch.Generator().manual_seed(draw(st.integers(0, 2**16)))
    order = draw(st.permutations(range(len(shape))))
    gap = draw(st.integers(1, 2))
    storage = torch.randn([*(shape[axis] for axis in order), gap], generator=generator, dtype=torch.float64)
    if not (dtype.is_floating_point or dtype.is_complex):
        storage = (storage * 10).long()
    return storage.to(device, dtype)[..., gap - 1].permute([order.index(axis) for axis in range(len(shape))])


def as_array(tensor):
    tensor = tensor.detach().cpu()
    return (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy()


def assert_same(got, expected, like):
    assert (got.dtype, got.device) == (like.dtype, like.device)
    np.testing.assert_array_equal(as_array(got), expected, strict=True)


def assert_close(got, expected):
    """For float64 results."""
    np.testing.assert_allclose(as_array(got), expected, rtol=1e-10, atol=1e-10, strict=True)


def assert_rounded_once(got, exact, units=0.5):
    """A 16-bit result is off by at most `units` in its last place, plus float32's own error."""
    slack = 16 * torch.finfo(torch.float32).eps * exact.abs().max().item()
    torch.testing.assert_close(got.double(), exact, rtol=units * torch.finfo(got.dtype).eps, atol=slack)


def assert_differentiable(function, *inputs):
    assert torch.autograd.gradcheck(function, inputs)
    assert torch.autograd.gradgradcheck(function, inputs, fast_mode=True)


def leaf(*shape, device):
    return torch.randn(shape, dtype=torch.float64, device=device, requires_grad=True)


def rejected(error, name, value):
    """Expect a message that starts with the argument's name and then shows its value."""
    return pytest.raises(error, match=f"^{re.escape(name)}.*{re.escape(value)}")


class Model(torch.nn.Module):
    """A function in the form that `torch.export` takes."""

    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *arguments):
        return self.function(*arguments)


def forget_tables():
    """Empty every cache in twinops, so that the next call is the one that fills it."""
    for cache in _CACHES:
        cache.cache_clear()
