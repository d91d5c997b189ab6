"""The precision that sums and products are computed in."""

import torch
from torch import Tensor

_HALF_DTYPES = (torch.float16, torch.bfloat16)


def working_dtype(dtype: torch.dtype) -> torch.dtype:
    """16-bit floats are widened, so that a result is rounded once and not after every step."""
    return torch.float32 if dtype in _HALF_DTYPES else dtype


def autocast_dtype(x: Tensor) -> torch.dtype:
    """The dtype that `x` would have on entering a matrix product. Autocast leaves float64 alone."""
    if x.is_meta or working_dtype(x.dtype) != torch.float32:
        return x.dtype
    device_type = x.device.type
    return torch.get_autocast_dtype(device_type) if torch.is_autocast_enabled(device_type) else x.dtype
