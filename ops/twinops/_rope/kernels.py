"""The choice between the Triton kernel and torch's ops."""

import functools
import importlib.util
import warnings

import torch
from torch import Tensor

from twinops._rope import eager
from twinops._rope.operands import Angles, Mode

_devices_where_triton_failed: set[torch.device] = set()


def rotate(x: Tensor, angles: Angles, mode: Mode) -> Tensor:
    out = x.new_empty(x.shape)
    if not out.numel():
        return out
    implementation = _fused_or_eager if _suits_triton(x.device) else eager.rotate
    implementation(x, angles, mode, out)
    return out


@functools.cache
def _suits_triton(device: torch.device) -> bool:
    return device.type == "cuda" and importlib.util.find_spec("triton") is not None


def _fused_or_eager(x: Tensor, angles: Angles, mode: Mode, out: Tensor) -> None:
    if x.device not in _devices_where_triton_failed:
        try:
            importlib.import_module("twinops._rope.fused").rotate(x, angles, mode, out)
            return
        except torch.OutOfMemoryError:
            raise
        except Exception as error:  # no C compiler, an old GPU, a broken install: each has its own type
            _devices_where_triton_failed.add(x.device)
            message = f"Triton failed on {x.device}, so rotary position embedding uses torch's ops: {error!r}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
    eager.rotate(x, angles, mode, out)
