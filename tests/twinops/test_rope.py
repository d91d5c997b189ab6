import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.twinops import rope_checks
from tests.twinops.support import HALF_DTYPES, assert_differentiable, leaf, rejected, seeded
from twinops import fused_rotary_position_embedding as rope
from twinops._rope import eager, rotation

each_style = pytest.mark.parametrize("interleaved", [True, False])


@settings(seeded, max_examples=150)
@given(data=st.data())
def test_matches_the_reference(device, data):
    rope_checks.check_a_drawn_case(data.draw, device)


@each_style
@pytest.mark.parametrize("dtype", HALF_DTYPES)
def test_16_bits_are_rounded_once(device, dtype, interleaved):
    rope_checks.check_16_bits_are_rounded_once(dtype, interleaved, device)


@each_style
def test_gradient_with_unpaired_tables(device, interleaved):
    sin, cos = leaf(2, 4, 6, device=device)
    ids = torch.tensor([[3, 0]], device=device)
    inputs = [leaf(1, 2, heads, 6, device=device) for heads in (2, 1, 1)]
    assert_differentiable(lambda q, k, v: rope(q, k, v, sin, cos, ids, interleaved), *inputs)


def test_tables_get_no_gradient():
    sin, cos = leaf(2, 3, 4, device="cpu")
    assert not rope(torch.ones(1, 3, 1, 4).double(), sin=sin, cos=cos)[0].requires_grad


def test_one_missing_table_means_both_are_computed():
    q = torch.randn(1, 3, 1, 4)
    assert torch.equal(rope(q, sin=torch.zeros(3, 4))[0], rope(q)[0])


def test_far_positions_stay_accurate_in_float32(device):
    position = 10**9 + 1
    q = torch.tensor([1.0, 0.0, 1.0, 0.0], device=device).view(1, 1, 1, 4)
    out = rope(q, position_ids=torch.tensor([[position]], device=device))[0]
    expected = [f(angle) for angle in (position, position / 100) for f in (math.cos, math.sin)]
    assert out.flatten().tolist() == pytest.approx(expected, abs=1e-6)


@each_style
@pytest.mark.parametrize("time_major", [True, False])
def test_contiguous_input_gives_contiguous_output(device, interleaved, time_major):
    q = torch.randn(2, 3, 2, 4, device=device)
    assert rope(q, use_neox_rotary_style=interleaved, time_major=time_major)[0].is_contiguous()


def test_trains_after_a_call_in_inference_mode(device):
    q = leaf(1, 11, 1, 4, device=device)
    with torch.inference_mode():
        rope(q)
    out = rope(q)[0]
    out.backward(out)  # a true rotation's transpose is its inverse
    torch.testing.assert_close(q.grad, q)


def test_cuda_falls_back_to_torch_without_triton(monkeypatch):
    monkeypatch.setattr(rotation.importlib.util, "find_spec", lambda name: None)
    assert rotation._implementation.__wrapped__("cuda") is eager.rotate


def tables(*shape):
    return {"sin": torch.ones(shape), "cos": torch.ones(shape)}


@pytest.mark.parametrize(
    ("change", "error", "value"),
    [
        ({"q": torch.ones(3, 2, 4)}, ValueError, "[3, 2, 4]"),
        ({"q": torch.ones(1, 3, 2, 5)}, ValueError, "[1, 3, 2, 5]"),
        ({"q": torch.ones(1, 3, 2, 4, dtype=torch.int32)}, TypeError, "int32"),
        ({"k": torch.ones(1, 2, 2, 4)}, ValueError, "[1, 2, 2, 4]"),
        ({"k": torch.ones(1, 3, 2, 4, device="meta")}, ValueError, "meta"),
        ({"v": torch.ones(1, 3, 2, 4).double()}, ValueError, "float64"),
        (tables(3, 2), ValueError, "[3, 2]"),
        (tables(2, 3, 1, 4), ValueError, "[2, 3, 1, 4]"),
        (tables(4, 4), ValueError, "got 4"),
        (tables(2, 4) | {"position_ids": torch.tensor([[0, 1, 1]])}, ValueError, "got 2"),
        ({"cos": torch.ones(1, 3, 1, 4), "sin": torch.ones(3, 4)}, ValueError, "[1, 3, 1, 4]"),
        ({"position_ids": torch.tensor([[0, 1, 3]])} | tables(3, 4), ValueError, "got 3"),
        ({"position_ids": torch.tensor([[0, -1, 2]])}, ValueError, "-1"),
        ({"position_ids": torch.tensor([0, 1, 2])}, ValueError, "[3]"),
        ({"position_ids": torch.zeros(1, 3)}, TypeError, "float32"),
        ({"use_neox_rotary_style": "gptj"}, TypeError, "'gptj'"),
        ({"rotary_emb_base": 0}, ValueError, "0"),
        ({"rotary_emb_base": "1e4"}, TypeError, "'1e4'"),
    ],
)
def test_rejects(change, error, value):
    with rejected(error, next(iter(change)), value):
        rope(**{"q": torch.ones(1, 3, 2, 4)} | change)
