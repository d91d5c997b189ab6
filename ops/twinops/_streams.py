"""What a cache of tensors must know about a device's queue of work."""

import functools
from collections.abc import Callable, Hashable
from typing import TypeVar

import torch

Result = TypeVar("Result")


def current(device: torch.device) -> Hashable:
    """Belongs in a cache's key: another stream could read a tensor before it is filled, or once freed."""
    return torch.cuda.current_stream(device) if device.type == "cuda" else None


def is_capturing(device: torch.device) -> bool:
    """Whether work is being recorded into a CUDA graph, and not run."""
    return device.type == "cuda" and torch.cuda.is_current_stream_capturing()


def cached(build: Callable[..., Result]) -> Callable[..., Result]:
    """Keep the latest results of `build(device, ...)`. Only for kernels, where no tensor is fake."""

    @functools.lru_cache(maxsize=4)
    def kept(stream: Hashable, *arguments: Hashable) -> Result:
        return build(*arguments)

    @functools.wraps(build)
    def get(device: torch.device, *options: Hashable) -> Result:
        if is_capturing(device):  # a graph must own what it reads, as it may outlive the cache's entry
            return build(device, *options)
        return kept(current(device), device, *options)

    get.cache_clear = kept.cache_clear  # type: ignore[attr-defined]
    return get
