"""What the worker says of one object."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

Shape = TypeVar("Shape", bound="Description")


class Parameter(NamedTuple):
    name: str  # with its stars, for *args and **kwargs
    default: str | None = None  # as Python text


@dataclass(frozen=True)
class Description:
    name: str  # as it was asked for
    kind: Literal["module", "class", "function", "method", "property", "data", "attribute"]
    parameters: tuple[Parameter, ...] | None  # without self; None where Python cannot tell
    docstring: str  # dedented
    module: str  # where it is defined, and under what name
    qualname: str
    file: str | None  # None for compiled code
    line: int | None  # known for functions only
    keyword_only: str | None = None  # the first parameter after a bare *
    positional_only: str | None = None  # the last parameter before a /
    inherits_docstring: bool = False
    annotations: dict[str, str] = field(default_factory=dict)  # by parameter, and "return"

    @property
    def home(self) -> Path | None:
        """Of a module: its package's folder, or its one file."""
        file = Path(self.file).resolve() if self.file else None
        return file.parent if file and file.stem == "__init__" else file

    @classmethod
    def from_json(cls: type[Shape], name: str, fields: dict[str, Any]) -> Shape:
        listed = fields["parameters"]
        parameters = None if listed is None else tuple(Parameter(*entry) for entry in listed)
        return cls(name, **{**fields, "parameters": parameters})
