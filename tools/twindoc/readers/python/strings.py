"""The strings of a Python file, with the place of each character."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from twindoc.project.files import error_at
from twindoc.project.messages import Text
from twindoc.readers.python.trees import parse_quietly
from twindoc.text.lines import Line, dedented, trimmed, unescaped
from twindoc.text.source import Source

Definition = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef

OPENING = re.compile(r"""(?P<prefix>[A-Za-z]*)(?P<quote>'''|\"\"\"|'|")""")
_NEWLINE = re.compile(r"\r\n?")
_ESCAPE = re.compile(r"""\r\n?|\\(?:\r\n?|[\n\\'"abfnrtv]|[0-7]{1,3}|x\w\w|u\w{4}|U\w{8}|N\{[^}]*\})""")


def parse_python(source: Source) -> ast.Module:
    try:
        return parse_quietly(source.text)
    except (SyntaxError, ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", None) or 1, str(getattr(error, "msg", error))
        raise error_at(source.path, line, Text(cause, f"Python 语法有误：{cause}")) from None


def find_docstrings(node: ast.AST, qualname: str = "") -> Iterator[tuple[str, Definition, ast.Constant]]:
    """Those of the module and of each class and function in it, after the owner's `__qualname__` and node."""
    if isinstance(node, Definition):
        match node.body:
            case [ast.Expr(ast.Constant(str()) as literal), *_]:
                yield qualname, node, literal
    scope = qualname + ".<locals>" if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else qualname
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield from find_docstrings(child, f"{scope}.{child.name}".removeprefix("."))
        elif not isinstance(child, ast.expr):
            yield from find_docstrings(child, qualname)


def literal_lines(source: Source, literal: ast.Constant) -> list[Line]:
    """The lines of a string as `inspect.cleandoc` gives them."""
    first, *others = [line.normalised() for line in _value(source, literal).split()]
    return trimmed([first.strip(), *dedented(others)])


def _value(source: Source, literal: ast.Constant) -> Line:
    start = _offset(source, literal.lineno, literal.col_offset)
    written = source.text[start : _offset(source, literal.end_lineno or 0, literal.end_col_offset or 0)]
    pieces: list[Line] = []
    cursor = 0
    # Neighbouring literals are one string; the brackets let them stand on several lines.
    for token in tokenize.generate_tokens(io.StringIO(f"({written})", newline="").readline):
        if token.type == tokenize.STRING and (opening := OPENING.match(token.string)):
            cursor = written.index(token.string, cursor)
            prefix, quote = opening.groups()
            body = Line.at(token.string[opening.end() : -len(quote)], start + cursor + opening.end())
            pieces.append(unescaped(body, _NEWLINE if "r" in prefix.lower() else _ESCAPE))
            cursor += len(token.string)
    return Line.join(pieces, "")


def _offset(source: Source, line: int, byte_column: int) -> int:
    """`ast` counts columns in UTF-8 bytes."""
    return source.line_starts[line - 1] + len(source.lines[line - 1].encode()[:byte_column].decode())
