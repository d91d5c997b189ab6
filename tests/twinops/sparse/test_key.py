from unittest import mock

import pytest
import torch

from tests.twinops.sparse.inputs import coo, scattered
from tests.twinops.support import leaf, rejected
from twinops import _streams
from twinops.sparse import _pair_cache, _pairs, subm_conv2d


@pytest.fixture(autouse=True)
def searches():
    """Starts with an empty cache, and counts the searches for pairs."""
    _pair_cache._slot.cache_clear()
    with mock.patch.object(_pairs, "submanifold", wraps=_pairs.submanifold) as spy:
        yield spy


def assert_key_changes_nothing(x, weight, **options):
    with_key, without = (subm_conv2d(x, weight, key=key, **options) for key in ("a", None))
    torch.testing.assert_close(with_key, without, rtol=0, atol=0)


def test_pairs_are_found_once_across_other_ops_and_channel_counts(device, searches):
    x = scattered((2, 6, 6), 30, 2, device)
    for inputs, outputs in [(2, 5), (5, 1), (1, 1)]:
        x = subm_conv2d(x, leaf(3, 3, inputs, outputs, device=device), key="a").relu()
    assert searches.call_count == 1


def test_without_a_key_nothing_is_kept(searches):
    x, weight = scattered((1, 4, 4), 9, 1), torch.ones(3, 3, 1, 1).double()
    subm_conv2d(subm_conv2d(x, weight), weight)
    assert searches.call_count == 2


def test_another_kernel_dilation_or_set_of_sites_is_noticed(device):
    x, weight = scattered((1, 6, 6), 20, 2, device).coalesce(), leaf(3, 3, 2, 2, device=device)
    assert_key_changes_nothing(x, weight)
    assert_key_changes_nothing(x, weight.reshape(1, 9, 2, 2))
    assert_key_changes_nothing(x, weight, dilation=2)
    assert_key_changes_nothing(x.transpose(1, 2), weight)


def test_sites_changed_in_place_are_noticed():
    x, weight = coo([[0, 0, 0], [0, 0, 1]], torch.ones(2, 1), (1, 4, 4)).coalesce(), torch.ones(3, 3, 1, 1)
    assert_key_changes_nothing(x, weight)
    x.indices()[2, 1] = 3
    assert_key_changes_nothing(x, weight)


def test_pairs_from_inference_mode_do_not_break_autograd():
    x, weight = scattered((1, 4, 4), 9, 1).coalesce().requires_grad_(), leaf(3, 3, 1, 1, device="cpu")
    with torch.inference_mode():
        subm_conv2d(x, weight, key="a")
    losses = (subm_conv2d(x, weight, key=key).values().sum() for key in ("a", None))
    torch.testing.assert_close(*(torch.autograd.grad(loss, weight, create_graph=True) for loss in losses))


def test_pairs_found_inside_a_transform_serve_outside_it(searches):
    x, weight = scattered((1, 4, 4), 9, 1), leaf(3, 3, 1, 1, device="cpu")

    def loss(weight):
        return subm_conv2d(x, weight, key="a").values().square().sum()

    torch.testing.assert_close(torch.func.grad(loss)(weight), *torch.autograd.grad(loss(weight), weight))
    assert searches.call_count == 1


def test_known_sites_are_checked_again_in_a_smaller_batch():
    x, weight = coo([[1, 0, 0]], torch.ones(1, 1), (2, 4, 4)), torch.ones(3, 3, 1, 1)
    subm_conv2d(x, weight, key="a")
    smaller = torch.sparse_coo_tensor(x._indices(), x._values(), (1, 4, 4, 1), check_invariants=False)
    with rejected(ValueError, "x", "[1, 0, 0]"):
        subm_conv2d(smaller, weight, key="a")


def test_each_stream_has_its_own_pairs(searches):
    x, weight = scattered((1, 4, 4), 9, 1), torch.ones(3, 3, 1, 1).double()
    for stream in ("first", "second", "first"):
        with mock.patch.object(_streams, "current", return_value=stream):
            subm_conv2d(x, weight, key="a")
    assert searches.call_count == 2


def test_the_least_recently_used_key_is_dropped(searches):
    x, weight = scattered((1, 4, 4), 9, 1), torch.ones(3, 3, 1, 1).double()
    for key in [*range(33), 32, 1, 0]:
        subm_conv2d(x, weight, key=str(key))
    assert searches.call_count == 33 + 1


def test_a_key_is_a_string():
    with rejected(TypeError, "key", "7"):
        subm_conv2d(scattered((1, 4, 4), 9, 1), torch.ones(1, 1, 1, 1).double(), key=7)
