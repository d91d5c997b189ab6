"""All that a reference page shows of an object. Lint and `status` make do with the cheaper description."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from twindoc.library.catalogue import Library
from twindoc.library.description import Description


@dataclass(frozen=True)
class Details(Description):
    """Here the docstring of a constant or an attribute is its comment, and its type is under "return"."""

    meanings: dict[str, str] = field(default_factory=dict)  # the full names of those in its annotations
    modifiers: Sequence[str] = ()  # async, classmethod...
    overloads: Sequence[Sequence[str]] = ()  # the parameters of each, and its result
    bases: Sequence[str] = ()
    inherits_signature: bool = False
    value: str = ""
    is_field: bool = False  # of a dataclass or its like, or a member of an enum
    place: tuple[str | None, int] = (None, 0)  # the file and line of its definition

    @property
    def short(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_callable(self) -> bool:
        return self.kind in ("function", "method", "class")


def look_up_details(library: Library, name: str) -> Details | None:
    """None if there is no such thing. Unlike `describe`, it finds attributes that only instances have."""
    library.describe(name.partition(".")[0])  # a package that fails is tried once
    answer = library.ask("describe.details:details", name)
    return None if "missing" in answer or "error" in answer else Details.from_json(name, answer)
