import math

import pytest
import torch

from tests.twinops.sparse.inputs import scattered
from tests.twinops.support import rejected
from twinops.sparse import Conv2D, SubmConv2D, conv2d, subm_conv2d

each_layer = pytest.mark.parametrize("layer_type", [Conv2D, SubmConv2D])


@pytest.mark.parametrize(("layer_type", "op"), [(Conv2D, conv2d), (SubmConv2D, subm_conv2d)])
def test_a_layer_is_its_function(device, layer_type, op):
    options = {"stride": (2, 1), "padding": "SAME", "dilation": 2}
    layer = layer_type(2, 3, (3, 2), **options).to(device, torch.float64)
    torch.nn.init.normal_(layer.bias)
    x = scattered((2, 6, 7), 30, 2, device)
    torch.testing.assert_close(layer(x), op(x, layer.weight, layer.bias, **options))


@each_layer
def test_initial_parameters(layer_type):
    layer = layer_type(32, 64, (3, 5))
    assert layer.weight.shape == (3, 5, 32, 64)
    assert layer.weight.std().item() == pytest.approx(math.sqrt(2 / (3 * 5 * 32)), rel=0.03)
    assert torch.equal(layer.bias, torch.zeros(64))
    assert list(layer_type(1, 1, 3, bias=False).state_dict()) == ["weight"]


def test_a_small_network_learns(device):
    layers = SubmConv2D(2, 8, 3, key="a"), torch.nn.ReLU(), SubmConv2D(8, 8, 3, key="a"), Conv2D(8, 1, 2, 2)
    network = torch.nn.Sequential(*layers).to(device)
    x = scattered((2, 8, 8), 30, 2, device, torch.float32)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.02)
    losses = []
    for _ in range(40):
        optimizer.zero_grad()
        losses.append((network(x).values() - 1).square().mean())
        losses[-1].backward()
        optimizer.step()
    assert losses[-1] < losses[0] / 10


@each_layer
@pytest.mark.parametrize(
    ("change", "error", "value"),
    [
        ({"in_channels": 0}, ValueError, "0"),
        ({"out_channels": 2.0}, TypeError, "2.0"),
        ({"kernel_size": (3, 3, 3)}, ValueError, "(3, 3, 3)"),
        ({"padding": "full"}, ValueError, "'full'"),
        ({"groups": 2}, ValueError, "2"),
        ({"bias": "zeros"}, TypeError, "'zeros'"),
        ({"data_format": "NDHWC"}, ValueError, "'NDHWC'"),
    ],
)
def test_options_are_checked_when_built(layer_type, change, error, value):
    with rejected(error, *change, value):
        layer_type(**{"in_channels": 2, "out_channels": 2, "kernel_size": 3} | change)
