"""How a page declares an object and copies its English."""

from collections.abc import Iterable
from dataclasses import replace

from twindoc.api.reference.sections import shown_parameters
from twindoc.api.signature import parameter_list, written_signature
from twindoc.library.details import Details


def signature(details: Details) -> str:
    """Without types, which the build takes from the code."""
    if not details.is_callable:
        return details.name
    if details.parameters is None:
        written = written_signature(details.name, details.docstring)
        return details.name + (" ".join(written["rest"].replace("\\*", "*").split()) if written else "")
    return f"{details.name}({parameter_list(replace(details, parameters=shown_parameters(details)))})"


def declaration(details: Details) -> str:
    return f".. py:{details.kind}:: {signature(details)}"


def reference(details: Details, members: Iterable[str] | None = None) -> str:
    """The body of an English page, which holds none of the docstrings' words. No list means all members."""
    copy = f".. copy-from:: {details.name}\n   :part: all"
    if members is not None and details.kind == "class":
        copy += f"\n   :members: {', '.join(members)}".rstrip()
    if details.kind == "module":
        return f"{declaration(details)}\n\n{copy}\n\n{summary(details)}\n"
    return f"{declaration(details)}\n\n{copy}\n"


def summary(module: Details) -> str:
    return f".. api-summary:: {module.name}"
