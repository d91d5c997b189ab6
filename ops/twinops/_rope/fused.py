"""The rotation as one Triton kernel, which reads and writes each element once.

Importing this module needs Triton.
"""

from typing import Any

import torch
import triton
import triton.language as tl
from torch import Tensor

from twinops._rope.operands import Angles, Mode

_TILE_ELEMENTS = 2048


def rotate(x: Tensor, angles: Angles, mode: Mode, out: Tensor) -> None:
    programs, arguments = launch_plan(x, angles, mode, out)
    with torch.cuda.device(x.get_device()):  # Triton launches on the current device
        kernel[(programs,)](**arguments)


def launch_plan(x: Tensor, angles: Angles, mode: Mode, out: Tensor) -> tuple[int, dict[str, Any]]:
    """Return the number of programs and the kernel's arguments."""
    x = x.resolve_neg()  # the kernel reads raw memory, and would miss a negation that torch has put off
    if mode.time_major:
        x, out = x.transpose(0, 1), out.transpose(0, 1)
    batch, length, heads, width = x.shape
    block_width = triton.next_power_of_2(width)
    vectors_per_tile = max(_TILE_ELEMENTS // block_width, 1)
    block_heads = min(triton.next_power_of_2(heads), vectors_per_tile)
    block_tokens = vectors_per_tile // block_heads
    arguments = {
        "x": x,
        "out": out,
        "sin": angles.sin.resolve_neg().contiguous(),
        "cos": angles.cos.resolve_neg().contiguous(),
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
        "INTERLEAVED": mode.interleaved,
        "TRANSPOSED": mode.transposed,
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
    """Rotate a tile [tokens, heads, width]. A token's heads sit together, so its table rows stay in cache."""
    head_blocks = (HEADS + BLOCK_HEADS - 1) // BLOCK_HEADS
    # Indices are 64-bit, as a tensor may have more than 2**31 elements, or even tokens.
    program = tl.program_id(0).to(tl.int64)
    token = program // head_blocks * BLOCK_TOKENS + tl.arange(0, BLOCK_TOKENS)[:, None, None]
    head = program % head_blocks * BLOCK_HEADS + tl.arange(0, BLOCK_HEADS)[None, :, None]
    has_token = token < tokens
    has_vector = has_token & (head < HEADS)

    batch, step = token // length, token % length
    row = step
    if rows is not None:
        row = tl.load(rows + token, mask=has_token, other=0).to(tl.int64)
    x += batch * x_batch_stride + step * x_token_stride + head * x_head_stride
    out += batch * out_batch_stride + step * out_token_stride + head * WIDTH
    sin += row * WIDTH
    cos += row * WIDTH

    if INTERLEAVED:
        # Whole rows are read and neighbours swapped in registers: strided reads cannot be vectorised.
        column = tl.arange(0, BLOCK_WIDTH)[None, None, :].to(tl.int64)
        inside = has_vector & (column < WIDTH)
        values = tl.load(x + column * x_column_stride, inside).to(PRECISION)
        sines = tl.load(sin + column, inside).to(PRECISION)
        signed_sines = tl.where(column % 2 == 0, -sines, sines)
        if TRANSPOSED:
            turned = _swap_neighbours(values * signed_sines)
        else:
            turned = _swap_neighbours(values) * signed_sines
        tl.store(out + column, values * tl.load(cos + column, inside).to(PRECISION) + turned, inside)
    else:
        lo = tl.arange(0, BLOCK_WIDTH // 2)[None, None, :].to(tl.int64)
        hi = lo + WIDTH // 2
        inside = has_vector & (lo < WIDTH // 2)
        x_lo = tl.load(x + lo * x_column_stride, inside).to(PRECISION)
        x_hi = tl.load(x + hi * x_column_stride, inside).to(PRECISION)
        sin_lo, sin_hi = tl.load(sin + lo, inside).to(PRECISION), tl.load(sin + hi, inside).to(PRECISION)
        cos_lo, cos_hi = tl.load(cos + lo, inside).to(PRECISION), tl.load(cos + hi, inside).to(PRECISION)
        if TRANSPOSED:
            sin_lo, sin_hi = -sin_hi, -sin_lo
        tl.store(out + lo, x_lo * cos_lo - x_hi * sin_lo, inside)
        tl.store(out + hi, x_hi * cos_hi + x_lo * sin_hi, inside)


@triton.jit  # type: ignore[untyped-decorator]
def _swap_neighbours(tile: tl.tensor) -> tl.tensor:
    lo, hi = tl.split(tl.reshape(tile, (tile.shape[0], tile.shape[1], tile.shape[2] // 2, 2)))
    return tl.reshape(tl.join(hi, lo), tile.shape)
