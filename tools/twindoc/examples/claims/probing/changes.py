"""Changes to the tensors of a call."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from twindoc.examples.claims.probing.calls import Arguments
from twindoc.library.worker.values import Tensor, mapped


def changed(arguments: Arguments, names: Iterable[str], change: Callable[[Tensor], Tensor]) -> Arguments:
    """Each tensor in these arguments is changed, in lists too."""
    apply = partial(mapped, lambda leaf: change(leaf) if isinstance(leaf, Tensor) else leaf)
    return arguments | {name: apply(arguments[name]) for name in names}


def cast(arguments: Arguments, names: Iterable[str], dtype: str) -> Arguments:
    def change(tensor: Tensor) -> Tensor:
        values = tensor.values and tuple(_converted(value, dtype) for value in tensor.values)
        return replace(tensor, dtype=dtype, values=values)

    return changed(arguments, names, change)


def _converted(value: float, dtype: str) -> float:
    if dtype == "bool":
        return bool(value)
    if whole := re.fullmatch(r"(u?)int(\d+)", dtype):
        span = 1 << int(whole[2])
        lowest = 0 if whole[1] else -span // 2
        return (int(value) - lowest) % span + lowest if math.isfinite(value) else 0
    return float(value)


def ones(tensor: Tensor, shape: Sequence[int]) -> Tensor:
    """One is a valid index, divisor and probability, and it keeps a counter-example short."""
    return Tensor(tensor.library, tuple(shape), tensor.dtype)
