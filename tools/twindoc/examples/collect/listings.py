"""Python that a page shows from another file, with `literalinclude` or as an `include` of code."""

from __future__ import annotations

import re
from pathlib import Path

from twindoc.document import Block
from twindoc.text.lines import Line, dedented, source_lines, trimmed
from twindoc.text.source import Source
from twindoc.workspace.including import lines_taken

_RANGE = re.compile(r"(?P<first>\d*)(?P<dash>-?)(?P<last>\d*)")


def is_listing(block: Block) -> bool:
    return block.name == "literalinclude" or not block.options.keys().isdisjoint(("code", "literal"))


def lists_an_example(block: Block) -> bool:
    """One definition, or a diff, is there to be read."""
    if not block.options.keys().isdisjoint(("pyobject", "diff")):
        return False
    language = block.options.get("language") or block.options.get("code")
    return (language or Path(block.argument[0].text).suffix[1:]).lower().startswith("py")


def listed_lines(source: Source, block: Block) -> list[Line]:
    """Sphinx cuts at the markers first, and counts `lines` in what is left."""
    lines = lines_taken([line.normalised() for line in source_lines(source)], block)
    if start := block.options.get("start-at"):
        lines = lines[next((n for n, line in enumerate(lines) if start in line.text), 0) :]
    if end := block.options.get("end-at"):
        lines = lines[: next((n + 1 for n, line in enumerate(lines) if end in line.text), len(lines))]
    if numbers := block.options.get("lines"):
        ranges = filter(None, map(_RANGE.fullmatch, numbers.replace(" ", "").split(",")))
        lines = [line for each in ranges for line in lines[_as_slice(each)]]
    return dedented(trimmed(lines))


def _as_slice(numbers: re.Match[str]) -> slice:
    last = numbers["last"] if numbers["dash"] else numbers["first"]
    return slice(int(numbers["first"] or 1) - 1, int(last) if last else None)
