"""What has been worked out about texts. A process that lives on drops it, or typing would fill it up."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def memo(size: int | None = 4096) -> Callable[[Function], Function]:
    """As `lru_cache`, until `drop_memos`. Tables that are slow to make take a plain `cache` instead."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


def drop_memos() -> None:
    for clear in _clearers:
        clear()
