"""Jupyter notebooks, as containers of Markdown. Outputs and metadata are never touched."""

import json
import re
from collections.abc import Collection
from json.decoder import JSONArray, scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from twindoc.document import Block, Document, Kind
from twindoc.project.files import error_at
from twindoc.project.messages import Text
from twindoc.readers import reader_of
from twindoc.readers.limits import check_page
from twindoc.text.lines import Line, unescaped
from twindoc.text.source import Source, Span

_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\r\\n|\\.")


class JsonString(str):
    """Knows where its text stands, between the quotes."""

    written: slice


class JsonList(list[Any]):
    """Knows where it stands, with its brackets."""

    span: Span


def load(source: Source) -> dict[str, Any]:
    """The notebook, with a `JsonString` for each string value and a `JsonList` for each array."""
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _located_string
    decoder.parse_array = _located_list
    decoder.scan_once = py_make_scanner(decoder)
    try:
        notebook = decoder.decode(source.text)
    except (ValueError, RecursionError) as error:
        why = getattr(error, "msg", error)
        cause = Text(
            f"not a notebook, for its JSON is broken: {why}", f"不是有效的 notebook，JSON 格式有误：{why}"
        )
        raise error_at(source.path, getattr(error, "lineno", 1), cause) from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        cause = Text("not a notebook of format 4: it has no cells", "不是第 4 版格式的 notebook：没有 cells")
        raise error_at(source.path, 1, cause)
    for number, cell in enumerate(cells, 1):
        fields = cell if isinstance(cell, dict) else {}
        if not all(isinstance(piece, str) for piece in as_list(fields.get("source"))):
            strings = [each for each in fields.values() if isinstance(each, JsonString)]
            line = source.line_number(strings[0].written.start) if strings else 1
            cause = Text(
                f"cell {number} has no text as its source", f"第 {number} 个单元格的 source 不是文本"
            )
            raise error_at(source.path, line, cause)
    return dict(notebook)


def _located_string(text: str, start: int, strict: bool) -> tuple[JsonString, int]:
    value, end = scanstring(text, start, strict)
    string = JsonString(value)
    string.written = slice(start, end - 1)
    return string, end


def _located_list(place: tuple[str, int], scan_once: Any, *more: Any) -> tuple[JsonList, int]:
    values, end = JSONArray(place, scan_once, *more)  # Python 3.15 adds a hook
    listed = JsonList(values)
    listed.span = Span(place[1] - 1, end)
    return listed, end


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def located(source: Source, text: Any) -> list[Line]:
    """The lines of a text, which a notebook keeps as one string or a list of them."""
    written = (Line.at(source.text[piece.written], piece.written.start) for piece in as_list(text))
    return Line.join([unescaped(piece, _ESCAPE, _meaning) for piece in written], "").split()


def _meaning(escape: str) -> str:
    return str(json.loads(f'"{escape}"')).replace("\r\n", "\n")


def read(source: Source, boxes: Collection[str]) -> list[Document]:
    notebook = load(source)
    check_page(source, "".join(piece for cell in notebook["cells"] for piece in as_list(cell["source"])))
    parts: list[Document | Block] = []
    for number, cell in enumerate(notebook["cells"], 1):
        if not cell["source"]:
            continue
        lines, options = located(source, cell["source"]), {"cell": str(number)}
        if cell.get("cell_type") == "markdown":
            parts.append(page := reader_of("markdown").parse(source, lines, boxes))
            page.root.options = options
        elif cell.get("cell_type") == "code":
            parts.append(Block(Kind.CELL, lines=lines, body=lines, options=options))
    return [Document.of_fragments(source, "markdown", parts)]


def encode(source: Source, offset: int, text: str) -> str | None:
    """A notebook that holds only ASCII has its other characters as escapes, and keeps to that."""
    return json.dumps(text, ensure_ascii=source.text.isascii())[1:-1]
