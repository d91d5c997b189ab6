"""Argument checks for rotary position embedding."""

import math
import numbers

import torch
from torch import Tensor

from twinops import _checks as checks

_DTYPES = (torch.float16, torch.bfloat16, torch.float32, torch.float64)


def check_inputs(q: Tensor, k: Tensor | None, v: Tensor | None) -> None:
    checks.dense_tensor("q", q, rank=4)
    if q.dtype not in _DTYPES:
        raise TypeError(f"q must be float16, bfloat16, float32 or float64, got {q.dtype}")
    first, second, _, width = q.shape
    if width % 2:
        raise ValueError(f"q must have a last axis of even length, got shape {list(q.shape)}")
    for name, x in (("k", k), ("v", v)):
        if x is not None:
            checks.dense_tensor(name, x, rank=4)
            checks.same_kind(name, x, "q", q)
            if x.shape != (first, second, x.shape[2], width):
                raise ValueError(
                    f"{name} must have the shape [{first}, {second}, heads, {width}], got {list(x.shape)}"
                )


def check_positions(position_ids: Tensor, q: Tensor, batch: int, length: int) -> None:
    checks.dense_tensor("position_ids", position_ids)
    if position_ids.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"position_ids must be int64 or int32, got {position_ids.dtype}")
    if position_ids.device != q.device:
        raise ValueError(f"position_ids must be on the device of q, {q.device}, got {position_ids.device}")
    if position_ids.shape != (batch, length):
        raise ValueError(
            f"position_ids must have the shape [{batch}, {length}], got {list(position_ids.shape)}"
        )


def check_base(base: object) -> None:
    if isinstance(base, bool) or not isinstance(base, numbers.Real):
        raise TypeError(f"rotary_emb_base must be a number, got {base!r}")
    if not 0 < float(base) < math.inf:
        raise ValueError(f"rotary_emb_base must be positive and finite, got {base!r}")


def check_tables(sin: Tensor, cos: Tensor, q: Tensor, length: int, position_ids: Tensor | None) -> None:
    for name, table in (("sin", sin), ("cos", cos)):
        checks.dense_tensor(name, table)
        checks.same_kind(name, table, "q", q)
    width = q.shape[3]
    match sin.shape:
        case (rows, columns) | (1, rows, 1, columns) if columns == width:
            pass
        case _:
            raise ValueError(
                f"sin must have the shape [L, {width}] or [1, L, 1, {width}], got {list(sin.shape)}"
            )
    if cos.shape != sin.shape:
        raise ValueError(f"cos must have the shape of sin, {list(sin.shape)}, got {list(cos.shape)}")
    if position_ids is None and rows != length:
        raise ValueError(f"sin and cos must have {length} rows when position_ids is None, got {rows}")
    if rows < length:
        raise ValueError(f"sin and cos must have at least {length} rows, got {rows}")
