"""Large outputs on huge pages, as NumPy has them.

Touching fresh memory 4 KB at a time can take as long as the matrix products that fill it.
"""

import ctypes
import mmap
import sys

from torch import Tensor

_MIN_BYTES = 4 * 2**20


def new_rows(like: Tensor, rows: int, width: int) -> Tensor:
    """An uninitialised matrix with the dtype and device of `like`."""
    out = like.new_empty(rows, width)
    if sys.platform == "linux" and out.is_cpu and out.nbytes >= _MIN_BYTES:
        skipped = -out.data_ptr() % mmap.PAGESIZE
        start, length = ctypes.c_void_p(out.data_ptr() + skipped), ctypes.c_size_t(out.nbytes - skipped)
        _madvise(start, length, mmap.MADV_HUGEPAGE)  # only a hint, so a refusal does not matter
    return out


if sys.platform == "linux":
    _madvise = ctypes.CDLL(None).madvise
