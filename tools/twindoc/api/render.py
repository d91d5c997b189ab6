"""A described object as reST."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from twindoc.api.examples import find_examples, without_examples
from twindoc.api.signature import parameter_list
from twindoc.library import Description
from twindoc.readers.python.napoleon import as_rst
from twindoc.readers.rst.syntax import heading
from twindoc.text.lines import Line, dedented, source_lines
from twindoc.text.source import Source

SHAPES = ("Shape:", "Shapes:")
_SIGNATURE = re.compile(r"(?:\w+\.)*(?P<name>\w+)(?P<rest>\((?:.|\n(?!\n))*?\)(?: *-> .*)?)(?:\n\n|\n?\Z)")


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
    return [f".. copy-from:: {target}" for target in example_targets(description)]


def _prose(name: str, docstring: str) -> list[tuple[int, str]]:
    written = _written_signature(name, docstring)
    first = written[0].rstrip().count("\n") + 1 if written else 0
    return [(index, line) for index, line in without_examples(docstring) if index >= first]


def docstring_text(name: str, docstring: str) -> list[tuple[int, str]]:
    """A docstring less its examples, as reST. Each line comes with the index of the one that it came from."""
    source = Source(Path(name), docstring)
    lines = source_lines(source)
    converted = as_rst([lines[index].normalised() for index, _ in _prose(name, docstring)])
    return [(source.line_number(line.start) - 1, line.text) for line in _with_shapes_headed(converted)]


def _with_shapes_headed(lines: list[Line]) -> Iterator[Line]:
    """Napoleon knows no `Shape:` section. It gets a heading like the others."""
    index = 0
    while index < len(lines):
        line = lines[index]
        body = (
            list(takewhile(lambda each: each.indent or not each.text, lines[index + 1 :]))
            if line.text in SHAPES
            else []
        )
        if any(each.text for each in body):
            yield from (Line.near(f".. rubric:: {line.text[:-1]}", line.start), Line.near("", line.start))
            yield from dedented(body)
            index += len(body)
        else:
            yield line
        index += 1


def example_targets(description: Description) -> list[str]:
    """What a page must copy to show every example."""
    examples = find_examples(description.docstring)
    if len(examples) == 1:
        return [description.name]
    return [f"{description.name}:{example.name}" for example in examples]
