"""Markdown's fences in a docstring, where they may be indented under a section's heading."""

import re
from collections.abc import Iterator, Sequence

from twindoc.document import Block, Kind
from twindoc.text.lines import Line

# Bare tildes would be the underline of a title.
_OPENING = re.compile(r"\s*(?P<mark>`{3,}|~{3,}(?= ?[{a-z]))[ {.]*(?P<language>[\w+#-]*)[^`]*")


def may_hold_fences(text: str) -> bool:
    return "```" in text or "~~~py" in text or "~~~ py" in text


def fences(lines: Sequence[Line], with_unclosed: bool = False) -> Iterator[tuple[range, Block]]:
    """Each with the lines that it takes up. One that is never closed takes up all the rest."""
    start, opening = 0, None
    for index, line in enumerate(lines):
        if opening is None:
            start, opening = index, _OPENING.fullmatch(line.text)
        elif re.fullmatch(rf"\s*{opening['mark']}+", line.text):
            language = lines[start].cut(*opening.span("language"))
            own = lines[start : index + 1]
            yield range(start, index + 1), Block(Kind.CODE, lines=own, argument=[language], body=own[1:-1])
            opening = None
    if opening and with_unclosed:
        yield range(start, len(lines)), Block(Kind.CODE, lines=lines[start:], body=lines[start + 1 :])


def without_fences(lines: Sequence[Line], with_unclosed: bool = False) -> list[Line]:
    """Their lines become blank, for reST would read the code as prose."""
    inside = {index for extent, _ in fences(lines, with_unclosed) for index in extent}
    return [line.cut(0, 0) if index in inside else line for index, line in enumerate(lines)]
