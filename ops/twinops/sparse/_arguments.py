"""The argument checks that the sparse functions and layers share."""

from collections.abc import Sequence

import torch
from torch import Tensor

from twinops import _checks as checks
from twinops import _tracing
from twinops.sparse._geometry import PaddingForm, Size, padding_sides, size_pair


def check_options(stride: Size, padding: PaddingForm, dilation: Size, groups: int, data_format: str) -> None:
    size_pair("stride", stride)
    padding_sides(padding)
    size_pair("dilation", dilation)
    checks.one_of("groups", checks.integer("groups", groups), [1])
    checks.one_of("data_format", data_format, ["NHWC"])


def check_key(key: object) -> None:
    if not isinstance(key, str | None):
        raise TypeError(f"key must be a string or None, got {key!r}")


def check_tensors(x: Tensor, weight: Tensor, bias: Tensor | None) -> None:
    if _tracing.in_jit_trace():
        raise NotImplementedError(
            "sparse convolutions do not support torch.jit.trace, as their work depends on where the sites are"
        )
    _check_input(x)
    checks.dense_tensor("weight", weight, rank=4)
    checks.same_kind("weight", weight, "x", x)
    if weight.shape[2] != x.shape[3] or 0 in weight.shape[:2]:
        raise ValueError(
            f"weight must have the shape [kH, kW, {x.shape[3]}, M] with kH and kW at least 1, "
            f"got {list(weight.shape)}"
        )
    if bias is not None:
        checks.dense_tensor("bias", bias)
        checks.same_kind("bias", bias, "x", x)
        if bias.shape != weight.shape[3:]:
            raise ValueError(f"bias must have the shape [{weight.shape[3]}], got {list(bias.shape)}")


def check_sites(sites: Tensor, grid: Sequence[int]) -> None:
    """torch checks this only on request, and a stray site would silently alias another."""
    if not sites.numel():
        return
    lowest, highest = torch.stack([sites.amin(dim=1), sites.amax(dim=1)]).tolist()
    if min(lowest) < 0 or any(index >= length for index, length in zip(highest, grid, strict=True)):
        raise ValueError(f"x must have its sites inside {list(grid)}, got indices from {lowest} to {highest}")


def _check_input(x: object) -> None:
    if not isinstance(x, Tensor):
        raise TypeError(f"x must be a sparse COO Tensor, got {type(x).__name__}")
    if x.layout != torch.sparse_coo:
        raise TypeError(f"x must be a sparse COO Tensor, such as dense.to_sparse(3), got layout {x.layout}")
    if x.dim() != 4 or x.sparse_dim() != 3:
        raise ValueError(
            "x must have the shape [N, H, W, C] with 3 sparse axes, "
            f"got shape {list(x.shape)} with {x.sparse_dim()} sparse axes"
        )
    if x.dtype == torch.bool:
        raise TypeError(f"x must hold numbers, got dtype {x.dtype}")
    if _tracing.lacks_data(x._indices()):
        raise NotImplementedError(
            "sparse convolutions do not support meta tensors or torch.export, "
            "as their work depends on where the sites are"
        )
