"""Arguments and results as plain data, in which twindoc and the worker speak of a call."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Tensor:
    """It is made of its values if it has them, else from the example's own tensor, else of ones."""

    library: str
    shape: tuple[int, ...]
    dtype: str
    values: tuple[Any, ...] | None = None  # flat
    kept: Kept | None = None
    is_dense: bool = True

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class Kept:
    """Something that only the example can make."""

    number: int  # among the objects that the recorder kept
    code: str
    fields: dict[str, Any] = field(default_factory=dict)  # if it is a dataclass


@dataclass(frozen=True)
class Dtype:
    """The library's own object for a dtype."""

    library: str
    name: str


_CLASSES = {each.__name__: each for each in (Tensor, Kept, Dtype)}


def encode(value: Any) -> Any:
    """As JSON can hold it. Every object in the answer has one key, which says what it stands for."""
    if type(value) in _CLASSES.values():
        return {type(value).__name__: [encode(each) for each in vars(value).values()]}
    if isinstance(value, dict):
        return {"dict": [[key, encode(each)] for key, each in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": [encode(each) for each in value]}
    if isinstance(value, list):
        return [encode(each) for each in value]
    return value


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return [decode(each) for each in data]
    if not isinstance(data, dict):
        return data
    [(kind, items)] = data.items()
    items = decode(items)
    if kind == "dict":
        return dict(items)
    return tuple(items) if kind == "tuple" else _CLASSES[kind](*items)


def leaves(value: Any) -> list[Any]:
    """What lists and tuples hold, however deep; or else the value itself."""
    return [leaf for item in value for leaf in leaves(item)] if isinstance(value, (list, tuple)) else [value]


def mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """With each leaf changed. A named tuple cannot be made anew from its items, so here it is a leaf."""
    is_nested = type(value) in (list, tuple)
    return type(value)(mapped(change, item) for item in value) if is_nested else change(value)


def tensors_in(value: Any) -> list[Tensor]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, Tensor)]
