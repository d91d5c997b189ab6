"""A docstring as the build sees it: through napoleon, and still located in its file."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring

from twindoc.api.record import Api, docstring_api
from twindoc.api.signature import Signature
from twindoc.pages.lines import Line
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.pages.python import Definition, definitions, docstring_literal, literal_lines, parse_python
from twindoc.project.source import Source

_NAPOLEON: Any = Config(napoleon_use_ivar=True)
# What napoleon puts before the author's words.
_GENERATED = re.compile(
    r" *(?:\.\. \w+:: |:(?P<field>\w+)(?: (?P<name>[^:]+))?:(?: +|$))?(?:\* )?(?:\*\S.*?\*\)? -- )?"
)
_REACH = 300  # characters that napoleon may drop between two lines: headings, names and types


def docstring_page(source: Source, lines: list[Line]) -> Page:
    converted = [line.text for line in lines]
    for style in (NumpyDocstring, GoogleDocstring):
        converted = style(converted, _NAPOLEON).lines()
    return parse(source, list(_aligned(converted, Line.join(lines))))


def _aligned(converted: list[str], written: Line) -> Iterator[Line]:
    """Napoleon keeps the author's words and nearly their order, so each line is looked for near the last."""
    cursor = 0
    for text in converted:
        generated = _GENERATED.match(text)
        assert generated
        own, prefix = text[generated.end() :].rstrip(), None
        if generated["field"] in ("param", "keyword") and generated["name"]:
            name = re.escape(generated["name"].replace("\\", ""))
            entry = re.compile(rf"^ *(?::\w+ )?(?:[\w*]+, *)*({name})(?!\w)", re.MULTILINE)
            if found := entry.search(written.text, written.text.rfind("\n", 0, cursor) + 1):
                cursor, at = found.end(), written.cut(*found.span(1))
                before, _, after = generated[0].rpartition(at.text)
                prefix = Line.join([Line.near(before, at.start), at, Line.near(after, at.offsets[-1])], "")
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


def public_docstrings(source: Source) -> Iterator[tuple[Page, list[Api]]]:
    """Each docstring of a Python file that a site could show, with its record."""
    for qualname, node in definitions(parse_python(source)):
        literal = docstring_literal(node)
        private = re.search(r"(?:^|\.)(?:_(?!_init__)|<)", qualname)
        if literal and not private and (lines := literal_lines(source, literal)):
            page = docstring_page(source, lines)
            signature = _signature(qualname, node, lines[0].start)
            kind = "class" if isinstance(node, ast.ClassDef) else "function"
            yield page, [docstring_api(page, signature, kind)] if signature else []


def _signature(qualname: str, node: Definition, offset: int) -> Signature | None:
    function = node
    if isinstance(node, ast.ClassDef):
        own = [each for each in node.body if isinstance(each, ast.FunctionDef) and each.name == "__init__"]
        function = own[-1] if own else node
    if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
        return None
    return Signature.read(Line.near(f"{qualname}({ast.unparse(function.args)})", offset))
