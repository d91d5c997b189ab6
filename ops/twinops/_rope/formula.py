"""The rotation as its definition reads, for the compiler to fuse and for `vmap` to batch."""

from torch import Tensor

from twinops._precision import working_dtype
from twinops._rope.operands import Angles, Mode
from twinops._rope.pairing import join, split


def rotate(x: Tensor, angles: Angles, mode: Mode) -> Tensor:
    dtype = working_dtype(x.dtype)
    sin, cos = angles.per_token(mode.time_major)
    x_lo, x_hi = split(x.to(dtype), mode.interleaved)
    sin_lo, sin_hi = split(sin.to(dtype), mode.interleaved)
    cos_lo, cos_hi = split(cos.to(dtype), mode.interleaved)
    if mode.transposed:
        sin_lo, sin_hi = -sin_hi, -sin_lo
    out = join(x_lo * cos_lo - x_hi * sin_lo, x_hi * cos_hi + x_lo * sin_hi, mode.interleaved)
    return out.to(x.dtype)
