"""What a notebook stores of running its cells."""

import json
import re
from typing import Any, NamedTuple

from twindoc.readers.notebook import JsonList, JsonString, as_list, load, located
from twindoc.text.lines import Line, trimmed
from twindoc.text.source import Edit, Source, Span


class Stored(NamedTuple):
    tags: list[str]
    text: list[Line]  # standard output, then the value
    error: Line | None  # as the last line of a traceback


def stored_outputs(source: Source) -> dict[int, Stored]:
    """By the cell's number; none if the kernel is not Python's. Whatever is malformed counts as absent."""
    notebook = load(source)
    language = _at(notebook, "metadata", "language_info", "name")
    language = language or _at(notebook, "metadata", "kernelspec", "language")
    if "python" not in str(language or "python").lower():
        return {}
    return {number: _stored(source, cell) for number, cell in enumerate(notebook["cells"], 1)}


def _stored(source: Source, cell: dict[str, Any]) -> Stored:
    outputs = as_list(cell.get("outputs"))
    pieces = [piece for output in outputs if _is_stdout(output) for piece in _strings(output.get("text"))]
    value = [piece for output in filter(_is_value, outputs) for piece in _strings(_plain(output))]
    text = [line for part in (pieces, value) if part for line in trimmed(located(source, part))]
    error = None
    for output in outputs:
        if isinstance(name := _at(output, "ename"), JsonString):
            error = Line.near(f"{name}: {output.get('evalue', '')}", name.written.start)
    return Stored(list(map(str, as_list(_at(cell, "metadata", "tags")))), text, error)


def replace_outputs(source: Source, offset: int, stdout: str, value: str) -> Edit | None:
    """For the cell whose stored text is at an offset. Its pictures and its standard error are kept.

    None if a value has changed that is also stored in another form, such as HTML.
    """
    cell = next(each for each in load(source)["cells"] if _holds(each.get("outputs"), offset))
    old: JsonList = cell["outputs"]
    first = next((index for index, output in enumerate(old) if _is_stdout(output)), 0)
    new = [output for output in old if not (_is_stdout(output) or _is_value(output))]
    if stdout:
        new.insert(first, {"name": "stdout", "output_type": "stream", "text": stdout.splitlines(True)})
    blank = {"data": {}, "execution_count": cell.get("execution_count"), "metadata": {}}
    result = next(filter(_is_value, old), blank | {"output_type": "execute_result"})
    if "".join(_strings(_plain(result))) != value:
        if set(_at(result, "data") or ()) - {"text/plain"}:
            return None
        result = result | {"data": {"text/plain": value.splitlines(True)}}
    if value:
        new.append(result)
    return Edit(old.span, _laid_out(source, old.span, new))


def _laid_out(source: Source, span: Span, value: Any) -> str:
    """With the indentation, the line ends and the escapes of what it replaces."""
    margins = re.findall(r"\n([ \t]*)", source[span])
    indent = margins[0].removeprefix(margins[-1]) if margins else None
    text = json.dumps(value, indent=indent, ensure_ascii=source.text.isascii())
    return text.replace("\n", source.line_end(span.end) + margins[-1]) if margins else text


def _holds(outputs: Any, offset: int) -> bool:
    return isinstance(outputs, JsonList) and outputs.span.start <= offset < outputs.span.end


def _is_stdout(output: Any) -> bool:
    return bool(_at(output, "output_type") == "stream" and _at(output, "name") == "stdout")


def _is_value(output: Any) -> bool:
    return bool(_at(output, "output_type") == "execute_result")


def _plain(output: Any) -> Any:
    return _at(output, "data", "text/plain")


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _strings(value: Any) -> list[JsonString]:
    return [each for each in as_list(value) if isinstance(each, JsonString)]
