"""Finds a described object's docstring in its file."""

from __future__ import annotations

import ast
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from twindoc.library import Description
from twindoc.pages.lines import Line
from twindoc.pages.python import definitions, docstring_literal, literal_lines, parse_python
from twindoc.project.cache import stamp
from twindoc.project.language import TwindocError
from twindoc.project.source import Source


def locate_docstring(description: Description) -> tuple[Source, list[Line]] | None:
    """The file, and one located line for each line of the docstring; None for compiled code.

    A line that a decorator or a template added is placed near its neighbours.
    """
    read = _read(description.file, tuple(stamp(description.file))) if description.file else None
    if read is None:
        return None
    source, owned = read
    wanted = [line.rstrip() for line in description.docstring.split("\n")]
    written = [
        line for literal in _literals(source, owned, description) for line in literal_lines(source, literal)
    ]
    anchor = (
        written[0].start if written else source.lines[min(description.line or 1, len(source.lines)) - 1].start
    )
    found: dict[int, Line] = {}
    matcher = SequenceMatcher(
        None, [w.strip() for w in wanted], [w.text.strip() for w in written], autojunk=False
    )
    for here, there, size in matcher.get_matching_blocks():
        found |= {here + n: written[there + n].strip() for n in range(size)}
    lines = []
    for index, text in enumerate(wanted):
        if line := found.get(index):
            anchor = line.start
            indent = len(text) - len(line.text)
            line_start = source.line_at(anchor).start
            margin = [max(line_start, offset) for offset in range(anchor - indent, anchor)]
            lines.append(Line(text, [*margin, *line.offsets]))
        else:
            lines.append(Line.near(text, anchor))
    return source, lines


@lru_cache(maxsize=64)
def _read(file: str, _stamp: tuple[int, ...]) -> tuple[Source, list[tuple[str, ast.Constant]]] | None:
    try:
        source = Source.read(Path(file))
        found = definitions(parse_python(source))
        return source, [(name, literal) for name, node in found if (literal := docstring_literal(node))]
    except TwindocError:  # gone, or written for a newer Python than ours
        return None


def _literals(
    source: Source, owned: list[tuple[str, ast.Constant]], description: Description
) -> list[ast.Constant]:
    """Its own docstring or else, where `__doc__` was assigned, the string that is most like it."""
    wanted = {line.strip() for line in description.docstring.split("\n")} - {""}

    def likeness(literal: ast.Constant) -> int:
        return len(wanted & {line.strip() for line in str(literal.value).split("\n")})

    found: list[ast.Constant] = []
    for qualname in (description.qualname, f"{description.qualname}.__init__"):
        own = [literal for name, literal in owned if name == qualname and likeness(literal)]
        found += sorted(own, key=likeness)[-1:]
    if 2 * sum(map(likeness, found)) > len(wanted):
        return found
    strings = [
        node
        for node in ast.walk(parse_python(source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    best = max(strings, key=likeness, default=None)
    if best and likeness(best) > sum(map(likeness, found)):
        found.append(best)
    return found
