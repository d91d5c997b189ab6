"""The rotation as one Triton kernel, which reads and writes each element once.

Importing this module needs Triton.
"""

from typing import Any

import torch
import triton
import triton.language as tl
from torch import Tensor

from twinops._rope.tables import Angles

_TILE_ELEMENTS = 2048


def rotate(x: Tensor, angles: Angles, interleaved: bool, transposed: bool, out: Tensor) -> None:
    programs, arguments = launch_plan(x, angles, interleaved, transposed, out)
    with torch.cuda.device(x.get_device()):  # Triton launches on the current device
        kernel[(programs,)](**arguments)


def launch_plan(
    x: Tensor, angles: Angles, interleaved: bool, transposed: bool, out: Tensor
) -> tuple[int, dict[str, Any]]:
    """Return the number of programs and the kernel's arguments."""
    batch, length, heads, width = x.shape
    block_width = triton.next_power_of_2(width)
    vectors_per_tile = max(_TILE_ELEMENTS // block_width, 1)
    block_heads = min(triton.next_power_of_2(heads), vectors_per_tile)
    block_tokens = vectors_per_tile // block_heads
    arguments = {
        "x": x,
        "out": out,
        "sin": angles.sin.contiguous(),
        "cos": angles.cos.contiguous(),
        "rows": None if angles.rows is None else angles.rows.contiguous(),
        "tokens": batch * length,
        "length": length,
        "x_batch_stride": x.stride(0),
        "x_token_stride": x.stride(1),
        "x_head_stride": x.stride(2),
        "x_column_stride": x.stride(3),
        "out_batch_stride": out.stride(0),
        "out_token_stride": out.stride(1),
        "HEADS": heads,
        "WIDTH": width,
        "INTERLEAVED": interleaved,
        "TRANSPOSED": transposed,
        "PRECISION": tl.float64 if x.dtype == torch.float64 else tl.float32,
        "BLOCK_TOKENS": block_tokens,
        "BLOCK_HEADS": block_heads,
        "BLOCK_WIDTH": block_width,
    }
    return triton.cdiv(batch * length, block_tokens) * triton.cdiv(heads, block_heads), arguments


@triton.jit  # type: ignore[untyped-decorator]
def kernel(  # type: ignore[no-untyped-def]
    x,
    out,
    sin,
    cos,
    rows,
    tokens,
    length,
    x_batch_stride,
    x_token_stride,
    x_head_stride,
    x_column_stride,
    out_batch_stride,
    out_token_stride,
    HEADS: tl.constexpr,
    WIDTH: tl.constexpr,
    INTERLEAVED: tl.constexpr,
    TRANSPOSED: tl.constexpr,
    PRECISION: tl.constexpr,
    BLOCK_TOKENS: tl.constexpr,
    BLOCK_HEADS: tl.constexpr,
    BLOCK_WIDTH: tl.constexpr,
):
    """Rotate a tile [tokens, heads, width], reading each token's table row once for all the tile's heads."""
    head_blocks = (HEADS + BLOCK_HEADS - 1) // BLOCK_HEADS
    program = tl.program_id(0)
    token = program // head_blocks * BLOCK_TOKENS + tl.arange(0, BLOCK_TOKENS)[:, None, None]
    head = program % head_blocks * BLOCK_HEADS + tl.arange(0, BLOCK_HEADS)[None, :, None]
    has_token = token < tokens
    has_vector = has_token & (head < HEADS)

    # Offsets are 64-bit, as a tensor may have more than 2**31 elements.
    batch, step, head = (token // length).to(tl.int64), (token % length).to(tl.int64), head.to(tl.int64)
    row = step
    if rows is not None:
        row = tl.load(rows + token, mask=has_token, other=0).to(tl.int64)
    x += batch * x_batch_stride + step * x_token_stride + head * x_head_stride
    out += batch * out_batch_stride + step * out_token_stride + head * WIDTH

    x_lo, x_hi = _load_pairs(x, x_column_stride, has_vector, WIDTH, BLOCK_WIDTH, INTERLEAVED, PRECISION)
    sin_lo, sin_hi = _load_pairs(sin + row * WIDTH, 1, has_token, WIDTH, BLOCK_WIDTH, INTERLEAVED, PRECISION)
    cos_lo, cos_hi = _load_pairs(cos + row * WIDTH, 1, has_token, WIDTH, BLOCK_WIDTH, INTERLEAVED, PRECISION)
    if TRANSPOSED:
        sin_lo, sin_hi = -sin_hi, -sin_lo
    out_lo = (x_lo * cos_lo - x_hi * sin_lo).to(out.dtype.element_ty)
    out_hi = (x_hi * cos_hi + x_lo * sin_hi).to(out.dtype.element_ty)
    _store_pairs(out, out_lo, out_hi, has_vector, WIDTH, BLOCK_WIDTH, INTERLEAVED)


@triton.jit  # type: ignore[untyped-decorator]
def _load_pairs(  # type: ignore[no-untyped-def]
    start,
    stride,
    mask,
    WIDTH: tl.constexpr,
    BLOCK_WIDTH: tl.constexpr,
    INTERLEAVED: tl.constexpr,
    PRECISION: tl.constexpr,
):
    if INTERLEAVED:
        # Whole rows are read and then split in registers: two strided reads could not be vectorised.
        column = tl.arange(0, BLOCK_WIDTH)[None, None, :].to(tl.int64)
        both = tl.load(start + column * stride, mask=mask & (column < WIDTH))
        lo, hi = tl.split(tl.reshape(both, (both.shape[0], both.shape[1], BLOCK_WIDTH // 2, 2)))
    else:
        column = tl.arange(0, BLOCK_WIDTH // 2)[None, None, :].to(tl.int64)
        lo = tl.load(start + column * stride, mask=mask & (column < WIDTH // 2))
        hi = tl.load(start + (column + WIDTH // 2) * stride, mask=mask & (column < WIDTH // 2))
    return lo.to(PRECISION), hi.to(PRECISION)


@triton.jit  # type: ignore[untyped-decorator]
def _store_pairs(  # type: ignore[no-untyped-def]
    start, lo, hi, mask, WIDTH: tl.constexpr, BLOCK_WIDTH: tl.constexpr, INTERLEAVED: tl.constexpr
):
    if INTERLEAVED:
        column = tl.arange(0, BLOCK_WIDTH)[None, None, :]
        tl.store(start + column, tl.interleave(lo, hi), mask=mask & (column < WIDTH))
    else:
        column = tl.arange(0, BLOCK_WIDTH // 2)[None, None, :]
        tl.store(start + column, lo, mask=mask & (column < WIDTH // 2))
        tl.store(start + column + WIDTH // 2, hi, mask=mask & (column < WIDTH // 2))
