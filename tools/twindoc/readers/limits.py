"""How much a page may hold: several times what real ones do. Past that, parsers slow down badly."""

import re
from collections.abc import Iterable

from twindoc.project.files import error_at
from twindoc.project.messages import Text, TwindocError
from twindoc.text.lines import Line
from twindoc.text.source import Source

MAX_CHARACTERS = 1_000_000
MAX_LINES = 20_000
MAX_LINE = 10_000  # docutils' own limit
MAX_PARAGRAPH = 20_000
MAX_MARKDOWN_PARAGRAPH = 40_000  # release notes put hundreds of links in one
MAX_NESTING = 40

_PASTED_IMAGE = re.compile(r";base64,[\w+/=]+")


def check_page(source: Source, text: str, pages: int = 1) -> None:
    """`pages` says how many pages' worth the file may hold."""
    if len(text) > (most := pages * MAX_CHARACTERS):
        raise _refusal(source, 0, Text(f"over {most:,} characters", f"超过 {most:,} 个字符"))
    if text.count("\n") > (most := pages * MAX_LINES):
        raise _refusal(source, 0, Text(f"over {most:,} lines", f"超过 {most:,} 行"))


def check_lines(source: Source, lines: Iterable[Line]) -> None:
    for line in lines:
        if len(line.text) > MAX_LINE:
            excess = Text(f"a line of over {MAX_LINE:,} characters", f"一行超过 {MAX_LINE:,} 个字符")
            raise _refusal(source, line.start, excess)


def check_paragraph(source: Source, text: Line, most: int = MAX_PARAGRAPH) -> None:
    if len(text.text) > most and len(_PASTED_IMAGE.sub("", text.text)) > most:
        excess = Text(f"a paragraph of over {most:,} characters", f"一段超过 {most:,} 个字符")
        raise _refusal(source, text.start, excess)


def check_nesting(source: Source, offset: int, depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep(source, offset)


def too_deep(source: Source, offset: int) -> TwindocError:
    excess = Text(f"over {MAX_NESTING} levels of nesting", f"嵌套超过 {MAX_NESTING} 层")
    return _refusal(source, offset, excess)


def _refusal(source: Source, offset: int, excess: Text) -> TwindocError:
    cause = Text("cannot read a page with ", "无法读取页面：").then(excess)
    return error_at(source.path, source.line_number(offset), cause)
