"""Keep a function out of `torch.compile`."""

import functools
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import torch

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def uncompiled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`torch.compiler.disable`, put off until the compiler is loaded, since loading it takes seconds."""
    disabled: Callable[Arguments, Result] | None = None

    @functools.wraps(function)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        nonlocal disabled
        if disabled is None and "torch._dynamo" in sys.modules:
            disabled = torch.compiler.disable(function)  # type: ignore[no-untyped-call]
        if disabled is None:
            return function(*args, **kwargs)
        return disabled(*args, **kwargs)

    return run
