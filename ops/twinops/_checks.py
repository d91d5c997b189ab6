"""Argument checks. Every message names the argument and the value it was given."""

import contextlib
import operator
from collections.abc import Sequence
from typing import Any, cast

import torch
from torch import Tensor

from twinops import _tracing
from twinops._precision import autocast_dtype


def integer(name: str, value: Any, minimum: int | None = None) -> int:
    """Return `value` as an int. NumPy and tensor integers count; bools and floats do not."""
    if isinstance(value, int | torch.SymInt) and not isinstance(value, bool):
        number = cast(int, value)  # converting a traced length would fix it at its present value
    else:
        number = _converted(name, value)
    if minimum is not None and number < minimum:
        raise ValueError(f"{name} must be at least {minimum}, got {value!r}")
    if isinstance(value, Tensor) and _tracing.in_jit_trace():  # as a Tensor it follows the trace's inputs
        return cast(int, value.reshape(()))
    return number


def _converted(name: str, value: Any) -> int:
    is_bool = isinstance(value, bool) or (isinstance(value, Tensor) and value.dtype == torch.bool)
    if not is_bool:
        with contextlib.suppress(TypeError):
            return operator.index(value)
    raise TypeError(f"{name} must be an integer, got {value!r}")


def integer_pair(name: str, value: object, minimum: int) -> tuple[int, int]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{name} must be a pair of integers, got {value!r}")
    if len(value) != 2:
        raise ValueError(f"{name} must hold two integers, got {value!r}")
    return integer(f"{name}[0]", value[0], minimum), integer(f"{name}[1]", value[1], minimum)


def axis_among(count: int, axis: Any) -> int:
    """Return `axis` as one of `count` positions. A negative one stays so: a trace may meet other ranks."""
    number = integer("axis", axis)
    if not -count <= number < count:
        raise ValueError(f"axis must be in [{-count}, {count - 1}], got {number}")
    return number


def boolean(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, got {value!r}")


def one_of(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, got {value!r}")


def dense_tensor(name: str, value: object, rank: int | None = None) -> None:
    if not isinstance(value, Tensor):
        raise TypeError(f"{name} must be a Tensor, got {type(value).__name__}")
    if value.layout != torch.strided:
        raise TypeError(f"{name} must be a dense Tensor, got layout {value.layout}")
    if rank is not None and value.dim() != rank:
        raise ValueError(f"{name} must be {rank}-D, got shape {list(value.shape)}")


def same_kind(name: str, value: Tensor, other_name: str, other: Tensor) -> None:
    """Require the dtype and the device of `other`. Under autocast, the dtypes that it casts may be mixed."""
    if value.dtype != other.dtype and autocast_dtype(value) != autocast_dtype(other):
        raise ValueError(f"{name} must have the dtype of {other_name}, {other.dtype}, got {value.dtype}")
    if value.device != other.device:
        raise ValueError(f"{name} must be on the device of {other_name}, {other.device}, got {value.device}")
