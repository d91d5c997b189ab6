"""Repeats recorded calls with other arguments, and writes down what came of it. It judges nothing."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from .. import adapters
from ..values import Dtype, decode, encode, mapped, tensors_in
from .objects import KeptObjects, result

_MOST_ELEMENTS = 1 << 20  # in a call's inputs; a larger call is too slow to repeat many times
_LONGEST_ERROR = 2000  # characters


@dataclass(frozen=True, eq=False)
class RecordedCall:
    arguments: dict[str, Any]
    positional: list[str]  # the names of those that were given by position
    fed: list[str] | None  # for a layer: the arguments of its call. The others went to its constructor
    defaults: dict[str, Any]
    prelude: list[str]  # the example's statements before the call

    def split(self, arguments: dict[str, Any], for_layer: bool = False) -> tuple[list[Any], dict[str, Any]]:
        """What goes to the API, or else to the layer that it made: by position, and by name."""
        fed = self.fed or []
        own = {name: value for name, value in arguments.items() if (name in fed) == for_layer}
        positional = [name for name in self.positional if (name in fed) == for_layer]
        # What the example gave by position stays so, up to the first that is now left out.
        leading = [own.pop(name) for name in takewhile(own.__contains__, positional)]
        return leading, own


class CallRepeater:
    def __init__(self, target: Any, calls: list[RecordedCall], objects: KeptObjects) -> None:
        self._target, self._calls, self._objects = target, calls, objects

    def survey(self) -> list[Any]:
        """The calls on small inputs that run a second time, each with its result."""
        found = []
        for number, call in enumerate(self._calls):
            tensors = tensors_in(list(call.arguments.values()))
            if sum(each.size for each in tensors if each.is_dense) > _MOST_ELEMENTS:
                continue
            with suppress(Exception):
                returned, layer = self._repeat(call, self._build(call.arguments))
                has_weights = bool(hasattr(layer, "parameters") and list(layer.parameters()))
                libraries = [adapter.name for adapter in adapters.loaded()]
                more = {"number": number, "has_weights": has_weights, "libraries": libraries}
                found.append(encode({**vars(call), **more, "result": result(returned)}))
        return found

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        """Tries the probe's variants in turn, until one runs."""
        errors: list[str] = []
        for arguments, layer_dtype in decode(request["variants"]):
            with suppress(Exception):  # a failure outside the call itself says nothing of the API
                call, built = self._calls[request["call"]], self._build(arguments)
                try:
                    returned, _ = self._repeat(call, built, layer_dtype)
                except Exception as error:
                    errors.append(f"{type(error).__name__}: {error}"[:_LONGEST_ERROR])
                    continue
                seen = {"result": result(returned, request["values"]), "shared": _shared(returned, built)}
                if request["values"]:
                    again, _ = self._repeat(call, self._build(arguments), layer_dtype)
                    seen["is_random"] = repr(result(again, with_values=True)) != repr(seen["result"])
                return {"errors": errors, "seen": encode(seen)}
            errors.append("")
        return {"errors": errors}

    def _build(self, arguments: dict[str, Any]) -> dict[str, Any]:
        return {name: mapped(self._objects.build, value) for name, value in arguments.items()}

    def _repeat(
        self, call: RecordedCall, built: dict[str, Any], dtype: Dtype | None = None
    ) -> tuple[Any, Any]:
        """The result, and the layer if there is one. A layer is made anew each time."""
        leading, named = call.split(built)
        made = self._target(*leading, **named)
        if call.fed is None:
            return made, None
        if dtype:
            made.to(dtype=self._objects.build(dtype))
        leading, named = call.split(built, for_layer=True)
        return made(*leading, **named), made


def _shared(returned: Any, arguments: dict[str, Any]) -> dict[str, bool]:
    """Whether the result shares memory, for each argument of which that can be told."""
    adapter, found = adapters.adapter_for(returned), {}
    for name, value in arguments.items():
        if adapter and adapter.is_tensor(value) and adapter.is_dense(value) and 0 not in returned.shape:
            with suppress(Exception):
                found[name] = adapter.shares_memory(returned, value)
    return found
