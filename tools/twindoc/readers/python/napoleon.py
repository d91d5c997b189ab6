"""Google and NumPy docstrings as plain reST, still located in their file. For lint and the build alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring

from twindoc.text.lines import Line

_NAPOLEON: Any = Config(napoleon_use_ivar=True)
# What napoleon puts before the author's words.
_GENERATED = re.compile(
    r" *(?:\.\. \w+:: |:(?P<field>\w+)(?: (?P<name>[^:]+))?:(?: +|$))?(?:\* )?(?:\*\S.*?\*\)? -- )?"
)
_REACH = 300  # characters that napoleon may drop between two lines: headings, names and types


def as_rst(lines: Sequence[Line]) -> list[Line]:
    converted = [line.text for line in lines]
    for style in (NumpyDocstring, GoogleDocstring):
        converted = style(converted, _NAPOLEON).lines()
    return list(_aligned(converted, Line.join(lines)))


def _aligned(converted: list[str], written: Line) -> Iterator[Line]:
    """Napoleon keeps the author's words and nearly their order, so each line is looked for near the last."""
    cursor = 0
    for text in converted:
        generated = _GENERATED.match(text)
        assert generated
        own, prefix = text[generated.end() :].rstrip(), None
        if generated["field"] in ("param", "keyword") and generated["name"]:
            name = re.escape(generated["name"].lstrip("\\*").replace("\\", ""))
            entry = re.compile(rf"^ *(?::\w+ )?(?:[\w*]+, *)*[\\*]*({name})(?!\w)", re.MULTILINE)
            if found := entry.search(written.text, written.text.rfind("\n", 0, cursor) + 1):
                cursor, at = found.end(), written.cut(*found.span(1))
                before, named, after = generated[0].rpartition(at.text)
                pieces = [Line.near(before, at.start), at, Line.near(after, at.offsets[-1])]
                prefix = Line.join(pieces, "") if named else None
        # A type is written before its description, but generated after it.
        ahead = 0 if (generated["field"] or "").endswith("type") else _REACH
        start = written.text.find(own, cursor, cursor + len(own) + ahead)
        start = written.text.rfind(own, 0, cursor) if start < 0 else start
        start = written.text.find(own, cursor) if start < 0 else start
        if own and start >= 0:
            line = written.cut(start, start + len(own))
            cursor = max(cursor, start + len(own))
        else:
            line = Line.near(own, written.offsets[cursor])
        yield Line.join([prefix or Line.near(generated[0], line.start), line], "")
