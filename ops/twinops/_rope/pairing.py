"""Where the two elements of each pair lie along the last axis: side by side, or in its two halves."""

import torch
from torch import Tensor


def split(x: Tensor, interleaved: bool) -> tuple[Tensor, Tensor]:
    half = x.shape[-1] // 2
    return (x[..., ::2], x[..., 1::2]) if interleaved else (x[..., :half], x[..., half:])


def join(lo: Tensor, hi: Tensor, interleaved: bool) -> Tensor:
    return torch.stack([lo, hi], dim=-1 if interleaved else -2).flatten(-2)
