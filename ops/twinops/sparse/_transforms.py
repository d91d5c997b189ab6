"""How the sparse convolutions meet `torch.func`, whose batches and tangents a sparse Tensor cannot carry."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import torch

from twinops import _tracing

Result = TypeVar("Result")


class ReverseOnly(torch.autograd.Function):
    """A Function that refuses `vmap` and forward mode in plain words."""

    @staticmethod
    def vmap(*_: Any) -> NoReturn:
        raise NotImplementedError(
            "sparse convolutions do not support vmap, as torch cannot batch a sparse Tensor"
        )

    @staticmethod
    def jvp(*_: Any) -> NoReturn:
        raise NotImplementedError(
            "sparse convolutions do not support forward mode, as a sparse Tensor cannot have a tangent"
        )


def outside(search: Callable[..., Result], *arguments: object) -> Result:
    """Call `search` beneath any transforms, so that the tensors that it makes can outlive them."""
    if not _tracing.in_func_transform():
        return search(*arguments)
    found: Result = _Outside.apply(search, *arguments)  # type: ignore[no-untyped-call]
    return found


class _Outside(ReverseOnly):
    @staticmethod
    def forward(search: Callable[..., Result], *arguments: object) -> Result:
        return search(*arguments)

    @staticmethod
    def setup_context(*_: Any) -> None:
        """Sites are integers, so nothing is differentiated."""
