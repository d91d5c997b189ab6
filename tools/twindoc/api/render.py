"""A described object as reST."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from docutils.utils import column_width
from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring

from twindoc.api.examples import find_examples, without_examples
from twindoc.api.signature import parameter_list
from twindoc.library import Description

# Plain fields read the same inside a declaration and outside one, and cost no cross-references.
_NAPOLEON: Any = Config(
    napoleon_use_param=False,
    napoleon_use_keyword=False,
    napoleon_use_rtype=False,
    napoleon_use_ivar=True,
    napoleon_custom_sections=["Shape", "Shapes"],
)
_SEPARATOR = re.compile(r"^(\s*(?::[\w ]+: +)?(?:\* )?[*:].*?[*`)]) -- ")  # a dash only with smartquotes
_SIGNATURE = re.compile(r"(?:\w+\.)*(?P<name>\w+)(?P<rest>\((?:.|\n(?!\n))*?\)(?: *-> .*)?)(?:\n\n|\n?\Z)")
_LOOK_AHEAD = 12


def heading(text: str, underline: str) -> str:
    escaped = re.sub(r"[\\*`|]|_(?!\w)", r"\\\g<0>", text)
    return f"{escaped}\n{underline * max(4, column_width(escaped))}"


def signature(description: Description) -> str:
    if description.kind == "property":
        return description.name
    if description.parameters is None or description.kind == "data":
        written = _written_signature(description.name, description.docstring)
        return description.name + (" ".join(written["rest"].replace("\\*", "*").split()) if written else "")
    return f"{description.name}({parameter_list(description)})"


def _written_signature(name: str, docstring: str) -> re.Match[str] | None:
    """Compiled code gives its signature as the docstring's first paragraph."""
    match = _SIGNATURE.match(docstring)
    return match if match and match["name"] == name.rpartition(".")[2] else None


def declaration(description: Description) -> str:
    return f".. py:{description.kind}:: {signature(description)}"


def reference(description: Description, members: Iterable[Description] = ()) -> str:
    """The body of an English page. It copies the docstrings, so it holds none of their words."""
    blocks = _declared(description)
    if examples := _examples(description):
        blocks += [heading("Examples", ":"), *examples]
    if members := list(members):
        blocks.append(heading("Members", ":"))
    for member in members:
        blocks += [*_declared(member), *(f"   {example}" for example in _examples(member))]
    return "\n\n".join(blocks) + "\n"


def _declared(description: Description) -> list[str]:
    has_text = any(line for _, line in _prose(description.name, description.docstring))
    text = f"   .. copy-from:: {description.name}\n      :part: text"
    return [declaration(description), text] if has_text else [declaration(description)]


def _examples(description: Description) -> list[str]:
    examples = find_examples(description.docstring)
    blocks = [f":{example.name}" for example in examples] if len(examples) > 1 else [""] * len(examples)
    return [f".. copy-from:: {description.name}{block}" for block in blocks]


def _prose(name: str, docstring: str) -> list[tuple[int, str]]:
    written = _written_signature(name, docstring)
    first = written[0].rstrip().count("\n") + 1 if written else 0
    return [(index, line) for index, line in without_examples(docstring) if index >= first]


def docstring_text(name: str, docstring: str) -> list[tuple[int, str]]:
    """A Google, NumPy or Sphinx docstring less its examples, each line with the index it came from."""
    written = _prose(name, docstring)
    lines = [line for _, line in written]
    for style in (NumpyDocstring, GoogleDocstring):
        lines = style(lines, _NAPOLEON).lines()
    traced = _traced(lines, [(index, line) for index, line in written if line])
    return [(index, _SEPARATOR.sub(r"\1 – ", line)) for index, line in traced]


def _traced(lines: list[str], written: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Napoleon keeps the order of the lines and changes how they begin, so their ends identify them."""
    traced = []
    origin = cursor = 0
    for line in lines:
        for place, (index, text) in enumerate(islice(written, cursor, cursor + _LOOK_AHEAD), cursor):
            if line.endswith(text.rpartition(": ")[2].strip()):
                origin, cursor = index, place + 1
                break
        traced.append((origin, line))
    return traced
