"""A Python file's documents: the docstrings that a site could show, and any others in Chinese."""

import ast
import re
from collections.abc import Collection, Sequence

from twindoc.document import Document, Owner
from twindoc.library.worker.visibility import is_public
from twindoc.readers import reader_of
from twindoc.readers.python.fences import fences, without_fences
from twindoc.readers.python.napoleon import as_rst
from twindoc.readers.python.strings import Definition, find_docstrings, literal_lines, parse_python
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line, dedented
from twindoc.text.source import Source


def read(source: Source, boxes: Collection[str]) -> list[Document]:
    documents = []
    for qualname, node, literal in find_docstrings(parse_python(source)):
        if not (is_public(qualname) or HAS_HAN.search(str(literal.value))):
            continue
        if lines := literal_lines(source, literal):
            fenced = [dedented(block.body) for _, block in fences(lines) if block.may_be_python]
            owner = _owner(qualname, node, lines[0].start)._replace(fenced=fenced)
            documents.append(read_docstring(source, without_fences(lines, with_unclosed=True), owner, boxes))
    return documents


def read_docstring(
    source: Source, lines: Sequence[Line], owner: Owner, boxes: Collection[str] = ()
) -> Document:
    document = reader_of("rst").parse(source, as_rst(lines), boxes)
    document.owner = owner
    return document


def encode(source: Source, offset: int, text: str) -> str | None:
    """Quotes and backslashes mean something else inside a string."""
    return None if re.search(r"""['"\\\n]""", text) else text


def _owner(qualname: str, node: Definition, offset: int) -> Owner:
    kind, function, signature = "function", node, None
    if isinstance(node, ast.ClassDef):
        own = [each for each in node.body if isinstance(each, ast.FunctionDef) and each.name == "__init__"]
        kind, function = "class", own[-1] if own else node
    if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
        signature = Line.near(f"{qualname}({ast.unparse(function.args)})", offset)
    return Owner(kind, signature, is_public(qualname))
