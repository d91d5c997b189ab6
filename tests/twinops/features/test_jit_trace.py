"""A trace that is made with one shape is right for others."""

import pytest
import torch

import twinops
from twinops import fused_rotary_position_embedding as rope

pytestmark = pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning", "ignore:`torch.jit.trace")
PADDING = twinops.Padding((1, 0), (0, 1), (1, 2))


def tables(q, length):
    angles = torch.outer(torch.arange(length), torch.arange(q.shape[3])).to(q.dtype)
    return {"sin": angles.sin(), "cos": angles.cos()}


def positions(q):
    return (q[:, :, 0, 0] > 0).long()


def shuffle(groups, data_format):
    return lambda x: twinops.channel_shuffle(x, groups, data_format)


FUNCTIONS = {
    **{f"shuffle {n} {order}": shuffle(n, order) for n in (2, 4) for order in ("NCHW", "NHWC")},
    "shuffle by a length": lambda x: twinops.channel_shuffle(x, x.shape[1] // 2),
    "pad": lambda x: twinops.pad(x, PADDING),
    "pad by a length": lambda x: twinops.pad(x, twinops.Padding(channels=(x.shape[1] // 2, 1))),
    "crop": lambda x: twinops.crop(x, PADDING),
    "crop by a length": lambda x: twinops.crop(x, twinops.Padding(width=(1, x.shape[3] // 2))),
    "unfold": lambda x: twinops.unfold(x, -1, 3, 2),
    "unfold by a length": lambda x: twinops.unfold(x, 1, x.shape[1] // 2, x.shape[0]),
    "unsqueeze": lambda x: twinops.unsqueeze(x, [0, -2]),
    "rope": lambda q: rope(q)[0],
    "rope in halves": lambda q: rope(q, q[:, :, :1], use_neox_rotary_style=False, time_major=True)[1],
    "rope tables": lambda q: rope(q, **tables(q, q.shape[1]))[0],
    "rope positions": lambda q: rope(q, position_ids=positions(q))[0],
    "rope both": lambda q: rope(q, position_ids=positions(q), **tables(q, q.shape[1] + 1))[0],
}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
@pytest.mark.parametrize("requires_grad", [False, True])
def test_other_lengths(function, dtype, requires_grad):
    traced = torch.jit.trace(function, torch.randn(2, 8, 2, 8, dtype=dtype, requires_grad=requires_grad))
    for shape in (3, 12, 5, 16), (1, 4, 1, 4):
        x = torch.randn(shape, dtype=dtype)
        torch.testing.assert_close(traced(x), function(x))


@pytest.mark.parametrize("name", ["unfold", "unsqueeze"])
def test_a_negative_axis_follows_the_rank(name):
    function, x = FUNCTIONS[name], torch.randn(4, 5, 6)
    torch.testing.assert_close(torch.jit.trace(function, torch.randn(4, 5))(x), function(x))


@pytest.mark.parametrize(
    ("name", "shape"),
    [("shuffle 4 NCHW", (1, 6, 2, 4)), ("shuffle 2 NHWC", (1, 4, 2, 5)), ("crop", (1, 4, 2, 1))],
)
def test_a_shape_that_the_op_refuses_raises(name, shape):
    traced = torch.jit.trace(FUNCTIONS[name], torch.randn(1, 4, 2, 4))
    with pytest.raises(RuntimeError):
        traced(torch.randn(shape))


@pytest.mark.parametrize("position", [-1, 2])
def test_a_position_outside_the_tables_raises(position):
    q = torch.randn(1, 2, 1, 4)
    traced = torch.jit.trace(lambda ids: rope(q, position_ids=ids, **tables(q, 2))[0], torch.tensor([[0, 1]]))
    with pytest.raises(RuntimeError, match="out of range"):
        traced(torch.tensor([[0, position]]))


@pytest.mark.parametrize(
    "op", [lambda x, axis: twinops.unsqueeze(x, [axis]), lambda x, a: twinops.unfold(x, a, 2, 1)]
)
def test_an_axis_that_is_an_input_is_followed(op):
    x = torch.randn(3, 4)
    torch.testing.assert_close(torch.jit.trace(op, (x, torch.tensor(0)))(x, torch.tensor(1)), op(x, 1))
