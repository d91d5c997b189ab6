"""What both implementations of the rotation take besides the input."""

from typing import NamedTuple

from torch import Tensor


class Angles(NamedTuple):
    """Tables [L, D] or [1, L, 1, D], and each token's row [B, S]. With no rows, token `s` reads row `s`."""

    sin: Tensor
    cos: Tensor
    rows: Tensor | None


class Mode(NamedTuple):
    """How to read the input, and whether to apply the transposed map, which is the gradient."""

    interleaved: bool
    time_major: bool
    transposed: bool = False
