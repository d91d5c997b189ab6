"""The fused kernel without a GPU: run in Triton's interpreter, and compiled for sm_90."""

import importlib.util
import re
import sys

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.autograd import forward_ad

from tests.twinops import reference, rope_checks
from tests.twinops.support import assert_close, seeded
from twinops import fused_rotary_position_embedding as rope
from twinops._rope import kernels
from twinops._rope.operands import Angles, Mode

each_style = pytest.mark.parametrize("interleaved", [True, False])
POINTER_TYPES = {
    torch.bfloat16: "*bf16",
    torch.float16: "*fp16",
    torch.float32: "*fp32",
    torch.float64: "*fp64",
    torch.int64: "*i64",
}


def load_kernel_module():
    """A fresh copy, since Triton chooses between interpreter and compiler when a kernel is defined."""
    spec = importlib.util.find_spec("twinops._rope.fused")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_cuda_gets_the_kernel(triton):
    assert kernels._suits_triton(torch.device("cuda"))


@pytest.mark.filterwarnings("error:Triton failed")
class TestInterpreted:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def _kernel_on_the_cpu(cls, triton):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TRITON_INTERPRET", "1")
            patch.setitem(sys.modules, "twinops._rope.fused", load_kernel_module())
            patch.setattr(kernels, "_suits_triton", lambda device: True)
            yield

    @seeded
    @given(data=st.data())
    def test_matches_the_reference(self, data):
        rope_checks.check_a_drawn_case(data.draw, "cpu")

    @each_style
    @pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
    def test_16_bits_are_rounded_once(self, dtype, interleaved):
        # The interpreter truncates to bfloat16. The compiled kernel rounds to nearest, as tested below.
        units = 1 if dtype == torch.bfloat16 else 0.5
        rope_checks.check_16_bits_are_rounded_once(dtype, interleaved, "cpu", units)

    @each_style
    @pytest.mark.parametrize("shape", [(2, 3, 21, 96), (3, 7, 3, 128), (1, 2, 2, 4100)])
    def test_inputs_of_many_tiles(self, shape, interleaved):
        q = torch.randn(shape, dtype=torch.float64)
        tables = reference.rope_tables(shape[1], shape[3], 10000.0, interleaved)
        positions = torch.arange(shape[1]).expand(shape[:2]).numpy()
        expected = reference.rope(q.numpy(), *tables, positions, interleaved)
        assert_close(rope(q, use_neox_rotary_style=interleaved)[0], expected)

    def test_forward_mode_keeps_its_tangent(self):
        q, tangent = torch.randn(2, 1, 3, 2, 4)
        with forward_ad.dual_level():
            got = forward_ad.unpack_dual(rope(forward_ad.make_dual(q, tangent))[0]).tangent
        torch.testing.assert_close(got, rope(tangent)[0])

    @pytest.mark.parametrize("name", ["q", "sin", "cos"])
    def test_a_negation_that_torch_has_put_off_is_seen(self, name):
        operands = {"q": torch.randn(1, 3, 2, 4), "sin": torch.randn(3, 4), "cos": torch.randn(3, 4)}
        lazy = torch.complex(operands[name], -operands[name]).conj().imag
        for same_values in (lazy, torch._neg_view(-operands[name])):
            assert same_values.is_neg()
            torch.testing.assert_close(rope(**operands | {name: same_values})[0], rope(**operands)[0])

    def test_tokens_beyond_32_bits(self, triton, monkeypatch):
        """Runs only the last program, on 2**32 tokens that share the memory of one."""
        fused = sys.modules["twinops._rope.fused"]
        shape = (2**31, 2, 1, 2)
        x, out = torch.tensor([1.0, 2.0]), torch.zeros(2)
        angles = Angles(sin=torch.ones(2, 2), cos=torch.zeros(2, 2), rows=None)
        programs, arguments = fused.launch_plan(x.expand(shape), angles, Mode(True, False), out.expand(shape))
        builder = importlib.import_module("triton.runtime.interpreter").interpreter_builder
        monkeypatch.setattr(
            builder, "set_grid_idx", lambda *_: setattr(builder, "grid_idx", (programs - 1, 0, 0))
        )
        # With 32 bits the index would wrap to below 0, and so pass for a token even past the end.
        fused.kernel[(1,)](**arguments | {"tokens": 2**31})
        assert out.tolist() == [0, 0]
        fused.kernel[(1,)](**arguments)
        assert out.tolist() == [-2, 1]


def compile_for_sm_90(triton, x, angles, mode):
    """Specialise the arguments as a launch would: on the value 1, and on multiples of 16."""
    fused = load_kernel_module()
    _, arguments = fused.launch_plan(x, angles, mode, torch.empty_like(x))
    signature, constants, hints = {}, {}, {}
    for index, parameter in enumerate(fused.kernel.params):
        value = arguments[parameter.name]
        is_pointer = isinstance(value, torch.Tensor)
        if parameter.is_constexpr or (not is_pointer and value in (None, 1)):
            signature[parameter.name], constants[parameter.name] = "constexpr", value
            continue
        signature[parameter.name] = POINTER_TYPES[value.dtype] if is_pointer else "i32"
        if is_pointer or value % 16 == 0:
            hints[index,] = [["tt.divisibility", 16]]
    source = triton.compiler.ASTSource(fused.kernel, signature, constants, hints)
    return triton.compile(source, target=triton.backends.compiler.GPUTarget("cuda", 90, 32))


@each_style
@pytest.mark.parametrize(
    ("dtype", "with_rows", "transposed"),
    [
        (torch.bfloat16, True, False),
        (torch.float16, False, True),
        (torch.float32, False, False),
        (torch.float64, True, True),
    ],
)
def test_compiles_to_128_bit_loads_and_stores(triton, interleaved, dtype, with_rows, transposed):
    x, table = torch.empty(2, 16, 32, 128, dtype=dtype), torch.empty(16, 128, dtype=dtype)
    angles = Angles(table, table, torch.zeros(2, 16, dtype=torch.int64) if with_rows else None)
    compiled = compile_for_sm_90(
        triton, x, angles, Mode(interleaved, time_major=False, transposed=transposed)
    )
    assert compiled.asm["cubin"]
    assert ".target sm_90" in compiled.asm["ptx"]
    accesses = set(re.findall(r"\b(?:ld|st)\.global\S*", compiled.asm["ptx"]))
    row_lookups = {"ld.global.b64"} if with_rows else set()
    assert {access.partition(".global")[2] for access in accesses - row_lookups} <= {".v4.b32", ".v2.b64"}
    roundings = set(re.findall(r"\bcvt\.(\w+)\.b?f16(?:x2)?\.f32", compiled.asm["ptx"]))
    assert roundings == ({"rn"} if dtype.itemsize == 2 else set())
