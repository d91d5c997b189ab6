"""The features of torch in the combinations that real models meet."""

import subprocess
import sys

import pytest
import torch
from torch._dynamo.testing import CompileCounter
from torch._subclasses import FakeTensorMode
from torch.fx.experimental.proxy_tensor import make_fx

import twinops
from tests.twinops.features import checks
from tests.twinops.features.calls import CALLS, DENSE
from tests.twinops.sparse.inputs import scattered
from tests.twinops.support import Model, forget_tables
from twinops import fused_rotary_position_embedding as rope
from twinops.sparse import Conv2D, SubmConv2D

each_dense_call = pytest.mark.parametrize(
    "call", [call for call in CALLS if call.column == DENSE], ids=lambda call: call.name
)


@each_dense_call
def test_tracing_outside_export_leaves_no_fake_tensor_behind(call):
    given = checks.arguments(call)
    expected = call.function(*given)
    forget_tables()
    with FakeTensorMode(allow_non_fake_inputs=True):
        call.function(*given)
    traced = make_fx(Model(call.function), tracing_mode="fake")(*given)
    torch.testing.assert_close((call.function(*given), traced(*given)), (expected, expected), rtol=0, atol=0)


def sequence_model(x, position_ids):
    x = rope(x)[0] + rope(x, position_ids=position_ids)[0]
    padding = twinops.Padding(channels=(0, x.shape[1]))
    x = twinops.crop(twinops.channel_shuffle(twinops.pad(x, padding), 2, "NHWC"), padding)
    return twinops.unsqueeze(twinops.unfold(x, 1, 2, 1), 0)


def sequence(length):
    return torch.randn(2, length, 3, 4), torch.randint(99, (2, length))


def test_one_compiled_graph_serves_every_length():
    counter = CompileCounter()
    compiled = torch.compile(sequence_model, backend=counter, fullgraph=True, dynamic=True)
    for given in map(sequence, (5, 7, 12)):
        torch.testing.assert_close(compiled(*given), sequence_model(*given))
    assert counter.frame_count == 1


def test_one_exported_program_serves_every_length():
    length = {1: torch.export.Dim.DYNAMIC}
    program = torch.export.export(Model(sequence_model), sequence(5), dynamic_shapes=((length, length),))
    given = sequence(9)
    torch.testing.assert_close(program.module()(*given), sequence_model(*given))


def test_a_compiled_training_step_of_a_sparse_network():
    network = torch.nn.Sequential(SubmConv2D(2, 4, 3, key="a"), torch.nn.ReLU(), Conv2D(4, 1, 2, 2))
    x = scattered((2, 8, 8), 30, 2, dtype=torch.float32)

    def step(x):
        network.zero_grad()
        with torch.autocast("cpu"):
            network(x).values().square().sum().backward()
        return [parameter.grad for parameter in network.parameters()]

    torch.testing.assert_close(torch.compile(step, backend="aot_eager")(x), step(x), rtol=0, atol=0)


def test_eager_use_does_not_load_the_compiler():
    script = (
        "import sys, torch, twinops;"
        "x = torch.ones(1, 2, 2, 2, requires_grad=True);"
        "y = twinops.fused_rotary_position_embedding(x)[0].to_sparse(3);"
        "twinops.sparse.SubmConv2D(2, 2, 3)(y).values().sum().backward();"
        "assert 'torch._dynamo' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
