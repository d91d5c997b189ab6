"""An example's call, a probe that varies it, and what came of the probe."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from twindoc.library.worker.probe.repeater import RecordedCall
from twindoc.library.worker.values import Dtype, Kept, Tensor, encode, leaves, tensors_in
from twindoc.project.cache import digest

Arguments = dict[str, Any]
_NUMBERS = {bool, int, float}


@dataclass(frozen=True, eq=False)
class ExampleCall(RecordedCall):
    name: str  # of the API
    number: int  # among the calls of its example
    result: Any
    has_weights: bool
    libraries: list[str]  # the tensor libraries that are loaded
    is_on_gpu: bool

    @cached_property
    def tensors(self) -> dict[str, Tensor]:
        """By argument. A list of tensors is stood for by its first."""
        return first_tensors(self.arguments)

    @cached_property
    def inputs(self) -> list[str]:
        return [name for name in self.tensors if self.fed is None or name in self.fed]

    @property
    def main_input(self) -> str:
        return self.inputs[0] if self.inputs else ""

    @property
    def gives_tensors(self) -> bool:
        return any(tensors_in(self.result))

    def value(self, name: str) -> Any:
        return self.arguments.get(name, self.defaults.get(name))

    def numbers(self, arguments: Arguments) -> Arguments:
        """Those of these arguments, and of their fields, that are numbers or lists of numbers."""
        found = self.defaults | arguments
        for name, value in arguments.items():
            if isinstance(value, Kept):
                found |= {f"{name}.{key}": each for key, each in value.fields.items()}
        return {name: value for name, value in found.items() if set(map(type, leaves(value))) <= _NUMBERS}

    def of_same(self, attribute: Literal["dtype", "shape"], name: str) -> list[str]:
        """The argument, and those that may have to match it."""
        own = getattr(self.tensors[name], attribute)
        return [other for other, tensor in self.tensors.items() if getattr(tensor, attribute) == own]

    def without_options(self, but: Iterable[str]) -> Arguments:
        """The arguments, with what is optional left to its default."""
        dropped = set(self.options()) - set(but)
        return {name: value for name, value in self.arguments.items() if name not in dropped}

    def options(self) -> list[str]:
        """The arguments that differ from their defaults."""
        given = self.arguments
        return [name for name, default in self.defaults.items() if given.get(name, default) != default]


def first_tensors(arguments: Arguments) -> dict[str, Tensor]:
    return {name: tensors[0] for name, value in arguments.items() if (tensors := tensors_in(value))}


@dataclass(eq=False)
class Probe:
    """Variants of one call, of which the first that runs is the answer."""

    call: ExampleCall
    variants: list[Arguments]
    wants_values: bool = False
    control: Probe | None = None  # another, to compare it with

    def layer_dtype(self, arguments: Arguments) -> Dtype | None:
        """A layer's weights follow its input to another floating-point type."""
        name = self.call.main_input
        if not self.call.has_weights or name not in arguments:
            return None
        old, new = self.call.tensors[name], first_tensors(arguments)[name]
        is_cast = old.dtype != new.dtype and "float" in old.dtype and "float" in new.dtype
        return Dtype(new.library, new.dtype) if is_cast else None

    @cached_property
    def request(self) -> dict[str, Any]:
        variants = [[each, self.layer_dtype(each)] for each in self.variants]
        return {"call": self.call.number, "variants": encode(variants), "values": self.wants_values}

    @cached_property
    def key(self) -> str:
        return digest(self.request)


@dataclass(frozen=True)
class Trial:
    probe: Probe
    raised: list[str]  # by each variant that did not run; empty where it could not even be made
    ran: bool = False
    result: Any = None
    shared: dict[str, bool] = field(default_factory=dict)  # by argument: does the result share its memory?
    is_random: bool = False
    control: Trial | None = None

    @property
    def call(self) -> ExampleCall:
        return self.probe.call

    @property
    def arguments(self) -> Arguments:
        """Of the variant that ran, else of the first that raised."""
        first = next((index for index, error in enumerate(self.raised) if error), 0)
        return self.probe.variants[len(self.raised) if self.ran else first]

    @property
    def tensors(self) -> dict[str, Tensor]:
        return first_tensors(self.arguments)

    @property
    def errors(self) -> list[str]:
        return [" ".join(error.split()) for error in self.raised if error]
