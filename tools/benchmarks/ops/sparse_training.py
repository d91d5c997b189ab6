"""Forward plus backward of the sparse convolutions, against dense `conv2d` on the whole grid.

spconv is no peer here: its backward pass asks for a CUDA stream, even in its build for CPUs.
"""

import math

import torch
from torch import Tensor

import twinops
from tools.benchmarks.ops.sparse import cases, random_weight
from tools.benchmarks.ops.timing import Candidate, Race, print_row


@torch.enable_grad()
def run(rounds: int) -> None:
    print_row("", "twinops ms", "times as fast")
    rounds = math.ceil(rounds / 3)  # the dense convolution takes seconds a call
    weight = random_weight().requires_grad_()
    for label, op, x in cases():
        race = Race(candidates(op, x, weight), rounds)
        print_row(label, race.milliseconds("twinops"), race.ratio("dense", "twinops"))


def candidates(op: str, x: Tensor, weight: Tensor) -> dict[str, Candidate]:
    """Each finds the gradients of the input and the weight, from the same gradient of the output."""
    convolve = getattr(twinops.sparse, op)
    with torch.no_grad():
        grad = convolve(x, weight, padding=1)
        grad.values().normal_()
    dense_x, dense_grad = x.to_dense().requires_grad_(), grad.to_dense()
    x.requires_grad_()

    def ours() -> tuple[Tensor, ...]:
        return torch.autograd.grad(convolve(x, weight, padding=1), (x, weight), grad)

    def dense() -> tuple[Tensor, ...]:
        out = torch.conv2d(dense_x.permute(0, 3, 1, 2), weight.permute(3, 2, 0, 1), padding=1)
        return torch.autograd.grad(out.permute(0, 2, 3, 1), (dense_x, weight), dense_grad)

    (our_x, our_weight), (their_x, their_weight) = ours(), dense()
    torch.testing.assert_close(our_x, their_x.sparse_mask(x.detach()), atol=1e-4, rtol=1e-4)
    # Each entry is a float32 sum over tens of thousands of sites, so its error follows the largest.
    torch.testing.assert_close(our_weight, their_weight, atol=1e-4 * their_weight.abs().max().item(), rtol=0)
    return {"twinops": ours, "dense": dense}
