"""The precision that sums and products are computed in."""

import torch


def working_dtype(dtype: torch.dtype) -> torch.dtype:
    """16-bit floats are widened, so that a result is rounded once and not after every step."""
    return torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype
