"""What rope must do, checked on torch's ops and again on the Triton kernel."""

import numpy as np
import torch
from hypothesis import strategies as st

from tests.twinops import reference
from tests.twinops.support import as_array, assert_close, assert_rounded_once, tensors
from twinops import fused_rotary_position_embedding as rope

lengths = st.sampled_from([2, 3, 1, 5, 0])


def check_a_drawn_case(draw, device):
    """The values match the reference, and the gradient is the adjoint: <rope(x), g> = <x, dx>."""
    batch, length, width = draw(lengths), draw(lengths), 2 * draw(lengths)
    interleaved, time_major, with_ids, with_tables = (draw(st.booleans()) for _ in range(4))
    options = {"use_neox_rotary_style": interleaved, "time_major": time_major}

    rows, positions = length, np.broadcast_to(np.arange(length), (batch, length))
    if with_ids:
        rows = length + draw(st.integers(1, 3))
        positions = np.random.default_rng(draw(st.integers(0, 99))).integers(rows, size=(length, batch)).T
        dtype = draw(st.sampled_from([torch.int64, torch.int32]))
        options["position_ids"] = torch.from_numpy(positions).to(device, dtype)
    if with_tables:
        shape = draw(st.sampled_from([(rows, width), (1, rows, 1, width)]))
        options |= {name: draw(tensors(shape, device)) for name in ("sin", "cos")}
        sin, cos = (as_array(options[name]).reshape(rows, width) for name in ("sin", "cos"))
    else:
        options["rotary_emb_base"] = draw(st.sampled_from([10000.0, 7]))
        sin, cos = reference.rope_tables(rows, width, options["rotary_emb_base"], interleaved)

    def batch_major(x):
        return x.swapaxes(0, 1) if time_major else x

    def draw_input():
        return batch_major(draw(tensors((batch, length, draw(lengths), width), device))).requires_grad_()

    inputs = [draw_input(), *(draw_input() if draw(st.booleans()) else None for _ in "kv")]
    for x, out in zip(inputs, rope(*inputs, **options), strict=True):
        if x is None:
            assert out is None
            continue
        expected = reference.rope(batch_major(as_array(x)), sin, cos, positions, interleaved)
        assert_close(out, batch_major(expected))
        grad = draw(tensors(out.shape, device))
        out.backward(grad)
        torch.testing.assert_close((out * grad).sum(), (x * x.grad).sum())


def check_16_bits_are_rounded_once(dtype, interleaved, device, units=0.5):
    x, grad = torch.randn(2, 2, 5, 3, 8, device=device).to(dtype)
    sin, cos = torch.randn(2, 5, 8, device=device).to(dtype)

    def run(precision):
        q = x.to(precision).detach().requires_grad_()
        out = rope(q, sin=sin.to(precision), cos=cos.to(precision), use_neox_rotary_style=interleaved)[0]
        return out, *torch.autograd.grad(out, q, grad.to(precision))

    for got, exact in zip(run(dtype), run(torch.float64), strict=True):
        assert got.dtype == dtype
        assert_rounded_once(got, exact, units)
