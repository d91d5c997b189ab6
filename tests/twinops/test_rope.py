import math
import sys
from unittest import mock

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch._subclasses import FakeTensorMode
from torch.overrides import TorchFunctionMode

from tests.twinops import rope_checks
from tests.twinops.support import HALF_DTYPES, Model, assert_differentiable, leaf, rejected, seeded
from twinops import fused_rotary_position_embedding as rope
from twinops._rope import kernels, rotation
from twinops._rope import tables as standard_tables
from twinops._rope.operands import Mode

each_style = pytest.mark.parametrize("interleaved", [True, False])


@settings(seeded, max_examples=150)
@given(data=st.data())
def test_matches_the_reference(device, data):
    rope_checks.check_a_drawn_case(data.draw, device)


@seeded
@given(data=st.data())
def test_the_formula_for_transforms_matches_the_reference(device, data):
    with mock.patch.object(rotation, "_is_transformed", return_value=True):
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
    monkeypatch.setattr(kernels.importlib.util, "find_spec", lambda name: None)
    assert not kernels._suits_triton.__wrapped__(torch.device("cuda"))


@pytest.fixture
def launch(monkeypatch):
    """Sends the CPU to Triton, with a mock in place of the kernel's launch."""
    fused = mock.Mock()
    monkeypatch.setitem(sys.modules, "twinops._rope.fused", fused)
    monkeypatch.setattr(kernels, "_suits_triton", lambda device: True)
    monkeypatch.setattr(kernels, "_devices_where_triton_failed", set())
    return fused.rotate


def test_falls_back_with_one_warning_when_triton_cannot_compile(launch):
    launch.side_effect = OSError("no C compiler")
    q, ones = torch.randn(1, 3, 2, 4), torch.ones(3, 4)
    with pytest.warns(RuntimeWarning, match="no C compiler") as warned:
        outputs = rope(q, q, q, sin=0 * ones, cos=2 * ones)
    assert (len(warned), launch.call_count) == (1, 1)
    torch.testing.assert_close(outputs, (2 * q,) * 3)


def test_running_out_of_memory_is_not_blamed_on_triton(launch):
    launch.side_effect = torch.OutOfMemoryError
    with pytest.raises(torch.OutOfMemoryError):
        rope(torch.ones(1, 3, 2, 4))
    assert not kernels._devices_where_triton_failed


def test_mps_is_never_asked_for_float64():
    made = set()

    class Spy(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            result = function(*args, **kwargs or {})
            if isinstance(result, torch.Tensor):
                made.add((result.device.type, result.dtype))
            return result

    with FakeTensorMode(), Spy():
        q = torch.empty(1, 3, 2, 4, device="mps")
        standard_tables.in_order(q, 10000.0, Mode(interleaved=True, time_major=False), cached=False)
    assert {dtype for device, dtype in made if device == "mps"} == {torch.int64, torch.float32}


@pytest.mark.parametrize("position", [-1, 4])
@pytest.mark.parametrize(
    ("transform", "error"),
    [
        (lambda f, ids: torch.compile(f, backend="aot_eager", fullgraph=True), RuntimeError),
        (lambda f, ids: torch.export.export(Model(f), (ids,)).module(), RuntimeError),
        (lambda f, ids: lambda ids: torch.vmap(f)(ids[None])[0], ValueError),
        (
            lambda f, ids: torch.compile(
                lambda ids: torch.vmap(f)(ids[None])[0], backend="aot_eager", fullgraph=True
            ),
            ValueError,
        ),
    ],
    ids=["compile", "export", "vmap", "compiled vmap"],
)
def test_positions_are_still_checked_under(transform, error, position):
    q, (sin, cos), good = torch.randn(1, 2, 1, 4), torch.randn(2, 4, 4), torch.tensor([[3, 0]])

    def at(ids):
        return rope(q, sin=sin, cos=cos, position_ids=ids)[0]

    transformed = transform(at, good)
    torch.testing.assert_close(transformed(good), at(good))
    with pytest.raises(error, match="position_ids must be in"):
        transformed(torch.tensor([[0, position]]))


def test_dtypes_may_differ_only_where_autocast_would_cast_them():
    q = torch.ones(1, 3, 2, 4, dtype=torch.bfloat16)
    with rejected(ValueError, "sin", "float32"):
        rope(q, **tables(3, 4))
    with torch.autocast("cpu"):
        assert [out.dtype for out in rope(q, q.float(), q.half())] == [q.dtype, torch.float32, torch.float16]
        with rejected(ValueError, "k", "float64"):
            rope(q, q.double())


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
