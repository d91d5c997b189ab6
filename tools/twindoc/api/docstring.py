"""A docstring as the build sees it: through napoleon, and still located in its file."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring

from twindoc.api.examples import without_examples
from twindoc.api.record import Api, docstring_api
from twindoc.api.signature import Signature
from twindoc.pages.lines import Line
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.pages.python import Definition, definitions, docstring_literal, literal_lines, parse_python
from twindoc.project.source import Source

_NAPOLEON: Any = Config(napoleon_use_ivar=True)
# What napoleon puts before the author's words.
_GENERATED = re.compile(r" *(?:\.\. \w+:: |:\w+(?: (?P<name>[^:]+))?:(?: +|$))?(?:\* )?(?:\*\S.*?\*\)? -- )?")


def docstring_page(source: Source, lines: list[Line]) -> Page:
    """The text of a docstring, less its examples."""
    kept = [lines[index] for index, _ in without_examples("\n".join(line.text for line in lines))]
    converted = GoogleDocstring(
        NumpyDocstring([line.text for line in kept], _NAPOLEON).lines(), _NAPOLEON
    ).lines()
    return parse(source, list(_aligned(converted, Line.join(kept))) or [Line.at("", 0)])


def _aligned(converted: list[str], written: Line) -> Iterator[Line]:
    cursor = 0
    for text in converted:
        generated = _GENERATED.match(text)
        assert generated
        own = text[generated.end() :].rstrip()
        name = (generated["name"] or "").replace("\\", "")
        if name and text.lstrip().startswith((":param", ":keyword")):
            entry = re.compile(rf"^ *(?::\w+ )?(?:[\w*]+, *)*{re.escape(name)}(?!\w)", re.MULTILINE)
            if found := entry.search(written.text, written.text.rfind("\n", 0, cursor) + 1):
                cursor = found.end() - len(name)
        anchor = written.offsets[cursor]
        # A type is written before its description, but generated after it.
        is_type = text.lstrip().startswith((":type", ":rtype", ":kwtype", ":vartype"))
        start = written.text.rfind(own, 0, cursor) if is_type else -1
        start = written.text.find(own, cursor) if start < 0 else start
        if own and start >= 0:
            anchor = anchor if name else written.offsets[start]
            yield Line.join([Line.near(generated[0], anchor), written.cut(start, start + len(own))], "")
            cursor = max(cursor, start + len(own))
        else:
            yield Line.near(text, anchor)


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
