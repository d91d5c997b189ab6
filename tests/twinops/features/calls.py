"""A call of every op and layer, once for each path through it, from dense tensors to a dense tensor."""

from collections.abc import Callable
from typing import NamedTuple

import torch

import twinops
from twinops import fused_rotary_position_embedding as rope
from twinops import sparse

# The columns of the manual's table.
DENSE, TENSOR_AXIS, SPARSE = (
    "Dense ops and layers",
    "``unsqueeze`` with a Tensor ``axis``",
    "Sparse ops and layers",
)

PADDING = twinops.Padding((1, 0), (0, 1), (1, 1))
# Unsorted, and with a duplicate.
SITES = torch.tensor([[1, 2, 2], [0, 1, 1], [0, 0, 1], [0, 1, 1], [0, 2, 0]]).t()
POSITIONS = torch.tensor([[3, 0, 1], [2, 2, 0]])
SIN, COS = torch.randn(2, 4, 4, generator=torch.Generator().manual_seed(0))


class Call(NamedTuple):
    name: str
    api: Callable
    function: Callable
    shapes: list[tuple[int, ...]]
    column: str = DENSE
    # Arguments that follow the operands and take no gradient.
    extras: tuple[torch.Tensor, ...] = ()


def shuffle(data_format, groups, channels):
    shape = tuple(channels if axis == "C" else 2 if axis == "N" else 1 for axis in data_format)
    return Call(
        f"channel_shuffle {data_format} {groups}",
        twinops.channel_shuffle,
        lambda x: twinops.channel_shuffle(x, groups, data_format),
        [shape],
    )


def rope_of_three(q, k, v):
    return torch.cat([out.to(q.dtype) for out in rope(q, k, v)], dim=2)


def rope_with_tables(q, sin, cos):
    return rope(q, sin=sin[None, :, None], cos=cos[None, :, None], time_major=True)[0]


def rope_at_positions(q, position_ids):
    return rope(q, position_ids=position_ids, use_neox_rotary_style=False, rotary_emb_base=7)[0]


def rope_with_both(q, sin, cos, position_ids):
    return rope(q, None, None, sin, cos, position_ids, use_neox_rotary_style=False)[0]


def convolution(name, api, convolve):
    def function(values, weight, bias, sites):
        x = torch.sparse_coo_tensor(sites, values, (2, 3, 3, 2), check_invariants=False)
        return convolve(x, weight, bias).values()

    return Call(name, api, function, [(5, 2), (3, 3, 2, 2), (2,)], SPARSE, (SITES,))


def layer_convolution(layer):
    def convolve(x, weight, bias):
        if torch.jit.is_tracing():  # which functional_call refuses itself
            return layer(x)
        return torch.func.functional_call(layer, {"weight": weight, "bias": bias}, x)

    return convolution(type(layer).__name__, type(layer), convolve)


CALLS = [
    Call("unfold", twinops.unfold, lambda x: twinops.unfold(x, -2, 3, 1), [(5, 2)]),
    Call("unsqueeze", twinops.unsqueeze, lambda x: twinops.unsqueeze(x, [0, -1]), [(2, 3)]),
    Call(
        "unsqueeze tensor",
        twinops.unsqueeze,
        twinops.unsqueeze,
        [(2, 3)],
        TENSOR_AXIS,
        (torch.tensor([0, 2]),),
    ),
    Call("pad", twinops.pad, lambda x: twinops.pad(x, PADDING), [(2, 1, 2, 2)]),
    Call("crop", twinops.crop, lambda x: twinops.crop(x, twinops.Padding(width=(1, 1))), [(2, 1, 2, 4)]),
    shuffle("NCHW", 3, 6),
    shuffle("NHWC", 2, 6),
    shuffle("NHWC", 3, 6),
    shuffle("NHWC", 4, 64),
    Call("ChannelShuffle", twinops.ChannelShuffle, twinops.ChannelShuffle(2), [(2, 6, 1, 2)]),
    Call("rope", rope, rope_of_three, [(2, 3, 2, 4), (2, 3, 1, 4), (2, 3, 1, 4)]),
    Call("rope tables", rope, rope_with_tables, [(4, 2, 1, 4)], extras=(SIN, COS)),
    Call("rope positions", rope, rope_at_positions, [(2, 3, 1, 4)], extras=(POSITIONS,)),
    Call("rope tables positions", rope, rope_with_both, [(2, 3, 1, 4)], extras=(SIN, COS, POSITIONS)),
    convolution("conv2d", sparse.conv2d, lambda *operands: sparse.conv2d(*operands, padding=1)),
    convolution("subm_conv2d", sparse.subm_conv2d, sparse.subm_conv2d),
    layer_convolution(sparse.Conv2D(2, 2, 3, stride=2, padding=1)),
    layer_convolution(sparse.SubmConv2D(2, 2, 3, key="features")),
]
