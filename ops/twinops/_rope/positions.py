"""The check that `position_ids` are in range, which alone among the checks must read a tensor's data."""

from typing import Any

import torch
from torch import Tensor

from twinops import _streams, _tracing
from twinops._uncompiled import uncompiled

torch.library.define("twinops::checked_positions", "(Tensor position_ids, SymInt? rows) -> Tensor")


def checked(position_ids: Tensor, rows: int | None) -> Tensor:
    """Return the positions, none of which may be negative, or reach `rows` if the tables have an end."""
    if _tracing.in_jit_trace():  # it would drop an assertion; a row that is not there raises when it is read
        return position_ids
    in_graph = torch.compiler.is_compiling() or _streams.is_capturing(position_ids.device)
    if not in_graph or _tracing.in_func_transform():  # `vmap` has no rule for the assertion below
        copy: Tensor = torch.ops.twinops.checked_positions.default(position_ids, rows)
        return copy
    # A graph cannot stop to ask Python. It asserts instead, and stays inside the tables meanwhile.
    inside = position_ids.clamp(0, None if rows is None else rows - 1)
    torch._assert_async((inside == position_ids).all(), "position_ids must be in range")
    return inside


@uncompiled
def _kernel(position_ids: Tensor, rows: int | None) -> Tensor:
    if position_ids.numel():
        end = torch.inf if rows is None else rows
        lowest, highest = torch.stack(position_ids.aminmax()).tolist()  # on a GPU, one wait and not two
        if lowest < 0 or highest >= end:
            raise ValueError(f"position_ids must be in [0, {end}), got {lowest if lowest < 0 else highest}")
    return position_ids.clone()  # a tracer would drop an operator whose result nothing reads


def _fake(position_ids: Tensor, rows: int | None) -> Tensor:
    return torch.empty_like(position_ids)


def _vmap(info: Any, in_dims: Any, position_ids: Tensor, rows: int | None) -> tuple[Tensor, int]:
    return torch.ops.twinops.checked_positions.default(position_ids, rows), in_dims[0]


torch.library.impl("twinops::checked_positions", "default", _kernel)
torch.library.register_fake("twinops::checked_positions", _fake)
torch.library.register_vmap("twinops::checked_positions", _vmap)
