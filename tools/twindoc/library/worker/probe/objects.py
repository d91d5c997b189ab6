"""Between the library's objects and the plain data of `values`."""

from __future__ import annotations

import dataclasses
from typing import Any

from .. import adapters
from ..values import Dtype, Kept, Tensor, leaves

PLAIN = (type(None), bool, int, float, str)
_MOST_SPELLED = 20  # elements: more would not fit on a line of a counter-example
_DIGITS = 6  # of each float there


class KeptObjects:
    """Keeps those of the example's objects that plain data cannot stand for."""

    def __init__(self) -> None:
        self._kept: list[Any] = []

    def argument(self, value: Any, code: str) -> Any:
        """`code` is how the example wrote it."""
        if type(value) in PLAIN:
            return value
        if type(value) in (list, tuple):
            return type(value)(self.argument(item, f"{code}[{index}]") for index, item in enumerate(value))
        if adapter := adapters.adapter_for(value):
            return self._tensor(adapter, value, code)
        return self._keep(value, code)

    def _tensor(self, adapter: adapters.Adapter, value: Any, code: str) -> Tensor:
        tensor: Tensor = result(value)
        is_real = tensor.dtype.lstrip("bu").startswith(("float", "int")) or tensor.dtype == "bool"
        if tensor.is_dense and is_real and 0 < tensor.size <= _MOST_SPELLED:
            values = leaves(adapter.values(value))
            rounded = (float(f"{each:.{_DIGITS}g}") if isinstance(each, float) else each for each in values)
            return dataclasses.replace(tensor, values=tuple(rounded))
        copy = adapter.cast(value, tensor.dtype)  # the example may go on to write into its own
        return dataclasses.replace(tensor, kept=self._keep(copy, code))

    def _keep(self, value: Any, code: str) -> Kept:
        self._kept.append(value)
        declared = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        fields = {field.name: result(getattr(value, field.name)) for field in declared}
        return Kept(len(self._kept) - 1, code, fields)

    def build(self, value: Any) -> Any:
        if isinstance(value, Tensor):
            return self._build_tensor(value)
        if isinstance(value, Dtype):
            return adapters.ADAPTERS[value.library].dtype_object(value.name)
        return self._kept[value.number] if isinstance(value, Kept) else value

    def _build_tensor(self, tensor: Tensor) -> Any:
        adapter, shape = adapters.ADAPTERS[tensor.library], list(tensor.shape)
        if tensor.values is not None:
            made = adapter.make(list(tensor.values), shape, tensor.dtype)
        elif tensor.kept:
            made = adapter.cast(self.build(tensor.kept), tensor.dtype)
        else:
            made = adapter.ones(shape, tensor.dtype)
        if adapter.dtype(made) != tensor.dtype:  # a library may take the name for another dtype
            raise TypeError(tensor.dtype)
        return made if adapter.shape(made) == shape else made.reshape(shape)


def result(value: Any, with_values: bool = False) -> Any:
    """What can be said of it. An object that is neither plain nor a tensor becomes None."""
    if adapter := adapters.adapter_for(value):
        values = tuple(leaves(adapter.values(value))) if with_values else None
        if values and type(values[0]) not in PLAIN:
            values = None
        shape = tuple(adapter.shape(value))
        return Tensor(adapter.name, shape, adapter.dtype(value), values, None, adapter.is_dense(value))
    if isinstance(value, (list, tuple)):
        return [result(item, with_values) for item in value]
    return value if type(value) in PLAIN else None
