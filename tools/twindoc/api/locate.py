"""Finds a described object's docstring in its file."""

import ast
import re
from difflib import SequenceMatcher
from pathlib import Path

from twindoc.library import Description
from twindoc.project.cache import stamp
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.python.strings import find_docstrings, literal_lines
from twindoc.readers.python.trees import tree_or_empty
from twindoc.text.lines import Line
from twindoc.text.memos import memo
from twindoc.text.source import Source

_OPENING = re.compile(r"""^[rRuU]?(?:'''|\"\"\")\s*""")
_CLOSING = re.compile(r"""\s*(?:'''|\"\"\")$""")


def locate_docstring(description: Description) -> tuple[Source, list[Line]] | None:
    """The file, and one located line for each line of the docstring; None for compiled code.

    A line that a decorator or a template added is placed near its neighbours.
    """
    source = _read(description.file, tuple(stamp(description.file))) if description.file else None
    if source is None:
        return None
    wanted = [line.rstrip() for line in description.docstring.split("\n")]
    written = _verbatim(source, description) or _parsed(source, description)
    anchor = written[0].start if written else source.line_starts[: description.line or 1][-1]
    found: dict[int, Line] = {}
    ours, theirs = [text.strip() for text in wanted], [line.text.strip() for line in written]
    for here, there, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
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


@memo(64)
def _read(file: str, _stamp: tuple[int, ...]) -> Source | None:
    try:
        return read_source(Path(file))
    except TwindocError:
        return None


def _verbatim(source: Source, description: Description) -> list[Line]:
    """Most docstrings stand in their file once, word for word, and finding those needs no slow parse."""
    first, *others = wanted = [line.strip() for line in description.docstring.split("\n")]
    if len(others) < 2:
        return []
    longest = max(range(len(wanted)), key=lambda index: len(wanted[index]))
    found, place = [], -1
    while (place := source.text.find(wanted[longest], place + 1)) >= 0:
        top = source.line_number(place) - 1 - longest
        texts = [line.strip() for line in source.lines[max(top, 0) : top + len(wanted)]]
        if len(texts) != len(wanted) or texts[1:-1] != others[:-1]:
            continue
        if _OPENING.sub("", texts[0]) == first and _CLOSING.sub("", texts[-1]) == others[-1]:
            found.append([source.line_span(top + 1 + index) for index in range(len(wanted))])
    if len(found) != 1:
        return []
    places = zip(wanted, found[0], strict=True)
    return [Line.at(text, source.text.rindex(text, *span)) for text, span in places]


@memo(64)
def _strings(source: Source) -> tuple[list[tuple[str, ast.Constant]], ast.Module]:
    """The docstrings with their owners' names, and the whole tree."""
    tree = tree_or_empty(source.text)  # it may be written for a newer Python than ours
    return [(name, literal) for name, _, literal in find_docstrings(tree)], tree


def _parsed(source: Source, description: Description) -> list[Line]:
    """Its own docstring or else, where `__doc__` was assigned, the string that is most like it."""
    owned, tree = _strings(source)
    wanted = {line.strip() for line in description.docstring.split("\n")} - {""}

    def likeness(literal: ast.Constant) -> int:
        return len(wanted & {line.strip() for line in str(literal.value).split("\n")})

    found: list[ast.Constant] = []
    for qualname in (description.qualname, f"{description.qualname}.__init__"):
        own = [literal for name, literal in owned if name == qualname and likeness(literal)]
        found += sorted(own, key=likeness)[-1:]
    matched = sum(map(likeness, found))
    if matched <= len(wanted) / 2:
        constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
        best = max((node for node in constants if isinstance(node.value, str)), key=likeness, default=None)
        found += [best] if best and likeness(best) > matched else []
    return [line for literal in found for line in literal_lines(source, literal)]
